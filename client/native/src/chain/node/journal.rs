//! A note on disk of one transaction in flight, in the format of version 1.

use super::Node;
use inkade_core::{address::Address, call::{Emitted, RawCall}, once::released::file_name, transaction::Transaction};
use crate::files;
use anyhow::{Context, Result};
use ink::scale::{Compact, Decode};
use inkade_traits::{AccountId, Balance, BlockNumber};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use subxt::{backend::legacy::rpc_methods::Bytes, ext::scale_value::scale::decode_as_type, utils::{MultiAddress, MultiSignature}};

/// The place for the note of one action.
#[derive(Clone, Debug)]
pub struct Journal {
    path: PathBuf,
    action: String,
}

/// What a [`Journal`] holds.
#[derive(Serialize, Deserialize)]
pub struct Entry {
    pub action: String,
    extrinsic: Bytes,
    signed_at: BlockNumber,
}

impl Journal {
    /// `subject` names what is acted on, such as one wallet's seat in one game.
    /// A new `action` on a subject supersedes the note of an older one.
    pub fn new(folder: &Path, subject: &str, action: &str) -> Self {
        let name = file_name(subject);
        Self { path: folder.join(name).with_extension("json"), action: action.into() }
    }

    /// Drops the note. Call this once the user has been told the outcome.
    pub fn close(&self) -> Result<()> {
        files::remove(&self.path)
    }

    pub(super) fn note(&self, transaction: &Transaction) -> Result<()> {
        let Transaction { extrinsic, signed_at, .. } = transaction.clone();
        let entry = Entry { action: self.action.clone(), extrinsic: extrinsic.into(), signed_at };
        files::write_private(&self.path, &entry)
    }
}

impl Node {
    /// Settles a transaction of this same action, if the journal has one. If it succeeded,
    /// gives its events: the action must then not be sent again. Another action's is not sent.
    pub fn recover(&mut self, journal: &Journal) -> Result<Option<Vec<Emitted>>> {
        let entry = files::read::<Entry>(&journal.path)?;
        let Some(entry) = entry.filter(|entry| entry.action == journal.action) else {
            return Ok(None);
        };
        let unknown = || {
            format!(
                "cannot tell what became of an earlier try, noted in {}",
                journal.path.display()
            )
        };
        let (transaction, _) = self.open_entry(&entry).with_context(unknown)?;
        let fate = self.deliver(&transaction, self.rigour(true)).with_context(unknown)?;
        fate.ok().map(|landing| landing.events.with_context(unknown)).transpose()
    }

    /// Has the next transaction noted in the journal before it is sent, or with `None` not.
    pub fn note_next_in(&mut self, journal: Option<Journal>) {
        self.journal = journal;
    }

    /// An entry's transaction and, if it calls a contract, its request. It gives nothing for
    /// bytes that are not a transaction of this chain's.
    pub fn open_entry(&self, entry: &Entry) -> Option<(Transaction, Option<RawCall>)> {
        type Account = MultiAddress<AccountId, u32>;
        let input = &mut &entry.extrinsic.0[..];
        let (_length, _version, signer, _signature) =
            <(Compact<u32>, u8, Account, MultiSignature)>::decode(input).ok()?;
        let MultiAddress::Id(signer) = signer else { return None };
        let metadata = &self.runtimes.latest().metadata;
        let mut nonce = None;
        for extension in metadata.extrinsic().signed_extensions() {
            if extension.identifier() == "CheckNonce" {
                nonce = Some(Compact::<u64>::decode(input).ok()?.0);
            } else {
                decode_as_type(input, &extension.extra_ty(), metadata.types()).ok()?;
            }
        }
        let transaction = Transaction {
            extrinsic: entry.extrinsic.0.clone(),
            signed_at: entry.signed_at,
            signer: Address(signer),
            nonce: nonce?,
            spec_version: None,
        };
        // The pallet and the call, the contract, the value, two limits, and the message.
        type Call = (
            [u8; 2],
            Account,
            Compact<Balance>,
            [Compact<u64>; 2],
            Option<Compact<Balance>>,
            Vec<u8>,
        );
        let raw = match Call::decode(input) {
            Ok((_, MultiAddress::Id(contract), Compact(value), _, _, data)) => {
                Some(RawCall::Call { contract, value, data })
            }
            _ => None,
        };
        Some((transaction, raw))
    }
}
