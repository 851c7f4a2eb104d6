//! What the referee or the dealer has said in each game, in a file that only the operator can read
//! and that knows when it has been restored.

use anyhow::{bail, Context, Result};
use ink::scale::{DecodeAll, Encode};
use inkade_core::due::GameRef;
use inkade_native::{
    clock,
    files::{self, Damaged},
    secrets::random,
};
use inkade_node::{catch_panic, is_damage};
use inkade_traits::Timestamp;
use redb::{Database, DatabaseError, ReadableTable, TableDefinition};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// The number is that of the format.
const HEAD: TableDefinition<(), &[u8]> = TableDefinition::new("head 1");

const CACHE_BYTES: usize = 16 << 20;
/// How long a write may take, in milliseconds.
const SLOWEST_WRITE: u64 = 5_000;

/// What is stored beside the records.
#[derive(Clone, Default)]
#[ink::scale_derive(Encode, Decode)]
pub struct Head {
    /// A secret for each life of the file. The referee signs with the last.
    pub seeds: Vec<[u8; 32]>,
    /// The referee's own time.
    pub time: u64,
    /// The time of day of the last write.
    pub written_at: Timestamp,
    /// What tells this file from a copy.
    file: u64,
}

/// A game's new record, or with none the forgetting of it.
pub type Change<R> = (GameRef, Option<std::sync::Arc<R>>);

pub struct Store {
    path: PathBuf,
    records: TableDefinition<'static, &'static [u8], &'static [u8]>,
    /// It is opened again after a failure.
    database: Option<Database>,
}

fn open(path: &Path) -> Result<Database> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let mut options = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.read(true).write(true).create(true).truncate(false).open(path)?;
    let mut builder = Database::builder();
    builder.set_cache_size(CACHE_BYTES).create_with_file_format_v3(true);
    match catch_panic(|| builder.create_file(file)) {
        Ok(Err(DatabaseError::DatabaseAlreadyOpen)) => bail!("another site is using it"),
        Ok(Err(error)) if is_damage(&error) => bail!(Damaged(path.into())),
        Ok(database) => Ok(database?),
        Err(_) => bail!(Damaged(path.into())),
    }
}

/// A file's inode, which a copy lacks, and when it was last written, moved or put in place, which
/// no tool can set.
#[cfg(unix)]
fn identity(path: &Path) -> Option<(u64, Timestamp)> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).ok().map(|file| (file.ino(), 1_000 * file.ctime() as u64))
}

/// When a file was made, which a copy lacks, and when it was last written.
#[cfg(not(unix))]
fn identity(path: &Path) -> Option<(u64, Timestamp)> {
    let file = fs::metadata(path).ok()?;
    let [made, written] = [file.created(), file.modified()].map(|time| {
        Some(time.ok()?.duration_since(std::time::UNIX_EPOCH).ok()?.as_millis() as u64)
    });
    made.zip(written)
}

impl Store {
    /// Opens the file, or makes it. A copy, or one that has changed since its `owner` last wrote it,
    /// may be a backup, which lacks things that were said. So it gets a new secret, as a damaged one does.
    pub fn open<R: DecodeAll>(
        path: PathBuf,
        owner: &str,
        table: &'static str,
    ) -> Result<(Self, Head, Vec<R>)> {
        let records = TableDefinition::<&[u8], &[u8]>::new(table);
        let read = || {
            let (file, changed_at) = identity(&path).unwrap_or_default();
            let sound = files::or_set_aside(&path, open(&path).map(Some))?;
            let database = sound.map_or_else(|| open(&path), Ok)?;
            let write = database.begin_write()?;
            let head = write.open_table(HEAD)?.get(())?.map(|it| Head::decode_all(&mut it.value()));
            let mut head = head.transpose()?.unwrap_or_default();
            let mut games = Vec::new();
            for entry in write.open_table(records)?.iter()? {
                games.push(R::decode_all(&mut entry?.1.value())?);
            }
            let is_restored = file != head.file || changed_at > head.written_at + SLOWEST_WRITE;
            head.file = identity(&path).unwrap_or_default().0;
            if head.seeds.is_empty() || is_restored {
                head.seeds.push(random()?);
                if head.seeds.len() > 1 {
                    tracing::warn!(
                        "{owner}: its file was restored, so it leaves earlier games to the chain"
                    );
                }
            }
            anyhow::Ok((database, head, games))
        };
        let (database, head, games) =
            read().with_context(|| format!("the {owner} cannot use {}", path.display()))?;
        Ok((Self { path, records, database: Some(database) }, head, games))
    }

    /// Stores all or nothing. It is on the disk when this returns.
    pub fn save<R: Encode>(&mut self, head: &mut Head, changes: &[Change<R>]) -> Result<()> {
        let mut save = || {
            let database = self.database.take().map_or_else(|| open(&self.path), Ok)?;
            let write = database.begin_write()?;
            head.written_at = clock::now();
            write.open_table(HEAD)?.insert((), &*head.encode())?;
            let mut games = write.open_table(self.records)?;
            for (game_ref, record) in changes {
                match record {
                    Some(record) => games.insert(&*game_ref.encode(), &*record.encode())?,
                    None => games.remove(&*game_ref.encode())?,
                };
            }
            drop(games);
            write.commit()?;
            self.database = Some(database);
            anyhow::Ok(())
        };
        save().with_context(|| format!("cannot write {}", self.path.display()))
    }
}
