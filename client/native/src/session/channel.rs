//! Opening, funding and closing the wallet's channel, each once.

use super::{tell, Session};
use crate::{
    chain::{Chain, Client, Signer},
    channel::{self, Closed, Terms},
    session::Player,
};
use anyhow::{Context, Result};
use ink::scale::Encode;
use inkade_core::{
    call::AnyCall,
    contracts,
    engine::{Right, Task},
    once::{effect, Request, Subject, Verb},
};
use inkade_traits::{AccountId, Balance, Timestamp};

/// What a wallet asks of a new channel.
pub struct Opening {
    pub deposit: Balance,
    /// By default enough for a game at the chain's prices, or the deposit if less.
    pub float: Option<Balance>,
    /// By default the deposit.
    pub allowance: Option<Balance>,
    pub expires_in_seconds: u32,
}

impl Session {
    pub fn open_channel(&mut self, manager: AccountId, opening: Opening) -> Result<()> {
        let Opening { deposit, float, allowance, expires_in_seconds } = opening;
        let token = self.node.token();
        let asked_float = float;
        let float = float.unwrap_or(deposit.min(self.node.prices()?.float()));
        let daily_allowance = allowance.unwrap_or(deposit);
        let expires_at = self.node.now()? + Timestamp::from(expires_in_seconds) * 1000;
        let terms = Terms { deposit, float, daily_allowance, expires_at };
        // A retry has another burner, a later expiry and maybe other prices, and is the same action.
        let effect = (deposit, asked_float, daily_allowance, expires_in_seconds).encode();
        let what = format!("a new channel of {}", token.show(deposit));
        let request = Request::new(Subject::new(manager, Verb::Open), what, effect);
        let key = self.key()?;
        let file = self.burner_file(manager)?;
        self.burner(manager)?;
        let done = self.once(&Player::of_wallet(&key, manager), None, request, &mut |node| {
            // The key is on disk before any money goes to it.
            let call = channel::open(manager, key.account(), &file.make(node, &key)?, terms)?;
            Ok(Task::new(AnyCall::new(call), Right::Wallet))
        });
        done.map(drop)
    }

    /// Sends a top-up or a refill.
    pub fn fund_channel(&mut self, manager: AccountId, what: String, call: &AnyCall) -> Result<()> {
        let player = Player::of_wallet(&self.key()?, manager);
        let request = Request::new(Subject::new(manager, Verb::Fund), what, effect(&call.raw));
        self.once(&player, None, request, &mut |_| Ok(Task::new(call.clone(), Right::Wallet)))
            .map(drop)
    }

    /// Closes the channel, and sweeps every burner that this computer has.
    pub fn close_channel(&mut self, manager: AccountId) -> Result<Closed> {
        let key = self.key()?;
        let file = self.burner_file(manager)?;
        let _lock = self.settle_channel(manager)?;
        // A key that cannot be read must not keep the wallet from its channel.
        let current = self.burner(manager).unwrap_or_else(|error| {
            tell(&mut self.news, format!("The burner's own balance stays where it is: {error:#}"));
            None
        });
        let mut known = file.all()?;
        for (earlier, root) in file.closed()? {
            if self.node.balance(earlier.account())? > 0 {
                known.insert(0, (earlier, root));
            }
        }
        let channel = self.node.view(contracts::manager(manager).channel(key.account()))?;
        let is_its = |(key, _): &&(Signer, _)| channel.is_some_and(|it| it.burner == key.account());
        let burner = known.iter().find(is_its).or(current.as_ref()).or(known.last());
        let burner = burner.map(|(burner, _)| burner);
        let mut closed = channel::close(&mut self.node, manager, &key, burner)?;
        for (earlier, _) in &known {
            closed.swept += channel::sweep(&mut self.node, earlier, key.account()).context(
                "the channel is closed, but an earlier burner still has money; close again",
            )?;
        }
        if let Some((burner, _)) = &current {
            file.retire(burner)?;
        }
        Ok(closed)
    }
}
