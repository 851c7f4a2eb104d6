use super::{Address, Request};
use ink::{
    scale::{Decode, Encode},
    scale_info::{TypeDef, TypeInfo},
};
use std::fmt::Debug;

/// Why something asked of a chain did not happen.
#[derive(Debug, thiserror::Error)]
pub enum ChainError {
    /// The contract returned one of its named errors, and nothing changed.
    #[error("{meaning} [{name}]")]
    Refused {
        /// The error as Rust writes it, such as `Table(StakeTooLow)`.
        name: String,
        /// Its doc comment.
        meaning: String,
    },
    /// The chain refused or undid the transaction.
    #[error("the chain refused the call: {0}")]
    Failed(String),
    /// The signer is short of money.
    #[error(
        "{0} cannot afford this: the amount, the storage deposit and the fee are more than it has"
    )]
    CannotAfford(Address),
    /// The contract is not the one that the client took it for.
    #[error("the answer cannot be read; is this address the right Inkade contract?")]
    Unreadable,
    /// The chain does not run Wasm contracts.
    #[error("this chain has no contracts pallet, so it cannot run ink! 5 contracts")]
    NoContractsPallet,
    /// The chain lets nobody, or not this account, upload code.
    #[error("this chain forbids uploading contracts ({0})")]
    UploadsForbidden(String),
    /// The node cannot be reached, or did not answer in time.
    #[error("{0}")]
    Node(String),
    /// A transaction was sent, and may yet be included.
    #[error("{cause}. Transaction {hash} was sent and may still be included")]
    Unconfirmed {
        /// What went wrong while waiting.
        cause: String,
        /// The transaction's hash.
        hash: String,
    },
}

impl ChainError {
    /// Puts the runtime's reason for failing a request into words.
    pub(super) fn from_dispatch(
        reason: String,
        origin: Address,
        request: Option<&Request>,
    ) -> Self {
        let is_any = |names: &[&str]| names.iter().any(|name| reason.contains(name));
        match request {
            _ if is_any(&[
                "TransferFailed",
                "StorageDeposit",
                "FundsUnavailable",
                "Inability to pay",
            ]) =>
            {
                Self::CannotAfford(origin)
            }
            Some(Request::Instantiate { .. })
                if is_any(&["BadOrigin", "CallFiltered", "call is not expected"]) =>
            {
                Self::UploadsForbidden(reason)
            }
            Some(Request::Call { contract, .. }) if is_any(&["ContractNotFound"]) => {
                Self::Failed(format!("there is no contract at {}", Address(*contract)))
            }
            _ => Self::Failed(reason),
        }
    }
}

/// A contract's error enum.
pub trait Named: Debug + Encode + Decode + TypeInfo {
    /// What the error means, from the doc comments of its variants.
    fn meaning(&self) -> String {
        let (mut info, mut docs) = (Self::type_info(), Vec::new());
        for index in self.encode() {
            let TypeDef::Variant(variants) = &info.type_def else { break };
            let Some(variant) = variants.variants.iter().find(|v| v.index == index) else { break };
            docs.push(variant.docs.join(" "));
            let Some(inner) = variant.fields.first() else { break };
            info = inner.ty.type_info();
        }
        // A wrapper that ends in a colon leads into the variant inside it.
        let innermost = docs.pop().unwrap_or_default();
        docs.retain(|doc| doc.ends_with(':'));
        docs.push(innermost);
        docs.join(" ")
    }

    /// This error as the client's.
    fn refusal(&self) -> ChainError {
        ChainError::Refused { name: format!("{self:?}"), meaning: self.meaning() }
    }
}

impl<E: Debug + Encode + Decode + TypeInfo> Named for E {}
