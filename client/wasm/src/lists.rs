//! Lists of games. None takes more reads on a chain with more games.

use crate::{
    bridge::{forms, give, take, Answer},
    chain::BEST,
    game::{self, Game},
    game_ref::GameRef,
    suite::GameContract,
    table::Table,
};
use futures_util::future::try_join_all;
use inkade_core::{address::parse_address, contracts::game as house, engine::Reader};
use inkade_table::{Game as _, Summary, PAGE_SIZE};
use inkade_traits::GameId;
use tsify::Ts;
use wasm_bindgen::prelude::*;

/// The most pages that are read for open tables. Expired tables make a page short.
const OPEN_PAGES: usize = 3;

forms! {
    pub struct Games(Vec<Game>);

    pub struct Entry {
        game_ref: GameRef,
        table: Table,
    }

    /// Some of a wallet's games, the newest first.
    pub struct History {
        entries: Vec<Entry>,
        /// How many it has.
        total: u32,
    }
}

fn game_ref(GameContract { kind, contract, .. }: GameContract, id: GameId) -> GameRef {
    GameRef { kind, contract, id }
}

async fn read_each(
    game_contract: GameContract,
    ids: impl Iterator<Item = GameId>,
) -> Answer<Games> {
    give(Games(try_join_all(ids.map(|id| game::read(game_ref(game_contract, id)))).await?))
}

/// The newest tables that have a free seat.
#[wasm_bindgen(js_name = readOpenGames)]
pub async fn read_open_games(game_contract: Ts<GameContract>) -> Answer<Games> {
    let game_contract = take(game_contract)?;
    let (mut open, mut cursor) = (Vec::new(), None);
    for _ in 0..OPEN_PAGES {
        let page = BEST.view(house(game_contract.contract.0).open_games(cursor)).await?;
        open.extend(page.games);
        cursor = page.next;
        if cursor.is_none() || open.len() >= PAGE_SIZE {
            break;
        }
    }
    read_each(game_contract, open.iter().map(|game| game.id)).await
}

/// So many of the newest games.
#[wasm_bindgen(js_name = readLatestGames)]
pub async fn read_latest_games(game_contract: Ts<GameContract>, count: usize) -> Answer<Games> {
    let game_contract = take(game_contract)?;
    let newest = BEST.view(house(game_contract.contract.0).config()).await?.games;
    read_each(game_contract, (1..=newest).rev().take(count)).await
}

/// So many of a wallet's newest games, and with `known` all but the first so many that it played.
#[wasm_bindgen(js_name = readGamesOf)]
pub async fn read_games_of(
    game_contract: Ts<GameContract>,
    wallet: String,
    count: usize,
    known: Option<u32>,
) -> Answer<History> {
    let (game_contract, wallet) = (take(game_contract)?, parse_address(&wallet)?);
    let entry = |game: &Summary| Entry {
        game_ref: game_ref(game_contract, game.id),
        table: Table::of(game_contract.kind, &game.table),
    };
    let (mut entries, mut cursor) = (Vec::new(), None);
    loop {
        let page = BEST.view(house(game_contract.contract.0).games_of(wallet, cursor)).await?;
        entries.extend(page.games.iter().map(entry));
        cursor = page.next;
        // A cursor is the number of older games.
        let older = cursor.unwrap_or(0);
        if older == 0 || entries.len() >= count && known.is_none_or(|known| older <= known) {
            return give(History { total: older + entries.len() as u32, entries });
        }
    }
}
