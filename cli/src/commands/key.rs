//! `inkade key`.

use super::output::Reply;
use anyhow::{Context, Result};
use inkade_core::address::Address;
use inkade_native::{
    chain::Signer,
    failure::{Code, WithCode},
    files,
    games::gangwars::roster::attestor,
    secrets::random,
    session::{Options, NO_KEY},
};
use serde_json::json;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write a new secret phrase into a file that only you can read. No file is ever replaced.
    New { file: PathBuf },
    /// Show the addresses of the key that --key-file or --suri gives.
    Show,
}

pub fn run(command: &Command, options: &Options) -> Result<Reply> {
    match command {
        Command::Show => show(&options.key()?.context(NO_KEY).code(Code::Key)?),
        Command::New { file } => {
            let phrase = bip39::Mnemonic::from_entropy(&random::<16>()?)
                .expect("16 bytes make 12 words")
                .to_string();
            files::create_secret(file, &phrase).code(Code::File)?;
            let advice = format!(
                "The secret phrase is in {}. Keep a copy: nothing else brings the money back.",
                file.display()
            );
            Ok(show(&Signer::from_suri(&phrase)?)?.headed(&advice))
        }
    }
}

fn show(key: &Signer) -> Result<Reply> {
    let address = Address(key.account());
    let attestor = Address(attestor(key)?.account());
    Ok(Reply::new(
        format!("Address:    {address}\nAttests as: {attestor}"),
        json!({ "address": address, "attestor": attestor }),
    ))
}
