//! The selectors are derived from these names, so they must be spelled as in the standard.

use crate::{Id, PSP34Error};
use ink::{
    prelude::{string::String, vec::Vec},
    primitives::AccountId,
};

/// A collection of non-fungible tokens.
#[ink::trait_definition]
pub trait PSP34 {
    /// The collection's id.
    #[ink(message)]
    fn collection_id(&self) -> Id;

    /// How many tokens an account has.
    #[ink(message)]
    fn balance_of(&self, owner: AccountId) -> u32;

    /// A token's owner.
    #[ink(message)]
    fn owner_of(&self, id: Id) -> Option<AccountId>;

    /// Whether an operator may move a token of an owner's, or with `None` all of them.
    #[ink(message)]
    fn allowance(&self, owner: AccountId, operator: AccountId, id: Option<Id>) -> bool;

    /// Grants or withdraws an operator's right to move one token, or with `None` all.
    #[ink(message)]
    fn approve(
        &mut self,
        operator: AccountId,
        id: Option<Id>,
        approved: bool,
    ) -> Result<(), PSP34Error>;

    /// Moves a token.
    #[ink(message)]
    fn transfer(&mut self, to: AccountId, id: Id, data: Vec<u8>) -> Result<(), PSP34Error>;

    /// How many tokens exist.
    #[ink(message)]
    fn total_supply(&self) -> u128;
}

/// Named attributes of tokens and of the collection.
#[ink::trait_definition]
pub trait PSP34Metadata {
    /// An attribute's value.
    #[ink(message)]
    fn get_attribute(&self, id: Id, key: String) -> Option<String>;
}

/// Tokens by position. Positions change as tokens move.
#[ink::trait_definition]
pub trait PSP34Enumerable {
    /// One of an owner's tokens, counting from 0.
    #[ink(message)]
    fn owners_token_by_index(&self, owner: AccountId, index: u128) -> Result<Id, PSP34Error>;

    /// One of all tokens, counting from 0.
    #[ink(message)]
    fn token_by_index(&self, index: u128) -> Result<Id, PSP34Error>;
}
