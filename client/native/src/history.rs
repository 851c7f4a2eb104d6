//! The engine's [history](inkade_core::engine::history), as blocking calls.

use crate::chain::{block_on, Chain, Client, Host};
use anyhow::Result;
use inkade_core::{
    contracts,
    due::GameRef,
    engine::history::{History, Past},
    games::duel::DuelKind,
    index::Recalled,
};
use inkade_table::duel::Duel;
use inkade_traits::{AccountId, GameId};

/// A duel from its start to now, with its date.
pub fn duel(
    chain: &mut dyn Chain,
    kind: DuelKind,
    contract: AccountId,
    id: GameId,
) -> Result<History> {
    duel_knowing(chain, kind, GameRef { contract, id }, None)
}

/// The same, where an index may have been asked already.
pub fn duel_knowing(
    chain: &mut dyn Chain,
    kind: DuelKind,
    game_ref: GameRef,
    recalled: Option<Vec<Recalled>>,
) -> Result<History> {
    let game = chain.ask(contracts::duel(game_ref.contract).game(game_ref.id))?;
    let past = recalled.into_iter().fold(Past::of(game_ref, &game.table), Past::knowing);
    let mut history = block_on(History::read(&Host::new(chain), kind, past, game))?;
    if history.began.is_none() {
        history.began = chain.time_of(history.first_block())?;
    }
    Ok(history)
}
