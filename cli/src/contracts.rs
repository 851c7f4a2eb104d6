//! Call builders for the contracts. Each method of one is a message, ready for a
//! [`Client`] to send. The message's trait must be in scope.

use crate::chain::{Chain, ChainError, Client};
use ink::{codegen::TraitCallBuilder, contract_ref, env::call::FromAccountId};
use inkade_table::{duel::Duel, Game, Page, Summary};
use inkade_traits::{AccountId, Env, Ownable};
use manager::{GameManagerRef, ListedGame};
use rank_registry::RankRegistryRef;

type Builder<Ref> = <Ref as TraitCallBuilder>::Builder;

/// The messages of chess and checkers.
pub fn duel(contract: AccountId) -> Builder<contract_ref!(Duel, Env)> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// The messages of Rhascau.
pub fn rhascau(contract: AccountId) -> Builder<rhascau::RhascauRef> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// The messages of solitaire.
pub fn solitaire(contract: AccountId) -> Builder<solitaire::SolitaireRef> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// The messages of Gangwars.
pub fn gangwars(contract: AccountId) -> Builder<gangwars::GangwarsRef> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// The messages of the loot crates.
pub fn crates(contract: AccountId) -> Builder<lootcrate::LootCrateRef> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// The messages that every game has.
pub fn game(contract: AccountId) -> Builder<contract_ref!(Game, Env)> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// The messages that move any contract's ownership.
pub fn ownable(contract: AccountId) -> Builder<contract_ref!(Ownable, Env)> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// The manager's messages.
pub fn manager(contract: AccountId) -> Builder<GameManagerRef> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// The rank registry's messages.
pub fn registry(contract: AccountId) -> Builder<RankRegistryRef> {
    FromAccountId::<Env>::from_account_id(contract)
}

/// A manager's whole directory, newest first.
pub fn directory(
    chain: &mut dyn Chain,
    contract: AccountId,
) -> Result<Vec<ListedGame>, ChainError> {
    all_pages(usize::MAX, |cursor| {
        chain.view(manager(contract).games(cursor)).map(|page| (page.games, page.next))
    })
}

/// Up to `limit` of a wallet's games, or with no wallet of the open ones, newest first.
pub fn list_games(
    chain: &mut dyn Chain,
    contract: AccountId,
    wallet: Option<AccountId>,
    limit: usize,
) -> Result<Vec<Summary>, ChainError> {
    all_pages(limit, |cursor| {
        let Page { games, next } = match wallet {
            Some(wallet) => chain.view(game(contract).games_of(wallet, cursor))?,
            None => chain.view(game(contract).open_games(cursor))?,
        };
        Ok((games, next))
    })
}

fn all_pages<T>(
    limit: usize,
    mut page: impl FnMut(Option<u32>) -> Result<(Vec<T>, Option<u32>), ChainError>,
) -> Result<Vec<T>, ChainError> {
    let (mut items, mut cursor) = page(None)?;
    while cursor.is_some() && items.len() < limit {
        let (more, next) = page(cursor)?;
        items.extend(more);
        cursor = next;
    }
    items.truncate(limit);
    Ok(items)
}
