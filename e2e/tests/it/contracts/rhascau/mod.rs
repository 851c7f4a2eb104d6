//! Rhascau.

mod absence;
mod dice;
mod lobby;
mod play;

use crate::contracts::prelude::*;
use ::rhascau::{Phase, Presence, RhascauError};
use inkade_core::contracts::rhascau;
use inkade_e2e::RhascauGame;
use inkade_rules::rhascau::Action;
use inkade_table::chance::ChanceError;

/// What each seat has won or lost.
fn gains(w: &mut World, race: &RhascauGame) -> Vec<i128> {
    race.players.iter().map(|player| w.worth(player) as i128 - START as i128).collect()
}

fn ending(w: &mut World, race: &RhascauGame) -> Option<(Option<u8>, Ending)> {
    race.heat(w).table.end().map(|end| (end.winner, end.reason))
}
