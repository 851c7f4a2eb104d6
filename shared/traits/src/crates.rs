//! What a game says to the contract of loot crates.

use crate::AccountId;
use ink::prelude::vec::Vec;
use inkade_rules::gangwars::Boost;

/// The number of a loot crate. Its PSP34 id is `U64` of this.
pub type CrateId = u64;

/// The loot crates, as a game sees them. Only listed games may call.
#[ink::trait_definition]
pub trait Crates {
    /// Makes a crate for each boost.
    #[ink(message)]
    fn mint(&mut self, wallet: AccountId, boosts: Vec<Boost>) -> Result<(), CrateError>;

    /// Burns a wallet's crate, and tells its boost.
    #[ink(message)]
    fn spend(&mut self, wallet: AccountId, crate_id: CrateId) -> Result<Boost, CrateError>;

    /// Undoes the calling game's `spend`.
    #[ink(message)]
    fn give_back(&mut self, crate_id: CrateId) -> Result<(), CrateError>;
}

/// Why the contract of loot crates refuses a game's call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum CrateError {
    /// The game is not listed in the loot crates, or its listing is revoked.
    GameNotListed,
    /// The game is retired, and spends no more crates.
    GameRetired,
    /// The wallet has no such crate.
    NotYourCrate,
    /// The crate was not spent in this game's contract.
    NotSpentHere,
}
