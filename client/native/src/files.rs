//! The client's own files: versioned JSON, each written whole or not at all.

use anyhow::{anyhow, bail, ensure, Context, Result};
use inkade_core::notation::{decode, NotText};
use serde::{de::DeserializeOwned, Serialize};
use std::{
    fmt::Display,
    fs,
    io::{ErrorKind, Read, Write},
    path::{Path, PathBuf},
    time::Duration,
};

/// The format of deployments, burners, transaction notes, rosters and tickets.
const VERSION: u64 = 1;

/// The unit in which the ages of files are given.
pub const DAY: Duration = Duration::from_secs(86_400);

/// More than any of those files, or a key file, can need.
pub const MAX_OWN_BYTES: u64 = 1 << 20;

/// A file that is not what the client wrote. One of a later version is not damaged.
#[derive(Debug, thiserror::Error)]
#[error("{} is damaged", .0.display())]
pub struct Damaged(pub PathBuf);

#[derive(Serialize)]
struct Versioned<'a, T> {
    version: u64,
    #[serde(flatten)]
    content: &'a T,
}

/// Reads a text file in any usual encoding. One of more than `limit` bytes is refused.
pub fn read_text(path: &Path, limit: u64) -> Result<String> {
    decode(&read_bytes(path, limit)?).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a file. One of more than `limit` bytes is refused.
pub fn read_bytes(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let read = || {
        let file = fs::File::open(path)?;
        let mut bytes = Vec::new();
        // A pipe tells no length, so the reading is bounded too.
        let fits = file.metadata()?.len() <= limit
            && file.take(limit + 1).read_to_end(&mut bytes)? as u64 <= limit;
        ensure!(fits, "it is larger than the limit of {} MiB", limit >> 20);
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// Reads a file that holds a secret, unless other users could read it too.
pub fn read_secret(path: &Path) -> Result<String> {
    let text = read_text(path, MAX_OWN_BYTES)?;
    require_private(path).map(|()| text)
}

/// Refuses a file that other users can read.
pub fn require_private(path: &Path) -> Result<()> {
    #[cfg(unix)]
    ensure!(
        std::os::unix::fs::MetadataExt::mode(&fs::metadata(path)?) & 0o077 == 0,
        "other users can read the key file {}; run chmod 600 on it",
        path.display()
    );
    Ok(())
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
    if !path.try_exists()? {
        return Ok(None);
    }
    // The parser's own error could quote the secret.
    let hide = |error: anyhow::Error| match is_damage(&error) {
        true => Damaged(path.into()).into(),
        false => error,
    };
    // An empty file has no secret to keep, whatever its mode.
    let text = if fs::metadata(path)?.len() == 0 { Ok(String::new()) } else { read_secret(path) };
    text.and_then(|text| parse(path, &text)).map_err(hide)
}

/// Whether an error is that of a file which is not what the client wrote.
pub fn is_damage(error: &anyhow::Error) -> bool {
    error.is::<Damaged>() || error.is::<NotText>()
}

/// For a file that can be done without: what reading it gave, or nothing once a damaged one is set aside.
pub fn or_set_aside<T>(path: &Path, reading: Result<Option<T>>) -> Result<Option<T>> {
    match reading {
        Err(error) if is_damage(&error) => {
            tracing::warn!("{}", set_aside(path)?);
            Ok(None)
        }
        reading => reading,
    }
}

/// How long ago a file was last written, if it exists.
pub fn age(path: &Path) -> Option<Duration> {
    Some(path.metadata().ok()?.modified().ok()?.elapsed().unwrap_or_default())
}

/// Once a day at most, removes those of a folder's files that are no longer wanted. What cannot be
/// removed is left for the next time.
pub fn sweep(folder: &Path, is_unwanted: impl Fn(&Path) -> bool) {
    let stamp = folder.with_extension("swept");
    if age(&stamp).is_none_or(|age| age > DAY) && fs::write(stamp, "").is_ok() {
        let mut paths = list(folder, "").unwrap_or_default();
        paths.retain(|path| is_unwanted(path));
        paths.iter().for_each(|path| drop(remove(path)));
    }
}

/// Renames a damaged file so that it is out of the way and not lost, and says so.
pub fn set_aside(path: &Path) -> Result<String> {
    let mut names = (1..).map(|number| path.with_extension(format!("{number}.damaged")));
    let aside = names.find(|name| !name.exists()).context("every name is taken")?;
    rename(path, &aside)?;
    Ok(format!("{} was damaged, and is now {}", path.display(), aside.display()))
}

/// Moves a file, and makes the folder for it.
pub fn rename(from: &Path, to: &Path) -> Result<()> {
    let moved = to.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::rename(from, to));
    moved.with_context(|| format!("cannot move {} to {}", from.display(), to.display()))
}

/// The files of a folder whose names begin with something, in order. The folder need not exist.
pub fn list(folder: &Path, prefix: &str) -> Result<Vec<PathBuf>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries.and_then(Iterator::collect::<Result<Vec<_>, _>>),
    };
    let entries = entries.with_context(|| format!("cannot read {}", folder.display()))?;
    let ours =
        entries.iter().filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
    let mut paths = Vec::from_iter(ours.map(fs::DirEntry::path));
    paths.sort();
    Ok(paths)
}

fn parse<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T> {
    let damaged = || Damaged(path.into());
    let json: serde_json::Value = serde_json::from_str(text).with_context(damaged)?;
    match json["version"].as_u64() {
        // Parsing the text again lets an error name its line.
        Some(VERSION) => serde_json::from_str(text).with_context(damaged),
        Some(version) => bail!(
            "{} has format version {version}, and this inkade reads {VERSION}",
            path.display()
        ),
        None if json["version"].is_null() => {
            Err(anyhow!("it has no version, so it is not a file of inkade's").context(damaged()))
        }
        None => Err(anyhow!("its version must be a whole number, with no quotes or point")
            .context(damaged())),
    }
}

/// The JSON of a file with this content.
pub fn versioned(content: &impl Serialize) -> Result<serde_json::Value> {
    Ok(serde_json::to_value(Versioned { version: VERSION, content })?)
}

/// Writes a file that others may read.
pub fn write(path: &Path, content: &impl Serialize) -> Result<()> {
    save(path, &versioned(content)?, 0o644, true)
}

/// Writes a file that only this user can read.
pub fn write_private(path: &Path, content: &impl Serialize) -> Result<()> {
    save(path, &versioned(content)?, 0o600, true)
}

/// Like [`write_private`], but it refuses to replace a file.
pub fn create_private(path: &Path, content: &impl Serialize) -> Result<()> {
    save(path, &versioned(content)?, 0o600, false)
}

/// Writes a line into a new file that only this user can read.
pub fn create_secret(path: &Path, line: &str) -> Result<()> {
    save(path, &line, 0o600, false)
}

/// Writes text into a new file.
pub fn create_text(path: &Path, text: &str) -> Result<()> {
    save(path, &text.trim_end(), 0o644, false)
}

/// Writes a file of bytes that others may read.
pub fn write_bytes(path: &Path, bytes: &[u8]) -> Result<()> {
    save_bytes(path, bytes, 0o644, true)
}

fn save(path: &Path, content: &dyn Display, mode: u32, replace: bool) -> Result<()> {
    save_bytes(path, format!("{content:#}\n").as_bytes(), mode, replace)
}

#[cfg_attr(not(unix), allow(unused_variables, reason = "modes are a matter of Unix"))]
fn save_bytes(path: &Path, bytes: &[u8], mode: u32, replace: bool) -> Result<()> {
    let write = || {
        let folder = path.parent().filter(|p| !p.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
        let mut file = builder.tempfile_in(folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        let saved = if replace { file.persist(path) } else { file.persist_noclobber(path) };
        saved.map_err(|error| error.error)?;
        // The new name must outlast a power cut too, where a folder can be synced at all.
        let _ = fs::File::open(folder).and_then(|folder| folder.sync_all());
        anyhow::Ok(())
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
