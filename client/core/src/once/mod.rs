//! Sending only what the player means, and only once.
//!
//! A transaction is written in a [`Note`] before it leaves, and the note stays until every run
//! that waited for it has told its outcome. Before a client sends a [`Request`], it asks
//! [`decide`] what to do about the wallet's notes, does that, and asks again.

mod decide;

pub use decide::{decide, superseded, Case, State, Step};

use crate::{
    address::Address,
    call::{events_of, Emitted, RawCall},
    due::GameRef,
    transaction::{Landing, Transaction},
};
use ink::scale::Encode;
use inkade_table::{chance::Commitment, events::Joined};
use inkade_traits::{AccountId, BlockNumber, GameId};
use serde::{Deserialize, Serialize};
use std::fmt::Display;

/// The kinds of action. Two of one kind on one contract stand in each other's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[ink::scale_derive(Encode, Decode)]
pub enum Verb {
    /// Open a game.
    Create,
    /// Take a seat in this game.
    Join(GameId),
    /// Move in this game, end it or leave it.
    Act(GameId),
    /// Open the wallet's channel.
    Open,
    /// Put money into the channel, or send some to its burner.
    Fund,
    /// Change the channel's limits.
    Limit,
    /// Close the channel.
    Close,
}

/// What an action is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[ink::scale_derive(Encode, Decode)]
pub struct Subject {
    /// The game's contract, or the channel's manager.
    pub contract: Address,
    /// The kind of action.
    pub verb: Verb,
}

impl Subject {
    /// A kind of action on a contract.
    pub fn new(contract: AccountId, verb: Verb) -> Self {
        Self { contract: Address(contract), verb }
    }

    /// Whether such an action can put money in.
    pub fn is_stake(self) -> bool {
        matches!(self.verb, Verb::Create | Verb::Join(_) | Verb::Open | Verb::Fund)
    }
}

/// Stands in for a commitment in an effect, as each try of one action draws another.
pub const ANY_COMMITMENT: Commitment = Commitment { head: [0; 32], salt: [0; 32] };

/// What a request does, as bytes to compare.
pub fn effect(raw: &RawCall) -> Vec<u8> {
    match raw {
        RawCall::Call { contract, value, data } => (contract, value, data).encode(),
        RawCall::Instantiate { code, data, salt } => (code, data, salt).encode(),
    }
}

/// What an action does on a basis, apart from salts and keys, or `None` if it makes no sense there.
pub type Effect<'a> = Box<dyn Fn(&[u8]) -> Option<Vec<u8>> + 'a>;

/// An action that a player has just asked for.
pub struct Request<'a> {
    /// What it is about.
    pub subject: Subject,
    /// What to call it, such as `the move e4 in game 1 of chess`.
    pub what: String,
    /// What its meaning rests on, such as the position in which a move was typed.
    pub basis: Vec<u8>,
    /// What it does.
    pub effect: Effect<'a>,
    /// A script's own name for it.
    pub request_id: Option<String>,
    /// The block of the game's latest move that was on the player's screen.
    pub seen: Option<BlockNumber>,
    /// Whether a person may be asked to sign it.
    pub may_prompt: bool,
}

impl Request<'_> {
    /// One that does the same whenever it is sent.
    pub fn new(subject: Subject, what: String, effect: Vec<u8>) -> Self {
        let effect = Box::new(move |_: &[u8]| Some(effect.clone()));
        Self {
            subject,
            what,
            basis: Vec::new(),
            effect,
            request_id: None,
            seen: None,
            may_prompt: false,
        }
    }

    /// The request to do something in a game of some kind.
    pub fn act(
        kind: impl Display,
        GameRef { contract, id }: GameRef,
        what: &str,
        effect: Vec<u8>,
    ) -> Self {
        Self::new(
            Subject::new(contract, Verb::Act(id)),
            format!("{what} in game {id} of {kind}"),
            effect,
        )
    }

    /// The note of its transaction. No run waits for it yet.
    pub fn note(&self, transaction: Transaction) -> Note {
        Note {
            subject: self.subject,
            what: self.what.clone(),
            request_id: self.request_id.clone(),
            basis: self.basis.clone(),
            effect: (self.effect)(&self.basis).unwrap_or_default(),
            transaction,
            landed: None,
            heard: Heard::Nothing,
            runs: Vec::new(),
        }
    }
}

/// A transaction that a block has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[ink::scale_derive(Encode, Decode)]
pub struct Landed {
    /// The block.
    pub block: BlockNumber,
    /// The game that it made or joined.
    pub game: Option<GameId>,
    /// Whether it is known to have succeeded. A node that has pruned the block cannot tell.
    pub is_certain: bool,
    /// Whether no fork can replace that block.
    #[serde(default)]
    pub is_final: bool,
}

impl Landed {
    /// What there is to keep of a call to a contract.
    pub fn of(landing: &Landing, contract: AccountId) -> Self {
        let game = game_of(landing.events.as_deref().unwrap_or_default(), contract);
        let Landing { block, is_final, .. } = *landing;
        Self { block, game, is_certain: landing.events.is_some(), is_final }
    }
}

/// The game that a call to a contract made or joined.
pub fn game_of(events: &[Emitted], contract: AccountId) -> Option<GameId> {
    let joined = events_of::<Joined>(events, contract).first().map(|joined| joined.id);
    // The creator of a battle or a tournament takes no seat.
    let created = events_of::<gangwars::events::Created>(events, contract);
    let announced = events_of::<::tournament::events::Announced>(events, contract);
    joined.or(created.first().map(|it| it.id)).or(announced.first().map(|it| it.id))
}

/// How much the player has heard of a transaction's landing, from other actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[ink::scale_derive(Encode, Decode)]
pub enum Heard {
    /// Nothing.
    Nothing,
    /// Another stake mentioned it.
    InPassing,
    /// An action in its place was refused because of it.
    AsRefusal,
    /// The player has gone on with the game or the channel.
    AndWentOn,
}

/// A transaction whose outcome some run has yet to tell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[ink::scale_derive(Encode, Decode)]
pub struct Note {
    /// What it is about.
    pub subject: Subject,
    /// What to call it.
    pub what: String,
    /// What its meaning rested on.
    #[serde(with = "hex")]
    pub basis: Vec<u8>,
    /// What it does.
    #[serde(rename = "deed", with = "hex")]
    pub effect: Vec<u8>,

    /// A script's own name for it.
    pub request_id: Option<String>,
    /// The transaction.
    pub transaction: Transaction,
    /// Where it landed, once that is known.
    pub landed: Option<Landed>,
    /// What other actions have told of it.
    pub heard: Heard,
    /// The runs that are owed its outcome. A retry takes the place of one that has died.
    pub runs: Vec<String>,
}

impl Note {
    /// Adds a run to those that are owed the outcome.
    pub fn enrol(&mut self, run: &str, is_alive: impl Fn(&str) -> bool) {
        if self.runs.iter().any(|enrolled| enrolled == run) {
            return;
        }
        match self.runs.iter_mut().find(|enrolled| !is_alive(enrolled)) {
            Some(dead) => *dead = run.into(),
            None => self.runs.push(run.into()),
        }
    }

    /// Says that it landed, having been sent by `sender`.
    pub fn news(&self, sender: &str, landed: Landed) -> String {
        let what = &self.what;
        match (landed.is_certain, self.subject.verb, landed.game) {
            (false, ..) => format!(
                "{sender} sent {what}, which may have gone through. This node has pruned block {}",
                landed.block
            ),
            (_, Verb::Create, Some(id)) => {
                format!("{sender} sent {what}, and that went through as game {id}")
            }
            _ => format!("{sender} sent {what}, and that went through"),
        }
    }
}
