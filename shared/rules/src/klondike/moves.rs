//! The moves, and why one may be refused.

#![allow(clippy::cast_possible_truncation, reason = "the codec derives cast variant indices")]

use scale::{Decode, Encode};

/// A move. Columns are numbered 0 to 6, and piles 0 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
#[allow(missing_docs, reason = "each field is a place, or a number of cards")]
pub enum Move {
    /// Turns the next card of the deck.
    Open,
    /// Brings the oldest card of a fully open deck to its top.
    Rotate,
    /// The deck's top card to a column.
    DeckToColumn { to: u8 },
    /// The deck's top card to a pile.
    DeckToPile { to: u8 },
    /// A column's top card to a pile.
    ColumnToPile { from: u8, to: u8 },
    /// So many of a column's face-up cards to another column.
    ColumnToColumn { from: u8, to: u8, cards: u8 },
    /// A pile's top card to a column.
    PileToColumn { from: u8, to: u8 },
}

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum CardError {
    /// There are only seven columns and four piles.
    NoSuchPlace,
    /// There is no face-up card to move.
    EmptySource,
    /// The column does not have that number of face-up cards.
    WrongCount,
    /// The cards are in that column already.
    SameColumn,
    /// Columns alternate red and black.
    WrongColour,
    /// Columns build down by one, and piles up by one.
    WrongRank,
    /// A pile keeps to one suit.
    WrongSuit,
    /// Only a King fills an empty column.
    NotAKing,
    /// Only an Ace starts a pile.
    NotAnAce,
    /// Every card of the deck is open already.
    DeckAllOpen,
    /// The deck rotates only once all of its cards are open.
    DeckNotOpen,
    /// A card is waiting to be turned, so the move that uncovers it must be the last of its list.
    CardDue,
    /// There are still hidden cards, or cards in the deck.
    NotSolved,
}

/// Where a move takes cards from, or puts them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// The open cards of the deck.
    Deck,
    /// A column.
    Column(u8),
    /// A pile.
    Pile(u8),
}

impl Move {
    /// The source, the target and the number of cards of a move that carries cards.
    pub fn route(self) -> Option<(Place, Place, u8)> {
        Some(match self {
            Self::Open | Self::Rotate => return None,
            Self::DeckToColumn { to } => (Place::Deck, Place::Column(to), 1),
            Self::DeckToPile { to } => (Place::Deck, Place::Pile(to), 1),
            Self::ColumnToPile { from, to } => (Place::Column(from), Place::Pile(to), 1),
            Self::ColumnToColumn { from, to, cards } => {
                (Place::Column(from), Place::Column(to), cards)
            }
            Self::PileToColumn { from, to } => (Place::Pile(from), Place::Column(to), 1),
        })
    }
}
