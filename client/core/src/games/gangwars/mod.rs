//! Gangwars, the battle between two teams.

pub mod bot;
mod due;
pub mod picker;
mod replay;
pub mod sheet;
pub mod text;

pub use due::has_claim;
pub use replay::Replay;
