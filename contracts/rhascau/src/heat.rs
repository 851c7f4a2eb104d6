//! The course of a race, as plain logic that takes the seat and the time as arguments.

use crate::{Heat, Phase, Presence, RhascauError, Step};
use ink::prelude::vec::Vec;
use inkade_rules::{
    require,
    rhascau::{self, Action, Next, Race, SEATS},
    Ending,
};
use inkade_table::{
    chance::{self, ChanceError, Commitment, Link},
    millis, share, Hosted, Payout, Seat, Status, Table, TableError,
};
use inkade_traits::{hash, AccountId, Balance, GameId, Outcome, PlayerReport, Timestamp, DAY};

/// A race that ends by resignation before this round earns no points.
pub const RANKED_ROUND: u8 = 5;

impl Heat {
    pub(crate) fn new(
        mut table: Table,
        casual: bool,
        opening_seconds: u32,
        turn_seconds: u32,
    ) -> Result<Self, RhascauError> {
        require((60..=3_600).contains(&turn_seconds), RhascauError::BadTurnLimit)?;
        require(matches!(table.invited.len(), 0 | 3), RhascauError::BadInvitations)?;
        table.ranked = !casual;
        Ok(Self {
            table,
            casual,
            opening_seconds,
            turn_seconds,
            chains: Vec::new(),
            presence: [if casual { Presence::Present } else { Presence::Awaited }; 4],
            phase: Phase::Opening,
            seed: [0; 32],
            rolls_played: 0,
            race: Race::default(),
            roll: None,
            rapid: false,
        })
    }

    /// Checks the seat that was just taken, and starts the race if it is the last.
    pub(crate) fn seated(
        &mut self,
        id: GameId,
        seat: u8,
        chain: Option<Commitment>,
        now: Timestamp,
    ) -> Result<(), RhascauError> {
        let table = &mut self.table;
        require(
            table.seats[usize::from(seat)].stake == table.min_stake,
            RhascauError::StakeTooHigh,
        )?;
        if self.casual {
            require(chain.is_none(), ChanceError::SecretNotDue)?;
            chance::require_no_stakes(table)?;
        } else {
            self.chains
                .push(chain.ok_or(ChanceError::SecretNeeded)?.accept(id, table.wallet(seat))?);
        }
        if table.seats.len() == usize::from(SEATS) {
            table.status = Status::Playing;
            table.deadline = now.saturating_add(millis(self.opening_seconds));
            self.open_if_ready(id, now);
        }
        Ok(())
    }

    /// Checks the wallets that the creator has invited, and adds the creator, who may
    /// then leave and come back like the others.
    pub(crate) fn admit_creator(&mut self, creator: AccountId) -> Result<(), RhascauError> {
        let invited = &mut self.table.invited;
        if !invited.is_empty() {
            invited.push(creator);
            let mut rest = &invited[..];
            while let [wallet, others @ ..] = rest {
                require(!others.contains(wallet), RhascauError::BadInvitations)?;
                rest = others;
            }
        }
        Ok(())
    }

    /// Drops the chain of a seat that has left the lobby. The last one out closes it.
    pub(crate) fn unseated(&mut self, seat: u8, now: Timestamp) {
        if !self.casual {
            self.chains.remove(seat.into());
        }
        if self.table.seats.is_empty() {
            self.finish(None, Ending::Cancelled, now);
        }
    }

    /// The caller's seat, if the race is running and the seat has not resigned.
    pub(crate) fn acting_seat(
        &self,
        caller: &AccountId,
        now: Timestamp,
    ) -> Result<u8, RhascauError> {
        self.table.require_playing()?;
        let seat = self.table.seat_of(caller, now)?;
        require(self.presence[usize::from(seat)] != Presence::Resigned, RhascauError::Resigned)?;
        Ok(seat)
    }

    pub(crate) fn reveal(
        &mut self,
        id: GameId,
        seat: u8,
        link: &Link,
        now: Timestamp,
    ) -> Result<(), RhascauError> {
        require(self.presence[usize::from(seat)] == Presence::Awaited, ChanceError::SecretNotDue)?;
        self.chains[usize::from(seat)].reveal(self.table.wallet(seat), link)?;
        self.presence[usize::from(seat)] = Presence::Present;
        self.open_if_ready(id, now);
        Ok(())
    }

    pub(crate) fn play(
        &mut self,
        seat: u8,
        link: Option<&Link>,
        actions: &[Action],
        now: Timestamp,
    ) -> Result<Vec<Step>, RhascauError> {
        require(matches!(self.phase, Phase::Link | Phase::Action), RhascauError::WrongPhase)?;
        require(seat == self.race.mover, RhascauError::NotYourTurn)?;
        if self.phase == Phase::Link {
            let link = link.ok_or(ChanceError::SecretNeeded)?;
            self.chains[usize::from(seat)].reveal(self.table.wallet(seat), link)?;
            self.seed = chance::mix(&self.seed, link);
            self.phase = Phase::Action;
        } else {
            require(link.is_none(), ChanceError::SecretNotDue)?;
            require(!actions.is_empty(), RhascauError::NothingPlayed)?;
        }

        let (mut steps, mut next) = (Vec::new(), Next::RollAgain);
        for action in actions {
            require(next == Next::RollAgain, RhascauError::TurnOver)?;
            let roll = self.roll();
            next = self.race.play(roll, *action)?;
            self.rolls_played = self.rolls_played.saturating_add(1);
            steps.push(Step { roll, action: *action });
        }
        match next {
            Next::RollAgain => {}
            Next::TurnOver => self.begin_turn(now),
            Next::Won => self.finish(Some(seat), Ending::FullLap, now),
        }
        Ok(steps)
    }

    pub(crate) fn come_back(&mut self, seat: u8, now: Timestamp) -> Result<(), RhascauError> {
        let presence = &mut self.presence[usize::from(seat)];
        require(*presence == Presence::Absent, RhascauError::NotAbsent)?;
        *presence = Presence::Returning;
        if self.phase == Phase::Deserted {
            self.begin_turn(now);
        }
        Ok(())
    }

    pub(crate) fn resign(&mut self, id: GameId, seat: u8, now: Timestamp) {
        self.presence[usize::from(seat)] = Presence::Resigned;
        self.race.withdraw(seat);
        let mut contenders =
            (0..SEATS).filter(|seat| self.presence[usize::from(*seat)] != Presence::Resigned);
        if let (Some(last), None) = (contenders.next(), contenders.next()) {
            self.table.ranked &= self.race.round >= RANKED_ROUND && self.earns(last);
            self.finish(Some(last), Ending::Resignation, now);
        } else if self.phase == Phase::Opening {
            self.open_if_ready(id, now);
        } else if self.phase != Phase::Deserted && seat == self.race.mover {
            self.race.end_turn();
            self.begin_turn(now);
        }
    }

    pub(crate) fn claim_timeout(&mut self, id: GameId, now: Timestamp) -> Result<(), TableError> {
        self.table.require_overdue(now)?;
        match self.phase {
            _ if matches!(self.table.status, Status::Open) => {
                self.finish(None, Ending::Cancelled, now)
            }
            Phase::Deserted => self.finish(None, Ending::Desertion, now),
            Phase::Opening => {
                let mut missing = 0u8;
                for presence in self.presence.iter_mut().filter(|seat| **seat == Presence::Awaited)
                {
                    (*presence, missing) = (Presence::Absent, missing.saturating_add(1));
                }
                // One seat alone must not call off a race whose seed it has worked out. But if
                // more are missing, the last to join may have picked an hour when all sleep.
                if missing == 1 {
                    self.open_if_ready(id, now);
                } else {
                    self.finish(None, Ending::Aborted, now);
                }
            }
            Phase::Link | Phase::Action => {
                self.presence[usize::from(self.race.mover)] = Presence::Absent;
                self.race.end_turn();
                self.begin_turn(now);
            }
        }
        Ok(())
    }

    pub(crate) fn into_view(mut self) -> Self {
        let is_rolled =
            matches!((&self.table.status, self.phase), (Status::Playing, Phase::Action));
        (self.roll, self.rapid) = (is_rolled.then(|| self.roll()), self.race.is_rapid());
        self
    }

    fn roll(&self) -> u8 {
        rhascau::roll(hash, &self.seed, self.rolls_played)
    }

    fn open_if_ready(&mut self, id: GameId, now: Timestamp) {
        if !self.has(Presence::Awaited) {
            self.seed = chance::first_seed(id, &self.chains);
            self.begin_turn(now);
        }
    }

    /// Gives the turn to the first seat that is present, from the mover on.
    fn begin_turn(&mut self, now: Timestamp) {
        self.rolls_played = 0;
        while !self.race.is_out_of_rounds() {
            if !self.has(Presence::Present) && !self.has(Presence::Returning) {
                (self.phase, self.table.deadline) = (Phase::Deserted, now.saturating_add(DAY));
                return;
            }
            match &mut self.presence[usize::from(self.race.mover)] {
                Presence::Present => {
                    self.table.deadline = now.saturating_add(millis(self.turn_seconds));
                    self.phase = Phase::Link;
                    if self.casual {
                        self.phase = Phase::Action;
                        self.seed = chance::stir(&self.seed, now);
                    }
                    return;
                }
                presence @ Presence::Returning => *presence = Presence::Present,
                _ => {}
            }
            self.race.end_turn();
        }
        self.finish(None, Ending::RoundLimit, now);
    }

    fn finish(&mut self, winner: Option<u8>, reason: Ending, now: Timestamp) {
        self.table.ranked &= winner.is_some();
        self.table.finish(winner, reason, now);
    }

    fn has(&self, presence: Presence) -> bool {
        self.presence.contains(&presence)
    }

    fn earns(&self, seat: u8) -> bool {
        matches!(self.presence[usize::from(seat)], Presence::Present | Presence::Returning)
    }
}

impl Hosted for Heat {
    fn table(&self) -> &Table {
        &self.table
    }

    fn table_mut(&mut self) -> &mut Table {
        &mut self.table
    }

    fn into_table(self) -> Table {
        self.table
    }

    /// The winner takes the pot, less the fee. With no winner, those who have not resigned
    /// share it, and the first of them gets what does not divide.
    fn payouts(&self) -> Vec<Payout> {
        let (table, mut payouts) = (&self.table, Vec::new());
        let mut pot: Balance = 0;
        for (seat, Seat { player, stake }) in (0..SEATS).zip(&table.seats) {
            pot = pot.saturating_add(*stake);
            if table.outcome(seat) != Outcome::Lost
                && self.presence[usize::from(seat)] != Presence::Resigned
            {
                payouts.push((player.wallet, 0));
            }
        }
        pot = pot.saturating_sub(self.fee());
        let each = share(pot, 1, payouts.len().to_le_bytes()[0].max(1).into());
        for (index, (_, amount)) in payouts.iter_mut().enumerate().rev() {
            *amount = if index == 0 { pot } else { each };
            pot = pot.saturating_sub(each);
        }
        payouts
    }

    fn results(&self) -> Vec<PlayerReport> {
        let mut results = Vec::new();
        for (seat, racer) in (0..SEATS).zip(&self.race.racers) {
            if self.earns(seat) {
                results
                    .push(PlayerReport { destroyed: racer.destroyed, ..self.table.result(seat) });
            }
        }
        results
    }
}
