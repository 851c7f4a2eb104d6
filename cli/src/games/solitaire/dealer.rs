//! The dealer. All that it needs is its key and what the contract shows, so it can
//! stop at any moment and lose nothing.

use crate::{
    chain::{Chain, Client, Signer},
    contracts::{list_games, solitaire},
    player::Player,
};
use ::solitaire::Phase;
use anyhow::Result;
use inkade_core::due::{Chore, Role, Spot, View};
use inkade_table::{Status, Summary};
use inkade_traits::{AccountId, GameId};

/// A dealer for one contract.
pub struct Dealer {
    key: Signer,
    contract: AccountId,
}

/// What a dealer did for one game.
#[derive(Debug)]
pub struct Served {
    /// The game.
    pub id: GameId,
    /// What the game waited for.
    pub phase: Phase,
    /// Whether that worked.
    pub result: Result<()>,
}

impl Dealer {
    /// The dealer with this key.
    pub fn new(key: Signer, contract: AccountId) -> Self {
        Self { key, contract }
    }

    /// Answers, all at once, every game that waits on this dealer. `fresh` gives the bytes
    /// of new salts. One game's trouble does not keep the others waiting.
    pub fn serve(
        &self,
        chain: &mut dyn Chain,
        mut fresh: impl FnMut() -> Result<[u8; 16]>,
    ) -> Result<Vec<Served>> {
        let contract = self.contract;
        let account = self.key.account();
        let secrets = Player::alone(&self.key);
        let is_listed = chain.view(solitaire(contract).is_dealer(account))?;
        let now = chain.now()?;
        let mut served = Vec::new();
        let mut calls = Vec::new();
        // The oldest first, as its time runs out first.
        for Summary { id, table } in
            list_games(chain, contract, None, usize::MAX)?.into_iter().rev()
        {
            if table.status == Status::Open && !is_listed {
                continue;
            }
            let view = chain.ask(solitaire(contract).game(id))?;
            let errand = view.due(Role::Dealer(account), now).errand();
            let Some(errand) = errand.filter(|errand| errand.chore != Chore::Report) else {
                continue;
            };
            match errand.call(Spot { contract, id }, &secrets, &mut fresh) {
                Ok(call) => calls.push((id, view.phase, call)),
                Err(error) => served.push(Served { id, phase: view.phase, result: Err(error) }),
            }
        }
        if !calls.is_empty() {
            let requests: Vec<_> = calls.iter().map(|(.., call)| call.request.clone()).collect();
            for ((id, phase, call), outcome) in
                calls.into_iter().zip(chain.submit_all(&self.key, &requests)?)
            {
                let result = outcome.and_then(|outcome| call.check(outcome));
                served.push(Served { id, phase, result: result.map(drop).map_err(Into::into) });
            }
        }
        Ok(served)
    }
}
