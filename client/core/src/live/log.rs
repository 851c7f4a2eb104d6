//! All that a seat knows of a live game, and the two ways in which that grows.

use super::{is_plain, Letter, LiveGame, Notary};
use crate::wording::Explain;
use anyhow::{ensure, Result};
use inkade_table::{
    duel::{
        live::{Intent, Phase, Turn, MAX_TURNS},
        DuelError, DuelView,
    },
    TableError,
};
use inkade_traits::Timestamp;

/// How many milliseconds the opponent's turns may take, in all, beyond what they state.
pub const LAG_ALLOWANCE: u64 = 20_000;

/// Why a seat signs no more, and takes the game to the chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode)]
pub enum Cause {
    /// The game is over.
    Over,
    /// The player wants it.
    Asked,
    /// A transcript is on the chain already.
    Seen,
    /// The relay cannot be reached, or does not take a letter.
    RelayGone,
    /// The opponent's time has run out, and they have not said so.
    Silence,
    /// The opponent signed something that is not the next turn of this game.
    Foul,
    /// The opponent's turns have taken longer than they state.
    Lag,
    /// The seat's own time ran out while no client was there to say so.
    Late,
    /// The transcript has as many turns as can be signed.
    Full,
    /// The seat's move key is not here.
    NoKey,
    /// The referee has left the game to the chain.
    Abstained,
}

/// One seat's record of a live game. Its times are by [the host's clock](crate::engine::live::LiveHost::now).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode)]
pub struct LiveLog {
    /// Whose it is.
    pub seat: u8,
    /// The opponent's newest letter that was accepted.
    pub(super) theirs: Option<Letter>,
    /// The seat's turns since: a move, giving up, or both.
    pub(super) own: Vec<Turn>,
    /// The seat's newest letter. It is never replaced by one with another move at the same ply.
    pub letter: Option<Letter>,
    /// When the last turn was taken or received.
    pub(super) since: Timestamp,
    /// Whether that is only the relay's word, on which no game is given up.
    pub(super) is_hearsay: bool,
    /// How much of the [`LAG_ALLOWANCE`] is used.
    pub(super) lag: u64,
    /// Whether it rests on a relay alone, which may have held the newest turns back.
    pub(super) is_partial: bool,
    /// Once there is one, nothing more is signed.
    pub cause: Option<Cause>,
}

impl LiveLog {
    /// For a game in which no turn has been taken.
    pub fn new(seat: u8) -> Self {
        Self { seat, ..Self::default() }
    }

    /// For a spectator, or for a seat whose own log is not here.
    pub fn partial(seat: u8) -> Self {
        Self { is_partial: true, ..Self::new(seat) }
    }

    /// Becomes what can be told from a relay alone, for a spectator or a seat that has lost its
    /// log: each seat's newest letter, and when the later came. Neither seat can add a turn of the
    /// other's, but the relay can hold the newest back.
    pub fn overhear(
        &mut self,
        game: &LiveGame,
        notary: &dyn Notary,
        letters: &[Option<Letter>; 2],
        since: Timestamp,
    ) {
        let seat = self.seat;
        let [letter, theirs] = [seat, seat ^ 1].map(|seat| {
            let letter = letters[usize::from(seat)].clone();
            letter.filter(|letter| letter.seat == seat && letter.is_signed(game, notary))
        });
        let [ours, agreed] =
            [&letter, &theirs].map(|it| it.as_ref().map_or(&[][..], |it| &it.turns));
        let only_adds = |longer: &[Turn], shorter: &[Turn], seat| {
            longer.strip_prefix(shorter).is_some_and(|rest| rest.iter().all(|it| it.seat == seat))
        };
        let own = ours.get(agreed.len()..).unwrap_or_default().to_vec();
        let agree = only_adds(ours, agreed, seat) || only_adds(agreed, ours, seat ^ 1);
        let log =
            Self { theirs, own, since, is_hearsay: true, cause: self.cause, ..Self::partial(seat) };
        if agree && game.replay(&log.turns()).is_ok() {
            *self = log;
        }
    }

    /// The turns that the opponent has signed.
    pub(super) fn agreed(&self) -> &[Turn] {
        self.theirs.as_ref().map_or(&[], |letter| &letter.turns)
    }

    /// How many of them there are.
    pub fn agreed_count(&self) -> usize {
        self.agreed().len()
    }

    /// Every turn so far.
    pub fn turns(&self) -> Vec<Turn> {
        [self.agreed(), &self.own].concat()
    }

    /// Signs no more. The first cause stands.
    pub fn close(&mut self, cause: Cause) {
        self.cause.get_or_insert(cause);
    }

    /// Signs the transcript as it stands, if it still may be.
    pub(super) fn sign(&mut self, game: &LiveGame, notary: &dyn Notary) {
        let turns = self.turns();
        if !game.is_off_chain() {
            self.close(Cause::Seen);
        } else if turns.len() > MAX_TURNS {
            self.close(Cause::Full);
        }
        if self.cause.is_none() {
            match notary.sign(&game.message(&turns)) {
                Some(signature) => self.letter = Some(Letter { seat: self.seat, turns, signature }),
                None => self.close(Cause::NoKey),
            }
        }
    }

    /// Whether it rests on a relay alone.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// Gives up a time that is from before the clock began anew, as it does with the computer.
    pub fn mend_time(&mut self, now: Timestamp) {
        if self.since > now + 1_000 {
            (self.since, self.is_hearsay) = (now, true);
        }
    }

    /// Takes a turn of the seat's own. `action` is a move as the rules spell it, or empty. In a
    /// refereed game, `left` is the time that the referee has given.
    pub fn act(
        &mut self,
        game: &LiveGame,
        notary: &dyn Notary,
        intent: Intent,
        action: &str,
        left: Option<u64>,
        now: Timestamp,
    ) -> Result<()> {
        let mut turns = self.turns();
        let before = game.replay(&turns).map_err(|error| error.refusal())?;
        let DuelView { table, progress, turn: side, .. } = &before;
        ensure!(table.end().is_none(), DuelError::Table(TableError::GameOver).refusal());
        let is_mover = progress.seat(*side) == self.seat;
        ensure!(is_mover || intent.concedes(), DuelError::NotYourTurn.refusal());
        let clock = progress.time_left[usize::from(self.seat)];
        let unused = match game.referee() {
            Some(_) => left.unwrap_or(clock).clamp(1, clock.max(1)),
            None => clock.saturating_sub(now.saturating_sub(self.since)),
        };
        let time_left = match (action, progress.is_timed()) {
            ("", _) => 0,
            (_, false) => clock,
            (_, true) => unused.max(1) + 1_000 * u64::from(progress.clock.increment_seconds),
        };
        let turn = Turn { seat: self.seat, intent, action: action.into(), time_left };
        turns.push(turn.clone());
        game.replay(&turns).map_err(|error| error.refusal())?;
        if progress.is_timed() && unused == 0 && !intent.concedes() {
            self.close(Cause::Late);
        }
        self.own.push(turn);
        (self.since, self.is_hearsay) = (now, false);
        self.sign(game, notary);
        Ok(())
    }

    /// Takes a letter that adds the opponent's turn, or that signs the end back. `age` is for a
    /// client that was not listening, and has only the relay's word for when the letter came.
    pub fn receive(
        &mut self,
        game: &LiveGame,
        notary: &dyn Notary,
        letter: &Letter,
        age: Option<u64>,
        now: Timestamp,
    ) {
        let is_news = letter.seat != self.seat && letter.turns.len() > self.agreed().len();
        if !is_news || game.live.phase == Phase::OnChain || !letter.is_signed(game, notary) {
            return;
        }
        let after = game.replay(&letter.turns);
        let is_over = after.as_ref().is_ok_and(|after| after.table.end().is_some());
        let mut base = self.turns();
        if is_over && letter.turns == base {
            self.own.clear();
            self.theirs = Some(letter.clone());
            return;
        }
        // Giving up can cross a turn that was on its way.
        let concession = self.own.last().filter(|turn| turn.intent.concedes()).cloned();
        base.truncate(base.len() - usize::from(concession.is_some()));
        let added = letter.turns.strip_prefix(&base[..]).unwrap_or_default();
        let before = game.replay(&base).ok().filter(|before| {
            let is_theirs = added.iter().all(|turn| turn.seat == letter.seat);
            is_theirs
                && after.is_ok()
                && added.first().is_some_and(|it| is_plain(game.kind, before, it))
        });
        let Some(DuelView { progress, .. }) = before else {
            if !letter.turns.last().is_some_and(|turn| turn.intent.concedes()) {
                self.close(Cause::Foul);
            }
            return;
        };

        let is_clocked = progress.is_timed() && !is_over;
        let most = progress.time_left[usize::from(letter.seat)]
            + 1_000 * u64::from(progress.clock.increment_seconds);
        let stated = if is_clocked { most - added[0].time_left } else { 0 };
        // No relay is believed that a turn came before its own seat says that it was taken.
        let arrival = now.saturating_sub(age.unwrap_or(0)).max(now.min(self.since + stated));
        if is_clocked {
            self.lag += arrival.saturating_sub(self.since + stated);
        }
        if self.lag > LAG_ALLOWANCE {
            self.close(Cause::Lag);
        }
        self.theirs = Some(letter.clone());
        self.own = Vec::from_iter(concession.filter(|_| !is_over));
        (self.since, self.is_hearsay) = (arrival, age.is_some());
        if is_over || !self.own.is_empty() {
            self.sign(game, notary);
        }
    }
}
