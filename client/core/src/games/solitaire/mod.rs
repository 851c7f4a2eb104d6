//! Solitaire: Klondike, with cards from a dealer or, in a casual game, from the state.

pub mod bot;
mod due;
pub mod live;
pub mod picker;
pub mod replay;
pub mod text;
