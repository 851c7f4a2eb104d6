//! The site's SQLite files.

use anyhow::{ensure, Result};
use inkade_native::files;
use rusqlite::{Connection, ErrorCode};
use std::{fs, path::Path};

fn connect(path: &Path, migrations: &[&str], synchronous: &str) -> Result<Connection> {
    let mut file = Connection::open(path)?;
    file.execute_batch(&format!("PRAGMA journal_mode = WAL; PRAGMA synchronous = {synchronous}"))?;
    file.set_prepared_statement_cache_capacity(64);
    let version: usize = file.pragma_query_value(None, "user_version", |row| row.get(0))?;
    ensure!(version <= migrations.len(), "it has version {version}, and is from a newer Inkade");
    for (number, step) in (1..).zip(migrations).skip(version) {
        let change = file.transaction()?;
        change.execute_batch(step)?;
        change.pragma_update(None, "user_version", number)?;
        change.commit()?;
    }
    Ok(file)
}

pub fn is_damage(error: &anyhow::Error) -> bool {
    let code = error.downcast_ref().and_then(rusqlite::Error::sqlite_error_code);
    matches!(code, Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
}

/// Opens a file, and takes it through the steps from its version to the last. One that is damaged
/// is set aside, and begun anew.
pub fn open(path: &Path, migrations: &[&str], synchronous: &str) -> Result<Connection> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    connect(path, migrations, synchronous).or_else(|error| {
        ensure!(is_damage(&error), error);
        tracing::warn!("{}", files::set_aside(path)?);
        files::remove(&path.with_extension("sqlite-wal"))?;
        connect(path, migrations, synchronous)
    })
}
