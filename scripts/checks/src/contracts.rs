//! Which contracts there are, and what each is built from.

use crate::{hash, output};
use anyhow::{Context, Result};
use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
    process::Command,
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

/// Hashes the versions and features of a contract's dependencies, the sources of those that are
/// ours, the release profile and the builder's steps. The client's dependencies are no part of it.
fn fingerprint(root: &Path, workspace: &Path, manifest: &Path) -> Result<String> {
    let tree = output(
        Command::new("cargo")
            .args(
                "tree --locked --target all --edges no-dev --prefix none --format {p}|{f}"
                    .split(' '),
            )
            .arg("--manifest-path")
            .arg(manifest),
    )?;
    let mut facts = BTreeSet::new();
    let mut sources = BTreeSet::from(
        ["compile", "cargo_shim", "shrink"]
            .map(|step| root.join(format!("scripts/builder/src/{step}.rs"))),
    );
    let ours = format!("({}/", root.display());
    for line in tree.lines().map(|line| line.trim_end_matches(" (*)")) {
        facts.insert(line.replace(&ours, "("));
        if let Some((folder, _)) =
            line.split_once(&ours).and_then(|(_, rest)| rest.split_once(")|"))
        {
            sources.extend(["Cargo.toml", "src"].map(|part| root.join(folder).join(part)));
        }
    }
    for entry in sources.iter().flat_map(WalkDir::new) {
        let path = entry?.into_path();
        if path.is_file() {
            facts.insert(format!(
                "{} {}",
                path.strip_prefix(root)?.display(),
                hash(&fs::read(&path)?)
            ));
        }
    }
    let settings = fs::read_to_string(workspace.join("Cargo.toml"))?;
    facts.extend(settings.split_once("[profile.release]").map(|(_, profile)| profile.into()));
    Ok(hash(Vec::from_iter(facts).join("\n").as_bytes()))
}
