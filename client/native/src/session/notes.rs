//! A wallet's notes on disk, and the locks by which programs share them.

use crate::{
    chain::Signer,
    channel::BurnerFile,
    files::{self, DAY},
    secrets::random,
};
use anyhow::{Context, Result};
use fs4::fs_std::FileExt;
use inkade_core::{
    address::Address,
    engine::outbox::{name_of, RunState, Shelf, Store},
    once::Note,
};
use inkade_traits::AccountId;
use std::{
    cell::RefCell,
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

/// For how many days a `--request-id` is remembered.
const REQUEST_DAYS: u32 = 90;

/// What a run writes into its file once it has told the outcome.
const TOLD: &[u8] = b"told";

/// The notes of one wallet on one chain. The lock and each run are a locked file, which the system
/// frees when its program dies.
pub struct Notes<'a> {
    home: PathBuf,
    /// What the names of its files begin with.
    prefix: String,
    wallet: AccountId,
    key: Option<Signer>,
    news: RefCell<&'a mut Option<Vec<String>>>,
}

impl<'a> Notes<'a> {
    pub fn new(
        home: PathBuf,
        genesis: &str,
        wallet: AccountId,
        key: Option<Signer>,
        news: &'a mut Option<Vec<String>>,
    ) -> Self {
        let prefix = format!("{}-", name_of(format!("{genesis} {}", Address(wallet))));
        Self { home, prefix, wallet, key, news: news.into() }
    }

    pub fn folder(&self, shelf: Shelf) -> PathBuf {
        self.home.join(match shelf {
            Shelf::Pending => "pending",
            Shelf::Unfinal => "unfinal",
            Shelf::Requests => "requests",
        })
    }

    fn path(&self, shelf: Shelf, name: &str) -> PathBuf {
        self.folder(shelf).join(format!("{}{name}.json", self.prefix))
    }

    /// A name from a note is hashed, so that no edit of the note can point at another file.
    fn lock_path(&self, name: &str) -> PathBuf {
        self.home.join("locks").join(name_of(name))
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

    fn is_alive(&self, run: &str) -> bool {
        File::open(self.lock_path(run)).is_ok_and(|file| !file.try_lock_exclusive().unwrap_or(true))
    }
}

impl Store for Notes<'_> {
    const EARLIER: &'static str = "An earlier run";

    type Key = Signer;
    type Lock = File;
    type Run = File;

    async fn lock(&self, _may_queue: bool) -> Result<Option<File>> {
        self.take(&format!("{}wallet", self.prefix))
    }

    fn list(&self, shelf: Shelf, damaged: &mut Vec<String>) -> Result<Vec<(String, Note)>> {
        let mut notes = Vec::new();
        for path in files::list(&self.folder(shelf), &self.prefix)? {
            let name = path.file_name().and_then(|name| name.to_str()?.strip_prefix(&self.prefix));
            if let Some(name) = name.and_then(|name| name.strip_suffix(".json")) {
                notes.extend(read(&path, damaged)?.map(|note| (name.into(), note)));
            }
        }
        Ok(notes)
    }

    fn get(&self, shelf: Shelf, name: &str) -> Result<Option<Note>> {
        files::read(&self.path(shelf, name))
    }

    fn put(&self, shelf: Shelf, name: &str, note: &Note) -> Result<()> {
        if shelf == Shelf::Requests {
            files::sweep(&self.folder(shelf), |path| files::age(path) > Some(REQUEST_DAYS * DAY));
        }
        files::write_private(&self.path(shelf, name), note)
    }

    fn remove(&self, shelf: Shelf, name: &str) -> Result<()> {
        files::remove(&self.path(shelf, name))
    }

    fn place(&self, name: &str) -> String {
        self.path(Shelf::Pending, name).display().to_string()
    }

    async fn begin_run(&self) -> Result<(String, File)> {
        let name = hex::encode(random::<8>()?);
        let file = self.take(&name)?.context("another run has this one's name")?;
        Ok((name, file))
    }

    fn end_run(&self, mut run: File) -> Result<()> {
        run.write_all(TOLD).context("cannot note that the outcome was shown")
    }

    async fn run_state(&self, name: &str) -> RunState {
        // A run writes before it ends, so this order misses neither.
        match (self.is_alive(name), fs::read(self.lock_path(name))) {
            (_, Ok(text)) if text == TOLD => RunState::Told,
            (true, _) => RunState::Alive,
            (false, _) => RunState::Dead,
        }
    }

    fn forget_run(&self, name: &str) -> Result<()> {
        if self.is_alive(name) {
            return Ok(());
        }
        files::remove(&self.lock_path(name))
    }

    fn key_of(&self, account: AccountId) -> Result<Option<Signer>> {
        match self.key.as_ref().filter(|key| key.account() == account) {
            Some(key) => Ok(Some(key.clone())),
            None => BurnerFile::find(&self.home.join("burners"), self.wallet, account),
        }
    }

    fn tell(&self, news: String) {
        match &mut **self.news.borrow_mut() {
            Some(all) => all.push(news),
            None => crate::stderr::say(news),
        }
    }
}

/// Reads a note of any format. A damaged one is set aside, and a sentence added about it.
pub fn read<T: serde::de::DeserializeOwned>(
    path: &Path,
    damaged: &mut Vec<String>,
) -> Result<Option<T>> {
    match files::read(path) {
        Err(error) if files::is_damage(&error) => {
            damaged.push(files::set_aside(path)?);
            Ok(None)
        }
        note => note,
    }
}
