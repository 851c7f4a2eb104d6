//! Keys. Nothing here prints a secret.

use super::{blake2, Embedded, TOKEN};
use anyhow::{anyhow, ensure, Result};
use inkade_core::{
    address::{bytes, Address},
    site::Proof,
};
use inkade_traits::AccountId;
use schnorrkel::{derive::ChainCode, ExpansionMode};
use std::fmt;
use subxt::utils::MultiSignature;
use subxt_signer::{ecdsa, sr25519, DeriveJunction, SecretUri};

/// A key that signs transactions.
#[derive(Clone)]
pub enum Signer {
    /// The usual kind for a wallet.
    Sr25519(sr25519::Keypair),
    /// The same kind, from an export that has no seed.
    Imported(schnorrkel::Keypair),
    /// The kind that a burner must be.
    Ecdsa(ecdsa::Keypair),
}

impl Signer {
    /// An sr25519 key from a secret URI, as `cargo contract --suri` takes it: a
    /// phrase or a hex seed, with any derivations, or `//Alice`. A seed may lack its `0x`.
    pub fn from_suri(suri: &str) -> Result<Self> {
        // The library's own errors can quote the secret.
        let bad = || anyhow!("the secret is not a valid phrase, 0x seed or //derivation");
        let suri = Some(suri.trim()).filter(|suri| !suri.is_empty()).ok_or_else(bad)?;
        let digits = suri.strip_prefix("0x").or(suri.strip_prefix("0X")).unwrap_or(suri);
        let seed = digits.split('/').next().unwrap_or_default();
        let is_hex = !seed.is_empty() && seed.bytes().all(|letter| letter.is_ascii_hexdigit());
        ensure!(
            !is_hex || seed.len() == 64,
            "a hex seed has 64 digits, and this has {}",
            seed.len()
        );
        let suri = if is_hex { &format!("0x{digits}") } else { suri };
        let uri: SecretUri = suri.parse().map_err(|_| bad())?;
        sr25519::Keypair::from_uri(&uri).map(Self::Sr25519).map_err(|_| bad())
    }

    /// An ECDSA key from its 32 secret bytes.
    pub fn from_seed(seed: [u8; 32]) -> Result<Self> {
        ecdsa::Keypair::from_seed(seed)
            .map(Self::Ecdsa)
            .map_err(|_| anyhow!("the seed is not a valid ECDSA key"))
    }

    /// A key that anyone can derive from its name. For the embedded chain alone.
    pub fn named(name: &str) -> Self {
        Self::from_seed(blake2(name.as_bytes())).expect("all but 1 in 2^128 hashes are keys")
    }

    /// A [named](Self::named) key, given 1,000 tokens.
    pub fn funded(chain: &mut Embedded, name: &str) -> Self {
        let signer = Self::named(name);
        chain.set_balance(bytes(signer.account()), 1_000 * TOKEN);
        signer
    }

    /// The key's account.
    pub fn account(&self) -> AccountId {
        match self {
            Self::Sr25519(pair) => pair.public_key().0.into(),
            Self::Imported(pair) => pair.public.to_bytes().into(),
            Self::Ecdsa(pair) => blake2(&pair.public_key().0).into(),
        }
    }

    /// The public key.
    pub fn public_key(&self) -> Vec<u8> {
        match self {
            Self::Sr25519(pair) => pair.public_key().0.into(),
            Self::Imported(pair) => pair.public.to_bytes().into(),
            Self::Ecdsa(pair) => pair.public_key().0.into(),
        }
    }

    /// Whether a signature of a message is that of a public key of either kind.
    pub fn verify(key: &[u8], message: &[u8], signature: &[u8]) -> bool {
        match (key.try_into(), signature.try_into(), key.try_into(), signature.try_into()) {
            (Ok(key), Ok(signature), ..) => {
                sr25519::verify(&sr25519::Signature(signature), message, &sr25519::PublicKey(key))
            }
            (.., Ok(key), Ok(signature)) => {
                ecdsa::verify(&ecdsa::Signature(signature), message, &ecdsa::PublicKey(key))
            }
            _ => false,
        }
    }

    /// A secret that only this key can work out, and always can: the hash of the public
    /// key of its hard derivation `//purpose`, which is never used to sign.
    pub fn derive_secret(&self, purpose: &str) -> [u8; 32] {
        let path = [DeriveJunction::hard(purpose)];
        match self {
            Self::Sr25519(pair) => blake2(&pair.derive(path).public_key().0),
            Self::Imported(pair) => {
                let (seed, _) =
                    pair.hard_derive_mini_secret_key(Some(ChainCode(*path[0].inner())), b"");
                blake2(&seed.expand_to_public(ExpansionMode::Ed25519).to_bytes())
            }
            Self::Ecdsa(pair) => {
                blake2(&pair.derive(path).expect("a hard derivation works").public_key().0)
            }
        }
    }

    /// Signs a message as a contract can check it, which only an ECDSA key can.
    pub fn sign_for_contract(&self, message: &[u8]) -> Result<[u8; 65]> {
        match self {
            Self::Ecdsa(pair) => Ok(pair.sign(message).0),
            Self::Sr25519(_) | Self::Imported(_) => {
                Err(anyhow!("a burner or an attestor must be an ECDSA key"))
            }
        }
    }

    /// Gives a wallet's word to a site, as its own key or as its burner.
    pub fn prove(&self, wallet: AccountId, message: &[u8]) -> Proof {
        let signature = match self.sign(message) {
            MultiSignature::Sr25519(bytes) | MultiSignature::Ed25519(bytes) => bytes.into(),
            MultiSignature::Ecdsa(bytes) => bytes.into(),
        };
        Proof { wallet: Address(wallet), key: self.public_key(), signature }
    }

    /// Signs a message. ECDSA signs its BLAKE2b-256 hash.
    pub fn sign(&self, message: &[u8]) -> MultiSignature {
        match self {
            Self::Sr25519(pair) => MultiSignature::Sr25519(pair.sign(message).0),
            Self::Imported(pair) => {
                MultiSignature::Sr25519(pair.sign_simple(b"substrate", message).to_bytes())
            }
            Self::Ecdsa(pair) => MultiSignature::Ecdsa(pair.sign(message).0),
        }
    }
}

impl fmt::Debug for Signer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Signer({})", Address(self.account()))
    }
}

impl inkade_core::secrets::WalletKey for Signer {
    fn derive_secret(&self, purpose: &str) -> [u8; 32] {
        self.derive_secret(purpose)
    }
}
