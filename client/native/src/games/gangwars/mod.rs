//! Gangwars: a wallet's crates, the open battle, and checking one that has ended.

pub mod roster;

use crate::{
    chain::{Chain, Client, Host},
    contracts::list_games,
    games::block_on,
};
use anyhow::{ensure, Context, Result};
use inkade_core::{
    contracts::{crates, gangwars},
    due::GameRef,
    engine::history::Past,
    games::gangwars::Replay,
};
use inkade_psp34::{Id, PSP34Enumerable};
use inkade_rules::gangwars::Boost;
use inkade_traits::{AccountId, CrateId, GameId};

/// The newest ranked battle that has a free seat.
pub fn open_ranked(chain: &mut dyn Chain, contract: AccountId) -> Result<Option<GameId>> {
    let open = list_games(chain, contract, None, usize::MAX)?;
    Ok(open.iter().find(|battle| battle.table.ranked).map(|battle| battle.id))
}

/// A wallet's crates.
pub fn crates_of(
    chain: &mut dyn Chain,
    contract: AccountId,
    wallet: AccountId,
) -> Result<Vec<(CrateId, Boost)>> {
    let mut found = Vec::new();
    while let Ok(Id::U64(id)) =
        chain.view(crates(contract).owners_token_by_index(wallet, found.len() as u128))?
    {
        found.push((
            id,
            chain
                .view(crates(contract).boost_of(id))?
                .context("a crate was spent meanwhile; try again")?,
        ));
    }
    Ok(found)
}

/// Recomputes a finished battle, and compares each round with the chain's events.
pub fn verify(chain: &mut dyn Chain, contract: AccountId, id: GameId) -> Result<Replay> {
    let view = chain.ask(gangwars(contract).game(id))?;
    ensure!(view.table.end().is_some(), "battle {id} has not ended");
    let replay = Replay::of(id, &view)?;
    let events =
        block_on(Past::of(GameRef { contract, id }, &view.table).events(&Host::new(chain)))?;
    replay.check_events(GameRef { contract, id }, &view, &events)?;
    Ok(replay)
}
