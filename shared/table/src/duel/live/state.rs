//! What is stored of a live game, beside the duel itself.

#![allow(clippy::cast_possible_truncation, reason = "the codec derives cast variant indices")]

use super::Intent;
use crate::End;
use ink::prelude::vec::Vec;
use inkade_traits::{AccountId, Text, Timestamp};

/// Where a live game's turns are taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub enum Phase {
    /// Between the players, once the game has begun. The contract knows of no turn.
    OffChain,
    /// A seat has sent a transcript, and the other may answer once.
    Contested,
    /// By ordinary actions. Nothing that was signed counts any more.
    OnChain,
}

/// A transcript whose end the other seat has not signed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Contest {
    /// The seat that sent it.
    pub sender: u8,
    /// How many of its turns the other seat had signed.
    pub signed: u32,
    /// When it was sent.
    pub since: Timestamp,
    /// What the sender's own last turn was for. Giving up stands whatever the answer.
    pub intent: Intent,
    /// How that turn ends the game, unless an answer replaces it.
    pub end: Option<End>,
    /// The plies that the game had after it, or after the answer's signed turns.
    pub plies: u32,
}

/// A duel whose players gave move keys.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Live {
    /// The account of the move key of each seat that is taken.
    pub keys: Vec<AccountId>,
    /// Where turns are taken.
    pub phase: Phase,
    /// It means nothing while the game is off the chain.
    pub contest: Contest,
    /// The position that every transcript starts from, if not the usual one.
    pub position: Option<Text>,
}

impl Live {
    /// A table whose creator has given a move key.
    #[allow(clippy::vec_init_then_push, reason = "as measured, the Wasm is smaller so")]
    pub fn new(key: AccountId, position: Option<Text>) -> Self {
        let contest =
            Contest { sender: 0, signed: 0, since: 0, intent: Intent::Play, end: None, plies: 0 };
        let mut keys = Vec::new();
        keys.push(key);
        Self { keys, phase: Phase::OffChain, contest, position }
    }
}
