//! Amounts, times, addresses and rules, as people read and type them.

use crate::{
    bridge::{take, Trouble},
    node::token,
    game_ref::Kind,
};
use inkade_core::{
    address::{parse_address, Address},
    games::{duel::text::Odds, rules},
    text,
};
use inkade_table::{Seat, Settings, Table};
use inkade_traits::Identity;
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// An amount as a decimal number, exactly.
#[wasm_bindgen(js_name = amountText)]
pub fn amount_text(amount: u128) -> String {
    token().number(amount)
}

#[wasm_bindgen(js_name = parseAmount)]
pub fn parse_amount(text: &str) -> Result<u128, Trouble> {
    Ok(token().parse(text)?)
}

/// An address with any prefix or in hex, as the app writes it.
#[wasm_bindgen(js_name = parseAddress)]
pub fn normal_address(text: &str) -> Result<String, Trouble> {
    Ok(Address(parse_address(text)?).to_string())
}

#[wasm_bindgen(js_name = clockText)]
pub fn clock_text(millis: f64) -> String {
    text::clock(millis as u64)
}

/// What a winner gets beside their own stake, if the others have put in so much together.
#[wasm_bindgen(js_name = prizeOf)]
pub fn prize_of(others: u128, fee_bps: u16) -> u128 {
    let wallet = [0; 32].into();
    let mut table = Table::new(&Settings { fee_bps, ..Settings::new(wallet) }, 0, 0);
    table.seats.push(Seat { player: Identity { wallet, key: None }, stake: others });
    Odds::of_joining(&table, 0).prize
}

#[wasm_bindgen(js_name = rulesOf)]
pub fn rules_of(kind: Ts<Kind>) -> Result<String, Trouble> {
    let rules = match take(kind)? {
        Kind::Chess => rules::CHESS,
        Kind::Checkers => rules::CHECKERS,
        Kind::Rhascau => rules::RHASCAU,
        Kind::Solitaire => rules::SOLITAIRE,
        Kind::Gangwars => rules::GANGWARS,
    };
    Ok(rules.into())
}
