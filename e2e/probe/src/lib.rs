//! Calls a PSP34 token as a contract built on OpenBrush would.
//!
//! OpenBrush encodes each call and decodes each answer. The probe answers to the
//! standard's selectors, so a test can ask it and the token the very same things.

#![cfg_attr(not(feature = "std"), no_std, no_main)]

#[ink::contract]
mod probe {
    use ink::prelude::vec::Vec;
    use openbrush::{
        contracts::traits::psp34::{
            extensions::{enumerable::PSP34EnumerableRef, metadata::PSP34MetadataRef},
            Id, PSP34Error, PSP34Ref,
        },
        traits::String,
    };

    #[ink(storage)]
    pub struct Probe {
        token: AccountId,
    }

    impl Probe {
        #[ink(constructor, selector = 0)]
        pub fn new(token: AccountId) -> Self {
            Self { token }
        }

        #[ink(message, selector = 0xffa27a5f)]
        pub fn collection_id(&self) -> Id {
            PSP34Ref::collection_id(&self.token)
        }

        #[ink(message, selector = 0xcde7e55f)]
        pub fn balance_of(&self, owner: AccountId) -> u32 {
            PSP34Ref::balance_of(&self.token, owner)
        }

        #[ink(message, selector = 0x1168624d)]
        pub fn owner_of(&self, id: Id) -> Option<AccountId> {
            PSP34Ref::owner_of(&self.token, id)
        }

        #[ink(message, selector = 0x4790f55a)]
        pub fn allowance(&self, owner: AccountId, operator: AccountId, id: Option<Id>) -> bool {
            PSP34Ref::allowance(&self.token, owner, operator, id)
        }

        #[ink(message, selector = 0x1932a8b0)]
        pub fn approve(
            &mut self,
            operator: AccountId,
            id: Option<Id>,
            approved: bool,
        ) -> Result<(), PSP34Error> {
            PSP34Ref::approve(&self.token, operator, id, approved)
        }

        #[ink(message, selector = 0x3128d61b)]
        pub fn transfer(&mut self, to: AccountId, id: Id, data: Vec<u8>) -> Result<(), PSP34Error> {
            PSP34Ref::transfer(&self.token, to, id, data)
        }

        #[ink(message, selector = 0x628413fe)]
        pub fn total_supply(&self) -> Balance {
            PSP34Ref::total_supply(&self.token)
        }

        #[ink(message, selector = 0xf19d48d1)]
        pub fn get_attribute(&self, id: Id, key: String) -> Option<String> {
            PSP34MetadataRef::get_attribute(&self.token, id, key)
        }

        #[ink(message, selector = 0x3bcfb511)]
        pub fn owners_token_by_index(
            &self,
            owner: AccountId,
            index: u128,
        ) -> Result<Id, PSP34Error> {
            PSP34EnumerableRef::owners_token_by_index(&self.token, owner, index)
        }

        #[ink(message, selector = 0xcd0340d0)]
        pub fn token_by_index(&self, index: u128) -> Result<Id, PSP34Error> {
            PSP34EnumerableRef::token_by_index(&self.token, index)
        }
    }
}
