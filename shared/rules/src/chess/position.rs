//! A position, and what attacks what in it.

use super::Piece;
use crate::board::{Board, Direction, Side, Square, Squares};
use scale::{Decode, Encode};

/// A legal chess position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Position {
    pub(super) board: Board,
    /// The rooks that may still castle.
    pub(super) castling: Squares,
    /// The square behind a pawn that can legally be taken en passant, if any.
    pub(super) en_passant: Squares,
    /// Plies since the last capture or pawn move.
    pub(super) quiet_plies: u16,
    pub(super) move_number: u16,
    pub(super) turn: Side,
}

impl Position {
    /// The side to move.
    pub fn turn(&self) -> Side {
        self.turn
    }

    /// The number of the move that is due, from 1.
    pub fn move_number(&self) -> u16 {
        self.move_number
    }

    /// The kind of piece on a square.
    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        Piece::from_kind(self.board.kind(square))
    }

    /// The FEN letter of the piece on a square, upper case for White, or `.`.
    pub fn letter(&self, square: Square) -> u8 {
        let letter = self.piece_on(square).map_or(b'.', Piece::letter);
        if square.is_in(self.board.of_side(Side::White)) {
            letter.to_ascii_uppercase()
        } else {
            letter
        }
    }

    /// Where a side has pieces of a kind.
    pub fn pieces(&self, side: Side, piece: Piece) -> Squares {
        self.board.of_side(side) & self.board.of_kind(piece as u8)
    }

    /// Whether the side to move is in check.
    pub fn is_check(&self) -> bool {
        self.checkers(self.turn) != 0
    }

    /// The pieces that give check to `side`.
    pub(super) fn checkers(&self, side: Side) -> Squares {
        self.attackers(side, self.pieces(side, Piece::King))
    }

    /// The enemies of `side` that attack any of `squares`.
    pub(super) fn attackers(&self, side: Side, squares: Squares) -> Squares {
        // A piece attacks a square exactly when its like on that square would attack it.
        let mut attackers = 0;
        for piece in &[Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Rook, Piece::King] {
            let mut enemies = self.pieces(!side, *piece);
            if matches!(piece, Piece::Bishop | Piece::Rook) {
                enemies |= self.pieces(!side, Piece::Queen);
            }
            if enemies != 0 {
                attackers |= self.attacks(side, *piece, squares) & enemies;
            }
        }
        attackers
    }

    /// What pieces of one kind would attack from `from`.
    pub fn attacks(&self, side: Side, piece: Piece, from: Squares) -> Squares {
        let empty = !self.board.occupied();
        let mut attacked = 0;
        for direction in Direction::all() {
            let mut front = direction.step(from);
            match piece {
                Piece::Pawn if !direction.is_forward_diagonal(side) => {}
                Piece::Bishop if !direction.is_diagonal() => {}
                Piece::Rook if direction.is_diagonal() => {}
                Piece::Pawn | Piece::King => attacked |= front,
                Piece::Knight => attacked |= direction.clockwise().step(front),
                Piece::Bishop | Piece::Rook | Piece::Queen => {
                    while front != 0 {
                        attacked |= front;
                        front = direction.step(front & empty);
                    }
                }
            }
        }
        attacked
    }
}
