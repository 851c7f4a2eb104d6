//! The client's own files: versioned JSON, each written whole or not at all.

use crate::notation::decode;
use anyhow::{bail, ensure, Context, Result};
use serde::{de::DeserializeOwned, Serialize};
use std::{
    fs,
    io::{ErrorKind, Read, Write},
    path::Path,
};

/// The format of deployments, burners, transaction notes, rosters and tickets.
const VERSION: u64 = 1;

/// More than any of those files, or a key file, can need.
const MAX_OWN_BYTES: u64 = 1 << 20;

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u64,
    #[serde(flatten)]
    content: &'a T,
}

/// Reads a text file in any usual encoding. One of more than `limit` bytes is refused.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    let read = || {
        let file = fs::File::open(path)?;
        let mut bytes = Vec::new();
        // A pipe tells no length, so the reading is bounded too.
        let fits = file.metadata()?.len() <= limit
            && file.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit;
        ensure!(fits, "it is larger than the limit of {} MiB", limit >> 20);
        decode(&bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a file that holds a secret, unless other users could read it too.
pub fn read_secret(path: &Path) -> Result<String> {
    let text = read_text(path, MAX_OWN_BYTES)?;
    #[cfg(unix)]
    ensure!(
        std::os::unix::fs::MetadataExt::mode(&fs::metadata(path)?) & 0o077 == 0,
        "other users can read the key file {}; run chmod 600 on it",
        path.display()
    );
    Ok(text)
}

/// Reads one of the client's files, if it exists.
pub fn read<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    path.try_exists()?.then(|| require(path)).transpose()
}

/// Reads one of the client's files that must exist.
pub fn require<T: DeserializeOwned>(path: &Path) -> Result<T> {
    parse(path, &read_text(path, MAX_OWN_BYTES)?)
}

/// Like [`read`], for a file that holds a secret.
pub fn read_private<T: DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    // The parser's own error could quote the secret.
    let hide = |error: anyhow::Error| anyhow::anyhow!("{error}");
    path.try_exists()?.then(|| parse(path, &read_secret(path)?).map_err(hide)).transpose()
}

fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    let damaged = || format!("{} is damaged", path.display());
    let json: serde_json::Value = serde_json::from_str(text).with_context(damaged)?;
    match json["version"].as_u64() {
        // Parsing the text again lets an error name its line.
        Some(VERSION) => serde_json::from_str(text).with_context(damaged),
        Some(version) => bail!(
            "{} has format version {version}, and this inkade reads {VERSION}",
            path.display()
        ),
        None if json["version"].is_null() => {
            bail!("{} is not a file of inkade's: it has no version", path.display())
        }
        None => bail!("{}: its version must be a whole number, with no quotes or point", damaged()),
    }
}

/// The JSON of a file with this content.
pub fn versioned(content: &impl Serialize) -> Result<serde_json::Value> {
    Ok(serde_json::to_value(Versioned { version: VERSION, content })?)
}

/// Writes a file that others may read.
pub fn write(path: &Path, content: &impl Serialize) -> Result<()> {
    replace(path, content, 0o644)
}

/// Writes a file that only this user can read.
pub fn write_private(path: &Path, content: &impl Serialize) -> Result<()> {
    replace(path, content, 0o600)
}

#[cfg_attr(not(unix), allow(unused_variables, reason = "modes are a matter of Unix"))]
fn replace(path: &Path, content: &impl Serialize, mode: u32) -> Result<()> {
    let write = || {
        let folder = path.parent().filter(|p| !p.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
        let mut file = builder.tempfile_in(folder)?;
        writeln!(file, "{:#}", versioned(content)?)?;
        file.as_file().sync_all()?;
        anyhow::Ok(file.persist(path).map(drop)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Removes a file, if it exists.
pub fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => {
            Err(error).with_context(|| format!("cannot remove {}", path.display()))
        }
        _ => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Debug, serde::Deserialize)]
    struct Fighter {
        health: u16,
    }

    #[test]
    fn a_refusal_names_the_cause_and_the_line() {
        let parse = |text| parse::<Fighter>(Path::new("f.json"), text);
        assert_eq!(parse(r#"{"version": 1, "health": 5}"#).unwrap().health, 5);
        for (text, cause) in [
            (r#"{"health": 5}"#, "it has no version"),
            (r#"{"version": "1", "health": 5}"#, "must be a whole number"),
            (r#"{"version": 1.0, "health": 5}"#, "must be a whole number"),
            (r#"{"version": 1, "health": 5, "health": 6}"#, "duplicate field `health`"),
            ("{\"version\": 1,\n\"health\": null}", "expected u16 at line 2"),
        ] {
            let error = format!("{:#}", parse(text).unwrap_err());
            assert!(error.contains(cause), "{text}: {error}");
        }
    }
}
