//! The command line.

mod accounts;
mod admin;
mod admin_view;
mod aim;
pub(crate) mod backup;
pub(crate) mod bot;
mod channel;
mod credits;
pub(crate) mod dealer;
pub(crate) mod demo;
mod deploy;
pub(crate) mod doctor;
mod duel;
mod duel_view;
mod export;
mod gangwars;
mod gangwars_view;
pub(crate) mod guard;
pub(crate) mod invitations;
pub(crate) mod key;
mod lists;
mod live;
mod matching;
mod names;
pub(crate) mod node;
pub(crate) mod output;
mod ranks;
pub(crate) mod replay;
mod rhascau;
mod rhascau_view;
pub(crate) mod secret;
pub(crate) mod serve;
mod solitaire;
mod solitaire_view;
mod table;
mod table_view;
mod tournament;
mod upgrade;
pub(crate) mod watch;
pub(crate) mod web;

use anyhow::Result;
use clap::Subcommand;
use inkade_core::games::Kind;
use inkade_native::{
    session::{Options, Session},
    stderr,
};
use output::{Reply, Unfinished};
use std::process::ExitCode;

#[derive(Subcommand)]
pub(crate) enum NodeCommand {
    /// Upload, instantiate and wire every contract, or finish doing so.
    #[command(
        after_help = "Examples:\n  inkade deploy --suri //Alice\n  inkade deploy --url wss://HOST --key-file owner.key --unit 1000\n  inkade deploy --upgrade --dry-run --key-file owner.key"
    )]
    Deploy(deploy::Args),
    /// Play chess.
    #[command(
        after_help = "Examples:\n  inkade chess create --stake 10 --clock 5m -s //Alice\n  inkade chess join 1 --stake 10 -s //Bob\n  inkade chess move 1 e4 -s //Alice\n  inkade chess challenge Ann --site https://HOST --key-file my.key"
    )]
    Chess(table::Args<duel::Command>),
    /// Play checkers.
    #[command(
        after_help = "Examples:\n  inkade checkers create -s //Alice\n  inkade checkers join 1 -s //Bob\n  inkade checkers move 1 11-15 -s //Alice"
    )]
    Checkers(table::Args<duel::Command>),
    /// Play any other duel that the suite lists. The word `duel` can be left out.
    #[command(
        after_help = "Examples:\n  inkade nim create --stake 10 -s //Alice\n  inkade nim join 1 --stake 10 -s //Bob\n  inkade nim move 1 3 -s //Alice"
    )]
    Duel {
        /// What it is listed as.
        name: String,
        #[command(flatten)]
        args: table::Args<duel::Command>,
    },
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
    /// Hold and enter Swiss and round-robin tournaments.
    #[command(
        subcommand,
        after_help = "Examples:\n  inkade tournament create checkers --swiss 5 --entry 10 --prizes 70,30 -s //Alice\n  inkade tournament join 1 --entry 10 -s //Bob\n  inkade tournament attend 1 -s //Bob\n  inkade tournament export 1 --trf"
    )]
    Tournament(tournament::Command),
    /// Show a wallet's points, rank and statistics.
    Rank(ranks::Whose),
    /// Show the 50 wallets with the most points, or at a site those of the week or the best rated.
    Leaderboard(ranks::Ranking),
    /// Show or choose your name at a site.
    #[command(
        after_help = "Examples:\n  inkade name Ann --site https://HOST --key-file my.key\n  inkade name DeepInk --bot --site https://HOST --key-file bot.key"
    )]
    Name(names::Args),
    /// Show who is at a site, or search its players.
    Players {
        /// A part of a name.
        search: Option<String>,
    },
    /// Show, mint or upgrade your rank badge.
    Badge(ranks::BadgeArgs),
    /// Let a burner key sign your moves.
    #[command(subcommand)]
    Channel(channel::Command),
    /// Show a wallet's address, balance and credits.
    Account(ranks::Whose),
    /// Send money to another account.
    #[command(after_help = "Example:\n  inkade send ADDRESS 50 --suri //Alice")]
    Send(credits::SendArgs),
    /// Get play money from a site that has some.
    Faucet,
    /// Collect your credit from every game.
    Withdraw,
    /// Change settings, listings and ownership.
    #[command(subcommand)]
    Admin(admin::Command),
}

pub(crate) fn on_node(command: NodeCommand, options: Options, json: bool) -> Result<ExitCode> {
    let session = &mut Session::open(options)?;
    session.read_ahead();
    let reply = match command {
        NodeCommand::Deploy(args) => deploy::run(session, &args),
        NodeCommand::Chess(args) => duel::run(session, Kind::Chess.name(), args),
        NodeCommand::Checkers(args) => duel::run(session, Kind::Checkers.name(), args),
        NodeCommand::Duel { name, args } => duel::run(session, &name, args),
        NodeCommand::Rhascau(args) => rhascau::run(session, args),
        NodeCommand::Solitaire(args) => solitaire::run(session, args),
        NodeCommand::Gangwars(args) => gangwars::run(session, args),
        NodeCommand::Tournament(command) => tournament::run(session, command, json),
        NodeCommand::Rank(whose) => ranks::rank(session, &whose),
        NodeCommand::Leaderboard(ranking) => ranks::leaderboard(session, &ranking),
        NodeCommand::Name(args) => names::run(session, args),
        NodeCommand::Players { search } => names::players(session, search),
        NodeCommand::Badge(args) => ranks::badge(session, &args),
        NodeCommand::Channel(command) => channel::run(session, command),
        NodeCommand::Account(whose) => credits::account(session, &whose),
        NodeCommand::Send(args) => credits::send(session, args),
        NodeCommand::Faucet => credits::faucet(session),
        NodeCommand::Withdraw => credits::withdraw(session),
        NodeCommand::Admin(command) => admin::run(session, command),
    };
    let reply = reply.and_then(|reply| with_finality(reply, session));
    let reply: Reply = reply.map_err(|error| match session.untold() {
        Some(landed) => error.context(Unfinished(landed)),
        None => error,
    })?;
    if session.has_unused_request_id() {
        stderr::say("--request-id was not used: it names a stake or a move, and this made none.");
    }
    reply.print(json)?;
    session.finish()?;
    Ok(ExitCode::SUCCESS)
}

/// Says whether what a command has sent is final, unless its reply has said so of a game.
fn with_finality(mut reply: Reply, session: &Session) -> Result<Reply> {
    if let Some(block) = session.node.last_landing().filter(|_| reply.json.get("final").is_none()) {
        let is_final = block <= session.node.final_block()?;
        reply.json = table_view::merge(reply.json, serde_json::json!({ "final": is_final }));
        if !is_final {
            reply.text =
                format!("{}\nIts block, {block}, is not final yet.", reply.text.trim_end());
        }
    }
    Ok(reply)
}
