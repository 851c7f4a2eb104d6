//! Which tables the house's bots will come to, and when. Their duty goes by it, and players are told it.

use crate::{
    lock,
    refusal::{require, Refusal},
    shares::{Shares, SHARE},
};
use anyhow::Result;
use axum::http::StatusCode;
use inkade_core::{
    address::Address,
    due::{seat_of, GameRef},
    games::{lobby::is_too_long_for_bots, GameView},
    site::{HouseBot, Muster},
};
use inkade_table::{duel::Clock, Table};
use inkade_traits::{AccountId, Timestamp};
use std::{collections::HashMap, sync::Mutex};

/// The most unfinished games with bots: of one wallet, and in all.
const MAX_GAMES_OF_ONE: usize = 5;
pub const MAX_GAMES: usize = 200;
/// In how many ranked battles a day a wallet can fight beside them.
pub const DAILY_BATTLES: usize = 3;
/// How long a ranked battle waits for more people after the first, in milliseconds.
const MUSTER: Timestamp = 5 * 60_000;
/// It is filled at least this long before its lobby expires.
const MARGIN: Timestamp = 2 * 60_000;

const OUT_OF_MONEY: &str =
    "the bots have no money left for today's fees; play a person, or come back after midnight UTC";

/// A casual game that wants bots.
pub struct Booking {
    /// Its table, once that is open.
    pub game_ref: Option<GameRef>,
    pub guests: Vec<AccountId>,
    /// The bots for which it is reserved. With none, any will do.
    pub bots: Vec<AccountId>,
    pub clock: Option<Clock>,
}

fn clock_of(view: &GameView) -> Option<Clock> {
    let GameView::Duel(duel) = view else { return None };
    Some(duel.progress.clock)
}

impl Booking {
    pub fn is_too_long(view: &GameView) -> bool {
        clock_of(view).is_some_and(is_too_long_for_bots)
    }
}

#[derive(Default)]
struct Book {
    /// The guests at each table that has a bot, or to which one is on its way.
    parties: Vec<(GameRef, Vec<AccountId>)>,
    /// The accounts that are short of money, and will get none today.
    unpaid: Vec<AccountId>,
    musters: HashMap<GameRef, Muster>,
    shares: Option<Shares>,
}

pub struct Bookings {
    bots: Vec<AccountId>,
    book: Mutex<Book>,
}

impl Bookings {
    pub fn new(bots: &[HouseBot], shares: Option<Shares>) -> Self {
        let book = Book { shares, ..Book::default() }.into();
        Self { bots: bots.iter().map(|bot| bot.wallet.0).collect(), book }
    }

    pub fn note_parties(&self, parties: Vec<(GameRef, Vec<AccountId>)>) {
        lock(&self.book).parties = parties;
    }

    pub fn note_unpaid(&self, unpaid: Vec<AccountId>) {
        lock(&self.book).unpaid = unpaid;
    }

    /// Those at a table who are not the house's.
    pub fn guests(&self, table: &Table) -> Vec<AccountId> {
        let wallets = table.seats.iter().map(|seat| seat.player.wallet);
        wallets.filter(|wallet| !self.bots.contains(wallet)).collect()
    }

    pub fn booking_of(&self, game_ref: GameRef, view: &GameView) -> Booking {
        let table = view.table();
        let is_awaited = |it: &AccountId| self.bots.contains(it) && seat_of(*it, table).is_none();
        Booking {
            game_ref: Some(game_ref),
            guests: self.guests(table),
            bots: table.invited.iter().copied().filter(is_awaited).collect(),
            clock: clock_of(view),
        }
    }

    /// Why no bot will come now, and what to do about it.
    pub fn obstacle(&self, booking: &Booking, now: Timestamp) -> Result<Option<String>> {
        let Booking { game_ref, guests, bots, clock } = booking;
        let Book { parties, unpaid, shares, .. } = &mut *lock(&self.book);
        let Some(shares) = shares else { return Ok(Some("this site has no bots".into())) };
        let games_of = |guest| parties.iter().filter(|(_, party)| party.contains(guest)).count();
        let is_slow = clock.is_some_and(|clock| clock.base_seconds > 3_600);
        let is_unpaid = |bot| unpaid.contains(bot);
        Ok(Some(if clock.is_some_and(is_too_long_for_bots) {
            "the bots take no clock above a day, or an hour a move; choose a faster one".into()
        } else if bots.iter().any(is_unpaid) || self.bots.iter().all(is_unpaid) {
            OUT_OF_MONEY.into()
        } else if parties.iter().any(|(begun, _)| Some(*begun) == *game_ref) {
            return Ok(None);
        } else if guests.iter().any(|guest| games_of(guest) >= MAX_GAMES_OF_ONE) {
            format!("a player can have {MAX_GAMES_OF_ONE} games with the bots at once; finish or resign one first")
        } else if parties.len() >= MAX_GAMES {
            "all the bots' tables are taken; try again in a few minutes".into()
        } else if is_slow && parties.len() >= MAX_GAMES / 2 {
            "the bots are too busy for a slow game; choose a clock of an hour or less".into()
        } else if !shares.allow(guests, *game_ref, now)? {
            format!("on a busy day the bots play {SHARE} games with each player; play a person, or come back after midnight UTC")
        } else {
            return Ok(None);
        }))
    }

    /// Refuses a game that has an [obstacle](Self::obstacle).
    pub fn check(&self, booking: &Booking, now: Timestamp) -> Result<()> {
        let obstacle = self.obstacle(booking, now)?;
        obstacle.map_or(Ok(()), |why| Err(Refusal(StatusCode::CONFLICT, why).into()))
    }

    /// Counts a table as one of the bots', unless it has an obstacle.
    pub fn admit(&self, booking: &Booking, now: Timestamp) -> Result<bool> {
        let is_free = self.obstacle(booking, now)?.is_none();
        let Book { parties, shares, .. } = &mut *lock(&self.book);
        let is_new = |game: &GameRef| is_free && parties.iter().all(|(begun, _)| begun != game);
        if let Some(game_ref) = booking.game_ref.filter(is_new) {
            parties.push((game_ref, booking.guests.clone()));
            shares.iter_mut().for_each(|shares| shares.count(&booking.guests, game_ref));
        }
        Ok(is_free)
    }

    /// Refuses a ranked battle that the bots cannot pay to enter.
    pub fn check_fighters(&self, table: &Table) -> Result<(), Refusal> {
        let book = lock(&self.book);
        let can_come =
            |bot: &AccountId| !book.unpaid.contains(bot) && seat_of(*bot, table).is_none();
        require(self.bots.iter().any(can_come), StatusCode::CONFLICT, OUT_OF_MONEY)
    }

    /// Gives a ranked battle its time once someone has entered, and forgets one that is full or deserted.
    pub fn muster(&self, game_ref: GameRef, table: &Table, now: Timestamp) {
        let (guests, musters) = (self.guests(table), &mut lock(&self.book).musters);
        if guests.is_empty() || !table.is_open(now) {
            musters.remove(&game_ref);
            return;
        }
        let muster = musters.entry(game_ref).or_default();
        muster.starts_ms.get_or_insert((now + MUSTER).min(table.deadline.saturating_sub(MARGIN)));
        muster.ready.retain(|wallet| guests.contains(&wallet.0));
    }

    pub fn count_ready(&self, game_ref: GameRef, table: &Table, wallet: AccountId, now: Timestamp) {
        self.muster(game_ref, table, now);
        if let Some(Muster { ready, .. }) = lock(&self.book).musters.get_mut(&game_ref) {
            ready.extend(Some(Address(wallet)).filter(|it| !ready.contains(it)));
        }
    }

    pub fn muster_of(&self, game_ref: GameRef) -> Muster {
        let muster = lock(&self.book).musters.get(&game_ref).cloned();
        Muster { daily_limit: DAILY_BATTLES, ..muster.unwrap_or_default() }
    }

    /// Whether a ranked battle's time has come, or all who have entered it are ready.
    pub fn is_mustered(&self, game_ref: GameRef, table: &Table, now: Timestamp) -> bool {
        let Muster { starts_ms, ready, .. } = self.muster_of(game_ref);
        starts_ms.is_some_and(|time| time <= now)
            || self.guests(table).into_iter().all(|guest| ready.contains(&Address(guest)))
    }
}
