//! A two-player board game with clocks and bets. Chess and checkers add only their [`Rules`].
//!
//! [`Rules`]: inkade_rules::Rules

#[cfg(feature = "duel")]
mod error;
#[cfg(feature = "duel")]
pub mod events;
#[cfg(feature = "duel")]
mod house;
#[cfg(feature = "duel")]
pub mod live;
#[cfg(feature = "duel")]
mod messages;
#[cfg(feature = "duel")]
mod play;
mod state;

#[cfg(feature = "duel")]
pub use error::DuelError;
#[cfg(feature = "duel")]
pub use house::Action;
#[cfg(feature = "duel")]
pub use messages::Duel;
#[cfg(feature = "duel")]
pub use play::{Bout, RANKED_PLIES};
pub use state::{Clock, DuelView, Progress, Terms};

/// What each turn on the chain has before its clock runs, in milliseconds. Each seat's first has
/// the grace period. The opponent chose the moment, and seconds cannot be played through blocks.
pub const FREE_DELAY: inkade_traits::Timestamp = 30_000;
