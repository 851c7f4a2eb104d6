//! The two chains behind one interface, and typed calls on top of it.

mod client;
mod embedded;
mod host;
pub mod keystore;
mod named;
pub mod node;
pub mod runtime;
mod signer;

pub use client::Client;
pub use host::{block_on, Host};
use inkade_core::{
    call::{Emitted, Outcome, RawCall},
    due::GameRef,
    error::ChainError,
    float::Prices,
    index::Recalled,
    token::Token,
};
pub use inkade_sandbox::{InkadeSandbox as Embedded, TOKEN};
pub use inkade_traits::hash as blake2;
use inkade_traits::{AccountId, Balance, BlockNumber, Timestamp};
pub use named::Named;
pub use node::Node;
pub use runtime::Runtime;
pub use signer::Signer;

/// A chain with `pallet-contracts`. [`Client`] adds typed calls to it.
pub trait Chain {
    /// The native token.
    fn token(&self) -> Token;

    /// What it asks of a player. By default that is what the embedded chain asks.
    fn prices(&mut self) -> Result<Prices, ChainError> {
        Embedded::default().prices()
    }

    /// The time that a transaction sent now would see.
    fn now(&mut self) -> Result<Timestamp, ChainError>;

    /// Makes sure that dry runs see a time of at least `time`, if that has come.
    /// A chain that makes no block while idle needs a transaction for it.
    fn catch_up(&mut self, signer: &Signer, time: Timestamp) -> Result<(), ChainError>;

    /// An account's free balance.
    fn balance(&mut self, account: AccountId) -> Result<Balance, ChainError>;

    /// The hash of the code at an address, if there is a contract.
    fn code_hash(&mut self, contract: AccountId) -> Result<Option<[u8; 32]>, ChainError>;

    /// Runs a request and changes nothing.
    fn dry_run(&mut self, origin: AccountId, raw: &RawCall) -> Result<Outcome, ChainError>;

    /// Runs a request in a block. One that the contract refuses comes back as reverted.
    fn submit(&mut self, signer: &Signer, raw: &RawCall) -> Result<Outcome, ChainError>;

    /// Like [`submit`](Self::submit) for each of some requests that do not depend on each
    /// other. A node sends them all before it waits for a block.
    fn submit_all(
        &mut self,
        signer: &Signer,
        requests: &[RawCall],
    ) -> Result<Vec<Result<Outcome, ChainError>>, ChainError> {
        Ok(requests.iter().map(|raw| self.submit(signer, raw)).collect())
    }

    /// Sends an account all of the signer's balance.
    fn sweep(&mut self, signer: &Signer, to: AccountId) -> Result<(), ChainError>;

    /// The time of a block, if the chain can tell it.
    fn time_of(&mut self, _block: BlockNumber) -> Result<Option<Timestamp>, ChainError> {
        Ok(None)
    }

    /// What contracts emitted in a block.
    fn events_in(&mut self, block: BlockNumber) -> Result<Vec<Emitted>, ChainError>;

    /// What an index has of a game's past, if there is one. It should reach to the block `last`.
    fn recall(&mut self, _game_ref: GameRef, _last: BlockNumber) -> Vec<Recalled> {
        Vec::new()
    }
}
