//! The engine's host on a computer: a node's connection or the embedded chain, files and keys.
//! It also deploys the suite, and has the bots that play unattended.
//!
//! ```
//! use inkade_core::{contracts::duel, games::duel::DuelKind};
//! use inkade_native::{chain::{Client, Embedded, Signer, TOKEN}, deploy};
//! use inkade_rules::Side;
//! use inkade_table::duel::{Clock, Duel};
//!
//! let mut chain = Embedded::default();
//! let alice = Signer::funded(&mut chain, "Alice");
//! let chess = deploy::fresh(&mut chain, &alice)?.game(DuelKind::Chess)?;
//!
//! let clock = Clock { base_seconds: 300, increment_seconds: 2 };
//! let create = duel(chess).create(Side::White, clock, TOKEN, None, None);
//! let id = chain.send(&alice, create.transferred_value(TOKEN))?.value;
//! assert_eq!(chain.ask(duel(chess).game(id))?.table.seats[0].stake, TOKEN);
//! # anyhow::Ok(())
//! ```

// These macros panic when nobody is listening.
#![deny(clippy::print_stderr, clippy::print_stdout)]

pub mod bots;
pub mod bundle;
pub mod chain;
pub mod channel;
pub mod clock;
pub mod contracts;
pub mod deploy;
pub mod duty;
pub mod editions;
pub mod failure;
pub mod files;
pub mod games;
pub mod history;
pub mod live;
pub mod matching;
pub mod player;
pub mod scout;
pub mod secrets;
pub mod session;
pub mod site;
mod socket;
pub mod stderr;
pub mod threads;
pub mod tournaments;
