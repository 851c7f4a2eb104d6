//! Hashes and signatures, by the host functions that every chain of ours has.

use crate::AccountId;

/// The BLAKE2b-256 hash of some bytes.
#[cfg(not(feature = "off-chain"))]
pub fn hash(bytes: &[u8]) -> [u8; 32] {
    let mut hash = [0; 32];
    ink::env::hash_bytes::<ink::env::hash::Blake2x256>(bytes, &mut hash);
    hash
}

/// The BLAKE2b-256 hash of some bytes. A browser has no host function for it, and
/// ink!'s own stand-in is too slow for whole hash chains.
#[cfg(feature = "off-chain")]
pub fn hash(bytes: &[u8]) -> [u8; 32] {
    let hash = blake2b_simd::Params::new().hash_length(32).hash(bytes);
    hash.as_bytes().try_into().expect("the length is 32")
}

/// The account whose ECDSA key signed the hash of a message. Such an account is the
/// hash of its public key. Aleph Zero cannot verify sr25519 in a contract.
pub fn signer_of(message: &[u8], signature: &[u8; 65]) -> Option<AccountId> {
    let mut key = [0; 33];
    ink::env::ecdsa_recover(signature, &hash(message), &mut key).ok()?;
    Some(hash(&key).into())
}
