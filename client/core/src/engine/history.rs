//! A game's past, from its events and with no indexer.

use super::Reader;
use crate::{
    address::bytes,
    call::{events_of, game_in, Emitted},
    due::GameRef,
    games::duel::{record::Score, DuelKind},
    live::moves_in,
};
use anyhow::{Context, Result};
use inkade_table::{
    duel::{
        events::{Created, Played, Settled},
        DuelView,
    },
    Table,
};
use inkade_traits::{AccountId, BlockNumber, GameId, Text, Timestamp};

/// The block of a game's previous event, if this is one that names it.
fn previous(event: &[Emitted], contract: AccountId) -> Option<BlockNumber> {
    macro_rules! any_of {
        ($($event:ty),*) => {
            None$(.or_else(|| Some(events_of::<$event>(event, contract).first()?.previous_block)))*
        };
    }
    any_of!(
        Played,
        Settled,
        rhascau::events::Played,
        rhascau::events::PresenceChanged,
        solitaire::events::Dealt,
        solitaire::events::Played,
        gangwars::events::Started,
        gangwars::events::Played
    )
}

/// A game's events, block by block from its latest move back to its creation.
pub struct Past {
    game_ref: GameRef,
    next: Option<BlockNumber>,
}

impl Past {
    /// That of the game at a table.
    pub fn of(game_ref: GameRef, table: &Table) -> Self {
        Self { game_ref, next: Some(table.last_block) }
    }

    /// The game's events in the next earlier block that has some.
    pub async fn earlier(&mut self, chain: &impl Reader) -> Result<Option<Vec<Emitted>>> {
        let (GameRef { contract, id }, Some(block)) = (self.game_ref, self.next) else {
            return Ok(None);
        };
        let events = chain.events_in(block).await;
        let mut events = events.with_context(|| {
            format!("cannot read block {block}; an old game needs an archive node")
        })?;
        events.retain(|event| event.contract == bytes(contract) && game_in(event) == Some(id));
        self.next =
            events.chunks(1).filter_map(|event| previous(event, contract)).find(|it| *it < block);
        Ok(Some(events))
    }

    /// All of them, oldest first.
    pub async fn events(mut self, chain: &impl Reader) -> Result<Vec<Emitted>> {
        let mut blocks = Vec::new();
        while let Some(events) = self.earlier(chain).await? {
            blocks.push(events);
        }
        Ok(blocks.into_iter().rev().flatten().collect())
    }
}

/// A duel from its start to now.
#[derive(Debug)]
pub struct History {
    /// The game's number.
    pub id: GameId,
    /// The position that it started from.
    pub start: Text,
    /// Its moves, in order.
    pub moves: Vec<Played>,
    /// The game as it stands.
    pub game: DuelView,
}

impl History {
    /// Walks back from a game's latest move, reading one block for each.
    pub async fn read(chain: &impl Reader, game_ref: GameRef, game: DuelView) -> Result<Self> {
        let GameRef { contract, id } = game_ref;
        let events = Past::of(game_ref, &game.table).events(chain).await?;
        let created = events_of::<Created>(&events, contract).pop();
        let start = created
            .with_context(|| format!("the node lacks the first events of game {id}"))?
            .game
            .fen;
        Ok(Self { id, start, moves: moves_in(&events, game_ref), game })
    }

    /// The block that dates it: that of its first move, or of its creation if it has none.
    pub fn first_block(&self) -> BlockNumber {
        self.moves.get(1).map_or(self.game.table.last_block, |played| played.previous_block)
    }

    /// The game as PGN or PDN, with the time of its [first block](Self::first_block) if that is known.
    pub fn record(&self, kind: DuelKind, began: Option<Timestamp>) -> Result<String> {
        Score { kind, id: self.id, start: &self.start, began, moves: &self.moves, game: &self.game }
            .write()
    }
}
