//! Dealing solitaire, in the games that each block touches.

use super::treasury::Purse;
use crate::{
    chain::{Address, Chain, ChainError, Client, Signer},
    contracts::solitaire,
    duty::{Duty, State},
    games::{
        solitaire::dealer::{Dealer, Served},
        Kind,
    },
    scout::Scout,
    secrets::random,
    session::Session,
    stderr,
};
use anyhow::{anyhow, Result};
use inkade_traits::AccountId;
use std::time::{Duration, Instant};

/// How often every waiting game is looked at, and how soon after one has failed.
const SWEEP: Duration = Duration::from_secs(60);
const RETRY: Duration = Duration::from_secs(3);
/// How often the dealer's listing and money are checked.
const CHECK: Duration = Duration::from_secs(2);

/// Hears of what was done for a game.
pub type Log = Box<dyn FnMut(Served) + Send>;

/// Logs only what failed.
pub fn log(Served { id, result, .. }: Served) {
    if let Err(error) = result {
        stderr::say(format_args!("dealer: game {id}: {error:#}"));
    }
}

pub struct Dealing {
    key: Signer,
    hub: AccountId,
    /// The one contract to deal for. With none, all that the manager lists.
    only: Option<AccountId>,
    purse: Purse,
    log: Log,
    scout: Scout,
    state: State,
    next_check: Instant,
    next_sweep: Instant,
}

impl Dealing {
    pub fn new(
        key: Signer,
        hub: AccountId,
        only: Option<AccountId>,
        purse: Purse,
        log: Log,
    ) -> Self {
        let now = Instant::now();
        Self {
            key,
            hub,
            only,
            purse,
            log,
            scout: Scout::default(),
            state: State::Starting,
            next_check: now,
            next_sweep: now,
        }
    }

    fn penniless(&self) -> anyhow::Error {
        anyhow!("the dealer has no money for fees; send some to {}", Address(self.key.account()))
    }

    fn check(&self, session: &mut Session) -> Result<State> {
        let address = Address(self.key.account());
        let contract = self.only.map_or_else(|| session.game(Kind::Solitaire), Ok)?;
        let balance = session.node.balance(address.0)?;
        if balance == 0 {
            return Err(self.penniless());
        }
        Ok(if !session.node.view(solitaire(contract).is_dealer(address.0))? {
            State::Off(format!(
                "it only finishes its games until the owner runs `inkade admin dealer {address}`"
            ))
        } else if balance < session.node.token().one() {
            State::Warning(format!("the dealer has less than a token; send money to {address}"))
        } else {
            State::On
        })
    }
}

impl Duty for Dealing {
    fn begin(&mut self, session: &mut Session) -> Result<()> {
        self.scout = Scout::new(&mut session.node, self.hub)?;
        self.scout.contracts.retain(|(kind, _)| *kind == Kind::Solitaire);
        if let Some(only) = self.only {
            self.scout.contracts = vec![(Kind::Solitaire, only)];
        }
        self.next_check = Instant::now();
        self.next_sweep = Instant::now();
        let _purse = self.purse.lock();
        Ok(session.node.await_idle(self.key.account())?)
    }

    fn round(&mut self, session: &mut Session) -> Result<Option<State>> {
        let now = Instant::now();
        let mut is_sweep = now >= self.next_sweep;
        if now >= self.next_check {
            let state = self.check(session)?;
            is_sweep |= std::mem::replace(&mut self.state, state) != self.state;
            self.next_check = now + CHECK;
        }
        if is_sweep {
            self.next_sweep = now + SWEEP;
        }
        let node = &mut session.node;
        let touched = self.scout.touched(node)?;
        for &(_, contract) in &self.scout.contracts {
            let dealer = Dealer::new(self.key.clone(), contract);
            let games = Vec::from_iter(
                touched
                    .iter()
                    .filter(|(_, spot)| spot.contract == contract)
                    .map(|(_, spot)| spot.id),
            );
            if games.is_empty() && !is_sweep {
                continue;
            }
            let _purse = self.purse.lock();
            let served = if is_sweep {
                dealer.serve(node, random)
            } else {
                dealer.serve_games(node, &games, random)
            };
            for game in served? {
                match &game.result {
                    Err(error)
                        if matches!(error.downcast_ref(), Some(ChainError::CannotAfford(_))) =>
                    {
                        return Err(self.penniless())
                    }
                    Err(_) => self.next_sweep = self.next_sweep.min(now + RETRY),
                    Ok(()) => {}
                }
                (self.log)(game);
            }
        }
        Ok(Some(self.state.clone()))
    }
}
