//! A signed transaction, and what can become of it.

use crate::{
    address::Address,
    call::Emitted,
    error::{Cause, ChainError, Fault},
};
use inkade_traits::{hash, Balance, BlockNumber};
use serde::{Deserialize, Serialize};

/// For how many blocks a transaction is valid. It must be a power of two.
pub const LIFETIME: BlockNumber = 64;

/// How often a transaction is signed anew when others keep taking its nonce.
pub const ATTEMPTS: usize = 8;

/// The block from which a new transaction is valid. No fork can take a final one, so it is that,
/// unless finality is so far behind that the transaction would be born old.
pub fn anchor(best: BlockNumber, settled: BlockNumber) -> BlockNumber {
    settled.max(best.saturating_sub(LIFETIME / 2))
}

/// A signed transaction. Sending it again cannot make it happen twice.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[ink::scale_derive(Encode, Decode)]
pub struct Transaction {
    /// Its bytes.
    #[serde(with = "hex")]
    pub extrinsic: Vec<u8>,
    /// The block after which it is valid: its [`anchor`].
    pub signed_at: BlockNumber,
    /// For how many blocks it is valid.
    #[serde(default = "usual_lifetime")]
    pub lifetime: BlockNumber,
    /// Who signed it.
    pub signer: Address,
    /// Its place among that account's transactions. Only one can have it.
    pub nonce: u64,
    /// The runtime for which it was signed. Version 1 did not note that.
    pub spec_version: Option<u32>,
}

fn usual_lifetime() -> BlockNumber {
    LIFETIME
}

impl Transaction {
    /// The last block that can have it.
    pub fn last_block(&self) -> BlockNumber {
        self.signed_at.saturating_add(self.lifetime)
    }

    /// Whether it was signed for an earlier runtime than this, which would refuse it.
    pub fn is_before(&self, spec_version: u32) -> bool {
        self.spec_version.is_some_and(|own| own < spec_version)
    }

    /// The error for when its outcome could not be found out.
    pub fn unconfirmed(&self, cause: impl ToString) -> ChainError {
        let hash = format!("0x{}", hex::encode(hash(&self.extrinsic)));
        ChainError::Unconfirmed { cause: cause.to_string(), hash }
    }
}

/// A transaction that a block has, and that did not fail.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Landing {
    /// The block.
    pub block: BlockNumber,
    /// Whether no fork can replace that block.
    pub is_final: bool,
    /// What the contracts emitted. It is unknown if the node has pruned the block's state,
    /// and so is whether the transaction failed after all.
    pub events: Option<Vec<Emitted>>,
    /// What it paid.
    pub fee: Option<Balance>,
}

/// What became of a transaction: it landed, or it did nothing and never will.
pub type TxOutcome = Result<Landing, Fault>;

/// Whether a transaction came to nothing only by its timing, so that it may be signed anew.
pub fn was_overtaken(outcome: &TxOutcome) -> bool {
    outcome.as_ref().is_err_and(|fault| fault.cause == Cause::Outdated)
}
