//! A tournament as someone asks for it.

use crate::{games::Kind, live::suits, token::parse_percent};
use ::tournament::{Terms, LIVE_WINDOW, WHOLE};
use anyhow::{ensure, Context, Result};
use inkade_rules::tournament::System;
use inkade_table::duel::Clock;
use inkade_traits::{AccountId, Balance, Timestamp};

/// How long a round on the chain waits for its players, unless its games take days.
const CHAIN_WINDOW: u32 = 600;

/// The terms, but for those that only the moment and the site can give.
#[derive(Clone, Debug)]
pub struct Proposal {
    /// The name of the duel.
    pub game: String,
    /// With none, it is named after its game and its system.
    pub title: Option<String>,
    /// A Swiss or a round robin.
    pub system: System,
    /// The clock.
    pub clock: Clock,
    /// The entry fee.
    pub entry: Balance,
    /// The shares of the pot.
    pub prizes: Vec<u16>,
    /// How long a round waits for its players, if not the usual time.
    pub window_seconds: Option<u32>,
    /// Whether each move is to be on the chain, even where a referee is offered.
    pub is_on_chain: bool,
}

impl Proposal {
    /// Whether it is to be live, if a referee is offered.
    pub fn wants_referee(&self) -> bool {
        // A referee must know the rules.
        !self.is_on_chain && suits(self.clock) && Kind::named(&self.game).is_some()
    }

    /// Its terms at a game's contract, given any referee that is offered.
    pub fn terms(
        &self,
        game: AccountId,
        offered: Option<AccountId>,
        starts_at: Timestamp,
    ) -> Terms {
        let referee = offered.filter(|_| self.wants_referee());
        let system = if self.system == System::RoundRobin { "round robin" } else { "Swiss" };
        let mut title = format!("{} {system}", self.game);
        title.get_mut(..1).map(str::make_ascii_uppercase);
        let window = match referee {
            Some(_) => LIVE_WINDOW,
            None if self.clock.is_slow() => Clock::SLOW_SECONDS,
            None => CHAIN_WINDOW,
        };
        Terms {
            title: self.title.clone().unwrap_or(title),
            game,
            system: self.system,
            clock: self.clock,
            referee,
            starts_at,
            window_seconds: self.window_seconds.unwrap_or(window),
            entry: self.entry,
            prizes: self.prizes.clone(),
        }
    }
}

/// Reads each place's share in percent, such as `50,30,20`.
pub fn parse_prizes(text: &str) -> Result<Vec<u16>> {
    let parts = text.split([',', ' ', '/']).filter(|part| !part.is_empty());
    let prizes = parts.map(|part| parse_percent(part.trim_end_matches('%')));
    let prizes =
        prizes.collect::<Result<Vec<_>>>().context("give the prizes in percent, like 50,30,20")?;
    let sum: u32 = prizes.iter().copied().map(u32::from).sum();
    ensure!(sum == u32::from(WHOLE), "the prizes must add up to 100%");
    Ok(prizes)
}
