//! Random calls about channels, settings, badges and crates, and the owner's replacements.

use crate::episode::{Attempt, Effect, Episode, WALLETS};
use anyhow::Result;
use inkade_core::{
    address::bytes,
    call::encode,
    contracts::{self, crates, game, gangwars, registry, solitaire},
    games::Kind,
};
use inkade_native::{
    chain::TOKEN,
    channel::{self, Terms},
    deploy::instantiate,
};
use inkade_psp34::{Id, PSP34};
use inkade_rules::gangwars::Boost;
use inkade_table::{Game, Settings};
use inkade_traits::{AccountId, Crates, Listing, DAY};

impl Episode<'_> {
    pub fn anyone(&mut self) -> usize {
        self.rng.usize(..self.actors.len())
    }

    /// Usually the actor who should send a call, and sometimes anyone.
    pub fn usually(&mut self, actor: usize) -> usize {
        if self.rng.u8(..5) == 0 {
            self.anyone()
        } else {
            actor
        }
    }

    pub fn amount(&mut self) -> u128 {
        let most =
            self.rng.choice([0, 100, 100_000, 5 * TOKEN, 200 * TOKEN]).expect("there are some");
        self.rng.u128(..=most)
    }

    pub fn channel_call(&mut self) -> Result<Attempt> {
        let wallet = self.rng.usize(..WALLETS);
        let amount = self.amount();
        let manager = *self.rng.choice(&self.managers).expect("there is one");
        let mut calls = contracts::manager(manager);
        let expires_at = self.chain.time() + self.rng.u64(..20 * DAY);
        let caller = self.usually(wallet);
        let channel = |wallet, to_burner| Effect::Channel { wallet: wallet % WALLETS, to_burner };
        Ok(match self.rng.u8(..10) {
            0..=2 => {
                let terms = Terms {
                    deposit: self.amount() + TOKEN * self.rng.u128(..2),
                    float: amount / 2,
                    daily_allowance: self.amount(),
                    expires_at,
                };
                let call = channel::open(
                    manager,
                    self.actors[wallet].account,
                    &self.actors[WALLETS + wallet].key,
                    terms,
                )?;
                Attempt::new(caller, call, channel(caller, terms.float))
            }
            3 => Attempt::new(caller, calls.top_up(), channel(caller, 0)).paying(amount),
            4 => Attempt::new(caller, calls.refill(amount), channel(caller, amount)),
            5 => {
                Attempt::new(caller, calls.set_channel_limits(expires_at, amount), Effect::Nothing)
            }
            6 => Attempt::new(caller, calls.close_channel(), Effect::Close),
            _ => {
                let burner = self.usually(WALLETS + wallet);
                Attempt::new(burner, calls.draw(amount), channel(burner, amount))
            }
        })
    }

    pub fn other_call(&mut self) -> Result<Attempt> {
        let ranks = self.suite.registry()?;
        let loot = self.suite.crates()?;
        let (contract, kind, manager) = *self.rng.choice(&self.contracts).expect("there is one");
        let owner = self.usually(0);
        let caller = self.anyone();
        let someone = self.actors[self.rng.usize(..WALLETS)].account;
        let listing = [Listing::Retired, Listing::Revoked]
            .get(self.rng.usize(..12))
            .copied()
            .unwrap_or(Listing::Active);
        let crate_id = Id::U64(self.rng.u64(..20));
        Ok(match self.rng.u8(..16) {
            0..=2 => {
                let fee_bps = self.rng.u16(..560);
                let paused = self.rng.u8(..12) == 0;
                let settings = Settings {
                    fee_bps,
                    paused,
                    grace_seconds: self.rng.u32(..9_000),
                    ..Settings::new(someone)
                };
                Attempt::new(
                    owner,
                    game(contract).configure(settings),
                    Effect::Configure { fee_bps, account: someone },
                )
            }
            3 => Attempt::new(
                owner,
                contracts::manager(manager).set_listing(contract, listing),
                Effect::AsOwner,
            ),
            4 => {
                Attempt::new(owner, registry(ranks).list_manager(manager, listing), Effect::AsOwner)
            }
            5 => Attempt::new(owner, crates(loot).list_game(contract, listing), Effect::AsOwner),
            6 => Attempt::new(caller, registry(ranks).mint_badge(), Effect::Nothing),
            7 => Attempt::new(caller, registry(ranks).upgrade_badge(), Effect::Nothing),
            8 => Attempt::new(
                caller,
                crates(loot).transfer(someone, crate_id, Vec::new()),
                Effect::Nothing,
            ),
            9 => Attempt::new(
                caller,
                crates(loot).approve(someone, None, self.rng.bool()),
                Effect::Nothing,
            ),
            10 => Attempt::new(
                caller,
                crates(loot).mint(someone, vec![Boost::Health]),
                Effect::AsOwner,
            ),
            11 | 12 if kind == Kind::Solitaire => {
                Attempt::new(owner, solitaire(contract).set_price(self.amount()), Effect::AsOwner)
            }
            _ => {
                let payee = self
                    .index_of(self.model.fees[&contract].1)
                    .expect("the fee account is an actor");
                Attempt::new(self.usually(payee), game(contract).withdraw(), Effect::Withdraw)
            }
        })
    }

    /// Deploys and lists a manager, with games of its own.
    pub fn replace_manager(&mut self) -> Result<()> {
        let ranks = self.suite.registry()?;
        let manager = self
            .deploy("manager", encode(::manager::GameManagerRef::new(ranks, 100 * TOKEN, TOKEN)))?;
        self.managers.push(manager);
        self.wire(registry(ranks).list_manager(manager, Listing::Active))?;
        Kind::ALL.into_iter().try_for_each(|kind| self.replace_game(kind))
    }

    /// Deploys and lists a game under the newest manager, and retires the one before it.
    pub fn replace_game(&mut self, kind: Kind) -> Result<()> {
        let manager = self.managers[self.managers.len() - 1];
        let loot = self.suite.crates()?;
        let owner = self.actors[0].account;
        if let Some((old, _, its_manager)) =
            self.contracts.iter().rfind(|entry| entry.1 == kind).copied()
        {
            self.wire(contracts::manager(its_manager).set_listing(old, Listing::Retired))?;
        }
        let contract = self.deploy(kind.name(), kind.constructor(manager, loot))?;
        self.contracts.push((contract, kind, manager));
        self.model.fees.insert(contract, (200, owner));
        self.wire(contracts::manager(manager).list_game(
            contract,
            kind.name().into(),
            kind.duel().is_some(),
        ))?;
        if kind == Kind::Solitaire {
            self.wire(solitaire(contract).list_dealer(owner, true))?;
            self.wire(solitaire(contract).set_price(TOKEN / 3))?;
        } else if kind == Kind::Gangwars {
            self.wire(gangwars(contract).set_attestor(Some(owner)))?;
            self.wire(crates(loot).list_game(contract, Listing::Active))?;
        }
        Ok(())
    }

    fn wire<R: ink::scale::Decode>(
        &mut self,
        call: impl Into<inkade_core::call::Call<R>>,
    ) -> Result<()> {
        anyhow::ensure!(
            self.send(&Attempt::new(0, call, Effect::AsOwner))?,
            "the owner could not wire a contract"
        );
        Ok(())
    }

    fn deploy(&mut self, name: &str, constructor: Vec<u8>) -> Result<AccountId> {
        let owner = &self.actors[0];
        let salt = format!("soak {}", self.model.balances.len());
        let (contract, _) =
            instantiate(&mut self.chain, &owner.key, self.bundles[name], constructor, &salt)?;
        // What deploying costs is no concern of the model's.
        self.model.balances.extend([
            (owner.account, self.chain.free_balance(bytes(owner.account)) as i128),
            (contract, 0),
        ]);
        self.fingerprint = None;
        Ok(contract)
    }
}
