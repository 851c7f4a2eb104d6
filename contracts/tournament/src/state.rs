//! The values that a tournament stores, takes and gives.

use crate::TournamentError;
use ink::prelude::{string::String, vec::Vec};
use inkade_rules::{
    require,
    tournament::{Board, Entrant, Score, System},
};
use inkade_table::{
    duel::{Clock, FREE_DELAY},
    millis, Seat, Settings, Table,
};
use inkade_traits::{AccountId, Balance, GameId, Timestamp, DAY};

/// The longest that a live round waits for a player, in seconds.
pub const LIVE_WINDOW: u32 = 120;

/// A round lasts as long as a game in which each side makes so many moves.
pub const MOVES_ALLOWED: u64 = 150;

/// All the prizes, in hundredths of a percent.
pub const WHOLE: u16 = 10_000;

const YEAR: Timestamp = 365 * DAY;

/// What a tournament's creator fixes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Terms {
    /// Its name: 64 bytes at most.
    pub title: String,
    /// The contract of the duel that is played.
    pub game: AccountId,
    /// A Swiss or a round robin.
    pub system: System,
    /// The clock of every game.
    pub clock: Clock,
    /// The referee of its live games. With none, each move is made on the chain.
    pub referee: Option<AccountId>,
    /// When entries close and the first round begins, in milliseconds since 1970.
    pub starts_at: Timestamp,
    /// How long each round waits for its players to sit down.
    pub window_seconds: u32,
    /// What each player puts into the pot.
    pub entry: Balance,
    /// Each place's share of the pot, in hundredths of a percent.
    pub prizes: Vec<u16>,
}

impl Terms {
    /// Refuses terms that are out of range.
    pub fn check(&self, now: Timestamp) -> Result<(), TournamentError> {
        use TournamentError::*;
        require((1..=64).contains(&self.title.len()), BadTitle)?;
        require((1..=32).contains(&self.system.rounds(self.system.capacity())), BadRounds)?;
        require(!matches!(self.system, System::Swiss { rounds: 33.. }), BadRounds)?;
        let sum = self.prizes.iter().try_fold(0u16, |sum, part| sum.checked_add(*part));
        let is_falling = self.prizes.is_sorted_by(|upper, lower| upper >= lower && *lower > 0);
        require(self.prizes.len() <= 16 && is_falling && sum == Some(WHOLE), BadPrizes)?;
        let is_taken = Settings::TIME_LIMITS.contains(&self.clock.base_seconds);
        require(is_taken && self.longest_game(0) <= YEAR, BadClock)?;
        require(now < self.starts_at && self.starts_at <= now.saturating_add(YEAR), BadStart)?;
        let most = if self.referee.is_some() { LIVE_WINDOW } else { *Settings::TIME_LIMITS.end() };
        require((*Settings::TIME_LIMITS.start()..=most).contains(&self.window_seconds), BadWindow)
    }

    /// For how many milliseconds a round waits for a game, given the time for a first move.
    pub(crate) fn longest_game(&self, grace_seconds: u32) -> Timestamp {
        let Clock { base_seconds, increment_seconds } = self.clock;
        let grace = grace_seconds.max(if self.clock.is_slow() { Clock::SLOW_SECONDS } else { 0 });
        // A live game can come to be played on the chain.
        let delay = if self.referee.is_some() { FREE_DELAY } else { 0 };
        let gained = millis(increment_seconds).saturating_add(delay).saturating_mul(MOVES_ALLOWED);
        gained.saturating_add(millis(base_seconds)).saturating_add(millis(grace)).saturating_mul(2)
    }
}

/// A board of a round, and how far it has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Pairing {
    /// The seats that meet.
    pub board: Board,
    /// Their table in the game's contract, once one of them has registered it.
    pub game: Option<GameId>,
    /// The result, once it has been read.
    pub score: Option<Score>,
}

/// One tournament.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Event {
    /// The players and their entry fees. From the start on, its deadline is the moment by which
    /// the round's players must sit. One that is played to its end has the reason `RoundLimit`.
    pub table: Table,
    /// The creator's choices.
    pub terms: Terms,
    /// The creator's wallet, which has no powers.
    pub creator: AccountId,
    /// The game's place in the manager's directory.
    pub listing: u32,
    /// Who has added to the pot, and how much.
    pub sponsors: Vec<Seat>,
    /// Each seat's rating and score.
    pub entrants: Vec<Entrant>,
    /// The round that is being played, or 0 before the start.
    pub round: u8,
    /// That round's boards.
    pub pairings: Vec<Pairing>,
    /// The newest game of the duel's contract when the round began.
    pub last_game: GameId,
    /// For how many milliseconds after the deadline the round waits for its games.
    pub longest_game: Timestamp,
}
