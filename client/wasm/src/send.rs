//! Doing what the player asked for, once.

use crate::{
    action::{Action, NothingToDo},
    bridge::{capital, decode, forms, give, plainly, take, uncapital, Trouble},
    chain::{self, token, BEST},
    node::Signer,
    notes::{Notes, UNASKED},
    suite::Suite,
    wallet::Me,
};
use anyhow::Result;
use inkade_core::{
    address::parse_address,
    engine::{
        outbox::{Outbox, Signed},
        NeedsWallet,
    },
    error::ChainError,
    once::{Landed, Note, Request, Verb},
};
use serde::Deserialize;
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    #[derive(Deserialize)]
    pub struct Asked {
        suite: Suite,
        me: Me,
        action: Action,
        /// Two tries of one action have the same.
        effect: String,
        /// What to call it, such as `Your move`. With none, nobody has asked for it.
        #[tsify(optional)]
        what: Option<String>,
        /// Whether the wallet's key is in an extension.
        has_extension: bool,
    }

    pub struct Done {
        /// The game that it made or joined.
        id: Option<u32>,
    }
}

async fn send(asked: Asked, notes: &Notes) -> Result<Done> {
    let Asked { suite, mut me, action, effect, what, has_extension } = asked;
    let mut keys = me.keys(suite.manager.0).await?;
    // What nobody asked for never opens the wallet.
    if keys.key.is_none() && has_extension && what.is_some() {
        keys.key = Some(Signer { account: keys.wallet, prompt: what.clone() });
    }
    let what = what.as_deref().map_or(UNASKED.into(), uncapital);
    let seating = action.seating(&me).await?;
    let mut request = match &seating {
        Some(seating) => Request { what, ..seating.request(&token()) },
        None => Request::new(action.subject(&suite), what, effect.into_bytes()),
    };
    if matches!(request.subject.verb, Verb::Act(_)) {
        request.seen = Some(chain::best().await?);
    }
    let sign = async || {
        if let Some(payload) = action.transfer() {
            return Ok(Signed::plain(&BEST, &keys.own("it is the wallet's money")?, payload).await?);
        }
        let fresh = &mut || Ok(hex::FromHex::from_hex(notes.fresh())?);
        let task = match &seating {
            Some(seating) => seating.task(&BEST, &me, fresh).await?,
            None => action.task(&suite, &me, &keys, fresh).await?,
        };
        Signed::task(&BEST, &keys, task).await
    };
    let kind = seating.as_ref().map(|seating| seating.kind);
    let outbox = Outbox { node: &BEST, store: notes, wallet: keys.wallet, kind };
    let sent = outbox.send(&request, sign).await?;
    let done = Done { id: sent.landed.game };
    outbox.finish(sent).await?;
    Ok(done)
}

/// Brings an action about. It gives nothing if there was nothing to do, or if nobody asked for
/// it and it needs the wallet.
#[wasm_bindgen]
pub async fn perform(asked: Ts<Asked>, notes: Notes) -> Result<Option<Ts<Done>>, Trouble> {
    let asked = take(asked)?;
    let is_unasked = asked.what.is_none();
    let needs_wallet = |error: &anyhow::Error| {
        error.is::<NeedsWallet>()
            || matches!(error.downcast_ref(), Some(ChainError::CannotAfford(_)))
    };
    match send(asked, &notes).await {
        Err(error) if error.is::<NothingToDo>() || is_unasked && needs_wallet(&error) => Ok(None),
        done => give(done?).map(Some),
    }
}

/// Sends what a closed tab has left or a fork has dropped, and tells what came of it.
/// `recorded` gives the transactions that the node was told to keep, the oldest first.
#[wasm_bindgen]
pub async fn resume(
    notes: Notes,
    #[wasm_bindgen(unchecked_param_type = "() => string[]")] recorded: js_sys::Function,
) -> Result<(), Trouble> {
    let recorded = || {
        let list = js_sys::Array::from(&recorded.call0(&JsValue::UNDEFINED).unwrap_or_default());
        list.iter().filter_map(|digits| decode(&digits.as_string()?).ok()).collect()
    };
    let tell = |note: &Note, outcome: Result<Landed, ChainError>| {
        let (news, is_failure) = match outcome {
            Ok(landed) if landed.is_certain => ("it has reached the chain.".into(), false),
            Ok(_) => (
                "the node no longer knows what became of it. Look at your games and balance."
                    .into(),
                true,
            ),
            Err(error) => (plainly(&error.into()), true),
        };
        if note.what != UNASKED {
            notes.show(format!("{}: {news}", capital(&note.what)), is_failure);
        }
    };
    let outbox =
        Outbox { node: &BEST, store: &notes, wallet: parse_address(&notes.owner())?, kind: None };
    Ok(outbox.resume(recorded, tell).await?)
}
