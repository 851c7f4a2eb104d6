//! The values that a duel's messages take and give.

use crate::Table;
use ink::prelude::vec::Vec;
use inkade_rules::{Ending, Side};
use inkade_traits::{AccountId, Text};

/// A Fischer clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Clock {
    /// Each side's time to begin with: a minute to 30 days.
    pub base_seconds: u32,
    /// What a side gains with each timed move: 30 days at most.
    pub increment_seconds: u32,
}

impl Clock {
    /// The base time from which a game is played by correspondence.
    pub const SLOW_SECONDS: u32 = 86_400;

    /// Whether it is, so that its players need never be there at the same time.
    pub fn is_slow(self) -> bool {
        self.base_seconds >= Self::SLOW_SECONDS
    }
}

/// The creator's choices, apart from amounts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Terms {
    /// The creator's side.
    pub side: Side,
    /// The clock.
    pub clock: Clock,
    /// The only wallet that may join, if the game is reserved.
    pub opponent: Option<AccountId>,
    /// The position to start from as FEN, if not the usual one.
    pub position: Option<Text>,
}

/// The clocks and offers of a duel. Seat 0 is the creator's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Progress {
    /// The side of seat 0.
    pub creator_side: Side,
    /// The clock that the creator chose.
    pub clock: Clock,
    /// How long each side has for its first move.
    pub grace_seconds: u32,
    /// Each seat's milliseconds as the current turn began. The mover's run out
    /// at the table's deadline.
    pub time_left: [u64; 2],
    /// Moves made by both sides.
    pub plies: u32,
    /// The seat whose offer of a draw stands.
    pub draw_offer: Option<u8>,
}

impl Progress {
    /// The seat that plays a side.
    pub fn seat(&self, side: Side) -> u8 {
        (side != self.creator_side).into()
    }

    /// Whether both sides have moved, which starts the clocks.
    pub fn is_timed(&self) -> bool {
        self.plies >= 2
    }

    /// Whether a seat has made a move, given the seat that is to make the next.
    pub fn has_moved(&self, seat: u8, mover: u8) -> bool {
        self.plies > u32::from(seat == mover)
    }
}

/// Everything that a screen needs to show a duel.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct DuelView {
    /// The players, stakes, deadline and result.
    pub table: Table,
    /// The sides, clocks and any offer of a draw.
    pub progress: Progress,
    /// The position.
    pub fen: Text,
    /// The side to move.
    pub turn: Side,
    /// The draws that either player can claim now.
    pub claims: Vec<Ending>,
}
