//! The values that solitaire stores and gives.

use inkade_rules::{
    klondike::{Difficulty, Klondike},
    Seed,
};
use inkade_table::{chance::Commitment, Table};
use inkade_traits::{AccountId, Balance, GameId, Timestamp};

/// What a game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub enum Phase {
    /// A dealer to accept it, or in a live game that is under way to answer a contest.
    Accept,
    /// The player's cut.
    Cut,
    /// The dealer's next link.
    Link,
    /// The player's moves. If cards are due all the same, it is live and they are off the chain.
    Move,
}

/// The dealer of a committed game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Dealer {
    /// Who it is.
    pub account: AccountId,
    /// Its hash chain.
    pub chain: Commitment,
}

/// One game. It holds no hidden card: see [`Klondike`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Deal {
    /// The player, the dealer's price as the stake, the deadline and the result.
    pub table: Table,
    /// How it is dealt.
    pub difficulty: Difficulty,
    /// Whether cards come from the stored seed, and not from a dealer.
    pub casual: bool,
    /// What it waits for.
    pub phase: Phase,
    /// Its dealer, once one has accepted. A live game names one from the start.
    pub dealer: Option<Dealer>,
    /// How long the dealer has for each answer.
    pub dealer_seconds: u32,
    /// The player's cut.
    pub cut: u64,
    /// Where a casual game's next card comes from.
    pub seed: Seed,
    /// When it was created.
    pub started_at: Timestamp,
    /// When the present phase began, or the player last moved.
    pub since: Timestamp,
    /// The milliseconds until then for which it was the player's move.
    pub played_millis: u64,
    /// How many moves have been made.
    pub moves: u32,
    /// The cards.
    pub klondike: Klondike,
}

/// A wallet's committed games at one difficulty.
#[derive(Default, Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", derive(ink::storage::traits::StorageLayout))]
pub struct Record {
    /// Those won or abandoned. A game that its dealer failed does not count.
    pub played: u32,
    /// Those won.
    pub won: u32,
    /// The fewest moves in a win, or 0 before the first.
    pub fewest_moves: u32,
    /// The least time for a win, without the waits for the dealer, or 0 before the first.
    pub best_millis: u64,
}

/// A wallet's records.
#[derive(Default, Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", derive(ink::storage::traits::StorageLayout))]
pub struct Records {
    /// For normal deals.
    pub normal: Record,
    /// For easy deals.
    pub easy: Record,
    /// Its latest committed game, or 0.
    pub latest: GameId,
}

/// The terms of committed games.
#[derive(Default, Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", derive(ink::storage::traits::StorageLayout))]
pub struct Dealing {
    /// What the dealer gets for a game.
    pub price: Balance,
    /// How many dealers are listed.
    pub dealers: u32,
}

impl Records {
    /// Counts a committed game that was won or abandoned.
    pub(crate) fn add(&mut self, deal: &Deal, won: bool) {
        let record = match deal.difficulty {
            Difficulty::Normal => &mut self.normal,
            Difficulty::Easy => &mut self.easy,
        };
        record.played = record.played.saturating_add(1);
        if won {
            if record.won == 0 || deal.moves < record.fewest_moves {
                record.fewest_moves = deal.moves;
            }
            if record.won == 0 || deal.played_millis < record.best_millis {
                record.best_millis = deal.played_millis;
            }
            record.won = record.won.saturating_add(1);
        }
    }
}
