//! A backup of the site's folder as one `.tar.gz`, and its restore.
//!
//! Only the program that has the chain and the referee's file open can copy them whole. So a backup
//! asks a running site for that through a folder, which needs no port and no secret.

use super::folder::{claim, folder_in, CHAIN, DEPLOYMENT};
use crate::{dealer, referee::Referee};
use anyhow::{bail, ensure, Context, Result};
use flate2::{read::GzDecoder, write::GzEncoder, Compression};
use inkade_core::text::one_line;
use inkade_native::files;
use inkade_node::{Controls, FILE};
use rusqlite::Connection;
use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    thread::sleep,
    time::Duration,
};
use tempfile::{NamedTempFile, TempDir};
use walkdir::WalkDir;

/// The folder in which copies are asked for and made, and its files.
const SNAPSHOT: &str = "snapshot";
const WANTED: &str = "wanted";
const FAILURE: &str = "failure";
const REFEREE: &str = "referee.redb";

/// Makes the copies, if a backup has asked for them.
pub(super) fn answer(folder: &Path, controls: &Controls, referee: &Referee) -> Result<()> {
    let place = folder.with_extension(SNAPSHOT);
    if !place.join(WANTED).exists() {
        return Ok(());
    }
    let copied =
        controls.copy_to(&place.join(FILE)).and_then(|()| referee.copy_to(&place.join(REFEREE)));
    if let Err(error) = copied {
        // On a full disk the copies are in the way of saying so.
        [FILE, REFEREE].iter().try_for_each(|name| files::remove(&place.join(name)))?;
        fs::write(place.join(FAILURE), one_line(&error))?;
    }
    files::remove(&place.join(WANTED))
}

fn ask(folder: &Path, place: &Path) -> Result<()> {
    fs::write(place.join(WANTED), "")?;
    while place.join(WANTED).exists() {
        ensure!(claim(folder)?.is_none(), "the site has stopped meanwhile; run this again");
        sleep(Duration::from_millis(100));
    }
    match fs::read_to_string(place.join(FAILURE)) {
        Ok(failure) => bail!("the site could not copy its chain: {failure}"),
        Err(_) => Ok(()),
    }
}

/// Refuses another user than a home's, whose files the site could not use.
fn require_own(home: &Path) -> Result<()> {
    #[cfg(unix)]
    if let Ok(folder) = home.metadata() {
        let user = std::os::unix::fs::MetadataExt::uid;
        let is_own = user(&folder) == user(&tempfile::tempfile()?.metadata()?);
        ensure!(
            is_own,
            "{} is another user's; run this as the user that runs the site",
            home.display()
        );
    }
    Ok(())
}

fn extension(path: &Path) -> &str {
    path.extension().and_then(|it| it.to_str()).unwrap_or_default()
}

fn pack(folder: &Path, place: &Path, file: &File) -> Result<()> {
    let claim = claim(folder)?;
    let list = || {
        let files =
            WalkDir::new(folder).into_iter().flatten().filter(|it| it.file_type().is_file());
        let is_passing = |path: &PathBuf| {
            ["sqlite-wal", "sqlite-shm", "lock", "damaged", dealer::EXTENSION]
                .contains(&extension(path))
        };
        files.map(|entry| entry.into_path()).filter(move |path| !is_passing(path))
    };
    // The index comes first, as it must not be ahead of the chain.
    for path in list().filter(|path| extension(path) == "sqlite") {
        let copy = place.join(path.file_name().unwrap_or_default());
        let copying = Connection::open(&path)?.execute("VACUUM INTO ?", [copy.to_string_lossy()]);
        copying.with_context(|| format!("cannot read {}", path.display()))?;
    }
    if claim.is_none() {
        ask(folder, place)?;
    }
    let mut archive = tar::Builder::new(GzEncoder::new(file, Compression::fast()));
    for path in list() {
        let (name, own) = (path.strip_prefix(folder)?, path.file_name().unwrap_or_default());
        let source = match extension(&path) {
            "redb" if claim.is_none() && own != FILE => place.join(REFEREE),
            "redb" if claim.is_none() => place.join(own),
            "sqlite" => place.join(own),
            _ => path.clone(),
        };
        match File::open(&source) {
            // The site replaces and removes its small files as it runs.
            Err(error) if error.kind() == io::ErrorKind::NotFound && source == path => {}
            source => archive.append_file(name, &mut source?)?,
        }
    }
    Ok(archive.into_inner()?.finish()?.sync_all()?)
}

/// Writes a new file that only this user can read, whether or not the site runs.
pub fn save(home: &Path, path: &Path) -> Result<()> {
    let folder = folder_in(home);
    ensure!(
        folder.join(CHAIN).join(FILE).exists(),
        "{} has no site of `inkade web`; give its --home",
        home.display()
    );
    ensure!(!path.exists(), "{} exists already, and no backup replaces another", path.display());
    require_own(&folder)?;
    let place = folder.with_extension(SNAPSHOT);
    let _alone = claim(&home.join("backup"))?.context("another backup is being made")?;
    let write = || {
        let _ = fs::remove_dir_all(&place);
        let mut private = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut private, 0o700);
        private.create(&place)?;
        let draft = NamedTempFile::new_in(std::path::absolute(path)?.parent().unwrap_or(path))?;
        pack(&folder, &place, draft.as_file())?;
        anyhow::Ok(draft.persist_noclobber(path).map(drop)?)
    };
    let written = write().with_context(|| format!("cannot write {}", path.display()));
    let _ = fs::remove_dir_all(&place);
    written
}

fn unpack(file: File, folder: &Path) -> Result<()> {
    let mut archive = tar::Archive::new(GzDecoder::new(file));
    for entry in archive.entries()? {
        let mut entry = entry?;
        let kind = entry.header().entry_type();
        let is_plain = kind.is_file() || kind.is_gnu_sparse() || kind.is_dir();
        ensure!(is_plain && entry.unpack_in(folder)?, "it has more than files of its own");
    }
    // Its checksum is at its very end.
    Ok(io::copy(&mut archive.into_inner(), &mut io::sink()).map(drop)?)
}

/// Makes a home's site from a backup, whole or not at all. Any that it had is moved, and this tells where to.
pub fn restore(home: &Path, path: &Path) -> Result<Option<PathBuf>> {
    let folder = folder_in(home);
    require_own(home)?;
    let _claim = claim(&folder)?.context("`inkade web` is running on this home; stop it first")?;
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    let draft = TempDir::new_in(home)?;
    let unpacked = unpack(file, draft.path()).and_then(|()| {
        let has = |name: &Path| draft.path().join(name).exists();
        ensure!(has(DEPLOYMENT.as_ref()) && has(&Path::new(CHAIN).join(FILE)), "it has no chain");
        Ok(())
    });
    unpacked.with_context(|| {
        format!(
            "cannot unpack {} as a whole backup of a site, so nothing was changed",
            path.display()
        )
    })?;
    let mut names = (1..).map(|number| folder.with_extension(format!("{number}.replaced")));
    let aside = names.find(|name| !name.exists()).filter(|_| folder.exists());
    aside.iter().try_for_each(|aside| files::rename(&folder, aside))?;
    files::rename(draft.path(), &folder)?;
    Ok(aside)
}
