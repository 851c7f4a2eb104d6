//! Live duels: the players sign their turns and pass them to each other, and the contract
//! judges the whole game once. `docs/live.md` has the protocol and its promises.

mod error;
mod judge;
mod messages;
mod state;
mod transcript;

pub use error::LiveError;
pub use judge::{Lives, FREE_DELAY};
pub use messages::LiveDuel;
pub use state::{Contest, Live, Phase};
pub use transcript::{signed_message, Intent, Turn, MAX_TURNS};
