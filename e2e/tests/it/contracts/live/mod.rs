//! Live duels. Alice has seat 0 and moves first.

mod cheats;
mod course;
mod rulings;

use crate::contracts::prelude::*;
pub use inkade_core::contracts::live_duel;
pub use inkade_e2e::LiveMatch;
pub use inkade_table::duel::live::{Intent, LiveDuel, LiveError, Phase, Turn};

pub const GRACE: u64 = 600_000;
pub const BASE: u64 = 300_000;

/// Runs a test on each duel, for stakes of 10, with the first 20 turns of a game.
pub fn each_live(test: impl Fn(&mut World, &LiveMatch, &[Turn], [&Signer; 2])) {
    each_duel(|w, kind, [_, alice, bob, _]| {
        let m = LiveMatch::start(w, kind, [&alice, &bob], 10 * TOKEN, None);
        test(w, &m, &LiveMatch::turns(&long_game(kind)[..20].join(" ")), [&alice, &bob]);
    });
}

/// The winner and the reason.
pub fn result(w: &mut World, m: &LiveMatch) -> Option<(Option<u8>, Ending)> {
    m.game.end(w).map(|end| (end.winner, end.reason))
}
