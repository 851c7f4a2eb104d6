//! Wallets that play by themselves.

mod crew;
mod mind;
pub mod seeker;
mod uci;

pub use crew::{Crew, Engagement, Member};
pub use mind::Mind;
pub use uci::Engine;
