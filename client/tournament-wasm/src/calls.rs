//! What a player sends to the contract of tournaments, as parcels for the core.

use crate::{
    bridge::{forms, take, Trouble},
    chain,
};
use anyhow::{Context, Result};
use ink::scale::Encode;
use inkade_core::{
    address::{parse_address, Address},
    call::AnyCall,
    contracts::tournament,
    engine::{Right, Task},
    once::Verb,
    tournament::{
        parcel::Parcel,
        proposal::{parse_prizes, Proposal},
    },
};
use inkade_rules::tournament::System;
use inkade_table::duel::Clock;
use inkade_traits::Timestamp;
use serde::Deserialize;
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    /// A new tournament, as its form has it.
    #[derive(Deserialize)]
    pub struct Announcement {
        title: String,
        game: String,
        game_contract: Address,
        /// With none it is a round robin.
        #[tsify(optional)]
        rounds: Option<u8>,
        base: u32,
        increment: u32,
        entry: u128,
        /// In percent, as they were typed.
        prizes: String,
        starts_at: f64,
        /// The referee that the site offers.
        #[tsify(optional)]
        referee: Option<Address>,
        invited: Vec<Address>,
    }
}

pub fn pack(verb: Verb, task: Task, until: Timestamp) -> Result<String> {
    Ok(hex::encode(Parcel::of(verb, task, until).context("that is no message")?.encode()))
}

pub fn plain(verb: Verb, call: AnyCall, until: Timestamp) -> Result<String> {
    pack(verb, Task::new(call, Right::Anyone), until)
}

#[wasm_bindgen]
pub fn announcing(contract: &str, announcement: Ts<Announcement>) -> Result<String, Trouble> {
    let it = take(announcement)?;
    let proposal = Proposal {
        game: it.game,
        title: Some(it.title).filter(|title| !title.is_empty()),
        system: it.rounds.map_or(System::RoundRobin, |rounds| System::Swiss { rounds }),
        clock: Clock { base_seconds: it.base, increment_seconds: it.increment },
        entry: it.entry,
        prizes: parse_prizes(&it.prizes)?,
        window_seconds: None,
        is_on_chain: false,
    };
    let terms =
        proposal.terms(it.game_contract.0, it.referee.map(|it| it.0), it.starts_at as Timestamp);
    let invited = it.invited.iter().map(|guest| guest.0).collect();
    let call = AnyCall::new(tournament(parse_address(contract)?).create(terms, invited));
    Ok(plain(Verb::Create, call, chain::now())?)
}

#[wasm_bindgen]
pub fn sponsoring(contract: &str, id: u32, amount: u128) -> Result<String, Trouble> {
    let call = AnyCall::new(tournament(parse_address(contract)?).sponsor(id)).paying(amount);
    Ok(plain(Verb::Fund, call, chain::now())?)
}
