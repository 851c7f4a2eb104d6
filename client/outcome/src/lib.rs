//! What a chain tells of a call. The sandbox makes these values and the core reads them,
//! so they stand apart from both: neither has to be compiled for the other.

#![no_std]
#![deny(missing_docs)]

extern crate alloc;

use alloc::{string::String, vec::Vec};

/// An account's 32 bytes.
pub type Account = [u8; 32];

/// Why the runtime refused a call, apart from a contract's own errors.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The name of the error's variant, such as `FundsUnavailable`, or else `Other`.
    pub name: &'static str,
    /// All of the error, such as `Token(FundsUnavailable)`.
    pub reason: String,
}

/// An event that a contract emitted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Emitted {
    /// The contract.
    pub contract: Account,
    /// The signature topic, then the indexed fields.
    pub topics: Vec<[u8; 32]>,
    /// The encoded event.
    pub data: Vec<u8>,
}

/// What came of a call or an instantiation that ran to its end.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// What the contract returned.
    pub output: Vec<u8>,
    /// Whether the contract asked for its changes to be undone.
    pub reverted: bool,
    /// What the contracts emitted.
    pub events: Vec<Emitted>,
    /// Picoseconds of execution, without the extrinsic's base weight.
    pub ref_time: u64,
    /// Bytes of storage proof.
    pub proof_size: u64,
    /// The storage deposit that the caller paid, or if negative got back.
    pub deposit: i128,
    /// The transaction fee, where the chain charges one.
    pub fee: Option<u128>,
}

/// What a chain asks for storage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Deposits {
    /// The deposit for each item.
    pub per_item: u128,
    /// The deposit for each byte.
    pub per_byte: u128,
    /// The least that an account can hold.
    pub existential: u128,
    /// The share of a code's deposit that each contract of that code locks again, in billionths.
    pub code_lockup: u32,
}

impl Deposits {
    /// The deposit for so many items and bytes.
    pub fn of(&self, items: u128, bytes: u128) -> u128 {
        self.per_item.saturating_mul(items).saturating_add(self.per_byte.saturating_mul(bytes))
    }
}
