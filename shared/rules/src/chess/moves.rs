//! Finding, checking and making moves.

use super::{Move, Piece, Position};
use crate::{
    board::{Board, Square, Squares},
    MoveError,
};
use alloc::vec::Vec;

/// One way to castle. Each field is a set of files, repeated on every rank.
struct Wing {
    rook: Squares,
    must_be_empty: Squares,
    /// The king's first two squares. Its last is checked as for any king move.
    must_be_safe: Squares,
    king_lands: Squares,
}

const fn files(bits: u8) -> Squares {
    u64::from_le_bytes([bits; 8])
}

const WINGS: [Wing; 2] = [
    Wing {
        rook: files(0b1000_0000),
        must_be_empty: files(0b0110_0000),
        must_be_safe: files(0b0011_0000),
        king_lands: files(0b0100_0000),
    },
    Wing {
        rook: files(0b0000_0001),
        must_be_empty: files(0b0000_1110),
        must_be_safe: files(0b0001_1000),
        king_lands: files(0b0000_0100),
    },
];

impl Position {
    /// Makes a move if it is legal. A refused move changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        let Move { from, to, promotion } = mv;
        let side = self.turn;
        let piece = self.piece_on(from).ok_or(MoveError::EmptySquare)?;
        if !from.is_in(self.board.of_side(side)) {
            return Err(MoveError::NotYourPiece);
        }
        if !to.is_in(self.targets(from)) {
            let castles = self.is_castling(from, to);
            return Err(if castles { MoveError::CannotCastle } else { MoveError::Unreachable });
        }
        if !self.is_safe(from, to) {
            return Err(MoveError::KingInCheck);
        }
        match (self.is_promotion(from, to), promotion) {
            (true, None) => return Err(MoveError::PromotionMissing),
            (false, Some(_)) => return Err(MoveError::NotAPromotion),
            _ => {}
        }

        let resets = piece == Piece::Pawn || to.is_in(self.board.occupied());
        self.quiet_plies = if resets { 0 } else { self.quiet_plies.saturating_add(1) };
        self.move_number = self.move_number.saturating_add(side as u16);
        self.move_pieces(from, to);
        if let Some(piece) = promotion {
            self.board.set(to, Board::code(side, piece as u8));
        }
        self.castling &= !(from.bit() | to.bit());
        if piece == Piece::King {
            self.castling &= !side.rank(0);
        }
        self.turn = !side;
        let double_step = piece == Piece::Pawn && from.rank().abs_diff(to.rank()) == 2;
        self.offer_en_passant(if double_step { from.halfway_to(to).bit() } else { 0 });
        Ok(())
    }

    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        for from in Square::each(self.board.of_side(self.turn)) {
            for to in Square::each(self.targets(from)).filter(|to| self.is_safe(from, *to)) {
                if self.is_promotion(from, to) {
                    moves.extend(Piece::PROMOTIONS.map(|p| Move { from, to, promotion: Some(p) }));
                } else {
                    moves.push(Move { from, to, promotion: None });
                }
            }
        }
        moves
    }

    /// Whether the side to move can move at all. Stops at the first legal move.
    pub fn has_legal_move(&self) -> bool {
        let (king, checkers) = (self.pieces(self.turn, Piece::King), self.checkers(self.turn));
        if checkers == 0 {
            return self.can_move(!0, !0);
        }
        // Other pieces meet a check by taking the checker, or on a line from both it and the king.
        let lines = |from| self.attacks(self.turn, Piece::Queen, from);
        self.can_move(king, !0)
            || self.can_move(!king, checkers | self.en_passant | lines(king) & lines(checkers))
    }

    /// Whether a move between these squares is a king's attempt to castle.
    pub fn is_castling(&self, from: Square, to: Square) -> bool {
        let home = self.turn.rank(0);
        from.is_in(self.pieces(self.turn, Piece::King) & home)
            && from.file() == 4
            && to.is_in(home & (WINGS[0].king_lands | WINGS[1].king_lands))
    }

    /// Whether a move between these squares takes a piece.
    pub fn is_capture(&self, from: Square, to: Square) -> bool {
        to.is_in(self.board.occupied()) || self.is_en_passant(from, to)
    }

    /// Sets the en passant square, or clears it when no such capture is legal.
    pub(super) fn offer_en_passant(&mut self, passed: Squares) {
        self.en_passant = passed;
        let takers =
            self.attacks(!self.turn, Piece::Pawn, passed) & self.pieces(self.turn, Piece::Pawn);
        if !self.can_move(takers, passed) {
            self.en_passant = 0;
        }
    }

    /// Whether a legal move leads from one of `sources` to one of `goals`.
    fn can_move(&self, sources: Squares, goals: Squares) -> bool {
        Square::each(self.board.of_side(self.turn) & sources)
            .any(|from| Square::each(self.targets(from) & goals).any(|to| self.is_safe(from, to)))
    }

    fn is_promotion(&self, from: Square, to: Square) -> bool {
        from.is_in(self.pieces(self.turn, Piece::Pawn)) && to.is_in(self.turn.rank(7))
    }

    fn is_en_passant(&self, from: Square, to: Square) -> bool {
        to.is_in(self.en_passant) && from.is_in(self.pieces(self.turn, Piece::Pawn))
    }

    /// Where the piece on `from` could go if its own king did not matter.
    pub fn targets(&self, from: Square) -> Squares {
        let Some(piece) = self.piece_on(from) else {
            return 0;
        };
        let side = self.turn;
        let empty = !self.board.occupied();
        let mut targets = self.attacks(side, piece, from.bit()) & !self.board.of_side(side);
        if piece == Piece::Pawn {
            let one_step = side.forward().step(from.bit()) & empty;
            let two_steps = side.forward().step(one_step & side.rank(2)) & empty;
            targets = targets & (!empty | self.en_passant) | one_step | two_steps;
        }
        if piece == Piece::King {
            let home = side.rank(0);
            for wing in &WINGS {
                if self.castling & wing.rook & home != 0
                    && !empty & wing.must_be_empty & home == 0
                    && self.attackers(side, wing.must_be_safe & home) == 0
                {
                    targets |= wing.king_lands & home;
                }
            }
        }
        targets
    }

    /// Whether the mover's king is out of check after this move.
    fn is_safe(&self, from: Square, to: Square) -> bool {
        let mut after = *self;
        after.move_pieces(from, to);
        !after.is_check()
    }

    /// Changes the board alone.
    fn move_pieces(&mut self, from: Square, to: Square) {
        if self.is_en_passant(from, to) {
            self.board.set(Square::new(to.file(), from.rank()), Board::EMPTY);
        }
        if self.is_castling(from, to) {
            let rook = Square::new(if to.file() > from.file() { 7 } else { 0 }, from.rank());
            self.board.shift(rook, from.halfway_to(to));
        }
        self.board.shift(from, to);
    }
}
