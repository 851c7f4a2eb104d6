//! Wallets that play by themselves.

mod contestant;
mod crew;
mod line;
mod mind;
pub mod seeker;
mod shared_engine;
mod sitting;
mod uci;

pub use contestant::Contestant;
pub use crew::{Common, Crew, Engagement, Member};
pub use mind::Mind;
pub use shared_engine::SharedEngine;
pub use uci::{Engine, EngineSetup, Query};
