//! Why something asked of a chain did not happen.

use crate::{address::Address, raw_call::RawCall};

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
    /// A wallet did not sign, so nothing was sent.
    #[error("{0}")]
    Unsigned(String),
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
    /// Whether the node is at fault, so that a new connection may help.
    pub fn is_connection(&self) -> bool {
        matches!(self, Self::Node(_) | Self::Unconfirmed { .. })
    }
}

/// Why a runtime refused or undid a transaction, apart from a contract's own errors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What a client can do about it.
    pub cause: Cause,
    /// The chain's own words.
    pub reason: String,
}

/// The kinds of [`Fault`] that a client tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The signer cannot pay the amount, the deposit or the fee.
    Funds,
    /// The chain does not allow the call to this signer.
    Forbidden,
    /// The address has no contract.
    NoContract,
    /// No block can include the transaction any more: another took its nonce, or it expired.
    Outdated,
    /// Another transaction with its nonce waits for a block.
    Contested,
    /// Anything else.
    Other,
}

/// The reason of a transaction that is past its span of blocks.
pub(crate) const EXPIRED: &str = "the transaction expired before any block included it";

impl Fault {
    /// A runtime's error, by the name that its variant has in the chain's metadata.
    pub fn named(variant: &str, reason: String) -> Self {
        let cause = match variant {
            "TransferFailed"
            | "FundsUnavailable"
            | "StorageDepositNotEnoughFunds"
            | "StorageDepositLimitExhausted" => Cause::Funds,
            "BadOrigin" | "CallFiltered" => Cause::Forbidden,
            "ContractNotFound" => Cause::NoContract,
            _ => Cause::Other,
        };
        Self { cause, reason }
    }

    /// The fault as the error of a request that `origin` signed.
    pub fn of(self, origin: Address, raw: Option<&RawCall>) -> ChainError {
        match (self.cause, raw) {
            (Cause::Funds, _) => ChainError::CannotAfford(origin),
            (Cause::Forbidden, Some(RawCall::Instantiate { .. })) => {
                ChainError::UploadsForbidden(self.reason)
            }
            (Cause::NoContract, Some(RawCall::Call { contract, .. })) => {
                ChainError::Failed(format!("there is no contract at {}", Address(*contract)))
            }
            (Cause::Outdated, _) if self.reason == EXPIRED => ChainError::Failed(format!(
                "{EXPIRED}, as when signing takes too long. It did nothing, so try again"
            )),
            (Cause::Outdated | Cause::Contested, _) => ChainError::Failed(format!(
                "other transactions of {origin} kept taking this one's turn, so it was not \
                 included; try again once they are through"
            )),
            _ => ChainError::Failed(self.reason),
        }
    }
}

/// The answer of a listed contract, unless that does not answer as a game should.
pub fn unless_broken<T>(answer: Result<T, ChainError>) -> Result<Option<T>, ChainError> {
    match answer {
        Err(error) if error.is_connection() => Err(error),
        answer => Ok(answer.ok()),
    }
}
