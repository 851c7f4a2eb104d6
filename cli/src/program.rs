//! The program's arguments, and which of its faces they call for.

use crate::{
    arcade::terminal,
    commands::{
        backup, bot, dealer, demo, doctor, guard, invitations, key, node, on_node,
        output::{self, Reply},
        replay, secret, serve, watch, web, NodeCommand,
    },
};
use anyhow::anyhow;
use clap::{error::ContextKind, CommandFactory, Parser, Subcommand};
use inkade_native::{failure::Code, session::Options};
use std::{path::PathBuf, process::ExitCode};

const EXAMPLES: &str = "\
Examples:
  inkade web                                       play in a browser, with play money
  inkade play                                      the arcade, against bots, with no node
  inkade demo                                      watch every game play itself
  inkade replay games.pgn                          check games against the contract
  inkade node                                      a local chain, in a terminal of its own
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
    /// Play in a browser: starts a chain of play money, deploys the suite and opens the app.
    #[command(
        after_help = "Examples:\n  inkade web\n  inkade web --public https://games.example --members\n  inkade web --host 0.0.0.0 --no-open\n  inkade web --export public --url wss://HOST"
    )]
    Web(web::Args),
    /// Write all of the site that `inkade web` keeps into one new file, even while it runs.
    Backup { file: PathBuf },
    /// Bring a site back from such a file. Any that the home has is moved aside.
    Restore { file: PathBuf },
    /// Make, list and revoke the links into a site for members.
    #[command(
        subcommand,
        after_help = "Example:\n  inkade invitation add 'Tuesday group' --site https://HOST --key-file owner.key"
    )]
    Invitation(invitations::Command),
    /// Sit down and play, full screen: against bots, at one keyboard, or with --url on a node.
    #[command(
        after_help = "Examples:\n  inkade play\n  inkade play chess\n  inkade play --url ws://127.0.0.1:9944 --suri //Bob\n  inkade play rhascau 7 --url ws://127.0.0.1:9944"
    )]
    Play(terminal::Args),
    /// Deploy the suite on the embedded chain, and play each game to its end.
    Demo(demo::Args),
    /// Play every game of a file through the contract, on the embedded chain.
    Replay(replay::Args),
    /// Run a development chain, with play money for //Alice, //Bob and the others.
    #[command(
        after_help = "Examples:\n  inkade node\n  inkade node --state chain --block-time 1s"
    )]
    Node(node::Args),
    /// Tell whether the suite can be deployed and played on a chain, and at what cost.
    #[command(
        after_help = "Examples:\n  inkade doctor --url wss://HOST\n  inkade doctor --metadata chain.scale --json"
    )]
    Doctor(doctor::Args),
    #[command(flatten)]
    OnNode(NodeCommand),
    /// Run the house: the web app, the dealer, the keeper, ranked battles and bots.
    #[command(
        after_help = "Example:\n  inkade serve --key-file house.key --owner-key-file owner.key"
    )]
    Serve(serve::Args),
    /// Play for your wallet, until stopped.
    #[command(
        after_help = "Examples:\n  inkade bot checkers --level master --open -s //Bob\n  inkade bot chess --engine stockfish --max-stake 5 --key-file bot.key"
    )]
    Bot(bot::Args),
    /// Settle your wallet's live games and answer for them, until stopped.
    #[command(after_help = "Examples:\n  inkade guard --site https://HOST --key-file my.key")]
    Guard,
    /// Print each event as its block arrives.
    #[command(after_help = "Examples:\n  inkade watch\n  inkade watch chess 1 --from 0 --json")]
    Watch(watch::Args),
    /// Make a key, or show its addresses.
    #[command(subcommand)]
    Key(key::Command),
    /// Deal committed games of solitaire, until stopped.
    Dealer(dealer::Args),
    /// Print a commitment or its next link, for scripts that use cargo contract.
    #[command(subcommand)]
    Secret(secret::Command),
    /// Print a shell's completions for this program.
    #[command(after_help = "Example:\n  source <(inkade completions bash)")]
    Completions { shell: clap_complete::Shell },
}

/// A word that is no command names a listed duel, if a duel's command follows it.
fn parse() -> Result<Cli, clap::Error> {
    Cli::try_parse().or_else(|error| {
        let mut words = Vec::from_iter(std::env::args_os());
        let unknown = error.get(ContextKind::InvalidSubcommand).map(ToString::to_string);
        let Some(place) =
            words.iter().position(|word| unknown.as_deref().is_some_and(|it| word == it))
        else {
            return Err(error);
        };
        words.insert(place, "duel".into());
        Cli::try_parse_from(words).map_err(|_| error)
    })
}

/// Runs the program on the process's arguments.
pub fn main() -> ExitCode {
    let Cli { command, json, options } = match parse() {
        Ok(cli) => cli,
        Err(error) => return output::misuse(&error),
    };
    // The arcade has the whole screen.
    if !matches!(command, Command::Play(_)) {
        crate::log::start();
    }
    let print = |reply: Reply| reply.print(json).map(|()| ExitCode::SUCCESS);
    let result = match command {
        _ if options.request_id.is_some() && !matches!(command, Command::OnNode(_)) => {
            Err(Code::Usage.of(anyhow!(
                "--request-id names one stake or move, so this command cannot take it"
            )))
        }
        Command::Web(args) => web::run(args, options, json),
        Command::Backup { file } => backup::save(&file, &options).and_then(print),
        Command::Restore { file } => backup::restore(&file, &options).and_then(print),
        Command::Invitation(command) => invitations::run(command, &options).and_then(print),
        Command::Play(args) => terminal::run(&args, options),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "inkade", &mut script);
            Reply::new(String::from_utf8_lossy(&script), serde_json::Value::Null)
                .print(false)
                .map(|()| ExitCode::SUCCESS)
        }
        Command::Demo(args) => demo::run(&args, json),
        Command::Replay(args) => replay::run(&args, json),
        Command::Node(args) => node::run(args, json),
        Command::Doctor(args) => doctor::run(&args, options, json),
        Command::Serve(args) => serve::run(args, options, json),
        Command::Bot(args) => bot::run(args, options, json),
        Command::Guard => guard::run(options, json),
        Command::Watch(args) => watch::run(args, options, json),
        Command::Key(command) => key::run(&command, &options).and_then(print),
        Command::Dealer(args) => dealer::run(&args, options, json),
        Command::Secret(command) => secret::run(&command, &options).and_then(print),
        Command::OnNode(command) => on_node(command, options, json),
    };
    result.unwrap_or_else(|error| output::fail(&error, json))
}
