//! Runs `contract-build`, the engine of `cargo contract build`.

use crate::{bundle::Bundle, cargo_shim, shrink::shrink};
use anyhow::{Context, Result};
use contract_build::{BuildArtifacts, BuildMode, ExecuteArgs, ManifestPath, Verbosity};
use inkade_checks::contracts::Contract;
use std::{env, fs, os::unix::fs::symlink, path::PathBuf};

/// A contract's bundle, from the cache if these very sources were built before.
pub fn bundle(contract: &Contract) -> Result<Bundle> {
    let target: PathBuf = env::var_os("CARGO_TARGET_DIR").context("run scripts/build")?.into();
    let cached = target.join("bundles").join(format!("{}.contract", contract.fingerprint));
    if let Ok(bundle) = Bundle::read(&cached) {
        return Ok(bundle);
    }

    // `contract-build` gives each contract a folder of its own, in which it would
    // compile every dependency again. Links make them all one folder.
    let common = target.join("ink/common");
    fs::create_dir_all(&common)?;
    let own = common.with_file_name(contract.name.replace('-', "_"));
    if !own.exists() {
        symlink("common", &own)?;
    }

    eprintln!("Building {}", contract.name);
    cargo_shim::install(&contract.workspace)?;
    let result = contract_build::execute(ExecuteArgs {
        manifest_path: ManifestPath::new(&contract.manifest)?,
        build_mode: BuildMode::Release,
        build_artifact: BuildArtifacts::All,
        verbosity: Verbosity::Quiet,
        ..ExecuteArgs::default()
    })
    .with_context(|| format!("{} does not build", contract.name))?;

    let mut bundle =
        Bundle::read(&result.metadata_result.context("no bundle was made")?.dest_bundle)?;
    bundle.set_code(&shrink(&bundle.code()?, &common)?);
    fs::create_dir_all(target.join("bundles"))?;
    fs::write(cached, bundle.to_json())?;
    Ok(bundle)
}
