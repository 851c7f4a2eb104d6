//! Pays the keeper's and the bots' fees out of the house's key, within the daily budgets.

use super::{bookings::Bookings, keys::Keys, ledger::Ledger, Limits};
use anyhow::Result;
use inkade_core::{address::Address, float::Prices, token::Token};
use inkade_native::{
    chain::{Chain, Signer},
    duty::{Duty, State},
    scout::Trigger,
    session::Session,
};
use inkade_traits::{AccountId, Balance};
use std::sync::{Arc, Mutex};

/// Whoever signs with the house's key holds this, so that no two take one nonce.
pub type Purse = Arc<Mutex<()>>;

/// The flag that sets the bots' budget, under which that is booked.
pub const BOT_BUDGET: &str = "bot-budget";

/// An account with less gets a float more.
pub fn low_water(prices: &Prices) -> Balance {
    prices.float() / 2
}

pub struct Treasury {
    house: Signer,
    /// Each account, the flag that sets its budget, and that budget.
    wards: Vec<(AccountId, &'static str, Balance)>,
    warn_below: Balance,
    ledger: Ledger,
    purse: Purse,
    token: Token,
    bookings: Arc<Bookings>,
    trigger: Trigger,
    state: State,
}

impl Treasury {
    pub fn new(
        keys: &Keys,
        limits: Limits,
        ledger: Ledger,
        purse: Purse,
        token: Token,
        bookings: Arc<Bookings>,
    ) -> Self {
        let mut wards = vec![(keys.keeper.account(), "keeper-budget", limits.keeper)];
        wards.extend(keys.bots.iter().map(|(_, key)| (key.account(), BOT_BUDGET, limits.bots)));
        Self {
            house: keys.house.clone(),
            wards,
            warn_below: limits.warn_below,
            ledger,
            purse,
            token,
            bookings,
            trigger: Trigger::default(),
            state: State::Starting,
        }
    }
}

impl Duty for Treasury {
    fn begin(&mut self, session: &mut Session) -> Result<()> {
        self.trigger = Trigger::default();
        let _purse = self.purse.lock();
        Ok(session.node.await_idle(self.house.account())?)
    }

    fn round(&mut self, Session { node, .. }: &mut Session) -> Result<Option<State>> {
        let house = self.house.account();
        let accounts = Vec::from_iter(self.wards.iter().map(|(ward, ..)| *ward).chain([house]));
        if !self.trigger.fires(node, &accounts)? {
            return Ok(Some(self.state.clone()));
        }
        let prices = node.prices()?;
        let grant = prices.float();
        let (mut state, mut unpaid) = (State::On, Vec::new());
        let balances = node.each(&accounts, |node, account| node.balance(*account));
        for (&(ward, flag, budget), balance) in self.wards.iter().zip(balances) {
            if balance? >= low_water(&prices) {
                continue;
            }
            // The last floats are the dealer's, whose games are paid for.
            if node.balance(house)? < 3 * grant {
                unpaid.push(ward);
            } else if self.ledger.book(flag, grant, budget, node.now()?)? {
                let _purse = self.purse.lock();
                node.transfer(&self.house, ward, grant)?;
            } else {
                unpaid.push(ward);
                state = State::Warning(format!("today's --{flag} is used up"));
            }
        }
        if node.balance(house)? < self.warn_below.max(3 * grant) {
            let least = self.token.show(self.warn_below.max(3 * grant));
            state = State::Warning(format!(
                "the house has less than {least}; send money to {}",
                Address(house)
            ));
        }
        self.bookings.note_unpaid(unpaid);
        self.state = state.clone();
        Ok(Some(state))
    }
}
