//! What takes a tournament on, and what takes a player to their board.

use super::Sheet;
use crate::{
    call::AnyCall,
    contracts::{duel, game, tournament},
    due::{seat_of, GameRef},
    engine::{Reader, Right, Task},
    error::ChainError,
};
use ::tournament::Pairing;
use inkade_rules::Side;
use inkade_table::{duel::Duel, millis, Game, Status, Summary, Table};
use inkade_traits::{AccountId, GameId, Timestamp};

/// The longest that Black waits for White's table before opening one, in milliseconds.
const PATIENCE: Timestamp = 30_000;

/// How long the first seat leaves a chore to the site's keeper, and how much longer each later one does.
const COURTESY: [Timestamp; 2] = [4_000, 500];

/// Something to send. A game is a table of the tournament's duel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Errand {
    /// Open a table on this side, reserved for this wallet.
    Open(Side, AccountId),
    /// Make one's own table the one for the board.
    Register(GameId, Box<Table>),
    /// Sit down at the opponent's table.
    Join(GameId),
    /// Close a table of one's own that will not be played at.
    Leave(GameId, Box<Table>),
    /// End a game whose time is up.
    Claim(GameId),
    /// Move the tournament on, from this board.
    Advance(u8),
}

/// An errand, and when it is due by the chain's clock.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Due {
    /// What it is.
    pub errand: Errand,
    /// When to do it.
    pub at: Timestamp,
    /// The deadline that the contract must see as passed, if it waits for one.
    pub after: Option<Timestamp>,
}

impl Due {
    fn now(errand: Errand) -> Self {
        Self { errand, at: 0, after: None }
    }

    fn after(deadline: Timestamp, errand: Errand) -> Self {
        Self { errand, at: deadline, after: Some(deadline) }
    }

    /// Its task, unless it takes a seat.
    pub fn task(&self, sheet: &Sheet) -> Option<Task> {
        let (GameRef { contract, id }, mut duels) = (sheet.at, duel(sheet.event.terms.game));
        let (call, right) = match self.errand {
            Errand::Open(..) | Errand::Join(_) => return None,
            Errand::Register(game, ref table) => {
                (AnyCall::new(tournament(contract).register(id, game)), Right::seat(table))
            }
            Errand::Leave(game, ref table) => (AnyCall::new(duels.leave(game)), Right::seat(table)),
            Errand::Claim(game) => (AnyCall::new(duels.claim_timeout(game)), Right::Anyone),
            Errand::Advance(from) => {
                (AnyCall::new(tournament(contract).advance(id, from)), Right::Anyone)
            }
        };
        Some(Task { call, right, after: self.after })
    }
}

impl Sheet {
    /// The next thing that anyone may send, as far as the games that were read tell.
    pub fn chore(&self) -> Option<Due> {
        let event = &self.event;
        match event.table.status {
            Status::Open => return Some(Due::after(event.terms.starts_at, Errand::Advance(0))),
            Status::Ended(_) => return None,
            Status::Playing => {}
        }
        let mut chores = Vec::new();
        let boards = (0..).zip(event.pairings.iter().zip(&self.views));
        for (place, (pairing, view)) in boards.filter(|(_, (it, _))| it.score.is_none()) {
            let (advance, table) = (Errand::Advance(place), view.as_ref().map(|it| &it.table));
            let is_decided = |now| event.verdict(pairing, view.as_ref(), now).is_some();
            if is_decided(0) || self.doors.bar(event, pairing, table.map(|it| it.status)) {
                let at = table.and_then(Table::end).map_or(0, |end| end.at);
                chores.push(Due { at, ..Due::now(advance) });
                continue;
            }
            let deadline = event.table.deadline;
            chores.push(Due::after(
                if is_decided(deadline) { deadline } else { event.round_limit() },
                advance,
            ));
            // A live game's time is its referee's to call.
            let clocked =
                table.filter(|it| it.status == Status::Playing && event.terms.referee.is_none());
            chores.extend(
                clocked
                    .zip(pairing.game)
                    .map(|(it, id)| Due::after(it.deadline, Errand::Claim(id))),
            );
        }
        chores.into_iter().min_by_key(|due| due.at)
    }

    /// The next thing for a player's client to send: for their own board, or else a chore that
    /// nobody else has done.
    pub async fn errand(
        &self,
        chain: &impl Reader,
        wallet: AccountId,
    ) -> Result<Option<Due>, ChainError> {
        let Some(seat) = self.seat(wallet) else { return Ok(None) };
        let courtesy = COURTESY[0] + COURTESY[1] * Timestamp::from(seat);
        let chore = self.chore().map(|due| Due { at: due.at.saturating_add(courtesy), ..due });
        let own = match self.event.round {
            0 => None,
            _ => self.for_own_board(chain, wallet).await?,
        };
        Ok(own.into_iter().chain(chore).min_by_key(|due| due.at))
    }

    async fn for_own_board(
        &self,
        chain: &impl Reader,
        wallet: AccountId,
    ) -> Result<Option<Due>, ChainError> {
        let (event, now) = (&self.event, chain.now().await?);
        let is_running = |pairing: &Pairing| {
            event.table.end().is_none()
                && pairing.score.is_none()
                && event.withdrawal(pairing).is_none()
        };
        let board = self.board_of(wallet).filter(|(pairing, ..)| is_running(pairing));
        if let Some((Pairing { game: Some(id), .. }, _, Some(view))) = board {
            if self.doors.may_join
                && view.table.is_open(now)
                && seat_of(wallet, &view.table).is_none()
            {
                return Ok(Some(Due::now(Errand::Join(*id))));
            }
        }
        let mut hosted = chain.view(game(event.terms.game).games_of(wallet, None)).await?.games;
        hosted.retain(|it| seat_of(wallet, &it.table) == Some(0) && it.table.end().is_none());
        let opponent = board.and_then(|(pairing, side, _)| event.wallet(pairing, !side));
        let is_for_board = |Summary { id, table }: &&Summary| {
            *id > event.last_game
                && opponent.is_some_and(|it| table.invited == [it])
                && table.min_stake == 0
        };
        let tables = Vec::from_iter(hosted.iter().filter(is_for_board));
        if let (Some((Pairing { game: None, .. }, side, _)), Some(opponent)) = (board, opponent) {
            for Summary { id, table } in &tables {
                let call = AnyCall::new(tournament(self.at.contract).register(self.at.id, *id));
                if call.check(chain.dry_run(wallet, &call.raw).await?).is_ok() {
                    return Ok(Some(Due::now(Errand::Register(*id, table.clone().into()))));
                }
            }
            let window = millis(event.terms.window_seconds);
            // The last third is too late to register, so this leaves Black half of the window.
            let wait = if side == Side::White { 0 } else { PATIENCE.min(window / 6) };
            let at = event.table.deadline.saturating_sub(window) + wait;
            // Whatever has kept two tables from counting would keep a third.
            let may_open = now < event.last_call() && tables.len() < 2 && self.doors.may_open;
            return Ok(may_open.then(|| Due { at, ..Due::now(Errand::Open(side, opponent)) }));
        }
        // A table that is none of this tournament's may be another's, and is left to expire.
        let is_spent = |Summary { id, table }: &Summary| {
            let is_past = |it: &Pairing| it.score.is_some() || event.table.end().is_some();
            table.status == Status::Open
                && self.rounds.iter().flatten().any(|it| it.game == Some(*id) && is_past(it))
        };
        Ok(hosted
            .into_iter()
            .find(is_spent)
            .map(|it| Due::now(Errand::Leave(it.id, it.table.into()))))
    }
}
