//! The rule books of the Inkade games.
//!
//! A rule takes a state and an action, and gives the new state or a named
//! error. It knows nothing of accounts, money, storage, time or ink!, so the
//! contracts, the client and the bots all run the same code.
//!
//! Every call to a contract pays for all of its code. The rules therefore use
//! no lookup tables and no `core::fmt`, and read and write text as ASCII bytes.

#![cfg_attr(not(feature = "std"), no_std)]
#![deny(missing_docs)]

extern crate alloc;

mod ascii;
pub mod board;
pub mod checkers;
pub mod chess;
mod draws;
mod duel;
mod ending;
pub mod gangwars;
pub mod klondike;
pub mod rhascau;
mod text;
pub mod tournament;
mod trail;

pub use board::Side;
pub use draws::{Draws, Hasher, Seed, CERTAIN};
pub use duel::{FenError, MoveError, PositionError, Rules, SetupError};
pub use ending::Ending;
pub use text::Text;

/// `Ok` if a condition holds, and otherwise the error.
pub fn require<E>(condition: bool, error: E) -> Result<(), E> {
    condition.then_some(()).ok_or(error)
}
