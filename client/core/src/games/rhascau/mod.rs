//! Rhascau, the dice race for four.

pub mod bot;
mod due;
pub mod picker;
mod replay;
pub mod text;
mod turn;
pub mod warnings;

pub use replay::{Replay, Retold};
pub use turn::{mover, Message, Turn};
