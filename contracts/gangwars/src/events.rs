//! The events of a battle, beside those of the table and of hash chains.

use crate::Fight;
use ink::prelude::vec::Vec;
use inkade_rules::{
    gangwars::{Fighter, Round},
    Seed,
};
use inkade_traits::{AccountId, BlockNumber, GameId};

/// A battle was created.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Created {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// Its terms and its deadline.
    pub game: Fight,
}

/// The seat that was just taken got its fighter.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Enlisted {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// The character, its boost and its threshold for medic kits.
    pub fighter: Fighter,
}

/// The teams were made.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Started {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// The seed of everything from here on.
    pub seed: Seed,
    /// Each seat's team.
    pub teams: Vec<u8>,
    /// The team that attacks first.
    pub first_team: u8,
    /// The block of the game's previous event with this field, or else of its `Created`.
    pub previous_block: BlockNumber,
}

/// A round was fought.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Played {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// All that happened in it.
    pub round: Round,
    /// The block of the game's previous event with this field, or else of its `Created`.
    pub previous_block: BlockNumber,
}

/// The owner named the attestor.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct AttestorSet {
    /// Whose signatures count from now on.
    pub attestor: Option<AccountId>,
}
