//! The events of solitaire, beside those of the table and of hash chains.

use crate::Deal;
use ink::prelude::vec::Vec;
use inkade_rules::klondike::{Card, Move};
use inkade_table::chance::Link;
use inkade_traits::{AccountId, Balance, BlockNumber, GameId};

/// A game was created. The player's `Joined` follows.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Created {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// Its terms.
    pub game: Deal,
}

/// The player cut the deck.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Cut {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// The player's number.
    pub cut: u64,
}

/// The cards that were due were turned.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Dealt {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// The dealer's link, or `None` if the game is casual from now on.
    pub link: Option<Link>,
    /// The cards, from left to right.
    pub turned: Vec<Card>,
    /// The block of the game's previous event with this field, or else of its `Created`.
    pub previous_block: BlockNumber,
}

/// The player made moves.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Played {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// The moves.
    pub actions: Vec<Move>,
    /// The card that they turned in a casual game.
    pub turned: Vec<Card>,
    /// The block of the game's previous event with this field, or else of its `Created`.
    pub previous_block: BlockNumber,
}

/// A live game was dealt and played from its start, for a contest or for its settlement.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Replayed {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// Whether the dealer has sent it, so that it stands.
    pub is_settled: bool,
    /// All the moves.
    pub actions: Vec<Move>,
    /// The last link, from which the earlier ones follow.
    pub link: Link,
    /// All the cards, in the order of their turning.
    pub turned: Vec<Card>,
    /// The block of the game's previous event with this field, or else of its `Created`.
    pub previous_block: BlockNumber,
}

/// The owner listed or removed a dealer.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct DealerListed {
    /// The dealer.
    pub dealer: AccountId,
    /// Whether it may accept games from now on.
    pub listed: bool,
}

/// The owner set the dealer's price.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct PriceSet {
    /// What a committed game costs from now on.
    pub price: Balance,
}
