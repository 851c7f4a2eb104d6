//! `inkade solitaire`.

use super::{
    aim::{Aim, Aimed},
    output::Reply,
    ranks::Whose,
    solitaire_view,
    table::{Action, Args, Common, Run},
};
use ::solitaire::{Phase, SolitaireView};
use anyhow::{ensure, Context, Result};
use inkade_core::{
    call::AnyCall,
    contracts::solitaire,
    due::{Awaited, Chore, Due, Exit, Role},
    engine::{seating::Seating, Right, Task},
    games::{
        order::Order,
        solitaire::{bot, text},
        Kind,
    },
    live::MoveKey,
    notation::excerpt,
    site::Stage,
};
use inkade_native::{
    chain::{Chain, Client, Named},
    failure::{Code, WithCode},
    games::solitaire::live::{key_to_open, LiveCards},
    player::Player,
    session::Session,
    stderr,
};
use inkade_rules::klondike::Difficulty;
use inkade_table::TableError;
use inkade_traits::GameId;
use serde_json::json;
use std::time::{Duration, Instant};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Start a game, and wait for a dealer to deal it.
    Create {
        /// Start with the Aces on the piles.
        #[arg(long)]
        easy: bool,
        /// Predictable cards that need no dealer: no points, and no records.
        #[arg(long)]
        casual: bool,
        /// Have the site's dealer turn each card at once, off the chain.
        #[arg(long, conflicts_with = "casual")]
        live: bool,
        /// The dealer's price, if it has one.
        #[arg(long, value_name = "AMOUNT", conflicts_with = "casual")]
        price: Option<String>,
    },
    /// Make moves. One that turns a card must be the last. With none, cut or finish if that is due.
    Move {
        id: GameId,
        /// d draws, w3 is the deck to column 3, wp and 3p go to a pile, 35 is column 3 to 5, and h5 is the hearts' pile to 5.
        #[arg(value_name = "MOVE")]
        moves: Vec<String>,
    },
    /// Suggest what to play.
    Hint { id: GameId },
    /// Call a game off before a dealer has accepted it, and get the price back.
    Leave { id: GameId },
    /// Abandon a game.
    Resign { id: GameId },
    /// Take a live game to the chain, as its dealer is silent. It goes on there, or can be voided.
    Contest { id: GameId },
    /// Void your game once its dealer is late, or end one whose player has been idle for 30 days.
    #[command(visible_alias = "void")]
    Claim { id: GameId },
    /// Go on with your game as a casual one, once its dealer is late.
    CarryOn { id: GameId },
    /// Show a wallet's wins, fewest moves and best times.
    Records(Whose),
    #[command(flatten)]
    Common(Common),
}

impl Aimed for Command {
    fn aim(&self) -> Aim {
        match *self {
            Self::Create { .. } | Self::Records(_) => Aim::Current,
            Self::Hint { id } => Aim::Reads(id),
            Self::Move { id, .. }
            | Self::Leave { id }
            | Self::Resign { id }
            | Self::Contest { id }
            | Self::Claim { id }
            | Self::CarryOn { id } => Aim::Acts(id),
            Self::Common(ref command) => command.aim(),
        }
    }
}

pub fn run(session: &mut Session, args: Args<Command>) -> Result<Reply> {
    let (mut run, command) = Run::new(session, Kind::Solitaire.name(), args)?;
    let mut calls = solitaire(run.contract);
    match command {
        Command::Common(command) => run.common(command),
        Command::Create { easy, casual, live, price } => {
            let asked = if casual { 0 } else { run.node().view(calls.dealing())?.price };
            let price = run.consent(price.as_deref(), "--price", asked)?;
            let difficulty = if easy { Difficulty::Easy } else { Difficulty::Normal };
            let order = Order::Solitaire { difficulty, casual };
            let key = live.then(|| move_key(&mut run)).transpose()?;
            let id = run.sit(&Seating::open(run.contract, order, price, &[], key))?;
            settle(&mut run, id)?;
            run.conclude(id)
        }
        Command::Move { id, moves } => {
            if !moves.is_empty() && !move_live(&mut run, id, &moves)? {
                let contract = run.contract;
                let task = |view: &SolitaireView, _: &Player| {
                    ensure!(view.table.end().is_none(), TableError::GameOver.refusal());
                    ensure!(
                        !view.klondike.is_card_due(),
                        "a card is yet to be turned; `inkade solitaire move {id}` waits for it"
                    );
                    let call = AnyCall::new(
                        solitaire(contract).play(id, text::read(&view.klondike, &moves)?),
                    );
                    Ok(Task::new(call, Right::seat(&view.table)))
                };
                let action = Action {
                    what: format!("the moves {}", excerpt(&moves.join(" "))),

                    is_typed: true,
                    basis: run.node().ask(calls.game(id))?,
                    task: &task,
                };
                run.send(id, action)?;
            }
            settle(&mut run, id)?;
            run.conclude(id)
        }
        Command::Hint { id } => match run.live_cards(id)? {
            Some(live) => hint(&live.view()?),
            None => hint(&run.node().ask(calls.game(id))?),
        },
        Command::Leave { id } => run.exit(id, Exit::Leave),
        Command::Resign { id } => {
            // Through the dealer, the chain gets the moves too. Without it, the game is given up all the same.
            let live = run.live_cards(id)?.filter(LiveCards::is_dealt);
            if live
                .is_some_and(|mut live| live.send(&[], true).is_ok_and(|it| it == Stage::Dealing))
            {
                settle(&mut run, id)?;
                if run.table(id)?.end().is_some() {
                    return run.conclude(id);
                }
            }
            run.exit(id, Exit::Resign)
        }
        Command::Contest { id } => {
            let live = run.live_cards(id)?.context("this game is not off the chain")?;
            contest(&mut run, id, &live)?;
            run.conclude(id)
        }
        Command::Claim { id } => run.exit(id, Exit::ClaimTimeout),
        Command::CarryOn { id } => {
            let table = run.table(id)?;
            let task = Task::new(AnyCall::new(calls.carry_on(id)), Right::seat(&table));
            run.send_plain(id, "a carrying on", Task { after: Some(table.deadline), ..task })?;
            run.conclude(id)
        }
        Command::Records(whose) => {
            let wallet = whose.wallet(run.session)?;
            Ok(solitaire_view::records(&run.node().view(calls.records(wallet))?))
        }
    }
}

fn move_key(run: &mut Run) -> Result<MoveKey> {
    let (player, site, contract) = (run.player()?, run.session.require_site()?, run.contract);
    let key = key_to_open(run.node(), Some(&site), &player, contract)?;
    key.context("this site has no dealer of live games for this contract; leave out --live")
        .code(Code::Site)
}

fn contest(run: &mut Run, id: GameId, live: &LiveCards) -> Result<()> {
    run.send_plain(id, "a contest", live.contest()?)?;
    run.session.finish()?;
    settle(run, id)
}

/// Makes moves in a live game, and tells whether it has. If not, they are for the chain.
fn move_live(run: &mut Run, id: GameId, typed: &[String]) -> Result<bool> {
    let Some(mut live) = run.live_cards(id)? else { return Ok(false) };
    let view = live.view()?;
    ensure!(
        live.is_dealt() && view.phase == Phase::Move,
        "it is not your move; `inkade solitaire move {id}` waits for the dealer"
    );
    let moves = text::read(&view.klondike, typed).code(Code::BadMove)?;
    let unknown = || {
        format!("`show {id}` tells whether the moves were made, and `contest {id}` does without the site")
    };
    if live.send(&moves, false).with_context(unknown)? == Stage::Dealing {
        return Ok(true);
    }
    stderr::say("The site deals this game no further, so it goes on on the chain.");
    contest(run, id, &live)?;
    ensure!(
        run.view(id)?.step() == view.moves,
        "the game has gone on elsewhere, so these moves were not made"
    );
    Ok(false)
}

/// Has a live game's first cards dealt, and tells whether it waits for its dealer.
fn awaits_dealer(run: &mut Run, id: GameId) -> Result<bool> {
    let Some(mut live) = run.live_cards(id)?.filter(LiveCards::has_key) else { return Ok(false) };
    if !live.is_dealt() && live.send(&[], false)? == Stage::Closed {
        return contest(run, id, &live).map(|()| false);
    }
    Ok(!live.is_dealt() || live.view()?.phase != Phase::Move)
}

/// Cuts, finishes and waits for the dealer, until it is the player's move or the time is up.
fn settle(run: &mut Run, id: GameId) -> Result<()> {
    let started = Instant::now();
    loop {
        run.chores(id, &[Chore::Cut, Chore::Finish])?;
        let view = run.view(id)?;
        let role = Role::of(run.session.wallet()?, view.table());
        let is_waiting = match view.due(role, run.node().now()?) {
            // The dealer has just answered.
            Due::Send(due_call) if due_call.needs_seat => continue,
            Due::Wait { on: Awaited::Dealer, .. } => true,
            _ => awaits_dealer(run, id)?,
        };
        if !is_waiting || started.elapsed() >= run.session.timeout() {
            return Ok(());
        }
        std::thread::sleep(Duration::from_millis(200));
    }
}

fn hint(view: &SolitaireView) -> Result<Reply> {
    ensure!(view.table.end().is_none(), TableError::GameOver.refusal());
    ensure!(!view.klondike.is_card_due(), "a card is yet to be turned");
    let moves = bot::plan(&view.klondike).map(|plan| text::write(&view.klondike, &plan));
    Ok(Reply::new(moves.as_deref().unwrap_or("The bot sees no way on."), json!({ "moves": moves })))
}
