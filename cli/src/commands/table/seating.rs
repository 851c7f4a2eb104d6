//! Taking seats, and waiting for bots to take theirs.

use super::Run;
use crate::commands::output::Reply;
use anyhow::{bail, Result};
use inkade_core::{
    due::Chore,
    engine::seating::{Entrant, Seating},
    site::Muster,
};
use inkade_native::{
    chain::{block_on, Chain, Host},
    stderr,
};
use inkade_table::{Seat, Status};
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

    /// Has the site's bots take the free seats of a table, and waits for them. In a ranked battle
    /// they come only once all who have entered have asked.
    pub fn fill(&mut self, id: GameId) -> Result<Reply> {
        let (player, site, game_ref) =
            (self.player()?, self.session.require_site()?, self.game_ref(id));
        site.fill(game_ref, player.wallet, &player.prover()?)?;
        let table = self.table(id)?;
        if table.ranked && table.status == Status::Open {
            let Muster { starts_ms, ready, .. } = site.muster(game_ref)?;
            let ready = ready.into_iter().chain(site.about.bots.iter().map(|bot| bot.wallet));
            let is_ready = |seat: &Seat| ready.clone().any(|it| it.0 == seat.player.wallet);
            if starts_ms.is_some() && !table.seats.iter().all(is_ready) {
                return self.show(id);
            }
        }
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
                self.chores(id, &[Chore::Reveal])?;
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
