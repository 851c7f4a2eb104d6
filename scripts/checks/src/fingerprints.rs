//! The record of which sources each committed bundle was built from.

use crate::{contracts::Contract, hash};
use anyhow::{ensure, Result};
use std::{fs, path::Path};

/// A line for each bundle: its name, the fingerprint of its sources, and its own hash.
pub const RECORD: &str = "e2e/fingerprints.txt";

fn line(contract: &Contract) -> String {
    let bundle = hash(&fs::read(&contract.bundle).unwrap_or_default());
    format!("{} {} {bundle}", contract.name, contract.fingerprint)
}

/// Records that these contracts' bundles have just been built.
pub fn record(path: &Path, contracts: &[Contract]) -> Result<()> {
    let old = if path.exists() { fs::read_to_string(path)? } else { String::new() };
    let is_other = |line: &&str| contracts.iter().all(|c| line.split(' ').next() != Some(&c.name));
    let mut lines = Vec::from_iter(old.lines().filter(is_other).map(String::from));
    lines.extend(contracts.iter().map(line));
    lines.sort();
    Ok(fs::write(path, lines.join("\n") + "\n")?)
}

/// Refuses a bundle if it, or anything that it is built from, has changed since its build.
pub fn check(path: &Path, contracts: &[Contract]) -> Result<()> {
    ensure!(!contracts.is_empty(), "there are no contracts here");
    let record = fs::read_to_string(path)?;
    let stale = contracts.iter().filter(|contract| !record.contains(&line(contract)));
    let stale = Vec::from_iter(stale.map(|contract| contract.name.as_str()));
    ensure!(stale.is_empty(), "out of date: {}. Run scripts/build.", stale.join(", "));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_sources_or_another_bundle_are_out_of_date() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("record");
        let bundle = folder.path().join("bundle");
        let nim = |fingerprint: &str| {
            [Contract {
                name: "nim".into(),
                manifest: Default::default(),
                workspace: Default::default(),
                bundle: bundle.clone(),
                is_shipped: true,
                fingerprint: fingerprint.into(),
            }]
        };
        fs::write(&bundle, "built").unwrap();
        record(&path, &nim("a")).unwrap();
        check(&path, &nim("a")).unwrap();
        let stale = "out of date: nim. Run scripts/build.";
        assert_eq!(check(&path, &nim("b")).unwrap_err().to_string(), stale);
        fs::write(&bundle, "edited").unwrap();
        assert_eq!(check(&path, &nim("a")).unwrap_err().to_string(), stale);
    }
}
