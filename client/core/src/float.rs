//! What a burner keeps at hand at a chain's prices, and when it draws more from its channel.

pub use inkade_outcome::Deposits;

use inkade_traits::{Balance, Timestamp};
use manager::Channel;

/// The weight at which a move's fee is asked of a chain: 3 ms, and 90 KB of proof.
pub const MOVE_WEIGHT: (u64, u64) = (3_000_000_000, 90_000);

/// More than taking a seat stores, in items and bytes, and its fee in moves.
const ACTION: (Balance, Balance, Balance) = (16, 512, 4);
/// The actions and the moves of a long game.
const GAME: (Balance, Balance) = (4, 150);

/// What a chain asks of a player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Prices {
    /// For storage.
    pub deposits: Deposits,
    /// The whole fee of a call with [`MOVE_WEIGHT`].
    pub per_move: Balance,
}

impl Prices {
    /// Enough for the deposit and the fee of taking a seat, or of any move.
    fn action(&self) -> Balance {
        let (items, bytes, moves) = ACTION;
        self.deposits.of(items, bytes).saturating_add(self.per_move.saturating_mul(moves))
    }

    /// The least with which an account can be trusted to pay for one call.
    pub fn least(&self) -> Balance {
        self.deposits.existential.saturating_add(self.action())
    }

    /// What a burner is filled to: enough for a long game, rounded up to one digit.
    pub fn float(&self) -> Balance {
        let (actions, moves) = GAME;
        let exact = (self.action().saturating_mul(actions))
            .saturating_add(self.per_move.saturating_mul(moves))
            .saturating_add(self.deposits.existential.saturating_mul(2));
        let step = Balance::pow(10, exact.checked_ilog10().unwrap_or(0));
        exact.div_ceil(step).saturating_mul(step)
    }

    /// The usual least deposit of a channel. It leaves out the fees, which change by the block.
    pub fn min_deposit(&self) -> Balance {
        Self { per_move: 0, ..*self }.float()
    }
}

/// What a burner is asked to pay for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlay {
    /// Taking a seat, with this stake.
    Seat(Balance),
    /// Any other call.
    Call,
}

impl Outlay {
    fn stake(self) -> Balance {
        match self {
            Self::Seat(stake) => stake,
            Self::Call => 0,
        }
    }

    /// The least with which a burner signs for it. One that sits down must be able to play on.
    pub fn least(self, prices: &Prices) -> Balance {
        match self {
            Self::Seat(stake) => stake.saturating_add(prices.float() / 2),
            Self::Call => prices.least(),
        }
    }

    /// Whether a burner that holds so much should draw first.
    pub fn is_low(self, held: Balance, prices: &Prices) -> bool {
        held < self.stake().saturating_add(prices.float() / 2)
    }

    /// What such a burner draws, unless the channel cannot give it enough today.
    pub fn draw(
        self,
        held: Balance,
        prices: &Prices,
        channel: &Channel,
        now: Timestamp,
    ) -> Option<Balance> {
        let wanted = self.stake().saturating_add(prices.float()).saturating_sub(held);
        let amount = wanted.min(channel.allowance_left(now)).min(channel.balance);
        (amount > 0 && held + amount >= self.least(prices)).then_some(amount)
    }
}

/// What a wallet must send its burner, which holds so much, before that can sit down with a stake.
pub fn shortfall(
    stake: Balance,
    held: Balance,
    prices: &Prices,
    channel: &Channel,
    now: Timestamp,
) -> Balance {
    let spendable = held.saturating_add(channel.allowance_left(now).min(channel.balance));
    // An empty burner cannot pay for drawing.
    let to_draw = if held < prices.least() { prices.least().saturating_mul(2) - held } else { 0 };
    match spendable < Outlay::Seat(stake).least(prices) {
        true => to_draw.max(stake.saturating_add(prices.float()) - spendable),
        false => to_draw,
    }
}

/// What a burner holds beyond its float, or beyond `kept` if that is more, and is worth sending.
pub fn surplus(held: Balance, kept: Balance, prices: &Prices) -> Option<Balance> {
    held.checked_sub(kept.max(prices.float())).filter(|surplus| *surplus > prices.least())
}

/// What a burner draws when a call has turned out dearer than all that it holds.
pub fn rescue(prices: &Prices, channel: &Channel, now: Timestamp) -> Option<Balance> {
    Some(prices.float().min(channel.allowance_left(now)).min(channel.balance)).filter(|it| *it > 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burner_keeps_its_float_and_what_is_not_worth_sending() {
        let prices = Prices { per_move: 1, ..Prices::default() };
        assert_eq!((prices.float(), prices.least()), (200, 4));
        let surpluses = [(204, 0), (700, 0), (700, 300), (100, 300)];
        assert_eq!(
            surpluses.map(|(held, kept)| surplus(held, kept, &prices)),
            [None, Some(500), Some(400), None]
        );
    }

    #[test]
    fn a_float_follows_the_chains_prices() {
        const MICRO: Balance = 1_000_000;
        let at = |per_item, per_byte, existential, per_move| Prices {
            deposits: Deposits { per_item, per_byte, existential, code_lockup: 0 },
            per_move,
        };
        let aleph_zero = at(1_280 * MICRO, 40 * MICRO, 500, 400 * MICRO);
        let pendulum = at(100_000 * MICRO, 5 * MICRO, 1_000 * MICRO, 0);
        let cere = at(150_000 * MICRO, 60_000 * MICRO, 1_000_000 * MICRO, 0);
        let all = [aleph_zero, pendulum, cere];
        assert_eq!(all.map(|prices| prices.float() / MICRO), [300_000, 7_000_000, 200_000_000]);
        assert_eq!(aleph_zero.min_deposit(), 200_000 * MICRO);
        // A burner draws while it can still pay for drawing.
        assert!(all.iter().all(|prices| Outlay::Call.is_low(prices.least(), prices)));
        assert_eq!(Prices::default().float(), 0);
        assert_eq!(at(Balance::MAX, 1, 1, 1).float(), Balance::MAX);
    }
}
