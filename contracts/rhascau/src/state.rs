//! The values that a race stores, takes and gives.

use ink::prelude::vec::Vec;
use inkade_rules::{
    rhascau::{Action, Race},
    Seed,
};
use inkade_table::{chance::Commitment, Table};

/// Whether a seat takes its turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub enum Presence {
    /// It has yet to reveal its opening link.
    Awaited,
    /// It plays.
    Present,
    /// It missed a deadline, and is passed over until it comes back.
    Absent,
    /// It has come back, and sits out one more turn.
    Returning,
    /// It has left for good, and its stake stays in the pot.
    Resigned,
}

/// What a race that has started waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub enum Phase {
    /// Every seat's opening link.
    Opening,
    /// The mover's link, which rolls the dice of the turn.
    Link,
    /// The mover's action for a roll.
    Action,
    /// Anyone's return, as every seat is absent.
    Deserted,
}

/// One race at its table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Heat {
    /// The players, stakes, deadline and result.
    pub table: Table,
    /// Whether the dice come from the state and the time, and not from hash chains.
    pub casual: bool,
    /// How long the seats have for their opening links.
    pub opening_seconds: u32,
    /// How long a seat has for a whole turn.
    pub turn_seconds: u32,
    /// Each seat's hash chain. A casual race has none.
    pub chains: Vec<Commitment>,
    /// How each seat stands.
    pub presence: [Presence; 4],
    /// What the race waits for.
    pub phase: Phase,
    /// The seed of the latest turn's rolls.
    pub seed: Seed,
    /// How many of them have been played.
    pub rolls_played: u32,
    /// The vehicles, roots, cooldowns, round and mover.
    pub race: Race,
    /// The roll that waits for an action. `game` works it out, so that a turn need not.
    pub roll: Option<u8>,
    /// Whether moves cover twice the roll. `game` works this out too.
    pub rapid: bool,
}

/// A roll, and what was done with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Step {
    /// The face of the die.
    pub roll: u8,
    /// What the player did.
    pub action: Action,
}
