#![allow(clippy::cast_possible_truncation, reason = "the codec derives cast variant indices")]

use inkade_traits::OwnerError;

/// Why a call about listings or settings is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum AdminError {
    /// There is no contract at the address.
    NotAContract,
    /// The unit is zero, or above 2^128 / 4,000.
    BadUnit,
    /// A kind is 1 to 24 of `a-z`, `0-9` and `-`.
    BadKind,
    /// The game is in the directory already.
    AlreadyListed,
    /// The game is not in the directory.
    NotListed,
    /// The call is for the owner.
    Owner(OwnerError),
}

impl From<OwnerError> for AdminError {
    fn from(error: OwnerError) -> Self {
        Self::Owner(error)
    }
}

/// Why a call about a payment channel is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum ChannelError {
    /// The wallet has a channel already.
    AlreadyOpen,
    /// The caller has no channel.
    NoChannel,
    /// The value sent is below the least deposit.
    DepositTooLow,
    /// The expiry is not in the future.
    ExpiryInPast,
    /// The signature is not the burner's, over this manager, wallet and expiry.
    BadSignature,
    /// The burner belongs to another open channel.
    BurnerTaken,
    /// The burner is the caller, or has a channel as a wallet.
    BurnerIsWallet,
    /// The caller is, or has been, a burner.
    WalletIsBurner,
    /// The caller is not the burner of an open channel.
    NotABurner,
    /// The channel has expired.
    Expired,
    /// The amount is more than is left of today's allowance.
    OverAllowance,
    /// The amount is more than the channel holds.
    InsufficientFunds,
    /// The chain refused the transfer, as it does when too little is sent to a new account.
    TransferFailed,
}
