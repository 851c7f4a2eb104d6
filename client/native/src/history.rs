//! The engine's [history](inkade_core::engine::history), as blocking calls.

use crate::chain::{block_on, Chain, Client, Host};
use anyhow::Result;
use inkade_core::{contracts, due::GameRef, engine::history::History, games::duel::DuelKind};
use inkade_table::duel::Duel;
use inkade_traits::{AccountId, GameId};

/// A duel from its start to now.
pub fn duel(chain: &mut dyn Chain, contract: AccountId, id: GameId) -> Result<History> {
    let game = chain.ask(contracts::duel(contract).game(id))?;
    block_on(History::read(&Host::new(chain), GameRef { contract, id }, game))
}

/// A duel as PGN or PDN, with its date.
pub fn record(chain: &mut dyn Chain, kind: DuelKind, history: &History) -> Result<String> {
    history.record(kind, chain.time_of(history.first_block())?)
}
