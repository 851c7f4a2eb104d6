//! The commands of a duel, where it is live.

use super::{
    output::{confirm, is_interactive, Reply},
    table::Run,
};
use anyhow::{bail, ensure, Context, Result};
use inkade_core::{
    error::ChainError,
    games::duel::{picker::Draw, text, DuelKind},
    live::{Cause, LiveGame, MoveKey, Word, GIVING_UP},
    wording::Explain,
};
use inkade_native::{
    chain::Chain,
    failure::{Code, WithCode},
    live::{LiveSession, LiveSetup, Pen},
    secrets::random,
    stderr,
};
use inkade_table::{
    duel::{
        live::{Intent, Turn},
        Clock, DuelError,
    },
    Status, TableError,
};
use inkade_traits::{AccountId, GameId};
use std::time::Duration;

/// How long a command waits for the opponent's client to sign an ending back.
const RECEIPT: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, clap::Args)]
pub struct Wish {
    /// Play live: moves go through the site, at once and for free, and its referee keeps the clocks.
    #[arg(long)]
    pub live: bool,
    /// With --live: trust no referee. Both players must then stay until the game is settled.
    #[arg(long, requires = "live")]
    pub no_referee: bool,
}

/// A turn that a command asks for.
#[derive(Clone, Copy)]
pub enum LiveAction<'a> {
    /// A move as it was typed, and whether a draw is offered with it.
    Move(&'a str, bool),
    /// A move that brings about a draw to claim.
    Claim(&'a str),
    Draw,
    Resign,
    CallOff,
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

/// Refuses what could send less than was played, unless the player has said yes.
fn require_sure(run: &mut Run, live_session: &mut LiveSession, is_sure: bool) -> Result<()> {
    if is_sure {
        live_session.insist();
    }
    match live_session.doubt(run.node().now()?) {
        Some(doubt) => bail!("{doubt} To go on from here, run `move` or `settle` with --yes"),
        None => Ok(()),
    }
}

/// Leaves a ruling to the site's keeper for a while, and then sends it.
fn see_paid(run: &mut Run, live_session: &mut LiveSession) -> Result<()> {
    while live_session.briefing.ruling().is_some() && live_session.game.view.table.end().is_none() {
        if !tend(run, live_session)? {
            std::thread::sleep(Duration::from_millis(100));
            live_session.refresh(run.node())?;
        }
    }
    Ok(())
}

/// Does what the seat is behind with, and tells whether that has ended the game.
fn catch_up(run: &mut Run, live_session: &mut LiveSession) -> Result<bool> {
    see_paid(run, live_session)?;
    if live_session.has_key() && live_session.game.is_off_chain() {
        if live_session.log.has_signed_end(&live_session.game) {
            live_session.close(Cause::Over)?;
        } else if live_session.briefing.word == Some(Word::Abstained) {
            live_session.close(Cause::Abstained)?;
        }
    }
    tend(run, live_session)?;
    Ok(live_session.game.view.table.end().is_some())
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
        LiveSetup::of(run.session)?.has_relay()
            || live_session.log.cause.is_some()
            || !live_session.game.is_off_chain(),
        "this game is live: give --site, or take it to the chain with `settle {id}`"
    );
    require_sure(run, &mut live_session, is_sure)?;
    if catch_up(run, &mut live_session)? {
        stderr::say("The game had ended already, and is now settled.");
        return run.conclude(id).map(Some);
    }
    if !live_session.game.is_off_chain() {
        return Ok(None);
    }
    take_turn(run, &mut live_session, action)?;
    run.conclude(id).map(Some)
}

fn take_turn(run: &mut Run, live_session: &mut LiveSession, action: LiveAction) -> Result<()> {
    let (kind, id) = (live_session.game.kind, live_session.game.game_ref.id);
    let view = live_session.shown(run.node().now()?).view;
    let wallet = run.session.wallet()?;
    let read = |written| text::read_as(kind, &view, wallet, written).code(Code::BadMove);
    match action {
        LiveAction::Move(written, draw) => {
            live_session
                .act(if draw { Intent::Draw } else { Intent::Play }, &read(written)?.to_string())?;
        }
        LiveAction::Claim(written) => {
            let (action, game) = (read(written)?.to_string(), &live_session.game);
            let mut trial = live_session.log.clone();
            trial.act(game, &Pen(None), Intent::Draw, &action, None, 0)?;
            let is_drawn = game.replay(&trial.turns()).is_ok_and(|it| it.table.end().is_some());
            ensure!(is_drawn, DuelError::NoDrawToClaim.refusal());
            live_session.act(Intent::Draw, &action)?;
        }
        LiveAction::Draw if Draw::of(&view, live_session.log.seat) == Draw::Offer => {
            bail!("there is no draw to take; in a live game an offer goes with a move: `move {id} MOVE --draw`")
        }
        LiveAction::Draw => live_session.act(Intent::Draw, "")?,
        LiveAction::CallOff => live_session.act(Intent::Flag, "")?,
        LiveAction::Resign => live_session.act(Intent::Resign, "")?,
    }
    match (live_session.log.cause, live_session.game.referee()) {
        (Some(_), _) => {}
        (None, Some(_)) => await_referee(run, live_session)?,
        (None, None) => await_relay(run, live_session)?,
    }
    let news = live_session.news(run.node().now()?).filter(|_| live_session.log.cause.is_some());
    news.filter(|_| live_session.shown(0).end.is_none())
        .iter()
        .for_each(|it| stderr::say(&it.words));
    tend(run, live_session).map(drop)
}

/// Waits until the referee has stored the seat's turn, and for the money if the game is over.
fn await_referee(run: &mut Run, live_session: &mut LiveSession) -> Result<()> {
    let own = live_session.turns();
    let is_answered = live_session.wait(run.patience(), |it| it.is_heard())?;
    let advice = "the referee has not taken this turn yet. It is kept, and `show` sends it again";
    is_answered.then_some(()).context(advice).code(Code::Site)?;
    if live_session.briefing.word == Some(Word::Abstained) {
        return live_session.close(Cause::Abstained);
    }
    see_paid(run, live_session)?;
    let action = |turn: Option<&Turn>| turn.map(|turn| (turn.intent, turn.action.clone()));
    let is_taken = action(live_session.turns().get(own.len() - 1)) == action(own.last());
    let why = match live_session.briefing.ruling() {
        Some(_) => "the game was over before this turn came, and is now settled",
        None => "another device took this turn first",
    };
    ensure!(is_taken || own.last().is_some_and(|turn| turn.intent.concedes()), why);
    Ok(())
}

/// Waits until the relay has stored the seat's turn, or else has it go to the chain.
fn await_relay(run: &mut Run, live_session: &mut LiveSession) -> Result<()> {
    if !live_session.wait(run.patience(), |it| it.is_heard())? {
        live_session.close(Cause::RelayGone)?;
    }
    if let Some(end) = live_session.shown(0).end {
        let has_receipt = live_session.wait(RECEIPT, |it| it.log.has_signed_end(&it.game))?;
        if has_receipt && end.winner != Some(live_session.log.seat) {
            // Their client is there, and settles.
            std::thread::sleep(RECEIPT);
            live_session.refresh(run.node())?;
        }
        if has_receipt {
            live_session.close(Cause::Over)?;
        }
    }
    Ok(())
}

/// Takes a live game to the chain, or answers the opponent who has.
pub fn settle(run: &mut Run, kind: DuelKind, id: GameId, is_sure: bool) -> Result<Reply> {
    if run.table(id)?.end().is_some() {
        return run.conclude(id);
    }
    let mut live_session =
        run.live_session(kind, id)?.context("this is not a live game under way")?;
    let game = live_session.game.clone();
    ensure!(run.player()?.seat(&game.view.table).is_some(), TableError::NotSeated.refusal());
    require_sure(run, &mut live_session, is_sure)?;
    if catch_up(run, &mut live_session)? || !live_session.game.is_off_chain() {
        return run.conclude(id);
    }
    if game.referee().is_some() && live_session.briefing.word != Some(Word::Abstained) {
        // A script must not give a game up by a command that once did no harm.
        let has_yes = is_sure || is_interactive() && confirm(&format!("{GIVING_UP} Go on?"))?;
        ensure!(has_yes, "{GIVING_UP} To go on, add --yes");
    }
    let view = live_session.shown(0).view;
    let is_mover = view.progress.seat(view.turn) == live_session.log.seat;
    if is_mover && live_session.briefing.reading().is_some() {
        take_turn(run, &mut live_session, LiveAction::Resign)?;
        return run.conclude(id);
    }
    live_session.close(Cause::Asked)?;
    if !tend(run, &mut live_session)? && live_session.game.is_off_chain() {
        ensure!(
            live_session.has_key(),
            "it is your turn: `move` takes the game to the chain, given --site"
        );
        stderr::say("It is your turn, so the game goes to the chain with your next `move`.");
    }
    run.conclude(id)
}

/// Makes the key for a seat, and says what the player takes on.
fn new_key(run: &mut Run, seat: u8, referee: Option<AccountId>) -> Result<MoveKey> {
    stderr::say(match referee {
        Some(_) => "The site's referee keeps the clocks. It cannot change a move, but is trusted to say whose time ran out.",
        None => "This game has no referee, and needs watching until it is settled. Keep `inkade guard` running, or `inkade play`.",
    });
    LiveSetup::of(run.session)?.new_key(&run.player()?, run.contract, seat, referee)
}

/// The key for a new live game, unless the player could not see one through.
pub fn key_to_open(run: &mut Run, clock: Clock, no_referee: bool) -> Result<MoveKey> {
    let (setup, player, contract) = (LiveSetup::of(run.session)?, run.player()?, run.contract);
    setup.check(run.node(), &player, contract, clock)?;
    let referee = if no_referee { None } else { setup.referee(run.node(), contract)? };
    new_key(run, 0, referee)
}

/// The key for the free seat of a table, if the player wants to play live.
pub fn key_to_join(
    run: &mut Run,
    kind: DuelKind,
    id: GameId,
    wish: Wish,
) -> Result<Option<MoveKey>> {
    let game_ref = run.game_ref(id);
    let game = inkade_native::live::read(run.node(), kind, game_ref)?;
    let is_open = game.as_ref().is_some_and(|game| game.view.table.status == Status::Open);
    let referee = game.as_ref().and_then(LiveGame::referee);
    if !wish.live {
        ensure!(
            referee.is_none() || !is_open,
            "this table is for a live game with a referee; add --live"
        );
        return Ok(None);
    }
    let game = game.context("this table does not offer live play; join without --live")?;
    ensure!(
        referee.is_none() || !wish.no_referee,
        "this table has a referee; leave out --no-referee"
    );
    let (setup, player) = (LiveSetup::of(run.session)?, run.player()?);
    setup.check_table(run.node(), &player, &game)?;
    new_key(run, 1, referee).map(Some)
}
