//! Which of a wallet's keys signs a call, and how a burner gets the money for it.

use super::{sending, Key, Node, Payload, Reader, Sender};
use crate::{
    address::Address,
    call::{AnyCall, Outcome},
    contracts::{game, manager},
    due::{seat_of, DueCall, Fresh, GameRef},
    error::ChainError,
    float::{self, Outlay},
    secrets::Secrets,
};
use anyhow::{Context, Result};
use inkade_table::{Game, Table};
use inkade_traits::{AccountId, Balance, SessionKey, Timestamp};
use manager::Channel;

/// How often a burner draws for one call that it cannot afford.
const RESCUES: usize = 2;

/// Which keys may sign a call.
#[derive(Clone, Debug)]
pub enum Right {
    /// The wallet alone.
    Wallet,
    /// The wallet or its channel's burner, as it takes a seat with this stake.
    Sit(Balance),
    /// The wallet, or the key of its seat at this table.
    Seat(Box<Table>),
    /// Any key that can pay.
    Anyone,
}

impl Right {
    /// That of the wallet's seat at a table.
    pub fn seat(table: &Table) -> Self {
        Self::Seat(table.clone().into())
    }
}

/// A call, and what it takes to send it.
#[derive(Clone, Debug)]
pub struct Task {
    /// The call.
    pub call: AnyCall,
    /// Who may sign it.
    pub right: Right,
    /// A deadline that its dry run must see as passed.
    pub after: Option<Timestamp>,
}

impl Task {
    /// One that waits for no deadline.
    pub fn new(call: AnyCall, right: Right) -> Self {
        Self { call, right, after: None }
    }

    /// The task of what is due at a table.
    pub fn due(
        due: DueCall,
        game_ref: GameRef,
        table: &Table,
        secrets: &dyn Secrets,
        fresh: Fresh,
    ) -> Result<Self> {
        let right = if due.needs_seat { Right::seat(table) } else { Right::Anyone };
        let after = due.after_deadline.then_some(table.deadline);
        Ok(Self { call: due.call(game_ref, secrets, fresh)?, right, after })
    }
}

/// Only the wallet could sign, and its key is not at hand.
#[derive(Debug, thiserror::Error)]
#[error("this needs the key of {wallet}, as {why}")]
pub struct NeedsWallet {
    /// The wallet.
    pub wallet: Address,
    /// Why no burner will do.
    pub why: &'static str,
}

/// A wallet, and those of its keys that are at hand.
#[derive(Clone, Debug)]
pub struct Keys<K> {
    /// The wallet.
    pub wallet: AccountId,
    /// The wallet's own key.
    pub key: Option<K>,
    /// Its burners, first the one that it uses now. An earlier one may still hold a seat.
    pub burners: Vec<K>,
    /// The manager that has its channel.
    pub manager: AccountId,
}

impl<K: Key> Keys<K> {
    /// The wallet's own key, which is needed for this reason.
    pub fn own(&self, why: &'static str) -> Result<K> {
        Ok(self.key.clone().ok_or(NeedsWallet { wallet: Address(self.wallet), why })?)
    }

    fn burner(&self, account: AccountId) -> Option<&K> {
        self.burners.iter().find(|burner| burner.account() == account)
    }

    /// The wallet's channel, if it has not expired and its burner is at hand.
    pub async fn channel(&self, chain: &impl Reader) -> Result<Option<Channel>> {
        if self.burners.is_empty() {
            return Ok(None);
        }
        let channel = chain.view(manager(self.manager).channel(self.wallet)).await?;
        let now = chain.now().await?;
        Ok(channel
            .filter(|channel| self.burner(channel.burner).is_some() && now < channel.expires_at))
    }

    /// A key that has a right: the burner if it can raise the money, and otherwise the wallet.
    pub async fn signer(&self, chain: &impl Sender<Key = K>, right: &Right) -> Result<K> {
        let (burner, outlay, why) = match right {
            Right::Wallet => return self.own("only the wallet itself may do this"),
            Right::Sit(stake) => {
                let burner = self.channel(chain).await?.and_then(|it| self.burner(it.burner));
                (burner, Outlay::Seat(*stake), "it has no working channel on this computer")
            }
            Right::Seat(table) => {
                let (now, seat) = (chain.now().await?, seat_of(self.wallet, table));
                // An opponent can name our burner as the key of their own seat.
                let holds =
                    |key: &&K| table.seat_of(&key.account(), now).is_ok_and(|it| Some(it) == seat);
                (
                    self.burners.iter().find(holds),
                    Outlay::Call,
                    "its burner does not hold its seat in this game",
                )
            }
            Right::Anyone => {
                (self.burners.first(), Outlay::Call, "it has no burner on this computer")
            }
        };
        let Some(burner) = burner else { return self.own(why) };
        // With no other key, only a dry run should keep a player from moving.
        if self.refuel(chain, burner, outlay).await? || outlay == Outlay::Call && self.key.is_none()
        {
            return Ok(burner.clone());
        }
        self.own("its burner cannot draw enough from the channel today")
    }

    /// A key that may send a task, once a dry run can see that its deadline has passed.
    pub async fn signer_for(&self, chain: &impl Sender<Key = K>, task: &Task) -> Result<K> {
        let signer = self.signer(chain, &task.right).await?;
        if let Some(deadline) = task.after {
            chain.catch_up(&signer, deadline).await?;
        }
        Ok(signer)
    }

    /// Fills a burner that is low, and tells whether it then has enough.
    async fn refuel(
        &self,
        chain: &impl Sender<Key = K>,
        burner: &K,
        outlay: Outlay,
    ) -> Result<bool> {
        let prices = chain.prices().await?;
        let mut held = chain.balance(burner.account()).await?;
        let channel = if outlay.is_low(held, &prices) { self.channel(chain).await? } else { None };
        let Some(channel) = channel.filter(|channel| channel.burner == burner.account()) else {
            return Ok(held >= outlay.least(&prices));
        };
        let mut calls = manager(self.manager);
        let allowed = outlay.draw(held, &prices, &channel, chain.now().await?);
        if let Some(amount) = allowed {
            if fund(chain, burner, AnyCall::new(calls.draw(amount))).await? {
                return Ok(true);
            }
        }
        // An empty burner cannot pay for drawing, so the wallet fills it. That goes round the
        // allowance, which only a person may decide.
        let wallet = self.key.as_ref().filter(|key| allowed.is_some() || key.is_prompted());
        let amount = channel.balance.min(prices.float());
        if let Some(wallet) =
            wallet.filter(|_| held < prices.least() && amount >= prices.float() / 2)
        {
            if fund(chain, wallet, AnyCall::new(calls.refill(amount))).await? {
                held += amount;
                let rest = outlay.draw(held, &prices, &channel, chain.now().await?);
                if let Some(rest) = rest.filter(|_| held < outlay.least(&prices)) {
                    return fund(chain, burner, AnyCall::new(calls.draw(rest))).await;
                }
            }
        }
        Ok(held >= outlay.least(&prices))
    }

    /// Has a prompted wallet send a float to the burner of its seat, if both that and its channel are
    /// empty. So it is asked once, and not for each move.
    pub async fn endow(&self, node: &impl Node<Key = K>, right: &Right) -> Result<()> {
        let (Some(wallet), Right::Seat(table)) =
            (self.key.as_ref().filter(|key| key.is_prompted()), right)
        else {
            return Ok(());
        };
        let Some(Channel { burner, balance, .. }) = self.channel(node).await? else {
            return Ok(());
        };
        let (prices, seat) = (node.prices().await?, table.seat_of(&burner, node.now().await?).ok());
        let is_dry = balance < prices.float() / 2 && node.balance(burner).await? < prices.least();
        if is_dry && seat.is_some() && seat == seat_of(self.wallet, table) {
            sending::send(node, wallet, Payload::Transfer(burner, prices.float())).await?;
        }
        Ok(())
    }

    /// The burner, and what it should [give back](float::surplus) to the wallet, if anything. A
    /// stake passes through it, and must not stay there when the seat is not taken.
    pub async fn surplus(
        &self,
        chain: &impl Reader,
        kept: Balance,
    ) -> Result<Option<(&K, Balance)>> {
        let Some(burner) = self.burners.first() else { return Ok(None) };
        let held = chain.balance(burner.account()).await?;
        Ok(float::surplus(held, kept, &chain.prices().await?).map(|amount| (burner, amount)))
    }

    /// Does something that a key pays for. If that is a burner and it cannot, it draws more, and
    /// after that the wallet pays.
    pub async fn paying<T>(
        &self,
        chain: &impl Sender<Key = K>,
        signer: &K,
        mut attempt: impl AsyncFnMut(&K) -> Result<T, ChainError>,
    ) -> Result<T> {
        let mut signer = signer;
        let mut draws = 0;
        loop {
            let error = match attempt(signer).await {
                Err(error @ ChainError::CannotAfford(_))
                    if self.burner(signer.account()).is_some() =>
                {
                    error
                }
                outcome => return Ok(outcome?),
            };
            let channel = self.channel(chain).await?;
            let channel = channel.filter(|it| draws < RESCUES && it.burner == signer.account());
            let (prices, now) = (chain.prices().await?, chain.now().await?);
            let draw = channel.and_then(|channel| float::rescue(&prices, &channel, now));
            match draw.map(|amount| AnyCall::new(manager(self.manager).draw(amount))) {
                Some(draw) if fund(chain, signer, draw.clone()).await? => draws += 1,
                _ => signer = self.key.as_ref().ok_or(error)?,
            }
        }
    }

    /// Sends a task with no note of it, which suits what does no harm when sent twice.
    pub async fn run(&self, chain: &impl Sender<Key = K>, task: &Task) -> Result<Outcome> {
        let signer = self.signer_for(chain, task).await?;
        let send = async |key: &K| task.call.check(chain.submit(key, &task.call.raw).await?);
        self.paying(chain, &signer, send).await
    }

    /// The task that gives the wallet's seat to the channel's burner until the channel expires,
    /// if there is such a burner.
    pub async fn lending(
        &self,
        chain: &impl Reader,
        GameRef { contract, id }: GameRef,
    ) -> Result<Option<Task>> {
        Ok(self.channel(chain).await?.map(|Channel { burner, expires_at, .. }| {
            let key = Some(SessionKey { account: burner, expires_at });
            Task::new(AnyCall::new(game(contract).set_seat_key(id, key)), Right::Wallet)
        }))
    }
}

/// Moves money from the channel to its burner, and tells whether that could be done.
async fn fund<S: Sender>(chain: &S, key: &S::Key, call: AnyCall) -> Result<bool> {
    match chain.submit(key, &call.raw).await.and_then(|outcome| call.check(outcome)) {
        Ok(_) => Ok(true),
        Err(ChainError::Refused { .. } | ChainError::CannotAfford(_)) => Ok(false),
        Err(error @ ChainError::Unsigned(_)) => Err(error.into()),
        Err(error) => Err(error).context("cannot refuel the burner"),
    }
}
