//! `inkade deploy`.

use super::{output::Reply, upgrade};
use anyhow::{anyhow, Result};
use inkade_core::{
    address::{parse_address, Address},
    error::ChainError,
    games::Kind,
};
use inkade_native::{
    chain::{Chain, Signer},
    contracts::directory,
    deploy::{self, checkup, halts, own_game::OwnGame, Plan, Staff},
    failure::Code,
    games::gangwars::roster::attestor,
    session::Session,
    site, stderr,
};
use inkade_traits::AccountId;
use serde_json::json;
use std::path::PathBuf;
use url::Url;

#[derive(clap::Args)]
pub struct Args {
    /// Deploy just these games, or add them to a suite [default: those that it has, or else all]
    #[arg(long, value_name = "GAMES", value_delimiter = ',', conflicts_with = "upgrade")]
    only: Vec<Kind>,
    /// Instantiate and list a game of your own, from its .contract file.
    #[arg(long, value_name = "BUNDLE", conflicts_with = "upgrade")]
    game: Option<PathBuf>,
    /// What to list it as [default: the name in the bundle]
    #[arg(long, requires = "game")]
    name: Option<String>,
    /// The prize that earns 4,000 points. It cannot be changed later.
    #[arg(long, value_name = "AMOUNT", default_value = "100")]
    unit: String,
    /// The least deposit of a payment channel [default: a game's deposits on this chain]
    #[arg(long, value_name = "AMOUNT")]
    min_deposit: Option<String>,
    /// Any text, to deploy a second suite with the same key.
    #[arg(long, default_value = "", hide_default_value = true)]
    salt: String,
    /// The key file that `inkade serve` will run with. It becomes the dealer and the attestor.
    #[arg(long, value_name = "FILE", conflicts_with_all = ["dealer", "attestor"])]
    house: Option<PathBuf>,
    /// Let this account deal solitaire.
    #[arg(long, value_name = "ADDRESS", value_parser = parse_address)]
    dealer: Option<AccountId>,
    /// Let this account sign Gangwars characters. `inkade key show` tells a key's.
    #[arg(long, value_name = "ADDRESS", value_parser = parse_address)]
    attestor: Option<AccountId>,
    /// Take the badges' images from the site that `inkade serve` will run at this URL.
    #[arg(long, value_name = "URL", value_parser = site::parse_url)]
    badges: Option<Url>,
    #[command(flatten)]
    upgrading: upgrade::Args,
}

pub fn run(session: &mut Session, args: &Args) -> Result<Reply> {
    let owner = session.key()?;
    let faults = checkup::of_node(&session.node)?.into_iter().filter(|check| !check.ok);
    let faults = Vec::from_iter(faults.map(|check| check.note)).join("; ");
    if !faults.is_empty() {
        return Err(Code::Unfit.of(anyhow!("nothing was paid, as {faults}")));
    }
    if args.upgrading.upgrade {
        return upgrade::run(session, &args.upgrading, &args.salt);
    }
    let own =
        args.game.as_deref().map(|path| OwnGame::read(path, args.name.as_deref())).transpose()?;
    let Some(own) = own else { return deploy_suite(session, args, &owner) };
    let has_suite = games_so_far(session)?.is_some() && args.only.is_empty();
    let mut reply =
        if has_suite { Reply::new("", json!({})) } else { deploy_suite(session, args, &owner)? };
    let (manager, name) = (session.manager()?, &own.name);
    let contract = Address(own.add(&mut session.node, &owner, manager, &args.salt)?);
    let hint =
        if own.is_duel { format!(" `inkade {name} create` opens a table.") } else { String::new() };
    reply.text =
        format!("{}\n{name} is listed, at {contract}.{hint}", reply.text).trim_start().into();
    reply.json["game"] = json!({ "name": name, "contract": contract, "rated": own.is_duel });
    Ok(reply)
}

/// The games of ours in a suite that has come as far as listing any game.
fn games_so_far(session: &mut Session) -> Result<Option<Vec<Kind>>> {
    let Ok(manager) = session.manager() else { return Ok(None) };
    let listed = directory(&mut session.node, manager)?;
    let mut games = session.deployment.read()?.unwrap_or_default().games();
    games.extend(listed.iter().filter_map(|it| Kind::named(&it.kind)));
    Ok((!listed.is_empty()).then_some(games))
}

fn deploy_suite(session: &mut Session, args: &Args, owner: &Signer) -> Result<Reply> {
    let usual = if args.only.is_empty() { Kind::ALL.into() } else { Vec::new() };
    let plan = Plan {
        games: [games_so_far(session)?.unwrap_or(usual), args.only.clone()].concat(),
        unit: session.amount(&args.unit)?,
        min_deposit: match &args.min_deposit {
            Some(text) => session.amount(text)?,
            None => session.node.prices()?.min_deposit(),
        },
        salt: args.salt.clone(),
    };
    let house = args.house.as_deref().map(|path| session.options.key_in(path)).transpose()?;
    let staff = Staff {
        dealer: house.as_ref().map(Signer::account).or(args.dealer),
        attestor: house
            .as_ref()
            .map(attestor)
            .transpose()?
            .map(|key| key.account())
            .or(args.attestor),
        base_uri: args.badges.as_ref().map(|site| format!("{site}badges/")),
    };
    let Session { node, deployment, .. } = session;
    let mut suite = deployment.read()?.unwrap_or_default();
    let funds = checkup::of_funds(node, owner.account(), &plan, &suite)?;
    if !funds.ok {
        let short = anyhow!(ChainError::CannotAfford(Address(owner.account())));
        return Err(short.context(format!("nothing was paid, as {}", funds.note)));
    }
    let before = node.balance(owner.account())?;
    deploy::complete(node, owner, &plan, &mut suite, &mut |suite, step| {
        stderr::say(step);
        deployment.write(suite)
    })?;
    staff.appoint(node, owner, &suite, &mut |step| stderr::say(step))?;
    let allowance = halts::block_time(node)?.map(halts::allowance_for);
    for (kind, contract) in suite.clocked() {
        if halts::provide(node, owner, contract, allowance)? {
            stderr::say(format_args!("No deadline of {kind} runs while the chain is halted"));
        }
    }
    let token = node.token();
    let spent = before.saturating_sub(node.balance(owner.account())?);
    let text = format!(
        "The suite is deployed and its wiring checked. This run spent {} on deposits and fees.\nThe addresses are in {}.",
        token.show(spent),
        deployment.path.display()
    );
    Ok(Reply::new(text, json!({ "contracts": suite, "spent": token.number(spent) })))
}
