//! The options that say which node, which wallet and which deployment.

use crate::{
    chain::{node::LOCAL_URL, parse_address, Address, ChainError, Node, Signer},
    failure::{Code, WithCode},
    files, site,
};
use anyhow::{anyhow, bail, ensure, Context, Result};
use inkade_traits::AccountId;
use std::{
    env,
    path::{Path, PathBuf},
    time::Duration,
};

pub const NO_KEY: &str =
    "this needs the wallet's key: give --suri or --key-file, or set INKADE_SURI";

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "On a node")]
pub struct Options {
    /// The node's WebSocket URL [default: ws://127.0.0.1:9944, or for play the embedded chain]
    #[arg(long, global = true, env = "INKADE_URL", hide_env_values = true)]
    pub url: Option<String>,
    /// A site that `inkade serve` runs. It names the node and the manager.
    #[arg(long, global = true, env = "INKADE_SITE", value_name = "URL", value_parser = site::parse_url)]
    pub site: Option<url::Url>,
    /// The wallet's secret: a phrase, a 0x seed or //Alice. Others on this computer
    /// can see arguments, so prefer INKADE_SURI or --key-file for real money.
    #[arg(long, short, global = true, conflicts_with = "key_file")]
    suri: Option<String>,
    /// A file, private to you, that holds the secret. Or set INKADE_KEY_FILE.
    #[arg(long, global = true, value_name = "FILE")]
    key_file: Option<PathBuf>,
    /// Act for this wallet through its burner alone, without its secret.
    #[arg(long, global = true, env = "INKADE_WALLET", value_name = "ADDRESS", value_parser = parse_address)]
    pub(super) wallet: Option<AccountId>,
    /// The deployment file.
    #[arg(
        long,
        global = true,
        env = "INKADE_DEPLOYMENT",
        value_name = "FILE",
        default_value = "inkade.json"
    )]
    pub(super) deployment: PathBuf,
    /// Find the contracts through this manager, and not through a deployment file.
    #[arg(long, global = true, env = "INKADE_MANAGER", value_name = "ADDRESS", value_parser = parse_address)]
    pub(super) manager: Option<AccountId>,
    /// The folder for burner keys and notes of transactions in flight.
    #[arg(long, global = true, env = "INKADE_HOME", value_name = "FOLDER")]
    pub(super) home: Option<PathBuf>,
    /// Your own name for this action. With the same name it is never done twice, and with a
    /// new one it is done even if an equal one was.
    #[arg(long, global = true, value_name = "TEXT", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    pub request_id: Option<String>,
    /// How long to wait for each answer, and for each transaction's block.
    #[arg(long, global = true, env = "INKADE_TIMEOUT", default_value = "30s", value_parser = humantime::parse_duration)]
    pub(super) timeout: Duration,
}

impl Options {
    pub(super) fn connect(&self) -> Result<Node, ChainError> {
        Node::connect(self.url.as_deref().unwrap_or(LOCAL_URL), self.timeout)
    }

    /// The options of a house whose chain, deployment and ledger are all in one folder.
    pub fn of_playground(self, url: &str, folder: &Path, suri: &str) -> Self {
        Self {
            url: Some(url.into()),
            suri: Some(suri.into()),
            wallet: None,
            deployment: folder.join("inkade.json"),
            manager: None,
            home: Some(folder.into()),
            ..self
        }
    }

    pub fn home(&self) -> Result<PathBuf> {
        let usual = || dirs::data_dir().map(|folder| folder.join("inkade"));
        let home = self.home.clone().or_else(usual);
        match home.context("there is no home folder; set INKADE_HOME").code(Code::File)? {
            home if home.is_file() => Err(Code::File.of(anyhow!(
                "the home {} is a file; INKADE_HOME must be a folder",
                home.display()
            ))),
            home => Ok(home),
        }
    }

    /// The wallet's key. An argument outranks the environment.
    pub fn key(&self) -> Result<Option<Signer>> {
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let key = match (
            &self.suri,
            &self.key_file,
            variable("INKADE_SURI"),
            variable("INKADE_KEY_FILE"),
        ) {
            (Some(suri), ..) => Signer::from_suri(suri),
            (_, Some(path), ..) => read_key_file(path),
            (_, _, Some(suri), _) => Signer::from_suri(&suri).context("in INKADE_SURI"),
            (.., Some(path)) => read_key_file(Path::new(&path)),
            _ => return Ok(None),
        }
        .code(Code::Key)?;
        let address = Address(key.account());
        ensure!(
            self.wallet.is_none_or(|wallet| wallet == address.0),
            "the secret is for {address}, not for --wallet"
        );
        Ok(Some(key))
    }
}

/// Reads a file that holds one secret on one line.
pub fn read_key_file(path: &Path) -> Result<Signer> {
    let text = files::read_secret(path)?;
    let key = Signer::from_suri(&text);
    let lines = text.replace("\r\n", "\n");
    let mut filled =
        (1..).zip(lines.split(['\n', '\r'])).filter(|(_, line)| !line.trim().is_empty());
    if let Some((number, _)) = filled.nth(1) {
        let way_back = key.map_or(String::new(), |key| {
            format!(
                ". With that line it gave the account {}. If that has money, set INKADE_SURI to the \
                 file's whole text to reach it",
                Address(key.account())
            )
        });
        bail!(
            "{} must hold the secret alone, but line {number} has more{way_back}",
            path.display()
        );
    }
    key.with_context(|| format!("in {}", path.display()))
}
