//! `inkade rhascau`.

use super::{aim::{Aim, Aimed}, output::Reply, table::{Action, Args, Common, Run, Sender}};
use inkade_core::{text::parse_seconds, address::parse_address, contracts::rhascau, games::rhascau::{text, Turn}, call::AnyCall, due::{Chore, Exit}, once::released};
use inkade_native::{chain::Client, games::Kind, session::Session, stderr};
use ::rhascau::{Presence, RhascauView};
use anyhow::{ensure, Result};
use inkade_table::Status;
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
            Self::Common(ref command) => command.aim(),
        }
    }
}

pub fn run(session: &mut Session, args: Args<Command>) -> Result<Reply> {
    let (mut run, command) = Run::new(session, Kind::Rhascau, args)?;
    let contract = run.contract;
    let mut calls = rhascau(run.contract);
    match command {
        Command::Common(command) => run.common(command),
        Command::Fill { id } => run.fill(id),
        Command::Create { stake, turn, invite, casual, bots } => {
            let invite = if bots { run.session.require_site()?.racers()? } else { invite };
            let casual = casual || bots;
            let released_as = Some(released::rhascau_create(&stake, turn, &invite, casual));
            let stake = run.session.amount(&stake)?;
            if stake > 0 && invite.is_empty() {
                stderr::say("Two players can collude against the others. For money, consider --invite with people you know.");
            }
            let id = run.sit(None, stake, released_as, |commit| {
                Ok(AnyCall::new(rhascau(contract).create(
                    turn,
                    invite.clone(),
                    (!casual).then(commit).transpose()?,
                )))
            })?;
            if bots {
                return run.await_bots(id);
            }
            run.show(id)
        }
        Command::Join { id, stake } => {
            let RhascauView { table, casual, .. } = run.node().ask(calls.game(id))?;
            let released_as = Some(released::rhascau_join(id, stake.as_deref()));
            let stake = run.consent(stake.as_deref(), "--stake", table.min_stake)?;
            run.sit(Some(id), stake, released_as, |commit| {
                Ok(AnyCall::new(rhascau(contract).join(id, (!casual).then(commit).transpose()?)))
            })?;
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
                    released_as: Some(released::rhascau_move(id, &actions, bot)),
                    is_typed: true,
                    basis: run.node().ask(calls.game(id))?,
                    call: &|view, player| {
                        let mut turn = Turn::begin(player, contract, view)?;
                        text::play(&mut turn, &actions)?;
                        Ok(AnyCall::new(if bot { turn.by_bot() } else { turn }.call(contract, id)))
                    },
                };
                run.send(id, Sender::Seat, action)?;
            }
            run.conclude(id)
        }
        Command::Leave { id } => run.exit(id, Exit::Leave),
        Command::Back { id } => {
            run.act(id, Sender::Seat, "a return", AnyCall::new(calls.come_back(id)))
        }
        Command::Resign { id } => run.exit(id, Exit::Resign),
        Command::Claim { id } => run.exit(id, Exit::ClaimTimeout),
    }
}
