//! Solitaire's dealer, and a player's side of live games.

pub mod dealer;
pub mod live;
