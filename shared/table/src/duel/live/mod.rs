//! Live duels: the players sign their turns and pass them to each other, and the contract
//! judges the whole game once. `docs/live.md` has the protocol and its promises.

mod error;
mod judge;
mod messages;
mod ruling;
mod state;
mod transcript;

pub use error::LiveError;
pub use judge::Lives;
pub use messages::{LiveDuel, RefereedDuel};
pub use ruling::{Pledge, Pledges, Ruling, RULING};
pub use state::{Contest, Live, Phase};
pub use transcript::{message_for, Intent, Purpose, Turn, MAX_TURNS, TURNS};
