//! `inkade name` and `inkade players`, and the names in other commands' answers.

use super::output::Reply;
use anyhow::Result;
use inkade_core::{
    address::{parse_address, Address},
    names::{Change, Name, Person},
};
use inkade_native::session::Session;
use inkade_traits::AccountId;
use serde_json::{json, Value};
use std::collections::BTreeSet;

#[derive(clap::Args)]
pub struct Args {
    /// 3 to 20 letters, digits, _ and - [default: show the one that you have]
    #[arg(value_parser = Name::parse)]
    name: Option<Name>,
    /// Say that a program plays for this wallet.
    #[arg(long, requires = "name")]
    bot: bool,
    /// As the site's owner: take the name from whoever has it.
    #[arg(long, requires = "name", conflicts_with = "bot")]
    remove: bool,
}

pub fn run(session: &mut Session, Args { name, bot, remove }: Args) -> Result<Reply> {
    let (site, wallet) = (session.require_site()?, session.wallet()?);
    let person = match name {
        Some(name) => {
            let change = if remove { Change::Remove(name) } else { Change::Take { name, bot } };
            Some(site.rename(change, wallet, &session.player(site.about.manager.0)?.prover()?)?)
        }
        None => site.players(&[("wallets", Address(wallet).to_string())])?.pop(),
    };
    Ok(match person {
        Some(person) => Reply::new(format!("{} is called {person}.", person.wallet), json!(person)),
        None => Reply::new(
            "You have no name here yet. `inkade name NAME` takes one.",
            json!({ "wallet": Address(wallet), "name": null, "bot": false, "online": false }),
        ),
    })
}

pub fn players(session: &Session, search: Option<String>) -> Result<Reply> {
    let nobody = if search.is_some() { "No name has that in it." } else { "Nobody is online." };
    let query = Vec::from_iter(search.map(|text| ("search", text)));
    let people = session.require_site()?.players(&query)?;
    let line = |it: &Person| {
        format!("{it:<26}  {}{}\n", it.wallet, if it.online { "  online" } else { "" })
    };
    let text =
        if people.is_empty() { nobody.into() } else { String::from_iter(people.iter().map(line)) };
    Ok(Reply::new(text, json!({ "players": people })))
}

/// The addresses in the fields that hold players.
fn players_in(json: &Value, is_player: bool, found: &mut BTreeSet<AccountId>) {
    match json {
        Value::String(text) if is_player => found.extend(parse_address(text)),
        Value::Array(items) => items.iter().for_each(|item| players_in(item, is_player, found)),
        Value::Object(fields) => fields.iter().for_each(|(name, value)| {
            players_in(value, ["wallet", "players", "invited"].contains(&&**name), found)
        }),
        _ => {}
    }
}

/// Puts each player's name before their address, and lists the names in the JSON.
pub fn with_names(mut reply: Reply, session: &Session) -> Reply {
    let mut wallets = BTreeSet::new();
    players_in(&reply.json, false, &mut wallets);
    for person in session.people(&Vec::from_iter(wallets)) {
        let address = person.wallet.to_string();
        reply.text = reply.text.replace(&address, &format!("{person} {address}"));
        reply.json["names"][address] = json!(person.name);
    }
    reply
}
