//! Where a wallet's notes are kept, and how programs take turns at them.

use crate::once::Note;
use anyhow::Result;
use inkade_traits::{hash, AccountId};

/// The places for notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shelf {
    /// Those whose outcome some run is still owed.
    Pending,
    /// Copies for stakes that have landed, until their blocks are final.
    Unfinal,
    /// Those that have been told, and that their request id can find again.
    Requests,
}

/// How a run stands. A run is one try at an action, by a command or a tab.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RunState {
    /// It goes on.
    Alive,
    /// It has told its outcome.
    Told,
    /// It ended without doing so.
    Dead,
}

/// A host's keeping of one wallet's notes on one chain.
pub trait Store {
    /// What the player calls another run, at the start of a sentence.
    const EARLIER: &'static str;

    /// The host's kind of key.
    type Key;
    /// The right to change the notes. It ends when it is dropped, or its program dies.
    type Lock;
    /// A run is alive until this is dropped, or its program dies.
    type Run;

    /// The lock, unless another has it. With `may_queue`, a host that can waits for its turn.
    async fn lock(&self, may_queue: bool) -> Result<Option<Self::Lock>>;

    /// The notes on a shelf, by name. A damaged one is set aside, and a sentence added about it.
    fn list(&self, shelf: Shelf, damaged: &mut Vec<String>) -> Result<Vec<(String, Note)>>;

    /// One note.
    fn get(&self, shelf: Shelf, name: &str) -> Result<Option<Note>>;

    /// Stores a note, whole or not at all.
    fn put(&self, shelf: Shelf, name: &str, note: &Note) -> Result<()>;

    /// Drops a note, if it is there.
    fn remove(&self, shelf: Shelf, name: &str) -> Result<()>;

    /// Where a person finds a pending note.
    fn place(&self, name: &str) -> String;

    /// Begins a run, and gives its name.
    async fn begin_run(&self) -> Result<(String, Self::Run)>;

    /// Records that a run has told its outcome.
    fn end_run(&self, run: Self::Run) -> Result<()>;

    /// How a run stands. One that never was is dead.
    async fn run_state(&self, name: &str) -> RunState;

    /// Drops what is kept of a run that no note has any more, unless it is alive.
    fn forget_run(&self, name: &str) -> Result<()>;

    /// The key of an account, if that signs with no prompt.
    fn key_of(&self, account: AccountId) -> Result<Option<Self::Key>>;

    /// Tells the player something.
    fn tell(&self, news: String);
}

/// A name for a note, from its first transaction or its request id.
pub fn name_of(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(&hash(bytes.as_ref())[..12])
}
