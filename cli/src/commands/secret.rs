//! `inkade secret`: hash chains for people who script with `cargo contract`. It needs no node.

use super::output::Reply;
use anyhow::{Context, Result};
use inkade_core::{address::parse_address, secrets::Secrets};
use inkade_native::{
    player::Player,
    secrets::random,
    session::{Options, NO_KEY},
};
use inkade_table::chance::Commitment;
use inkade_traits::AccountId;
use serde_json::json;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a new commitment, as `cargo contract` takes it. Use each in one game only.
    Commit {
        /// The game's contract.
        #[arg(value_parser = parse_address)]
        contract: AccountId,
    },
    /// Print the link to reveal next. Keep it to yourself until then.
    Link {
        /// The game's contract.
        #[arg(value_parser = parse_address)]
        contract: AccountId,
        /// The head of your chain: the link that you revealed last, or else the commitment's.
        #[arg(long, value_parser = parse_hash)]
        head: [u8; 32],
        /// The commitment's salt.
        #[arg(long, value_parser = parse_hash)]
        salt: [u8; 32],
    },
}

fn parse_hash(text: &str) -> Result<[u8; 32]> {
    hex::FromHex::from_hex(text.trim().trim_start_matches("0x"))
        .ok()
        .context("give 32 bytes as 64 hex digits")
}

fn show(hash: [u8; 32]) -> String {
    format!("0x{}", hex::encode(hash))
}

pub fn run(command: &Command, options: &Options) -> Result<Reply> {
    let player = Player::alone(&options.key()?.context(NO_KEY)?);
    Ok(match *command {
        Command::Commit { contract } => {
            let Commitment { head, salt } = player.commit(contract, random()?)?;
            let (head, salt) = (show(head), show(salt));
            Reply::new(
                format!("Commitment {{ head: {head}, salt: {salt} }}"),
                json!({ "head": head, "salt": salt }),
            )
        }
        Command::Link { contract, head, salt } => {
            let link = show(player.next_link(contract, &Commitment { head, salt })?);
            Reply::new(&link, json!({ "link": link }))
        }
    })
}
