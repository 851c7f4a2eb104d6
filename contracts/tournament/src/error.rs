#![allow(clippy::cast_possible_truncation, reason = "the codec derives cast variant indices")]

use inkade_table::TableError;

/// Why a call about a tournament is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum TournamentError {
    /// The title is empty, or longer than 64 bytes.
    BadTitle,
    /// A Swiss has 1 to 32 rounds.
    BadRounds,
    /// There must be 1 to 16 prizes, none larger than the one before, that add up to 100%.
    BadPrizes,
    /// The game does not take that clock, or a round could last over a year with it.
    BadClock,
    /// The start must be within the next year.
    BadStart,
    /// The time to come to a board must be a minute or more, and with a referee two at most.
    BadWindow,
    /// More wallets are invited than can play.
    TooManyInvited,
    /// The game is no active, rated duel of this manager's, or it takes no referee.
    NotADuel,
    /// The game is paused, or its tables close before the time to come to a board is over.
    GameClosed,
    /// The value sent is more than the entry fee.
    FeeTooMuch,
    /// The tournament is full.
    Full,
    /// A gift must be above zero, and with 16 sponsors above the least of theirs.
    GiftTooSmall,
    /// The player has withdrawn.
    Withdrawn,
    /// The caller did not open that table, or has no board in this round that lacks one.
    NotYourBoard,
    /// The table's players, sides, clock, referee, stakes or start are not those of the board.
    WrongTable,
    /// The table was opened before the round, has ended, or counts for another board.
    StaleTable,
    /// The opponent would not have time to come to that table.
    TooLate,
    /// The tournament's own table refused.
    Table(TableError),
}

impl From<TableError> for TournamentError {
    fn from(error: TableError) -> Self {
        Self::Table(error)
    }
}
