//! A wallet with its keys and secrets on this computer. The engine's [`Keys`] say which signs what.

use crate::{
    chain::{block_on, Chain, Client, Host, Named, Signer},
    secrets::random,
};
use anyhow::Result;
use ink::scale::Decode;
use inkade_core::{
    call::{Call, Outcome, Receipt},
    contracts::manager,
    due::{seat_of, Due, DueCall, Fresh, GameRef, Role, View},
    engine::{Keys, Right, Task},
    secrets::{Label, Root, Secrets, WALLET_LABEL},
};
use inkade_table::Table;
use inkade_traits::{AccountId, Balance, GameId, Timestamp};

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
        if self.key.is_some() && block_on(self.keys().channel(&Host::new(chain)))?.is_none() {
            self.root = None;
        }
        Ok(())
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
        self.keys().own("it has no burner here").or_else(|error| self.burner.clone().ok_or(error))
    }

    /// The wallet's seat at a table, if it has one.
    pub fn seat(&self, table: &Table) -> Option<u8> {
        seat_of(self.wallet, table)
    }

    /// What is due from this wallet in a game.
    pub fn due(&self, view: &dyn View, now: Timestamp) -> Due {
        view.due(Role::of(self.wallet, view.table()), now)
    }

    pub fn is_burner(&self, key: &Signer) -> bool {
        self.burner.as_ref().is_some_and(|burner| burner.account() == key.account())
    }

    /// Its keys, as the engine takes them.
    pub fn keys(&self) -> Keys<Signer> {
        Keys {
            wallet: self.wallet,
            key: self.key.clone(),
            burners: Vec::from_iter(self.burner.clone()),
            manager: self.manager,
        }
    }

    /// See [`Keys::signer`].
    pub fn signer(&self, chain: &mut dyn Chain, right: &Right) -> Result<Signer> {
        block_on(self.keys().signer(&Host::new(chain), right))
    }

    /// See [`Keys::signer_for`].
    pub fn signer_for(&self, chain: &mut dyn Chain, task: &Task) -> Result<Signer> {
        block_on(self.keys().signer_for(&Host::new(chain), task))
    }

    /// See [`Keys::run`].
    pub fn send(&self, chain: &mut dyn Chain, task: &Task) -> Result<Outcome> {
        block_on(self.keys().run(&Host::new(chain), task))
    }

    /// Sends what is due at a table.
    pub fn run(
        &self,
        chain: &mut dyn Chain,
        game_ref: GameRef,
        table: &Table,
        due: DueCall,
        fresh: Fresh,
    ) -> Result<Outcome> {
        self.send(chain, &Task::due(due, game_ref, table, self, fresh)?)
    }

    /// Sends a call that takes a seat with a stake, and tells what the contract answered.
    pub fn sit<T: Decode, E: Named>(
        &self,
        chain: &mut dyn Chain,
        stake: Balance,
        call: impl Into<Call<Result<T, E>>>,
    ) -> Result<Receipt<T>> {
        let signer = self.signer(chain, &Right::Sit(stake))?;
        Ok(chain.send(&signer, call.into().paying(stake))?)
    }

    /// Gives the burner a seat that the wallet holds, and tells whether there was a burner for it.
    pub fn lend_seat(&self, chain: &mut dyn Chain, game_ref: GameRef) -> Result<bool> {
        let task = block_on(self.keys().lending(&Host::new(chain), game_ref))?;
        Ok(task.map(|task| self.send(chain, &task)).transpose()?.is_some())
    }

    /// Gives the burner the seat just taken, if the wallet had to take it itself. A stake
    /// above the allowance stays out of the burner's reach, as a key can lose its seat's game.
    pub fn lend_new_seat(
        &self,
        chain: &mut dyn Chain,
        game_ref: GameRef,
        table: &Table,
    ) -> Result<()> {
        let seat = self.seat(table).map(|seat| &table.seats[usize::from(seat)]);
        let Some(seat) = seat.filter(|seat| seat.player.key.is_none() && table.end().is_none())
        else {
            return Ok(());
        };
        let channel = block_on(self.keys().channel(&Host::new(chain)))?;
        if channel.is_some_and(|channel| seat.stake <= channel.daily_allowance) {
            self.lend_seat(chain, game_ref)?;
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
}

impl Secrets for Player {
    fn owner(&self) -> AccountId {
        self.wallet
    }

    fn root(&self, label: Option<Label>) -> Result<Root> {
        match self.root.filter(|root| label.is_none_or(|label| label == root.label)) {
            Some(root) => Ok(root),
            None => {
                let key = self.keys().own("its secret is not its burner's")?;
                Ok(Root::derive(&key, label.unwrap_or(WALLET_LABEL)))
            }
        }
    }
}
