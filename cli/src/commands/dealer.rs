//! `inkade dealer`: the service that deals committed games of solitaire.

use super::output::{one_line, Reply};
use crate::{
    chain::{parse_address, Address, Client},
    contracts::solitaire,
    games::{
        solitaire::dealer::{Dealer, Served},
        Kind,
    },
    secrets::random,
    session::{Options, Session},
    stderr,
};
use ::solitaire::Phase;
use anyhow::Result;
use inkade_traits::AccountId;
use serde_json::json;
use std::{process::ExitCode, thread::sleep, time::Duration};

/// How long to wait before trying again what has failed.
const BACK_OFF: Duration = Duration::from_secs(2);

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
    if !session.node.view(solitaire(contract).is_dealer(address.0))? {
        stderr::say(format_args!("{address} only finishes its games until the owner runs `inkade admin dealer {address}`."));
    }
    stderr::say(format_args!(
        "Dealing as {address} for {}. Ctrl-C stops it, and loses nothing.",
        Address(contract)
    ));
    let dealer = Dealer::new(key, contract);
    loop {
        match dealer.serve(&mut session.node, random) {
            Ok(served) => {
                // Games that fail must not slow those that do not, nor be tried in a tight loop.
                let pause = match served.iter().any(|game| game.result.is_ok()) {
                    true => Duration::ZERO,
                    false if served.is_empty() => args.interval,
                    false => args.interval.max(BACK_OFF),
                };
                // The games matter more than their log, which nobody may be reading.
                served.into_iter().for_each(|served| drop(line(served).print(json)));
                sleep(pause);
            }
            Err(error) => {
                stderr::say(format_args!("{}. Reconnecting.", one_line(&error)));
                sleep(BACK_OFF);
                session.reconnect();
            }
        }
    }
}

fn line(Served { id, phase, result }: Served) -> Reply {
    let action = if phase == Phase::Accept { "accept" } else { "reveal" };
    let error = result.err().map(|error| one_line(&error));
    let text = format!(
        "Game {id}: {action} {}",
        error.as_ref().map_or("done".into(), |error| format!("failed: {error}"))
    );
    Reply::new(text, json!({ "id": id, "action": action, "error": error }))
}
