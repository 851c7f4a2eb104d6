//! Builds the contract bundles. Run it through `scripts/build`.

mod bundle;
mod cargo_shim;
mod compile;
mod contracts;
mod shrink;

use anyhow::{bail, ensure, Result};
use bundle::Bundle;
use clap::Parser;
use std::{env, fs, process::ExitCode};

/// Rebuilds the contract bundles from the locked dependencies.
#[derive(Parser)]
#[command(name = "scripts/build", bin_name = "scripts/build")]
struct Args {
    /// Write nothing, and fail if a committed bundle is out of date.
    #[arg(long)]
    check: bool,
    /// The contracts to build. With none, all.
    names: Vec<String>,
}

fn main() -> Result<ExitCode> {
    if let Some(code) = cargo_shim::run_if_asked()? {
        return Ok(code);
    }
    let args = Args::parse();
    let mut contracts = contracts::find(&env::current_dir()?)?;
    if let Some(name) = args.names.iter().find(|name| contracts.iter().all(|c| c.name != **name)) {
        let known: Vec<_> = contracts.iter().map(|contract| contract.name.as_str()).collect();
        bail!("there is no contract {name:?}; there are {}", known.join(", "));
    }
    contracts.retain(|contract| args.names.is_empty() || args.names.contains(&contract.name));

    let mut stale = Vec::new();
    for contract in &contracts {
        let built = compile::bundle(contract)?;
        let committed = Bundle::read(&contract.bundle);
        let current = committed.is_ok_and(|committed| committed.is_same_build(&built));
        built.check_limits(&contract.name)?;
        eprintln!("{:>14}: {} bytes of code", contract.name, built.code()?.len());
        if current {
            continue;
        } else if args.check {
            stale.push(contract.name.as_str());
        } else {
            fs::write(&contract.bundle, built.to_json())?;
        }
    }
    ensure!(stale.is_empty(), "out of date: {}. Run scripts/build.", stale.join(", "));
    Ok(ExitCode::SUCCESS)
}
