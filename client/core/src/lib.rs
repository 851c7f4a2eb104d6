//! What every Inkade client knows: calls and their results, amounts, notation, secrets, the
//! wording of errors, and for each game its bot, its text, its picker and what is [due](due).
//!
//! Nothing here does I/O, reads a clock, draws randomness or starts a thread. The caller
//! hands in the time and any random bytes, and the [`engine`] reaches a chain through its host.
//! So the same code runs in a terminal, a server and, built for `wasm32-unknown-unknown` without default features, a browser.

#![deny(missing_docs)]

pub mod address;
pub mod call;
pub mod contracts;
pub mod dry_run;
pub mod due;
mod duel_kind;
pub mod engine;
pub mod error;
pub mod finality;
pub mod float;
pub mod games;
pub mod index;
pub mod live;
pub mod matching;
pub mod names;
pub mod notation;
pub mod once;
pub mod points;
mod raw_call;
pub mod secrets;
pub mod site;
pub mod text;
pub mod token;
pub mod tournament;
pub mod transaction;
pub mod wording;
