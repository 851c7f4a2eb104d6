//! The bots and the analysis of chess and checkers, for a browser. Positions are FENs, and each
//! function takes a game's so far.

use anyhow::{Context, Result};
use inkade_core::games::{
    duel::{
        review::{self, Slip},
        DuelKind, Level,
    },
    Kind,
};
use wasm_bindgen::prelude::*;

fn kind_named(name: &str) -> Result<DuelKind> {
    Kind::named(name).and_then(Kind::duel).context("there is no such game")
}

fn positions(fens: Vec<String>) -> Vec<Vec<u8>> {
    fens.into_iter().map(String::into_bytes).collect()
}

fn plainly(error: anyhow::Error) -> JsError {
    JsError::new(&error.to_string())
}

/// A bot's move.
#[wasm_bindgen(js_name = chooseMove)]
pub fn choose_move(
    kind: &str,
    level: &str,
    fens: Vec<String>,
    seed: u32,
) -> Result<String, JsError> {
    let choose = || {
        let level = Level::ALL.into_iter().find(|known| known.to_string() == level);
        let rng = &mut fastrand::Rng::with_seed(seed.into());
        level.context("there is no such bot")?.choose(kind_named(kind)?, &positions(fens), rng)
    };
    choose().map_err(plainly)
}

/// What the last position is worth.
#[wasm_bindgen]
pub struct Assessment(review::Assessment);

#[wasm_bindgen]
impl Assessment {
    #[wasm_bindgen(constructor)]
    pub fn new(kind: &str, fens: Vec<String>) -> Result<Self, JsError> {
        let found =
            kind_named(kind).and_then(|kind| review::Assessment::of(kind, &positions(fens)));
        found.map(Self).map_err(plainly)
    }

    /// White's prospects, from -1 to 1.
    pub fn prospects(&self) -> f32 {
        self.0.prospects()
    }

    pub fn words(&self) -> String {
        self.0.words()
    }

    /// The best action.
    pub fn best(&self) -> Option<String> {
        self.0.best.clone()
    }

    /// What is wrong with an action in this position, given the position that it leads to.
    #[wasm_bindgen(unchecked_return_type = "'inaccuracy' | 'mistake' | 'blunder' | undefined")]
    pub fn slip(&self, action: &str, after: &Self) -> Option<String> {
        let name = match self.0.slip(self.0.best.as_deref() == Some(action), &after.0)? {
            Slip::Inaccuracy => "inaccuracy",
            Slip::Mistake => "mistake",
            Slip::Blunder => "blunder",
        };
        Some(name.into())
    }
}
