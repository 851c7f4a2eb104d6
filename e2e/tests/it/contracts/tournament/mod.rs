//! The tournament contract, with chess as its game.

mod cheats;
mod course;
mod entry;
mod judges;
mod pot;

mod prelude {
    pub use crate::contracts::prelude::*;
    pub use ::tournament::{Terms, TournamentError::*};
    pub use inkade_core::contracts::tournament;
    pub use inkade_e2e::Tourney;
    pub use inkade_rules::{
        tournament::{Score, System},
        Side::{Black, White},
    };

    pub const SWISS: System = System::Swiss { rounds: 5 };

    /// The lower seat wins.
    pub fn by_seat([white, black]: [u8; 2]) -> Score {
        Score::Win(if white < black { White } else { Black })
    }

    /// What each player has gained or lost, in hundredths of a token.
    pub fn gains(w: &mut World, t: &Tourney) -> Vec<i128> {
        let gain = |player| w.worth(player) as i128 - START as i128;
        let whole = |gain| {
            assert_eq!(gain % (TOKEN / 100) as i128, 0);
            gain / (TOKEN / 100) as i128
        };
        t.players.iter().map(gain).map(whole).collect()
    }
}
