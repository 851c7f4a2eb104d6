//! Checks that need no contract build, and what the builder shares with them.

pub mod app;
pub mod contracts;
pub mod core_imports;
pub mod fingerprints;
mod sources;

use anyhow::{ensure, Result};
use std::process::Command;

/// Runs a program that must succeed, and gives what it printed.
fn output(command: &mut Command) -> Result<String> {
    let output = command.output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// The BLAKE2b-256 hash of some bytes, in hex.
fn hash(bytes: &[u8]) -> String {
    blake2b_simd::Params::new().hash_length(32).hash(bytes).to_hex().to_string()
}
