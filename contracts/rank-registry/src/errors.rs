#![allow(clippy::cast_possible_truncation, reason = "the codec derives cast variant indices")]

use inkade_traits::OwnerError;

/// Why a call about badges or wiring is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum RankError {
    /// The wallet has its badge already.
    AlreadyMinted,
    /// The wallet has not minted its badge.
    NoBadge,
    /// The badge shows the wallet's rank already.
    NothingToUpgrade,
    /// There is no contract at the address.
    NotAContract,
    /// The base URI is longer than 256 bytes.
    UriTooLong,
    /// The call is for the owner.
    Owner(OwnerError),
}

impl From<OwnerError> for RankError {
    fn from(error: OwnerError) -> Self {
        Self::Owner(error)
    }
}
