//! Finds the games that need a duty as it begins: through the index, or if that is slow to tell, also on the chain.

use crate::index::Index;
use anyhow::Result;
use inkade_core::{contracts::game, due::GameRef, games::Kind};
use inkade_native::{
    chain::{Client, Node},
    games::ReadGame,
};
use inkade_table::{Game, Table};
use inkade_traits::{AccountId, BlockNumber};
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

const PATIENCE: Duration = Duration::from_secs(5);
/// How many of each contract's newest games are read without the index.
const DEPTH: usize = 1_000;

type Found = Vec<(Kind, GameRef, Table)>;

pub struct RollCall {
    index: Arc<Index>,
    /// The block that the index must reach before it is asked, unless it has been.
    awaited: Option<BlockNumber>,
    /// Since when nothing has been found.
    since: Option<Instant>,
}

fn scan(node: &mut Node, contracts: &[(Kind, AccountId)]) -> Result<Found> {
    let mut found = Vec::new();
    for &(kind, contract) in contracts {
        let ids = Vec::from_iter((1..=node.view(game(contract).config())?.games).rev().take(DEPTH));
        for (&id, table) in
            ids.iter().zip(node.each(&ids, |node, id| kind.table(node, contract, *id)))
        {
            found.push((kind, GameRef { contract, id }, table?));
        }
    }
    found.retain(|(.., table)| table.end().is_none() || table.ranked && !table.reported);
    Ok(found)
}

impl RollCall {
    pub fn new(index: Arc<Index>) -> Self {
        Self { index, awaited: None, since: None }
    }

    pub fn begin(&mut self, node: &Node) -> Result<()> {
        self.awaited = Some(node.best_block()?);
        self.since.get_or_insert(Instant::now());
        Ok(())
    }

    /// Whether the games are known, one way or the other.
    pub fn is_answered(&self) -> bool {
        self.since.is_none()
    }

    /// The games that have come to light since the last call.
    pub fn poll(&mut self, node: &mut Node, contracts: &[(Kind, AccountId)]) -> Result<Found> {
        if self.awaited.map_or(Ok(false), |block| self.index.has_reached(node, block))? {
            self.awaited = None;
            match self.index.due() {
                Ok(found) => {
                    self.since = None;
                    return Ok(found);
                }
                Err(error) => {
                    tracing::warn!("index: it cannot tell the games that are due: {error:#}")
                }
            }
        }
        match self.since.take_if(|since| since.elapsed() > PATIENCE) {
            Some(_) => scan(node, contracts),
            None => Ok(Vec::new()),
        }
    }
}
