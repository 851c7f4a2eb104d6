//! Run this through `scripts/test`.

use anyhow::Result;
use clap::Parser;
use inkade_checks::{app, contracts, core_imports, fingerprints};
use std::env;

/// Checks that need no contract build.
#[derive(Parser)]
enum Check {
    /// Fail if a bundle or its sources have changed since it was built.
    Bundles,
    /// Fail if the web app or its sources have changed since it was built.
    App,
    /// Record that the web app has just been built.
    RecordApp,
    /// Build the core for wasm32, and fail if it imports anything.
    Core,
}

fn main() -> Result<()> {
    match Check::parse() {
        Check::Bundles => fingerprints::check(
            fingerprints::RECORD.as_ref(),
            &contracts::find(&env::current_dir()?)?,
        ),
        Check::App => app::check(&env::current_dir()?),
        Check::RecordApp => app::record(&env::current_dir()?),
        Check::Core => core_imports::check(),
    }
}
