//! The events of every game. `Created` and `Played` are each game's own.

use crate::{End, Settings};
use inkade_traits::{AccountId, Balance, GameId, SessionKey};

/// A player took a seat. The creator of a game is the first.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Joined {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// The player.
    #[ink(topic)]
    pub wallet: AccountId,
    /// The seat's number, from 0.
    pub seat: u8,
    /// What the player put in.
    pub stake: Balance,
}

/// A seat was given up before the game began. Later seats move down by one.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Left {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// The seat.
    pub seat: u8,
}

/// A wallet replaced or removed the session key of its seat.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct SeatKeySet {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// The seat.
    pub seat: u8,
    /// Its key from now on.
    pub key: Option<SessionKey>,
}

/// A game ended.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Ended {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// Who won, why and when.
    pub end: End,
}

/// Money went to an account, or to its credit.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Paid {
    /// The game, or 0 for a withdrawal.
    #[ink(topic)]
    pub id: GameId,
    /// Whose money it is.
    pub wallet: AccountId,
    /// How much.
    pub amount: Balance,
    /// Whether it waits for `withdraw`, as fees and failed payouts do.
    pub credited: bool,
}

/// The owner changed the settings.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Configured {
    /// The settings for games created from now on.
    pub settings: Settings,
}
