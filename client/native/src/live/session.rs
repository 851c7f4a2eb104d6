//! The engine's live session on this computer, as blocking calls.

use super::{read, shelf::Shelf, Line, LiveSetup, Pen};
use crate::{
    chain::{block_on, Chain},
    clock,
    player::Player,
};
use anyhow::{Context, Result};
use inkade_core::{
    due::GameRef,
    engine::live::{self, LiveHost},
    games::duel::DuelKind,
    live::{Cause, Letter, LiveLog, Notary},
};
use inkade_table::{duel::live::Intent, Status};
use inkade_traits::{AccountId, Timestamp};
use std::{
    ops::Deref,
    thread::sleep,
    time::{Duration, Instant},
};

/// A seat's file, if it is here, and its line to a relay, if it has one.
pub struct Seat {
    shelf: Option<Shelf>,
    line: Option<Line>,
}

impl Notary for Seat {
    fn sign(&self, message: &[u8]) -> Option<[u8; 65]> {
        self.shelf.as_ref()?.pen.sign(message)
    }

    fn signer_of(&self, message: &[u8], signature: &[u8; 65]) -> Option<AccountId> {
        Pen(None).signer_of(message, signature)
    }
}

impl LiveHost for Seat {
    async fn load(&self) -> Result<Option<LiveLog>> {
        self.shelf.as_ref().map(Shelf::load).transpose()
    }

    async fn replace(&self, old: &LiveLog, new: &LiveLog) -> Result<bool> {
        self.shelf.as_ref().map_or(Ok(false), |shelf| shelf.replace(old, new))
    }

    fn post(&self, letters: Vec<Letter>) {
        if let Some(line) = &self.line {
            line.post(letters);
        }
    }

    fn reconnect(&self) {
        self.line.iter().for_each(Line::reconnect);
    }

    fn now(&self) -> Timestamp {
        clock::elapsed()
    }
}

/// One wallet's part in one live game, or a spectator's.
pub struct LiveSession(live::LiveSession<Seat>);

impl Deref for LiveSession {
    type Target = live::LiveSession<Seat>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl LiveSession {
    /// For a live game that has begun and not ended.
    pub fn open(
        chain: &mut dyn Chain,
        setup: &LiveSetup,
        kind: DuelKind,
        game_ref: GameRef,
        player: Option<&Player>,
    ) -> Result<Option<Self>> {
        let game = read(chain, kind, game_ref)?;
        if let Some(ended) = game.as_ref().filter(|game| game.view.table.end().is_some()) {
            Shelf::retire(&setup.folder, ended);
        }
        let Some(game) = game.filter(|it| it.view.table.status == Status::Playing) else {
            return Ok(None);
        };
        let seat = player.and_then(|player| player.seat(&game.view.table));
        let shelf = seat.zip(player).map(|(seat, it)| Shelf::find(&setup.folder, &game, seat, it));
        let host =
            Seat { shelf: shelf.transpose()?.flatten(), line: setup.url(game_ref).map(Line::open) };
        Ok(Some(Self(block_on(live::LiveSession::open(host, game, seat))?)))
    }

    /// Reads the chain again.
    pub fn refresh(&mut self, chain: &mut dyn Chain) -> Result<()> {
        let game = read(chain, self.game.kind, self.game.game_ref)?
            .filter(|game| game.live.keys == self.game.live.keys);
        self.0.game = game.context("the chain no longer has this live game")?;
        Ok(())
    }

    pub fn has_heard_enough(&self) -> bool {
        self.host.line.is_none() || self.0.has_heard_enough()
    }

    fn receive(&mut self) -> Result<()> {
        let mut news = self.0.host.line.as_mut().map_or(Vec::new(), Line::news).into_iter();
        news.try_for_each(|delivery| block_on(self.0.receive(delivery)))
    }

    /// For a program that stays: takes letters and lets time pass. Tells whether the game has changed.
    /// One that was given no site judges nobody's time.
    pub fn listen(&mut self) -> Result<bool> {
        let state = |it: &Self| (it.log.clone(), it.due(0).is_some(), it.doubt(0));
        let before = state(self);
        self.receive()?;
        match self.host.line {
            Some(_) => block_on(self.0.tick())?,
            None => block_on(self.0.reload())?,
        }
        Ok(state(self) != before)
    }

    /// For a single command: takes letters until something holds, and tells whether it does in time.
    pub fn wait(&mut self, limit: Duration, holds: impl Fn(&Self) -> bool) -> Result<bool> {
        let started = Instant::now();
        while self.host.line.is_some() && !holds(self) && started.elapsed() < limit {
            sleep(Duration::from_millis(5));
            self.receive()?;
        }
        Ok(holds(self))
    }

    pub fn act(&mut self, intent: Intent, action: &str) -> Result<()> {
        block_on(self.0.act(intent, action))
    }

    pub fn insist(&mut self) {
        self.0.insist();
    }

    pub fn close(&mut self, cause: Cause) -> Result<()> {
        block_on(self.0.close(cause))
    }
}
