//! What the Inkade contracts say to each other, and the types in those messages.
//!
//! No contract crate depends on another. A game knows its manager as a
//! [`Manager`], and the manager knows the registry as a [`Registry`].

#![cfg_attr(not(feature = "std"), no_std)]
#![deny(missing_docs)]

mod crates;
mod crypto;
mod listing;
mod manager;
mod ownable;
mod registry;

pub use crates::{CrateError, CrateId, Crates};
pub use crypto::{hash, signer_of};
pub use inkade_rules::Text;
pub use listing::Listing;
pub use manager::{Identity, Manager, ManagerError, Outcome, PlayerReport, Report, SessionKey};
pub use ownable::{Ownable, OwnerChanged, OwnerError, OwnerProposed, Ownership};
pub use registry::{Award, DailyPolicy, Entry, Registry, RegistryError};

pub use ink::primitives::AccountId;

/// The environment of every Inkade contract.
pub type Env = ink::env::DefaultEnvironment;
/// An amount of the native token, in its smallest unit.
pub type Balance = u128;
/// Milliseconds since the Unix epoch, as in the block's timestamp.
pub type Timestamp = u64;
/// The number of a block.
pub type BlockNumber = u32;
/// The number of a game in its contract, from 1.
pub type GameId = u32;

/// One day, in the unit of [`Timestamp`].
pub const DAY: Timestamp = 24 * 60 * 60 * 1000;

/// The UTC day of a moment, counted from the Unix epoch.
pub fn utc_day(time: Timestamp) -> u32 {
    u32::try_from(time / DAY).unwrap_or(u32::MAX)
}

/// The account that called the running message.
pub fn caller() -> AccountId {
    ink::env::caller::<Env>()
}

/// The time of the block.
pub fn now() -> Timestamp {
    ink::env::block_timestamp::<Env>()
}

/// Emits an event from code outside a contract's module.
pub fn emit(event: impl ink::env::Event) {
    ink::env::emit_event::<Env, _>(event);
}
