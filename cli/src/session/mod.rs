//! What every command on a node starts from: the connection, the keys and the deployment.

mod deployment;
mod options;

pub use options::{Options, NO_KEY};

use crate::{
    chain::{
        node::Journal, Address, Call, Chain, ChainError, Client, Emitted, Named, Node, Signer,
    },
    channel::BurnerFile,
    contracts::{directory, manager},
    games::Kind,
    player::Player,
};
use anyhow::{bail, Context, Result};
use deployment::DeploymentFile;
use ink::scale::Decode;
use inkade_core::call::AnyCall;
use inkade_traits::{AccountId, Balance, Listing};
use std::{path::PathBuf, time::Duration};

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
    pub fn once(
        &mut self,
        subject: &str,
        action: &str,
        prepare: impl FnOnce(&mut Node) -> Result<(Signer, AnyCall)>,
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
        let sent = self.node.send_any(&signer, &call);
        self.node.note_next_in(None);
        if let Err(
            ChainError::Refused { .. } | ChainError::Failed(_) | ChainError::CannotAfford(_),
        ) = sent
        {
            journal.close()?;
        }
        Ok(sent?.events)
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
