//! A seat's side of a refereed game: it follows the referee's transcript and clocks.

use super::may_call_off;
use super::{Cause, Letter, LiveGame, LiveLog, Notary, Reading, Word, HEARTBEAT, PATIENCE};
use inkade_table::duel::live::Intent;
use inkade_table::{duel::live::Ruling, millis};

/// By how much a client's wait for its site outlasts both clocks, in milliseconds.
const LAST_CALL: u64 = 60_000;
/// How long the winner leaves a ruling to the keeper. The other seat waits twice that.
const KEEPERS_TURN: u64 = 10_000;
/// By how much a seat on a slow line lowers what it states, each time that a correction is late.
const CAUTION: u64 = 250;

/// What the referee last said. It is not stored, as every new connection is told it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Briefing {
    /// Its word.
    pub word: Option<Word>,
    /// When that came.
    at: u64,
    /// After how many turns a move was last refused.
    refused: Option<u32>,
    /// What the seat takes off its time for the way to the referee.
    caution: u64,
}

impl Briefing {
    /// Takes a word, unless it is a false ruling or comes after a true one.
    pub fn hear(&mut self, game: &LiveGame, notary: &dyn Notary, word: Word, now: u64) {
        match &word {
            _ if self.ruling().is_some() => return,
            Word::Ruling(ruling) if !game.accepts(notary, ruling) => return,
            Word::Overstated(Reading { turns, .. }) => {
                self.caution +=
                    if self.refused.replace(*turns) == Some(*turns) { CAUTION } else { 0 };
            }
            _ => {}
        }
        (self.word, self.at) = (Some(word), now);
    }

    /// The ruling, if it has come.
    pub fn ruling(&self) -> Option<&Ruling> {
        match &self.word {
            Some(Word::Ruling(ruling)) => Some(ruling),
            _ => None,
        }
    }

    /// The clock, while the referee keeps it.
    pub fn reading(&self) -> Option<&Reading> {
        match &self.word {
            Some(Word::Clock(reading) | Word::Overstated(reading)) => Some(reading),
            _ => None,
        }
    }

    /// What the mover has left after so many turns, if the referee has told that.
    pub fn left(&self, turns: usize, now: u64) -> Option<u64> {
        let reading = self.reading().filter(|reading| reading.turns as usize == turns)?;
        Some(reading.left_after(now.saturating_sub(self.at)))
    }

    /// The time that a move states. Silence is not counted, since the clocks may have stood: the
    /// referee refuses too much, but would take too little.
    pub fn left_to_state(&self, turns: usize, is_connected: bool, now: u64) -> Option<u64> {
        let then = if is_connected { now.min(self.at + HEARTBEAT) } else { self.at };
        Some(self.left(turns, then)?.saturating_sub(self.caution))
    }

    /// When a seat sends the ruling itself.
    pub fn sending_time(&self, is_first: bool) -> u64 {
        self.at + if is_first { KEEPERS_TURN } else { 2 * KEEPERS_TURN }
    }
}

impl LiveLog {
    /// Takes up the referee's transcript, unless the seat's own is longer. Another device may have
    /// taken the seat's turns, and been first at a ply. If the referee lacks a turn that it has
    /// passed on, this signs what is here, and gives the opponent's letter to post with that.
    pub fn follow(
        &mut self,
        game: &LiveGame,
        notary: &dyn Notary,
        letters: &[Option<Letter>; 2],
        is_running: bool,
    ) -> Option<Letter> {
        let mut told = Self::partial(self.seat);
        told.overhear(game, notary, letters, 0);
        let turns = told.turns();
        if !turns.starts_with(self.agreed()) {
            if is_running {
                self.sign(game, notary);
            }
            return self.theirs.clone().filter(|_| is_running);
        }
        // A referee that has abstained may have lost the turns.
        self.is_partial &= !is_running && turns.is_empty();
        if is_running && game.is_off_chain() {
            self.cause = None;
        }
        if !self.turns().starts_with(&turns) {
            // Giving up can cross a turn that was on its way.
            let concession = self.own.pop().filter(|turn| match turn.intent {
                Intent::Flag => is_running && may_call_off(&turns, self.seat),
                intent => is_running && intent.concedes(),
            });
            (self.theirs, self.own) = (told.theirs, told.own);
            self.own.extend(concession);
        }
        if self.agreed().len() + self.own.len() > turns.len() {
            if self.letter.as_ref().is_none_or(|letter| letter.turns != self.turns()) {
                self.sign(game, notary);
            }
        } else {
            self.letter = None;
        }
        None
    }

    /// Signs the move after so many turns again, with less time left before its increment.
    pub fn restate(&mut self, game: &LiveGame, notary: &dyn Notary, turns: usize, left: u64) {
        let time_left = left.max(1) + millis(game.view.progress.clock.increment_seconds);
        let turn = turns.checked_sub(self.agreed().len()).and_then(|own| self.own.get_mut(own));
        if let Some(turn) = turn.filter(|turn| turn.time_left > time_left) {
            turn.time_left = time_left;
            self.sign(game, notary);
        }
    }

    /// For how long the site must be out of reach before the referee is sure to have abstained,
    /// or else the game to be over.
    pub fn longest_outage(&self, game: &LiveGame) -> u64 {
        let progress = Self::after(game, &self.turns()).progress;
        progress.time_left.iter().sum::<u64>()
            + millis(progress.clock.increment_seconds)
            + LAST_CALL
    }

    /// Lets time pass in a refereed game. The site has been out of reach for `unheard`
    /// milliseconds, of which the client has been trying to reach it for `tried`.
    pub fn wait(&mut self, game: &LiveGame, word: Option<&Word>, unheard: u64, tried: u64) {
        if !game.is_off_chain() {
            return self.close(Cause::Seen);
        }
        // A fork has dropped the opponent's contest, and this seat must not open one for that.
        self.cause.take_if(|cause| *cause == Cause::Seen);
        match word {
            Some(Word::Abstained) if !self.is_partial => self.close(Cause::Abstained),
            Some(Word::Ruling(_) | Word::Foreign) => {}
            _ if self.is_partial || tried < PATIENCE => {}
            _ if self.has_signed_end(game) => self.close(Cause::Over),
            _ if unheard >= self.longest_outage(game) => self.close(Cause::RelayGone),
            _ => {}
        }
    }
}
