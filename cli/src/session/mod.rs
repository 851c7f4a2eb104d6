//! What every command on a node starts from: the connection, the keys and the deployment.

mod deployment;
mod notes;
mod options;
mod outbox;
mod wire;

pub use options::{Options, NO_KEY};
pub use outbox::TooLate;

use crate::{
    chain::{Address, Call, Chain, Client, Emitted, Named, Node, Outcome, Signer},
    channel::BurnerFile,
    contracts::{directory, manager},
    games::Kind,
    player::Player,
    secrets::Root,
    stderr,
};
use anyhow::{bail, Context, Result};
use deployment::DeploymentFile;
use ink::scale::Decode;
use inkade_core::once::{Landed, Subject, Verb, Wish};
use inkade_traits::{AccountId, Balance, GameId, Listing};
use notes::{Lock, Notes};
use outbox::{Outbox, Sent};
use std::{path::PathBuf, time::Duration};
use wire::{NodeWire, Prepare};

pub struct Session {
    pub node: Node,
    pub deployment: DeploymentFile,
    /// What there is to tell, where a screen tells it. With `None` it goes to standard error.
    pub news: Option<Vec<String>>,
    options: Options,
    key: Option<Signer>,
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
    pub fn open(options: Options) -> Result<Self> {
        let key = options.key()?;
        let node = options.connect()?;
        let deployment = DeploymentFile::new(options.deployment.clone(), node.genesis());
        Ok(Self { node, deployment, news: None, options, key, sent: None })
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

    /// The burner in the wallet's file. A damaged file is set aside.
    pub fn burner(&mut self, hub: AccountId) -> Result<Option<(Signer, Root)>> {
        self.burner_file(hub)?.load_or_set_aside(|line| tell(&mut self.news, line))
    }

    pub fn player(&mut self, hub: AccountId) -> Result<Player> {
        let mut burner = self.burner(hub)?;
        let known = self.burner_file(hub)?.all()?;
        // The channel's burner may be one that was set aside.
        if known.len() > usize::from(burner.is_some()) {
            let channel = self.node.view(manager(hub).channel(self.wallet()?))?;
            let is_current = |(key, _): &(Signer, _)| {
                channel.is_some_and(|channel| channel.burner == key.account())
            };
            burner = known.into_iter().find(is_current).or(burner);
        }
        let (burner, root) = burner.unzip();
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

    /// Brings a wish about with the call that `prepare` gives, unless an earlier run has.
    /// `kind` is that of the wish's contract, if it is a game.
    pub fn once(&mut self, kind: Option<Kind>, mut wish: Wish, prepare: Prepare) -> Result<Done> {
        // An action that failed after it landed is from here on owed to its retry.
        self.sent = None;
        wish.request_id = self.options.request_id.take();
        let game = kind.map(|kind| (kind, wish.subject.contract.0));
        let (sent, signed) = self.with_outbox(game, prepare, |outbox, wire| {
            Ok((outbox.send(wire, &wish)?, wire.signed.take()))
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
    pub fn settle_channel(&mut self, hub: AccountId) -> Result<Lock> {
        let wish =
            Wish::new(Subject::new(hub, Verb::Close), "the closing of the channel".into(), &|_| {
                None
            });
        self.with_outbox(None, &mut |_| bail!("there is nothing to sign"), |outbox, wire| {
            outbox.settle(wire, &wish)
        })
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
        prepare: Prepare,
        action: impl FnOnce(&Outbox, &mut NodeWire) -> Result<T>,
    ) -> Result<T> {
        let outbox = self.outbox()?;
        let mut wire = NodeWire {
            wallet: self.wallet()?,
            burners: self.home()?.join("burners"),
            patience: self.options.timeout,
            node: &mut self.node,
            key: self.key.as_ref(),
            game,
            prepare,
            tell: &mut |line| tell(&mut self.news, line),
            signed: None,
        };
        action(&outbox, &mut wire)
    }

    fn home(&self) -> Result<PathBuf> {
        let usual = || dirs::data_dir().map(|folder| folder.join("inkade"));
        self.options.home.clone().or_else(usual).context("there is no home folder; set INKADE_HOME")
    }
}
