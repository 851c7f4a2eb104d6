#![allow(clippy::cast_possible_truncation, reason = "the codec derives cast variant indices")]

use crate::{duel::DuelError, TableError};

/// Why a transcript is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum LiveError {
    /// The game is not live, or its transcript has been answered, or it has no referee to rule.
    NotLive,
    /// The transcript has more than 400 signed turns.
    TooLong,
    /// A move key, or the referee, did not sign this transcript of this game.
    BadSignature,
    /// A turn is not that seat's to take, or does nothing, or follows the end.
    BadTurn,
    /// A turn states a time that its seat cannot have left.
    BadTime,
    /// The sender is to move, and must add a turn.
    TurnMissing,
    /// An answer must be a signed ending, or have more signed turns than what it answers.
    Stale,
    /// The duel refused.
    Duel(DuelError),
}

impl From<DuelError> for LiveError {
    fn from(error: DuelError) -> Self {
        Self::Duel(error)
    }
}

impl From<TableError> for LiveError {
    fn from(error: TableError) -> Self {
        Self::Duel(error.into())
    }
}
