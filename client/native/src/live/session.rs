//! The engine's live session on this computer, as blocking calls.

use super::{read, shelf::Shelf, Line, LiveSetup, Pen};
use crate::{
    chain::{block_on, Chain},
    clock,
};
use anyhow::{Context, Result};
use inkade_core::{
    due::{seat_of, GameRef},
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

    fn post(&self, letter: &Letter) {
        self.line.iter().for_each(|line| line.post(letter));
    }

    fn now(&self) -> Timestamp {
        clock::now()
    }

    fn elapsed(&self) -> u64 {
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
        wallet: Option<AccountId>,
    ) -> Result<Option<Self>> {
        let Some(game) =
            read(chain, kind, game_ref)?.filter(|it| it.view.table.status == Status::Playing)
        else {
            return Ok(None);
        };
        let seat = wallet.and_then(|wallet| seat_of(wallet, &game.view.table));
        let shelf = seat.map(|seat| Shelf::open(&setup.folder, game.live.keys[usize::from(seat)]));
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

    fn receive(&mut self, was_listening: bool) -> Result<()> {
        let mut news = self.0.host.line.as_mut().map_or(Vec::new(), Line::news).into_iter();
        news.try_for_each(|delivery| block_on(self.0.receive(delivery, was_listening)))
    }

    /// For a program that stays: takes letters and lets time pass. Tells whether the log has changed.
    /// One that was given no site judges nobody's time.
    pub fn listen(&mut self) -> Result<bool> {
        let before = self.log.clone();
        self.receive(true)?;
        match self.host.line {
            Some(_) => block_on(self.0.tick())?,
            None => block_on(self.0.reload())?,
        }
        Ok(self.log != before)
    }

    /// For a single command: takes letters until something holds, and tells whether it does in time.
    pub fn wait(&mut self, limit: Duration, holds: impl Fn(&Self) -> bool) -> Result<bool> {
        let started = Instant::now();
        while self.host.line.is_some() && !holds(self) && started.elapsed() < limit {
            sleep(Duration::from_millis(5));
            self.receive(false)?;
        }
        Ok(holds(self))
    }

    pub fn act(&mut self, intent: Intent, action: &str) -> Result<()> {
        block_on(self.0.act(intent, action))
    }

    pub fn close(&mut self, cause: Cause) -> Result<()> {
        block_on(self.0.close(cause))
    }
}
