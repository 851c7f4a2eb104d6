//! The referee's key and scoresheets, in one file that only the operator can read.

use anyhow::{bail, Context, Result};
use ink::scale::{DecodeAll, Encode};
use inkade_core::{due::GameRef, live::Scoresheet};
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

/// The numbers are those of the format.
const HEAD: TableDefinition<(), &[u8]> = TableDefinition::new("head 1");
const SHEETS: TableDefinition<&[u8], &[u8]> = TableDefinition::new("scoresheets 1");

const CACHE_BYTES: usize = 16 << 20;
/// How long a write may take, in milliseconds.
const SLOWEST_WRITE: u64 = 5_000;

/// What is stored beside the scoresheets.
#[derive(Clone, Default)]
#[ink::scale_derive(Encode, Decode)]
pub struct Head {
    /// The secret of each key that the referee has had. It signs with the last.
    pub seeds: Vec<[u8; 32]>,
    /// Its own time.
    pub time: u64,
    /// The time of day of the last write.
    pub written_at: Timestamp,
    /// What tells this file from a copy.
    file: u64,
}

/// A game's new scoresheet, or with none the forgetting of it.
pub type Change = (GameRef, Option<std::sync::Arc<Scoresheet>>);

pub struct Store {
    path: PathBuf,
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
    /// Opens the file, or makes it. A copy, or one that has changed since the referee last wrote it,
    /// may be a backup, which lacks rulings that were signed. So it gets a new key, as a damaged one does.
    pub fn open(path: PathBuf) -> Result<(Self, Head, Vec<Scoresheet>)> {
        let read = || {
            let (file, changed_at) = identity(&path).unwrap_or_default();
            let sound = files::or_set_aside(&path, open(&path).map(Some))?;
            let database = sound.map_or_else(|| open(&path), Ok)?;
            let write = database.begin_write()?;
            let head = write.open_table(HEAD)?.get(())?.map(|it| Head::decode_all(&mut it.value()));
            let mut head = head.transpose()?.unwrap_or_default();
            let mut sheets = Vec::new();
            for entry in write.open_table(SHEETS)?.iter()? {
                sheets.push(Scoresheet::decode_all(&mut entry?.1.value())?);
            }
            let is_restored = file != head.file || changed_at > head.written_at + SLOWEST_WRITE;
            head.file = identity(&path).unwrap_or_default().0;
            if head.seeds.is_empty() || is_restored {
                head.seeds.push(random()?);
                if head.seeds.len() > 1 {
                    tracing::warn!("referee: its file was restored, so it has a new key and leaves earlier games to the chain");
                }
            }
            anyhow::Ok((database, head, sheets))
        };
        let (database, head, sheets) =
            read().with_context(|| format!("the referee cannot use {}", path.display()))?;
        Ok((Self { path, database: Some(database) }, head, sheets))
    }

    /// Stores all or nothing. It is on the disk when this returns.
    pub fn save(&mut self, head: &mut Head, changes: &[Change]) -> Result<()> {
        let mut save = || {
            let database = self.database.take().map_or_else(|| open(&self.path), Ok)?;
            let write = database.begin_write()?;
            head.written_at = clock::now();
            write.open_table(HEAD)?.insert((), &*head.encode())?;
            let mut sheets = write.open_table(SHEETS)?;
            for (game_ref, sheet) in changes {
                match sheet {
                    Some(sheet) => sheets.insert(&*game_ref.encode(), &*sheet.encode())?,
                    None => sheets.remove(&*game_ref.encode())?,
                };
            }
            drop(sheets);
            write.commit()?;
            self.database = Some(database);
            anyhow::Ok(())
        };
        save().with_context(|| format!("cannot write {}", self.path.display()))
    }
}
