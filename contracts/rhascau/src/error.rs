#![allow(clippy::cast_possible_truncation, reason = "the codec derives cast variant indices")]

use inkade_rules::rhascau::ActionError;
use inkade_table::{chance::ChanceError, TableError};

/// Why a call about a race is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum RhascauError {
    /// A turn's time limit is not a minute to an hour.
    BadTurnLimit,
    /// A reserved race names exactly three other wallets.
    BadInvitations,
    /// All pay the same stake, and the value sent is more.
    StakeTooHigh,
    /// The race is not at the stage for this.
    WrongPhase,
    /// It is not the caller's turn.
    NotYourTurn,
    /// The call has neither a link nor an action.
    NothingPlayed,
    /// The turn ended before the last of the actions.
    TurnOver,
    /// The caller's seat is not absent.
    NotAbsent,
    /// The caller has resigned.
    Resigned,
    /// The move is against the rules.
    Move(ActionError),
    /// The commitment or the link is refused.
    Chance(ChanceError),
    /// The table refused.
    Table(TableError),
}

impl From<ActionError> for RhascauError {
    fn from(error: ActionError) -> Self {
        Self::Move(error)
    }
}

impl From<ChanceError> for RhascauError {
    fn from(error: ChanceError) -> Self {
        Self::Chance(error)
    }
}

impl From<TableError> for RhascauError {
    fn from(error: TableError) -> Self {
        Self::Table(error)
    }
}
