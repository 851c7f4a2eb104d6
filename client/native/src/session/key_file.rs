//! A file that holds a key: one secret on one line, or a wallet's export.

use crate::{
    chain::{keystore::Keystore, Signer},
    files,
};
use anyhow::{bail, ensure, Context, Result};
use console::Term;
use inkade_core::address::Address;
use inkade_traits::AccountId;
use std::{env, io::IsTerminal, path::Path};

/// Reads a key. An export's password is in a file, or in `INKADE_PASSWORD`, or is asked for.
pub fn read(
    path: &Path,
    password_file: Option<&Path>,
    wanted: Option<AccountId>,
) -> Result<Signer> {
    let text = files::read_text(path, files::MAX_OWN_BYTES)?;
    let within = || format!("in {}", path.display());
    if !text.trim_start().starts_with(['{', '[']) {
        files::require_private(path)?;
        require_one_line(path, &text)?;
        return Signer::from_suri(&text).with_context(within);
    }
    let export = Keystore::parse(&text).with_context(within)?;
    let password = match export.is_encrypted() {
        true => password(path, password_file)?,
        false => files::require_private(path).map(|()| String::new())?,
    };
    export.open(&password, wanted).with_context(within)
}

fn password(path: &Path, file: Option<&Path>) -> Result<String> {
    if let Some(file) = file {
        // Spaces can be part of a password, and the end of its line cannot.
        return Ok(files::read_secret(file)?.trim_end_matches(['\r', '\n']).into());
    }
    if let Ok(password) = env::var("INKADE_PASSWORD") {
        return Ok(password);
    }
    ensure!(
        std::io::stderr().is_terminal() && std::io::stdin().is_terminal(),
        "{} has a password: give --password-file, or set INKADE_PASSWORD",
        path.display()
    );
    let terminal = Term::stderr();
    terminal.write_str(&format!("The password of {path:?}: "))?;
    Ok(terminal.read_secure_line()?)
}

fn require_one_line(path: &Path, text: &str) -> Result<()> {
    let lines = text.replace("\r\n", "\n");
    let mut filled =
        (1..).zip(lines.split(['\n', '\r'])).filter(|(_, line)| !line.trim().is_empty());
    let Some((number, _)) = filled.nth(1) else { return Ok(()) };
    let way_back = Signer::from_suri(text).map_or(String::new(), |key| {
        format!(
            ". With that line it gave the account {}. If that has money, set INKADE_SURI to the \
             file's whole text to reach it",
            Address(key.account())
        )
    });
    bail!("{} must hold the secret alone, but line {number} has more{way_back}", path.display())
}
