//! Which contracts there are, and what each is built from.

use crate::cargo_shim::MEMORY;
use anyhow::Result;
use cargo_metadata::MetadataCommand;
use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};
use walkdir::WalkDir;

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
        for folder in WalkDir::new(root.join(home)).min_depth(1).max_depth(1).sort_by_file_name() {
            let manifest = folder?.path().join("Cargo.toml");
            if !manifest.is_file() {
                continue;
            }
            let metadata = MetadataCommand::new().manifest_path(&manifest).no_deps().exec()?;
            let package_at =
                |path: &Path| metadata.packages.iter().find(|p| p.manifest_path == path);
            let Some(package) = package_at(&manifest) else { continue };
            if !package.features.contains_key("ink-as-dependency") {
                continue;
            }

            let workspace = metadata.workspace_root.clone().into_std_path_buf();
            let mut inputs =
                BTreeSet::from(["Cargo.toml", "Cargo.lock"].map(|f| workspace.join(f)));
            inputs.extend(
                ["compile", "cargo_shim", "shrink"]
                    .map(|step| root.join(format!("scripts/builder/src/{step}.rs"))),
            );
            inputs.insert(root.join(MEMORY));
            let mut pending = vec![package];
            while let Some(package) = pending.pop() {
                let manifest = package.manifest_path.as_std_path();
                inputs.extend([manifest.to_owned(), manifest.with_file_name("src")]);
                let folders = package.dependencies.iter().filter_map(|dep| dep.path.as_ref());
                pending.extend(folders.filter_map(|f| package_at(f.join("Cargo.toml").as_ref())));
            }
            contracts.push(Contract {
                name: package.name.clone(),
                bundle: root.join(bundles).join(format!("{}.contract", package.name)),
                is_shipped: home == HOMES[0].0,
                fingerprint: fingerprint(root, &inputs)?,
                manifest,
                workspace,
            });
        }
    }
    Ok(contracts)
}

fn fingerprint(root: &Path, inputs: &BTreeSet<PathBuf>) -> Result<String> {
    let mut hashes = Vec::new();
    for entry in inputs.iter().flat_map(|input| WalkDir::new(input).sort_by_file_name()) {
        let path = entry?.into_path();
        if path.is_file() {
            let name = path.strip_prefix(root)?.as_os_str();
            hashes.extend(contract_build::code_hash(name.as_encoded_bytes()));
            hashes.extend(contract_build::code_hash(&fs::read(&path)?));
        }
    }
    Ok(hex::encode(contract_build::code_hash(&hashes)))
}
