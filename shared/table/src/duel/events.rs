//! The events of a duel, beside those of [every game](crate::events).

use super::{live::Turn, DuelView};
use ink::prelude::vec::Vec;
use inkade_traits::{BlockNumber, GameId, Text};

/// A game was created. The creator's `Joined` follows.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Created {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// Its terms and its starting position.
    pub game: DuelView,
}

/// A move was made.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Played {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// Who moved.
    pub seat: u8,
    /// The move's number among both sides' moves, from 1.
    pub ply: u32,
    /// The move.
    pub action: Text,
    /// The mover's milliseconds after the move.
    pub time_left: u64,
    /// The block of the game's previous `Played` or `Settled`, or else of its `Created`.
    pub previous_block: BlockNumber,
}

/// A player offered a draw.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct DrawOffered {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// Who offered.
    pub seat: u8,
}

/// A live game's transcript has reached the chain. It replaces any earlier one, and any moves.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Settled {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// Who sent it, or in a ruling the seat of the last turn.
    pub seat: u8,
    /// Every turn from the start.
    pub turns: Vec<Turn>,
    /// The block of the game's previous `Settled` or `Played`, or else of its `Created`.
    pub previous_block: BlockNumber,
}
