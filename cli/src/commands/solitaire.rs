//! `inkade solitaire`.

use super::{
    output::Reply,
    ranks::Whose,
    session::Session,
    solitaire_view,
    table::{Args, Common, Run},
};
use crate::{
    chain::{Client, Named},
    contracts::solitaire,
    games::{
        solitaire::{bot, formality, text},
        Kind,
    },
    secrets::random,
};
use ::solitaire::Deal;
use anyhow::{ensure, Result};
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

pub fn run(session: &mut Session, args: Args<Command>) -> Result<Reply> {
    let (mut run, command) = Run::new(session, Kind::Solitaire, args)?;
    let mut games = solitaire(run.contract);
    match command {
        Command::Common(command) => run.common(command),
        Command::Create { easy, casual, price } => {
            let asked = if casual { 0 } else { run.node().view(games.dealing())?.price };
            let price = run.consent(price.as_deref(), "--price", asked)?;
            let difficulty = if easy { Difficulty::Easy } else { Difficulty::Normal };
            let id = run.sit(None, price, |_| {
                Ok(games.create(difficulty, casual).transferred_value(price).into())
            })?;
            settle(&mut run, id)?;
            run.conclude(id)
        }
        Command::Move { id, moves } => {
            if !moves.is_empty() {
                run.send(id, |node, _| {
                    let deal = node.ask(games.game(id))?;
                    ensure!(deal.table.end().is_none(), TableError::GameOver.refusal());
                    ensure!(
                        !deal.klondike.is_card_due(),
                        "a card is yet to be turned; `inkade solitaire move {id}` waits for it"
                    );
                    Ok(games.play(id, text::read(&deal.klondike, &moves)?).into())
                })?;
            }
            settle(&mut run, id)?;
            run.conclude(id)
        }
        Command::Hint { id } => hint(&run.node().ask(games.game(id))?),
        Command::Leave { id } => run.act(id, games.leave(id)),
        Command::Resign { id } => run.act(id, games.resign(id)),
        Command::Claim { id } => {
            let is_void = run.node().ask(games.game(id))?.awaits_dealer();
            if !is_void {
                return run.claim(id, games.claim_timeout(id));
            }
            run.catch_up(id)?;
            run.act(id, games.claim_timeout(id))
        }
        Command::CarryOn { id } => {
            run.catch_up(id)?;
            run.act(id, games.carry_on(id))
        }
        Command::Records(whose) => {
            let wallet = whose.wallet(run.session)?;
            Ok(solitaire_view::records(&run.node().view(games.records(wallet))?))
        }
    }
}

/// Cuts, finishes and waits for the dealer, until it is the player's move or the time is up.
fn settle(run: &mut Run, id: GameId) -> Result<()> {
    let (player, contract, started) = (run.player()?, run.contract, Instant::now());
    loop {
        let deal = run.node().ask(solitaire(contract).game(id))?;
        if let Some(call) = formality(contract, id, &deal, u64::from_le_bytes(random()?)) {
            player.send_at(run.node(), &deal.table, call)?;
        } else if deal.awaits_dealer() && started.elapsed() < run.session.timeout() {
            std::thread::sleep(Duration::from_millis(200));
        } else {
            return Ok(());
        }
    }
}

fn hint(deal: &Deal) -> Result<Reply> {
    ensure!(deal.table.end().is_none(), TableError::GameOver.refusal());
    ensure!(!deal.klondike.is_card_due(), "a card is yet to be turned");
    let moves = bot::plan(&deal.klondike).map(|plan| text::write(&deal.klondike, &plan));
    Ok(Reply::new(moves.as_deref().unwrap_or("The bot sees no way on."), json!({ "moves": moves })))
}
