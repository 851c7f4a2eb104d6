//! The Inkade client: one typed interface to the contracts, over an embedded
//! chain or a node.
//!
//! ```
//! use inkade::{chain::{Client, Embedded, Signer, TOKEN}, contracts::duel, deploy, games::duel::DuelKind};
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

#![deny(missing_docs)]
// These macros panic when nobody is listening.
#![deny(clippy::print_stderr, clippy::print_stdout)]

pub mod arcade;
pub mod bots;
pub mod bundle;
pub mod chain;
pub mod channel;
pub mod commands;
pub mod contracts;
pub mod deploy;
mod duty;
mod editions;
mod events;
mod failure;
mod files;
pub mod games;
pub mod history;
pub mod live;
pub mod local;
pub mod player;
mod program;
pub mod replay;
mod scout;
pub mod secrets;
mod serve;
mod session;
mod site;
mod stderr;

pub use inkade_core::notation;
