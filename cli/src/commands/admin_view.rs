//! Every contract's owner and settings, as text and JSON.

use super::output::Reply;
use anyhow::Result;
use clap::ValueEnum;
use inkade_core::{
    address::Address,
    contracts::{self, crates, game, gangwars, registry, solitaire},
    error::unless_broken,
    games::Kind,
    notation::snake,
    text::span,
    token::Token,
};
use inkade_native::{
    chain::{Chain, Client},
    contracts::directory,
    deploy::halts::allowance_of,
    games::solitaire::dealer::dealers,
    session::Session,
};
use inkade_table::{Game, Settings};
use inkade_traits::{AccountId, Ownership};
use serde_json::{json, Value};

fn describe(name: &str, address: AccountId, ownership: Ownership, settings: Value) -> Value {
    json!({
        "name": name,
        "address": Address(address),
        "owner": Address(ownership.owner),
        "proposed_owner": ownership.proposed.map(Address),
        "settings": settings,
    })
}

pub fn show(session: &mut Session, manager: AccountId, ranks: AccountId) -> Result<Reply> {
    let node = &mut session.node;
    let token = node.token();
    let config = node.view(registry(ranks).config())?;
    let mut contracts = vec![describe(
        "rank-registry",
        ranks,
        config.ownership,
        json!({ "base_uri": config.base_uri }),
    )];
    let config = node.view(contracts::manager(manager).config())?;
    let settings = json!({
        "listing": node.view(registry(ranks).listing_of(manager))?.map(snake),
        "unit": token.number(config.unit),
        "min_deposit": token.number(config.min_deposit),
        "daily_cap": config.daily_cap,
    });
    contracts.push(describe("manager", manager, config.ownership, settings));
    for listed in directory(node, manager)? {
        let Some(config) = unless_broken(node.view(game(listed.contract).config()))? else {
            let settings = json!({ "listing": snake(listed.listing), "fault": "it does not answer as a game does" });
            contracts.push(json!({ "name": listed.kind, "address": Address(listed.contract), "settings": settings }));
            continue;
        };
        let Settings { fee_account, fee_bps, lobby_seconds, grace_seconds, paused } =
            config.settings;
        let mut settings = json!({
            "listing": snake(listed.listing),
            "fee_percent": Token::percent().number(fee_bps.into()),
            "fee_account": Address(fee_account),
            "lobby": span(u64::from(lobby_seconds) * 1000),
            "grace": span(u64::from(grace_seconds) * 1000),
            "block_allowance_ms": allowance_of(node, listed.contract)?.flatten(),
            "paused": paused,
            "games": config.games,
        });
        match Kind::from_str(&listed.kind, false) {
            Ok(Kind::Solitaire) => {
                let dealing = node.view(solitaire(listed.contract).dealing())?;
                settings["dealers"] = dealing.dealers.into();
                settings["dealer_accounts"] =
                    json!(dealers(node, listed.contract, dealing.dealers as usize)?
                        .iter()
                        .copied()
                        .map(Address)
                        .collect::<Vec<_>>());
                settings["dealer_price"] = token.number(dealing.price).into();
            }
            Ok(Kind::Gangwars) => {
                let partners = node.view(gangwars(listed.contract).partners())?;
                let loot = crates(partners.crates);
                settings["attestor"] = json!(partners.attestor.map(Address));
                settings["crate_listing"] =
                    json!(node.view(loot.listing_of(listed.contract))?.map(snake));
                contracts.push(describe(
                    "lootcrate",
                    partners.crates,
                    node.view(loot.config())?.ownership,
                    json!({}),
                ));
            }
            _ => {}
        }
        contracts.push(describe(&listed.kind, listed.contract, config.ownership, settings));
    }

    let plain = |value: &Value| {
        value.as_str().map_or(value.to_string(), |text| text.escape_debug().to_string())
    };
    let mut text = String::new();
    for contract in &contracts {
        text += &format!("{} at {}\n", plain(&contract["name"]), plain(&contract["address"]));
        let owners = ["owner", "proposed_owner"].map(|name| (name, &contract[name]));
        let settings = contract["settings"]
            .as_object()
            .into_iter()
            .flatten()
            .map(|(name, value)| (&**name, value));
        for (name, value) in
            owners.into_iter().chain(settings).filter(|(_, value)| !value.is_null())
        {
            match value.as_array() {
                Some(dealers) => text.extend(
                    dealers.iter().map(|dealer| format!("  {:<15}{}\n", "dealer", plain(dealer))),
                ),
                None => text += &format!("  {name:<14} {}\n", plain(value)),
            }
        }
    }
    Ok(Reply::new(text, json!({ "contracts": contracts })))
}

/// The lines of one text of [`show`] that another lacks, each under its contract.
pub fn changes(before: &str, after: &str) -> String {
    fn settings(text: &str) -> Vec<(&str, &str)> {
        let lines = text.lines().scan("", |contract, line| {
            if !line.starts_with(' ') {
                *contract = line;
            }
            Some((*contract, line))
        });
        lines.filter(|(contract, line)| contract != line).collect()
    }
    let [before, after] = [before, after].map(settings);
    let mut text = String::new();
    for (label, lines, others) in [("was", &before, &after), ("now", &after, &before)] {
        for (contract, line) in lines.iter().filter(|line| !others.contains(line)) {
            text += &format!(
                "\n{label}  {:<14}{line}",
                contract.split(" at ").next().unwrap_or_default()
            );
        }
    }
    format!("Done.{}", if text.is_empty() { " It was so already." } else { &text })
}
