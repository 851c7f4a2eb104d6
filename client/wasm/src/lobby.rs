//! Which table suits a player, and what a stake there can bring.

use crate::{
    bridge::{forms, give, take, Answer, Trouble},
    chain::{now, BEST},
    game::{Clock, Seen},
    game_ref::kind_named,
};
use anyhow::Context;
use inkade_core::{address::parse_address, engine::block_time, games::lobby};
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    /// What a win brings beside one's own stake.
    pub struct Winnings {
        prize: u128,
        fee: u128,
    }
}

fn winnings(lobby::Winnings { prize, fee }: lobby::Winnings) -> Answer<Winnings> {
    give(Winnings { prize, fee })
}

/// Whether a wallet, or with none a newcomer, can take a seat.
#[wasm_bindgen(js_name = isFreeFor)]
pub fn is_free_for(game: Ts<Seen>, wallet: Option<String>) -> Result<bool, Trouble> {
    let wallet = wallet.as_deref().map(parse_address).transpose()?;
    Ok(lobby::is_free_for(take(game)?.any()?.table(), wallet, now()))
}

#[wasm_bindgen(js_name = winningsOfOpening)]
pub fn winnings_of_opening(
    #[wasm_bindgen(unchecked_param_type = "Kind")] kind: &str,
    stake: u128,
    fee_bps: u16,
) -> Answer<Winnings> {
    let seats = kind_named(kind)?.describe().seats.context("this game takes no stakes")?;
    winnings(lobby::Winnings::of_opening(stake, seats, fee_bps))
}

#[wasm_bindgen(js_name = winningsOfJoining)]
pub fn winnings_of_joining(game: Ts<Seen>) -> Answer<Winnings> {
    let view = take(game)?.any()?;
    winnings(lobby::Winnings::of_joining(view.table(), view.capacity()))
}

/// Why a clock is too fast for moves on a contract's chain, if it is.
#[wasm_bindgen(js_name = readHaste)]
pub async fn read_haste(contract: String, clock: Ts<Clock>) -> Result<Option<String>, Trouble> {
    Ok(lobby::haste(take(clock)?.into(), block_time(&BEST, parse_address(&contract)?).await?))
}
