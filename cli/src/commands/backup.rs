//! `inkade backup` and `inkade restore`.

use super::output::Reply;
use anyhow::Result;
use inkade_native::{
    failure::{Code, WithCode},
    session::Options,
};
use inkade_server::own::backup;
use serde_json::json;
use std::path::Path;

pub fn save(file: &Path, options: &Options) -> Result<Reply> {
    backup::save(&options.home()?, file).code(Code::File)?;
    let text = format!("The site is in {}, with its keys, so keep that private.", file.display());
    Ok(Reply::new(text, json!({ "file": file })))
}

pub fn restore(file: &Path, options: &Options) -> Result<Reply> {
    let home = options.home()?;
    let replaced = backup::restore(&home, file).code(Code::File)?;
    let mut text =
        format!("The site is restored in {}. Start `inkade web` as before.", home.display());
    text += "\nIts invitations and its owner's link are the backup's, even those that were revoked since.";
    if let Some(folder) = &replaced {
        text += &format!("\nWhat was there is now {}.", folder.display());
    }
    Ok(Reply::new(text, json!({ "home": home, "replaced": replaced })))
}
