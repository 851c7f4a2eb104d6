//! Live solitaire. The app keeps the dealer's last answer and passes transcripts, both in hex, and reads neither.

use crate::{
    bridge::{decode, forms, give, take, Answer, Trouble},
    chain::BEST,
    game::{Game, Seen},
    game_ref::GameRef,
    live::Pen,
    solitaire::read_moves,
    wallet::Me,
};
use anyhow::{Context, Result};
use ink::scale::Encode;
use inkade_core::{
    address::parse_address,
    games::{
        solitaire::live::{is_offered, LiveDeal, Progress},
        GameView,
    },
    secrets::Secrets,
};
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    pub struct LiveCards {
        /// All of it, for the core to read again.
        bytes: String,
        /// The move key's secret, if the burner that made it is here.
        seed: Option<String>,
    }
}

pub fn progress_of(bytes: Option<&str>) -> Result<Option<Progress>> {
    bytes.map(decode).transpose()
}

/// Whether an account can deal live games at a contract.
#[wasm_bindgen(js_name = dealsLive)]
pub async fn deals_live(contract: &str, dealer: &str) -> Result<bool, Trouble> {
    Ok(is_offered(&BEST, parse_address(contract)?, parse_address(dealer)?).await?)
}

/// A live game, for its player or with none for a spectator.
#[wasm_bindgen(js_name = readLiveCards)]
pub async fn read_live_cards(game_ref: Ts<GameRef>, me: Option<Ts<Me>>) -> Answer<LiveCards> {
    let game =
        LiveDeal::read(&BEST, take(game_ref)?.into()).await?.context("this game is not live")?;
    let seed = me
        .map(take)
        .transpose()?
        .and_then(|me| me.move_seed(game.game_ref.contract, &game.live.salt).ok());
    give(LiveCards { bytes: hex::encode(game.encode()), seed: seed.map(hex::encode) })
}

/// Checks a dealer's answer, and gives the one to keep.
#[wasm_bindgen(js_name = hearDealer)]
pub fn hear_dealer(
    cards: &str,
    known: Option<String>,
    heard: &str,
    pen: Pen,
) -> Result<String, Trouble> {
    let known = progress_of(known.as_deref()).ok().flatten();
    Ok(hex::encode(decode::<LiveDeal>(cards)?.hear(known, decode(heard)?, &pen)?.encode()))
}

/// The next transcript, unless it is too long for a live game.
#[wasm_bindgen(js_name = signCards)]
pub fn sign_cards(
    cards: &str,
    known: Option<String>,
    codes: Vec<String>,
    gives_up: bool,
    pen: Pen,
) -> Result<Option<String>, Trouble> {
    let (known, moves) = (progress_of(known.as_deref())?, read_moves(&codes)?);
    let transcript = decode::<LiveDeal>(cards)?.sign(known.as_ref(), &moves, gives_up, &pen)?;
    Ok(transcript.map(|it| hex::encode(it.encode())))
}

/// A game as if a dealer's answer were on the chain.
#[wasm_bindgen(js_name = dealtOn)]
pub fn dealt_on(game: Ts<Seen>, progress: &str) -> Answer<Game> {
    let game = take(game)?;
    give(Game::of(
        game.game_ref,
        &GameView::Solitaire(decode::<Progress>(progress)?.shown(&game.view()?)?),
        None,
    ))
}
