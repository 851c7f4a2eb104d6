//! Where every unit of money should be. It learns of stakes, fees and channels only from
//! the calls that were sent, and takes from a contract only how a game ended.

use inkade_rules::Ending;
use inkade_table::End;
use inkade_traits::{AccountId, GameId};
use std::collections::BTreeMap;

/// A contract, and a game in it.
pub type GameRef = (AccountId, GameId);

/// The stakes of a game that has not ended.
#[derive(Default)]
pub struct Pot {
    pub stakes: Vec<(AccountId, i128)>,
    pub fee_bps: i128,
    pub dealer: Option<AccountId>,
}

#[derive(Default)]
pub struct Model {
    /// Each account's balance. A contract's leaves out its existential deposit.
    pub balances: BTreeMap<AccountId, i128>,
    pub pots: BTreeMap<GameRef, Pot>,
    /// By contract and account.
    pub credits: BTreeMap<(AccountId, AccountId), i128>,
    /// By manager and wallet.
    pub channels: BTreeMap<(AccountId, AccountId), i128>,
    /// Each game contract's fee, and its fee account.
    pub fees: BTreeMap<AccountId, (i128, AccountId)>,
}

impl Model {
    pub fn transfer(&mut self, from: AccountId, to: AccountId, amount: i128) {
        *self.balances.entry(from).or_default() -= amount;
        *self.balances.entry(to).or_default() += amount;
    }

    /// What a contract owes: its live stakes, its credits and its channels.
    pub fn debts(&self, contract: AccountId) -> i128 {
        let stakes = self
            .pots
            .iter()
            .filter(|(game_ref, _)| game_ref.0 == contract)
            .flat_map(|(_, pot)| &pot.stakes);
        let rest = self.credits.iter().chain(&self.channels).filter(|(key, _)| key.0 == contract);
        stakes.map(|(_, stake)| stake).chain(rest.map(|(_, amount)| amount)).sum()
    }

    /// Gives a wallet its stake back, in a game that goes on.
    pub fn refund(&mut self, game_ref: GameRef, wallet: AccountId) {
        let stakes = &mut self.pots.get_mut(&game_ref).expect("the game is live").stakes;
        let stake = std::mem::take(
            &mut stakes.iter_mut().find(|seat| seat.0 == wallet).expect("it has a seat").1,
        );
        self.transfer(game_ref.0, wallet, stake);
    }

    /// Pays out a game. `resigned` are the seats that have given up a race.
    pub fn settle(&mut self, game_ref: GameRef, end: End, resigned: &[usize]) {
        let Pot { stakes, fee_bps, dealer } =
            self.pots.remove(&game_ref).expect("a game ends once");
        let total: i128 = stakes.iter().map(|(_, stake)| stake).sum();
        let payouts = match (dealer, end.winner) {
            _ if total == 0 => Vec::new(),
            (Some(dealer), _) if end.reason != Ending::Voided => vec![(dealer, total)],
            (_, Some(winner)) => {
                let (wallet, own) = stakes[usize::from(winner)];
                let fee = (total - own) * fee_bps / 10_000;
                *self.credits.entry((game_ref.0, self.fees[&game_ref.0].1)).or_default() += fee;
                vec![(wallet, total - fee)]
            }
            _ if resigned.is_empty() => stakes,
            _ => {
                let left: Vec<_> =
                    (0..stakes.len()).filter(|seat| !resigned.contains(seat)).collect();
                let each = total / left.len() as i128;
                let odd = total % left.len() as i128;
                left.iter()
                    .map(|seat| (stakes[*seat].0, each + if *seat == left[0] { odd } else { 0 }))
                    .collect()
            }
        };
        payouts.into_iter().for_each(|(wallet, amount)| self.transfer(game_ref.0, wallet, amount));
    }
}
