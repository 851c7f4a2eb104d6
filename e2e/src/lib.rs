//! What the tests and the benchmark share: the suite under drink, and a way to play in it.

#![deny(missing_docs)]

mod duel_game;
mod gangwars_game;
mod live_game;
mod live_solitaire;
mod rhascau_game;
mod sitting;
mod solitaire_game;
mod test_node;
mod tourney;
mod world;

pub use duel_game::{long_game, Match, CLOCK};
pub use gangwars_game::{due_in_battle, GangwarsGame};
pub use live_game::{endless_game, LiveMatch};
pub use live_solitaire::LiveSolitaire;
pub use rhascau_game::{RhascauGame, TURN_SECONDS};
pub use sitting::{Sitting, SCENES};
pub use solitaire_game::SolitaireGame;
pub use test_node::{begin_with, node_in, own_node, program, reserve_port, rpc, url};
pub use tourney::Tourney;
pub use world::World;

use inkade_native::bundle::Bundle;

/// The benchmark's yardstick.
pub const FLOOR: Bundle = Bundle(include_str!("../artifacts/floor.contract"));
/// A caller of PSP34 tokens that is built on OpenBrush.
pub const PROBE: Bundle = Bundle(include_str!("../artifacts/probe.contract"));
