//! Which game is meant.

use crate::{
    bridge::{forms, give, Answer},
    chain::Chain,
};
use anyhow::{Context, Result};
use inkade_core::{
    address::Address,
    due,
    games::{duel::DuelKind, GameView, Kind},
};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const KIND: &str =
    "export type Kind = 'chess' | 'checkers' | 'rhascau' | 'solitaire' | 'gangwars' | 'other';";

forms! {
    #[derive(Clone, Copy, Deserialize)]
    pub struct GameRef {
        pub kind: Kind,
        pub contract: Address,
        pub id: u32,
    }

    pub struct Description {
        rules: String,
        /// Headings, each with what stands under it.
        details: Vec<(String, String)>,
        is_duel: bool,
        is_solo: bool,
        is_staked: bool,
    }
}

pub fn kind_named(name: &str) -> Result<Kind> {
    Kind::listed_as(name).context("there is no such game")
}

pub fn duel_kind(kind: Kind) -> Result<DuelKind> {
    kind.duel().context("this game is not for two")
}

#[wasm_bindgen]
pub fn describe(#[wasm_bindgen(unchecked_param_type = "Kind")] kind: &str) -> Answer<Description> {
    let kind = kind_named(kind)?;
    let it = kind.describe();
    give(Description {
        rules: it.rules.into(),
        details: it.details.iter().map(|&(title, words)| (title.into(), words.into())).collect(),
        is_duel: kind.is_duel(),
        is_solo: it.is_solo,
        is_staked: it.is_staked,
    })
}

/// What a crate is good for.
#[wasm_bindgen(js_name = crateWords)]
pub fn crate_words() -> String {
    inkade_core::games::rules::CRATES.into()
}

impl GameRef {
    pub async fn view(self, chain: &Chain) -> Result<GameView> {
        Ok(GameView::read(chain, self.kind, self.into()).await?)
    }
}

impl From<GameRef> for due::GameRef {
    fn from(GameRef { contract, id, .. }: GameRef) -> Self {
        Self { contract: contract.0, id }
    }
}
