//! What the registry knows of one wallet.

use crate::{elo, Rank};
use ink::prelude::{string::String, vec::Vec};
use inkade_psp34::Serial;
use inkade_traits::{Outcome, RegistryError};

/// The most kinds of game in a profile, which keeps it under 3 KiB.
pub const MAX_KINDS: usize = 64;

/// A wallet's ranked games of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", derive(ink::storage::traits::StorageLayout))]
pub struct Statistics {
    /// The kind, such as `chess`.
    pub kind: String,
    /// Games played to their end.
    pub played: u32,
    /// Games won.
    pub won: u32,
    /// Games drawn.
    pub drawn: u32,
    /// The Elo rating, in a kind that has one.
    pub rating: Option<i32>,
}

/// A wallet's badge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", derive(ink::storage::traits::StorageLayout))]
pub struct Badge {
    /// The token is `Id::U64` of this.
    pub serial: Serial,
    /// The rank when the badge was minted or last upgraded.
    pub rank: Rank,
}

/// A wallet's standing across all games.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", derive(ink::storage::traits::StorageLayout))]
pub struct Profile {
    /// All the points that it has earned.
    pub points: u64,
    /// The rank of those points.
    pub rank: Rank,
    /// Its badge, once minted.
    pub badge: Option<Badge>,
    /// Its statistics, in the order in which it first played each kind.
    pub games: Vec<Statistics>,
}

impl Default for Profile {
    fn default() -> Self {
        Self { points: 0, rank: Rank::Ser, badge: None, games: Vec::new() }
    }
}

impl Profile {
    /// The statistics for a kind of game, if the wallet has played it.
    pub fn statistics(&self, kind: &str) -> Option<&Statistics> {
        self.games.iter().find(|games| games.kind == kind)
    }

    /// The rating in a kind of game.
    pub fn rating(&self, kind: &str) -> i32 {
        self.statistics(kind).and_then(|games| games.rating).unwrap_or(elo::START)
    }

    /// Adds one game. `rating` is the new rating, if the game is rated.
    pub(crate) fn add(
        &mut self,
        kind: &str,
        outcome: Outcome,
        points: u64,
        rating: Option<i32>,
    ) -> Result<(), RegistryError> {
        let known = self.games.len();
        let position = self.games.iter().position(|games| games.kind == kind).unwrap_or(known);
        if position == MAX_KINDS {
            return Err(RegistryError::TooManyKinds);
        }
        if position == known {
            self.games.push(Statistics { kind: kind.into(), played: 0, won: 0, drawn: 0, rating });
        }
        let games = &mut self.games[position];
        games.played = games.played.saturating_add(1);
        games.won = games.won.saturating_add((outcome == Outcome::Won).into());
        games.drawn = games.drawn.saturating_add((outcome == Outcome::Drew).into());
        games.rating = rating.or(games.rating);
        self.points = self.points.saturating_add(points);
        self.rank = Rank::of(self.points);
        Ok(())
    }
}
