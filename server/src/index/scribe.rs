//! The duty that keeps the index up with the chain. What it passes over is left to the backfill.

use super::{write::Gap, Edition, Index, Other, Snapshot, Suite};
use crate::lock;
use anyhow::{ensure, Result};
use inkade_core::{
    address::Address,
    call::events_of,
    contracts::{self, game, gangwars, registry},
    due::GameRef,
    engine::Head,
    error::ChainError,
    games::Kind,
    notation::snake,
};
use inkade_native::{
    chain::{
        node::{Block, Follower, News},
        Client, Node,
    },
    contracts::directory,
    duty::{Duty, State},
    games::ReadGame,
    live::read_any,
    session::Session,
    tournaments,
};
use inkade_psp34::AttributeSet;
use inkade_table::Game;
use inkade_traits::AccountId;
use manager::{events::GameListed, ListedGame};
use std::{sync::Arc, thread};

/// If more final blocks than this have been missed, the games are read first and the blocks later.
const MOST_BEHIND: u32 = 64;
/// The most games that are read in a round.
const BATCH: usize = 200;

pub struct Scribe {
    index: Arc<Index>,
    follower: Follower,
}

impl Suite {
    pub fn read(node: &mut Node, manager: AccountId) -> Result<Self> {
        let (mut games, mut others) = (Vec::new(), Vec::new());
        for ListedGame { kind, contract, listing, .. } in
            directory(node, manager)?.into_iter().rev()
        {
            if Kind::listed_as(&kind) == Some(Kind::Other) {
                others.push(Other {
                    name: kind.clone(),
                    contract: Address(contract),
                    listing: snake(listing),
                });
            }
            let Some(kind) = Kind::named(&kind) else { continue };
            let partners =
                (kind == Kind::Gangwars).then(|| node.view(gangwars(contract).partners()));
            let crates = partners.transpose()?.map(|it| Address(it.crates));
            games.push(Edition {
                kind,
                contract: Address(contract),
                listing: snake(listing),
                crates,
            });
        }
        let ranks = node.view(contracts::manager(manager).config())?.registry;
        Ok(Self {
            registry: Address(ranks),
            tournament: tournaments::contracts(node, manager)?.first().copied().map(Address),
            games,
            others,
            base_uri: node.view(registry(ranks).config())?.base_uri,
        })
    }
}

/// A game, unless the chain has none such.
fn snapshot(node: &mut Node, kind: Kind, game_ref: GameRef) -> Result<Option<Snapshot>> {
    match kind.view(node, game_ref) {
        Ok(view) => Ok(Some(Snapshot { view, live: read_any(node, kind, game_ref)? })),
        Err(error) if error.is_connection() => Err(error.into()),
        // A fork can undo a game, or its whole contract.
        Err(ChainError::Refused { .. } | ChainError::Failed(_)) => Ok(None),
        Err(error) => {
            tracing::warn!("index: game {} of {kind} is left out: {error}", game_ref.id);
            Ok(None)
        }
    }
}

impl Scribe {
    pub fn new(index: Arc<Index>) -> Self {
        Self { index, follower: Follower::default() }
    }

    fn read_suite(&self, node: &mut Node) -> Result<Arc<Suite>> {
        let suite = Arc::new(Suite::read(node, self.index.manager)?);
        Ok(lock(&self.index.suite).insert(suite).clone())
    }

    /// Undoes the blocks that the chain no longer has, and gives the last that is left.
    fn rewind(&self, node: &Node) -> Result<Option<Head>> {
        while let Some(last) = self.index.write(|file| file.last_block())? {
            let best = node.best_block()?;
            ensure!(
                last.number <= best,
                "the node is at block {best}, and the index at {}",
                last.number
            );
            // A node lacks only old blocks, which are final.
            if node.block_hash(last.number)?.is_none_or(|hash| hash.0 == last.hash) {
                return Ok(Some(last));
            }
            self.index.write(|file| file.retract(last.number))?;
        }
        Ok(None)
    }

    /// Goes on from the newest final block, and notes those from `first` to it as a gap.
    fn skip(&self, node: &mut Node, first: u32, suite: &Suite) -> Result<Head> {
        let settled = node.heads()?.settled;
        let counts = node.at(settled.hash.into(), |node| {
            node.each(&suite.games, |node, it| match node.view(game(it.contract.0).config()) {
                Err(error) if error.is_connection() => Err(error),
                // The contract may be newer than that block.
                config => Ok(config.map_or(0, |config| config.games)),
            })
        });
        self.index.write(|file| {
            for (Edition { kind, contract, .. }, count) in suite.games.iter().zip(counts) {
                file.mark_unseen(*kind, contract.0, count?)?;
            }
            file.add_gap(Gap { first, last: settled.number, is_pruned: false })?;
            file.note_block(settled).map(|()| settled)
        })
    }

    fn take(&self, node: &mut Node, block: &Block) -> Result<()> {
        let Index { manager, staff, .. } = &*self.index;
        let is_current = |suite: &Arc<Suite>| {
            events_of::<GameListed>(&block.events, *manager).is_empty()
                && events_of::<AttributeSet>(&block.events, suite.registry.0).is_empty()
        };
        let suite =
            self.index.suite().filter(is_current).map_or_else(|| self.read_suite(node), Ok)?;
        self.index.write(|file| {
            for (kind, game_ref) in file.store(block, &suite, staff)? {
                file.mark_stale(kind, game_ref)?;
            }
            file.note_block(block.head)
        })
    }
}

impl Duty for Scribe {
    fn begin(&mut self, Session { node, .. }: &mut Session) -> Result<()> {
        let (suite, last) = (self.read_suite(node)?, self.rewind(node)?);
        let (next, settled) = (last.map_or(0, |last| last.number + 1), node.final_block()?);
        let is_near = next > settled
            || settled - next < MOST_BEHIND
                && next > 0
                && node.had_contract(next - 1, self.index.manager)?.is_some();
        let last = last.filter(|_| is_near).map_or_else(|| self.skip(node, next, &suite), Ok)?;
        self.follower = Follower::after(last);
        Ok(())
    }

    fn round(&mut self, session: &mut Session) -> Result<Option<State>> {
        while let Some(news) = self.follower.poll(&session.node)? {
            match news {
                News::Block(block) => self.take(&mut session.node, &block)?,
                News::Retracted(_) => self.begin(session)?,
            }
        }
        let (node, index) = (&mut session.node, &self.index);
        let (last, stale) = index.write(|file| Ok((file.last_block()?, file.stale(BATCH)?)))?;
        if let Some(last) = last.filter(|_| !stale.is_empty()) {
            let read =
                |node: &mut Node| Vec::from_iter(stale.iter().map(|it| snapshot(node, it.0, it.1)));
            let snapshots = node.at(last.hash.into(), |node| node.with_games(&stale, read))?;
            index.write(|file| {
                let mut games = stale.iter().zip(snapshots);
                games.try_for_each(|(&(kind, game_ref), it)| {
                    file.put(kind, game_ref, last.number, it?.as_ref())
                })
            })?;
        }
        let is_counted = index.write(|file| file.recount(&index.staff))?;
        if stale.len() < BATCH && is_counted {
            index.reached.send_if_modified(|reached| std::mem::replace(reached, last) != last);
            return Ok(Some(State::On));
        }
        thread::current().unpark();
        Ok(Some(State::Warning("it is still reading the games, so pages ask the node".into())))
    }
}
