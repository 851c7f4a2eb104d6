//! What a seat asks of a player, found out before anything is signed or moved.

use crate::{
    action::{Action, NothingToDo},
    bridge::{decode, forms, give, moment, take, Trouble},
    chain::{now, token, BEST},
    wallet::Me,
};
use anyhow::{ensure, Result};
use inkade_core::{
    address::parse_address,
    contracts,
    engine::Reader,
    error::ChainError,
    float::{shortfall, Outlay},
    tournament::parcel::Parcel,
};
use inkade_traits::{AccountId, Balance, Timestamp};
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    pub struct Needs {
        /// What the wallet must first send the burner of its channel.
        shortfall: u128,
        /// Until when the seat's key must work.
        until: f64,
    }
}

/// Refuses what the contract would. It gives the stake, and until when the channel must work.
async fn vet(me: &Me, action: &Action) -> Result<(Balance, Timestamp)> {
    let Action::Tournament(parcel) = action else {
        let seating = action.seating(me).await?.ok_or(NothingToDo)?;
        seating.vet(&BEST, me.wallet.0).await?;
        return Ok((seating.stake, now() + seating.lasts));
    };
    let parcel: Parcel = decode(parcel)?;
    let call = parcel.task().call;
    match BEST.dry_run(me.wallet.0, &call.raw).await.and_then(|outcome| call.check(outcome)) {
        // The money may be in the channel.
        Ok(_) | Err(ChainError::CannotAfford(_)) => Ok((parcel.value, parcel.until)),
        Err(error) => Err(error.into()),
    }
}

async fn needs(manager: AccountId, mut me: Me, action: Action) -> Result<Needs> {
    let (stake, until) = vet(&me, &action).await?;
    let keys = me.keys(manager).await?;

    let (prices, manager) = (BEST.prices().await?, contracts::manager(manager));
    let (balance, least) = (BEST.balance(keys.wallet).await?, Outlay::Seat(stake).least(&prices));
    let mut needs = Needs { shortfall: 0, until: moment(until) };
    // What the wallet itself must have, and what its channel has.
    let (wanted, set_aside) = match BEST.view(manager.channel(keys.wallet)).await? {
        Some(channel) => {
            let held = BEST.balance(channel.burner).await?;
            let lack = shortfall(stake, held, &prices, &channel, now());
            needs.shortfall = if keys.key.is_some() { 0 } else { lack };
            let wanted = match (lack, &keys.key) {
                (0, _) => 0,
                (_, Some(_)) => least,
                (_, None) => lack.saturating_add(prices.least()),
            };
            (wanted, channel.balance + held)
        }
        None if keys.key.is_some() => (least, 0),
        None => {
            let deposit = BEST.view(manager.config()).await?.min_deposit;
            (
                deposit
                    .max(stake.saturating_add(prices.float()))
                    .saturating_add(prices.float() / 2),
                0,
            )
        }
    };
    let show = |amount| token().show(amount);
    ensure!(
        balance >= wanted,
        "there is not enough money for this. Your wallet has {}{}, and needs {} with the fees",
        show(balance),
        if set_aside > 0 {
            format!(" beside the {} in its channel", show(set_aside))
        } else {
            String::new()
        },
        show(wanted)
    );
    Ok(needs)
}

/// Refuses a seat that the contract would, or that the wallet cannot pay for. It gives nothing if
/// the wallet has the seat already.
#[wasm_bindgen(js_name = vetSeat)]
pub async fn vet_seat(
    manager: String,
    me: Ts<Me>,
    action: Ts<Action>,
) -> Result<Option<Ts<Needs>>, Trouble> {
    match needs(parse_address(&manager)?, take(me)?, take(action)?).await {
        Err(error) if error.is::<NothingToDo>() => Ok(None),
        needs => give(needs?).map(Some),
    }
}
