//! A tournament's own events. It also has `Joined`, `Left`, `Ended` and `Paid`, as a game does.

use crate::Terms;
use ink::prelude::vec::Vec;
use inkade_rules::tournament::{Board, Score};
use inkade_traits::{AccountId, Balance, GameId};

/// A tournament is open for entries.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Announced {
    /// The tournament.
    #[ink(topic)]
    pub id: GameId,
    /// Its terms.
    pub terms: Terms,
}

/// A wallet has added to the pot.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Sponsored {
    /// The tournament.
    #[ink(topic)]
    pub id: GameId,
    /// The sponsor.
    pub wallet: AccountId,
    /// What it has added.
    pub amount: Balance,
}

/// A round has begun. From the first on, the seats are in the order of the ratings.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Paired {
    /// The tournament.
    #[ink(topic)]
    pub id: GameId,
    /// The round, from 1.
    pub round: u8,
    /// Which seats meet.
    pub boards: Vec<Board>,
}

/// A board has its table.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Registered {
    /// The tournament.
    #[ink(topic)]
    pub id: GameId,
    /// The seats that meet.
    pub board: Board,
    /// The table, in the game's contract.
    pub game: GameId,
}

/// A board has its result.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Scored {
    /// The tournament.
    #[ink(topic)]
    pub id: GameId,
    /// The seats that met.
    pub board: Board,
    /// The result.
    pub score: Score,
}

/// A player has withdrawn of their own will.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Withdrew {
    /// The tournament.
    #[ink(topic)]
    pub id: GameId,
    /// The player's seat.
    pub seat: u8,
}
