//! Keeps one ranked battle open.

use super::{keys::Keys, ledger::Ledger, Limits};
use anyhow::{ensure, Result};
use inkade_core::{
    address::Address,
    contracts::{game, gangwars},
    games::{order::battle_terms, Kind},
};
use inkade_native::{
    chain::{Chain, Client, Signer},
    duty::{Duty, State},
    editions::Edition,
    games::gangwars::open_ranked,
    scout::Trigger,
    session::Session,
};
use inkade_table::Game;
use inkade_traits::AccountId;

pub struct Host {
    attestor: AccountId,
    owner: Option<Signer>,
    team_size: u8,
    limits: Limits,
    ledger: Ledger,
    /// The manager, Gangwars and its owner, on which all else rests.
    concerns: Vec<AccountId>,
    trigger: Trigger,
    state: State,
}

impl Host {
    pub fn new(
        keys: &Keys,
        owner: Option<Signer>,
        team_size: u8,
        limits: Limits,
        ledger: Ledger,
    ) -> Self {
        let (attestor, trigger) = (keys.attestor.account(), Trigger::default());
        Self {
            attestor,
            owner,
            team_size,
            limits,
            ledger,
            concerns: Vec::new(),
            trigger,
            state: State::Starting,
        }
    }

    fn keep_open(&mut self, session: &mut Session) -> Result<State> {
        self.concerns = vec![session.manager()?];
        let Some(Edition { contract, .. }) =
            session.editions(Kind::Gangwars.name())?.all.first().copied()
        else {
            return Ok(State::Off("this suite has no Gangwars".into()));
        };
        self.concerns.push(contract);
        self.concerns.extend(self.owner.as_ref().map(Signer::account));
        let node = &mut session.node;
        if node.view(gangwars(contract).partners())?.attestor != Some(self.attestor) {
            return Ok(State::Off(format!(
                "the owner must run `inkade admin attestor {}`",
                Address(self.attestor)
            )));
        }
        let config = node.view(game(contract).config())?;
        let owner = Address(config.ownership.owner);
        let key = self.owner.as_ref().filter(|key| key.account() == owner.0);
        let Some(key) = key else {
            return Ok(State::Warning(format!(
                "it signs characters, but opens no battles without --owner-key-file, the key of {owner}"
            )));
        };
        if config.settings.paused {
            return Ok(State::Warning("Gangwars is paused".into()));
        }
        let balance = node.balance(owner.0)?;
        if open_ranked(node, contract)?.is_none() {
            // What is bound to fail must not use up the day's battles.
            ensure!(
                balance >= node.prices()?.least(),
                "the owner has no money for a battle; send some to {owner}"
            );
            if !self.ledger.book("daily-battles", 1, self.limits.battles.into(), node.now()?)? {
                return Ok(State::Warning("today's --daily-battles are used up".into()));
            }
            node.send(key, gangwars(contract).create(battle_terms(self.team_size, false)))?;
        }
        Ok(match balance < node.prices()?.float() {
            true => State::Warning(format!("the owner is short of money; send some to {owner}")),
            false => State::On,
        })
    }
}

impl Duty for Host {
    fn begin(&mut self, session: &mut Session) -> Result<()> {
        self.trigger = Trigger::default();
        Ok(self.owner.iter().try_for_each(|owner| session.node.await_idle(owner.account()))?)
    }

    fn round(&mut self, session: &mut Session) -> Result<Option<State>> {
        if self.trigger.fires(&session.node, &self.concerns)? {
            self.state = self.keep_open(session)?;
        }
        Ok(Some(self.state.clone()))
    }
}
