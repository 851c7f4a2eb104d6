//! `inkade deploy`.

use super::output::Reply;
use crate::{
    chain::Chain,
    deploy::{self, Plan},
    session::Session,
    stderr,
};
use anyhow::Result;
use serde_json::json;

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
}

pub fn run(session: &mut Session, args: &Args) -> Result<Reply> {
    let owner = session.key()?;
    let plan = Plan {
        unit: session.amount(&args.unit)?,
        min_deposit: session.amount(&args.min_deposit)?,
        salt: args.salt.clone(),
    };
    let Session { node, deployment, .. } = session;
    let mut suite = deployment.read()?.unwrap_or_default();
    let before = node.balance(owner.account())?;
    deploy::complete(node, &owner, &plan, &mut suite, &mut |suite, step| {
        stderr::say(step);
        deployment.write(suite)
    })?;
    let token = node.token();
    let spent = before.saturating_sub(node.balance(owner.account())?);
    let text = format!(
        "The suite is deployed and its wiring checked. This run spent {} on deposits and fees.\nThe addresses are in {}.",
        token.show(spent),
        deployment.path.display()
    );
    Ok(Reply::new(text, json!({ "contracts": suite, "spent": token.number(spent) })))
}
