//! Rhascau, the dice race for four.

pub mod bot;
mod due;
pub mod picker;
pub mod text;
mod turn;

pub use turn::{mover, Message, Turn};
