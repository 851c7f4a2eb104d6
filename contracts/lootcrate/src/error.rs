#![allow(clippy::cast_possible_truncation, reason = "the codec derives cast variant indices")]

use inkade_traits::OwnerError;

/// Why a call about the crates' wiring is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum AdminError {
    /// There is no contract at the address.
    NotAContract,
    /// The call is for the owner.
    Owner(OwnerError),
}

impl From<OwnerError> for AdminError {
    fn from(error: OwnerError) -> Self {
        Self::Owner(error)
    }
}
