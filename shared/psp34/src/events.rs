use crate::Id;
use ink::{prelude::string::String, primitives::AccountId};

/// A token was minted, moved or burned.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Transfer {
    /// The old owner, or `None` for a mint.
    #[ink(topic)]
    pub from: Option<AccountId>,
    /// The new owner, or `None` for a burn.
    #[ink(topic)]
    pub to: Option<AccountId>,
    /// The token.
    #[ink(topic)]
    pub id: Id,
}

/// An operator was approved, or lost its approval.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Approval {
    /// The owner.
    #[ink(topic)]
    pub owner: AccountId,
    /// The operator.
    #[ink(topic)]
    pub operator: AccountId,
    /// The token, or `None` for all of the owner's.
    #[ink(topic)]
    pub id: Option<Id>,
    /// Whether the operator is approved from now on.
    pub approved: bool,
}

/// An attribute of a token, or of the collection, has a new value.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct AttributeSet {
    /// The token or collection.
    pub id: Id,
    /// The attribute.
    pub key: String,
    /// Its value.
    pub data: String,
}
