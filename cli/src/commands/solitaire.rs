//! `inkade solitaire`.

use super::{
    aim::{Aim, Aimed},
    output::Reply,
    ranks::Whose,
    solitaire_view,
    table::{Action, Args, Common, Run},
};
use ::solitaire::SolitaireView;
use anyhow::{ensure, Result};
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
    notation::excerpt,
};
use inkade_native::{
    chain::{Chain, Client, Named},
    player::Player,
    session::Session,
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
            | Self::Claim { id }
            | Self::CarryOn { id } => Aim::Acts(id),
            Self::Common(ref command) => command.aim(),
        }
    }
}

pub fn run(session: &mut Session, args: Args<Command>) -> Result<Reply> {
    let (mut run, command) = Run::new(session, Kind::Solitaire, args)?;
    let mut calls = solitaire(run.contract);
    match command {
        Command::Common(command) => run.common(command),
        Command::Create { easy, casual, price } => {
            let asked = if casual { 0 } else { run.node().view(calls.dealing())?.price };
            let price = run.consent(price.as_deref(), "--price", asked)?;
            let difficulty = if easy { Difficulty::Easy } else { Difficulty::Normal };
            let order = Order::Solitaire { difficulty, casual };
            let id = run.sit(&Seating::open(run.contract, order, price, &[], None))?;
            settle(&mut run, id)?;
            run.conclude(id)
        }
        Command::Move { id, moves } => {
            if !moves.is_empty() {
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
        Command::Hint { id } => hint(&run.node().ask(calls.game(id))?),
        Command::Leave { id } => run.exit(id, Exit::Leave),
        Command::Resign { id } => run.exit(id, Exit::Resign),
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

/// Cuts, finishes and waits for the dealer, until it is the player's move or the time is up.
fn settle(run: &mut Run, id: GameId) -> Result<()> {
    let started = Instant::now();
    loop {
        run.chores(id, &[Chore::Cut, Chore::Finish])?;
        let view = run.view(id)?;
        let role = Role::of(run.session.wallet()?, view.table());
        match view.due(role, run.node().now()?) {
            Due::Wait { on: Awaited::Dealer, .. } if started.elapsed() < run.session.timeout() => {
                std::thread::sleep(Duration::from_millis(200))
            }
            // The dealer has just answered.
            Due::Send(due_call) if due_call.needs_seat => {}
            _ => return Ok(()),
        }
    }
}

fn hint(view: &SolitaireView) -> Result<Reply> {
    ensure!(view.table.end().is_none(), TableError::GameOver.refusal());
    ensure!(!view.klondike.is_card_due(), "a card is yet to be turned");
    let moves = bot::plan(&view.klondike).map(|plan| text::write(&view.klondike, &plan));
    Ok(Reply::new(moves.as_deref().unwrap_or("The bot sees no way on."), json!({ "moves": moves })))
}
