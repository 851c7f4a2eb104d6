//! A burner's consent to act for a wallet.
//!
//! It is an ECDSA signature, because Aleph Zero cannot verify sr25519 in a contract.

use ink::{env::hash::Blake2x256, prelude::vec::Vec, scale::Encode};
use inkade_traits::{AccountId, Timestamp};

/// Sets these bytes apart from anything else that a key might sign.
const TAG: [u8; 14] = *b"inkade:channel";

/// The 86 bytes whose BLAKE2b-256 hash the burner signs.
pub fn consent_message(manager: &AccountId, wallet: &AccountId, expires_at: Timestamp) -> Vec<u8> {
    (TAG, manager, wallet, expires_at).encode()
}

/// The account that signed a message. An ECDSA account is the hash of its public key.
pub(crate) fn signer(message: &[u8], signature: &[u8; 65]) -> Option<AccountId> {
    let mut key = [0; 33];
    ink::env::ecdsa_recover(signature, &hash(message), &mut key).ok()?;
    Some(hash(&key).into())
}

fn hash(bytes: &[u8]) -> [u8; 32] {
    let mut hash = [0; 32];
    ink::env::hash_bytes::<Blake2x256>(bytes, &mut hash);
    hash
}
