//! A game's past, rebuilt from its events without an indexer.

use inkade_core::{call::{events_of, Emitted}, contracts::duel, due::GameRef, games::duel::{record::Score, DuelKind}, live::moves_in};
use crate::chain::{Chain, Client};
use anyhow::{Context, Result};
use inkade_table::duel::{events::{Created, Played, Settled}, Duel, DuelView};
use inkade_traits::{AccountId, BlockNumber, GameId, Text, Timestamp};

/// The events of a game's blocks, oldest first. `previous` finds in a block's events the
/// `previous_block` of the game's first one there.
pub fn walk_back(
    chain: &mut dyn Chain,
    mut block: BlockNumber,
    previous: impl Fn(&[Emitted]) -> Option<BlockNumber>,
) -> Result<Vec<Emitted>> {
    let mut blocks = Vec::new();
    loop {
        let events = chain.events_in(block).with_context(|| {
            format!("cannot read block {block}; an old game needs an archive node")
        })?;
        let earlier = previous(&events).filter(|earlier| *earlier < block);
        blocks.push(events);
        match earlier {
            Some(earlier) => block = earlier,
            None => return Ok(blocks.into_iter().rev().flatten().collect()),
        }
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
    /// Walks back from the game's latest move, reading one block for each.
    pub fn fetch(chain: &mut dyn Chain, contract: AccountId, id: GameId) -> Result<Self> {
        let game = chain.ask(duel(contract).game(id))?;
        let events = walk_back(chain, game.table.last_block, |events| {
            let played = events_of::<Played>(events, contract)
                .into_iter()
                .map(|it| (it.id, it.previous_block));
            let settled = events_of::<Settled>(events, contract)
                .into_iter()
                .map(|it| (it.id, it.previous_block));
            played.chain(settled).filter(|(game, _)| *game == id).map(|(_, block)| block).min()
        })?;
        let created =
            events_of::<Created>(&events, contract).into_iter().find(|created| created.id == id);
        let start = created
            .with_context(|| format!("the node lacks the first events of game {id}"))?
            .game
            .fen;
        Ok(Self { id, start, moves: moves_in(&events, GameRef { contract, id }), game })
    }

    /// The game as PGN or PDN, with no date.
    pub fn record(&self, kind: DuelKind) -> Result<String> {
        self.score(kind, None).write()
    }

    /// The game as PGN or PDN, dated by its first move, or by its creation if it has none.
    pub fn dated_record(&self, chain: &mut dyn Chain, kind: DuelKind) -> Result<String> {
        let second = self.moves.get(1);
        let block = second.map_or(self.game.table.last_block, |played| played.previous_block);
        self.score(kind, chain.time_of(block)?).write()
    }

    fn score(&self, kind: DuelKind, began: Option<Timestamp>) -> Score<'_> {
        Score { kind, id: self.id, start: &self.start, began, moves: &self.moves, game: &self.game }
    }
}
