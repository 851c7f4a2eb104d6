//! What the demo's games share: the chain, and the page that tells of them.

use crate::local::Local;
use anyhow::{Context, Result};
use fastrand::Rng;
use inkade_core::{call::Outcome, due::GameRef, games::Kind};
use inkade_native::{chain::TOKEN, games::ReadGame};
use inkade_traits::{Balance, GameId};
use serde_json::Value;

pub const STAKE: Balance = 100 * TOKEN;

pub struct Page {
    pub text: String,
    is_verbose: bool,
}

impl Page {
    pub fn new(is_verbose: bool) -> Self {
        Self { text: String::new(), is_verbose }
    }

    /// Adds a line that every reader gets.
    pub fn say(&mut self, line: impl AsRef<str>) {
        self.text.extend([line.as_ref(), "\n"]);
    }

    /// Adds lines for `--verbose` alone.
    pub fn detail(&mut self, lines: impl AsRef<str>) {
        if self.is_verbose {
            self.say(lines);
        }
    }
}

pub struct Stage {
    pub local: Local,
    pub page: Page,
}

impl Stage {
    /// Sends what is due from one of the players.
    pub fn chore(
        &mut self,
        who: usize,
        kind: Kind,
        game_ref: GameRef,
        rng: &mut Rng,
    ) -> Result<Outcome> {
        let Local { chain, players, .. } = &mut self.local;
        let view = kind.view(chain, game_ref)?;
        let due_call = players[who].due(&*view, chain.time()).call().context("nothing is due")?;
        let mut fresh = || Ok(u128::from(rng.u64(..)).to_le_bytes());
        players[who].run(chain, game_ref, view.table(), due_call, &mut fresh)
    }
}

/// A game that has been played to its end.
pub struct Played {
    pub id: GameId,
    /// The calls that were its moves.
    pub moves: Vec<Outcome>,
    /// The call that ended it.
    pub last: Outcome,
    /// What there is to say of this kind of game.
    pub json: Value,
}
