//! A duel as the chain has it.

use crate::{
    board::{replay, Line, Side},
    bridge::{decode, forms, give, moment, read, take, Answer, Trouble},
    chain::{self, time_of, BEST},
    game::Seen,
    game_ref::{duel_kind, GameRef},
};
use anyhow::Result;
use inkade_core::{
    address::parse_address,
    call::Call,
    contracts::duel,
    engine::{
        self,
        history::{History, Past},
        Reader,
    },
    games::{
        duel::{picker::Draw, record::Details, side_of, time_left, DuelKind},
        ending, Kind,
    },
    index::Award,
    live::{moves_of, LiveLog},
};
use inkade_table::duel::{events::Played, Duel as _, DuelView};
use inkade_traits::Text;
use serde::Deserialize;
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    /// What a seat that wants a draw can do about it.
    #[derive(Clone, Copy, Deserialize)]
    pub enum DrawWay {
        Claim,
        Accept,
        Offer,
    }

    pub struct Duellist {
        side: Side,
        /// Milliseconds.
        time_left: f64,
        draw: DrawWay,
        has_moved: bool,
    }

    pub struct Duel {
        fen: String,
        /// Both seats, taken or not.
        seats: Vec<Duellist>,
        /// The seat to move.
        mover: u8,
        /// Whether the clocks have started.
        is_timed: bool,
        /// The seat whose offer of a draw stands.
        draw_offer: Option<u8>,
        /// How a draw can be claimed, as in `by threefold repetition`.
        claim: Option<String>,
    }

}

impl From<DrawWay> for Draw {
    fn from(way: DrawWay) -> Self {
        match way {
            DrawWay::Claim => Self::Claim,
            DrawWay::Accept => Self::Accept,
            DrawWay::Offer => Self::Offer,
        }
    }
}

/// A duel, with its clocks as they stand now.
#[wasm_bindgen(js_name = duelOf)]
pub fn duel_of(game: Ts<Seen>) -> Answer<Duel> {
    let view: DuelView = take(game)?.view()?;
    let duellist = |seat| Duellist {
        side: side_of(&view, seat).into(),
        time_left: moment(time_left(&view, side_of(&view, seat), chain::now())),
        has_moved: view.progress.has_moved(seat, view.progress.seat(view.turn)),
        draw: match Draw::of(&view, seat) {
            Draw::Claim => DrawWay::Claim,
            Draw::Accept => DrawWay::Accept,
            Draw::Offer => DrawWay::Offer,
        },
    };
    give(Duel {
        fen: view.fen.to_string(),
        seats: (0..2).map(duellist).collect(),
        mover: view.progress.seat(view.turn),
        is_timed: view.progress.is_timed(),
        draw_offer: view.progress.draw_offer,
        claim: view.claims.first().copied().map(ending::how),
    })
}

async fn past(game: &Seen) -> Result<History> {
    let view: DuelView = game.view()?;
    History::read(
        &BEST,
        duel_kind(game.game_ref.kind)?,
        Past::of(game.game_ref.into(), &view.table),
        view,
    )
    .await
}

/// A history's record, with the date that the node has if no index had one.
async fn record(
    mut history: History,
    kind: Kind,
    people: JsValue,
    details: Option<Details<'_>>,
) -> Result<String> {
    if history.began.is_none() {
        history.began = time_of(history.first_block()).await.ok();
    }
    history.record(duel_kind(kind)?, &read::<Vec<_>>(people)?, details)
}

#[wasm_bindgen(js_name = readLine)]
pub async fn read_line(game: Ts<Seen>) -> Answer<Line> {
    let game = take(game)?;
    let History { start, moves, .. } = past(&game).await?;
    give(line_of(duel_kind(game.game_ref.kind)?, &start, &moves)?)
}

/// The game as PGN or PDN. While it is off the chain, its moves are those of a log. `people`
/// are those of its players who have names.
#[wasm_bindgen(js_name = readRecord)]
pub async fn read_record(
    game: Ts<Seen>,
    #[wasm_bindgen(unchecked_param_type = "unknown[]")] people: JsValue,
    log: Option<String>,
) -> Result<String, Trouble> {
    let seen = take(game)?;
    let mut history = past(&seen).await?;
    if let Some(log) = log {
        history.moves = moves_of(seen.game_ref.id, &decode::<LiveLog>(&log)?.turns());
    }
    Ok(record(history, seen.game_ref.kind, people, None).await?)
}

/// A game as it stands in a collection, given any `events` and `awards` that an index has.
#[wasm_bindgen(js_name = readFullRecord)]
pub async fn read_full_record(
    game_ref: Ts<GameRef>,
    link: String,
    #[wasm_bindgen(unchecked_param_type = "unknown[]")] events: JsValue,
    #[wasm_bindgen(unchecked_param_type = "unknown[]")] awards: JsValue,
    #[wasm_bindgen(unchecked_param_type = "unknown[]")] people: JsValue,
) -> Result<String, Trouble> {
    let (game_ref, awards): (GameRef, Vec<Award>) = (take(game_ref)?, read(awards)?);
    let view = BEST.ask(duel(game_ref.contract.0).game(game_ref.id)).await?;
    let past = Past::of(game_ref.into(), &view.table).knowing(read(events)?);
    let history = History::read(&BEST, duel_kind(game_ref.kind)?, past, view).await?;
    Ok(record(
        history,
        game_ref.kind,
        people,
        Some(Details { link: Some(&link), awards: &awards, event: None }),
    )
    .await?)
}

pub fn line_of(kind: DuelKind, start: &Text, moves: &[Played]) -> Result<Line> {
    let actions = Vec::from_iter(moves.iter().map(|played| played.action.to_string()));
    replay(kind, &start.to_string(), &actions)
}

/// Whether the contract would let a seat call its game off. An older one never does.
#[wasm_bindgen(js_name = readMayCallOff)]
pub async fn read_may_call_off(game: Ts<Seen>, seat: u8) -> Result<bool, Trouble> {
    let game = take(game)?;
    let call = Call::from(duel(game.game_ref.contract.0).leave(game.game_ref.id));
    let outcome = BEST.dry_run(*game.view::<DuelView>()?.table.wallet(seat), &call.raw).await?;
    Ok(call.answer(&outcome)?.is_ok())
}

/// A game's board, as its contract draws it.
#[wasm_bindgen(js_name = readBoard)]
pub async fn read_board(game_ref: Ts<GameRef>) -> Result<String, Trouble> {
    let GameRef { contract, id, .. } = take(game_ref)?;
    let rows = BEST.ask(duel(contract.0).board(id)).await?;
    Ok(Vec::from_iter(rows.iter().map(|row| String::from_utf8_lossy(&row.0))).join("\n"))
}

/// Whether a contract answers as a duel does.
#[wasm_bindgen(js_name = isDuel)]
pub async fn is_duel(contract: &str) -> Result<bool, Trouble> {
    Ok(engine::is_duel(&BEST, parse_address(contract)?).await?)
}
