//! Solitaire.

mod dealer;
mod live;
mod play;

use crate::contracts::prelude::*;
use ::solitaire::{Phase, Record, SolitaireError};
use inkade_core::contracts::solitaire;
use inkade_e2e::SolitaireGame;
use inkade_rules::klondike::{CardError, Difficulty, Move};
use inkade_table::chance::ChanceError;

fn ending(w: &mut World, game: &SolitaireGame) -> Option<Ending> {
    game.view(w).table.end().map(|end| end.reason)
}

fn record(w: &mut World, game: &SolitaireGame) -> Record {
    w.view(solitaire(game.contract).records(game.player.account())).normal
}
