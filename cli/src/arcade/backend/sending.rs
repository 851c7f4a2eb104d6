//! The arcade's transactions. On a node each action is noted first, so that it is sent once.

use super::{Backend, Place, HUMANS};
use anyhow::{Context, Result};
use inkade_core::{
    call::{events_of, AnyCall, Outcome},
    due::{DueCall, GameRef},
    engine::{seating::Seating, Right, Task},
    games::Kind,
    once::{effect, game_of, Request},
};
use inkade_native::{
    chain::{block_on, Client, Host},
    editions::Editions,
    secrets::random,
    session::NO_KEY,
};
use inkade_table::Table;
use inkade_traits::{AccountId, GameId, Timestamp};
use rank_registry::events::Awarded;

/// What Aleph Zero charges for a picosecond of `ref_time`, in tokens.
const TOKENS_PER_PICOSECOND: f64 = 1e-13;

/// Bytes for a salt or a cut. Only with play money do they follow from the seed.
fn fresh(rng: &mut fastrand::Rng, is_play_money: bool) -> Result<[u8; 16]> {
    if is_play_money {
        Ok(rng.u128(..).to_le_bytes())
    } else {
        random()
    }
}

impl Backend {
    /// Sends what a player has decided to do in a game: for its seat, or with none as anyone may.
    pub fn act(
        &mut self,
        who: usize,
        game_ref: GameRef,
        table: &Table,
        call: &AnyCall,
    ) -> Result<()> {
        self.act_after(None, who, game_ref, table, call)
    }

    /// Like [`act`](Self::act), with any deadline that the call's dry run must see as passed.
    pub fn act_after(
        &mut self,
        after: Option<Timestamp>,
        who: usize,
        game_ref: GameRef,
        table: &Table,
        call: &AnyCall,
    ) -> Result<()> {
        let (player, kind) = (self.players[who].clone(), self.kind_at(game_ref.contract)?);
        let right = player.seat(table).map_or(Right::Anyone, |_| Right::seat(table));
        let task = Task { call: call.clone(), right, after };
        let cost = match &mut self.place {
            Place::Embedded { local, .. } => Some(player.send(&mut local.chain, &task)?),
            Place::Node(session) => {
                let request = Request::act(kind, game_ref, "an action", effect(&call.raw));
                let request = Request { seen: Some(table.last_block), ..request };
                let done = session.once(&player, Some(kind), request, &mut |_| Ok(task.clone()))?;
                session.finish()?;
                done.cost
            }
        };
        self.count(who, cost);
        Ok(())
    }

    /// Takes a seat, and tells the game.
    pub fn sit(&mut self, who: usize, seating: &Seating) -> Result<GameId> {
        let player = self.players[who].clone();
        let (id, cost) = match &mut self.place {
            Place::Embedded { local, .. } => {
                let fresh = &mut || fresh(&mut self.rng, true);
                let task = block_on(seating.task(&Host::new(&mut local.chain), &player, fresh))?;
                let outcome = player.send(&mut local.chain, &task)?;
                (
                    game_of(&outcome.events, seating.contract).context("no seat was taken")?,
                    Some(outcome),
                )
            }
            Place::Node(session) => {
                let seated = session.sit(&player, seating)?;
                session.finish()?;
                seated
            }
        };
        self.count(who, cost);
        Ok(id)
    }

    /// Sends, with the user's own key, a call that does no harm when sent twice.
    pub fn send_as_wallet(&mut self, call: &AnyCall) -> Result<()> {
        let key = self.user()?.key.context(NO_KEY)?;
        let outcome = self.chain().send_any(&key, call)?;
        self.count(0, Some(outcome));
        Ok(())
    }

    /// Sends what is due from a player.
    pub fn run(
        &mut self,
        who: usize,
        game_ref: GameRef,
        table: &Table,
        due_call: DueCall,
    ) -> Result<()> {
        let is_embedded = self.is_embedded();
        let mut fresh = || fresh(&mut self.rng, is_embedded);
        let outcome =
            self.players[who].run(self.place.chain(), game_ref, table, due_call, &mut fresh)?;
        let awards = events_of::<Awarded>(&outcome.events, self.registry);
        if !awards.is_empty() {
            self.awards = awards;
        }
        self.count(who, Some(outcome));
        Ok(())
    }

    /// Notes that the chain has changed, and what that cost a person.
    fn count(&mut self, who: usize, cost: Option<Outcome>) {
        self.house();
        if let Some(outcome) = cost.filter(|_| who < HUMANS) {
            self.last_cost = self.cost(&outcome);
        }
    }

    fn cost(&self, outcome: &Outcome) -> String {
        let fee = match outcome.fee {
            Some(fee) => self.token.show(fee),
            None => format!(
                "{:.6} {} at Aleph Zero's price",
                outcome.ref_time as f64 * TOKENS_PER_PICOSECOND,
                self.token.symbol
            ),
        };
        format!("Your last fee: {fee}, for {:.2} ms of ref_time", outcome.ref_time as f64 / 1e9)
    }

    fn kind_at(&self, contract: AccountId) -> Result<Kind> {
        let has_it = |editions: &&Editions| editions.all.iter().any(|it| it.contract == contract);
        Ok(self.editions.iter().find(has_it).context("no game is there")?.kind)
    }
}
