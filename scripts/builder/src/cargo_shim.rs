//! Stands in for `cargo` under `contract-build`, to make builds repeatable.
//!
//! `contract-build` compiles a copy of the contract's manifest in a temporary
//! folder. Left alone, that copy has no lock file, so any release upstream could
//! change the code. It also names the shared crates by absolute paths, which
//! Cargo hashes into symbol names, so the code would depend on where the checkout is.

use anyhow::Result;
use inkade_checks::contracts::MEMORY;
use std::{
    env, fs,
    os::unix::fs::symlink,
    path::Path,
    process::{Command, ExitCode},
};

/// Set to the workspace's root while this program is to act as `cargo`.
const WORKSPACE: &str = "INKADE_BUILD_WORKSPACE";

/// Makes `contract-build` run this program in place of `cargo`.
pub fn install(workspace: &Path) -> Result<()> {
    env::set_var("CARGO", env::current_exe()?);
    env::set_var(WORKSPACE, workspace);
    Ok(())
}

/// Acts as `cargo`, if that is why this program was started.
pub fn run_if_asked() -> Result<Option<ExitCode>> {
    let Ok(workspace) = env::var(WORKSPACE) else {
        return Ok(None);
    };
    let mut args: Vec<String> = env::args().skip(1).collect();
    match args.first().map(String::as_str) {
        Some("build") => pin(&env::current_dir()?, &workspace)?,
        // This run only prints the metadata, and optimising it takes minutes.
        Some("run") => args.retain(|arg| arg != "--release"),
        _ => {}
    }
    let status = Command::new("cargo")
        .args(args)
        .env_remove("CARGO")
        .env("CARGO_PROFILE_DEV_DEBUG", "0")
        .status()?;
    Ok(Some(if status.success() { ExitCode::SUCCESS } else { ExitCode::FAILURE }))
}

/// Gives the temporary folder the workspace's lock file and patch, and relative paths to the sources.
fn pin(folder: &Path, workspace: &str) -> Result<()> {
    fs::copy(Path::new(workspace).join("Cargo.lock"), folder.join("Cargo.lock"))?;
    symlink(workspace, folder.join("checkout"))?;
    let manifest = folder.join("Cargo.toml");
    let mut text = fs::read_to_string(&manifest)?
        .replace(&format!("\"{workspace}/"), "\"checkout/")
        .replace("[workspace]", "[workspace]\nexclude = [\"checkout\"]");
    if Path::new(workspace).join(MEMORY).exists() {
        text += &format!("\n[patch.crates-io]\nrlibc = {{ path = \"checkout/{MEMORY}\" }}\n");
    }
    Ok(fs::write(manifest, text)?)
}
