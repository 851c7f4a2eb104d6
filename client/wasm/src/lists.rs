//! Lists of games, as their contracts have them.

use crate::{
    bridge::{forms, give, take, Answer},
    chain::BEST,
    game_ref::GameRef,
    suite::GameContract,
    table::Table,
};
use inkade_core::{address::parse_address, contracts::game as house, engine::Reader};
use inkade_table::{Game as _, Summary};
use inkade_traits::GameId;
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    pub struct Entry {
        game_ref: GameRef,
        table: Table,
    }

    /// Some games, the newest first.
    pub struct History {
        entries: Vec<Entry>,
        /// How many there are.
        total: u32,
    }
}

fn game_ref(GameContract { kind, contract, .. }: GameContract, id: GameId) -> GameRef {
    GameRef { kind, contract, id }
}

fn entry(game_contract: GameContract, game: &Summary) -> Entry {
    Entry {
        game_ref: game_ref(game_contract, game.id),
        table: Table::of(game_contract.kind, &game.table),
    }
}

/// All the tables that have a free seat.
#[wasm_bindgen(js_name = readOpenTables)]
pub async fn read_open_tables(game_contract: Ts<GameContract>) -> Answer<History> {
    let game_contract = take(game_contract)?;
    let (mut entries, mut cursor) = (Vec::new(), None);
    loop {
        let page = BEST.view(house(game_contract.contract.0).open_games(cursor)).await?;
        entries.extend(page.games.iter().map(|game| entry(game_contract, game)));
        cursor = page.next;
        if cursor.is_none() {
            return give(History { total: entries.len() as u32, entries });
        }
    }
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
    let (mut entries, mut cursor) = (Vec::new(), None);
    loop {
        let page = BEST.view(house(game_contract.contract.0).games_of(wallet, cursor)).await?;
        entries.extend(page.games.iter().map(|game| entry(game_contract, game)));
        cursor = page.next;
        // A cursor is the number of older games.
        let older = cursor.unwrap_or(0);
        if older == 0 || entries.len() >= count && known.is_none_or(|known| older <= known) {
            return give(History { total: older + entries.len() as u32, entries });
        }
    }
}

/// The newest tournaments of a wallet's, or with none of those that have not ended. Any that
/// ended before a moment are left out.
#[wasm_bindgen(js_name = readTournaments)]
pub async fn read_tournaments(
    contract: String,
    wallet: Option<String>,
    since: f64,
    most: usize,
) -> Result<Vec<u32>, crate::bridge::Trouble> {
    let (calls, wallet) =
        (house(parse_address(&contract)?), wallet.as_deref().map(parse_address).transpose()?);
    let (mut ids, mut cursor) = (Vec::new(), None);
    for _ in 0..most.div_ceil(inkade_table::PAGE_SIZE) {
        let page = match wallet {
            Some(wallet) => BEST.view(calls.games_of(wallet, cursor)).await?,
            None => BEST.view(calls.open_games(cursor)).await?,
        };
        let is_recent = |it: &&Summary| it.table.end().is_none_or(|end| end.at as f64 >= since);
        ids.extend(page.games.iter().filter(is_recent).map(|it| it.id));
        cursor = page.next;
        if cursor.is_none() {
            break;
        }
    }
    Ok(ids)
}
