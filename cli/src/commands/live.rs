//! The commands of a duel, where it is live.

use super::{output::Reply, table::Run};
use anyhow::{bail, ensure, Context, Result};
use inkade_core::{
    error::ChainError,
    games::duel::{picker::Draw, text, DuelKind},
    live::{Cause, BLIND},
    wording::Explain,
};
use inkade_native::{
    chain::Chain,
    failure::{Code, WithCode},
    live::{LiveSession, LiveSetup, Pen},
    secrets::random,
    stderr,
};
use inkade_table::duel::{live::Intent, DuelError};
use inkade_traits::GameId;
use std::time::Duration;

/// How long a command waits for the opponent's client to sign an ending back.
const RECEIPT: Duration = Duration::from_secs(2);

/// A turn that a command asks for.
#[derive(Clone, Copy)]
pub enum LiveAction<'a> {
    /// A move as it was typed, and whether a draw is offered with it.
    Move(&'a str, bool),
    /// A move that brings about a draw to claim.
    Claim(&'a str),
    Draw,
    Resign,
}

/// Sends all that is due from the seat, and tells whether there was anything.
fn tend(run: &mut Run, live_session: &mut LiveSession) -> Result<bool> {
    let mut has_sent = false;
    while let Some(due_call) = live_session.due(run.node().now()?) {
        let before = live_session.game.clone();
        live_session.close(Cause::Seen)?;
        let sent = run.player()?.run(
            run.node(),
            before.game_ref,
            &before.view.table,
            due_call,
            &mut random,
        );
        live_session.refresh(run.node())?;
        let has_changed =
            (&live_session.game.view, &live_session.game.live) != (&before.view, &before.live);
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
    action: LiveAction,
    is_sure: bool,
) -> Result<Option<Reply>> {
    let Some(mut live_session) = run.live_session(kind, id)? else { return Ok(None) };
    ensure!(
        is_sure || !live_session.is_blind(run.node().now()?),
        "{BLIND} To answer from here, run `move` or `settle` with --yes"
    );
    if live_session.has_key()
        && live_session.game.is_off_chain()
        && live_session.log.has_signed_end(&live_session.game)
    {
        live_session.close(Cause::Over)?;
    }
    if tend(run, &mut live_session)? && live_session.game.view.table.end().is_some() {
        stderr::say("The game had ended already, and is now settled.");
        return run.conclude(id).map(Some);
    }
    if !live_session.game.is_off_chain() {
        return Ok(None);
    }
    ensure!(
        LiveSetup::of(run.session)?.has_relay() || live_session.log.cause.is_some(),
        "this game is live: give --site, or take it to the chain with `settle {id}`"
    );
    let view = live_session.shown(run.node().now()?).view;
    let wallet = run.session.wallet()?;
    let read = |written| text::read_as(kind, &view, wallet, written).code(Code::BadMove);
    match action {
        LiveAction::Move(written, draw) => {
            live_session
                .act(if draw { Intent::Draw } else { Intent::Play }, &read(written)?.to_string())?;
        }
        LiveAction::Claim(written) => {
            let action = read(written)?.to_string();
            let mut trial = live_session.log.clone();
            trial.act(&live_session.game, &Pen(None), Intent::Draw, &action, 0)?;
            ensure!(
                trial.shown(&live_session.game, 0, 0).end.is_some(),
                DuelError::NoDrawToClaim.refusal()
            );
            live_session.act(Intent::Draw, &action)?;
        }
        LiveAction::Draw if Draw::of(&view, live_session.log.seat) == Draw::Offer => {
            bail!("there is no draw to take; in a live game an offer goes with a move: `move {id} MOVE --draw`")
        }
        LiveAction::Draw => live_session.act(Intent::Draw, "")?,
        LiveAction::Resign => live_session.act(Intent::Resign, "")?,
    }
    if live_session.log.cause.is_none() && !live_session.wait(run.patience(), |it| it.is_heard())? {
        live_session.close(Cause::RelayGone)?;
    }
    let now = run.node().now()?;
    if let Some(end) = live_session.shown(now).end {
        let has_receipt = live_session
            .wait(RECEIPT, |live_session| live_session.log.has_signed_end(&live_session.game))?;
        if has_receipt && end.winner != Some(live_session.log.seat) {
            // Their client is there, and settles.
            std::thread::sleep(RECEIPT);
            live_session.refresh(run.node())?;
        }
        if has_receipt {
            live_session.close(Cause::Over)?;
        }
    } else if let Some(words) = live_session.words(now) {
        stderr::say(words);
    }
    tend(run, &mut live_session)?;
    run.conclude(id).map(Some)
}

/// Takes a live game to the chain, or answers the opponent who has.
pub fn settle(run: &mut Run, kind: DuelKind, id: GameId, is_sure: bool) -> Result<Reply> {
    if run.table(id)?.end().is_none() {
        let mut live_session =
            run.live_session(kind, id)?.context("this is not a live game under way")?;
        ensure!(
            is_sure || !live_session.is_blind(run.node().now()?),
            "{BLIND} To answer from here, add --yes"
        );
        live_session.close(Cause::Asked)?;
        if !tend(run, &mut live_session)? && live_session.game.is_off_chain() {
            ensure!(
                live_session.has_key(),
                "it is your turn: `move` takes the game to the chain, given --site"
            );
            stderr::say("It is your turn, so the game goes to the chain with your next `move`.");
        }
    }
    run.conclude(id)
}
