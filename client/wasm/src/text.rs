//! Amounts, times and addresses, as people read and type them.

use crate::{bridge::Trouble, chain::token};
use inkade_core::{
    address::{parse_address, Address},
    text,
};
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
