//! The commands of a duel, where it is live.

use super::{output::Reply, table::Run};
use crate::{
    chain::{Chain, ChainError},
    failure::{Code, WithCode},
    games::duel::{picker::Draw, text, DuelKind},
    live::{Party, Pen, Post},
    secrets::random,
    stderr,
};
use anyhow::{bail, ensure, Context, Result};
use inkade_core::{
    live::{Cause, BLIND},
    wording::Explain,
};
use inkade_table::duel::{live::Intent, DuelError};
use inkade_traits::GameId;
use std::time::Duration;

/// How long a command waits for the opponent's client to sign an ending back.
const RECEIPT: Duration = Duration::from_secs(2);

/// A turn that a command asks for.
#[derive(Clone, Copy)]
pub enum Wish<'a> {
    /// A move as it was typed, and whether a draw is offered with it.
    Move(&'a str, bool),
    /// A move that brings about a draw to claim.
    Claim(&'a str),
    Draw,
    Resign,
}

/// Sends all that is due from the seat, and tells whether there was anything.
fn tend(run: &mut Run, party: &mut Party) -> Result<bool> {
    let mut has_sent = false;
    while let Some(errand) = party.due(run.node().now()?) {
        let before = party.game.clone();
        party.close(Cause::Seen)?;
        let sent =
            run.player()?.run(run.node(), before.spot, &before.view.table, errand, &mut random);
        party.refresh(run.node())?;
        let has_changed = (&party.game.view, &party.game.live) != (&before.view, &before.live);
        match sent {
            Ok(_) => has_sent = true,
            // The opponent got there first.
            Err(error)
                if has_changed
                    && matches!(error.downcast_ref(), Some(ChainError::Refused { .. })) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(has_sent)
}

/// Takes a turn in a game that is off the chain. In any other it gives nothing, having first
/// answered a false transcript, which an ordinary action would accept.
pub fn act(
    run: &mut Run,
    kind: DuelKind,
    id: GameId,
    wish: Wish,
    is_sure: bool,
) -> Result<Option<Reply>> {
    let Some(mut party) = run.party(kind, id)? else { return Ok(None) };
    ensure!(
        is_sure || !party.is_blind(run.node().now()?),
        "{BLIND} To answer from here, run `move` or `settle` with --yes"
    );
    if party.has_key() && party.game.is_off_chain() && party.book.has_signed_end(&party.game) {
        party.close(Cause::Over)?;
    }
    if tend(run, &mut party)? && party.game.view.table.end().is_some() {
        stderr::say("The game had ended already, and is now settled.");
        return run.conclude(id).map(Some);
    }
    if !party.game.is_off_chain() {
        return Ok(None);
    }
    ensure!(
        Post::of(run.session)?.has_relay() || party.book.cause.is_some(),
        "this game is live: give --site, or take it to the chain with `settle {id}`"
    );
    let view = party.shown(run.node().now()?).view;
    let wallet = run.session.wallet()?;
    let read = |written| text::read_as(kind, &view, wallet, written).code(Code::BadMove);
    match wish {
        Wish::Move(written, draw) => {
            party
                .act(if draw { Intent::Draw } else { Intent::Play }, &read(written)?.to_string())?;
        }
        Wish::Claim(written) => {
            let action = read(written)?.to_string();
            let mut trial = party.book.clone();
            trial.act(&party.game, &Pen(None), Intent::Draw, &action, 0)?;
            ensure!(
                trial.shown(&party.game, 0, 0).end.is_some(),
                DuelError::NoDrawToClaim.refusal()
            );
            party.act(Intent::Draw, &action)?;
        }
        Wish::Draw if Draw::of(&view, party.book.seat) == Draw::Offer => {
            bail!("there is no draw to take; in a live game an offer goes with a move: `move {id} MOVE --draw`")
        }
        Wish::Draw => party.act(Intent::Draw, "")?,
        Wish::Resign => party.act(Intent::Resign, "")?,
    }
    if party.book.cause.is_none() && !party.wait(run.patience(), Party::is_heard)? {
        party.close(Cause::RelayGone)?;
    }
    let now = run.node().now()?;
    if let Some(end) = party.shown(now).end {
        let has_receipt = party.wait(RECEIPT, |party| party.book.has_signed_end(&party.game))?;
        if has_receipt && end.winner != Some(party.book.seat) {
            // Their client is there, and settles.
            std::thread::sleep(RECEIPT);
            party.refresh(run.node())?;
        }
        if has_receipt {
            party.close(Cause::Over)?;
        }
    } else if let Some(words) = party.words(now) {
        stderr::say(words);
    }
    tend(run, &mut party)?;
    run.conclude(id).map(Some)
}

/// Takes a live game to the chain, or answers the opponent who has.
pub fn settle(run: &mut Run, kind: DuelKind, id: GameId, is_sure: bool) -> Result<Reply> {
    if run.table(id)?.end().is_none() {
        let mut party = run.party(kind, id)?.context("this is not a live game under way")?;
        ensure!(
            is_sure || !party.is_blind(run.node().now()?),
            "{BLIND} To answer from here, add --yes"
        );
        party.close(Cause::Asked)?;
        if !tend(run, &mut party)? && party.game.is_off_chain() {
            ensure!(
                party.has_key(),
                "it is your turn: `move` takes the game to the chain, given --site"
            );
            stderr::say("It is your turn, so the game goes to the chain with your next `move`.");
        }
    }
    run.conclude(id)
}
