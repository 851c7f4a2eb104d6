#![allow(clippy::cast_possible_truncation, reason = "the codec derives cast variant indices")]

use inkade_rules::klondike::CardError;
use inkade_table::{chance::ChanceError, TableError};

/// Why a call about a game of solitaire is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum SolitaireError {
    /// No dealer is listed, so only casual games can be played.
    NoDealer,
    /// The value sent is not exactly the dealer's price.
    WrongPrice,
    /// The wallet has a committed game that has not ended.
    AlreadyPlaying,
    /// The caller is not a listed dealer, or not this game's.
    NotDealer,
    /// A player cannot deal their own game.
    OwnDealer,
    /// The game is not at the stage for this.
    WrongPhase,
    /// A call has 1 to 128 moves, and a live game 2,000 at most.
    BadMoveCount,
    /// The move is against the rules.
    Move(CardError),
    /// The commitment or the link is refused.
    Chance(ChanceError),
    /// The table refused.
    Table(TableError),
}

/// Why a dealer's settlement of a live game is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum SettleError {
    /// The game's move key has not signed that transcript.
    BadSignature,
    /// The player has posted more of the game than that transcript has.
    StaleTranscript,
    /// The game refused.
    Game(SolitaireError),
}

impl From<SolitaireError> for SettleError {
    fn from(error: SolitaireError) -> Self {
        Self::Game(error)
    }
}

impl From<CardError> for SolitaireError {
    fn from(error: CardError) -> Self {
        Self::Move(error)
    }
}

impl From<ChanceError> for SolitaireError {
    fn from(error: ChanceError) -> Self {
        Self::Chance(error)
    }
}

impl From<TableError> for SolitaireError {
    fn from(error: TableError) -> Self {
        Self::Table(error)
    }
}
