//! Takes over the transactions that version 2 of the app has left unsettled.

use crate::{
    bridge::{forms, take, uncapital, Trouble},
    chain::BEST,
    notes::{Notes, UNASKED},
};
use inkade_core::{
    address::{parse_address, Address},
    engine::{
        outbox::{name_of, Shelf, Store},
        Node,
    },
    once::{Note, Request, Subject, Verb},
    transaction::Transaction,
};
use serde::Deserialize;
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    /// A note as version 2 stored it.
    #[derive(Deserialize)]
    pub struct OldNote {
        /// Words such as `WALLET join CONTRACT ID`.
        subject: String,
        what: String,
        #[tsify(optional)]
        is_quiet: Option<bool>,
        extrinsic: String,
        signer: Address,
        nonce: u64,
        /// The first and the last block that can have it.
        blocks: (u32, u32),
        spec_version: u32,
    }
}

fn subject(words: &str, manager: &str) -> Option<Subject> {
    let (contract, verb) = match Vec::from_iter(words.split(' '))[..] {
        ["transfer", _, to] => (to, Verb::Fund),
        [_, "create", contract] => (contract, Verb::Create),
        [_, "join" | "enlist", contract, id, _] => (contract, Verb::Join(id.parse().ok()?)),
        [_, _, contract, id, _] => (contract, Verb::Act(id.parse().ok()?)),
        [_, "open"] => (manager, Verb::Open),
        [_, "top", "up"] => (manager, Verb::Fund),
        _ => return None,
    };
    Some(Subject::new(parse_address(contract).ok()?, verb))
}

/// Keeps an old note's transaction for `resume` to send. If its outcome `is_owed`, that tells it.
#[wasm_bindgen(js_name = adoptNote)]
pub fn adopt_note(
    old: Ts<OldNote>,
    is_owed: bool,
    manager: &str,
    notes: &Notes,
) -> Result<(), Trouble> {
    let OldNote { subject: words, what, is_quiet, extrinsic, signer, nonce, blocks, spec_version } =
        take(old)?;
    let signed_at = blocks.0.saturating_sub(1);
    let transaction = Transaction {
        extrinsic: hex::decode(extrinsic.trim_start_matches("0x"))?,
        signed_at,
        lifetime: blocks.1.saturating_sub(signed_at),
        signer,
        nonce,
        spec_version: Some(spec_version),
    };
    BEST.record(&transaction, true);
    if is_owed {
        let subject = subject(&words, manager).unwrap_or(Subject::new(signer.0, Verb::Act(0)));
        let what = if is_quiet == Some(true) { UNASKED.into() } else { uncapital(&what) };
        let note = Note {
            runs: vec![notes.fresh()],
            ..Request::new(subject, what, Vec::new()).note(transaction)
        };
        notes.put(Shelf::Pending, &name_of(&note.transaction.extrinsic), &note)?;
    }
    Ok(())
}
