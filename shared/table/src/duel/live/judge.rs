//! What the contract does with a transcript, and with the game after it.

use super::{
    message_for, Contest, Live, LiveError, Phase, Purpose, Ruling, Turn, MAX_TURNS, TURNS,
};
use crate::duel::FREE_DELAY;
use crate::{
    duel::{events::Settled, Bout, DuelError, Progress},
    house::Cell,
    settings::millis,
    TableError,
};
use ink::{
    env::hash::Blake2x256,
    prelude::{boxed::Box, vec::Vec},
    storage::{traits::ManualKey, Mapping},
};
use inkade_rules::{require, Rules};
use inkade_traits::{emit, hash, now, AccountId, Env, GameId, Timestamp};

/// The live games of a contract.
pub type Lives = Mapping<GameId, Cell<Live>, ManualKey<4>>;

fn settled<R>(id: GameId, bout: &mut Bout<R>, seat: u8, turns: Vec<Turn>) {
    emit(Settled { id, seat, turns, previous_block: bout.table.mark_block() });
}

impl Live {
    /// Whether an account has signed some turns of this game. The message is encoded in ink!'s
    /// buffer, which shares the code of the events and so saves 500 bytes of Wasm.
    fn has_signed(
        &self,
        id: GameId,
        progress: &Progress,
        account: &AccountId,
        purpose: Purpose,
        turns: &[Turn],
        signature: &[u8; 65],
    ) -> bool {
        let contract = ink::env::account_id::<Env>();
        let message = message_for(purpose, &contract, id, progress, &self.keys, turns);
        let (mut signed, mut key) = ([0; 32], [0; 33]);
        ink::env::hash_encoded::<Blake2x256, _>(&message, &mut signed);
        ink::env::ecdsa_recover(signature, &signed, &mut key).is_ok()
            && AccountId::from(hash(&key)) == *account
    }

    /// Ends the game by a ruling, whatever has been sent or played on the chain.
    pub(in crate::duel) fn rule<R: Rules>(
        &self,
        id: GameId,
        bout: &mut Bout<R>,
        referee: &AccountId,
        ruling: Box<Ruling>,
    ) -> Result<(), LiveError> {
        bout.table.require_playing()?;
        require(ruling.turns.len() <= MAX_TURNS, LiveError::TooLong)?;
        let is_signed = ruling.is_signed(&self.keys, referee, |by, purpose, turns, signature| {
            self.has_signed(id, &bout.progress, by, purpose, turns, signature)
        });
        require(is_signed, LiveError::BadSignature)?;
        let turns = ruling.turns;
        bout.replay(self, &turns, now())?;
        let (Some(_), Some(&Turn { seat, .. })) = (bout.table.end(), turns.last()) else {
            return Err(TableError::NotOver.into());
        };
        // The sender may be a stranger, who must not pay for storing what the replay has made.
        bout.rules.forget_history();
        settled(id, bout, seat, turns);
        Ok(())
    }

    /// Judges what a seat sends: turns that the other seat has signed, and perhaps one of its own.
    pub(in crate::duel) fn judge<R: Rules>(
        &mut self,
        id: GameId,
        bout: &mut Bout<R>,
        seat: u8,
        mut turns: Vec<Turn>,
        signed: u32,
        signature: &[u8; 65],
    ) -> Result<(), LiveError> {
        let now = now();
        require(self.phase != Phase::OnChain, LiveError::NotLive)?;
        let is_answer = self.phase == Phase::Contested;
        require(!is_answer || seat != self.contest.sender, DuelError::NotYourTurn)?;
        require(signed as usize <= MAX_TURNS, LiveError::TooLong)?;
        let (agreed, own) = turns.split_at_checked(signed as usize).ok_or(LiveError::BadTurn)?;
        let key = &self.keys[usize::from(seat ^ 1)];
        let is_signed = self.has_signed(id, &bout.progress, key, TURNS, agreed, signature);
        require(is_signed || signed == 0, LiveError::BadSignature)?;
        if is_answer {
            // Whatever halts have added to the window is added to its beginning too.
            let deadline = bout.table.deadline;
            self.open_window(bout);
            let halted = deadline.wrapping_sub(bout.table.deadline);
            self.contest.since = self.contest.since.wrapping_add(halted);
        }
        bout.replay(self, agreed, now)?;

        let own = match own {
            // The other seat has signed the end.
            _ if bout.table.end().is_some() => None,
            [] => None,
            [turn] if turn.seat == seat => Some(turn),
            _ => return Err(LiveError::BadTurn),
        };
        let counted = agreed.len().saturating_add(own.is_some().into());
        if is_answer {
            self.answer(bout, signed, own, now)?;
        } else if bout.table.end().is_none() {
            self.contest(bout, Contest { sender: seat, signed, since: now, ..self.contest }, own)?;
        }
        turns.truncate(counted);
        settled(id, bout, seat, turns);
        Ok(())
    }

    fn contest<R: Rules>(
        &mut self,
        bout: &mut Bout<R>,
        contest: Contest,
        own: Option<&Turn>,
    ) -> Result<(), LiveError> {
        self.contest = contest;
        match own {
            None => require(bout.mover() != contest.sender, LiveError::TurnMissing)?,
            Some(turn) => {
                bout.take(turn, contest.since)?;
                self.contest.intent = turn.intent;
            }
        }
        // The sender may have gone back to a mate that they had missed, so the end waits.
        self.contest.end = bout.table.end().copied();
        bout.reopen(self);
        self.phase = Phase::Contested;
        self.open_window(bout);
        Ok(())
    }

    /// The answerer's own turn comes with it, or the sender could act in the position before that.
    fn answer<R: Rules>(
        &mut self,
        bout: &mut Bout<R>,
        signed: u32,
        own: Option<&Turn>,
        now: Timestamp,
    ) -> Result<(), LiveError> {
        require(signed > self.contest.signed || bout.table.end().is_some(), LiveError::Stale)?;
        self.phase = Phase::OnChain;
        self.open_window(bout);
        if let Some(turn) = own {
            // Whatever the turn states, the time beyond the grace period is charged, if clocks run.
            let until = if bout.progress.is_timed() { bout.table.deadline } else { Timestamp::MAX };
            let unused = until.saturating_sub(now);
            let most = unused.saturating_add(millis(bout.progress.clock.increment_seconds));
            bout.take(turn, now)?;
            let time_left = &mut bout.progress.time_left[usize::from(turn.seat & 1)];
            *time_left = most.min(*time_left);
            self.delay(bout);
        }
        let Contest { sender, intent, .. } = self.contest;
        if bout.table.end().is_none() {
            bout.concede(sender, intent, now);
        }
        Ok(())
    }

    /// Gives the mover the window that began with the contest, so an answer gains no time.
    fn open_window<R: Rules>(&mut self, bout: &mut Bout<R>) {
        self.contest.plies = bout.progress.plies;
        bout.begin_turn(self.contest.since);
        self.delay(bout);
    }

    /// Comes before an ordinary action of a seat's, or with none before a claim of the timeout.
    /// Either accepts a transcript that was sent, and so any ending of it.
    pub(in crate::duel) fn admit<R: Rules>(
        &mut self,
        bout: &mut Bout<R>,
        seat: Option<u8>,
        now: Timestamp,
    ) -> Result<(), DuelError> {
        require(self.phase != Phase::OffChain, DuelError::NotYourTurn)?;
        if self.phase == Phase::Contested {
            require(seat != Some(self.contest.sender), DuelError::NotYourTurn)?;
            if let Some(end) = self.contest.end {
                bout.finish(end.winner, end.reason, now);
            }
        }
        self.phase = Phase::OnChain;
        Ok(())
    }

    /// Puts off the deadline of a turn that has just begun on the chain. No clock gains by it.
    #[inline(never)] // As measured, the Wasm is smaller so.
    pub(in crate::duel) fn delay<R: Rules>(&self, bout: &mut Bout<R>) {
        let is_first = bout.progress.plies.saturating_sub(self.contest.plies) < 2;
        let delay = if is_first { millis(bout.progress.grace_seconds) } else { FREE_DELAY };
        bout.table.deadline = bout.table.deadline.saturating_add(delay);
    }
}
