//! What every command on a node starts from: the connection, the keys and the deployment.

use super::deploy::DeploymentFile;
use crate::{
    chain::{
        node::{Journal, LOCAL_URL},
        parse_address, Address, Call, Chain, ChainError, Client, Emitted, Named, Node, Signer,
    },
    channel::BurnerFile,
    contracts::{directory, manager},
    files,
    games::Kind,
    player::Player,
};
use anyhow::{bail, ensure, Context, Result};
use ink::scale::Decode;
use inkade_traits::{AccountId, Balance, Listing};
use std::{env, path::PathBuf, time::Duration};

pub const NO_KEY: &str =
    "this needs the wallet's key: give --suri or --key-file, or set INKADE_SURI";

#[derive(clap::Args)]
#[command(next_help_heading = "On a node")]
pub struct Options {
    /// The node's WebSocket URL [default: ws://127.0.0.1:9944, or for play the embedded chain]
    #[arg(long, global = true, env = "INKADE_URL", hide_env_values = true)]
    pub url: Option<String>,
    /// The wallet's secret: a phrase, a 0x seed or //Alice. Others on this computer
    /// can see arguments, so prefer INKADE_SURI or --key-file for real money.
    #[arg(long, short, global = true, conflicts_with = "key_file")]
    suri: Option<String>,
    /// A file, private to you, that holds the secret. Or set INKADE_KEY_FILE.
    #[arg(long, global = true, value_name = "FILE")]
    key_file: Option<PathBuf>,
    /// Act for this wallet through its burner alone, without its secret.
    #[arg(long, global = true, env = "INKADE_WALLET", value_name = "ADDRESS", value_parser = parse_address)]
    wallet: Option<AccountId>,
    /// The deployment file.
    #[arg(
        long,
        global = true,
        env = "INKADE_DEPLOYMENT",
        value_name = "FILE",
        default_value = "inkade.json"
    )]
    deployment: PathBuf,
    /// Find the contracts through this manager, and not through a deployment file.
    #[arg(long, global = true, env = "INKADE_MANAGER", value_name = "ADDRESS", value_parser = parse_address)]
    manager: Option<AccountId>,
    /// The folder for burner keys and notes of transactions in flight.
    #[arg(long, global = true, env = "INKADE_HOME", value_name = "FOLDER")]
    home: Option<PathBuf>,
    /// How long to wait for each answer, and for each transaction's block.
    #[arg(long, global = true, env = "INKADE_TIMEOUT", default_value = "30s", value_parser = humantime::parse_duration)]
    timeout: Duration,
}

impl Options {
    fn connect(&self) -> Result<Node, ChainError> {
        Node::connect(self.url.as_deref().unwrap_or(LOCAL_URL), self.timeout)
    }

    /// The wallet's key. An argument outranks the environment.
    pub fn key(&self) -> Result<Option<Signer>> {
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let from_file = |path: PathBuf| {
            Signer::from_suri(&files::read_secret(&path)?)
                .with_context(|| format!("in {}", path.display()))
        };
        let key = match (
            &self.suri,
            &self.key_file,
            variable("INKADE_SURI"),
            variable("INKADE_KEY_FILE"),
        ) {
            (Some(suri), ..) => Signer::from_suri(suri),
            (_, Some(path), ..) => from_file(path.clone()),
            (_, _, Some(suri), _) => Signer::from_suri(&suri).context("in INKADE_SURI"),
            (.., Some(path)) => from_file(path.into()),
            _ => return Ok(None),
        }?;
        let address = Address(key.account());
        ensure!(
            self.wallet.is_none_or(|wallet| wallet == address.0),
            "the secret is for {address}, not for --wallet"
        );
        Ok(Some(key))
    }
}

pub struct Session {
    pub node: Node,
    pub deployment: DeploymentFile,
    /// Whether [`once`](Self::once) has found its action done already.
    pub recovered: bool,
    options: Options,
    key: Option<Signer>,
    /// The note to drop once the user has seen the outcome.
    journal: Option<Journal>,
}

impl Session {
    pub fn open(options: Options) -> Result<Self> {
        let key = options.key()?;
        let node = options.connect()?;
        let deployment = DeploymentFile::new(options.deployment.clone(), node.genesis());
        Ok(Self { node, deployment, recovered: false, options, key, journal: None })
    }

    /// Replaces the connection, if the node can be reached and has the same chain.
    pub fn reconnect(&mut self) {
        if let Some(node) =
            self.options.connect().ok().filter(|node| node.genesis() == self.node.genesis())
        {
            self.node = node;
        }
    }

    /// How long to wait for what is expected soon.
    pub fn timeout(&self) -> Duration {
        self.options.timeout
    }

    pub fn amount(&self, text: &str) -> Result<Balance> {
        self.node.token().parse(text)
    }

    pub fn key(&self) -> Result<Signer> {
        self.key.clone().context(NO_KEY)
    }

    pub fn wallet(&self) -> Result<AccountId> {
        let wallet = self.key.as_ref().map(Signer::account).or(self.options.wallet);
        wallet.context("which wallet? Give --suri, --key-file or --wallet, or set INKADE_SURI")
    }

    pub fn manager(&mut self) -> Result<AccountId> {
        let hub = match self.options.manager {
            Some(hub) => hub,
            None => self.deployment.require()?.manager()?,
        };
        if self.node.code_hash(hub)?.is_none() {
            bail!("this chain has no manager at {}; after a dev node restarts, run `inkade deploy` again", Address(hub));
        }
        Ok(hub)
    }

    pub fn registry(&mut self) -> Result<AccountId> {
        let hub = self.manager()?;
        Ok(self.node.view(manager(hub).config())?.registry)
    }

    /// The newest active contract of a kind, or failing that the newest.
    pub fn game(&mut self, kind: Kind) -> Result<AccountId> {
        let hub = self.manager()?;
        let listed =
            directory(&mut self.node, hub)?.into_iter().filter(|game| game.kind == kind.name());
        let best = listed.min_by_key(|game| game.listing != Listing::Active);
        Ok(best
            .with_context(|| format!("the manager lists no {kind}; run `inkade deploy`"))?
            .contract)
    }

    pub fn burner_file(&self, hub: AccountId) -> Result<BurnerFile> {
        Ok(BurnerFile::new(
            &self.home()?.join("burners"),
            &self.node.genesis(),
            hub,
            self.wallet()?,
        ))
    }

    pub fn player(&mut self, hub: AccountId) -> Result<Player> {
        let (burner, root) = self.burner_file(hub)?.load()?.unzip();
        let mut player =
            Player { wallet: self.wallet()?, key: self.key.clone(), burner, root, manager: hub };
        player.distrust_stale_root(&mut self.node)?;
        Ok(player)
    }

    /// Sends, with the wallet's key, a call that does no harm when sent twice.
    pub fn send<T: Decode, E: Named>(
        &mut self,
        call: impl Into<Call<Result<T, E>>>,
    ) -> Result<Vec<Emitted>> {
        Ok(self.node.send(&self.key()?, call)?.outcome.events)
    }

    /// Sends the call that `prepare` gives and returns its events, unless a run that
    /// was cut off has already sent this `action` on this `subject`.
    pub fn once<T: Decode, E: Named>(
        &mut self,
        subject: &str,
        action: &str,
        prepare: impl FnOnce(&mut Node) -> Result<(Signer, Call<Result<T, E>>)>,
    ) -> Result<Vec<Emitted>> {
        let subject = format!("{} {} {subject}", self.node.genesis(), Address(self.wallet()?));
        let journal = Journal::new(&self.home()?.join("pending"), &subject, action);
        self.journal = Some(journal.clone());
        if let Some(events) = self.node.recover(&journal)? {
            self.recovered = true;
            return Ok(events);
        }
        journal.close()?;

        let (signer, call) = prepare(&mut self.node)?;
        self.node.note_next_in(Some(journal.clone()));
        let sent = self.node.send(&signer, call);
        self.node.note_next_in(None);
        if let Err(
            ChainError::Refused { .. } | ChainError::Failed(_) | ChainError::CannotAfford(_),
        ) = sent
        {
            journal.close()?;
        }
        Ok(sent?.outcome.events)
    }

    /// Notes that the user has been told the outcome.
    pub fn finish(&mut self) -> Result<()> {
        self.journal.take().map_or(Ok(()), |journal| journal.close())
    }

    fn home(&self) -> Result<PathBuf> {
        let usual = || dirs::data_dir().map(|folder| folder.join("inkade"));
        self.options.home.clone().or_else(usual).context("there is no home folder; set INKADE_HOME")
    }
}
