//! Gangwars and its loot crates.

mod course;
mod entry;
mod loot;

use crate::contracts::prelude::*;
use ::gangwars::{Entry, Format, GangwarsError, Terms};
use inkade_core::contracts::{crates, gangwars};
use inkade_e2e::GangwarsGame;
use inkade_table::chance::ChanceError;

fn casual(format: Format) -> Terms {
    Terms {
        casual: true,
        format,
        crates_for_playing: 0,
        crates_for_winning: 0,
        ..GangwarsGame::terms(3)
    }
}
