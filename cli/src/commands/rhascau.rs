//! `inkade rhascau`.

use super::{
    output::{parse_seconds, Reply},
    session::Session,
    table::{Args, Common, Run},
};
use crate::{
    chain::{parse_address, ChainError, Client, Named},
    contracts::rhascau,
    games::{
        rhascau::{opening, text, Turn},
        Kind,
    },
    secrets::random,
};
use ::rhascau::Heat;
use anyhow::{ensure, Context, Result};
use inkade_traits::{AccountId, GameId};

#[derive(Debug, clap::Subcommand)]
pub enum Command {
    /// Open a race for four.
    Create {
        /// What each seat pays.
        #[arg(long, value_name = "AMOUNT", default_value = "0", conflicts_with = "casual")]
        stake: String,
        /// The time for a turn, from 1m to 1h.
        #[arg(long, value_name = "TIME", default_value = "10m", value_parser = parse_seconds)]
        turn: u32,
        /// Reserve the race for three other wallets.
        #[arg(long, value_name = "ADDRESS", num_args = 3, value_parser = parse_address)]
        invite: Vec<AccountId>,
        /// Predictable dice that need no secrets: no stakes, and no points.
        #[arg(long)]
        casual: bool,
    },
    /// Take a seat.
    Join {
        id: GameId,
        /// The race's stake, if it has one.
        #[arg(long, value_name = "AMOUNT")]
        stake: Option<String>,
    },
    /// Give up your seat before the race starts, and get your stake back.
    Leave { id: GameId },
    /// Reveal your opening link, once the table is full.
    Reveal { id: GameId },
    /// Play your turn, with an action for each roll. `show` tells you the rolls.
    Move {
        id: GameId,
        /// 1 to 4 moves that vehicle. Also deploy, pass, 1+dash:2, 1+root:B2, 1+bonus and 1+destroy:B2.
        #[arg(value_name = "ACTION")]
        actions: Vec<String>,
        /// Let the bot play the rest of the turn.
        #[arg(long)]
        bot: bool,
    },
    /// End your absence. You sit out one more turn.
    Back { id: GameId },
    /// Give up a race, and your stake.
    Resign { id: GameId },
    /// Skip whoever has missed the deadline, or end an expired lobby or a deserted race.
    Claim { id: GameId },
    #[command(flatten)]
    Common(Common),
}

pub fn run(session: &mut Session, args: Args<Command>) -> Result<Reply> {
    let (mut run, command) = Run::new(session, Kind::Rhascau, args)?;
    let (contract, mut races) = (run.contract, rhascau(run.contract));
    let commit = |player: &crate::player::Player, casual: bool| {
        (!casual).then(|| player.commit(contract, random()?)).transpose()
    };
    match command {
        Command::Common(command) => run.common(command),
        Command::Create { stake, turn, invite, casual } => {
            let stake = run.session.amount(&stake)?;
            if stake > 0 && invite.is_empty() {
                eprintln!("Two players can collude against the others. For money, consider --invite with people you know.");
            }
            let id = run.sit(None, stake, |player| {
                Ok(races
                    .create(turn, invite, commit(player, casual)?)
                    .transferred_value(stake)
                    .into())
            })?;
            run.show(id)
        }
        Command::Join { id, stake } => {
            let Heat { table, casual, .. } = heat(&mut run, id)?;
            let stake = run.consent(stake.as_deref(), "--stake", table.min_stake)?;
            run.sit(Some(id), stake, |player| {
                Ok(races.join(id, commit(player, casual)?).transferred_value(stake).into())
            })?;
            reveal(&mut run, id)?;
            run.show(id)
        }
        Command::Reveal { id } => {
            ensure!(reveal(&mut run, id)?, "no opening link of yours is due in race {id}");
            run.show(id)
        }
        Command::Move { id, actions, bot } => {
            // The turn, if it has come, has rolls that the player has yet to see.
            if !reveal(&mut run, id)? {
                run.send(id, |node, player| {
                    let turn = Turn::begin(player, contract, &node.ask(races.game(id))?)?;
                    Ok(play(turn, &actions, bot)?.call(contract, id))
                })?;
            }
            run.conclude(id)
        }
        Command::Leave { id } => run.act(id, races.leave(id)),
        Command::Back { id } => run.act(id, races.come_back(id)),
        Command::Resign { id } => run.act(id, races.resign(id)),
        Command::Claim { id } => run.claim(id, races.claim_timeout(id)),
    }
}

fn heat(run: &mut Run, id: GameId) -> Result<Heat, ChainError> {
    run.session.node.ask(rhascau(run.contract).game(id))
}

/// Reveals the opening link, and tells whether that was due.
fn reveal(run: &mut Run, id: GameId) -> Result<bool> {
    let (player, heat) = (run.player()?, heat(run, id)?);
    let call = opening(&player, run.contract, id, &heat)?;
    Ok(call.map(|call| player.send_at(run.node(), &heat.table, call)).transpose()?.is_some())
}

fn play(mut turn: Turn, actions: &[String], bot: bool) -> Result<Turn> {
    for typed in actions.iter().flat_map(|words| words.split_whitespace()) {
        let with = turn.roll().map_or(String::new(), |roll| format!(" with a {roll}"));
        turn.play(text::read(typed)?)
            .map_err(|error| error.refusal())
            .with_context(|| format!("cannot play {typed}{with}"))?;
    }
    turn.pass_if_stuck();
    Ok(if bot { turn.by_bot() } else { turn })
}
