//! What the tests and the benchmark share: the suite under drink, and a way to play in it.

#![deny(missing_docs)]

mod battles;
mod deals;
mod duels;
mod races;
mod sitting;
mod world;

pub use battles::Clash;
pub use deals::Patience;
pub use duels::{long_game, Match, CLOCK};
pub use races::{Derby, TURN_SECONDS};
pub use sitting::{Sitting, SCENES};
pub use world::World;

use inkade::bundle::Bundle;

/// The benchmark's yardstick.
pub const FLOOR: Bundle = Bundle(include_str!("../artifacts/floor.contract"));
/// A caller of PSP34 tokens that is built on OpenBrush.
pub const PROBE: Bundle = Bundle(include_str!("../artifacts/probe.contract"));
