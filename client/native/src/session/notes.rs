//! A wallet's notes on disk, and the locks by which programs share them.

use crate::{chain::blake2, files::{self, Damaged}, secrets::random};
use inkade_core::{notation::NotText, once::Note, transaction::Transaction};
use anyhow::{Context, Result};
use fs4::fs_std::FileExt;
use std::{fs::{self, File}, io::Write, path::{Path, PathBuf}};

/// What a run writes into its file once it has told the outcome.
const TOLD: &[u8] = b"told";

/// A note, and its file.
type Filed = (PathBuf, Note);

/// The notes of one wallet on one chain.
pub struct Notes {
    home: PathBuf,
    /// What the names of its files begin with.
    prefix: String,
}

/// The right to change a wallet's notes and burners. The system takes it from a program that dies.
pub struct Lock(#[allow(dead_code, reason = "closing it unlocks it")] File);

/// One try at an action. It is alive for as long as it holds the lock on its file.
pub struct Run {
    pub name: String,
    file: File,
}

impl Run {
    /// Records that this run is owed nothing more. That needs no [`Lock`].
    pub fn end(mut self) -> Result<()> {
        self.file.write_all(TOLD).context("cannot note that the outcome was shown")
    }
}

impl Notes {
    /// `owner` names the chain and the wallet.
    pub fn new(home: &Path, owner: &str) -> Self {
        Self { home: home.into(), prefix: format!("{}-", short_hash(owner)) }
    }

    pub fn pending(&self) -> PathBuf {
        self.home.join("pending")
    }

    /// The lock, unless another program has it.
    pub fn try_lock(&self) -> Result<Option<Lock>> {
        Ok(self.take(&format!("{}wallet", self.prefix))?.map(Lock))
    }

    pub fn begin_run(&self) -> Result<Run> {
        let name = hex::encode(random::<8>()?);
        Ok(Run { file: self.take(&name)?.context("another run has this one's name")?, name })
    }

    pub fn is_alive(&self, run: &str) -> bool {
        File::open(self.lock_path(run)).is_ok_and(|file| !file.try_lock_exclusive().unwrap_or(true))
    }

    /// The notes that some run is still owed, and a sentence for each file that was damaged.
    pub fn load(&self, lock: &Lock) -> Result<(Vec<Filed>, Vec<String>)> {
        let mut notes = Vec::new();
        let mut damaged = Vec::new();
        for path in files::list(&self.pending(), &self.prefix)? {
            if path.extension().is_none_or(|extension| extension != "json") {
                continue;
            }
            let Some(mut note) = read::<Note>(&path, &mut damaged)? else { continue };
            let has_told =
                |run: &String| fs::read(self.lock_path(run)).is_ok_and(|text| text == TOLD);
            let (told, owed): (Vec<_>, _) = note.runs.drain(..).partition(has_told);
            note.runs = owed;
            if note.runs.is_empty() {
                self.retire(lock, &path, &note)?;
            } else {
                if !told.is_empty() {
                    self.save(lock, &path, &note)?;
                }
                notes.push((path, note));
            }
            told.iter().try_for_each(|run| self.forget_run(run))?;
        }
        Ok((notes, damaged))
    }

    /// The note of a request whose outcome has been told, and its place if it is taken up again.
    pub fn kept(&self, request_id: &str) -> Result<Option<Filed>> {
        let note = files::read::<Note>(&self.kept_path(request_id))?;
        Ok(note.map(|note| (self.path(&note.transaction), note)))
    }

    /// Keeps a copy of a stake's note until its block is final. That needs no [`Lock`].
    pub fn watch(&self, note: &Note) -> Result<()> {
        let name = format!("{}{}.json", self.prefix, short_hash(&note.transaction.extrinsic));
        files::write_private(&self.home.join("unfinal").join(name), note)
    }

    /// Those copies. It adds a sentence for each file that was damaged.
    pub fn watched(&self, _lock: &Lock, damaged: &mut Vec<String>) -> Result<Vec<Filed>> {
        let mut notes = Vec::new();
        for path in files::list(&self.home.join("unfinal"), &self.prefix)? {
            if path.extension().is_some_and(|extension| extension == "json") {
                notes.extend(read::<Note>(&path, damaged)?.map(|note| (path, note)));
            }
        }
        Ok(notes)
    }

    /// The place for a new note, which its first transaction names.
    pub fn path(&self, transaction: &Transaction) -> PathBuf {
        self.pending().join(format!("{}{}.json", self.prefix, short_hash(&transaction.extrinsic)))
    }

    pub fn save(&self, _lock: &Lock, path: &Path, note: &Note) -> Result<()> {
        files::write_private(path, note)
    }

    /// Drops a note. One with a request id is kept apart, for that id alone to find.
    pub fn retire(&self, _lock: &Lock, path: &Path, note: &Note) -> Result<()> {
        if let Some(request_id) = &note.request_id {
            files::write_private(
                &self.kept_path(request_id),
                &Note { runs: Vec::new(), ..note.clone() },
            )?;
        }
        files::remove(path)?;
        note.runs.iter().try_for_each(|run| self.forget_run(run))
    }

    /// Removes the file of a run that no note has, unless the run is alive.
    pub fn forget_run(&self, run: &str) -> Result<()> {
        if self.is_alive(run) {
            return Ok(());
        }
        files::remove(&self.lock_path(run))
    }

    fn kept_path(&self, request_id: &str) -> PathBuf {
        self.home.join("requests").join(format!("{}{}.json", self.prefix, short_hash(request_id)))
    }

    /// A name from a note is hashed, so that no edit of the note can point at another file.
    fn lock_path(&self, name: &str) -> PathBuf {
        self.home.join("locks").join(short_hash(name))
    }

    /// Opens and locks a file, unless it is locked.
    fn take(&self, name: &str) -> Result<Option<File>> {
        let path = self.lock_path(name);
        let take = || {
            fs::create_dir_all(self.home.join("locks"))?;
            let file = File::options().create(true).append(true).open(&path)?;
            std::io::Result::Ok(file.try_lock_exclusive()?.then_some(file))
        };
        take().with_context(|| format!("cannot lock {}", path.display()))
    }
}

/// Reads a note of any format. A damaged one is set aside, and a sentence added about it.
pub fn read<T: serde::de::DeserializeOwned>(
    path: &Path,
    damaged: &mut Vec<String>,
) -> Result<Option<T>> {
    match files::read(path) {
        Err(error) if error.is::<Damaged>() || error.is::<NotText>() => {
            damaged.push(files::set_aside(path)?);
            Ok(None)
        }
        note => note,
    }
}

fn short_hash(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(&blake2(bytes.as_ref())[..12])
}
