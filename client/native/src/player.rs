//! A wallet with its keys: which of them signs what.

use inkade_core::{address::Address, call::{Call, Outcome, Receipt}, error::ChainError, contracts::{game, manager}, secrets::{label_of, Label, Root, Secrets, WALLET_LABEL}, due::{seat_of, Due, DueCall, Fresh, Role, GameRef, View}, float::{self, Outlay}};
use crate::{chain::{Chain, Client, Named, Signer}, secrets::random};
use anyhow::{Context, Result};
use ink::scale::Decode;
use inkade_table::{chance::{Commitment, Link}, Game, Table};
use inkade_traits::{AccountId, Balance, GameId, SessionKey, Timestamp};
use manager::Channel;

/// How often a burner draws for one call that it cannot afford.
const RESCUES: usize = 2;

/// A wallet, and those of its keys that are at hand.
#[derive(Clone, Debug)]
pub struct Player {
    /// The wallet.
    pub wallet: AccountId,
    /// The wallet's own key.
    pub key: Option<Signer>,
    /// The burner of its channel.
    pub burner: Option<Signer>,
    /// The root of the hash chains that the burner makes.
    pub root: Option<Root>,
    /// The manager that has the channel.
    pub manager: AccountId,
}

impl Player {
    

    /// A wallet that has no burner.
    pub fn of_wallet(key: &Signer, manager: AccountId) -> Self {
        Self { wallet: key.account(), key: Some(key.clone()), burner: None, root: None, manager }
    }

    /// A wallet that asks no manager anything, which is enough for its hash chains.
    pub fn alone(key: &Signer) -> Self {
        Self::of_wallet(key, [0; 32].into())
    }

    

    /// Stops using the burner's root unless its channel is live: the burner may have been
    /// stolen, and the channel closed elsewhere. The wallet's key derives any root.
    pub fn distrust_stale_root(&mut self, chain: &mut dyn Chain) -> Result<()> {
        if self.key.is_some() && self.live_channel(chain)?.is_none() {
            self.root = None;
        }
        Ok(())
    }

    /// Commits to a new hash chain. `fresh` must never have been used before.
    pub fn commit(&self, contract: AccountId, fresh: [u8; 16]) -> Result<Commitment> {
        let label = self.root.map_or(WALLET_LABEL, |root| root.label);
        Ok(self.root_for(label)?.commit(contract, self.wallet, fresh))
    }

    /// The link to reveal next, of one of the wallet's chains.
    pub fn next_link(&self, contract: AccountId, chain: &Commitment) -> Result<Link> {
        self.root_for(label_of(&chain.salt))?.next_link(contract, self.wallet, chain)
    }

    /// What the wallet, its channel and its burner hold together.
    pub fn funds(&self, chain: &mut dyn Chain) -> Result<Balance> {
        let mut funds = chain.balance(self.wallet)?;
        if let Some(channel) = chain.view(manager(self.manager).channel(self.wallet))? {
            funds += channel.balance + chain.balance(channel.burner)?;
        }
        Ok(funds)
    }

    /// A key that proves the wallet to a site: its own, or else its burner.
    pub fn prover(&self) -> Result<Signer> {
        self.key
            .clone()
            .or(self.burner.clone())
            .map_or_else(|| self.fall_back("it has no burner here"), Ok)
    }

    /// See [`Chain::catch_up`].
    pub fn catch_up(&self, chain: &mut dyn Chain, time: Timestamp) -> Result<()> {
        let signer = self.any_signer(chain)?;
        Ok(chain.catch_up(&signer, time)?)
    }

    /// The wallet's seat at a table, if it has one.
    pub fn seat(&self, table: &Table) -> Option<u8> {
        seat_of(self.wallet, table)
    }

    /// What is due from this wallet in a game.
    pub fn due(&self, view: &dyn View, now: Timestamp) -> Due {
        view.due(Role::of(self.wallet, view.table()), now)
    }

    

    /// Sends what is due at a table, signed by a key that may.
    pub fn run(
        &self,
        chain: &mut dyn Chain,
        game_ref: GameRef,
        table: &Table,
        due_call: DueCall,
        fresh: Fresh,
    ) -> Result<Outcome> {
        let signer = self.signer_for(chain, table, &due_call)?;
        let call = due_call.call(game_ref, self, fresh)?;
        self.paying(chain, &signer, &mut |chain, signer| chain.send_any(signer, &call))
    }

    /// A key that may send an errand, once a dry run can see that it is due.
    pub fn signer_for(
        &self,
        chain: &mut dyn Chain,
        table: &Table,
        due_call: &DueCall,
    ) -> Result<Signer> {
        if due_call.after_deadline {
            self.catch_up(chain, table.deadline)?;
        }
        match due_call.needs_seat {
            true => self.signer_at(chain, table),
            false => self.any_signer(chain),
        }
    }

    /// Sends a call that takes a seat, with a stake.
    pub fn sit<T: Decode, E: Named>(
        &self,
        chain: &mut dyn Chain,
        stake: Balance,
        call: impl Into<Call<Result<T, E>>>,
    ) -> Result<Receipt<T>> {
        let signer = self.signer_to_sit(chain, stake)?;
        self.send_as(chain, &signer, call.into().paying(stake))
    }

    /// Sends a call with whichever key can pay for it.
    pub fn send<T: Decode, E: Named>(
        &self,
        chain: &mut dyn Chain,
        call: impl Into<Call<Result<T, E>>>,
    ) -> Result<Receipt<T>> {
        let signer = self.any_signer(chain)?;
        self.send_as(chain, &signer, call.into())
    }

    /// Sends a seat's message, signed by whichever key holds the seat.
    pub fn send_at<T: Decode, E: Named>(
        &self,
        chain: &mut dyn Chain,
        table: &Table,
        call: impl Into<Call<Result<T, E>>>,
    ) -> Result<Receipt<T>> {
        let signer = self.signer_at(chain, table)?;
        self.send_as(chain, &signer, call.into())
    }

    fn send_as<T: Decode, E: Named>(
        &self,
        chain: &mut dyn Chain,
        signer: &Signer,
        call: Call<Result<T, E>>,
    ) -> Result<Receipt<T>> {
        self.paying(chain, signer, &mut |chain, signer| chain.send(signer, call.clone()))
    }

    /// Does something that a key pays for. If that is the burner and it cannot, it draws
    /// more, and after that the wallet pays.
    pub fn paying<C: Chain + ?Sized, T>(
        &self,
        chain: &mut C,
        signer: &Signer,
        attempt: &mut dyn FnMut(&mut C, &Signer) -> Result<T, ChainError>,
    ) -> Result<T> {
        for draws in 0..=RESCUES {
            match attempt(chain, signer) {
                Err(ChainError::CannotAfford(_)) if self.is_burner(signer) => {}
                outcome => return Ok(outcome?),
            }
            let channel = self.live_channel(chain)?.filter(|_| draws < RESCUES);
            let (prices, now) = (chain.prices()?, chain.now()?);
            match channel.and_then(|channel| float::rescue(&prices, &channel, now)) {
                Some(amount) if self.draw(chain, signer, amount)? => {}
                _ => break,
            }
        }
        let wallet =
            self.key.as_ref().ok_or(ChainError::CannotAfford(Address(signer.account())))?;
        Ok(attempt(chain, wallet)?)
    }

    pub fn is_burner(&self, key: &Signer) -> bool {
        self.burner.as_ref().is_some_and(|burner| burner.account() == key.account())
    }

    /// Has the burner draw from the channel, and tells whether it could.
    fn draw(
        &self,
        chain: &mut (impl Chain + ?Sized),
        burner: &Signer,
        amount: Balance,
    ) -> Result<bool> {
        match chain.send(burner, manager(self.manager).draw(amount)) {
            Ok(_) => Ok(true),
            Err(ChainError::Refused { .. } | ChainError::CannotAfford(_)) => Ok(false),
            Err(error) => Err(error).context("cannot refuel the burner"),
        }
    }

    /// Who takes a seat: the burner if it can raise the stake, and otherwise the wallet.
    pub fn signer_to_sit(&self, chain: &mut dyn Chain, stake: Balance) -> Result<Signer> {
        match self.live_channel(chain)? {
            Some(_) => self.signer_with(chain, Outlay::Seat(stake)),
            None => self.fall_back("it has no working channel on this computer"),
        }
    }

    /// Who acts in a game: the burner if it holds the seat, and otherwise the wallet.
    pub fn signer_at(&self, chain: &mut dyn Chain, table: &Table) -> Result<Signer> {
        let now = chain.now()?;
        // An opponent can name our burner as the key of their own seat.
        let holds_ours = |burner: &Signer| {
            table.seat_of(&burner.account(), now).is_ok_and(|seat| Some(seat) == self.seat(table))
        };
        match &self.burner {
            Some(burner) if holds_ours(burner) => self.any_signer(chain),
            _ => self.fall_back("its burner does not hold its seat in this game"),
        }
    }

    /// Who sends what anyone may send: the burner if it can pay, and otherwise the wallet.
    pub fn any_signer(&self, chain: &mut dyn Chain) -> Result<Signer> {
        self.signer_with(chain, Outlay::Call)
    }

    /// Gives the burner a seat that the wallet holds, until the channel expires.
    /// Tells whether there was a burner to give it to.
    pub fn lend_seat(
        &self,
        chain: &mut dyn Chain,
        contract: AccountId,
        id: GameId,
    ) -> Result<bool> {
        let Some(Channel { burner, expires_at, .. }) = self.live_channel(chain)? else {
            return Ok(false);
        };
        let key = Some(SessionKey { account: burner, expires_at });
        chain.send(
            &self.fall_back("only the wallet can set a seat's key")?,
            game(contract).set_seat_key(id, key),
        )?;
        Ok(true)
    }

    /// Gives the burner the seat just taken, if the wallet had to take it itself. A stake
    /// above the allowance stays out of the burner's reach, as a key can lose its seat's game.
    pub fn lend_new_seat(
        &self,
        chain: &mut dyn Chain,
        contract: AccountId,
        id: GameId,
        table: &Table,
    ) -> Result<()> {
        let seat = self.seat(table).map(|seat| &table.seats[usize::from(seat)]);
        let (Some(seat), Some(channel)) =
            (seat.filter(|seat| seat.player.key.is_none()), self.live_channel(chain)?)
        else {
            return Ok(());
        };
        if seat.stake <= channel.daily_allowance && table.end().is_none() {
            self.lend_seat(chain, contract, id)?;
        }
        Ok(())
    }

    /// Reports a game, if it has ended and waits for that.
    pub fn report(
        &self,
        chain: &mut dyn Chain,
        contract: AccountId,
        id: GameId,
        table: &Table,
    ) -> Result<()> {
        if let Some(due_call) = Due::once_ended(table).call() {
            self.run(chain, GameRef { contract, id }, table, due_call, &mut random)?;
        }
        Ok(())
    }

    /// The wallet's channel, if it has not expired and its burner is at hand.
    fn live_channel(&self, chain: &mut (impl Chain + ?Sized)) -> Result<Option<Channel>> {
        let Some(burner) = &self.burner else {
            return Ok(None);
        };
        let channel = chain.view(manager(self.manager).channel(self.wallet))?;
        let now = chain.now()?;
        Ok(channel.filter(|channel| channel.burner == burner.account() && now < channel.expires_at))
    }

    /// The burner if, after drawing, it has enough. Otherwise the wallet.
    fn signer_with(&self, chain: &mut dyn Chain, outlay: Outlay) -> Result<Signer> {
        let Some(burner) = &self.burner else {
            return self.fall_back("it has no burner on this computer");
        };
        let prices = chain.prices()?;
        let mut held = chain.balance(burner.account())?;
        if outlay.is_low(held, &prices) {
            let (channel, now) = (self.live_channel(chain)?, chain.now()?);
            match channel.and_then(|channel| outlay.draw(held, &prices, &channel, now)) {
                Some(amount) if self.draw(chain, burner, amount)? => held += amount,
                _ => {}
            }
        }
        // With no other key, only a dry run should keep a player from moving.
        if held >= outlay.least(&prices) || outlay == Outlay::Call && self.key.is_none() {
            return Ok(burner.clone());
        }
        self.fall_back("its burner cannot draw enough from the channel today")
    }

    fn root_for(&self, label: Label) -> Result<Root> {
        match self.root {
            Some(root) if root.label == label => Ok(root),
            _ => Ok(Root::derive(&self.fall_back("its secret is not its burner's")?, label)),
        }
    }

    fn fall_back(&self, why: &str) -> Result<Signer> {
        self.key
            .clone()
            .with_context(|| format!("this needs the key of {}, as {why}", Address(self.wallet)))
    }
}

impl Secrets for Player {
    fn owner(&self) -> AccountId {
        self.wallet
    }

    fn commit(&self, contract: AccountId, fresh: [u8; 16]) -> Result<Commitment> {
        self.commit(contract, fresh)
    }

    fn next_link(&self, contract: AccountId, chain: &Commitment) -> Result<Link> {
        self.next_link(contract, chain)
    }
}
