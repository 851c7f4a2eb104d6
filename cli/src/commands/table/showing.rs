//! Showing a game of any kind.

use super::Run;
use crate::commands::{
    duel_view, gangwars_view, names::with_names, output::Reply, rhascau_view, solitaire_view,
    table_view::merge,
};
use anyhow::Result;
use inkade_core::{
    address::Address,
    games::{duel::DuelKind, Kind},
    live::PATIENCE,
    site::Muster,
    text::moment,
};
use inkade_native::{
    games::{solitaire::live::LiveCards, ReadGame},
    live::{LiveSession, LiveSetup},
    stderr,
};
use inkade_traits::GameId;
use serde_json::json;
use std::time::Duration;

impl Run<'_> {
    pub fn show(&mut self, id: GameId) -> Result<Reply> {
        let kind = self.kind;
        let contract = self.contract;
        let mut reply = match kind {
            Kind::Chess => self.show_duel(DuelKind::Chess, id),
            Kind::Checkers => self.show_duel(DuelKind::Checkers, id),
            Kind::Other => duel_view::show(self.node(), None, contract, id, None),
            Kind::Rhascau => {
                let viewer = self.session.wallet().is_ok().then(|| self.player()).transpose()?;
                rhascau_view::show(self.node(), contract, id, viewer.as_ref())
            }
            Kind::Solitaire => {
                let live = self.live_cards(id)?;
                solitaire_view::show(self.node(), contract, id, live.as_ref())
            }
            Kind::Gangwars => self.show_battle(id),
        }?;
        let edition = self.editions.number_of(contract);
        let edition = edition.map(|number| format!(", edition {number}")).unwrap_or_default();
        let game_ref = self.game_ref(id);
        let unsettled = kind.unsettled(self.node(), game_ref)?;
        let caveat = unsettled.map(|it| format!("\n{}", it.words())).unwrap_or_default();
        let name = &self.editions.name;
        reply.text = format!("Game {id} of {name}{edition}\n\n{}{caveat}", reply.text.trim_end());
        let head = json!({ "id": id, "game": name, "contract": Address(contract) });
        reply.json = merge(merge(head, reply.json), json!({ "final": unsettled.is_none() }));
        Ok(with_names(reply, self.session))
    }

    /// A battle, and when the house will fill it.
    fn show_battle(&mut self, id: GameId) -> Result<Reply> {
        let (contract, game_ref) = (self.contract, self.game_ref(id));
        let mut reply = gangwars_view::show(self.node(), contract, id)?;
        let site = self.session.site.as_ref().filter(|_| reply.json["status"] == "open");
        if let Some(Muster { starts_ms: Some(time), daily_limit, .. }) =
            site.and_then(|it| it.muster(game_ref).ok())
        {
            reply.json["starts_ms"] = time.into();
            reply.text += &format!(
                "\nThe house's fighters take the free seats at {}, or once all who have entered have run `fill {id}`. Then `reveal {id}`.\nA wallet can fight beside them {daily_limit} times a day.",
                moment(time)
            );
        }
        Ok(reply)
    }

    /// How long to wait for a relay.
    pub fn patience(&self) -> Duration {
        self.session.timeout().min(Duration::from_millis(PATIENCE))
    }

    /// The game with all that the relay has of it, if it is live and under way.
    pub fn live_session(&mut self, kind: DuelKind, id: GameId) -> Result<Option<LiveSession>> {
        let (post, game_ref) = (LiveSetup::of(self.session)?, self.game_ref(id));
        let player = self.session.wallet().is_ok().then(|| self.player()).transpose()?;
        let Some(mut live_session) =
            LiveSession::open(self.node(), &post, kind, game_ref, player.as_ref())?
        else {
            return Ok(None);
        };
        let game = &live_session.game;
        let is_needed = game.is_off_chain() || game.referee().is_some() || !live_session.has_key();
        if is_needed
            && !live_session.wait(self.patience(), |it| it.is_heard())?
            && live_session.game.is_off_chain()
        {
            stderr::say(match post.has_relay() {
                true => "The relay cannot be reached, so the newest turn may be missing.",
                false => "This game is live. Its newest turns are at its site: give --site.",
            });
        }
        Ok(Some(live_session))
    }

    /// A game of solitaire with all that its site has of it, if its cards are turned there.
    pub fn live_cards(&mut self, id: GameId) -> Result<Option<LiveCards>> {
        let (player, game_ref) =
            (self.session.wallet().is_ok().then(|| self.player()).transpose()?, self.game_ref(id));
        let mut live = LiveCards::open(self.session, game_ref, player.as_ref())?;
        if let Some(Err(error)) = live.as_mut().map(LiveCards::catch_up) {
            stderr::say(format_args!("The newest cards may be missing: {error:#}"));
        }
        Ok(live)
    }

    fn show_duel(&mut self, kind: DuelKind, id: GameId) -> Result<Reply> {
        let (live_session, contract) = (self.live_session(kind, id)?, self.contract);
        duel_view::show(self.node(), Some(kind), contract, id, live_session.as_ref())
    }
}
