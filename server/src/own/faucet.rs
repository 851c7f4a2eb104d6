//! Play money, for whoever has little. It is made as it is given, so there is always more.

use super::OwnChain;
use crate::{
    http::{body, metrics::GRANTS, refusal},
    limits::Limit,
    lock,
    refusal::Refusal,
};
use axum::{
    extract::{rejection::JsonRejection, Extension, State},
    http::StatusCode,
    Json,
};
use inkade_core::address::{bytes, Address};
use inkade_native::chain::TOKEN;
use inkade_node::Edit;
use inkade_traits::Balance;
use serde::Deserialize;
use serde_json::{json, Value};
use std::{
    net::IpAddr,
    sync::{Arc, Mutex},
};

/// In whole tokens: what a wallet is given, and below what balance.
const GIFT: Balance = 1_000;
const POOR: Balance = 100;
/// The gifts of a day on a locked chain.
pub const GIFTS: Limit = Limit { sure: 1, each: 100, all: 10_000 };

/// The body of a request for money.
#[derive(Deserialize)]
pub struct Claim {
    wallet: Address,
}

fn grant(own: &OwnChain, visitor: IpAddr, Claim { wallet }: Claim) -> Result<Balance, Refusal> {
    // Two requests at once must not both find a wallet poor.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = lock(&TURN);
    let failure = |error| Refusal(StatusCode::SERVICE_UNAVAILABLE, format!("{error:#}"));
    if own.gateway.as_ref().is_some_and(|gateway| gateway.barred.contains(&wallet.0)) {
        return Err(refusal(StatusCode::FORBIDDEN, "everyone knows that wallet's key"));
    }
    if own.controls.balance(bytes(wallet.0)).map_err(failure)? >= POOR * TOKEN {
        return Ok(0);
    }
    if own.gateway.is_some() && !own.grants.take(visitor) {
        let why = "there is no more play money for you today; ask a friend, or come back tomorrow";
        return Err(refusal(StatusCode::TOO_MANY_REQUESTS, why));
    }
    own.controls.edit(vec![Edit::Mint(bytes(wallet.0), GIFT * TOKEN)]).map_err(failure)?;
    GRANTS.inc();
    Ok(GIFT)
}

pub async fn give(
    State(own): State<Arc<OwnChain>>,
    Extension(visitor): Extension<IpAddr>,
    claim: Result<Json<Claim>, JsonRejection>,
) -> Result<Json<Value>, Refusal> {
    let claim = body(claim)?;
    let sent = tokio::task::spawn_blocking(move || grant(&own, visitor, claim)).await;
    let sent = sent.map_err(|_| refusal(StatusCode::SERVICE_UNAVAILABLE, "the site is busy"))??;
    Ok(Json(json!({ "sent": sent.to_string() })))
}

pub async fn refuse() -> Refusal {
    refusal(StatusCode::NOT_IMPLEMENTED, "this site has no play money")
}
