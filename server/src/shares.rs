//! Keeps the second half of the bots' day for those who have played little in it.

use crate::{ledger::Ledger, treasury::BOT_BUDGET};
use anyhow::Result;
use inkade_core::due::GameRef;
use inkade_traits::{AccountId, Balance, Timestamp, DAY};
use std::collections::{HashMap, HashSet};

/// How many games a day a wallet has with the bots, once half of their budget is spent.
pub const SHARE: usize = 3;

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

    /// Whether none of a game's guests has had their share.
    pub fn allow(
        &mut self,
        guests: &[AccountId],
        game: Option<GameRef>,
        now: Timestamp,
    ) -> Result<bool> {
        // The chain's time and the site's may be on either side of midnight.
        if now / DAY > self.day {
            (self.day, self.games) = (now / DAY, HashMap::new());
        }
        let is_sated = |games: &HashSet<_>| {
            games.len() >= SHARE && game.is_none_or(|game| !games.contains(&game))
        };
        Ok(!guests.iter().filter_map(|guest| self.games.get(guest)).any(is_sated)
            || self.ledger.spent(BOT_BUDGET, now)? <= self.budget / 2)
    }

    /// Counts a game against its guests.
    pub fn count(&mut self, guests: &[AccountId], game: GameRef) {
        for guest in guests {
            let games = self.games.entry(*guest).or_default();
            games.extend((games.len() < SHARE).then_some(game));
        }
    }
}
