//! `inkade rhascau`.

use super::{
    aim::{Aim, Aimed},
    matching::{Meet, RaceTerms},
    output::Reply,
    table::{Action, Args, Common, Run},
};
use ::rhascau::Presence;
use anyhow::{ensure, Result};
use inkade_core::{
    call::AnyCall,
    contracts::rhascau,
    due::{Chore, Exit},
    engine::{
        seating::{Entrant, Seating},
        Right, Task,
    },
    games::{
        order::Order,
        rhascau::{text, Turn},
        Kind,
    },
    names::Who,
    text::parse_seconds,
};
use inkade_native::{chain::Client, session::Session, stderr};
use inkade_table::Status;
use inkade_traits::{Balance, GameId};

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
        /// Reserve the race for three other players, by their wallets or their names.
        #[arg(long, value_name = "PLAYER", num_args = 3, value_parser = Who::parse)]
        invite: Vec<Who>,
        /// Predictable dice that need no secrets: no stakes, and no points.
        #[arg(long)]
        casual: bool,
        /// Race three of the site's bots. Such a race is casual.
        #[arg(long, conflicts_with_all = ["stake", "invite"])]
        bots: bool,
    },
    /// Have the site's bots take the free seats of your casual race.
    Fill { id: GameId },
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
    Meet(Meet<RaceTerms>),
    #[command(flatten)]
    Common(Common),
}

impl Aimed for Command {
    fn aim(&self) -> Aim {
        match *self {
            Self::Create { .. } | Self::Fill { .. } | Self::Join { .. } => Aim::Current,
            Self::Leave { id }
            | Self::Reveal { id }
            | Self::Move { id, .. }
            | Self::Back { id }
            | Self::Resign { id }
            | Self::Claim { id } => Aim::Acts(id),
            Self::Meet(ref command) => command.aim(),
            Self::Common(ref command) => command.aim(),
        }
    }
}

/// Tells someone whose stake waits at an open table what they must not miss.
fn remind(stake: Balance) {
    if stake > 0 {
        stderr::say("Once the table is full you have only the grace period to reveal. `inkade play` waits, and does it for you.");
    }
}

pub fn run(session: &mut Session, args: Args<Command>) -> Result<Reply> {
    let (mut run, command) = Run::new(session, Kind::Rhascau.name(), args)?;
    let contract = run.contract;
    let mut calls = rhascau(run.contract);
    match command {
        Command::Common(command) => run.common(command),
        Command::Meet(command) => command.run(&mut run),
        Command::Fill { id } => run.fill(id),
        Command::Create { stake, turn, invite, casual, bots } => {
            let invite = match bots {
                true => {
                    let site = run.session.require_site()?;
                    site.check_bots(run.session.wallet()?, None, None).and_then(|()| site.racers())
                }
                false => invite.iter().map(|who| run.session.wallet_of(who)).collect(),
            }?;
            let casual = casual || bots;

            let stake = run.session.amount(&stake)?;
            if stake > 0 && invite.is_empty() {
                stderr::say("Two players can collude against the others. For money, consider --invite with people you know.");
            }
            let order = Order::Rhascau { turn_seconds: turn, casual };
            let id = run.sit(&Seating::open(contract, order, stake, &invite, None))?;
            remind(stake);
            if bots {
                return run.await_bots(id);
            }
            run.show(id)
        }
        Command::Join { id, stake } => {
            let table = run.table(id)?;
            let stake = run.consent(stake.as_deref(), "--stake", table.min_stake)?;
            run.join(id, stake, Entrant::default())?;
            if run.table(id)?.status == Status::Open {
                remind(stake);
            }
            run.chores(id, &[Chore::Reveal])?;
            run.show(id)
        }
        Command::Reveal { id } => {
            run.chores(id, &[Chore::Reveal])?;
            let view = run.node().ask(calls.game(id))?;
            let seat =
                run.player()?.seat(&view.table).filter(|_| view.table.status != Status::Open);
            let is_in =
                seat.is_some_and(|seat| view.presence[usize::from(seat)] == Presence::Present);
            ensure!(is_in, "no opening link of yours is due in race {id}");
            run.show(id)
        }
        Command::Move { id, actions, bot } => {
            // The turn, if it has come, has rolls that the player has yet to see.
            if run.chores(id, &[Chore::Reveal])? == 0 {
                let action = Action {
                    what: "a turn".into(),

                    is_typed: true,
                    basis: run.node().ask(calls.game(id))?,
                    task: &|view, player| {
                        let mut turn = Turn::begin(player, contract, view)?;
                        text::play(&mut turn, &actions)?;
                        let call =
                            AnyCall::new(if bot { turn.by_bot() } else { turn }.call(contract, id));
                        Ok(Task::new(call, Right::seat(&view.table)))
                    },
                };
                run.send(id, action)?;
            }
            run.conclude(id)
        }
        Command::Leave { id } => run.exit(id, Exit::Leave),
        Command::Back { id } => run.act(id, "a return", AnyCall::new(calls.come_back(id))),
        Command::Resign { id } => run.exit(id, Exit::Resign),
        Command::Claim { id } => run.exit(id, Exit::ClaimTimeout),
    }
}
