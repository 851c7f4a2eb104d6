//! The games that count, in the order of their listing.

use crate::AdminError;
use ink::{
    prelude::{string::String, vec::Vec},
    storage::Mapping,
};
use inkade_traits::{AccountId, Entry, Listing};

/// The most games in a page.
const PAGE_SIZE: usize = 20;

/// A game contract in the directory.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", derive(ink::storage::traits::StorageLayout))]
pub struct ListedGame {
    /// The contract.
    pub contract: AccountId,
    /// The kind of game, under which the registry keeps statistics.
    pub kind: String,
    /// Whether it is between two players who get an Elo rating.
    pub rated: bool,
    /// How far it is trusted.
    pub listing: Listing,
}

/// Part of the directory, newest first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct DirectoryPage {
    /// The games.
    pub games: Vec<ListedGame>,
    /// The cursor of the next page, or `None` after the last.
    pub next: Option<u32>,
}

#[ink::storage_item]
#[derive(Debug, Default)]
pub struct Directory {
    games: Mapping<AccountId, ListedGame>,
    /// The contracts, numbered from 1.
    order: Mapping<u32, AccountId>,
    count: u32,
}

impl Directory {
    pub fn get(&self, contract: AccountId) -> Option<ListedGame> {
        self.games.get(contract)
    }

    pub fn add(&mut self, game: &ListedGame) -> Result<(), AdminError> {
        if !Entry::is_kind(&game.kind) {
            return Err(AdminError::BadKind);
        }
        if self.games.contains(game.contract) {
            return Err(AdminError::AlreadyListed);
        }
        self.count = self.count.saturating_add(1);
        self.order.insert(self.count, &game.contract);
        self.games.insert(game.contract, game);
        Ok(())
    }

    pub fn set_listing(
        &mut self,
        contract: AccountId,
        listing: Listing,
    ) -> Result<ListedGame, AdminError> {
        let game = ListedGame { listing, ..self.get(contract).ok_or(AdminError::NotListed)? };
        self.games.insert(contract, &game);
        Ok(game)
    }

    pub fn page(&self, cursor: Option<u32>) -> DirectoryPage {
        let mut numbers = (1..=cursor.unwrap_or(self.count).min(self.count)).rev();
        let page = numbers.by_ref().take(PAGE_SIZE);
        let games = page.filter_map(|number| self.get(self.order.get(number)?)).collect();
        DirectoryPage { games, next: numbers.next() }
    }
}
