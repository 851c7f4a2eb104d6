//! Whether a game's chance was fair, worked out again from the chain.

use crate::{
    bridge::{forms, give, plainly, take, Answer},
    game::Seen,
};
use anyhow::{bail, Result};
use inkade_core::{
    call::Emitted,
    due::GameRef,
    games::{gangwars, rhascau, solitaire, GameView},
};
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    pub struct Verdict {
        is_fair: bool,
        /// What was found to be right, or what is wrong.
        words: String,
        /// Each roll, card or round, as it was worked out.
        draws: Vec<String>,
    }
}

fn check(
    game_ref: GameRef,
    view: &GameView,
    events: &[Emitted],
) -> Result<(&'static str, Vec<String>)> {
    Ok(match view {
        GameView::Rhascau(view) => {
            let replay = rhascau::Replay::of(game_ref, events)?;
            replay.check(game_ref, view)?;
            let steps = replay.turns.iter().flat_map(|turn| &turn.played.steps);
            (
                "rolls follow from the four players' secrets",
                steps.map(|step| step.roll.to_string()).collect(),
            )
        }
        GameView::Solitaire(view) => {
            let cards = solitaire::replay::check(game_ref, view, events)?.into_iter();
            (
                "cards follow from the dealer's secrets and the player's cut",
                cards.map(solitaire::text::name).collect(),
            )
        }
        GameView::Gangwars(view) => {
            let replay = gangwars::Replay::of(game_ref.id, view)?;
            replay.check_events(game_ref, view, events)?;
            let modes =
                replay.rounds.iter().map(|(round, _)| inkade_core::notation::words(round.mode));
            ("rounds follow from the fighters' secrets", modes.collect())
        }
        GameView::Duel(_) => bail!("this game has no chance in it"),
    })
}

#[wasm_bindgen(js_name = readVerdict)]
pub async fn read_verdict(game: Ts<Seen>) -> Answer<Verdict> {
    let game = take(game)?;
    let view = game.any()?;
    let events = game.events().await?;
    give(match check(game.game_ref.into(), &view, &events) {
        Ok((what, draws)) => {
            Verdict { is_fair: true, words: format!("All {} {what}.", draws.len()), draws }
        }
        Err(error) => Verdict { is_fair: false, words: plainly(&error), draws: Vec::new() },
    })
}
