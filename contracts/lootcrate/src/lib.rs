//! Loot crates: a PSP34 token that holds one boost for a battle.

#![cfg_attr(not(feature = "std"), no_std, no_main)]

mod error;

pub use self::{
    error::AdminError,
    lootcrate::{CratesConfig, GameListed, LootCrateRef},
};

#[ink::contract]
mod lootcrate {
    use crate::AdminError;
    use ink::{
        prelude::{string::String, vec::Vec},
        storage::Mapping,
    };
    use inkade_psp34::{
        AttributeSet, Id, Ledger, PSP34Enumerable, PSP34Error, PSP34Metadata, PSP34,
    };
    use inkade_rules::{gangwars::Boost, require};
    use inkade_traits::{
        caller, emit, CrateError, CrateId, Crates, Listing, Ownable, OwnerError, Ownership,
    };

    /// The owner listed a game, or changed its listing.
    #[ink::event]
    #[derive(Debug, PartialEq, Eq)]
    pub struct GameListed {
        /// The game's contract.
        #[ink(topic)]
        pub contract: AccountId,
        /// Its listing from now on.
        pub listing: Listing,
    }

    /// The settings of the crates.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[ink::scale_derive(Encode, Decode, TypeInfo)]
    pub struct CratesConfig {
        /// The owner, and any proposed one.
        pub ownership: Ownership,
    }

    /// Every crate.
    #[ink(storage)]
    pub struct LootCrate {
        ownership: Ownership,
        games: Mapping<AccountId, Listing>,
        ledger: Ledger,
        /// Each crate's place in [`BOOSTS`].
        boosts: Mapping<CrateId, u8>,
        /// The game in which each burnt crate was spent.
        spent_in: Mapping<CrateId, AccountId>,
    }

    /// In the order of the variants, with the names that marketplaces show.
    const BOOSTS: [(Boost, &str); 3] =
        [(Boost::Health, "health"), (Boost::Damage, "damage"), (Boost::MedicKit, "medic kit")];

    impl LootCrate {
        /// Deploys a collection with no crates. The caller becomes the owner.
        #[ink(constructor)]
        #[allow(clippy::new_without_default, reason = "it reads the caller")]
        pub fn new() -> Self {
            Self {
                ownership: Ownership::new(caller()),
                games: Mapping::new(),
                ledger: Ledger::default(),
                boosts: Mapping::new(),
                spent_in: Mapping::new(),
            }
        }

        /// The boost of a crate that has not been spent.
        #[ink(message)]
        pub fn boost_of(&self, crate_id: CrateId) -> Option<Boost> {
            self.content(&Id::U64(crate_id)).map(|(boost, _)| boost)
        }

        /// Owner only: lists a game, or changes its listing. An active game mints crates
        /// and spends anyone's; a retired one only mints.
        ///
        /// Emits `GameListed`. Errors: `Owner`, `NotAContract`.
        #[ink(message)]
        pub fn list_game(
            &mut self,
            contract: AccountId,
            listing: Listing,
        ) -> Result<(), AdminError> {
            self.ownership.check(&caller())?;
            require(self.env().is_contract(&contract), AdminError::NotAContract)?;
            self.games.insert(contract, &listing);
            emit(GameListed { contract, listing });
            Ok(())
        }

        /// A game's listing, if it has one.
        #[ink(message)]
        pub fn listing_of(&self, contract: AccountId) -> Option<Listing> {
            self.games.get(contract)
        }

        /// The owner, and any proposed one.
        #[ink(message)]
        pub fn config(&self) -> CratesConfig {
            CratesConfig { ownership: self.ownership }
        }

        fn content(&self, id: &Id) -> Option<(Boost, &'static str)> {
            let (Id::U64(crate_id), Some(_)) = (id, self.ledger.owner_of(id)) else {
                return None;
            };
            BOOSTS.get(usize::from(self.boosts.get(crate_id)?)).copied()
        }

        fn calling_game(&self) -> Result<Listing, CrateError> {
            self.games
                .get(caller())
                .filter(|listing| listing.may_report())
                .ok_or(CrateError::GameNotListed)
        }
    }

    impl Crates for LootCrate {
        /// Active and retired games only: makes a crate for each boost.
        ///
        /// Emits `Transfer` and `AttributeSet` for each. Errors: `GameNotListed`.
        #[ink(message)]
        fn mint(&mut self, wallet: AccountId, boosts: Vec<Boost>) -> Result<(), CrateError> {
            self.calling_game()?;
            for boost in boosts {
                let (crate_id, minted) = self.ledger.mint(wallet);
                self.boosts.insert(crate_id, &(boost as u8));
                emit(minted);
                emit(AttributeSet {
                    id: Id::U64(crate_id),
                    key: "boost".into(),
                    data: BOOSTS[boost as usize].1.into(),
                });
            }
            Ok(())
        }

        /// Active games only: burns a wallet's crate, and tells its boost.
        ///
        /// Emits `Transfer`. Errors: `GameNotListed`, `GameRetired`, `NotYourCrate`.
        #[ink(message)]
        fn spend(&mut self, wallet: AccountId, crate_id: CrateId) -> Result<Boost, CrateError> {
            require(self.calling_game()? == Listing::Active, CrateError::GameRetired)?;
            let boost = self.boost_of(crate_id).ok_or(CrateError::NotYourCrate)?;
            emit(
                self.ledger
                    .burn(wallet, Id::U64(crate_id))
                    .map_err(|_| CrateError::NotYourCrate)?,
            );
            self.spent_in.insert(crate_id, &caller());
            Ok(boost)
        }

        /// Returns a crate that the calling game spent, whatever its listing is by now.
        ///
        /// Emits `Transfer`. Errors: `NotSpentHere`.
        #[ink(message)]
        fn give_back(&mut self, crate_id: CrateId) -> Result<(), CrateError> {
            require(self.spent_in.get(crate_id) == Some(caller()), CrateError::NotSpentHere)?;
            self.spent_in.remove(crate_id);
            emit(self.ledger.restore(crate_id).map_err(|_| CrateError::NotSpentHere)?);
            Ok(())
        }
    }

    impl PSP34 for LootCrate {
        /// The id of the collection of crates.
        #[ink(message)]
        fn collection_id(&self) -> Id {
            Id::of_collection(&self.env().account_id())
        }

        /// How many crates an account has.
        #[ink(message)]
        fn balance_of(&self, owner: AccountId) -> u32 {
            self.ledger.balance_of(owner)
        }

        /// A crate's owner. Crates are `U64(1)`, `U64(2)` and so on.
        #[ink(message)]
        fn owner_of(&self, id: Id) -> Option<AccountId> {
            self.ledger.owner_of(&id)
        }

        /// Whether an operator may move a crate of an owner's, or with `None` all of them.
        #[ink(message)]
        fn allowance(&self, owner: AccountId, operator: AccountId, id: Option<Id>) -> bool {
            self.ledger.allowance(owner, operator, id.as_ref())
        }

        /// Grants or withdraws an operator's right to move one crate, or with `None` all.
        ///
        /// Emits `Approval`. Errors: `TokenNotExists`, `SelfApprove`, `NotApproved`.
        #[ink(message)]
        fn approve(
            &mut self,
            operator: AccountId,
            id: Option<Id>,
            approved: bool,
        ) -> Result<(), PSP34Error> {
            self.ledger.approve(caller(), operator, id, approved).map(emit)
        }

        /// Moves a crate. `data` is ignored.
        ///
        /// Emits `Transfer`. Errors: `TokenNotExists`, `NotApproved`.
        #[ink(message)]
        #[allow(unused_variables, reason = "the names are the standard's, and tools show them")]
        fn transfer(&mut self, to: AccountId, id: Id, data: Vec<u8>) -> Result<(), PSP34Error> {
            self.ledger.transfer(caller(), to, id).map(emit)
        }

        /// How many crates exist and have not been spent.
        #[ink(message)]
        fn total_supply(&self) -> u128 {
            self.ledger.total_supply()
        }
    }

    impl PSP34Metadata for LootCrate {
        /// A crate has `boost`. The collection has `name` and `symbol`.
        #[ink(message)]
        fn get_attribute(&self, id: Id, key: String) -> Option<String> {
            let value = match (id == self.collection_id(), key.as_str()) {
                (true, "name") => "Inkade loot crate",
                (true, "symbol") => "LOOT",
                (false, "boost") => self.content(&id)?.1,
                _ => return None,
            };
            Some(value.into())
        }
    }

    impl PSP34Enumerable for LootCrate {
        /// One of a wallet's crates, from index 0. Errors: `TokenNotExists`.
        #[ink(message)]
        fn owners_token_by_index(&self, owner: AccountId, index: u128) -> Result<Id, PSP34Error> {
            self.ledger.token_by_index(Some(owner), index)
        }

        /// One of all crates, from index 0. Errors: `TokenNotExists`.
        #[ink(message)]
        fn token_by_index(&self, index: u128) -> Result<Id, PSP34Error> {
            self.ledger.token_by_index(None, index)
        }
    }

    impl Ownable for LootCrate {
        /// Owner only: names the next owner, or with `None` withdraws the proposal.
        #[ink(message)]
        fn propose_owner(&mut self, proposed: Option<AccountId>) -> Result<(), OwnerError> {
            self.ownership.propose(&caller(), proposed)
        }

        /// Makes you the owner, if you were proposed.
        #[ink(message)]
        fn accept_owner(&mut self) -> Result<(), OwnerError> {
            self.ownership.accept(&caller())
        }
    }
}
