//! The route of live solitaire.

use super::{body, game_in_route, in_turn, refusal, Shared};
use crate::{dealer::LiveDealer, refusal::Refusal};
use axum::{
    extract::{rejection::JsonRejection, Path},
    http::{header, StatusCode},
    response::IntoResponse,
    Json,
};
use ink::scale::DecodeAll;
use inkade_core::{
    due::GameRef,
    site::{Answer, Moves, Stage},
};
use solitaire::Transcript;
use std::sync::Arc;

/// The longest transcript fits into this.
pub const MAX_BYTES: usize = 20_000;

fn dealer(front: &Shared) -> Result<Arc<LiveDealer>, Refusal> {
    front.dealer.clone().ok_or(refusal(StatusCode::NOT_FOUND, "this site has no dealer"))
}

async fn answer(
    dealer: Arc<LiveDealer>,
    game_ref: GameRef,
    asked: Option<Transcript>,
) -> Result<Json<Answer>, Refusal> {
    let answering = tokio::task::spawn_blocking(move || dealer.answer(game_ref, asked));
    answering.await.map_err(|error| Refusal::failure(error.into()))?.map(Json)
}

pub async fn show(
    front: Shared,
    Path((contract, id)): Path<(String, String)>,
) -> Result<impl IntoResponse, Refusal> {
    let answer = answer(dealer(&front)?, game_in_route(&contract, &id)?, None).await?;
    Ok(([(header::CACHE_CONTROL, "no-store")], answer))
}

pub async fn take(
    front: Shared,
    Path((contract, id)): Path<(String, String)>,
    moves: Result<Json<Moves>, JsonRejection>,
) -> Result<Json<Answer>, Refusal> {
    let (dealer, game_ref) = (dealer(&front)?, game_in_route(&contract, &id)?);
    let asked = Transcript::decode_all(&mut &body(moves)?.transcript[..]);
    let asked = asked.map_err(|_| Refusal::bad("that is no transcript"))?;
    if !dealer.knows(game_ref) {
        let dealer = dealer.clone();
        let stage = in_turn(front.0, move |front| {
            front.favours.prover.with_node(|node| dealer.adopt(node, game_ref))
        })
        .await?;
        if stage != Stage::Dealing {
            return Ok(Json(Answer { stage, progress: Vec::new() }));
        }
    }
    answer(dealer, game_ref, Some(asked)).await
}
