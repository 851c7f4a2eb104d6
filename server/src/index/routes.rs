//! The routes under `/api`.

use super::{
    read::{Filter, List, Place},
    standings::board_named,
    Index,
};
use crate::{
    http::{game_in_route, query, Asked},
    refusal::Refusal,
};
use anyhow::Result;
use axum::{
    extract::{Path, State},
    http::StatusCode,
    routing::get,
    Json, Router,
};
use ink::scale::{DecodeAll, Encode};
use inkade_core::{address::Address, games::Kind, index::MAX_PAGE};
use inkade_native::clock;
use inkade_traits::{BlockNumber, Timestamp};
use serde::Deserialize;
use serde_json::{json, Value};
use std::{sync::Arc, time::Duration};

/// For how long a request waits for the index to reach its block.
const PATIENCE: Duration = Duration::from_secs(3);

type Shared = State<Arc<Index>>;
type Answer = Result<Json<Value>, Refusal>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct At {
    at: Option<BlockNumber>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Wanted {
    status: List,
    game: Option<Kind>,
    player: Option<Address>,
    ranked: Option<bool>,
    reserved: Option<bool>,
    void: Option<bool>,
    from: Option<Timestamp>,
    to: Option<i64>,
    before: Option<String>,
    limit: Option<usize>,
    #[serde(default)]
    events: bool,
    at: Option<BlockNumber>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Ranking {
    board: String,
    player: Option<Address>,
    at: Option<BlockNumber>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Rivals {
    player: Address,
    opponent: Address,
    at: Option<BlockNumber>,
}

pub fn routes<S>(index: Arc<Index>) -> Router<S> {
    Router::new()
        .route("/games", get(games))
        .route("/games/{contract}/{id}", get(game))
        .route("/leaderboard", get(leaderboard))
        .route("/score", get(score))
        .route("/accounts", get(accounts))
        .with_state(index)
}

/// Answers once the index has reached a block, and adds which it is at.
async fn answer(
    index: Arc<Index>,
    at: Option<BlockNumber>,
    tell: impl FnOnce(&Index) -> Result<Option<Value>> + Send + 'static,
) -> Answer {
    let mut reached = index.reached.subscribe();
    let waiting = reached.wait_for(|head| head.is_some_and(|head| Some(head.number) >= at));
    let head = tokio::time::timeout(PATIENCE, waiting).await.ok().and_then(|head| *head.ok()?);
    let head = head
        .ok_or(Refusal(StatusCode::SERVICE_UNAVAILABLE, "the index is behind the chain".into()))?;
    let told = tokio::task::spawn_blocking(move || tell(&index))
        .await
        .map_err(Into::into)
        .and_then(|it| it);
    let told = told.map_err(|error| {
        Refusal(StatusCode::INTERNAL_SERVER_ERROR, format!("the index failed: {error:#}"))
    })?;
    let mut told = told.ok_or(Refusal(StatusCode::NOT_FOUND, "there is no such game".into()))?;
    told["block"] = head.number.into();
    Ok(Json(told))
}

async fn games(State(index): Shared, wanted: Asked<Wanted>) -> Answer {
    let Wanted {
        status,
        game,
        player,
        ranked,
        reserved,
        void,
        from,
        to,
        before,
        limit,
        events,
        at,
    } = query(wanted)?;
    let count = Some(limit.unwrap_or(20)).filter(|count| (1..=MAX_PAGE).contains(count));
    let count = count.ok_or(Refusal::bad(format!("limit is from 1 to {MAX_PAGE}")))?;
    if status != List::Ended && (from.is_some() || to.is_some()) {
        return Err(Refusal::bad("from and to are for status=ended"));
    }
    let place = |text: String| Place::decode_all(&mut &hex::decode(text).ok()?[..]).ok();
    let before = before
        .map(|text| place(text).ok_or(Refusal::bad("before is the `next` of a page")))
        .transpose()?;
    let end = to.map_or((i64::MAX, [u8::MAX; 32], u32::MAX), |to| (to, [0; 32], 0));
    // A table whose time is up is in nobody's way, until someone closes it.
    let is_free = status == List::Invited || status == List::Open && player.is_none();
    let filter = Filter {
        list: status,
        player: player.map(|player| player.0),
        kind: game,
        is_ranked: ranked,
        is_reserved: reserved,
        is_void: void,
        from: if is_free { clock::now() } else { from.unwrap_or(0) },
        before: before.map_or(end, |before| before.min(end)),
    };
    answer(index, at, move |index| {
        let (games, next) = index.page(&filter, count, events)?;
        let next = next.map(|place| hex::encode(place.encode()));
        Ok(Some(json!({ "games": games, "next": next, "gaps": index.gaps()? })))
    })
    .await
}

async fn game(
    State(index): Shared,
    Path((contract, id)): Path<(String, String)>,
    at: Asked<At>,
) -> Answer {
    let game_ref = game_in_route(&contract, &id)?;
    answer(index, query(at)?.at, move |index| index.game(game_ref)).await
}

async fn accounts(State(index): Shared, at: Asked<At>) -> Answer {
    answer(index, query(at)?.at, |index| index.accounts().map(Some)).await
}

async fn leaderboard(State(index): Shared, ranking: Asked<Ranking>) -> Answer {
    let Ranking { board, player, at } = query(ranking)?;
    let board = board_named(&board, clock::now())
        .ok_or(Refusal::bad("board is points, week, chess or checkers"))?;
    answer(index, at, move |index| Ok(Some(json!(index.board(&board, player)?)))).await
}

async fn score(State(index): Shared, rivals: Asked<Rivals>) -> Answer {
    let Rivals { player, opponent, at } = query(rivals)?;
    answer(index, at, move |index| {
        Ok(Some(json!({ "scores": index.score(player.0, opponent.0)? })))
    })
    .await
}
