//! A game's past, from its events and with no indexer.

use crate::{
    game::Shown,
    node::{self, events_in},
    game_ref::GameRef,
};
use anyhow::Result;
use inkade_core::call::{events_of, game_in, Emitted};
use inkade_table::{duel, Table};
use inkade_traits::BlockNumber;

/// The block of the game's previous event, if this is one that names it.
fn previous(event: &[Emitted], GameRef { contract, .. }: GameRef) -> Option<BlockNumber> {
    macro_rules! any_of {
        ($($event:ty),*) => {
            None$(.or_else(|| Some(events_of::<$event>(event, contract.0).first()?.previous_block)))*
        };
    }
    any_of!(
        duel::events::Played,
        duel::events::Settled,
        rhascau::events::Played,
        rhascau::events::PresenceChanged,
        solitaire::events::Dealt,
        solitaire::events::Played,
        gangwars::events::Started,
        gangwars::events::Played
    )
}

/// A game's events from its creation to its latest move, oldest first.
pub async fn events(game_ref: GameRef, table: &Table) -> Result<Vec<Emitted>> {
    let mut blocks = Vec::new();
    let mut next = Some(table.last_block);
    while let Some(block) = next {
        let mut events = events_in(block).await?;
        events.retain(|event| game_in(event) == Some(game_ref.id));
        next = events.chunks(1).filter_map(|event| previous(event, game_ref)).find(|b| *b < block);
        blocks.push(events);
    }
    Ok(blocks.into_iter().rev().flatten().collect())
}

/// The block in which a game was reported. Nothing links to it, so it is searched for: in
/// growing strides from the last move, which it mostly follows at once, and then by halves.
pub async fn report_block(game_ref: GameRef, table: &Table) -> Result<BlockNumber> {
    let is_reported =
        async |block| anyhow::Ok(Shown::read(game_ref, Some(block)).await?.view().table().reported);
    let (mut low, mut high, mut stride) = (table.last_block, node::best().await?, 1);
    while low < high {
        let probe = (low + stride).min(low.midpoint(high));
        if is_reported(probe).await? {
            high = probe;
        } else {
            (low, stride) = (probe + 1, 2 * stride);
        }
    }
    Ok(high)
}
