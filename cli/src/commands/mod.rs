//! The command line.

mod admin;
mod admin_view;
mod channel;
mod credits;
mod dealer;
mod demo;
mod deploy;
mod duel;
mod duel_view;
mod gangwars;
mod gangwars_view;
mod output;
mod ranks;
mod replay;
mod rhascau;
mod rhascau_view;
mod secret;
mod session;
mod solitaire;
mod solitaire_view;
mod table;

use crate::games::duel::DuelKind;
use anyhow::Result;
use clap::{Parser, Subcommand};
use output::Reply;
use session::{Options, Session};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  inkade demo                                      every game, with no node
  inkade replay games.pgn                          check games against the contract
  inkade deploy --suri //Alice                     put the suite on the local node
  inkade chess create --stake 10 --suri //Alice
  inkade chess join 1 --stake 10 --suri //Bob
  inkade chess move 1 e4 --suri //Alice";

/// Deploy and play the Inkade games, on an embedded chain or a node.
#[derive(Parser)]
#[command(name = "inkade", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print JSON on standard output.
    #[arg(long, global = true)]
    json: bool,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    /// Deploy the suite on the embedded chain, and play each game to its end.
    Demo(demo::Args),
    /// Play every game of a file through the contract, on the embedded chain.
    Replay(replay::Args),
    #[command(flatten)]
    OnNode(NodeCommand),
    /// Deal committed games of solitaire, until stopped.
    Dealer(dealer::Args),
    /// Print a commitment or its next link, for scripts that use cargo contract.
    #[command(subcommand)]
    Secret(secret::Command),
}

#[derive(Subcommand)]
enum NodeCommand {
    /// Upload, instantiate and wire every contract, or finish doing so.
    Deploy(deploy::Args),
    /// Play chess.
    Chess(table::Args<duel::Command>),
    /// Play checkers.
    Checkers(table::Args<duel::Command>),
    /// Play Rhascau, a dice race for four.
    Rhascau(table::Args<rhascau::Command>),
    /// Play Klondike solitaire.
    Solitaire(table::Args<solitaire::Command>),
    /// Fight team battles, and handle loot crates.
    Gangwars(table::Args<gangwars::Command>),
    /// Show a wallet's points, rank and statistics.
    Rank(ranks::Whose),
    /// Show the 50 wallets with the most points.
    Leaderboard,
    /// Show, mint or upgrade your rank badge.
    Badge(ranks::BadgeArgs),
    /// Let a burner key sign your moves.
    #[command(subcommand)]
    Channel(channel::Command),
    /// Show a wallet's address, balance and credits.
    Account(ranks::Whose),
    /// Collect your credit from every game.
    Withdraw,
    /// Change settings, listings and ownership.
    #[command(subcommand)]
    Admin(admin::Command),
}

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let Cli { command, json, options } = Cli::parse();
    let result = match command {
        Command::Demo(args) => demo::run(&args, json),
        Command::Replay(args) => replay::run(&args, json),
        Command::Dealer(args) => dealer::run(&args, &options, json),
        Command::Secret(command) => secret::run(&command, &options)
            .and_then(|reply| reply.print(json))
            .map(|()| ExitCode::SUCCESS),
        Command::OnNode(command) => on_node(command, options, json),
    };
    result.unwrap_or_else(|error| output::fail(&error, json))
}

fn on_node(command: NodeCommand, options: Options, json: bool) -> Result<ExitCode> {
    let session = &mut Session::open(options)?;
    let reply: Reply = match command {
        NodeCommand::Deploy(args) => deploy::run(session, &args),
        NodeCommand::Chess(args) => duel::run(session, DuelKind::Chess, args),
        NodeCommand::Checkers(args) => duel::run(session, DuelKind::Checkers, args),
        NodeCommand::Rhascau(args) => rhascau::run(session, args),
        NodeCommand::Solitaire(args) => solitaire::run(session, args),
        NodeCommand::Gangwars(args) => gangwars::run(session, args),
        NodeCommand::Rank(whose) => ranks::rank(session, &whose),
        NodeCommand::Leaderboard => ranks::leaderboard(session),
        NodeCommand::Badge(args) => ranks::badge(session, &args),
        NodeCommand::Channel(command) => channel::run(session, command),
        NodeCommand::Account(whose) => credits::account(session, &whose),
        NodeCommand::Withdraw => credits::withdraw(session),
        NodeCommand::Admin(command) => admin::run(session, command),
    }?;
    reply.print(json)?;
    session.finish()?;
    Ok(ExitCode::SUCCESS)
}
