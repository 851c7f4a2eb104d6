//! `inkade deploy`, and the deployment file.

use super::{output::Reply, session::Session};
use crate::{
    chain::Chain,
    deploy::{self, Plan, Suite},
    files,
    notation::excerpt,
};
use anyhow::{ensure, Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::path::PathBuf;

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

#[derive(Serialize, Deserialize)]
struct Deployment {
    genesis: String,
    contracts: Suite,
}

/// The file that names a suite's contracts on one chain.
pub struct DeploymentFile {
    path: PathBuf,
    genesis: String,
}

impl DeploymentFile {
    pub fn new(path: PathBuf, genesis: String) -> Self {
        Self { path, genesis }
    }

    pub fn require(&self) -> Result<Suite> {
        self.read()?.with_context(|| {
            format!(
                "there is no {}; run `inkade deploy`, or give --deployment or --manager",
                self.path.display()
            )
        })
    }

    fn read(&self) -> Result<Option<Suite>> {
        let Some(Deployment { genesis, contracts }) = files::read(&self.path)? else {
            return Ok(None);
        };
        ensure!(
            genesis.eq_ignore_ascii_case(&self.genesis),
            "{} is for another chain, with genesis {}; check --url and --deployment",
            self.path.display(),
            excerpt(&genesis)
        );
        Ok(Some(contracts))
    }

    fn write(&self, suite: &Suite) -> Result<()> {
        files::write(
            &self.path,
            &Deployment { genesis: self.genesis.clone(), contracts: suite.clone() },
        )
    }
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
        eprintln!("{step}");
        deployment.write(suite)
    })?;
    let (token, spent) = (node.token(), before.saturating_sub(node.balance(owner.account())?));
    let text = format!(
        "The suite is deployed and its wiring checked. This run spent {} on deposits and fees.\nThe addresses are in {}.",
        token.show(spent),
        deployment.path.display()
    );
    Ok(Reply::new(text, json!({ "contracts": suite, "spent": token.number(spent) })))
}
