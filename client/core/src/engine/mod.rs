//! What a client does that needs the chain, written once for the terminal and the browser.
//!
//! It is `async` code over the traits of a [host](Node), which does all the I/O. A browser awaits
//! it. On a computer no request ever yields, so the same code runs as plain blocking calls.
#![allow(async_fn_in_trait, reason = "a host stays on one thread")]

mod game;
pub mod history;
mod host;
mod keys;
pub mod live;
pub mod outbox;
pub mod outcome;
pub mod seating;
pub mod sending;
pub mod settings;

pub use game::{block_time, is_duel, read_with_way, rematch, ON_DEMAND};
pub use host::{Head, Heads, Inclusion, Key, Node, Payload, Reader, Refusal, Sender};
pub use keys::{Keys, NeedsWallet, Right, Task};
