//! Whether a game's chance was fair.

use crate::{
    bridge::{forms, give, plainly, take, Answer},
    game::Seen,
};
use inkade_core::games::fairness::Fairness;
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    pub enum Finding {
        Checked,
        Unchecked,
        Failed,
    }

    pub struct Verdict {
        finding: Finding,
        /// What was found to be right, why there is nothing to check, or what is wrong.
        words: String,
        /// Each roll, card or round, as it was worked out.
        draws: Vec<String>,
    }
}

#[wasm_bindgen(js_name = readVerdict)]
pub async fn read_verdict(game: Ts<Seen>) -> Answer<Verdict> {
    let game = take(game)?;
    let view = game.any()?;
    let fairness = match Fairness::without_events(&view) {
        Some(fairness) => fairness,
        None => Fairness::of(game.game_ref.into(), &view, &game.events().await?),
    };
    let (finding, words, draws) = match fairness {
        Fairness::Checked { words, draws } => (Finding::Checked, words, draws),
        Fairness::Unchecked(why) => (Finding::Unchecked, why.into(), Vec::new()),
        Fairness::Failed(error) => (Finding::Failed, plainly(&error), Vec::new()),
    };
    give(Verdict { finding, words, draws })
}
