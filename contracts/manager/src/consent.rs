//! A burner's consent to act for a wallet.

use ink::{prelude::vec::Vec, scale::Encode};
use inkade_traits::{AccountId, Timestamp};

/// Sets these bytes apart from anything else that a key might sign.
const TAG: [u8; 14] = *b"inkade:channel";

/// The 86 bytes whose BLAKE2b-256 hash the burner signs.
pub fn consent_message(manager: &AccountId, wallet: &AccountId, expires_at: Timestamp) -> Vec<u8> {
    (TAG, manager, wallet, expires_at).encode()
}
