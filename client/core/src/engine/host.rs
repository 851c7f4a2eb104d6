//! What the engine asks of a chain.

use crate::{
    call::{Call, Emitted, Outcome, RawCall},
    dry_run::{Estimate, Weight},
    due::GameRef,
    error::{ChainError, Fault},
    float::Prices,
    index::Recalled,
    transaction::Transaction,
    wording::Explain,
};
use ink::scale::Decode;
use inkade_traits::{AccountId, Balance, BlockNumber, Timestamp};

type Result<T> = std::result::Result<T, ChainError>;

/// A chain that can be read.
pub trait Reader {
    /// The time that a transaction sent now would see.
    async fn now(&self) -> Result<Timestamp>;

    /// What the chain asks of a player.
    async fn prices(&self) -> Result<Prices>;

    /// An account's free balance.
    async fn balance(&self, account: AccountId) -> Result<Balance>;

    /// Runs a call, and changes nothing.
    async fn dry_run(&self, origin: AccountId, call: &RawCall) -> Result<Outcome>;

    /// What contracts emitted in a block.
    async fn events_in(&self, block: BlockNumber) -> Result<Vec<Emitted>>;

    /// What an index has of a game's past, if there is one. It should reach to the block `last`.
    async fn recall(&self, _game_ref: GameRef, _last: BlockNumber) -> Vec<Recalled> {
        Vec::new()
    }

    /// Calls a view.
    async fn view<R: Decode>(&self, call: impl Into<Call<R>>) -> Result<R> {
        let call = call.into();
        call.answer(&self.dry_run([0; 32].into(), &call.raw).await?)
    }

    /// Calls a view, unless the contract is older than it.
    async fn view_if_known<R: Decode>(&self, call: impl Into<Call<R>>) -> Result<Option<R>> {
        match self.view(call).await {
            Err(ChainError::Unreadable) => Ok(None),
            answer => answer.map(Some),
        }
    }

    /// Calls a view that can refuse.
    async fn ask<T: Decode, E: Explain>(
        &self,
        call: impl Into<Call<std::result::Result<T, E>>>,
    ) -> Result<T> {
        self.view(call).await?.map_err(|error| error.refusal())
    }
}

/// The means to sign for an account.
pub trait Key: Clone {
    /// The account.
    fn account(&self) -> AccountId;

    /// Whether a person is asked for each signature, as by a wallet extension.
    fn is_prompted(&self) -> bool {
        false
    }
}

/// A chain that takes calls: a node, or the embedded one.
pub trait Sender: Reader {
    /// Its kind of key.
    type Key: Key;

    /// Runs a call in a block. One that the contract refuses comes back as reverted.
    async fn submit(&self, key: &Self::Key, call: &RawCall) -> Result<Outcome>;

    /// Makes sure that dry runs see a time, if that has come.
    async fn catch_up(&self, key: &Self::Key, time: Timestamp) -> Result<()>;
}

/// A block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Head {
    /// Its height.
    pub number: BlockNumber,
    /// Its hash.
    pub hash: [u8; 32],
}

/// Where a chain has come to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heads {
    /// The newest block, which a fork can replace.
    pub best: Head,
    /// The newest final block. It is never the later of the two.
    pub settled: Head,
}

/// What one block says of a transaction.
pub enum Inclusion {
    /// It is not there.
    Absent,
    /// The node no longer has the block's transactions.
    Pruned,
    /// It is there, and the node no longer has the state that tells what it did.
    Untold,
    /// It succeeded, with these events and this fee.
    Succeeded(Vec<Emitted>, Option<Balance>),
    /// It failed.
    Failed(Fault),
}

/// What a transaction asks of the runtime.
#[derive(Clone, Copy)]
pub enum Payload<'a> {
    /// A contract's call, with the most weight and deposit that it may take.
    Contract(&'a RawCall, Weight, Balance),
    /// A transfer that leaves the signer enough to stay alive.
    Transfer(AccountId, Balance),
    /// A transfer of all that the signer has.
    Sweep(AccountId),
    /// Nothing but to use up a nonce.
    Nothing,
}

/// A node's answer to a transaction that its pool does not take.
pub struct Refusal {
    /// The JSON-RPC error's code.
    pub code: i32,
    /// Its message.
    pub message: String,
    /// The text that it adds, if any.
    pub detail: String,
}

/// A connection to a node, and the clock by which it waits.
pub trait Node: Sender {
    /// The best and the newest final block.
    async fn heads(&self) -> Result<Heads>;

    /// The time of the best block.
    async fn block_time(&self) -> Result<Timestamp>;

    /// The hash of a block of the best chain as it is now.
    async fn block_hash(&self, number: BlockNumber) -> Result<Option<[u8; 32]>>;

    /// Looks for a transaction in a block.
    async fn find(&self, block: Head, extrinsic: &[u8]) -> Result<Inclusion>;

    /// An account's next nonce after a block, if the account exists there.
    async fn nonce_after(&self, block: Head, account: AccountId) -> Result<Option<u64>>;

    /// The nonce that follows an account's transactions in the node's pool.
    async fn next_nonce(&self, account: AccountId) -> Result<u64>;

    /// The version of the runtime that runs the block after this one.
    async fn spec_version(&self, block: Head) -> Result<u32>;

    /// A dry run, with the limits that it calls for.
    async fn estimate(&self, origin: AccountId, call: &RawCall) -> Result<Estimate>;

    /// Signs a transaction that is valid for `lifetime` blocks after `anchor`. It gives the bytes,
    /// and the version of the runtime that they are for.
    async fn sign(
        &self,
        key: &Self::Key,
        payload: Payload<'_>,
        nonce: u64,
        anchor: Head,
        lifetime: BlockNumber,
    ) -> Result<(Vec<u8>, u32)>;

    /// Hands a transaction to the node's pool.
    async fn broadcast(&self, extrinsic: &[u8]) -> Result<Option<Refusal>>;

    /// Waits for so many milliseconds, or less if a block comes.
    async fn pause(&self, millis: u64);

    /// Milliseconds since some moment, by a clock that is never set back.
    fn elapsed(&self) -> u64;

    /// For how many milliseconds anything is waited for, unless that is without end.
    fn timeout(&self) -> Option<u64>;

    /// Whether a transaction counts only once its block is final.
    fn awaits_finality(&self) -> bool {
        false
    }

    /// Hears that a transaction is about to leave, or that it no longer needs sending. A host that
    /// stays keeps those in between, to [send again](super::outcome::restore) after a fork.
    fn record(&self, _transaction: &Transaction, _is_wanted: bool) {}
}
