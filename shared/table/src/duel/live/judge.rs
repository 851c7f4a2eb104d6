//! What the contract does with a transcript, and with the game after it.

use super::{signed_message, Contest, Live, LiveError, Phase, Turn, MAX_TURNS};
use crate::{
    duel::{events::Settled, Bout, DuelError},
    house::Cell,
    settings::millis,
};
use ink::{
    prelude::vec::Vec,
    storage::{traits::ManualKey, Mapping},
};
use inkade_rules::{require, Rules};
use inkade_traits::{emit, now, signer_of, Env, GameId, Text, Timestamp};

/// What each turn on the chain has before its clock runs, in milliseconds. Each seat's first has
/// the grace period. The opponent chose the moment, and seconds cannot be played through blocks.
pub const FREE_DELAY: Timestamp = 30_000;

/// The live games of a contract.
pub type Lives = Mapping<GameId, Cell<Live>, ManualKey<4>>;

impl Live {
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
        let contract = ink::env::account_id::<Env>();
        let message = signed_message(&contract, id, &bout.progress, &self.keys, agreed);
        let is_signed = signer_of(&message, signature) == Some(self.keys[usize::from(seat ^ 1)]);
        require(is_signed || signed == 0, LiveError::BadSignature)?;
        bout.replay(self, agreed, now)?;

        let mut counted = agreed.len();
        if bout.table.end().is_some() {
            // The other seat has signed the end.
        } else if is_answer {
            require(signed > self.contest.signed, LiveError::Stale)?;
            let Contest { sender, intent, .. } = self.contest;
            if intent.concedes() {
                let action = Text(Vec::new());
                bout.take(&Turn { seat: sender, intent, action, time_left: 0 }, now)?;
            }
        } else {
            match own {
                [] => require(bout.mover() != seat, LiveError::TurnMissing)?,
                [turn] if turn.seat == seat => {
                    bout.take(turn, now)?;
                    self.contest.intent = turn.intent;
                }
                _ => return Err(LiveError::BadTurn),
            }
            // The sender may have gone back to a mate that they had missed, so the end waits.
            let end = bout.table.end().copied();
            self.contest = Contest { sender: seat, signed, since: now, end, ..self.contest };
            bout.reopen(self);
            counted = turns.len();
        }
        self.phase = if is_answer { Phase::OnChain } else { Phase::Contested };
        self.contest.plies = bout.progress.plies;
        // An answer gains no time: its window is the one that began with the contest.
        bout.begin_turn(self.contest.since);
        self.delay(bout);
        turns.truncate(counted);
        emit(Settled { id, seat, turns, previous_block: bout.table.mark_block() });
        Ok(())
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
    pub(in crate::duel) fn delay<R: Rules>(&self, bout: &mut Bout<R>) {
        let is_first = bout.progress.plies.saturating_sub(self.contest.plies) < 2;
        let delay = if is_first { millis(bout.progress.grace_seconds) } else { FREE_DELAY };
        bout.table.deadline = bout.table.deadline.saturating_add(delay);
    }
}
