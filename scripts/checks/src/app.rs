//! The record of which sources the committed web app was built from.

use crate::{hash, sources};
use anyhow::{ensure, Result};
use std::{fs, path::Path};

const RECORD: &str = "web/fingerprint.txt";

/// Beside the core: the search, tournaments, the app's sources, the steps of its build, and what was built.
const PARTS: [&str; 15] = [
    "web/generated/core.d.ts",
    "web/generated/search.d.ts",
    "client/search-wasm/Cargo.toml",
    "client/search-wasm/src",
    "web/generated/tournament.d.ts",
    "client/tournament-wasm/Cargo.toml",
    "client/tournament-wasm/src",
    "web/src",
    "web/index.html",
    "web/public",
    "web/package-lock.json",
    "web/vite.config.ts",
    "scripts/bindings/src",
    "scripts/lib/web.sh",
    "cli/artifacts/web",
];

fn fingerprint(root: &Path) -> Result<String> {
    let facts = sources::facts(root, &root.join("client/wasm/Cargo.toml"), &PARTS)?;
    Ok(hash(Vec::from_iter(facts).join("\n").as_bytes()) + "\n")
}

/// Records that the app has just been built.
pub fn record(root: &Path) -> Result<()> {
    Ok(fs::write(root.join(RECORD), fingerprint(root)?)?)
}

/// Refuses the app if it, or anything that it is built from, has changed since its build.
pub fn check(root: &Path) -> Result<()> {
    let is_fresh = fs::read_to_string(root.join(RECORD))? == fingerprint(root)?;
    ensure!(is_fresh, "the web app is out of date. Run scripts/web.");
    Ok(())
}
