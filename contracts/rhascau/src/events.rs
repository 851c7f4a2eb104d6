//! The events of a race, beside those of the table and of hash chains.

use crate::{Heat, Presence, Step};
use ink::prelude::vec::Vec;
use inkade_table::chance::Link;
use inkade_traits::{BlockNumber, GameId};

/// A race was created. The creator's `Joined` follows.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Created {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// Its terms and its starting position.
    pub game: Heat,
}

/// A seat played its turn, or a part of it.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Played {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// Who played.
    pub seat: u8,
    /// In which round.
    pub round: u8,
    /// The link that began the turn, if this call did.
    pub link: Option<Link>,
    /// The rolls, and what was done with each.
    pub steps: Vec<Step>,
    /// The block of the game's previous event with this field, or else of its `Created`.
    pub previous_block: BlockNumber,
}

/// A seat was marked absent, came back, finished sitting out, or resigned.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct PresenceChanged {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// The seat.
    pub seat: u8,
    /// How it stands now.
    pub presence: Presence,
    /// The block of the game's previous event with this field, or else of its `Created`.
    pub previous_block: BlockNumber,
}
