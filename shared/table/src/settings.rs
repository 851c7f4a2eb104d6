//! What the owner may change. A game keeps the fee and limits that it was created with.

use crate::TableError;
use core::ops::RangeInclusive;
use inkade_rules::require;
use inkade_traits::{AccountId, GameId, Ownership, Timestamp};

const MINUTE: u32 = 60;
const DAY: u32 = 24 * 60 * MINUTE;

/// Seconds, in the unit of timestamps.
pub fn millis(seconds: u32) -> Timestamp {
    Timestamp::from(seconds).wrapping_mul(1000)
}

/// The owner's settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", derive(ink::storage::traits::StorageLayout))]
pub struct Settings {
    /// Whose credit the fees are.
    pub fee_account: AccountId,
    /// The fee on the losers' stakes, in hundredths of a percent. 500 at most.
    pub fee_bps: u16,
    /// How long a game waits for players: a minute to 30 days.
    pub lobby_seconds: u32,
    /// How long a game waits for a first move, an opening link or a dealer: a minute to 30 days.
    pub grace_seconds: u32,
    /// Whether `create` is refused. Existing games go on.
    pub paused: bool,
}

impl Settings {
    /// The highest fee, 5%.
    pub const MAX_FEE_BPS: u16 = 500;

    /// The range of every time limit, in seconds. The least leaves time for a
    /// transaction to land; the most keeps a stake from being locked for long.
    pub const TIME_LIMITS: RangeInclusive<u32> = MINUTE..=30 * DAY;

    /// A fee of 2%, lobbies of a day, and ten minutes for a first move.
    pub fn new(fee_account: AccountId) -> Self {
        Self {
            fee_account,
            fee_bps: 200,
            lobby_seconds: DAY,
            grace_seconds: 10 * MINUTE,
            paused: false,
        }
    }

    pub(crate) fn check(&self) -> Result<(), TableError> {
        require(self.fee_bps <= Self::MAX_FEE_BPS, TableError::FeeTooHigh)?;
        require(
            Self::TIME_LIMITS.contains(&self.lobby_seconds)
                && Self::TIME_LIMITS.contains(&self.grace_seconds),
            TableError::BadTimeLimit,
        )
    }
}

/// Everything about a game contract that is not about one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", derive(ink::storage::traits::StorageLayout))]
pub struct Config {
    /// The owner, and any proposed one.
    pub ownership: Ownership,
    /// The manager. It never changes.
    pub manager: AccountId,
    /// The owner's settings.
    pub settings: Settings,
    /// How many games have been created, which is also the id of the newest.
    pub games: GameId,
}
