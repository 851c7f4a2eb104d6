//! The course of a duel, as plain logic that never touches the environment.

use super::{Clock, DuelError, DuelView, Progress, Terms};
use crate::{settings::millis, Hosted, Settings, Status, Table};
use ink::{prelude::vec::Vec, scale::Codec};
use inkade_rules::{require, Ending, Rules};
use inkade_traits::{AccountId, Text, Timestamp};

/// A duel that ends before this many plies earns no points.
pub const RANKED_PLIES: u32 = 10;

/// The stored state of one duel.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Bout<R> {
    pub(super) table: Table,
    pub(super) progress: Progress,
    pub(super) rules: R,
    /// Whether both seats gave move keys. An ordinary move is spared the looking for them.
    pub(super) is_live: bool,
}

/// The seat across from this one.
fn other(seat: u8) -> u8 {
    seat ^ 1
}

impl<R: Rules> Bout<R> {
    pub(super) fn new(
        mut table: Table,
        terms: &Terms,
        grace_seconds: u32,
    ) -> Result<Self, DuelError> {
        let Terms { side, clock, opponent, position } = terms;
        require(
            Settings::TIME_LIMITS.contains(&clock.base_seconds)
                && clock.increment_seconds <= *Settings::TIME_LIMITS.end(),
            DuelError::BadClock,
        )?;
        let rules = Self::starting(position)?;
        table.ranked = position.is_none();
        if let Some(opponent) = opponent {
            table.invited.push(*opponent);
        }
        let progress = Progress {
            creator_side: *side,
            clock: *clock,
            grace_seconds: grace_seconds.max(if clock.is_slow() { Clock::SLOW_SECONDS } else { 0 }),
            time_left: [millis(clock.base_seconds); 2],
            plies: 0,
            draw_offer: None,
        };
        Ok(Self { table, progress, rules, is_live: false })
    }

    pub(super) fn starting(position: &Option<Text>) -> Result<R, DuelError> {
        Ok(R::from_fen(position.as_ref().map_or(R::start_fen().as_bytes(), |fen| &fen.0))?)
    }

    /// Checks the seat that was just taken, and starts the game if it is the second.
    pub(super) fn seated(&mut self, now: Timestamp) -> Result<(), DuelError> {
        let table = &self.table;
        // Until the game ends, only a given position makes it unranked.
        require(
            table.ranked || table.seats.iter().all(|s| s.stake == 0),
            DuelError::StakeNotAllowed,
        )?;
        if let [creator] = table.seats.as_slice() {
            return require(
                !table.invited.contains(&creator.player.wallet),
                DuelError::OwnOpponent,
            );
        }
        self.table.status = Status::Playing;
        self.begin_turn(now);
        Ok(())
    }

    pub(super) fn leave(&mut self, caller: &AccountId, now: Timestamp) -> Result<(), DuelError> {
        self.table.require_lobby()?;
        self.table.seat_of(caller, now)?;
        self.finish(None, Ending::Cancelled, now);
        Ok(())
    }

    /// The caller's seat, if the game is running and no time has run out.
    pub(super) fn acting_seat(&self, caller: &AccountId, now: Timestamp) -> Result<u8, DuelError> {
        self.table.require_playing()?;
        let seat = self.table.seat_of(caller, now)?;
        require(now < self.table.deadline, DuelError::TimeIsUp)?;
        Ok(seat)
    }

    pub(super) fn play(
        &mut self,
        seat: u8,
        action: &[u8],
        now: Timestamp,
    ) -> Result<(), DuelError> {
        require(seat == self.mover(), DuelError::NotYourTurn)?;
        let ending = self.rules.play(action)?;
        let progress = &mut self.progress;
        if progress.is_timed() {
            let time_left = &mut progress.time_left[usize::from(seat)];
            // A live game's deadline can be later than its clock.
            let unused = self.table.deadline.saturating_sub(now).min(*time_left);
            *time_left = unused.saturating_add(millis(progress.clock.increment_seconds));
        }
        progress.plies = progress.plies.saturating_add(1);
        if progress.draw_offer != Some(seat) {
            progress.draw_offer = None;
        }
        self.begin_turn(now);
        if let Some(ending) = ending {
            self.finish(ending.is_won_by_mover().then_some(seat), ending, now);
        }
        Ok(())
    }

    /// An opponent who could not win on time gets a draw here too (FIDE Article 5.1.2).
    pub(super) fn resign(&mut self, seat: u8, now: Timestamp) {
        self.finish(self.winner_against(seat), Ending::Resignation, now);
    }

    /// Ends the game because a seat's time has run out. Its empty clock tells whose, even in an abort.
    pub(super) fn flag(&mut self, late: u8, now: Timestamp) {
        self.progress.time_left[usize::from(late)] = 0;
        if !self.progress.is_timed() {
            return self.finish(None, Ending::Aborted, now);
        }
        let winner = self.winner_against(late);
        self.finish(winner, winner.map_or(Ending::TimeoutDraw, |_| Ending::Timeout), now);
    }

    /// The other seat, if it has what it takes to win.
    fn winner_against(&self, seat: u8) -> Option<u8> {
        let creator = self.progress.creator_side;
        self.rules.wins_on_time(if seat == 0 { !creator } else { creator }).then_some(other(seat))
    }

    /// Offers a draw. Two offers that meet are an agreement.
    pub(super) fn offer_draw(&mut self, seat: u8, now: Timestamp) -> Result<(), DuelError> {
        require(self.progress.draw_offer != Some(seat), DuelError::AlreadyOffered)?;
        if self.accept_draw(seat, now).is_err() {
            self.progress.draw_offer = Some(seat);
        }
        Ok(())
    }

    pub(super) fn accept_draw(&mut self, seat: u8, now: Timestamp) -> Result<(), DuelError> {
        require(self.progress.draw_offer == Some(other(seat)), DuelError::NoDrawOffer)?;
        self.finish(None, Ending::Agreement, now);
        Ok(())
    }

    /// Claims a draw, unless the move made with the claim has ended the game already.
    pub(super) fn claim_draw(&mut self, now: Timestamp) -> Result<(), DuelError> {
        if self.table.end().is_none() {
            let reason = *self.rules.claims().first().ok_or(DuelError::NoDrawToClaim)?;
            self.finish(None, reason, now);
        }
        Ok(())
    }

    pub(super) fn claim_timeout(&mut self, now: Timestamp) -> Result<(), DuelError> {
        self.table.require_overdue(now)?;
        match self.table.status {
            Status::Open => self.finish(None, Ending::Cancelled, now),
            _ => self.flag(self.mover(), now),
        }
        Ok(())
    }

    pub(super) fn into_view(self) -> DuelView {
        let Self { table, progress, rules, .. } = self;
        let claims = if table.end().is_none() { rules.claims() } else { Vec::new() };
        DuelView { table, progress, fen: Text(rules.fen()), turn: rules.turn(), claims }
    }

    pub(super) fn mover(&self) -> u8 {
        self.progress.seat(self.rules.turn())
    }

    pub(super) fn begin_turn(&mut self, now: Timestamp) {
        let allowed = if self.progress.is_timed() {
            self.progress.time_left[usize::from(self.mover())]
        } else {
            millis(self.progress.grace_seconds)
        };
        self.table.deadline = now.saturating_add(allowed);
    }

    #[inline(never)] // As measured, the Wasm is smaller so.
    pub(super) fn finish(&mut self, winner: Option<u8>, reason: Ending, now: Timestamp) {
        self.progress.draw_offer = None;
        self.table.ranked &= self.progress.plies >= RANKED_PLIES;
        self.table.finish(winner, reason, now);
    }
}

impl<R: Rules + Codec> Hosted for Bout<R> {
    fn table(&self) -> &Table {
        &self.table
    }

    fn table_mut(&mut self) -> &mut Table {
        &mut self.table
    }

    fn into_table(self) -> Table {
        self.table
    }

    fn clear_working_state(&mut self) {
        self.rules.forget_history();
    }
}
