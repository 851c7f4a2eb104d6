//! `inkade doctor`.

use super::output::Reply;
use anyhow::{Context, Result};
use inkade_core::{float::Prices, token::Token};
use inkade_native::{
    chain::{runtime::Check, Chain, Runtime},
    deploy::{checkup, rehearsal::Rehearsal, Plan},
    failure::{Code, WithCode},
    files,
    session::{Options, Session},
};
use inkade_traits::Balance;
use serde_json::{json, Value};
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

/// Ten times the metadata of the largest chains, in hex.
const MAX_METADATA_BYTES: u64 = 16 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// Judge a chain by its saved metadata, as bytes or in hex, with no node.
    #[arg(long, value_name = "FILE")]
    metadata: Option<PathBuf>,
    /// The decimals of that chain's token, which metadata does not tell.
    #[arg(long, value_name = "N", default_value_t = 12, requires = "metadata", value_parser = clap::value_parser!(u32).range(..=38))]
    decimals: u32,
}

struct Report {
    checks: Vec<Check>,
    token: Token,
    /// Unless the chain is unfit.
    prices: Option<Prices>,
    knows_fees: bool,
}

/// The status is 1 if anything stands in the way.
pub fn run(args: &Args, options: Options, json: bool) -> Result<ExitCode> {
    let report = match &args.metadata {
        Some(path) => of_file(path, args.decimals).code(Code::File)?,
        None => of_node(options)?,
    };
    let Report { checks, token, .. } = &report;
    let ok = checks.iter().all(|check| check.ok);
    let mut text = String::new();
    for Check { name, ok, note } in checks {
        text += &format!("{}  {name:<11}{note}\n", if *ok { "ok" } else { "NO" });
    }
    let costs = report.prices.map(|prices| costs(&report, prices)).transpose()?;
    let (costs_text, costs) = costs.map(|reply| (reply.text, reply.json)).unwrap_or_default();
    let verdict = match ok {
        true => "Inkade can be deployed and played here. A chain that forbids uploads shows that only when one is tried.",
        false => "Inkade cannot be deployed and played here as things stand.",
    };
    let problems = checks.iter().filter(|check| !check.ok).map(|check| &check.note);
    let facts = json!({
        "ok": ok,
        "problems": Vec::from_iter(problems),
        "checks": checks,
        "token": { "symbol": token.symbol, "decimals": token.decimals },
        "costs": costs,
    });
    Reply::new(format!("{text}\n{costs_text}{verdict}"), facts).print(json)?;
    Ok(if ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn of_file(path: &Path, decimals: u32) -> Result<Report> {
    let runtime = Runtime::from_metadata(&files::read_bytes(path, MAX_METADATA_BYTES)?);
    let runtime = runtime.with_context(|| format!("cannot read {}", path.display()))?;
    let checks = checkup::of_runtime(&runtime);
    let prices = Prices { deposits: runtime.deposits(), per_move: 0 };
    Ok(Report {
        prices: checks.iter().all(|check| check.ok).then_some(prices),
        checks,
        token: Token { symbol: "tokens".into(), decimals },
        knows_fees: false,
    })
}

fn of_node(mut options: Options) -> Result<Report> {
    options.visit_site()?;
    let mut node = options.reach()?;
    let mut checks = checkup::of_node(&node)?;
    let is_fit = checks.iter().all(|check| check.ok);
    let prices = is_fit.then(|| node.prices()).transpose()?;
    if is_fit {
        let session = &mut Session::open(options)?;
        match session.has_deployment().then(|| session.manager()) {
            Some(Ok(manager)) => checks.extend(checkup::of_deployment(&mut node, manager)?),
            Some(Err(error)) => checks.push(Check::new("wiring", Err(checkup::finding(error)?))),
            None => {
                if let Ok(owner) = session.wallet() {
                    let plan = Plan::new(&node);
                    checks.push(checkup::of_funds(&mut node, owner, &plan, &Default::default())?);
                }
            }
        }
    }
    Ok(Report { checks, token: node.token(), prices, knows_fees: true })
}

fn costs(Report { token, knows_fees, .. }: &Report, prices: Prices) -> Result<Reply> {
    let Rehearsal { suite, game, transactions } = Rehearsal::at(prices.deposits)?;
    let fees = knows_fees.then(|| prices.per_move.saturating_mul(transactions as Balance));
    let fees_text = fees.map_or("fees that only a node can tell".into(), |fees| {
        format!("about {} in fees", token.show(fees))
    });
    let text = format!(
        "Deploying ties up {} in deposits.\n\
         A first game of chess, of {transactions} transactions, takes {} in deposits, and {fees_text}.\n\
         A burner's float is {}, and a channel's least deposit {}.\n\n",
        token.show(suite),
        token.show(game),
        token.show(prices.float()),
        token.show(prices.min_deposit()),
    );
    let number = |amount| Value::from(token.number(amount));
    let json = json!({
        "deploy": number(suite),
        "game": number(game),
        "game_fees": fees.map(number),
        "float": number(prices.float()),
        "min_deposit": number(prices.min_deposit()),
    });
    Ok(Reply::new(text, json))
}
