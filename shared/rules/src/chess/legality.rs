//! Accepting a setup as a legal position.

use super::{fen::CASTLING, Piece, Position, Setup};
use crate::{board::Square, PositionError, Side};

impl Setup {
    /// Accepts the position if play can go on from it by the Laws.
    ///
    /// This does not prove that a game could have reached it.
    pub fn position(self) -> Result<Position, PositionError> {
        let Self(mut position) = self;
        let turn = position.turn;
        for side in [Side::White, Side::Black] {
            position.check_army(side)?;
        }
        if position.checkers(!turn) != 0 || position.checkers(turn).count_ones() > 2 {
            return Err(PositionError::ImpossibleCheck);
        }
        for (_, side, rook) in &CASTLING {
            let at_home = rook.is_in(position.pieces(*side, Piece::Rook))
                && Square::new(4, rook.rank()).is_in(position.pieces(*side, Piece::King));
            if rook.is_in(position.castling) && !at_home {
                return Err(PositionError::CastlingRights);
            }
        }
        let passed = position.en_passant;
        let pawn = (!turn).forward().step(passed & turn.rank(5));
        let vacated = passed | turn.forward().step(passed);
        let possible = pawn & position.pieces(!turn, Piece::Pawn) != 0
            && vacated & position.board.occupied() == 0;
        if passed != 0 && !possible {
            return Err(PositionError::EnPassantSquare);
        }
        position.offer_en_passant(passed);
        Ok(position)
    }
}

impl Position {
    fn check_army(&self, side: Side) -> Result<(), PositionError> {
        let pawns = self.pieces(side, Piece::Pawn);
        if self.pieces(side, Piece::King).count_ones() != 1 {
            Err(PositionError::KingCount)
        } else if self.board.of_side(side).count_ones() > 16 || pawns.count_ones() > 8 {
            Err(PositionError::TooManyPieces)
        } else if pawns & (Side::White.rank(0) | Side::Black.rank(0)) != 0 {
            Err(PositionError::PieceOnLastRow)
        } else {
            Ok(())
        }
    }
}
