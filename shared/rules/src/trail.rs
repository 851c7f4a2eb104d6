//! Exact repetition counting in two bytes a ply.

use crate::{
    board::{Board, Square},
    Ending,
};
use alloc::vec::Vec;
use scale::{Decode, Encode};

/// The moves made since the oldest position that could still come back.
///
/// Such a move only carries a piece to an empty square, so it can be taken back
/// exactly. Comparing whole boards leaves no hash for a player to collide, and
/// stores an eighth of what a safe hash would. The 75-move rule keeps a trail
/// within 300 bytes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub(crate) struct Trail(Vec<u8>);

impl Trail {
    pub fn push(&mut self, from: Square, to: Square) {
        self.0.push(from.0);
        self.0.push(to.0);
    }

    /// Notes that no position so far can come back.
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn plies(&self) -> usize {
        self.0.len() / 2
    }

    /// The draws that can be claimed: by repetition, then any for lack of progress.
    pub fn claims(&self, board: &Board, lack_of_progress: Option<Ending>) -> Vec<Ending> {
        let mut claims = Vec::new();
        if self.occurrences(board) >= 3 {
            claims.push(Ending::Threefold);
        }
        if let Some(claim) = lack_of_progress {
            claims.push(claim);
        }
        claims
    }

    /// How often `board` has stood with the same side to move, counting now.
    pub fn occurrences(&self, board: &Board) -> u8 {
        let mut past = *board;
        let mut same_side = true;
        let mut count = 1u8;
        let mut older = self.0.as_slice();
        while let [rest @ .., from, to] = older {
            past.shift(Square(*to), Square(*from));
            same_side = !same_side;
            count = count.saturating_add((same_side && past.same_as(board)).into());
            older = rest;
        }
        count
    }
}
