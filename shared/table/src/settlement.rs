//! Who gets what when a game ends.

use crate::{End, Table};
use ink::prelude::vec::Vec;
use inkade_traits::{Balance, Outcome, PlayerReport};

/// A whole, in hundredths of a percent.
const BPS: u32 = 10_000;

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
        let fee = share(lost, self.fee_bps);
        (lost.saturating_sub(fee), fee)
    }

    /// How the game went for a seat. A game without a winner is a draw for all.
    pub fn outcome(&self, seat: u8) -> Outcome {
        match self.end() {
            Some(End { winner: Some(winner), .. }) if *winner == seat => Outcome::Won,
            Some(End { winner: Some(_), .. }) => Outcome::Lost,
            _ => Outcome::Drew,
        }
    }

    /// The result for each seat, in order.
    pub fn results(&self) -> Vec<PlayerReport> {
        let (prize, _) = self.prize_and_fee();
        let mut results = Vec::new();
        for (number, seat) in (0..).zip(&self.seats) {
            let outcome = self.outcome(number);
            let prize = if outcome == Outcome::Won { prize } else { 0 };
            results.push(PlayerReport { wallet: seat.player.wallet, outcome, prize, destroyed: 0 });
        }
        results
    }
}

/// `amount * bps / 10,000`, rounded down, for any amount and a `bps` up to 10,000.
///
/// It goes bit by bit because dividing a `u128` links a kilobyte of code that
/// every move would pay for.
#[allow(clippy::arithmetic_side_effects, reason = "the quotient never exceeds the amount")]
fn share(mut amount: Balance, bps: u16) -> Balance {
    let (mut quotient, mut remainder) = (0, 0u32);
    for _ in 0..Balance::BITS {
        quotient <<= 1;
        remainder <<= 1;
        if amount >> (Balance::BITS - 1) == 1 {
            remainder += u32::from(bps);
        }
        amount <<= 1;
        quotient += Balance::from(remainder / BPS);
        remainder %= BPS;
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
                assert_eq!(share(amount, bps), expected, "{bps} of {amount}");
            }
        }
    }
}
