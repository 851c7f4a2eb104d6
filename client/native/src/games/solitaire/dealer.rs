//! The dealer's calls. They follow from its key and what the contract shows, and in a live game
//! from what it has answered off the chain.

use crate::{
    bundle,
    chain::{block_on, Chain, Client, Host, Node, Signer},
    contracts::list_games,
    player::Player,
};
use ::solitaire::{
    events::{Dealt, Replayed},
    Phase,
};
use anyhow::{Context, Result};
use ink::env::Event;
use inkade_core::{
    call::{events_of, AnyCall, Emitted, Outcome},
    contracts::solitaire,
    due::{Chore, DueCall, GameRef, Role, View},
    error::ChainError,
    games::solitaire::live::{LiveDeal, Progress},
};
use inkade_table::chance::Committed;
use inkade_traits::{AccountId, GameId};

/// The listed dealers, of which there are `count`. No message names them, so they are found
/// among the keys of the contract's storage. A node that does not show those gives none.
pub fn dealers(node: &mut Node, contract: AccountId, count: usize) -> Result<Vec<AccountId>> {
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
    /// The message that it called for: `accept`, `reveal` or `settle`.
    pub action: &'static str,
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
        let games = self.waiting(chain)?;
        let (calls, mut served) = self.answers(chain, &games, fresh, &|_| Ok(None))?;
        if !calls.is_empty() {
            let requests: Vec<_> = calls.iter().map(|answer| answer.call.raw.clone()).collect();
            let outcomes = chain.submit_all(&self.key, &requests)?;
            served.extend(
                calls.into_iter().zip(outcomes).map(|(answer, outcome)| answer.served(outcome)),
            );
        }
        Ok(served)
    }

    /// The games that wait on any dealer. The oldest is first, as its time runs out first.
    pub fn waiting(&self, chain: &mut dyn Chain) -> Result<Vec<GameId>> {
        Ok(list_games(chain, self.contract, None, usize::MAX)?
            .iter()
            .rev()
            .map(|game| game.id)
            .collect())
    }

    /// The calls for those of some games that wait on this dealer, and the games for which it can make none.
    /// `recall` gives what it has answered in a live game.
    pub fn answers(
        &self,
        chain: &mut dyn Chain,
        games: &[GameId],
        mut fresh: impl FnMut() -> Result<[u8; 16]>,
        recall: &dyn Fn(&LiveDeal) -> Result<Option<Progress>>,
    ) -> Result<(Vec<Answer>, Vec<Served>)> {
        let contract = self.contract;
        let account = self.key.account();
        let secrets = Player::alone(&self.key);
        let is_listed = chain.view(solitaire(contract).is_dealer(account))?;
        let now = chain.now()?;
        let mut answers = Vec::new();
        let mut failed = Vec::new();
        for &id in games {
            let view = chain.ask(solitaire(contract).game(id))?;
            let due_call = view.due(Role::Dealer(account), now).call();
            let is_ours = |due_call: &DueCall| {
                due_call.chore == Chore::Reveal || due_call.chore == Chore::Accept && is_listed
            };
            let game_ref = GameRef { contract, id };
            let call = if view.is_live() && view.dealer.is_some_and(|it| it.account == account) {
                let game = block_on(LiveDeal::read(&Host::new(chain), game_ref))?;
                game.map_or(Ok(None), |game| game.settlement(recall(&game)?, &secrets))
            } else {
                due_call
                    .filter(is_ours)
                    .map(|it| it.call(game_ref, &secrets, &mut fresh))
                    .transpose()
            };
            let action = match view.phase {
                _ if view.is_live() => "settle",
                Phase::Accept => "accept",
                _ => "reveal",
            };
            match call {
                Ok(call) => answers.extend(call.map(|call| Answer { id, action, call })),
                Err(error) => failed.push(Served { id, action, result: Err(error) }),
            }
        }
        Ok((answers, failed))
    }
}

/// A dealer's call for one game.
pub struct Answer {
    id: GameId,
    action: &'static str,
    pub call: AnyCall,
}

impl Answer {
    pub fn served(self, outcome: Result<Outcome, ChainError>) -> Served {
        let result = outcome.and_then(|outcome| self.call.check(outcome));
        Served { id: self.id, action: self.action, result: result.map(drop).map_err(Into::into) }
    }
}

/// Whether an event is a dealer's answer, after which its game waits for the player.
pub fn is_answer(event: &Emitted, contract: AccountId) -> bool {
    let replayed = events_of::<Replayed>(std::slice::from_ref(event), contract);
    [Dealt::SIGNATURE_TOPIC, Committed::SIGNATURE_TOPIC].contains(&event.topics.first().copied())
        || replayed.iter().any(|it| it.is_settled)
}
