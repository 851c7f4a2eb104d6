//! Builds the contract bundles. Run it through `scripts/build`.

mod bundle;
mod cargo_shim;
mod compile;
mod interface;
mod reference;
mod shrink;

use anyhow::{bail, ensure, Result};
use bundle::Bundle;
use clap::Parser;
use inkade_checks::{contracts, fingerprints};
use std::{env, fs, path::Path, process::ExitCode};

const REFERENCE: &str = "docs/contracts.md";
const RELEASED: &str = "e2e/released";

/// Rebuilds the contract bundles from the locked dependencies.
#[derive(Parser)]
#[command(name = "scripts/build", bin_name = "scripts/build")]
struct Args {
    /// Write nothing, and fail if a committed bundle or the reference page is out of date.
    #[arg(long)]
    check: bool,
    /// Record the interfaces as released, so that no later build may break them.
    #[arg(long, conflicts_with = "check")]
    release: bool,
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
    let mut shipped = Vec::new();
    for contract in &contracts {
        let built = compile::bundle(contract)?;
        built.check_limits(&contract.name)?;
        eprintln!("{:>14}: {} bytes of code", contract.name, built.code()?.len());
        if contract.is_shipped {
            check_interface(&contract.name, &built, args.release)?;
        }
        if !Bundle::read(&contract.bundle).is_ok_and(|committed| committed.is_same_build(&built)) {
            stale.push((contract.bundle.clone(), built.to_json()));
        }
        shipped.extend(contract.is_shipped.then_some((contract.name.as_str(), built)));
    }
    let page = reference::page(&Vec::from_iter(
        shipped.iter().map(|(name, bundle)| (*name, bundle.metadata())),
    ));
    if args.names.is_empty()
        && !fs::read_to_string(REFERENCE).is_ok_and(|committed| committed == page)
    {
        stale.push((REFERENCE.into(), page));
    }

    let names: Vec<_> = stale.iter().filter_map(|(path, _)| path.file_name()?.to_str()).collect();
    ensure!(
        !args.check || names.is_empty(),
        "out of date: {}. Run scripts/build.",
        names.join(", ")
    );
    stale.iter().try_for_each(|(path, text)| fs::write(path, text))?;
    let record = if args.check { fingerprints::check } else { fingerprints::record };
    record(fingerprints::RECORD.as_ref(), &contracts)?;
    Ok(ExitCode::SUCCESS)
}

/// Refuses a bundle that breaks its released interface. With `release`, all that it has is released.
fn check_interface(name: &str, bundle: &Bundle, release: bool) -> Result<()> {
    let path = Path::new(RELEASED).join(name).with_extension("txt");
    let facts = bundle.metadata().facts();
    let released = if path.exists() { fs::read_to_string(&path)? } else { String::new() };
    let breaks = bundle.metadata().breaks(&released);
    ensure!(breaks.is_empty(), "{name} breaks its released interface:\n{}", breaks.join("\n"));
    if release {
        fs::write(path, facts.into_iter().map(|fact| fact + "\n").collect::<String>())?;
    }
    Ok(())
}
