//! A two-player board game with clocks and bets. Chess and checkers add only their [`Rules`].
//!
//! [`Rules`]: inkade_rules::Rules

mod error;
pub mod events;
mod house;
pub mod live;
mod messages;
mod play;
mod state;

pub use error::DuelError;
pub use house::Action;
pub use messages::Duel;
pub use play::{Bout, RANKED_PLIES};
pub use state::{Clock, DuelView, Progress, Terms};
