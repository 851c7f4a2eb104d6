//! A game's past, from its events. Each names the block of the one before, so no index is needed.

use super::Reader;
use crate::{
    address::bytes,
    call::{events_of, game_in, Emitted},
    due::GameRef,
    games::duel::{
        record::{Details, Score},
        DuelKind,
    },
    index::Recalled,
    live::moves_in,
    names::Person,
};
use anyhow::{ensure, Context, Result};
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
        solitaire::events::Replayed,
        gangwars::events::Started,
        gangwars::events::Played
    )
}

/// Some of a game's past cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("the part up to block {block} is missing. Only an archive node, or a site that saw the game, still has it")]
pub struct Missing {
    /// The newest block that is missing.
    pub block: BlockNumber,
    /// The game's events since.
    pub later: Vec<Emitted>,
}

/// A game's events, block by block from its latest move back to its creation.
pub struct Past {
    game_ref: GameRef,
    next: Option<BlockNumber>,
    /// What an index has, once it has been asked.
    recalled: Option<Vec<Recalled>>,
}

impl Past {
    /// That of the game at a table.
    pub fn of(game_ref: GameRef, table: &Table) -> Self {
        Self { game_ref, next: Some(table.last_block), recalled: None }
    }

    /// The same, where an index has been asked already.
    pub fn knowing(self, recalled: Vec<Recalled>) -> Self {
        Self { recalled: Some(recalled), ..self }
    }

    /// The game's events in the next earlier block that has some.
    pub async fn earlier(&mut self, chain: &impl Reader) -> Result<Option<Vec<Emitted>>> {
        let (GameRef { contract, id }, Some(block)) = (self.game_ref, self.next) else {
            return Ok(None);
        };
        if self.recalled.is_none() {
            self.recalled = Some(chain.recall(self.game_ref, block).await);
        }
        let known = self.recalled.iter().flatten().filter(|event| event.block == block);
        let mut events = Vec::from_iter(known.map(|event| event.emitted(contract)));
        if events.is_empty() {
            events = chain.events_in(block).await.context(Missing { block, later: Vec::new() })?;
        }
        events.retain(|event| event.contract == bytes(contract) && game_in(event) == Some(id));
        self.next =
            events.chunks(1).filter_map(|event| previous(event, contract)).find(|it| *it < block);
        Ok(Some(events))
    }

    /// All of them, oldest first.
    pub async fn events(&mut self, chain: &impl Reader) -> Result<Vec<Emitted>> {
        let mut blocks = Vec::new();
        let failure = loop {
            match self.earlier(chain).await {
                Ok(Some(events)) => blocks.push(events),
                end => break end.err(),
            }
        };
        let events = blocks.into_iter().rev().flatten().collect();
        let Some(mut failure) = failure else { return Ok(events) };
        if let Some(missing) = failure.downcast_mut::<Missing>() {
            missing.later = events;
        }
        Err(failure)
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
    /// The time of its [first block](Self::first_block), if that is known.
    pub began: Option<Timestamp>,
}

impl History {
    /// Walks back from a game's latest move, and makes sure that the moves lead to its position.
    pub async fn read(
        chain: &impl Reader,
        kind: DuelKind,
        mut past: Past,
        game: DuelView,
    ) -> Result<Self> {
        let game_ref @ GameRef { contract, id } = past.game_ref;
        let events = past.events(chain).await.map_err(|error| {
            let later = error.downcast_ref().map(|Missing { later, .. }| moves_in(later, game_ref));
            let later = Vec::from_iter(later.iter().flatten().map(|it| it.action.to_string()));
            let known = if later.is_empty() { "none".into() } else { later.join(" ") };
            error.context(format!("not all moves of game {id} can be read (the last are: {known})"))
        })?;
        let untrue = || {
            format!("the record of game {id} does not lead to the position that its contract has")
        };
        let start = events_of::<Created>(&events, contract).pop().with_context(untrue)?.game.fen;
        let mut history = Self { id, start, moves: moves_in(&events, game_ref), game, began: None };
        ensure!(history.is_true(kind), untrue());
        let first = past.recalled.iter().flatten().find(|it| it.block == history.first_block());
        history.began = first.map(|event| event.time_ms);
        Ok(history)
    }

    fn is_true(&self, kind: DuelKind) -> bool {
        let Ok(mut position) = kind.position(&self.start.0) else { return false };
        // Only a game with no points begins elsewhere than usual.
        (!self.game.table.ranked || self.start.0 == kind.start().fen())
            && self.moves.len() == self.game.progress.plies as usize
            && self.moves.iter().all(|played| position.play(&played.action.0).is_ok())
            && position.fen() == self.game.fen.0
    }

    /// The block that dates it: that of its first move, or of its creation if it has none.
    pub fn first_block(&self) -> BlockNumber {
        self.moves.get(1).map_or(self.game.table.last_block, |played| played.previous_block)
    }

    /// The game as PGN or PDN, with `details` as it stands in a collection.
    pub fn record(
        &self,
        kind: DuelKind,
        people: &[Person],
        details: Option<Details>,
    ) -> Result<String> {
        let Self { id, start, moves, game, began } = self;
        Score { kind, id: *id, start, began: *began, moves, game, people, details }.write()
    }
}
