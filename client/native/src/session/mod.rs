//! What every command on a node starts from: the connection, the keys and the deployment.

mod channel;
mod deployment;
mod key_file;
mod migration;
mod notes;
mod options;
mod sending;

pub use channel::Opening;
pub use options::{Options, NO_KEY};
pub use sending::Done;

use crate::{
    chain::{Chain, Client, Named, Node, Signer},
    channel::BurnerFile,
    contracts::directory,
    editions::Editions,
    failure::{Code, WithCode},
    player::Player,
    site::{self, Site},
    stderr,
};
use anyhow::{anyhow, Context, Result};
use deployment::DeploymentFile;
use ink::scale::Decode;
use inkade_core::{
    address::Address,
    call::{Call, Emitted},
    contracts,
    engine::outbox::Sent,
    games::Kind,
    names::{Person, Who},
    secrets::Root,
};
use inkade_traits::{AccountId, Balance};

use std::{fs::File, path::PathBuf, time::Duration};

pub struct Session {
    pub node: Node,
    pub deployment: DeploymentFile,
    /// What there is to tell, where a screen tells it. With `None` it goes to standard error.
    pub news: Option<Vec<String>>,
    pub site: Option<Site>,
    pub options: Options,
    key: Option<Signer>,

    /// What has landed, until the user has seen the outcome.
    sent: Option<Sent<File>>,
}

fn tell(news: &mut Option<Vec<String>>, line: String) {
    match news {
        Some(news) => news.push(line),
        None => stderr::say(line),
    }
}

impl Session {
    pub fn open(mut options: Options) -> Result<Self> {
        let key = options.key()?;
        let site = options.visit_site()?;
        let mut node = options.connect()?;
        node.index = site.clone().filter(Site::has_index);
        if site
            .as_ref()
            .is_some_and(|site| !site.about.genesis.eq_ignore_ascii_case(&node.genesis()))
        {
            return Err(Code::Site
                .of(anyhow!("the site is for another chain than this node's; check --url")));
        }
        let deployment = DeploymentFile::new(options.deployment.clone(), node.genesis());
        Ok(Self { node, deployment, news: None, site, options, key, sent: None })
    }

    /// Another like this, for another thread.
    pub fn twin(&self) -> Result<Self> {
        Self::open(self.options.clone())
    }

    /// For a single command: keeps reading ahead what nearly each needs, so that it takes one wait.
    pub fn read_ahead(&mut self) {
        let filed = || self.deployment.read().ok()??.manager().ok();
        let (Some(manager), wallet) = (self.options.manager.or_else(filed), self.wallet().ok())
        else {
            return;
        };
        let burners = self.burner_file(manager).and_then(|file| file.all()).unwrap_or_default();
        let payers =
            Vec::from_iter(wallet.into_iter().chain(burners.first().map(|(key, _)| key.account())));
        self.node.keep_ahead(move |node| {
            node.ahead(move |node| node.code_hash(manager));
            node.ahead(move |node| directory(node, manager));
            node.ahead(|node| node.now());
            if let Some(wallet) = wallet {
                node.ahead(move |node| node.view(contracts::manager(manager).channel(wallet)));
                node.ahead(|node| node.prices());
                node.ahead(|node| node.runtime());
            }
            payers.iter().for_each(|&payer| node.ahead(move |node| node.balance(payer)));
        });
    }

    /// The node's URL.
    pub fn url(&self) -> &str {
        self.options.url()
    }

    pub fn require_site(&self) -> Result<Site> {
        self.site
            .clone()
            .context("this needs a site: give --site, or set INKADE_SITE")
            .code(Code::Site)
    }

    /// The wallet of a player, who at a site may be given by name.
    pub fn wallet_of(&self, who: &Who) -> Result<AccountId> {
        site::wallet_of(self.site.as_ref(), who)
    }

    /// Those of some wallets that have names at the site.
    pub fn people(&self, wallets: &[AccountId]) -> Vec<Person> {
        self.site.as_ref().map(|site| site.people(wallets)).unwrap_or_default()
    }

    /// Replaces a connection that is lost, if the node can be reached and has the same chain.
    pub fn reconnect(&mut self) {
        if let Some(node) =
            self.options.connect().ok().filter(|node| node.genesis() == self.node.genesis())
        {
            let index = self.node.index.take();
            self.node = node;
            self.node.index = index;
        }
    }

    /// How long to wait for what is expected soon.
    pub fn timeout(&self) -> Duration {
        self.node.patience()
    }

    pub fn amount(&self, text: &str) -> Result<Balance> {
        self.node.token().parse(text).code(Code::Usage)
    }

    pub fn key(&self) -> Result<Signer> {
        self.key.clone().context(NO_KEY).code(Code::Key)
    }

    pub fn wallet(&self) -> Result<AccountId> {
        let wallet = self.key.as_ref().map(Signer::account).or(self.options.wallet);
        wallet
            .context("which wallet? Give --suri, --key-file or --wallet, or set INKADE_SURI")
            .code(Code::Key)
    }

    /// Whether a manager is named, or a file that is not another chain's.
    pub fn has_deployment(&self) -> bool {
        self.options.manager.is_some() || self.deployment.is_at_hand()
    }

    pub fn manager(&mut self) -> Result<AccountId> {
        let manager = match self.options.manager {
            Some(manager) => manager,
            None => self
                .deployment
                .require()
                .and_then(|suite| suite.manager())
                .code(Code::Deployment)?,
        };
        if self.node.code_hash(manager)?.is_none() {
            let advice = "after a dev node restarts, run `inkade deploy` again";
            return Err(Code::Deployment
                .of(anyhow!("this chain has no manager at {}; {advice}", Address(manager))));
        }
        Ok(manager)
    }

    pub fn registry(&mut self) -> Result<AccountId> {
        let manager = self.manager()?;
        Ok(self.node.view(contracts::manager(manager).config())?.registry)
    }

    /// The newest active contract of a kind, or failing that the newest.
    pub fn game(&mut self, kind: Kind) -> Result<AccountId> {
        Ok(self.editions(kind.name())?.current()?.contract)
    }

    pub fn editions(&mut self, name: &str) -> Result<Editions> {
        let manager = self.manager()?;
        Ok(Editions::read(&mut self.node, manager, name)?)
    }

    pub fn burner_file(&self, manager: AccountId) -> Result<BurnerFile> {
        Ok(BurnerFile::new(
            &self.home()?.join("burners"),
            &self.node.genesis(),
            manager,
            self.wallet()?,
        ))
    }

    /// The burner in the wallet's file. A damaged file is set aside.
    pub fn burner(&mut self, manager: AccountId) -> Result<Option<(Signer, Root)>> {
        self.burner_file(manager)?.load_or_set_aside(|line| tell(&mut self.news, line))
    }

    pub fn player(&mut self, manager: AccountId) -> Result<Player> {
        let mut burner = self.burner(manager)?;
        let known = self.burner_file(manager)?.all()?;
        // The channel's burner may be one that was set aside.
        if known.len() > usize::from(burner.is_some()) {
            let channel = self.node.view(contracts::manager(manager).channel(self.wallet()?))?;
            let is_current = |(key, _): &(Signer, _)| {
                channel.is_some_and(|channel| channel.burner == key.account())
            };
            burner = known.into_iter().find(is_current).or(burner);
        }
        let (burner, root) = burner.unzip();
        let mut player =
            Player { wallet: self.wallet()?, key: self.key.clone(), burner, root, manager };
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

    pub fn home(&self) -> Result<PathBuf> {
        self.options.home()
    }
}
