//! What a client adds to the rules of each game.
//!
//! Each has a `bot`, its `text`, a `picker` that turns clicks and keys into a move and knows
//! nothing of drawing, and its answer to what is [due](crate::due).

pub mod duel;
pub mod ending;
pub mod fairness;
pub mod gangwars;
mod kind;
pub mod lobby;
pub mod order;
pub mod rhascau;
pub mod rules;
pub mod solitaire;
pub mod summary;
mod view;

pub use kind::{Description, Kind};
pub use view::GameView;
