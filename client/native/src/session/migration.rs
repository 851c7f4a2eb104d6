//! Turns the pending notes of version 1 into today's.
//!
//! Such a note has a transaction and the words that asked for it. Its file is named by a hash of
//! the chain, the wallet and a subject, which is how a wallet's own are told from another's.

use super::notes::{self, Notes};
use crate::{
    chain::{block_on, Chain, Client, Node},
    files,
    games::ReadGame,
};
use anyhow::{ensure, Result};
use gangwars::Entry;
use ink::scale::{DecodeAll, Encode};
use inkade_core::{
    address::Address,
    call::RawCall,
    contracts::game,
    due::GameRef,
    engine::outbox::{name_of, Shelf, Store},
    games::Kind,
    notation::excerpt,
    once::{effect, Note, Request, Subject, Verb, ANY_COMMITMENT},
    transaction::{Transaction, LIFETIME},
};
use inkade_table::{chance::Commitment, Game};
use inkade_traits::{hash, AccountId, Balance, BlockNumber, GameId};
use serde::Deserialize;
use subxt::backend::legacy::rpc_methods::Bytes;

#[derive(Deserialize)]
struct OldNote {
    action: String,
    extrinsic: Bytes,
    signed_at: BlockNumber,
}

/// Migrates a wallet's notes. A damaged one may have been a stake, so it stops a request for one.
pub fn migrate(node: &mut Node, store: &Notes, wallet: AccountId, is_stake: bool) -> Result<()> {
    let mut damaged = Vec::new();
    for path in files::list(&store.folder(Shelf::Pending), "")? {
        let name = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".json"));
        let Some(name) = name.filter(|name| name.bytes().all(|byte| byte.is_ascii_hexdigit()))
        else {
            continue;
        };
        let lock = block_on(store.lock(true))?;
        ensure!(lock.is_some(), "another program is sending for this wallet, so this was not sent");
        let Some(old) = notes::read::<OldNote>(&path, &mut damaged)? else { continue };
        if let Some(note) = convert(node, wallet, name, old) {
            // A run that dies between these two writes the same file again.
            store.put(Shelf::Pending, &name_of(&note.transaction.extrinsic), &note)?;
            files::remove(&path)?;
        }
    }
    inkade_core::engine::outbox::report_damage(store, damaged, is_stake)
}

fn convert(node: &mut Node, wallet: AccountId, name: &str, old: OldNote) -> Option<Note> {
    let OldNote { action, extrinsic: Bytes(extrinsic), signed_at } = old;
    let (signer, nonce, RawCall::Call { contract, value, mut data }) =
        node.open_transaction(&extrinsic)?
    else {
        return None;
    };
    let at = Address(contract);
    // A message about a game has its id after the selector.
    let id = data.get(4..8).and_then(|id| id.try_into().ok()).map_or(0, GameId::from_le_bytes);
    let words = action.strip_prefix(&format!("{at} ")).unwrap_or(&action);
    let command = words.split(|c: char| !c.is_alphabetic()).next()?;
    let (verb, subject) = match command {
        "Create" => (Verb::Create, format!("{at} {action}")),
        "Join" => (Verb::Join(id), format!("{at} {id}")),
        "Duel" | "Race" | "Cards" => (Verb::Create, format!("{at} {action} for {value}")),
        "join" => (Verb::Join(id), format!("{at} {action} for {value}")),
        "Open" => (Verb::Open, action.clone()),
        "TopUp" | "Refill" => (Verb::Fund, action.clone()),
        "Limit" => (Verb::Limit, action.clone()),
        _ => (Verb::Act(id), format!("{at} {id}")),
    };
    let owner = hash(format!("{} {} {subject}", node.genesis(), Address(wallet)).as_bytes());
    if name != hex::encode(&owner[..16]) {
        return None;
    }
    let kind = node.view(game(contract).config()).ok().and_then(|config| {
        let listed = crate::contracts::directory(node, config.manager).ok()?;
        Kind::named(&listed.iter().find(|game| game.contract == contract)?.kind)
    });
    if let Some((kind, Verb::Create | Verb::Join(_))) = kind.map(|kind| (kind, verb)) {
        forget_what_was_drawn(kind, words, &mut data);
    }
    let amount = |node: &Node, name| node.token().parse(field(words, name)?).ok();
    let seconds = field(words, "expires_in").and_then(|seconds| seconds.parse::<u32>().ok());
    let effect = match verb {
        Verb::Open => {
            let allowance: Balance = amount(node, "allowance").unwrap_or(value);
            (value, amount(node, "float"), allowance, seconds?).encode()
        }
        Verb::Limit => (amount(node, "allowance"), seconds).encode(),
        _ => effect(&RawCall::Call { contract, value, data }),
    };
    // What was typed is read in the game as it then stood. If the node has pruned that, a retry is
    // told what went through, and is not sent.
    let read = |node: &mut Node| Some(kind?.view(node, GameRef { contract, id }).ok()?.encoded());
    let view = node.as_of(signed_at, read).ok().flatten().unwrap_or_default();
    let basis = match command {
        "Move" => view,
        "Claim" if kind.and_then(Kind::duel).is_some() => {
            [view, node.time_of(signed_at).ok().flatten().unwrap_or(0).encode()].concat()
        }
        _ => Vec::new(),
    };
    let signer = Address(signer);
    let transaction =
        Transaction { extrinsic, signed_at, lifetime: LIFETIME, signer, nonce, spec_version: None };
    let request =
        Request::new(Subject::new(contract, verb), format!("`{}`", excerpt(words)), effect);
    Some(Note { basis, runs: vec![name.into()], ..request.note(transaction) })
}

/// A field's value in words such as `Limit { allowance: Some("50"), expires_in: None }`.
fn field<'a>(words: &'a str, name: &str) -> Option<&'a str> {
    let value = words.split_once(&format!(" {name}: "))?.1.split([',', '}']).next()?.trim();
    Some(value.trim_start_matches("Some(").trim_matches(['"', ')'])).filter(|_| value != "None")
}

/// Takes out of a call for a seat what another try would draw anew: a commitment, or a character
/// that the player left open.
fn forget_what_was_drawn(kind: Kind, words: &str, data: &mut Vec<u8>) {
    match kind {
        Kind::Rhascau => {
            // It is the last argument, after an id, or after a time and the guests.
            let opening =
                <([u8; 8], Vec<AccountId>, Option<Commitment>)>::decode_all(&mut &data[..]);
            let joining = <([u8; 8], Option<Commitment>)>::decode_all(&mut &data[..]);
            *data = match (opening, joining) {
                (_, Ok((start, chain))) => (start, chain.map(|_| ANY_COMMITMENT)).encode(),
                (Ok((start, guests, chain)), _) => {
                    (start, guests, chain.map(|_| ANY_COMMITMENT)).encode()
                }
                _ => return,
            };
        }
        Kind::Gangwars => {
            let Ok((selector, id, entry, medic)) =
                <([u8; 4], GameId, Entry, u16)>::decode_all(&mut &data[..])
            else {
                return;
            };
            let entry = match entry {
                Entry::Attested { attested, spend, .. } => {
                    Entry::Attested { attested, commitment: ANY_COMMITMENT, spend }
                }
                Entry::Roster(_) if field(words, "character").is_none() => Entry::Roster(0),
                entry => entry,
            };
            *data = (selector, id, entry, medic).encode();
        }
        Kind::Chess | Kind::Checkers | Kind::Solitaire | Kind::Other => {}
    }
}
