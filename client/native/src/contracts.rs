//! Call builders for the contracts. Each method of one is a message, ready for a
//! [`Client`] to send. The message's trait must be in scope.

use crate::chain::{Chain, Client};
use inkade_core::{
    contracts::{game, manager},
    error::ChainError,
};
use inkade_table::{Game, Page, Summary};
use inkade_traits::AccountId;
use manager::ListedGame;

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
