#![allow(clippy::cast_possible_truncation, reason = "the codec derives cast variant indices")]

use inkade_traits::{ManagerError, OwnerError};

/// Why a call about seats, money or settings is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum TableError {
    /// No game has this id.
    NoSuchGame,
    /// The owner has paused the creation of games.
    Paused,
    /// The game still waits for players.
    NotStarted,
    /// The game has begun, so seats can no longer be taken or left.
    AlreadyStarted,
    /// The game has ended.
    GameOver,
    /// The game has not ended.
    NotOver,
    /// The lobby has expired.
    LobbyExpired,
    /// The game is reserved for other wallets.
    NotInvited,
    /// The wallet already has a seat in this game.
    AlreadySeated,
    /// The value sent is less than the game's least stake.
    StakeTooLow,
    /// The caller is neither a wallet nor a session key of this game.
    NotSeated,
    /// The caller's session key has expired.
    KeyExpired,
    /// The account already acts for a seat of this game.
    KeyInUse,
    /// Only the seat's wallet may do this, not its session key.
    WalletOnly,
    /// The deadline has not passed.
    TooEarly,
    /// The game earns no points, so there is nothing to report.
    Unranked,
    /// The result has been reported before.
    AlreadyReported,
    /// The caller has no credit.
    NothingToWithdraw,
    /// The chain refused the transfer. The credit is kept.
    TransferFailed,
    /// The fee is above 5%.
    FeeTooHigh,
    /// A time limit is outside its range.
    BadTimeLimit,
    /// The manager's address does not answer as a manager.
    ManagerUnreachable,
    /// The manager refused.
    Manager(ManagerError),
    /// The call is for the owner.
    Owner(OwnerError),
}

impl From<ManagerError> for TableError {
    fn from(error: ManagerError) -> Self {
        Self::Manager(error)
    }
}

impl From<OwnerError> for TableError {
    fn from(error: OwnerError) -> Self {
        Self::Owner(error)
    }
}
