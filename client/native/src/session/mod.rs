//! What every command on a node starts from: the connection, the keys and the deployment.

mod channel;
mod deployment;
mod key_file;
mod notes;
mod options;
mod outbox;
mod wire;

pub use channel::Opening;
pub use options::{Options, NO_KEY};
pub use outbox::TooLate;

use inkade_core::{address::Address, call::{Call, Emitted, Outcome}, contracts, secrets::Root, once::{Landed, Subject, Verb, Request}};
use crate::{chain::{Chain, Client, Named, Node, Signer}, channel::BurnerFile, editions::Editions, failure::{Code, WithCode}, games::Kind, player::Player, site::Site, stderr};
use anyhow::{anyhow, bail, Context, Result};
use deployment::DeploymentFile;
use ink::scale::{Decode, Encode};
use inkade_traits::{AccountId, Balance, GameId};
use notes::{Lock, Notes};
use outbox::{Outbox, Sent};
use std::{path::PathBuf, time::Duration};
use wire::{NodeWire, Prepare, Work};

pub struct Session {
    pub node: Node,
    pub deployment: DeploymentFile,
    /// What there is to tell, where a screen tells it. With `None` it goes to standard error.
    pub news: Option<Vec<String>>,
    pub site: Option<Site>,
    pub options: Options,
    key: Option<Signer>,
    /// The player that was last asked for, whose burner may need help with a dear call.
    payer: Option<Player>,
    /// What has landed, until the user has seen the outcome.
    sent: Option<Sent>,
}

/// What came of an action.
pub struct Done {
    /// The game that it made or joined.
    pub game: Option<GameId>,
    /// What it cost, unless an earlier run sent it.
    pub cost: Option<Outcome>,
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
        let node = options.connect()?;
        if site
            .as_ref()
            .is_some_and(|site| !site.about.genesis.eq_ignore_ascii_case(&node.genesis()))
        {
            return Err(Code::Site
                .of(anyhow!("the site is for another chain than this node's; check --url")));
        }
        let deployment = DeploymentFile::new(options.deployment.clone(), node.genesis());
        Ok(Self { node, deployment, news: None, site, options, key, payer: None, sent: None })
    }

    /// Another like this, with a connection of its own.
    pub fn twin(&self) -> Result<Self> {
        Self::open(self.options.clone())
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
        Ok(self.editions(kind)?.current()?.contract)
    }

    pub fn editions(&mut self, kind: Kind) -> Result<Editions> {
        let manager = self.manager()?;
        Ok(Editions::read(&mut self.node, manager, kind)?)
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
        Ok(self.payer.insert(player).clone())
    }

    /// Sends, with the wallet's key, a call that does no harm when sent twice.
    pub fn send<T: Decode, E: Named>(
        &mut self,
        call: impl Into<Call<Result<T, E>>>,
    ) -> Result<Vec<Emitted>> {
        Ok(self.node.send(&self.key()?, call)?.outcome.events)
    }

    /// Brings a wish about with the call that `prepare` gives, unless an earlier run has.
    /// `kind` is that of the wish's contract, if it is a game.
    pub fn once(&mut self, kind: Option<Kind>, request: Request, prepare: Prepare) -> Result<Done> {
        self.bring_about(kind, request, Work::Call(prepare))
    }

    /// Sends an amount from the wallet, unless an earlier run has.
    pub fn transfer(&mut self, to: AccountId, amount: Balance) -> Result<Done> {
        let what = format!("{} to {}", self.node.token().show(amount), Address(to));
        let effect = |_: &[u8]| Some((b"transfer", amount).encode());
        let key = self.key()?;
        let work = Work::Transfer { key: &key, to, amount };
        self.bring_about(None, Request::new(Subject::new(to, Verb::Fund), what, &effect), work)
    }

    fn bring_about(&mut self, kind: Option<Kind>, mut request: Request, work: Work) -> Result<Done> {
        // An action that failed after it landed is from here on owed to its retry.
        self.sent = None;
        request.request_id = self.options.request_id.take();
        let game = kind.map(|kind| (kind, request.subject.contract.0));
        let (sent, signed) = self.with_outbox(game, work, |outbox, wire| {
            Ok((outbox.send(wire, &request)?, wire.signed.take()))
        })?;
        if sent.is_recovered {
            tell(
                &mut self.news,
                "An earlier run did this already, so it was not sent again.".into(),
            );
        }
        let done = Done { game: sent.landed.game, cost: signed.map(|(_, cost)| cost) };
        self.sent = Some(sent);
        Ok(done)
    }

    /// Settles what earlier runs sent to the channel, and keeps other programs from it until the lock is dropped.
    fn settle_channel(&mut self, manager: AccountId) -> Result<Lock> {
        let request =
            Request::new(Subject::new(manager, Verb::Close), "the closing of the channel".into(), &|_| {
                None
            });
        self.with_outbox(
            None,
            Work::Call(&mut |_| bail!("there is nothing to sign")),
            |outbox, wire| outbox.settle(wire, &request),
        )
    }

    /// Whether `--request-id` was given, and no action has taken it.
    pub fn has_unused_request_id(&self) -> bool {
        self.options.request_id.is_some()
    }

    /// An action that has landed, while the user is yet to be told.
    pub fn untold(&self) -> Option<Landed> {
        self.sent.as_ref().map(|sent| sent.landed)
    }

    /// Notes that the user has been told the outcome.
    pub fn finish(&mut self) -> Result<()> {
        self.sent.take().map_or(Ok(()), |sent| self.outbox()?.finish(sent))
    }

    fn outbox(&self) -> Result<Outbox> {
        let owner = format!("{} {}", self.node.genesis(), Address(self.wallet()?));
        Ok(Outbox(Notes::new(&self.home()?, &owner)))
    }

    fn with_outbox<T>(
        &mut self,
        game: Option<(Kind, AccountId)>,
        work: Work,
        action: impl FnOnce(&Outbox, &mut NodeWire) -> Result<T>,
    ) -> Result<T> {
        let outbox = self.outbox()?;
        let mut wire = NodeWire {
            wallet: self.wallet()?,
            burners: self.home()?.join("burners"),
            patience: self.options.timeout,
            node: &mut self.node,
            key: self.key.as_ref(),
            payer: self.payer.as_ref(),
            game,
            work,
            tell: &mut |line| tell(&mut self.news, line),
            signed: None,
        };
        action(&outbox, &mut wire)
    }

    pub fn home(&self) -> Result<PathBuf> {
        self.options.home()
    }
}
