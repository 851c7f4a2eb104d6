//! The course of a tournament, as plain logic that is told the time and what the game shows.
//! The clients use it too, to know what is due.

use crate::{Event, Pairing, TournamentError};
use ink::prelude::vec::Vec;
use inkade_rules::{
    require,
    tournament::{Entrant, Score},
    Ending, Side,
};
use inkade_table::{duel::DuelView, millis, Status};
use inkade_traits::{AccountId, GameId, Timestamp, DAY};

/// A tournament that nobody has moved on for so long is called off without a word to the game,
/// so that no game's contract can lock a pot.
pub const ABANDONED_AFTER: Timestamp = 7 * DAY;

impl Event {
    /// How many rounds it has, with the players that it has.
    pub fn rounds(&self) -> u8 {
        self.terms.system.rounds(self.entrants.len().to_le_bytes()[0])
    }

    /// Until when a table can be registered. The opponent then has a third of the window left.
    pub fn last_call(&self) -> Timestamp {
        self.table.deadline.saturating_sub(millis(self.terms.window_seconds / 3))
    }

    /// When a game of this round that is still under way counts as a draw.
    pub fn round_limit(&self) -> Timestamp {
        self.table.deadline.saturating_add(self.longest_game)
    }

    /// Whether a round is long enough for a game that gives so many seconds for a first move.
    pub(crate) fn allows(&self, grace_seconds: u32) -> bool {
        self.terms.longest_game(grace_seconds) <= self.longest_game
    }

    /// The wallet on one side of a board.
    pub fn wallet(&self, pairing: &Pairing, side: Side) -> Option<AccountId> {
        pairing.board.player(side).map(|seat| *self.table.wallet(seat))
    }

    /// Which board a table is for, given its referee. It must be one whose opponent can come.
    pub fn board_for(
        &self,
        id: GameId,
        DuelView { table, progress, .. }: &DuelView,
        referee: Option<AccountId>,
        now: Timestamp,
    ) -> Result<usize, TournamentError> {
        use TournamentError::*;
        let (host, side) = (table.seats.first().ok_or(NotYourBoard)?, progress.creator_side);
        let is_hosts = |pairing: &Pairing| {
            let has_host = [side, !side]
                .map(|it| self.wallet(pairing, it))
                .contains(&Some(host.player.wallet));
            has_host && pairing.game.is_none() && pairing.score.is_none()
        };
        let place = self.pairings.iter().position(is_hosts).ok_or(NotYourBoard)?;
        require(id > self.last_game && table.end().is_none(), StaleTable)?;
        // Until it ends, a game is ranked unless it began from a given position.
        let is_plain = table.ranked && host.stake == 0 && table.min_stake == 0;
        let has_terms = progress.clock == self.terms.clock
            && referee == self.terms.referee
            && self.allows(progress.grace_seconds);
        let guest =
            self.wallet(&self.pairings[place], !side).filter(|it| *it != host.player.wallet);
        let is_reserved = guest.is_some() && table.invited == guest.as_slice();
        require(is_plain && has_terms && is_reserved, WrongTable)?;
        let will_wait = table.status == Status::Playing || table.deadline >= self.table.deadline;
        require(now < self.last_call() && will_wait, TooLate).map(|()| place)
    }

    /// The forfeit of whoever has withdrawn from a board, if one has.
    pub fn withdrawal(&self, pairing: &Pairing) -> Option<Score> {
        let is_gone = |seat: u8| self.entrants[usize::from(seat)].withdrawn;
        Score::of_absence(is_gone(pairing.board.white), pairing.board.black.is_some_and(is_gone))
    }

    /// A board's result, if it has one by now. `view` is of its game, if that can be read.
    pub fn verdict(
        &self,
        pairing: &Pairing,
        view: Option<&DuelView>,
        now: Timestamp,
    ) -> Option<Score> {
        let (deadline, withdrawal) = (self.table.deadline, self.withdrawal(pairing));
        let unfinished = (now >= self.round_limit()).then_some(Score::Draw);
        let Some(DuelView { table, progress, turn, .. }) = view else {
            return match (pairing.game, pairing.board.black) {
                (Some(_), _) => unfinished,
                (None, None) => withdrawal.or(Some(Score::Bye)),
                (None, Some(_)) => withdrawal.or((now >= deadline).then_some(Score::DoubleForfeit)),
            };
        };
        let host = progress.creator_side;
        let side_of = |seat| if seat == 0 { host } else { !host };
        let end = match table.status {
            Status::Open => {
                return withdrawal.or((now >= deadline).then_some(Score::Forfeit(!host)))
            }
            Status::Playing => return unfinished,
            Status::Ended(end) => end,
        };
        Some(match (end.reason, end.winner) {
            (Ending::Cancelled, _) => {
                let has_waited = end.at >= deadline.min(table.deadline);
                withdrawal.unwrap_or(Score::Forfeit(if has_waited { !host } else { host }))
            }
            // In an older contract only the mover can cause an abort, and no clock tells of it.
            (Ending::Aborted, _) => Score::Forfeit(match progress.time_left {
                [0, _] => host,
                [_, 0] => !host,
                _ => *turn,
            }),
            (_, winner) => winner.map_or(Score::Draw, |seat| Score::Win(side_of(seat))),
        })
    }

    /// Closes the entries, and puts the seats in the order of their ratings.
    pub(crate) fn start(&mut self) {
        self.table.status = Status::Playing;
        for sorted in 1..self.entrants.len() {
            for upper in (0..sorted).rev() {
                let lower = upper.saturating_add(1);
                if self.entrants[upper].rating >= self.entrants[lower].rating {
                    break;
                }
                self.entrants.swap(upper, lower);
                self.table.seats.swap(upper, lower);
            }
        }
    }

    /// Begins the next round, or ends the tournament if there is none. It tells which.
    pub(crate) fn pair(&mut self, now: Timestamp) -> bool {
        let round = self.round.saturating_add(1);
        let boards =
            (round <= self.rounds()).then(|| self.terms.system.pair(round, &self.entrants));
        let Some(boards) = boards.flatten() else {
            let is_first = |it: &Entrant| {
                self.entrants.iter().all(|other| other.half_points <= it.half_points)
            };
            let first = self.entrants.iter().position(is_first);
            self.table.finish(first.map(|seat| seat.to_le_bytes()[0]), Ending::RoundLimit, now);
            return false;
        };
        let pairings = boards.into_iter().map(|board| Pairing { board, game: None, score: None });
        (self.round, self.pairings) = (round, Vec::from_iter(pairings));
        self.table.deadline = now.saturating_add(millis(self.terms.window_seconds));
        true
    }
}
