//! The dealer. All that it needs is its key and what the contract shows, so it can
//! stop at any moment and lose nothing.

use crate::{
    bundle,
    chain::{Chain, Client, Node, Signer},
    contracts::{list_games, solitaire},
    player::Player,
};
use ::solitaire::Phase;
use anyhow::{Context, Result};
use inkade_core::due::{Chore, Role, Spot, View};
use inkade_table::Status;
use inkade_traits::{AccountId, GameId};

/// The listed dealers, of which there are `count`. No message names them, so they are found
/// among the keys of the contract's storage. A node that does not show those gives none.
pub(crate) fn dealers(
    node: &mut Node,
    contract: AccountId,
    count: usize,
) -> Result<Vec<AccountId>> {
    let metadata: serde_json::Value = serde_json::from_str(bundle::SOLITAIRE.0)?;
    let fields = metadata["storage"]["root"]["layout"]["struct"]["fields"].as_array();
    let mapping = fields.into_iter().flatten().find(|field| field["name"] == "dealers");
    let root = mapping.and_then(|mapping| mapping["layout"]["root"]["root_key"].as_str());
    let root = hex::decode(root.context("the bundle has no dealers")?.trim_start_matches("0x"))?;
    let dealer =
        |key: &[u8]| <[u8; 32]>::try_from(key.strip_prefix(&root[..])?).ok().map(AccountId::from);
    Ok(node.find_keys(contract, count, &dealer)?)
}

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
        fresh: impl FnMut() -> Result<[u8; 16]>,
    ) -> Result<Vec<Served>> {
        let waiting = list_games(chain, self.contract, None, usize::MAX)?;
        // The oldest first, as its time runs out first.
        self.serve_games(chain, &Vec::from_iter(waiting.iter().rev().map(|game| game.id)), fresh)
    }

    /// Like [`serve`](Self::serve), for those of some games that wait on this dealer.
    pub fn serve_games(
        &self,
        chain: &mut dyn Chain,
        games: &[GameId],
        mut fresh: impl FnMut() -> Result<[u8; 16]>,
    ) -> Result<Vec<Served>> {
        let contract = self.contract;
        let account = self.key.account();
        let secrets = Player::alone(&self.key);
        let is_listed = chain.view(solitaire(contract).is_dealer(account))?;
        let now = chain.now()?;
        let mut served = Vec::new();
        let mut calls = Vec::new();
        for &id in games {
            let view = chain.ask(solitaire(contract).game(id))?;
            if view.table.status == Status::Open && !is_listed {
                continue;
            }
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
