//! What a crate is built from.

use crate::{hash, output};
use anyhow::Result;
use std::{collections::BTreeSet, fs, path::Path, process::Command};
use walkdir::WalkDir;

/// The versions and features of a crate's dependencies, and the hashes of the sources of those
/// that are ours and of some more files and folders. No other crate's dependencies are part of it.
pub fn facts(root: &Path, manifest: &Path, more: &[impl AsRef<Path>]) -> Result<BTreeSet<String>> {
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
    let mut sources = BTreeSet::from_iter(more.iter().map(|path| root.join(path)));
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
    Ok(facts)
}
