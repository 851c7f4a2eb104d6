//! Chess, by the FIDE Laws.
//!
//! ```
//! use inkade_rules::{chess::Chess, Ending, Rules};
//!
//! let mut game = Chess::from_fen(Chess::start_fen().as_bytes()).unwrap();
//! for uci in ["f2f3", "e7e5", "g2g4"] {
//!     assert_eq!(game.play(uci.as_bytes()), Ok(None));
//! }
//! assert_eq!(game.play(b"d8h4"), Ok(Some(Ending::Checkmate)));
//! ```

mod fen;
mod legality;
mod material;
mod moves;
mod piece;
mod position;

pub use fen::Setup;
pub use piece::{Move, Piece};
pub use position::Position;

use crate::{board::Square, trail::Trail, Ending, MoveError, Rules, SetupError, Side, Text};
use alloc::vec::Vec;
use scale::{Decode, Encode};

/// Plies without a capture or pawn move that allow a claim (Article 9.3).
const CLAIMABLE_PLIES: u16 = 100;
/// Plies without a capture or pawn move that end the game (Article 9.6.2).
const DRAWN_PLIES: u16 = 150;

/// A game of chess: its position, and enough of its past to count repetitions.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Chess {
    position: Position,
    trail: Trail,
}

impl Chess {
    /// The current position.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How the position ends the game by itself. Mate outranks every draw.
    fn ending(&self) -> Option<Ending> {
        let position = &self.position;
        if !position.has_legal_move() {
            Some(if position.is_check() { Ending::Checkmate } else { Ending::Stalemate })
        } else if !position.can_mate(Side::White) && !position.can_mate(Side::Black) {
            Some(Ending::InsufficientMaterial)
        } else if position.quiet_plies >= DRAWN_PLIES {
            Some(Ending::SeventyFiveMoves)
        } else {
            self.trail.has_stood(&position.board, 5).then_some(Ending::Fivefold)
        }
    }
}

impl Rules for Chess {
    fn start_fen() -> &'static str {
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
    }

    fn from_fen(fen: &[u8]) -> Result<Self, SetupError> {
        let game = Self { position: Setup::from_fen(fen)?.position()?, trail: Trail::default() };
        match game.ending() {
            Some(_) => Err(SetupError::Finished),
            None => Ok(game),
        }
    }

    fn fen(&self) -> Vec<u8> {
        self.position.fen()
    }

    fn rows(&self) -> Vec<Text> {
        let mut rows = Vec::new();
        for rank in (0..8).rev() {
            let mut row = b"8 . . . . . . . .".to_vec();
            row[0] = Square::new(0, rank).name()[1];
            for (file, cell) in (0..8).zip(row[1..].chunks_exact_mut(2)) {
                cell[1] = self.position.letter(Square::new(file, rank));
            }
            rows.push(Text(row));
        }
        rows.push(Text(b"  a b c d e f g h".to_vec()));
        rows
    }

    fn turn(&self) -> Side {
        self.position.turn
    }

    fn play(&mut self, action: &[u8]) -> Result<Option<Ending>, MoveError> {
        let mv = Move::from_uci(action).ok_or(MoveError::Unreadable)?;
        let position = &mut self.position;
        let (castling, en_passant) = (position.castling, position.en_passant);
        position.play(mv)?;
        // Rights are part of a position, and a lost one never returns (Article 9.2.3).
        if position.quiet_plies == 0 || position.castling != castling || en_passant != 0 {
            self.trail.clear();
        } else {
            self.trail.push(mv.from, mv.to);
        }
        Ok(self.ending())
    }

    fn claims(&self) -> Vec<Ending> {
        let lack_of_progress =
            (self.position.quiet_plies >= CLAIMABLE_PLIES).then_some(Ending::FiftyMoves);
        self.trail.claims(&self.position.board, lack_of_progress)
    }

    fn wins_on_time(&self, side: Side) -> bool {
        self.position.can_mate(side)
    }

    fn forget_history(&mut self) {
        self.trail.clear();
    }
}
