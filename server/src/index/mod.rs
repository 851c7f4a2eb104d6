//! The index: every game's state, events and awards, in one SQLite file that follows the chain.

mod backfill;
mod read;
mod routes;
mod scribe;
mod standings;
mod write;

pub use backfill::Backfill;
pub use routes::routes;
pub use scribe::Scribe;

use crate::{
    database::{self, is_damage},
    lock,
};
use anyhow::{Context, Result};
use inkade_core::{
    address::Address, contracts::game, due::GameRef, engine::Head, games::Kind, token::Token,
};
use inkade_native::chain::{Client, Node};
use inkade_table::Game;
use inkade_traits::{AccountId, BlockNumber};
use rusqlite::Connection;
use serde::Serialize;
use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};
use tokio::sync::watch;
use write::{Snapshot, Writer};

/// The steps from one version of the file to the next.
const MIGRATIONS: [&str; 2] = [include_str!("schema.sql"), include_str!("standings.sql")];

/// The contracts whose events are kept.
#[derive(Clone, Serialize)]
pub struct Suite {
    pub registry: Address,
    /// The oldest first.
    pub games: Vec<Edition>,
    /// Whatever else the manager lists, the oldest first. Their events are not kept.
    pub others: Vec<Other>,
    /// The contract at which tournaments are held.
    pub tournament: Option<Address>,
    #[serde(skip)]
    pub base_uri: String,
}

#[derive(Clone, Serialize)]
pub struct Other {
    pub name: String,
    pub contract: Address,
    pub listing: String,
}

#[derive(Clone, Serialize)]
pub struct Edition {
    pub kind: Kind,
    pub contract: Address,
    pub listing: String,
    /// The collection of its loot, if it has one.
    pub crates: Option<Address>,
}

impl Suite {
    fn kind_of(&self, contract: AccountId) -> Option<Kind> {
        self.games.iter().find(|it| it.contract.0 == contract).map(|it| it.kind)
    }
}

pub struct Index {
    path: PathBuf,
    pub manager: AccountId,
    token: Token,
    /// The house's accounts, each with the duty that it pays for.
    staff: Vec<(&'static str, AccountId)>,
    writer: Mutex<Connection>,
    reader: Mutex<Connection>,
    suite: Mutex<Option<Arc<Suite>>>,
    /// The block as of which every game is known, once there is one.
    reached: watch::Sender<Option<Head>>,
}

impl Index {
    /// Where a home keeps that of a suite.
    pub fn path(home: &Path, genesis: &str, manager: AccountId) -> PathBuf {
        home.join("index").join(genesis).join(format!("{}.sqlite", Address(manager)))
    }

    /// Opens its file. One that is damaged is set aside, and the chain is read anew.
    pub fn open(
        path: &Path,
        manager: AccountId,
        token: Token,
        staff: Vec<(&'static str, AccountId)>,
    ) -> Result<Self> {
        // A power cut may undo the last blocks, which are then read again.
        let open = || database::open(path, &MIGRATIONS, "NORMAL").map(Mutex::new);
        let (writer, reader) = open()
            .and_then(|writer| Ok((writer, open()?)))
            .with_context(|| format!("cannot open the index {}", path.display()))?;
        let (suite, reached) = (Mutex::default(), watch::Sender::new(None));
        Ok(Self { path: path.into(), manager, token, staff, writer, reader, suite, reached })
    }

    /// The contracts, once they have been read.
    pub fn suite(&self) -> Option<Arc<Suite>> {
        lock(&self.suite).clone()
    }

    /// Makes some changes, all or none.
    fn write<T>(&self, change: impl FnOnce(&Writer) -> Result<T>) -> Result<T> {
        let mut file = lock(&self.writer);
        let write = || {
            let writer = Writer(file.transaction()?);
            let result = change(&writer)?;
            writer.0.commit()?;
            Ok(result)
        };
        let remedy = "is damaged; stop the site, and restore it or remove it";
        write().map_err(|error| match is_damage(&error) {
            true => error.context(format!("{} {remedy}", self.path.display())),
            false => error,
        })
    }

    /// The newest block that it has read.
    pub fn block(&self) -> Option<BlockNumber> {
        self.reached.borrow().map(|head| head.number)
    }

    /// Waits a few seconds at most until it has read a block, and tells whether it has.
    pub fn await_block(&self, block: BlockNumber) -> bool {
        for _ in (0..60).take_while(|_| self.block() < Some(block)) {
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
        self.block() >= Some(block)
    }

    /// The oldest block whose state it may still need.
    pub fn first_unread(&self) -> Result<BlockNumber> {
        // A gap is noted before the block after it counts as read.
        let read = self.block().unwrap_or(0);
        let gaps = self.gaps()?.into_iter().filter(|gap| !gap.is_pruned);
        Ok(gaps.map(|gap| gap.first.saturating_sub(1)).fold(read, BlockNumber::min))
    }

    /// The games that may be under way, each of which it will read again.
    pub fn unsettle(&self, node: &mut Node) -> Result<Vec<GameRef>> {
        let suite = Suite::read(node, self.manager)?;
        self.write(|file| {
            for Edition { kind, contract, .. } in suite.games {
                file.mark_unseen(kind, contract.0, node.view(game(contract.0).config())?.games)?;
            }
            Ok(file.stale(u32::MAX as usize)?.into_iter().map(|(_, game_ref)| game_ref).collect())
        })
    }

    /// Whether every game is known as of a block of the best chain, and no earlier one than this.
    pub fn has_reached(&self, node: &Node, block: BlockNumber) -> Result<bool> {
        let reached = self.reached.borrow().filter(|reached| reached.number >= block);
        reached.map_or(Ok(false), |it| Ok(node.block_hash(it.number)? == Some(it.hash.into())))
    }
}
