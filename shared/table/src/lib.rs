//! Seats, stakes, clocks and payouts for the Inkade games, written once.
//!
//! There are two layers. A [`Table`], and a [`Hosted`] game around one, are plain
//! values whose methods take the caller and the time as
//! arguments. The [`House`] is the contract's storage: it loads one game, calls
//! that logic, stores the game, moves the money and emits the events.
//!
//! **Invariant:** a contract's spendable balance is never less than the stakes of
//! its unfinished games plus its credits.

#![cfg_attr(not(feature = "std"), no_std)]
#![deny(missing_docs)]

#[cfg(feature = "chance")]
pub mod chance;
#[cfg(feature = "duel-view")]
pub mod duel;
mod error;
pub mod events;
mod house;
mod messages;
mod settings;
mod settlement;
mod table;

pub use error::TableError;
pub use house::{Hosted, House, Page, Summary, MOST_HALTED, PAGE_SIZE};
pub use messages::{Game, Halts};
pub use settings::{millis, Config, Settings};
pub use settlement::{share, Payout};
pub use table::{End, Seat, Status, Table};
