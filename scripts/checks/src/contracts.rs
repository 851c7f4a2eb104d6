//! Which contracts there are, and what each is built from.

use crate::{hash, sources};
use anyhow::{Context, Result};
use std::{
    fs,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

/// The crate with which the workspace patches ink!'s memory routines.
pub const MEMORY: &str = "shared/memory";

/// Folders whose crates may be contracts, and where their bundles go.
const HOMES: [(&str, &str); 2] = [("contracts", "cli/artifacts"), ("e2e", "e2e/artifacts")];

pub struct Contract {
    pub name: String,
    pub manifest: PathBuf,
    /// The root of its workspace.
    pub workspace: PathBuf,
    /// Where its bundle is committed.
    pub bundle: PathBuf,
    /// Whether users get it, as opposed to tests.
    pub is_shipped: bool,
    /// A hash of everything that goes into the bundle.
    pub fingerprint: String,
}

/// Every crate one level below a home that has ink!'s `ink-as-dependency` feature.
pub fn find(root: &Path) -> Result<Vec<Contract>> {
    let mut contracts = Vec::new();
    for (home, bundles) in HOMES {
        for entry in WalkDir::new(root.join(home)).min_depth(1).max_depth(1).sort_by_file_name() {
            let folder = entry?.into_path();
            let manifest = folder.join("Cargo.toml");
            if !fs::read_to_string(&manifest)
                .is_ok_and(|text| text.contains("\nink-as-dependency ="))
            {
                continue;
            }
            let name = folder.file_name().context("a folder has a name")?.to_string_lossy();
            let workspace = if folder.join("Cargo.lock").exists() { &folder } else { root };
            contracts.push(Contract {
                bundle: root.join(bundles).join(format!("{name}.contract")),
                is_shipped: home == HOMES[0].0,
                fingerprint: fingerprint(root, workspace, &manifest)?,
                name: name.into(),
                manifest,
                workspace: workspace.into(),
            });
        }
    }
    Ok(contracts)
}

/// Hashes a contract's sources, the release profile and the builder's steps.
fn fingerprint(root: &Path, workspace: &Path, manifest: &Path) -> Result<String> {
    let steps =
        ["compile", "cargo_shim", "shrink"].map(|step| format!("scripts/builder/src/{step}.rs"));
    let mut facts = sources::facts(root, manifest, &steps)?;
    let settings = fs::read_to_string(workspace.join("Cargo.toml"))?;
    facts.extend(settings.split_once("[profile.release]").map(|(_, profile)| profile.into()));
    Ok(hash(Vec::from_iter(facts).join("\n").as_bytes()))
}
