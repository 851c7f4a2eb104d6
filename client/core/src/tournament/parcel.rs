//! A call to the contract of tournaments, packed up for a part of the app that knows nothing of them.

use crate::{
    call::{AnyCall, Call, RawCall},
    engine::{Right, Task},
    once::{Subject, Verb},
};
use ::tournament::TournamentError;
use inkade_table::Table;
use inkade_traits::{Balance, GameId, Timestamp};

/// A call, with all that it takes to send it.
#[ink::scale_derive(Encode, Decode)]
pub struct Parcel {
    /// What it is about.
    pub subject: Subject,
    /// What is sent along.
    pub value: Balance,
    /// Until when the wallet's channel must work.
    pub until: Timestamp,
    data: Vec<u8>,
    /// The table whose seat must sign. With none, the wallet or its burner does.
    table: Option<Table>,
    after: Option<Timestamp>,
}

impl Parcel {
    /// Of a task, unless that deploys a contract.
    pub fn of(verb: Verb, Task { call, right, after }: Task, until: Timestamp) -> Option<Self> {
        let RawCall::Call { contract, value, data } = call.raw else { return None };
        let table = if let Right::Seat(table) = right { Some(*table) } else { None };
        Some(Self { subject: Subject::new(contract, verb), value, until, data, table, after })
    }

    /// Its task.
    pub fn task(&self) -> Task {
        let Self { subject: Subject { contract, verb }, value, after, .. } = *self;
        let raw = RawCall::Call { contract: contract.0, value, data: self.data.clone() };
        let call = match verb {
            Verb::Create => AnyCall::new(Call::<Result<GameId, TournamentError>>::from(raw)),
            _ => AnyCall::new(Call::<Result<(), TournamentError>>::from(raw)),
        };
        Task { call, right: self.table.as_ref().map_or(Right::Sit(value), Right::seat), after }
    }
}
