#![allow(clippy::cast_possible_truncation, reason = "the codec derives cast variant indices")]

use ink::{
    prelude::{string::String, vec::Vec},
    primitives::AccountId,
};

/// A token's id. Ids of different variants are different, whatever their value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Id {
    U8(u8),
    U16(u16),
    U32(u32),
    U64(u64),
    U128(u128),
    Bytes(Vec<u8>),
}

impl Id {
    /// The id of the collection that a contract keeps: its own account.
    pub fn of_collection(contract: &AccountId) -> Self {
        Self::Bytes(AsRef::<[u8]>::as_ref(contract).to_vec())
    }
}

/// The standard's errors. Their order is part of the standard.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub enum PSP34Error {
    /// A reason of the contract's own.
    Custom(String),
    /// An owner named itself as an operator.
    SelfApprove,
    /// The caller is neither the token's owner nor approved by the owner.
    NotApproved,
    /// The token exists already.
    TokenExists,
    /// There is no such token.
    TokenNotExists,
    /// A receiving contract refused. A [`Ledger`](crate::Ledger) calls no receiver.
    SafeTransferCheckFailed(String),
}
