//! The index: every game's state, events and awards, in one SQLite file that follows the chain.

mod backfill;
mod read;
mod routes;
mod scribe;
mod write;

pub use backfill::Backfill;
pub use routes::routes;
pub use scribe::Scribe;

use crate::lock;
use anyhow::{ensure, Context, Result};
use inkade_core::{address::Address, engine::Head, games::Kind, token::Token};
use inkade_native::chain::Node;
use inkade_traits::AccountId;
use rusqlite::{Connection, ErrorCode};
use serde::Serialize;
use std::{
    fs,
    path::Path,
    sync::{Arc, Mutex},
};
use tokio::sync::watch;
use write::{Snapshot, Writer};

/// The steps from one version of the file to the next.
const MIGRATIONS: [&str; 1] = [include_str!("schema.sql")];

/// The contracts whose events are kept.
#[derive(Clone, Serialize)]
pub struct Suite {
    pub registry: Address,
    /// The oldest first.
    pub games: Vec<Edition>,
    #[serde(skip)]
    pub base_uri: String,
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
    manager: AccountId,
    token: Token,
    /// The house's accounts, each with the duty that it pays for.
    staff: Vec<(&'static str, AccountId)>,
    writer: Mutex<Connection>,
    reader: Mutex<Connection>,
    suite: Mutex<Option<Arc<Suite>>>,
    /// The block as of which every game is known, once there is one.
    reached: watch::Sender<Option<Head>>,
}

fn connect(path: &Path) -> Result<Connection> {
    let mut file = Connection::open(path)?;
    // A power cut may undo the last blocks, which are then read again.
    file.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")?;
    file.set_prepared_statement_cache_capacity(64);
    let version: usize = file.pragma_query_value(None, "user_version", |row| row.get(0))?;
    ensure!(version <= MIGRATIONS.len(), "it has version {version}, and is from a newer Inkade");
    for (number, step) in (1..).zip(MIGRATIONS).skip(version) {
        let change = file.transaction()?;
        change.execute_batch(step)?;
        change.pragma_update(None, "user_version", number)?;
        change.commit()?;
    }
    Ok(file)
}

fn is_damage(error: &anyhow::Error) -> bool {
    let code = error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
    matches!(code, Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
}

impl Index {
    /// Opens its file. One that is damaged is set aside, and the chain is read anew.
    pub fn open(
        path: &Path,
        manager: AccountId,
        token: Token,
        staff: Vec<(&'static str, AccountId)>,
    ) -> Result<Self> {
        let open = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let writer = connect(path).or_else(|error| {
                ensure!(is_damage(&error), error);
                let aside = path.with_extension("damaged");
                tracing::warn!("index: its file is damaged, and is kept as {}", aside.display());
                fs::rename(path, aside)?;
                connect(path)
            })?;
            anyhow::Ok((writer.into(), connect(path)?.into()))
        };
        let (writer, reader) =
            open().with_context(|| format!("cannot open the index {}", path.display()))?;
        let (suite, reached) = (Mutex::default(), watch::Sender::new(None));
        Ok(Self { manager, token, staff, writer, reader, suite, reached })
    }

    /// The contracts, once they have been read.
    pub fn suite(&self) -> Option<Arc<Suite>> {
        lock(&self.suite).clone()
    }

    /// Makes some changes, all or none.
    fn write<T>(&self, change: impl FnOnce(&Writer) -> Result<T>) -> Result<T> {
        let mut file = lock(&self.writer);
        let writer = Writer(file.transaction()?);
        let result = change(&writer)?;
        writer.0.commit()?;
        Ok(result)
    }

    /// Whether every game is known as of a block of the best chain, and no earlier one than this.
    pub fn has_reached(&self, node: &Node, block: inkade_traits::BlockNumber) -> Result<bool> {
        let reached = self.reached.borrow().filter(|reached| reached.number >= block);
        reached.map_or(Ok(false), |it| Ok(node.block_hash(it.number)? == Some(it.hash.into())))
    }
}
