//! One chain's worth of calls, each checked against the model.

use crate::{
    model::{GameRef, Model, Pot},
    Bundles, Tally,
};
use ::gangwars::GangwarsView;
use ::rhascau::{Presence, RhascauView};
use ::solitaire::SolitaireView;
use anyhow::{bail, ensure, Context, Result};
use fastrand::Rng;
use inkade_core::{
    address::bytes,
    call::{Call, RawCall},
    contracts::{duel, gangwars, rhascau, solitaire},
    games::Kind,
    secrets::{Root, WALLET_LABEL},
};
use inkade_native::{
    chain::{Client, Embedded, Signer, TOKEN},
    deploy::{self, Suite},
};
use inkade_table::{
    duel::{Duel, DuelView},
    Table,
};
use inkade_traits::AccountId;
use std::collections::BTreeMap;

/// How many wallets there are. The first is the owner. Each has a burner, and two strangers follow.
pub const WALLETS: usize = 8;

pub struct Actor {
    pub key: Signer,
    pub account: AccountId,
    pub root: Root,
}

#[derive(Clone)]
pub enum State {
    Duel(DuelView),
    Rhascau(RhascauView),
    Solitaire(SolitaireView),
    Gangwars(GangwarsView),
}

impl State {
    pub fn table(&self) -> &Table {
        match self {
            Self::Duel(DuelView { table, .. })
            | Self::Rhascau(RhascauView { table, .. })
            | Self::Solitaire(SolitaireView { table, .. })
            | Self::Gangwars(GangwarsView { table, .. }) => table,
        }
    }
}

/// What a call means for the model, if it succeeds.
#[derive(Clone, Copy, Debug)]
pub enum Effect {
    Nothing,
    Create {
        sits: bool,
    },
    Join,
    Leave,
    /// Only a seat's wallet or key may do it.
    AsSeat,
    /// Only the owner may do it.
    AsOwner,
    Accept,
    CarryOn,
    Report,
    Configure {
        fee_bps: u16,
        account: AccountId,
    },
    Withdraw,
    /// The value goes into a wallet's channel, and so much of it on to the burner.
    Channel {
        wallet: usize,
        to_burner: u128,
    },
    Close,
}

/// A call, who sends it, and the game that it is about.
#[derive(Debug)]
pub struct Attempt {
    pub caller: usize,
    pub raw: RawCall,
    pub id: Option<u32>,
    pub effect: Effect,
}

impl Attempt {
    pub fn new<R: ink::scale::Decode>(
        caller: usize,
        call: impl Into<Call<R>>,
        effect: Effect,
    ) -> Self {
        Self { caller, raw: call.into().raw, id: None, effect }
    }

    pub fn paying(mut self, amount: u128) -> Self {
        if let RawCall::Call { value, .. } = &mut self.raw {
            *value = amount;
        }
        self
    }
}

pub struct Episode<'a> {
    pub chain: Embedded,
    pub rng: Rng,
    pub actors: &'a [Actor],
    pub bundles: &'a Bundles,
    pub suite: Suite,
    pub model: Model,
    pub managers: Vec<AccountId>,
    /// Each game contract, with its kind and its manager.
    pub contracts: Vec<(AccountId, Kind, AccountId)>,
    /// Each game, as its contract last showed it.
    pub games: BTreeMap<GameRef, State>,
    pub tally: &'a mut Tally,
    /// The chain's fingerprint, if nothing has changed since it was taken.
    pub fingerprint: Option<u64>,
}

pub fn actors() -> Vec<Actor> {
    let actor = |number| {
        let key = Signer::named(&format!("Actor {number}"));
        Actor { account: key.account(), root: Root::derive(&key, WALLET_LABEL), key }
    };
    (0..2 * WALLETS + 2).map(actor).collect()
}

impl<'a> Episode<'a> {
    pub fn new(
        seed: u64,
        actors: &'a [Actor],
        bundles: &'a Bundles,
        tally: &'a mut Tally,
    ) -> Result<Self> {
        let mut chain = Embedded::default();
        let mut model = Model::default();
        actors.iter().for_each(|actor| chain.set_balance(bytes(actor.account), 1_000_000 * TOKEN));
        let suite = deploy::fresh(&mut chain, &actors[0].key)?;
        model.balances.extend(
            actors
                .iter()
                .map(|actor| (actor.account, chain.free_balance(bytes(actor.account)) as i128)),
        );
        let (managers, contracts, games) = Default::default();
        let mut episode = Self {
            chain,
            rng: Rng::with_seed(seed),
            actors,
            bundles,
            suite,
            model,
            managers,
            contracts,
            games,
            tally,
            fingerprint: None,
        };
        episode.replace_manager()?;
        Ok(episode)
    }

    pub fn index_of(&self, account: AccountId) -> Option<usize> {
        self.actors.iter().position(|actor| actor.account == account)
    }

    pub fn kind_of(&self, contract: AccountId) -> (Kind, AccountId) {
        self.contracts
            .iter()
            .find(|entry| entry.0 == contract)
            .map(|entry| (entry.1, entry.2))
            .expect("it is a game")
    }

    /// Sends a call, checks all that must hold after it, and tells whether it succeeded.
    pub fn send(&mut self, attempt: &Attempt) -> Result<bool> {
        self.try_send(attempt).with_context(|| format!("after {attempt:02x?}"))
    }

    fn try_send(&mut self, attempt: &Attempt) -> Result<bool> {
        let RawCall::Call { contract, value, data } = attempt.raw.clone() else {
            bail!("not a message")
        };
        let caller = self.actors[attempt.caller].account;
        let before = self.fingerprint.take().unwrap_or_else(|| self.chain.fingerprint());
        let outcome = self
            .chain
            .call(bytes(caller), bytes(contract), value, data)
            .map_err(|failure| anyhow::Error::msg(failure.reason))
            .context("the call trapped")?;
        self.tally.calls += 1;
        match (&outcome.output[..], outcome.reverted) {
            ([0, 1, ..], true) => {
                ensure!(self.chain.fingerprint() == before, "a refused call changed something");
                self.fingerprint = Some(before);
                self.tally.refused += 1;
            }
            ([0, 0, answer @ ..], false) => {
                *self.model.balances.entry(caller).or_default() -= outcome.deposit;
                self.model.transfer(caller, contract, value as i128);
                let created = || Some(u32::from_le_bytes(answer.try_into().ok()?));
                let id = if matches!(attempt.effect, Effect::Create { .. }) {
                    created()
                } else {
                    attempt.id
                };
                self.apply(attempt, (contract, id.unwrap_or(0)), value as i128)?;
                if let Some(id) = id {
                    self.observe((contract, id))?;
                }
            }
            _ => bail!("the answer is neither a success nor a named error: {outcome:?}"),
        }
        self.audit().map(|()| !outcome.reverted)
    }

    fn apply(
        &mut self,
        &Attempt { caller: index, effect, .. }: &Attempt,
        game_ref: GameRef,
        value: i128,
    ) -> Result<()> {
        let contract = game_ref.0;
        let caller = self.actors[index].account;
        let now = self.chain.time();
        let table = self.games.get(&game_ref).map(State::table);
        let seats = table.iter().flat_map(|table| &table.seats).map(|seat| seat.player);
        let acts_for = seats.clone().find(|p| {
            p.wallet == caller
                || p.key.is_some_and(|key| key.account == caller && now < key.expires_at)
        });
        let acts_for =
            || acts_for.map(|player| player.wallet).context("a stranger acted for a seat");
        ensure!(
            index == 0 || !matches!(effect, Effect::AsOwner | Effect::Configure { .. }),
            "a stranger acted as the owner"
        );
        match effect {
            Effect::Nothing | Effect::AsOwner => {}
            Effect::AsSeat => _ = acts_for()?,
            Effect::Create { .. } | Effect::Join => {
                let wallet = self.actors[self.wallet_of(index, self.kind_of(contract).1)].account;
                let fee_bps = self.model.fees[&contract].0;
                let pot =
                    self.model.pots.entry(game_ref).or_insert(Pot { fee_bps, ..Pot::default() });
                pot.stakes.extend(
                    (!matches!(effect, Effect::Create { sits: false })).then_some((wallet, value)),
                );
            }
            Effect::Leave | Effect::CarryOn => {
                let wallet = acts_for()?;
                self.model.refund(game_ref, wallet);
                let pot = self.model.pots.get_mut(&game_ref).context("the game had ended")?;
                pot.dealer = None;
                pot.stakes.retain(|seat| seat.0 != wallet || matches!(effect, Effect::CarryOn));
            }
            Effect::Accept => {
                self.model.pots.get_mut(&game_ref).context("the game had ended")?.dealer =
                    Some(caller)
            }
            Effect::Report => {
                ensure!(self.tally.reported.insert(game_ref), "a game was reported twice");
            }
            Effect::Configure { fee_bps, account } => {
                _ = self.model.fees.insert(contract, (fee_bps.into(), account))
            }
            Effect::Withdraw => {
                let credit = self.model.credits.remove(&(contract, caller)).unwrap_or(0);
                self.model.transfer(contract, caller, credit);
            }
            Effect::Channel { wallet, to_burner } => {
                let balance =
                    self.model.channels.entry((contract, self.actors[wallet].account)).or_default();
                *balance += value - to_burner as i128;
                ensure!(*balance >= 0, "a channel paid more than it held");
                self.model.transfer(
                    contract,
                    self.actors[WALLETS + wallet].account,
                    to_burner as i128,
                );
            }
            Effect::Close => {
                let balance = self
                    .model
                    .channels
                    .remove(&(contract, caller))
                    .context("there was no channel to close")?;
                self.model.transfer(contract, caller, balance);
            }
        }
        Ok(())
    }

    /// Reads a game, and settles it in the model if it has just ended.
    fn observe(&mut self, game_ref @ (contract, id): GameRef) -> Result<()> {
        let kind = self.kind_of(contract).0;
        let chain = &mut self.chain;
        let state = match kind {
            Kind::Chess | Kind::Checkers | Kind::Other => {
                State::Duel(chain.ask(duel(contract).game(id))?)
            }
            Kind::Rhascau => State::Rhascau(chain.ask(rhascau(contract).game(id))?),
            Kind::Solitaire => State::Solitaire(chain.ask(solitaire(contract).game(id))?),
            Kind::Gangwars => State::Gangwars(chain.ask(gangwars(contract).game(id))?),
        };
        let earlier = self.games.get(&game_ref).and_then(|state| state.table().end().copied());
        ensure!(earlier.is_none() || earlier.as_ref() == state.table().end(), "a result changed");
        if let (None, Some(end)) = (earlier, state.table().end()) {
            let resigned = match &state {
                State::Rhascau(heat) => {
                    (0..4).filter(|seat| heat.presence[*seat] == Presence::Resigned).collect()
                }
                _ => Vec::new(),
            };
            self.model.settle(game_ref, *end, &resigned);
            *self.tally.endings.entry(format!("{kind} {:?}", end.reason)).or_default() += 1;
        }
        self.games.insert(game_ref, state);
        Ok(())
    }

    /// Every balance is the model's, and every contract holds exactly what it owes.
    pub fn audit(&mut self) -> Result<()> {
        for (account, expected) in &self.model.balances {
            let who = self.index_of(*account);
            let balance = self.chain.free_balance(bytes(*account)) as i128;
            let held = balance
                - if who.is_none() { inkade_sandbox::EXISTENTIAL_DEPOSIT as i128 } else { 0 };
            ensure!(
                held == *expected,
                "{} has {held}, and the model says {expected}",
                who.map_or("a contract".into(), |who| format!("actor {who}"))
            );
            ensure!(
                who.is_some() || held == self.model.debts(*account),
                "a contract holds {held}, which is not what it owes"
            );
        }
        Ok(())
    }
}
