//! One wallet's part in one live game, or a spectator's.

use super::{local_time, read, shelf::Shelf, Line, News, Pen, LiveSetup};
use crate::chain::Chain;
use inkade_core::{games::duel::DuelKind, due::{seat_of, DueCall, GameRef}, live::{LiveLog, Cause, Delivery, Letter, LiveGame, Notary, LiveView, PATIENCE}, wording::Explain};
use anyhow::{Context, Result};
use inkade_table::{duel::live::Intent, Status, TableError};
use inkade_traits::{AccountId, Timestamp};
use std::{thread::sleep, time::{Duration, Instant}};

pub struct LiveSession {
    pub game: LiveGame,
    pub log: LiveLog,
    seat: Option<u8>,
    /// Without one, the book is only what the relay tells.
    shelf: Option<Shelf>,
    line: Option<Line>,
    /// Each seat's newest letter, as the relay has given it.
    heard: [Option<Letter>; 2],
    /// Whether the relay has told all that it has, and is still there.
    is_connected: bool,
    /// When it was last there, with the seat's newest letter.
    heard_at: Instant,
}

impl LiveSession {
    /// For a live game that has begun and not ended.
    pub fn open(
        chain: &mut dyn Chain,
        post: &LiveSetup,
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
        let shelf = seat.map(|seat| Shelf::open(&post.folder, game.live.keys[usize::from(seat)]));
        let mut live_session = Self {
            log: LiveLog::partial(seat.unwrap_or(0)),
            seat,
            shelf: shelf.transpose()?.flatten(),
            line: post.url(game_ref).map(Line::open),
            heard: [None, None],
            is_connected: false,
            heard_at: Instant::now(),
            game,
        };
        live_session.change(|_, _, _| Ok(()))?;
        Ok(Some(live_session))
    }

    /// Reads the chain again.
    pub fn refresh(&mut self, chain: &mut dyn Chain) -> Result<()> {
        let game = read(chain, self.game.kind, self.game.game_ref)?;
        self.game = game
            .filter(|game| game.live.keys == self.game.live.keys)
            .context("the chain no longer has this live game")?;
        Ok(())
    }

    /// Whether the seat's move key and its book are on this computer.
    pub fn has_key(&self) -> bool {
        self.shelf.is_some()
    }

    /// Whether the relay has told what it has, or there is no use in waiting for it.
    pub fn has_heard_enough(&self) -> bool {
        self.is_connected
            || self.line.is_none()
            || self.heard_at.elapsed().as_millis() >= PATIENCE.into()
    }

    /// Whether the relay has the seat's newest letter.
    pub fn is_heard(&self) -> bool {
        let heard = &self.heard[usize::from(self.log.seat)];
        self.is_connected && (self.log.letter.is_none() || self.log.letter == *heard)
    }

    /// Changes the book, and once it is stored posts any new letter.
    fn change(
        &mut self,
        change: impl FnOnce(&mut LiveLog, &LiveGame, &dyn Notary) -> Result<()>,
    ) -> Result<()> {
        match &self.shelf {
            Some(shelf) => self.log = shelf.change(|log| change(log, &self.game, &shelf.pen))?,
            None => change(&mut self.log, &self.game, &Pen(None))?,
        }
        if let (Some(line), Some(letter)) = (&self.line, &self.log.letter) {
            line.post(letter);
        }
        Ok(())
    }

    /// Takes what the relay has brought. A program that was not running when that came has only the
    /// relay's word for the time.
    fn receive(&mut self, was_listening: bool) -> Result<()> {
        for news in self.line.as_mut().map_or(Vec::new(), Line::news) {
            match news {
                News::Lost => self.is_connected = false,
                News::Came(Delivery::Idle) => self.is_connected = true,
                News::Came(Delivery::Letter(letter, age)) => {
                    let Some(heard) = self.heard.get_mut(usize::from(letter.seat)) else {
                        continue;
                    };
                    *heard = Some(letter.clone());
                    let (heard, now) = (self.heard.clone(), local_time());
                    let has_key = self.has_key();
                    self.change(|log, game, pen| {
                        if has_key {
                            log.receive(game, pen, &letter, (!was_listening).then_some(age), now);
                        } else {
                            log.overhear(game, pen, &heard, now.saturating_sub(age));
                        }
                        Ok(())
                    })?;
                }
            }
        }
        Ok(())
    }

    /// For a program that stays: takes letters and lets time pass. Tells whether the book has changed.
    pub fn listen(&mut self) -> Result<bool> {
        let before = self.log.clone();
        self.receive(true)?;
        if self.is_heard() {
            self.heard_at = Instant::now();
        }
        let unheard = self.heard_at.elapsed().as_millis() as u64;
        let may_judge = self.has_key() && self.line.is_some();
        self.change(|log, game, pen| {
            if may_judge {
                log.tick(game, pen, unheard, local_time());
            }
            Ok(())
        })?;
        Ok(self.log != before)
    }

    /// For a single command: takes letters until something holds, and tells whether it does in time.
    pub fn wait(&mut self, limit: Duration, holds: impl Fn(&Self) -> bool) -> Result<bool> {
        let started = Instant::now();
        while self.line.is_some() && !holds(self) && started.elapsed() < limit {
            sleep(Duration::from_millis(5));
            self.receive(false)?;
        }
        Ok(holds(self))
    }

    fn require_seat(&self) -> Result<u8> {
        Ok(self.seat.ok_or(TableError::NotSeated.refusal())?)
    }

    /// Takes a turn in the position that was last shown, which another program may have left since.
    pub fn act(&mut self, intent: Intent, action: &str) -> Result<()> {
        self.require_seat()?;
        let seen = self.log.turns();
        self.change(|log, game, pen| {
            anyhow::ensure!(
                intent.concedes() || log.turns() == seen,
                "the game has moved on, so this was not sent"
            );
            log.act(game, pen, intent, action, local_time())
        })?;
        self.heard_at = Instant::now();
        Ok(())
    }

    /// Signs no more, so that the game goes to the chain.
    pub fn close(&mut self, cause: Cause) -> Result<()> {
        self.require_seat()?;
        self.change(|log, _, _| {
            log.close(cause);
            Ok(())
        })
    }

    /// What the seat must send now.
    pub fn due(&self, chain_now: Timestamp) -> Option<DueCall> {
        self.seat.and_then(|_| self.log.due(&self.game, chain_now))
    }

    pub fn is_blind(&self, chain_now: Timestamp) -> bool {
        self.seat.is_some() && self.log.is_blind(&self.game, chain_now)
    }

    pub fn shown(&self, chain_now: Timestamp) -> LiveView {
        self.log.shown(&self.game, local_time(), chain_now)
    }

    /// What is happening, unless the game simply goes on.
    pub fn words(&self, chain_now: Timestamp) -> Option<String> {
        self.log.words(&self.game, &self.shown(chain_now))
    }
}
