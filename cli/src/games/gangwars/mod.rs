//! Gangwars: driving a battle to its end, and checking one that has ended.

pub mod roster;

pub use inkade_core::games::gangwars::*;

use super::without_secrets;
use crate::{
    chain::{events_of, Call, Chain, Client, Emitted},
    contracts::{crates, gangwars, list_games},
    history::walk_back,
    player::Player,
};
use ::gangwars::{events::Played, GangwarsError, GangwarsView};
use anyhow::{ensure, Context, Result};
use inkade_core::due::{Chore, Role, Spot, View};
use inkade_psp34::{Id, PSP34Enumerable};
use inkade_rules::gangwars::Boost;
use inkade_traits::{AccountId, CrateId, GameId, Timestamp};

/// A message about a battle.
pub type Message = Call<Result<(), GangwarsError>>;

/// The call that reveals the player's secret, if that is due.
pub fn opening(
    player: &Player,
    contract: AccountId,
    id: GameId,
    view: &GangwarsView,
    now: Timestamp,
) -> Result<Option<Message>> {
    player.call_for(Chore::Reveal, Spot { contract, id }, view, now)
}

/// The call that takes a battle on towards its end and that anyone may send, if one is due.
pub fn due(
    contract: AccountId,
    id: GameId,
    view: &GangwarsView,
    now: Timestamp,
) -> Option<Message> {
    let errand =
        view.due(Role::Anyone, now).errand().filter(|errand| errand.chore != Chore::Report);
    without_secrets(errand?, Spot { contract, id }, 0)
}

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
    let played = |events: &[Emitted]| {
        events_of::<Played>(events, contract).into_iter().filter(|played| played.id == id)
    };
    let events = walk_back(chain, view.table.last_block, |events| {
        Some(played(events).next()?.previous_block)
    })?;
    replay.check_events(Spot { contract, id }, &view, &events)?;
    Ok(replay)
}
