//! Amounts, times and addresses, as people read and type them.

use crate::{bridge::Trouble, chain::token};
use inkade_core::{
    address::{parse_address, Address, Recipient},
    text,
};
use wasm_bindgen::prelude::*;

/// An amount as a decimal number, exactly.
#[wasm_bindgen(js_name = amountText)]
pub fn amount_text(amount: u128) -> String {
    token().number(amount)
}

#[wasm_bindgen(js_name = parseAmount)]
pub fn parse_amount(text: &str, has_comma: bool) -> Result<u128, Trouble> {
    Ok(if has_comma { token().parse_with_comma(text) } else { token().parse(text) }?)
}

/// A percentage, in hundredths. None is large enough for a comma to mark its thousands.
#[wasm_bindgen(js_name = parsePercent)]
pub fn parse_percent(text: &str) -> Result<u16, Trouble> {
    Ok(inkade_core::token::parse_percent(&text.replace(',', "."))?)
}

/// Why giving something to an address needs a yes, if it does.
#[wasm_bindgen(js_name = doubtAbout)]
pub fn doubt_about(text: &str) -> Result<Option<String>, Trouble> {
    Ok(Recipient::parse(text)?.doubt())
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
