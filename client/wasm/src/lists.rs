//! Lists of games. None takes more reads on a chain with more games.

use crate::{
    bridge::{forms, give, take, Answer},
    chain::BEST,
    game::{self, Game},
    game_ref::GameRef,
    suite::GameContract,
    table::Table,
};
use anyhow::Result;
use futures_util::future::try_join_all;
use inkade_core::{address::parse_address, contracts::game as house, engine::Reader};
use inkade_table::{Game as _, Summary, PAGE_SIZE};
use inkade_traits::{AccountId, GameId};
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

    pub struct Entries(Vec<Entry>);
}

fn game_ref(GameContract { kind, contract, .. }: GameContract, id: GameId) -> GameRef {
    GameRef { kind, contract, id }
}

/// A wallet's games, or with none the open ones: so many, if so many pages have them.
async fn list(
    game_contract: GameContract,
    wallet: Option<AccountId>,
    count: usize,
    pages: usize,
) -> Result<Vec<Summary>> {
    let contract = house(game_contract.contract.0);
    let (mut games, mut cursor) = (Vec::new(), None);
    for _ in 0..pages {
        let page = match wallet {
            Some(wallet) => BEST.view(contract.games_of(wallet, cursor)).await?,
            None => BEST.view(contract.open_games(cursor)).await?,
        };
        games.extend(page.games);
        cursor = page.next;
        if cursor.is_none() || games.len() >= count {
            break;
        }
    }
    Ok(games)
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
    let open = list(game_contract, None, PAGE_SIZE, OPEN_PAGES).await?;
    read_each(game_contract, open.iter().map(|game| game.id)).await
}

/// So many of the newest games.
#[wasm_bindgen(js_name = readLatestGames)]
pub async fn read_latest_games(game_contract: Ts<GameContract>, count: usize) -> Answer<Games> {
    let game_contract = take(game_contract)?;
    let newest = BEST.view(house(game_contract.contract.0).config()).await?.games;
    read_each(game_contract, (1..=newest).rev().take(count)).await
}

/// So many of a wallet's newest games.
#[wasm_bindgen(js_name = readGamesOf)]
pub async fn read_games_of(
    game_contract: Ts<GameContract>,
    wallet: String,
    count: usize,
) -> Answer<Entries> {
    let game_contract = take(game_contract)?;
    let games =
        list(game_contract, Some(parse_address(&wallet)?), count, count.div_ceil(PAGE_SIZE))
            .await?;
    let entry = |game: &Summary| Entry {
        game_ref: game_ref(game_contract, game.id),
        table: Table::of(game_contract.kind, &game.table),
    };
    give(Entries(games.iter().map(entry).collect()))
}
