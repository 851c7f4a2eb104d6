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
use anyhow::{ensure, Result};
use inkade_core::{
    address::parse_address,
    engine::{
        outbox::{Outbox, Signed},
        NeedsWallet, Right,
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

/// With `may_prompt`, the wallet extension signs what no key here can.
async fn send(asked: &mut Asked, notes: &Notes, may_prompt: bool) -> Result<Done> {
    let Asked { suite, me, action, effect, what, .. } = asked;
    let mut keys = me.keys(suite.manager.0).await?;
    if may_prompt {
        keys.key = Some(Signer { account: keys.wallet, prompt: what.clone() });
    }
    let what = what.as_deref().map_or(UNASKED.into(), uncapital);
    let seating = action.seating(me).await?;
    let mut request = match &seating {
        Some(seating) => Request { what, ..seating.request(&token()) },
        None => Request::new(action.subject(suite)?, what, effect.clone().into_bytes()),
    };
    request.may_prompt = may_prompt;
    if matches!(request.subject.verb, Verb::Act(_)) {
        request.seen = Some(chain::best());
    }
    let sign = async || {
        let fresh = &mut || Ok(hex::FromHex::from_hex(notes.fresh())?);
        let Some(seating) = &seating else { return action.sign(suite, me, &keys, fresh).await };
        let task = seating.task(&BEST, &*me, fresh).await?;
        // A seat that the extension took would need it for every move.
        ensure!(
            !(may_prompt && matches!(task.right, Right::Sit(_))),
            "your channel no longer has the money for this seat, so it was not taken. Try again"
        );
        if seating.fee_bps.is_some() {
            // Drawing the stake takes a block, in which the fee can change.
            keys.signer_for(&BEST, &task).await?;
            seating.vet(&BEST, keys.wallet).await?;
        }
        Signed::task(&BEST, &keys, task).await
    };
    let kind = seating.as_ref().map(|seating| seating.kind);
    let outbox = Outbox { node: &BEST, store: notes, wallet: keys.wallet, kind };
    let sent = outbox.send(&request, sign).await?;
    let done = Done { id: sent.landed.game };
    outbox.finish(sent).await?;
    Ok(done)
}

fn needs_wallet(error: &anyhow::Error) -> bool {
    error.is::<NeedsWallet>() || matches!(error.downcast_ref(), Some(ChainError::CannotAfford(_)))
}

/// Brings an action about. It gives nothing if there was nothing to do, or if nobody asked for
/// it and it needs the wallet.
#[wasm_bindgen]
pub async fn perform(asked: Ts<Asked>, notes: Notes) -> Result<Option<Ts<Done>>, Trouble> {
    let mut asked = take(asked)?;
    let (is_unasked, mut prompt) = (asked.what.is_none(), None);
    loop {
        match send(&mut asked, &notes, prompt.is_some()).await {
            Err(error) if error.is::<NothingToDo>() || is_unasked && needs_wallet(&error) => {
                return Ok(None)
            }
            Err(error) if asked.has_extension && prompt.is_none() && needs_wallet(&error) => {
                prompt = Some(notes.await_wallet().await?);
            }
            done => return give(done?).map(Some),
        }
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
