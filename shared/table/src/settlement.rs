//! Who gets what when a game ends.

use crate::{End, Seat, Table};
use ink::prelude::vec::Vec;
use inkade_traits::{AccountId, Balance, Outcome, PlayerReport};

/// A whole, in hundredths of a percent.
const BPS: u16 = 10_000;

/// Money for an account, out of a game's stakes.
pub type Payout = (AccountId, Balance);

impl Table {
    /// The winner's prize and the fee, which add up to the losers' stakes.
    /// Both are zero while there is no winner.
    pub fn prize_and_fee(&self) -> (Balance, Balance) {
        let mut lost: Balance = 0;
        for (number, seat) in (0..).zip(&self.seats) {
            if self.outcome(number) == Outcome::Lost {
                // All stakes are in one account, so their sum is a balance too.
                lost = lost.saturating_add(seat.stake);
            }
        }
        let fee = share(lost, self.fee_bps, BPS);
        (lost.saturating_sub(fee), fee)
    }

    /// How the game went for a seat. A game without a winner is a draw for all.
    #[inline(never)] // As measured, the Wasm is smaller so.
    pub fn outcome(&self, seat: u8) -> Outcome {
        match self.end() {
            Some(End { winner: Some(winner), .. }) if *winner == seat => Outcome::Won,
            Some(End { winner: Some(_), .. }) => Outcome::Lost,
            _ => Outcome::Drew,
        }
    }

    /// The result for a seat that is taken.
    #[inline(never)] // As measured, the Wasm is smaller so.
    pub fn result(&self, seat: u8) -> PlayerReport {
        let outcome = self.outcome(seat);
        let prize = if outcome == Outcome::Won { self.prize_and_fee().0 } else { 0 };
        PlayerReport { wallet: *self.wallet(seat), outcome, prize, destroyed: 0 }
    }

    /// The result for each seat, in order.
    pub fn results(&self) -> Vec<PlayerReport> {
        let mut results = Vec::new();
        for (seat, _) in (0..).zip(&self.seats) {
            results.push(self.result(seat));
        }
        results
    }

    /// The winner's stake and prize, or with no winner every stake.
    #[inline(never)] // As measured, the Wasm is smaller so.
    pub fn payouts(&self) -> Vec<Payout> {
        let (prize, _) = self.prize_and_fee();
        let mut payouts = Vec::new();
        for (number, Seat { player, stake }) in (0..).zip(&self.seats) {
            if self.outcome(number) != Outcome::Lost {
                payouts.push((player.wallet, stake.saturating_add(prize)));
            }
        }
        payouts
    }
}

/// `amount * parts / whole`, rounded down, for any amount and `parts` up to a `whole` above 0.
///
/// It goes bit by bit because dividing a `u128` links a kilobyte of code that
/// every move would pay for.
#[allow(clippy::arithmetic_side_effects, reason = "the quotient never exceeds the amount")]
pub fn share(mut amount: Balance, parts: u16, whole: u16) -> Balance {
    let (mut quotient, mut remainder) = (0, 0u32);
    for _ in 0..Balance::BITS {
        quotient <<= 1;
        remainder <<= 1;
        if amount >> (Balance::BITS - 1) == 1 {
            remainder += u32::from(parts);
        }
        amount <<= 1;
        quotient += Balance::from(remainder / u32::from(whole));
        remainder %= u32::from(whole);
    }
    quotient
}

#[cfg(test)]
mod tests {
    use super::share;

    #[test]
    fn a_share_is_exact_for_any_amount() {
        let amounts = [0, 1, 49, 50, 9_999, 10_000, 10u128.pow(30) + 7, u128::MAX];
        for amount in amounts {
            for bps in [0, 1, 199, 200, 500, 10_000] {
                let wide = u128::from(bps);
                let expected = amount / 10_000 * wide + amount % 10_000 * wide / 10_000;
                assert_eq!(share(amount, bps, 10_000), expected, "{bps} of {amount}");
            }
        }
    }
}
