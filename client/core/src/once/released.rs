//! The notes of version 1, which knew an action by the words that were typed.
//!
//! Such a note's file is named by a hash of the chain, the wallet and a subject. Its words are
//! written out here and not derived, so that no change to a command can lose a note.

use super::{effect, Note, Subject, Verb};
use crate::{address::Address, call::RawCall, notation::excerpt, transaction::Transaction};
use inkade_traits::{hash, AccountId, GameId};
use std::path::Path;

/// The arcade's new game of Rhascau.
pub const ARCADE_RHASCAU: &str = "Race";

/// The arcade's taking of a seat.
pub fn arcade_join(id: GameId) -> String {
    format!("join {id}")
}

/// `chess move` and `checkers move`.
pub fn duel_move(id: GameId, written: &str) -> String {
    format!("Move {{ id: {id}, written: {written:?} }}")
}

/// `chess claim` and `checkers claim`.
pub fn duel_claim(id: GameId, written: Option<&str>) -> String {
    format!("Claim {{ id: {id}, written: {written:?} }}")
}

/// `rhascau create`.
pub fn rhascau_create(stake: &str, turn: u32, invite: &[AccountId], casual: bool) -> String {
    format!("Create {{ stake: {stake:?}, turn: {turn}, invite: {invite:?}, casual: {casual} }}")
}

/// `rhascau join`.
pub fn rhascau_join(id: GameId, stake: Option<&str>) -> String {
    format!("Join {{ id: {id}, stake: {stake:?} }}")
}

/// `rhascau move`.
pub fn rhascau_move(id: GameId, actions: &[String], bot: bool) -> String {
    format!("Move {{ id: {id}, actions: {actions:?}, bot: {bot} }}")
}

/// `solitaire move`.
pub fn solitaire_move(id: GameId, moves: &[String]) -> String {
    format!("Move {{ id: {id}, moves: {moves:?} }}")
}

/// `gangwars join`.
pub fn gangwars_join(
    id: GameId,
    ticket: Option<&Path>,
    character: Option<u8>,
    spend: Option<u64>,
    medic_below: u16,
) -> String {
    format!(
        "Join(Join {{ id: {id}, ticket: {ticket:?}, character: {character:?}, spend: {spend:?}, \
         medic_below: {medic_below} }})"
    )
}

/// `channel open`.
pub fn channel_open(
    manager: AccountId,
    deposit: &str,
    allowance: Option<&str>,
    float: Option<&str>,
    expires_in: u32,
) -> String {
    format!(
        "{} Open {{ deposit: {deposit:?}, allowance: {allowance:?}, float: {float:?}, \
         expires_in: {expires_in} }}",
        Address(manager)
    )
}

/// `channel limit`.
pub fn channel_limit(
    manager: AccountId,
    allowance: Option<&str>,
    expires_in: Option<u32>,
) -> String {
    format!("{} Limit {{ allowance: {allowance:?}, expires_in: {expires_in:?} }}", Address(manager))
}

/// The name of a note's file, without `.json`.
pub fn file_name(subject: &str) -> String {
    hex::encode(&hash(subject.as_bytes())[..16])
}

/// Today's note for one of version 1, if its file's name shows that it is this wallet's on this chain.
pub fn adopt(
    name: &str,
    genesis: &str,
    wallet: AccountId,
    action: &str,
    transaction: Transaction,
    raw: &RawCall,
) -> Option<Note> {
    let RawCall::Call { contract, value, data } = raw else { return None };
    let at = Address(*contract);
    // A message about a game has its id after the selector.
    let id = data.get(4..8).and_then(|id| id.try_into().ok()).map_or(0, GameId::from_le_bytes);
    let words = action.strip_prefix(&format!("{at} ")).unwrap_or(action);
    let (verb, subject) = match words.split(|c: char| !c.is_alphabetic()).next()? {
        "Create" => (Verb::Create, format!("{at} {action}")),
        "Join" => (Verb::Join(id), format!("{at} {id}")),
        "Duel" | "Race" | "Cards" => (Verb::Create, format!("{at} {action} for {value}")),
        "join" => (Verb::Join(id), format!("{at} {action} for {value}")),
        "Open" => (Verb::Open, action.into()),
        "TopUp" | "Refill" => (Verb::Fund, action.into()),
        "Limit" => (Verb::Limit, action.into()),
        _ => (Verb::Act(id), format!("{at} {id}")),
    };
    (name == file_name(&format!("{genesis} {} {subject}", Address(wallet)))).then(|| Note {
        effect: effect(raw),
        // The arcade's words leave the stake out, so a wish of its own adds that too.
        released_as: Some(if subject.ends_with(&format!(" for {value}")) {
            with_stake(action, *value)
        } else {
            action.into()
        }),
        runs: vec![name.into()],
        ..Note::new(Subject::new(*contract, verb), format!("`{}`", excerpt(words)), transaction)
    })
}

/// The arcade's words for an action, with its stake.
pub fn with_stake(action: &str, stake: u128) -> String {
    format!("{action} for {stake}")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The commands' notes are tested with files that version 1 wrote.
    #[test]
    fn the_arcades_notes_are_found_by_their_wallet_alone() {
        let [contract, wallet, other] = [1, 2, 3].map(|byte| AccountId::from([byte; 32]));
        let transaction = Transaction {
            extrinsic: vec![],
            signed_at: 1,
            signer: Address(wallet),
            nonce: 0,
            spec_version: None,
        };
        let raw = RawCall::Call { contract, value: 25, data: vec![9, 9, 9, 9, 7, 0, 0, 0] };
        for (action, today, verb) in [
            ("Race", ARCADE_RHASCAU.into(), Verb::Create),
            ("join 7", arcade_join(7), Verb::Join(7)),
        ] {
            let name = file_name(&format!(
                "0xab {} {} {action} for 25",
                Address(wallet),
                Address(contract)
            ));
            let adopt = |genesis, wallet| {
                adopt(&name, genesis, wallet, action, transaction.clone(), &raw)
            };
            let note = adopt("0xab", wallet).unwrap();
            assert_eq!((note.subject.verb, note.released_as), (verb, Some(with_stake(&today, 25))));
            assert_eq!((adopt("0xab", other), adopt("0xcd", wallet)), (None, None));
        }
    }
}
