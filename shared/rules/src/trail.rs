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
        if self.has_stood(board, 3) {
            claims.push(Ending::Threefold);
        }
        if let Some(claim) = lack_of_progress {
            claims.push(claim);
        }
        claims
    }

    /// Whether `board` has stood so many times with the same side to move, counting now.
    pub fn has_stood(&self, board: &Board, times: u8) -> bool {
        // Nearly always the occupied squares settle it, at a tenth of the cost.
        self.count(board, false) >= times && self.count(board, true) >= times
    }

    /// How often the same squares have been occupied, and if `exact` by the same pieces.
    fn count(&self, board: &Board, exact: bool) -> u8 {
        let (mut past, mut changed) = (*board, 0);
        let (mut same_side, mut count) = (true, 1u8);
        let mut older = self.0.as_slice();
        while let [rest @ .., from, to] = older {
            changed ^= Square(*from).bit() ^ Square(*to).bit();
            if exact {
                past.shift(Square(*to), Square(*from));
            }
            same_side = !same_side;
            if changed == 0 && same_side && past.same_as(board) {
                count = count.saturating_add(1);
            }
            older = rest;
        }
        count
    }
}
