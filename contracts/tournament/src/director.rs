//! Moving a tournament on: reading results, pairing rounds, and calling it off.

use crate::{
    events::{Paired, Scored},
    partners::{Duels, Manager},
    Event, Pairing, TournamentError, ABANDONED_AFTER,
};
use ink::{
    prelude::vec::Vec,
    storage::{traits::ManualKey, Mapping},
};
use inkade_rules::{require, Ending};
use inkade_table::{Config, Status, TableError};
use inkade_traits::{emit, GameId, Listing, Timestamp};

/// The most games that one call reads, which keeps it under 100 ms.
pub const READ_AT_ONCE: usize = 8;

/// Each round that is over, by its tournament and its number.
pub type Rounds = Mapping<(GameId, u8), Vec<Pairing>, ManualKey<4>>;

/// What a game's contract allows at the moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Doors {
    /// Whether a seat can be taken at a table that is open.
    pub may_join: bool,
    /// Whether a table can be opened that waits for as long as a round does, and ends within it.
    pub may_open: bool,
}

impl Doors {
    /// Given the game's settings and its listing.
    pub fn of(event: &Event, config: Option<&Config>, listing: Option<Listing>) -> Self {
        let may_join = listing == Some(Listing::Active);
        let has_tables = config.is_some_and(|Config { settings, .. }| {
            !settings.paused
                && settings.lobby_seconds >= event.terms.window_seconds
                && event.allows(settings.grace_seconds)
        });
        Self { may_join, may_open: may_join && has_tables }
    }

    /// Whether they keep out the players of a board, whose table is as given.
    pub fn bar(self, event: &Event, pairing: &Pairing, table: Option<Status>) -> bool {
        let is_wanted = pairing.board.black.is_some() && event.withdrawal(pairing).is_none();
        match (pairing.game, table) {
            (None, _) => is_wanted && !self.may_open,
            (_, status) => is_wanted && !self.may_join && status == Some(Status::Open),
        }
    }
}

pub struct Director<'a> {
    pub id: GameId,
    pub event: &'a mut Event,
    pub manager: Manager,
    pub now: Timestamp,
}

impl Director<'_> {
    /// Does all that is due, as far as the games from some board on tell. It must be something.
    pub fn advance(self, from_board: usize) -> Result<(), TournamentError> {
        let Self { id, event, manager, now } = self;
        require(event.table.end().is_none(), TableError::GameOver)?;
        let is_waiting = event.table.status == Status::Open;
        require(!is_waiting || now >= event.terms.starts_at, TableError::TooEarly)?;
        let off = if is_waiting { Ending::Cancelled } else { Ending::Voided };
        if event.entrants.len() < 2 || now >= event.round_limit().saturating_add(ABANDONED_AFTER) {
            event.table.finish(None, off, now);
            return Ok(());
        }
        let game = event.terms.game;
        let (duels, listing) = (Duels(&game), manager.listed(event.listing).map(|it| it.3));
        let config = duels.config();
        let doors = Doors::of(event, config.as_ref(), listing);
        let mut has_changed = is_waiting;
        if is_waiting && !doors.may_open {
            event.table.finish(None, off, now);
            return Ok(());
        } else if is_waiting {
            event.start();
        }
        let mut reads = 0..READ_AT_ONCE;
        loop {
            for place in 0..event.pairings.len() {
                let pairing = event.pairings[place];
                let is_skipped = |_| place < from_board || reads.next().is_none();
                if pairing.score.is_some() || pairing.game.is_some_and(is_skipped) {
                    continue;
                }
                let view = pairing.game.and_then(|game| {
                    // A flag that nobody has claimed must not become a draw.
                    if now >= event.round_limit() {
                        duels.claim_timeout(game);
                    }
                    duels.game(game)
                });
                if doors.bar(event, &pairing, view.as_ref().map(|it| it.table.status)) {
                    event.table.finish(None, Ending::Voided, now);
                    return Ok(());
                }
                if let Some(score) = event.verdict(&pairing, view.as_ref(), now) {
                    pairing.board.book(score, &mut event.entrants);
                    (event.pairings[place].score, has_changed) = (Some(score), true);
                    emit(Scored { id, board: pairing.board, score });
                }
            }
            if event.pairings.iter().any(|pairing| pairing.score.is_none()) {
                return Ok(require(has_changed, TableError::TooEarly)?);
            }
            let (round, pairings) = (event.round, event.pairings.clone());
            if !event.pair(now) {
                return Ok(());
            } else if round > 0 {
                Rounds::new().insert((id, round), &pairings);
            }
            event.last_game = config.map_or(GameId::MAX, |it| it.games);
            emit(Paired {
                id,
                round: event.round,
                boards: event.pairings.iter().map(|it| it.board).collect(),
            });
        }
    }
}
