//! What deploying and a game would tie up on a chain, measured on the embedded one at its deposits.

use super::fresh;
use crate::chain::{Chain, Client, Embedded, Signer};
use anyhow::Result;
use inkade_core::{
    address::bytes,
    contracts::{duel, game},
    float::Deposits,
    games::duel::{bot, DuelKind},
};
use inkade_table::{
    duel::{Clock, Duel},
    Game,
};
use inkade_traits::Balance;

/// More than any chain's deposits, and little enough to be added up.
const WEALTH: Balance = Balance::MAX / 4;
/// The length of the game.
const PLIES: usize = 40;

/// The deposits of a suite, and of a first game in it.
#[derive(Clone, Copy, Debug)]
pub struct Rehearsal {
    /// For deploying and wiring.
    pub suite: Balance,
    /// For a game of chess between two new players, from `create` to `report`.
    pub game: Balance,
    /// That game's transactions.
    pub transactions: usize,
}

impl Rehearsal {
    /// Deploys the suite, and plays 40 plies of chess and a resignation.
    pub fn at(deposits: Deposits) -> Result<Self> {
        let chain = &mut Embedded::default();
        chain.set_deposits(deposits);
        let [owner, white, black] = ["Owner", "White", "Black"].map(Signer::named);
        for key in [&owner, &white, &black] {
            chain.set_balance(bytes(key.account()), WEALTH);
        }
        let contract = fresh(chain, &owner)?.game(DuelKind::Chess)?;
        let suite = WEALTH - chain.balance(owner.account())?;

        let start = DuelKind::Chess.start();
        let mut chess = duel(contract);
        let clock = Clock { base_seconds: 600, increment_seconds: 5 };
        let id = chain.send(&white, chess.create(start.turn(), clock, 0, None, None))?.value;
        chain.send(&black, chess.join(id))?;
        let rng = &mut fastrand::Rng::with_seed(1);
        let actions = loop {
            let (actions, _) = bot::play_out(DuelKind::Chess.start(), [1, 1], rng);
            if actions.len() > PLIES {
                break actions;
            }
        };
        for (action, key) in actions[..PLIES].iter().zip([&white, &black].iter().cycle()) {
            chain.send(key, chess.play(id, (**action).into()))?;
        }
        chain.send(&white, chess.resign(id))?;
        chain.send(&black, game(contract).report(id))?;
        let left = chain.balance(white.account())? + chain.balance(black.account())?;
        Ok(Self { suite, game: 2 * WEALTH - left, transactions: PLIES + 4 })
    }
}
