//! `inkade dealer`: the service that deals committed games of solitaire.

use super::output::Reply;
use anyhow::Result;
use inkade_core::{
    address::{parse_address, Address},
    contracts::game,
    games::Kind,
    text::one_line,
};
use inkade_native::{
    chain::Client,
    duty::{keep_up, Desk},
    games::solitaire::dealer::Served,
    session::{Options, Session},
    stderr,
};
use inkade_server::dealer::Dealing;
use inkade_table::Game;
use inkade_traits::AccountId;
use serde_json::json;
use std::{process::ExitCode, time::Duration};

#[derive(clap::Args)]
pub struct Args {
    /// A contract other than the newest.
    #[arg(long, value_name = "ADDRESS", value_parser = parse_address)]
    contract: Option<AccountId>,
    /// How often to look for games that wait.
    #[arg(long, value_name = "TIME", default_value = "250ms", value_parser = humantime::parse_duration)]
    interval: Duration,
}

/// Runs until it is stopped. Only a mistake in how it was started is an error.
pub fn run(args: &Args, options: Options, json: bool) -> Result<ExitCode> {
    let mut session = Session::open(options)?;
    let key = session.key()?;
    let contract = args.contract.map_or_else(|| session.game(Kind::Solitaire), Ok)?;
    let address = Address(key.account());
    let manager = session.node.view(game(contract).config())?.manager;
    stderr::say(format_args!(
        "Dealing as {address} for {}. Ctrl-C stops it, and loses nothing.",
        Address(contract)
    ));
    // The games matter more than their log, which nobody may be reading.
    let log = Box::new(move |served| drop(line(served).print(json)));
    let mut dealing = Dealing::new(key, manager, Some(contract), Default::default(), log);
    keep_up(&mut dealing, &mut session, &Desk::new("dealer"), args.interval);
    Ok(ExitCode::SUCCESS)
}

fn line(Served { id, action, result }: Served) -> Reply {
    let error = result.err().map(|error| one_line(&error));
    let text = format!(
        "Game {id}: {action} {}",
        error.as_ref().map_or("done".into(), |error| format!("failed: {error}"))
    );
    Reply::new(text, json!({ "id": id, "action": action, "error": error }))
}
