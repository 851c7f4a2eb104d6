//! A session's actions, each sent once by the engine's [`Outbox`].

use super::{migration::migrate, notes::Notes, tell, Session};
use crate::{
    chain::{block_on, Chain, Host, Node},
    games::ReadGame,
    player::Player,
    secrets::random,
};
use anyhow::{Context, Result};
use ink::scale::Encode;
use inkade_core::{
    address::Address,
    call::Outcome,
    due::GameRef,
    engine::{
        outbox::{Outbox, Signed},
        seating::Seating,
        settings::Change,
        Payload, Task,
    },
    error::ChainError,
    games::Kind,
    once::{Landed, Request, Subject, Verb},
};
use inkade_traits::{AccountId, Balance, GameId};
use std::fs::File;

/// What came of an action.
pub struct Done {
    /// The game that it made or joined.
    pub game: Option<GameId>,
    /// What it cost, unless an earlier run sent it.
    pub cost: Option<Outcome>,
}

impl Session {
    /// Brings a request about, unless an earlier run has. `prepare` gives its task, and is asked
    /// again if the nonce is lost. `kind` is that of its contract, if that is a game.
    pub fn once(
        &mut self,
        player: &Player,
        kind: Option<Kind>,
        request: Request,
        prepare: &mut dyn FnMut(&mut dyn Chain) -> Result<Task>,
    ) -> Result<Done> {
        self.bring_about(kind, request, &mut |node| {
            let task = prepare(&mut *node.chain())?;
            block_on(Signed::task(node, &player.keys(), task))
        })
    }

    /// Takes a seat, unless an earlier run has, and lends it to the burner if the wallet had to
    /// take it. It tells the game, and what that cost.
    pub fn sit(&mut self, player: &Player, seating: &Seating) -> Result<(GameId, Option<Outcome>)> {
        let Seating { kind, contract, .. } = *seating;
        let request = seating.request(&self.node.token());
        let Done { game, cost } =
            self.stake(player, Some(kind), seating.stake, request, &mut |chain| {
                block_on(seating.task(&Host::new(chain), player, &mut random))
            })?;
        let id = game.context("no seat was taken")?;
        let table = kind.table(&mut self.node, contract, id).map_err(Into::into);
        if let Err(error) = table.and_then(|table| {
            player.lend_new_seat(&mut self.node, GameRef { contract, id }, &table)
        }) {
            tell(
                &mut self.news,
                format!(
                    "The wallet will sign the moves, as the burner did not get the seat: {error:#}"
                ),
            );
        }
        Ok((id, cost))
    }

    /// Like [`once`](Self::once), for a call that sends an amount. If it fails, what the burner has
    /// drawn for it goes back to the wallet.
    pub fn stake(
        &mut self,
        player: &Player,
        kind: Option<Kind>,
        amount: Balance,
        request: Request,
        prepare: &mut dyn FnMut(&mut dyn Chain) -> Result<Task>,
    ) -> Result<Done> {
        let burner = player.burner.as_ref().filter(|_| amount > 0);
        let held = burner.map(|burner| self.node.balance(burner.account())).transpose()?;
        // A run that was cut off may have drawn the stake already.
        let held = held.map(|held| held.checked_sub(amount).unwrap_or(held));
        let done = self.once(player, kind, request, prepare);
        // While the outcome is unknown, the stake may still be needed.
        let has_failed = done
            .as_ref()
            .is_err_and(|error| !error.downcast_ref().is_some_and(ChainError::is_connection));
        if let Some(Err(error)) = held.filter(|_| has_failed).map(|it| self.give_back(player, it)) {
            let advice = "`inkade channel close` brings it back";
            tell(
                &mut self.news,
                format!("The burner may still have the stake, and {advice}: {error:#}"),
            );
        }
        done
    }

    /// Sends the wallet what its burner has drawn for a seat that it did not get.
    fn give_back(&mut self, player: &Player, held_before: Balance) -> Result<()> {
        let keys = player.keys();
        let surplus = |node: &Host<Node>| block_on(keys.surplus(node, held_before));
        let Some((_, amount)) = surplus(&Host::new(&mut self.node))? else { return Ok(()) };
        let amount = self.node.token().show(amount);
        let what = format!("{amount} back to the wallet");
        let request = Request::new(Subject::new(player.wallet, Verb::Fund), what, Vec::new());
        self.bring_about(None, request, &mut |node| {
            let (burner, amount) = surplus(node)?.context("another command has staked it")?;
            Ok(block_on(Signed::plain(node, burner, Payload::Transfer(player.wallet, amount)))?)
        })?;
        tell(&mut self.news, format!("The {amount} drawn for the stake went back to the wallet."));
        self.finish()
    }

    /// Changes some of a contract's settings, and undoes no other change.
    pub fn configure(&mut self, change: Change) -> Result<()> {
        let owner = self.key()?;
        block_on(change.send(&Host::new(&mut self.node), &owner))
    }

    /// Sends an amount from the wallet, unless an earlier run has.
    pub fn transfer(&mut self, to: AccountId, amount: Balance) -> Result<Done> {
        let what = format!("{} to {}", self.node.token().show(amount), Address(to));
        let request =
            Request::new(Subject::new(to, Verb::Fund), what, (b"transfer", amount).encode());
        let key = self.key()?;
        self.bring_about(None, request, &mut |node| {
            Ok(block_on(Signed::plain(node, &key, Payload::Transfer(to, amount)))?)
        })
    }

    fn bring_about(
        &mut self,
        kind: Option<Kind>,
        mut request: Request,
        sign: &mut dyn FnMut(&Host<Node>) -> Result<Signed>,
    ) -> Result<Done> {
        // An action that failed after it landed is from here on owed to its retry.
        self.sent = None;
        request.request_id = self.options.request_id.take();
        let sent = self.with_outbox(kind, |outbox| {
            migrate(
                &mut outbox.node.chain(),
                outbox.store,
                outbox.wallet,
                request.subject.is_stake(),
            )?;
            block_on(outbox.send(&request, async || sign(outbox.node)))
        })?;
        if sent.is_recovered {
            tell(
                &mut self.news,
                "An earlier run did this already, so it was not sent again.".into(),
            );
        }
        let sent = self.sent.insert(sent);
        Ok(Done { game: sent.landed.game, cost: sent.cost.take() })
    }

    /// Settles what earlier runs sent to the channel, and keeps other programs from it until the
    /// file that it gives is closed.
    pub(super) fn settle_channel(&mut self, manager: AccountId) -> Result<File> {
        let request = Request::new(
            Subject::new(manager, Verb::Close),
            "the closing of the channel".into(),
            Vec::new(),
        );
        self.with_outbox(None, |outbox| {
            migrate(&mut outbox.node.chain(), outbox.store, outbox.wallet, false)?;
            block_on(outbox.settle(&request))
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
        let Some(sent) = self.sent.take() else { return Ok(()) };
        self.with_outbox(None, |outbox| block_on(outbox.finish(sent)))
    }

    fn with_outbox<T>(
        &mut self,
        kind: Option<Kind>,
        action: impl FnOnce(Outbox<Host<Node>, Notes>) -> Result<T>,
    ) -> Result<T> {
        let wallet = self.wallet()?;
        let store = &Notes::new(
            self.home()?,
            &self.node.genesis(),
            wallet,
            self.key.clone(),
            &mut self.news,
        );
        action(Outbox { node: &Host::new(&mut self.node), store, wallet, kind })
    }
}
