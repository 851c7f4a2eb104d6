//! Whether there are pieces enough to mate with.

use super::{Piece, Position};
use crate::board::{Side, DARK};

impl Position {
    /// Whether `side` could mate with the opponent's help, going by material alone.
    ///
    /// It cannot with a bare king; with one knight against nothing but queens; or
    /// with bishops only, when all bishops stand on one colour and there is no
    /// pawn or knight to block a flight square. A position that is dead only
    /// because its pawns are locked is not recognised.
    pub fn can_mate(&self, side: Side) -> bool {
        let all = |piece| self.board.of_kind(piece as u8);
        let (knights, bishops) = (all(Piece::Knight), all(Piece::Bishop));
        let ours = self.board.of_side(side) & !all(Piece::King);
        if ours == 0 {
            false
        } else if ours & !bishops == 0 {
            let both_colours = bishops & DARK != 0 && bishops & !DARK != 0;
            both_colours || all(Piece::Pawn) | knights != 0
        } else if ours & knights != 0 && ours.count_ones() == 1 {
            self.board.of_side(!side) & !all(Piece::King) & !all(Piece::Queen) != 0
        } else {
            true
        }
    }
}
