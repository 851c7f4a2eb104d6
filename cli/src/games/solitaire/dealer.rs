//! The dealer. All that it needs is its key and what the contract shows, so it can
//! stop at any moment and lose nothing.

use super::Message;
use crate::{
    chain::{Chain, ChainError, Client, Named, Signer},
    contracts::{list_games, solitaire},
    secrets::{Root, WALLET_LABEL},
};
use ::solitaire::Phase;
use anyhow::Result;
use inkade_table::{Status, Summary};
use inkade_traits::{AccountId, GameId};

/// A dealer for one contract.
pub struct Dealer {
    key: Signer,
    root: Root,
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
        Self { root: Root::derive(&key, WALLET_LABEL), key, contract }
    }

    /// Answers, all at once, every game that waits on this dealer. `fresh` gives the bytes
    /// of new salts. One game's trouble does not keep the others waiting.
    pub fn serve(
        &self,
        chain: &mut dyn Chain,
        mut fresh: impl FnMut() -> Result<[u8; 16]>,
    ) -> Result<Vec<Served>> {
        let (contract, account) = (self.contract, self.key.account());
        let is_listed = chain.view(solitaire(contract).is_dealer(account))?;
        let (mut served, mut calls) = (Vec::new(), Vec::<(GameId, Phase, Message)>::new());
        // The oldest first, as its time runs out first.
        for Summary { id, table } in
            list_games(chain, contract, None, usize::MAX)?.into_iter().rev()
        {
            let can_accept = is_listed && table.seat_of(&account, 0).is_err();
            if table.status == Status::Open && !can_accept {
                continue;
            }
            let deal = chain.ask(solitaire(contract).game(id))?;
            let call = match (deal.phase, deal.dealer) {
                _ if !deal.awaits_dealer() => continue,
                (Phase::Accept, _) => Ok(solitaire(contract)
                    .accept(id, self.root.commit(contract, account, fresh()?))
                    .into()),
                (Phase::Link, Some(dealer)) if dealer.account == account => {
                    let link = self.root.next_link(contract, account, &dealer.chain);
                    link.map(|link| solitaire(contract).reveal(id, link).into())
                }
                _ => continue,
            };
            match call {
                Ok(call) => calls.push((id, deal.phase, call)),
                Err(error) => served.push(Served { id, phase: deal.phase, result: Err(error) }),
            }
        }
        if !calls.is_empty() {
            let requests: Vec<_> = calls.iter().map(|(.., call)| call.request.clone()).collect();
            for ((id, phase, call), outcome) in
                calls.into_iter().zip(chain.submit_all(&self.key, &requests)?)
            {
                let answer = outcome.and_then(|outcome| call.answer(&outcome));
                let result: Result<(), ChainError> =
                    answer.and_then(|answer| answer.map_err(|error| error.refusal()));
                served.push(Served { id, phase, result: result.map_err(Into::into) });
            }
        }
        Ok(served)
    }
}
