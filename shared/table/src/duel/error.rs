#![allow(clippy::cast_possible_truncation, reason = "the codec derives cast variant indices")]

use crate::TableError;
use inkade_rules::{MoveError, SetupError};

/// Why a call about a duel is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum DuelError {
    /// The base time is not a minute to 30 days, or the increment is above 30 days.
    BadClock,
    /// A game from a given position takes no stakes.
    StakeNotAllowed,
    /// The game would be reserved for its own creator.
    OwnOpponent,
    /// It is the other side's move.
    NotYourTurn,
    /// The deadline has passed. Only `claim_timeout` is left.
    TimeIsUp,
    /// The opponent has no draw on offer.
    NoDrawOffer,
    /// The caller's offer already stands.
    AlreadyOffered,
    /// No draw can be claimed in the position.
    NoDrawToClaim,
    /// The game cannot start from that position.
    Position(SetupError),
    /// The move is against the rules.
    Move(MoveError),
    /// The table refused.
    Table(TableError),
}

impl From<SetupError> for DuelError {
    fn from(error: SetupError) -> Self {
        Self::Position(error)
    }
}

impl From<MoveError> for DuelError {
    fn from(error: MoveError) -> Self {
        Self::Move(error)
    }
}

impl From<TableError> for DuelError {
    fn from(error: TableError) -> Self {
        Self::Table(error)
    }
}
