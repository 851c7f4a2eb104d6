//! The options that say which node, which wallet and which deployment.

use super::key_file;
use crate::{
    chain::{
        node::{LOCAL_URL, TIMEOUT},
        Node, Signer,
    },
    failure::{Code, WithCode},
    site::{self, Site},
    threads::lock,
};
use anyhow::{anyhow, ensure, Context, Result};
use inkade_core::{
    address::{parse_address, Address},
    error::ChainError,
};
use inkade_traits::AccountId;
use std::{
    env,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, OnceLock},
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
    /// A site, or your invitation's link to one. It names the node and the manager.
    #[arg(long, global = true, env = "INKADE_SITE", hide_env_values = true, value_name = "URL", value_parser = site::parse_url)]
    pub site: Option<url::Url>,
    /// The wallet's secret: a phrase, a 0x seed or //Alice. Others on this computer
    /// can see arguments, so prefer INKADE_SURI or --key-file for real money.
    #[arg(long, short, global = true, conflicts_with = "key_file")]
    suri: Option<String>,
    /// A file with the secret, private to you, or the JSON that a wallet has exported. Or set
    /// INKADE_KEY_FILE.
    #[arg(long, global = true, value_name = "FILE")]
    key_file: Option<PathBuf>,
    /// A file, private to you, with the password of that JSON. Or set INKADE_PASSWORD, or be asked.
    #[arg(long, global = true, env = "INKADE_PASSWORD_FILE", value_name = "FILE")]
    password_file: Option<PathBuf>,
    /// The key once it has been read, so that a password is asked for once.
    #[arg(skip)]
    known_key: Arc<OnceLock<Signer>>,
    /// Act for this wallet through its burner alone, or choose it from an export of several.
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
    /// Wait until each transaction's block is final, so that no fork can undo what is shown.
    #[arg(long, global = true)]
    pub finalized: bool,
    /// How long to wait for each answer, and for each transaction's block [default: 30s, and for
    /// a block as long as six take]
    #[arg(long, global = true, env = "INKADE_TIMEOUT", value_parser = humantime::parse_duration)]
    timeout: Option<Duration>,
    /// The connection that all sessions with these options share.
    #[arg(skip)]
    connection: Arc<Mutex<Option<Node>>>,
}

impl Options {
    pub(super) fn connect(&self) -> Result<Node, ChainError> {
        let mut shared = lock(&self.connection);
        let known = shared.take().filter(Node::is_alive);
        let mut node = shared
            .insert(known.map_or_else(|| Node::follow(self.url(), self.timeout), Ok)?)
            .clone();
        if self.finalized {
            node.await_finality();
        }
        Ok(node)
    }

    /// Connects to a chain of any kind.
    pub fn reach(&self) -> Result<Node, ChainError> {
        Node::reach(self.url(), self.timeout.unwrap_or(TIMEOUT))
    }

    pub fn url(&self) -> &str {
        self.url.as_deref().unwrap_or(LOCAL_URL)
    }

    /// Takes the node and the manager from the site, if there is one and they are not given.
    pub fn visit_site(&mut self) -> Result<Option<Site>> {
        let site = self
            .site
            .as_ref()
            .map(|url| Site::open(url, self.timeout.unwrap_or(TIMEOUT)))
            .transpose()?;
        if let Some(Site { about, .. }) = &site {
            self.url.get_or_insert(about.node.clone());
            self.manager.get_or_insert(about.manager.0);
        }
        Ok(site)
    }

    /// The options of a house whose chain, deployment and ledger are all in one folder.
    pub fn of_playground(self, url: &str, folder: &Path, suri: &str) -> Self {
        Self {
            url: Some(url.into()),
            suri: Some(suri.into()),
            known_key: Arc::default(),
            connection: Arc::default(),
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
        if let Some(key) = self.known_key.get() {
            return Ok(Some(key.clone()));
        }
        let read = |path| key_file::read(path, self.password_file.as_deref(), self.wallet);
        let named =
            env::var_os("INKADE_KEY_FILE").filter(|path| !path.is_empty()).map(PathBuf::from);
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let key = match (&self.suri, &self.key_file, variable("INKADE_SURI"), &named) {
            (Some(suri), ..) => Signer::from_suri(suri),
            (_, Some(path), ..) => read(path),
            (_, _, Some(suri), _) => Signer::from_suri(&suri).context("in INKADE_SURI"),
            (.., Some(path)) => read(path),
            _ => return Ok(None),
        }
        .code(Code::Key)?;
        let address = Address(key.account());
        ensure!(
            self.wallet.is_none_or(|wallet| wallet == address.0),
            "the secret is for {address}, not for --wallet"
        );
        Ok(Some(self.known_key.get_or_init(|| key).clone()))
    }

    /// Another key than the wallet's, from a file.
    pub fn key_in(&self, path: &Path) -> Result<Signer> {
        key_file::read(path, self.password_file.as_deref(), None).code(Code::Key)
    }
}
