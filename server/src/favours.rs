//! What the house does for a wallet that proves itself.

use crate::{
    attestor::Attestor,
    bookings::{Bookings, DAILY_BATTLES},
    index::Index,
    proofs::Prover,
    refusal::{require, Refusal},
};
use anyhow::Result;
use axum::http::StatusCode;
use inkade_core::{
    due::{seat_of, GameRef},
    games::{GameView, Kind},
    site::{Favour, Plea},
};
use inkade_native::{
    chain::{Chain, Node},
    contracts::directory,
    games::ReadGame,
};
use inkade_table::Table;
use inkade_traits::DAY;
use serde_json::{json, Value};
use std::sync::{mpsc::SyncSender, Arc};

pub struct Favours {
    pub prover: Arc<Prover>,
    /// There is none at a site with no key.
    pub attestor: Option<Arc<Attestor>>,
    pub bookings: Arc<Bookings>,
    pub index: Arc<Index>,
    /// The way to the bots' duty.
    pub bots: SyncSender<(Kind, GameRef)>,
}

impl Favours {
    /// Grants a plea whose signature has been checked.
    pub fn grant(&self, favour: Favour, plea: &Plea) -> Result<Value, Refusal> {
        let no_key = Refusal(StatusCode::NOT_IMPLEMENTED, "this site runs with no key".into());
        let (attestor, game_ref) = (self.attestor.as_ref().ok_or(no_key)?, plea.game_ref());
        self.prover.as_proven(&plea.proof, |node| {
            let listed = directory(node, self.prover.manager)?;
            let listed = listed.iter().find(|game| game.contract == game_ref.contract);
            let kind = listed.and_then(|game| Kind::named(&game.kind));
            let kind = kind
                .ok_or(Refusal(StatusCode::NOT_FOUND, "this site has no such contract".into()))?;
            let view = kind.view(node, game_ref)?;
            match favour {
                Favour::Character => {
                    let is_battle = kind == Kind::Gangwars && view.table().ranked;
                    require(is_battle, StatusCode::CONFLICT, "that is not a ranked battle")?;
                    let is_ours = attestor.attests(node, game_ref.contract)?;
                    require(is_ours, StatusCode::NOT_IMPLEMENTED, "this site is not the attestor")?;
                    if attestor.is_usual(&view) {
                        self.check_ration(node, plea, view.table())?;
                    }
                    attestor.ticket(game_ref, plea.proof.wallet.0)?.to_json()
                }
                Favour::Fill if attestor.is_usual(&view) => {
                    self.count_ready(node, plea, view.table())
                }
                Favour::Fill => self.fill(node, kind, plea, &view),
            }
        })
    }

    /// Refuses a fighter to a wallet that has had its day's battles beside the house.
    fn check_ration(&self, node: &mut Node, plea: &Plea, table: &Table) -> Result<()> {
        // The battle before this one was full by the time that this was opened.
        let is_known = self.index.await_block(table.last_block);
        require(
            is_known,
            StatusCode::SERVICE_UNAVAILABLE,
            "the site is behind the chain; try again soon",
        )?;
        let today = node.now()? / DAY * DAY;
        let fought = self.index.battles_beside_bots(plea.proof.wallet.0, today)?;
        let why = format!(
            "you have had today's {DAILY_BATTLES} ranked battles beside the house's fighters; come back after midnight UTC, or fight a casual one"
        );
        Ok(require(fought < DAILY_BATTLES, StatusCode::CONFLICT, &why)?)
    }

    fn count_ready(&self, node: &mut Node, plea: &Plea, table: &Table) -> Result<Value> {
        require_seat(plea, table)?;
        if table.require_lobby().is_ok() {
            self.bookings.check_fighters(table)?;
            self.bookings.count_ready(plea.game_ref(), table, plea.proof.wallet.0, node.now()?);
            self.call_bots(Kind::Gangwars, plea)?;
        }
        Ok(json!({ "id": plea.id }))
    }

    fn fill(&self, node: &mut Node, kind: Kind, plea: &Plea, view: &GameView) -> Result<Value> {
        let (table, conflict) = (view.table(), |it, why| require(it, StatusCode::CONFLICT, why));
        require_seat(plea, table)?;
        conflict(
            !table.ranked && table.min_stake == 0 && kind != Kind::Solitaire,
            "bots sit only at casual tables",
        )?;
        conflict(table.invited.is_empty(), "the table is reserved")?;
        if table.require_lobby().is_ok() {
            let booking = self.bookings.booking_of(plea.game_ref(), view);
            self.bookings.check(&booking, node.now()?)?;
            self.call_bots(kind, plea)?;
        }
        Ok(json!({ "id": plea.id }))
    }

    fn call_bots(&self, kind: Kind, plea: &Plea) -> Result<(), Refusal> {
        let is_heard = self.bots.try_send((kind, plea.game_ref())).is_ok();
        require(is_heard, StatusCode::SERVICE_UNAVAILABLE, "the bots are busy; try again soon")
    }
}

fn require_seat(plea: &Plea, table: &Table) -> Result<(), Refusal> {
    let is_seated = seat_of(plea.proof.wallet.0, table).is_some();
    require(is_seated, StatusCode::FORBIDDEN, "only a player at the table may ask")
}
