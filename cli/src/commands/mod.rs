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
pub(crate) mod output;
mod play;
mod ranks;
mod replay;
mod rhascau;
mod rhascau_view;
mod secret;
pub(crate) mod session;
mod solitaire;
mod solitaire_view;
mod table;

use crate::games::duel::DuelKind;
use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use output::Reply;
use session::{Options, Session};
use std::process::ExitCode;

const EXAMPLES: &str = "\
Examples:
  inkade play                                      the arcade, against bots, with no node
  inkade demo                                      watch every game play itself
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
    /// Sit down and play, full screen: against bots, at one keyboard, or with --url on a node.
    #[command(
        after_help = "Examples:\n  inkade play\n  inkade play chess\n  inkade play --url ws://127.0.0.1:9944 --suri //Bob\n  inkade play rhascau 7 --url ws://127.0.0.1:9944"
    )]
    Play(play::Args),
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
    /// Print a shell's completions for this program.
    #[command(after_help = "Example:\n  source <(inkade completions bash)")]
    Completions { shell: clap_complete::Shell },
}

#[derive(Subcommand)]
enum NodeCommand {
    /// Upload, instantiate and wire every contract, or finish doing so.
    #[command(
        after_help = "Examples:\n  inkade deploy --suri //Alice\n  inkade deploy --url wss://HOST --key-file owner.key --unit 1000"
    )]
    Deploy(deploy::Args),
    /// Play chess.
    #[command(
        after_help = "Examples:\n  inkade chess create --stake 10 --clock 5m -s //Alice\n  inkade chess join 1 --stake 10 -s //Bob\n  inkade chess move 1 e4 -s //Alice"
    )]
    Chess(table::Args<duel::Command>),
    /// Play checkers.
    #[command(
        after_help = "Examples:\n  inkade checkers create -s //Alice\n  inkade checkers join 1 -s //Bob\n  inkade checkers move 1 11-15 -s //Alice"
    )]
    Checkers(table::Args<duel::Command>),
    /// Play Rhascau, a dice race for four.
    #[command(
        after_help = "Examples:\n  inkade rhascau create --stake 10 -s //Alice\n  inkade rhascau show 1 -s //Alice\n  inkade rhascau move 1 2+bonus deploy -s //Alice"
    )]
    Rhascau(table::Args<rhascau::Command>),
    /// Play Klondike solitaire.
    #[command(
        after_help = "Examples:\n  inkade solitaire create --casual -s //Bob\n  inkade solitaire hint 1\n  inkade solitaire move 1 35 wp d -s //Bob"
    )]
    Solitaire(table::Args<solitaire::Command>),
    /// Fight team battles, and handle loot crates.
    #[command(
        after_help = "Examples:\n  inkade gangwars create --casual --classic -s //Bob\n  inkade gangwars join 1 --character 4 -s //Bob\n  inkade gangwars run 1 -s //Bob"
    )]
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
        Command::Play(args) => play::run(&args, options),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "inkade", &mut script);
            Reply::new(String::from_utf8_lossy(&script), serde_json::Value::Null)
                .print(false)
                .map(|()| ExitCode::SUCCESS)
        }
        Command::Demo(args) => demo::run(&args, json),
        Command::Replay(args) => replay::run(&args, json),
        Command::Dealer(args) => dealer::run(&args, options, json),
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
    if session.recovered {
        eprintln!("An earlier run that was cut off did this already, so it was not sent again.");
    }
    reply.print(json)?;
    session.finish()?;
    Ok(ExitCode::SUCCESS)
}
