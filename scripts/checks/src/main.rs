//! Run this through `scripts/test`.

use anyhow::Result;
use clap::Parser;
use inkade_checks::{contracts, core_imports, fingerprints};
use std::env;

/// Checks that need no contract build.
#[derive(Parser)]
enum Check {
    /// Fail if a bundle or its sources have changed since it was built.
    Bundles,
    /// Build the core for wasm32, and fail if it imports anything.
    Core,
}

fn main() -> Result<()> {
    match Check::parse() {
        Check::Bundles => fingerprints::check(
            fingerprints::RECORD.as_ref(),
            &contracts::find(&env::current_dir()?)?,
        ),
        Check::Core => core_imports::check(),
    }
}
