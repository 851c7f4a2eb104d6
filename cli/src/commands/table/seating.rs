//! Taking seats, and waiting for bots to take theirs.

use super::Run;
use crate::commands::output::Reply;
use anyhow::{bail, Result};
use inkade_core::engine::seating::{Entrant, Seating};
use inkade_native::{
    chain::{block_on, Chain, Host},
    stderr,
};
use inkade_table::Status;
use inkade_traits::{Balance, GameId};
use std::time::{Duration, Instant};

impl Run<'_> {
    /// Takes a seat, and tells the game.
    pub fn sit(&mut self, seating: &Seating) -> Result<GameId> {
        let player = self.player()?;
        Ok(self.session.sit(&player, seating)?.0)
    }

    /// Takes a seat at a table.
    pub fn join(&mut self, id: GameId, stake: Balance, entrant: Entrant) -> Result<GameId> {
        let (kind, game_ref) = (self.kind, self.game_ref(id));
        let seating =
            block_on(Seating::join(&Host::new(self.node()), kind, game_ref, stake, entrant))?;
        self.sit(&seating)
    }

    /// The amount typed for a flag. It must be typed when `least` is not zero, so
    /// that nobody pays without having said so.
    pub fn consent(&mut self, typed: Option<&str>, flag: &str, least: Balance) -> Result<Balance> {
        match typed {
            Some(text) => self.session.amount(text),
            None if least == 0 => Ok(0),
            None => {
                bail!("this game is for money; add {flag} {}", self.node().token().number(least))
            }
        }
    }

    /// Has the site's bots take the free seats of a casual table, and waits for them.
    pub fn fill(&mut self, id: GameId) -> Result<Reply> {
        let player = self.player()?;
        self.session.require_site()?.fill(self.game_ref(id), player.wallet, &player.prover()?)?;
        self.await_bots(id)
    }

    /// Waits until a table is full, or no seat has been taken for a while, and shows it.
    pub fn await_bots(&mut self, id: GameId) -> Result<Reply> {
        let mut seats = 0;
        let mut since = Instant::now();
        loop {
            let table = self.table(id)?;
            if std::mem::replace(&mut seats, table.seats.len()) != seats {
                since = Instant::now();
            }
            if table.status != Status::Open {
                return self.show(id);
            }
            if since.elapsed() > self.session.timeout() {
                stderr::say(
                    "The house bots have not come yet. The site's page /status tells how they are.",
                );
                return self.show(id);
            }
            std::thread::sleep(Duration::from_millis(200));
        }
    }
}
