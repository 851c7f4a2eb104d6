//! Wallets that play by themselves.

mod crew;
mod mind;
pub(crate) mod seeker;
mod uci;

pub(crate) use crew::{Crew, Engagement, Member};
pub(crate) use mind::Mind;
pub use uci::Engine;
