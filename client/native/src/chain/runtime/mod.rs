//! A chain's runtime, as its metadata tells it. Nothing here needs a node.

pub mod calls;
mod file;
mod fitness;
mod signing;

pub use fitness::Check;
pub use signing::Envelope;

use ink::scale::Decode;
use inkade_core::float::Deposits;
use subxt::{ext::scale_value::scale::decode_as_type, Metadata};

/// One version of a chain's runtime.
#[derive(Clone)]
pub struct Runtime {
    pub metadata: Metadata,
    /// The number that each upgrade raises.
    pub spec_version: u32,
    transaction_version: u32,
}

impl Runtime {
    pub fn new(metadata: Metadata, spec_version: u32, transaction_version: u32) -> Self {
        Self { metadata, spec_version, transaction_version }
    }

    /// What it asks for storage. A chain without the lockup has 0.
    pub fn deposits(&self) -> Deposits {
        let amount = |pallet, name| {
            // A balance of any width is little-endian.
            let digits = self.constant_bytes(pallet, name).unwrap_or_default();
            digits.iter().take(16).rev().fold(0, |sum, byte| sum << 8 | u128::from(*byte))
        };
        Deposits {
            per_item: amount("Contracts", "DepositPerItem"),
            per_byte: amount("Contracts", "DepositPerByte"),
            existential: amount("Balances", "ExistentialDeposit"),
            code_lockup: self.constant("Contracts", "CodeHashLockupDepositPercent").unwrap_or(0),
        }
    }

    pub fn has_contracts(&self) -> bool {
        self.metadata.pallet_by_name("Contracts").is_some()
    }

    fn constant_bytes(&self, pallet: &str, name: &str) -> Option<&[u8]> {
        Some(self.metadata.pallet_by_name(pallet)?.constant_by_name(name)?.value())
    }

    fn constant<T: Decode>(&self, pallet: &str, name: &str) -> Option<T> {
        T::decode(&mut self.constant_bytes(pallet, name)?).ok()
    }

    /// Whether some bytes are one whole value of one of the runtime's types.
    fn takes(&self, type_id: u32, mut bytes: &[u8]) -> bool {
        decode_as_type(&mut bytes, &type_id, self.metadata.types()).is_ok() && bytes.is_empty()
    }
}
