//! What a burner keeps at hand, and when it draws more from its channel.

use crate::token::Token;
use inkade_traits::{Balance, Timestamp};
use manager::Channel;

/// What a burner is filled to, in whole tokens. It draws again when below one,
/// which covers the fee and deposit of any action on the chains that we know.
pub const FLOAT_TOKENS: Balance = 2;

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

    /// The least with which a burner signs for it.
    pub fn least(self, token: &Token) -> Balance {
        match self {
            Self::Seat(stake) => stake.saturating_add(token.one()),
            Self::Call => token.one() / 4,
        }
    }

    /// Whether a burner that holds so much should draw first.
    pub fn is_low(self, held: Balance, token: &Token) -> bool {
        held < self.stake().saturating_add(token.one())
    }

    /// What such a burner draws, unless the channel cannot give it enough today.
    pub fn draw(
        self,
        held: Balance,
        token: &Token,
        channel: &Channel,
        now: Timestamp,
    ) -> Option<Balance> {
        let wanted = self.stake().saturating_add(FLOAT_TOKENS * token.one()).saturating_sub(held);
        let amount = wanted.min(channel.allowance_left(now)).min(channel.balance);
        (amount > 0 && held + amount >= self.least(token)).then_some(amount)
    }
}
