//! Turns, what is signed of them, and their replay. The contract and the clients share it.

#![allow(clippy::cast_possible_truncation, reason = "the codec derives cast variant indices")]

use super::{Live, LiveError};
use crate::{
    duel::{Bout, DuelView, Progress},
    settings::millis,
    Status,
};
use ink::scale::Encode;
use inkade_rules::{require, Rules};
use inkade_traits::{AccountId, GameId, Text, Timestamp};

/// The most turns that a signature may cover. A longer game goes on on the chain.
pub const MAX_TURNS: usize = 400;

/// What a turn is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub enum Intent {
    /// A move.
    Play,
    /// A draw, after a move or in place of one: claimed if the rules give it, accepted if it is
    /// on offer, and otherwise offered. An offer needs a move.
    Draw,
    /// Giving up, whoever is to move.
    Resign,
    /// Owning that one's time has run out, whoever is to move.
    Flag,
}

impl Intent {
    /// Whether it gives the game up.
    pub fn concedes(self) -> bool {
        matches!(self, Self::Resign | Self::Flag)
    }
}

/// One entry of a transcript.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Turn {
    /// Whose it is.
    pub seat: u8,
    /// What it is for.
    pub intent: Intent,
    /// Its move as `play` takes it, or nothing.
    pub action: Text,
    /// With a move, the seat's milliseconds after it, the increment included.
    pub time_left: u64,
}

/// What a signed message begins with, so that no signature serves two purposes.
pub type Purpose = &'static [u8; 11];

/// The purpose of a move key's signatures.
pub const TURNS: Purpose = b"inkade:live";

/// What is signed the hash of: the purpose, the game, its terms and both keys, and then every
/// turn so far. So a signature accepts all that came before it.
pub fn message_for<'a>(
    purpose: Purpose,
    contract: &'a AccountId,
    id: GameId,
    progress: &'a Progress,
    keys: &'a [AccountId],
    turns: &'a [Turn],
) -> impl Encode + 'a {
    (purpose, contract, id, &progress.creator_side, &progress.clock, keys, turns)
}

impl<R: Rules> Bout<R> {
    /// A live game as it would stand after some turns.
    pub fn replayed(
        view: &DuelView,
        live: &Live,
        turns: &[Turn],
        now: Timestamp,
    ) -> Result<DuelView, LiveError> {
        let rules = Self::starting(&live.position)?;
        let (table, progress) = (view.table.clone(), view.progress);
        let mut bout = Self { table, progress, rules, is_live: true };
        bout.replay(live, turns, now)?;
        Ok(bout.into_view())
    }

    /// Goes back to the start, and takes every turn.
    pub(super) fn replay(
        &mut self,
        live: &Live,
        turns: &[Turn],
        now: Timestamp,
    ) -> Result<(), LiveError> {
        self.rules = Self::starting(&live.position)?;
        let progress = &mut self.progress;
        progress.time_left = [millis(progress.clock.base_seconds); 2];
        progress.plies = 0;
        progress.draw_offer = None;
        self.reopen(live);
        turns.iter().try_for_each(|turn| self.take(turn, now))
    }

    /// Takes back an ending.
    pub(super) fn reopen(&mut self, live: &Live) {
        self.table.status = Status::Playing;
        self.table.ranked = live.position.is_none();
    }

    /// Gives a seat's game up, if that is what it meant.
    pub(super) fn concede(&mut self, seat: u8, intent: Intent, now: Timestamp) {
        match intent {
            Intent::Resign => self.resign(seat, now),
            Intent::Flag => self.flag(seat, now),
            Intent::Draw | Intent::Play => {}
        }
    }

    pub(super) fn take(&mut self, turn: &Turn, now: Timestamp) -> Result<(), LiveError> {
        let Turn { seat, intent, ref action, time_left } = *turn;
        let moves = !action.0.is_empty();
        let may = if intent.concedes() { seat < 2 && !moves } else { seat == self.mover() };
        require(may && self.table.end().is_none(), LiveError::BadTurn)?;
        if moves {
            // The move is made with the time that it says was left, and must come out as it says.
            let unused = time_left.saturating_sub(millis(self.progress.clock.increment_seconds));
            let was_in_time = unused > 0 || !self.progress.is_timed();
            self.table.deadline = now.saturating_add(unused);
            self.play(seat, &action.0, now)?;
            let is_true = self.progress.time_left[usize::from(seat)] == time_left;
            require(was_in_time && is_true, LiveError::BadTime)?;
        }
        self.concede(seat, intent, now);
        if intent == Intent::Draw && self.claim_draw(now).is_err() {
            self.offer_draw(seat, now)?;
        }
        require(moves || self.table.end().is_some(), LiveError::BadTurn)
    }
}
