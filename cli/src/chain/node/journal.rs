//! A note on disk of a transaction in flight, so that a retry never sends a second one.

use super::{transaction::Signed, Node};
use crate::{
    chain::{blake2, Emitted},
    files,
};
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// The place for the note of one action.
#[derive(Clone, Debug)]
pub struct Journal {
    path: PathBuf,
    action: String,
}

#[derive(Serialize, Deserialize)]
struct Note {
    action: String,
    #[serde(flatten)]
    transaction: Signed,
}

impl Journal {
    /// `subject` names what is acted on, such as one wallet's seat in one game.
    /// A new `action` on a subject supersedes the note of an older one.
    pub fn new(folder: &Path, subject: &str, action: &str) -> Self {
        let name = hex::encode(&blake2(subject.as_bytes())[..16]);
        Self { path: folder.join(name).with_extension("json"), action: action.into() }
    }

    /// Drops the note. Call this once the user has been told the outcome.
    pub fn close(&self) -> Result<()> {
        files::remove(&self.path)
    }

    pub(super) fn note(&self, signed: &Signed) -> Result<()> {
        files::write_private(
            &self.path,
            &Note { action: self.action.clone(), transaction: signed.clone() },
        )
    }
}

impl Node {
    /// Settles any transaction noted in the journal. If it was this same action and
    /// it succeeded, gives its events: the action must then not be sent again.
    pub fn recover(&mut self, journal: &Journal) -> Result<Option<Vec<Emitted>>> {
        let Some(note) = files::read::<Note>(&journal.path)? else {
            return Ok(None);
        };
        let fate = self.resume(&note.transaction);
        // The fate of another action need not be known, and a node may have pruned it.
        if note.action != journal.action {
            return Ok(None);
        }
        let fate = fate.with_context(|| {
            format!(
                "cannot tell what became of an earlier try, noted in {}",
                journal.path.display()
            )
        })?;
        Ok(fate.ok().map(|happened| happened.emitted))
    }

    /// Has the next transaction noted in the journal before it is sent, or with `None` not.
    pub fn note_next_in(&mut self, journal: Option<Journal>) {
        self.journal = journal;
    }
}
