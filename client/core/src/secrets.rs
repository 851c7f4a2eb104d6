//! Hash chains and move keys, derived so that the wallet's key can always make them again.
//! `docs/randomness.md` has the byte layouts and test vectors.

use crate::address::bytes;
use anyhow::{Context, Result};
use ink::scale::Encode;
use inkade_table::chance::{step, Commitment, Link};
use inkade_traits::{hash as blake2, AccountId};
use std::ops::Deref;

/// The links of a chain before its commitment. The longest game, a race, takes 201.
pub const LINKS: usize = 256;

/// The first half of a salt. It names the root that made the chain.
pub type Label = [u8; 16];

/// The purpose of the wallet's secret from which its roots come.
pub const ROOTS_PURPOSE: &str = "inkade-secrets";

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

/// A wallet's key, as far as secrets need it.
pub trait WalletKey {
    /// A secret for a purpose, which only this key can work out, and always can.
    fn derive_secret(&self, purpose: &str) -> [u8; 32];
}

impl<K: Deref<Target: WalletKey>> WalletKey for K {
    fn derive_secret(&self, purpose: &str) -> [u8; 32] {
        (**self).derive_secret(purpose)
    }
}

/// Whoever has the roots of an account.
pub trait Secrets {
    /// The account.
    fn owner(&self) -> AccountId;

    /// The root with a label, or with none the one for new games.
    fn root(&self, label: Option<Label>) -> Result<Root>;

    /// Commits to a new hash chain. `fresh` must never have been used before.
    fn commit(&self, contract: AccountId, fresh: [u8; 16]) -> Result<Commitment> {
        Ok(self.root(None)?.commit(contract, self.owner(), fresh))
    }

    /// The link to reveal next, of one of the account's chains.
    fn next_link(&self, contract: AccountId, chain: &Commitment) -> Result<Link> {
        self.root(Some(label_of(&chain.salt)))?.next_link(contract, self.owner(), chain)
    }

    /// The secret of the move key that a salt stands for.
    fn move_seed(&self, contract: AccountId, salt: &[u8; 32]) -> Result<[u8; 32]> {
        let root = self.root(Some(label_of(salt)))?;
        Ok(blake2(&(b"inkade:move-key", root.secret, contract, salt).encode()))
    }
}

impl<S: Deref<Target: Secrets>> Secrets for S {
    fn owner(&self) -> AccountId {
        (**self).owner()
    }

    fn root(&self, label: Option<Label>) -> Result<Root> {
        (**self).root(label)
    }
}

impl Root {
    /// A wallet's root for a label.
    pub fn derive(wallet: &impl WalletKey, label: Label) -> Self {
        Self::from_secret(wallet.derive_secret(ROOTS_PURPOSE), label)
    }

    /// The same, from the wallet's secret for [`ROOTS_PURPOSE`].
    pub fn from_secret(secret: [u8; 32], label: Label) -> Self {
        Self { label, secret: blake2(&(secret, label).encode()) }
    }

    /// The root that a wallet lends to a burner.
    pub fn for_burner(wallet: &impl WalletKey, burner: AccountId) -> Self {
        Self::derive(wallet, label_of(&bytes(burner)))
    }

    /// A salt that names this root. `fresh` must never have been used before.
    pub fn salt(&self, fresh: [u8; 16]) -> [u8; 32] {
        std::array::from_fn(|index| [self.label, fresh][index / 16][index % 16])
    }

    /// Commits to a new chain. `fresh` must never have been used before.
    pub fn commit(&self, contract: AccountId, owner: AccountId, fresh: [u8; 16]) -> Commitment {
        let salt = self.salt(fresh);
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
