//! Hash chains, derived so that the wallet's key can always make them again.
//! `docs/randomness.md` has the byte layouts and test vectors.

use crate::chain::{blake2, bytes, Signer};
use anyhow::{anyhow, Context, Result};
use ink::scale::Encode;
use inkade_table::chance::{step, Commitment, Link};
use inkade_traits::AccountId;

/// The links of a chain before its commitment. The longest game, a race, takes 201.
pub const LINKS: usize = 256;

/// The first half of a salt. It names the root that made the chain.
pub type Label = [u8; 16];

/// The label of chains that are made with no burner at hand.
pub const WALLET_LABEL: Label = [0; 16];

/// What some of a wallet's chains are derived from. Each burner is lent a root of its
/// own, so a stolen one tells nothing about games begun after its channel has closed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Root {
    /// What the salts of its chains begin with.
    pub label: Label,
    /// The secret.
    pub secret: [u8; 32],
}

impl std::fmt::Debug for Root {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Root({})", hex::encode(self.label))
    }
}

/// The label of a salt, or of the chains of a burner with this account.
pub fn label_of(bytes: &[u8; 32]) -> Label {
    std::array::from_fn(|index| bytes[index])
}

/// Bytes that nobody can guess.
pub fn random<const N: usize>() -> Result<[u8; N]> {
    let mut bytes = [0; N];
    getrandom::getrandom(&mut bytes)
        .map_err(|error| anyhow!("this computer gives no randomness: {error}"))?;
    Ok(bytes)
}

impl Root {
    /// A wallet's root for a label.
    pub fn derive(wallet: &Signer, label: Label) -> Self {
        Self { label, secret: blake2(&(wallet.derive_secret("inkade-secrets"), label).encode()) }
    }

    /// The root that a wallet lends to a burner.
    pub fn for_burner(wallet: &Signer, burner: AccountId) -> Self {
        Self::derive(wallet, label_of(&bytes(burner)))
    }

    /// Commits to a new chain. `fresh` must never have been used before.
    pub fn commit(&self, contract: AccountId, owner: AccountId, fresh: [u8; 16]) -> Commitment {
        let salt = std::array::from_fn(|index| [self.label, fresh][index / 16][index % 16]);
        Commitment { head: self.chain(contract, owner, &salt)[LINKS], salt }
    }

    /// The link to reveal next, for a chain as the contract shows it now.
    pub fn next_link(
        &self,
        contract: AccountId,
        owner: AccountId,
        commitment: &Commitment,
    ) -> Result<Link> {
        let chain = self.chain(contract, owner, &commitment.salt);
        let pair = chain.windows(2).find(|pair| pair[1] == commitment.head);
        Ok(pair
            .context("this key did not make that hash chain for this contract, or it is used up")?
            [0])
    }

    fn chain(&self, contract: AccountId, owner: AccountId, salt: &[u8; 32]) -> Vec<Link> {
        let first = blake2(&(b"inkade:secret", self.secret, contract, salt).encode());
        std::iter::successors(Some(first), |link| Some(step(&owner, link)))
            .take(LINKS + 1)
            .collect()
    }
}
