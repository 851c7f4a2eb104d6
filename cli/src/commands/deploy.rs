//! `inkade deploy`.

use super::output::Reply;
use crate::{
    chain::{parse_address, Chain, Signer},
    deploy::{self, Plan, Staff},
    failure::{Code, WithCode},
    games::gangwars::roster::attestor,
    session::{read_key_file, Session},
    site, stderr,
};
use anyhow::Result;
use inkade_traits::AccountId;
use serde_json::json;
use std::path::PathBuf;
use url::Url;

#[derive(clap::Args)]
pub struct Args {
    /// The prize that earns 4,000 points. It cannot be changed later.
    #[arg(long, value_name = "AMOUNT", default_value = "100")]
    unit: String,
    /// The least deposit of a payment channel.
    #[arg(long, value_name = "AMOUNT", default_value = "1")]
    min_deposit: String,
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
}

pub fn run(session: &mut Session, args: &Args) -> Result<Reply> {
    let owner = session.key()?;
    let plan = Plan {
        unit: session.amount(&args.unit)?,
        min_deposit: session.amount(&args.min_deposit)?,
        salt: args.salt.clone(),
    };
    let house = args.house.as_deref().map(read_key_file).transpose().code(Code::Key)?;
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
    let before = node.balance(owner.account())?;
    deploy::complete(node, &owner, &plan, &mut suite, &mut |suite, step| {
        stderr::say(step);
        deployment.write(suite)
    })?;
    staff.appoint(node, &owner, &suite, &mut |step| stderr::say(step))?;
    let token = node.token();
    let spent = before.saturating_sub(node.balance(owner.account())?);
    let text = format!(
        "The suite is deployed and its wiring checked. This run spent {} on deposits and fees.\nThe addresses are in {}.",
        token.show(spent),
        deployment.path.display()
    );
    Ok(Reply::new(text, json!({ "contracts": suite, "spent": token.number(spent) })))
}
