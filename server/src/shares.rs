//! Keeps the second half of the bots' day for those who have played little in it.

use crate::{ledger::Ledger, treasury::BOT_BUDGET};
use anyhow::Result;
use inkade_core::due::GameRef;
use inkade_traits::{AccountId, Balance, Timestamp, DAY};
use std::collections::{HashMap, HashSet};

/// How many games a day a wallet has with the bots, once half of their budget is spent.
const SHARE: usize = 3;

pub struct Shares {
    ledger: Ledger,
    budget: Balance,
    day: u64,
    /// Each wallet's first games of the day.
    games: HashMap<AccountId, HashSet<GameRef>>,
}

impl Shares {
    pub fn new(ledger: Ledger, budget: Balance) -> Self {
        Self { ledger, budget, day: 0, games: HashMap::new() }
    }

    /// Counts a game against its guests, unless one of them has had their share.
    pub fn admit(&mut self, guests: &[AccountId], game: GameRef, now: Timestamp) -> Result<bool> {
        if std::mem::replace(&mut self.day, now / DAY) != self.day {
            self.games.clear();
        }
        let is_sated = |games: &HashSet<_>| games.len() >= SHARE && !games.contains(&game);
        if guests.iter().filter_map(|guest| self.games.get(guest)).any(is_sated) {
            return Ok(self.ledger.spent(BOT_BUDGET, now)? <= self.budget / 2);
        }
        guests.iter().for_each(|guest| _ = self.games.entry(*guest).or_default().insert(game));
        Ok(true)
    }
}
