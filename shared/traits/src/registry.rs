//! What a manager says to the rank registry.

use crate::{AccountId, GameId, Outcome, Timestamp};
use ink::prelude::{string::String, vec::Vec};

/// The registry, as a manager sees it. Only listed managers may call.
#[ink::trait_definition]
pub trait Registry {
    /// Adds one game's result to its players' points, statistics and ratings.
    #[ink(message)]
    fn record(&mut self, entry: Entry) -> Result<(), RegistryError>;
}

/// Why the registry refuses a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum RegistryError {
    /// The manager is not listed in the registry, or its listing is revoked.
    ManagerNotListed,
    /// The result breaks a limit of [`Entry`], names a wallet twice, or is rated
    /// without being between two players.
    BadEntry,
    /// A wallet already has statistics for as many kinds of game as it can hold.
    TooManyKinds,
}

/// What a manager grants one player, before daily bonuses and the daily cap.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Award {
    /// The player.
    pub wallet: AccountId,
    /// How the game went.
    pub outcome: Outcome,
    /// Points for playing to the end.
    pub played: u64,
    /// Points for winning.
    pub won: u64,
    /// Points for enemy vehicles destroyed.
    pub destroyed: u64,
    /// Points for the prize.
    pub prize: u64,
}

/// The manager's rules for a UTC day. The registry keeps the counters, so that
/// a new manager does not hand out a day's bonuses again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct DailyPolicy {
    /// Points for a wallet's first game of the day.
    pub first_game: u64,
    /// Points for a wallet's first win of the day.
    pub first_win: u64,
    /// The most points that a wallet earns in a day.
    pub cap: u64,
}

/// One game's result, priced by a manager.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Entry {
    /// The game's contract.
    pub game: AccountId,
    /// The game's number there.
    pub id: GameId,
    /// The kind of game, such as `chess`. See [`Entry::is_kind`].
    pub kind: String,
    /// Whether the two players' Elo ratings change.
    pub rated: bool,
    /// When the game ended.
    pub ended_at: Timestamp,
    /// The rules for that day.
    pub daily: DailyPolicy,
    /// One award a player, [`Entry::MAX_PLAYERS`] at most.
    pub awards: Vec<Award>,
}

impl Entry {
    /// The most players in one result. The largest Inkade game has ten.
    pub const MAX_PLAYERS: usize = 16;

    /// Whether a name can be a kind of game: 1 to 24 of `a-z`, `0-9` and `-`.
    pub fn is_kind(name: &str) -> bool {
        (1..=24).contains(&name.len())
            && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
    }

    /// Whether the kind is one, and the players are few enough and all different.
    pub fn is_well_formed(&self) -> bool {
        let repeats = |(seat, award): (usize, &Award)| {
            self.awards[..seat].iter().any(|earlier| earlier.wallet == award.wallet)
        };
        Self::is_kind(&self.kind)
            && self.awards.len() <= Self::MAX_PLAYERS
            && !self.awards.iter().enumerate().any(repeats)
    }
}
