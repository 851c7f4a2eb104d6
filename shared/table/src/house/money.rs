//! The only code by which money leaves a game contract.

use super::{Hosted, House};
use crate::{
    events::{Ended, Paid},
    End, Seat, TableError,
};
use inkade_rules::require;
use inkade_traits::{caller, emit, AccountId, Balance, Env, GameId};

impl<G: Hosted> House<G> {
    /// See [`Game::credit_of`](crate::Game::credit_of).
    pub fn credit_of(&self, account: &AccountId) -> Balance {
        self.credits.get(account).unwrap_or(0)
    }

    /// See [`Game::withdraw`](crate::Game::withdraw).
    pub fn withdraw(&mut self) -> Result<(), TableError> {
        let wallet = caller();
        let amount = self.credit_of(&wallet);
        require(amount > 0, TableError::NothingToWithdraw)?;
        self.credits.remove(wallet);
        require(self.pay(0, &wallet, amount, true), TableError::TransferFailed)
    }

    /// Gives a seat its stake back, in a game that goes on.
    pub fn refund(&mut self, id: GameId, seat: &mut Seat) {
        self.pay(id, &seat.player.wallet, core::mem::take(&mut seat.stake), true);
    }

    /// Pays out every stake of a game that has just ended.
    pub(super) fn settle(&mut self, id: GameId, game: &G, end: End) {
        emit(Ended { id, end });
        for (wallet, amount) in &game.payouts() {
            self.pay(id, wallet, *amount, true);
        }
        let fee_account = self.config.settings.fee_account;
        self.pay(id, &fee_account, game.fee(), false);
    }

    /// Sends money if `push` is set, and tells whether that worked. What is not
    /// sent becomes a credit, so no recipient can keep a game from ending.
    fn pay(&mut self, id: GameId, wallet: &AccountId, amount: Balance, push: bool) -> bool {
        if amount == 0 {
            return true;
        }
        let sent = push && ink::env::transfer::<Env>(*wallet, amount).is_ok();
        if !sent {
            self.credits.insert(wallet, &self.credit_of(wallet).saturating_add(amount));
        }
        emit(Paid { id, wallet: *wallet, amount, credited: !sent });
        sent
    }
}
