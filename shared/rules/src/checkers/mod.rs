//! English draughts, by the WCDF rules.
//!
//! ```
//! use inkade_rules::{checkers::Checkers, MoveError, Rules};
//!
//! let mut game = Checkers::from_fen(Checkers::start_fen().as_bytes()).unwrap();
//! game.play(b"11-15").unwrap();
//! game.play(b"22-18").unwrap();
//! assert_eq!(game.play(b"9-13"), Err(MoveError::CaptureRequired));
//! game.play(b"15x22").unwrap();
//! ```

mod fen;
mod numbers;
mod position;

pub use fen::Setup;
pub use numbers::{number_of, square_of, Route};
pub use position::Position;

use crate::{
    ascii::write_number,
    board::{Square, DARK},
    trail::Trail,
    Ending, MoveError, Rules, SetupError, Side, Text,
};
use alloc::vec::Vec;
use scale::{Decode, Encode};

/// Plies without a capture or a man's move that allow a claim: 40 moves a side.
const CLAIMABLE_PLIES: usize = 80;
/// Plies without a capture or a man's move that end the game: 75 moves a side.
const DRAWN_PLIES: usize = 150;

/// A game of checkers: its position, and the kings' moves since the last that made progress.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Checkers {
    position: Position,
    trail: Trail,
}

impl Checkers {
    /// The current position.
    pub fn position(&self) -> &Position {
        &self.position
    }
}

impl Rules for Checkers {
    fn start_fen() -> &'static str {
        "B:W21-32:B1-12"
    }

    fn from_fen(fen: &[u8]) -> Result<Self, SetupError> {
        let position = Setup::from_fen(fen)?.position()?;
        if !position.has_legal_move() || position.pieces(!position.turn) == 0 {
            return Err(SetupError::Finished);
        }
        Ok(Self { position, trail: Trail::default() })
    }

    fn fen(&self) -> Vec<u8> {
        self.position.fen()
    }

    /// Each row ends with the numbers of its first and last dark squares.
    fn rows(&self) -> Vec<Text> {
        let mut rows = Vec::new();
        for rank in (0..8).rev() {
            let mut row = Vec::new();
            for file in 0..8 {
                let square = Square::new(file, rank);
                row.push(if square.is_in(DARK) { self.position.letter(square) } else { b' ' });
                row.push(b' ');
            }
            for (separator, file) in [(b' ', 0), (b'-', 7)] {
                row.push(separator);
                write_number(&mut row, number_of(Square::new(file, rank)).into());
            }
            rows.push(Text(row));
        }
        rows
    }

    fn turn(&self) -> Side {
        self.position.turn
    }

    fn play(&mut self, action: &[u8]) -> Result<Option<Ending>, MoveError> {
        let route = Route::from_text(action).ok_or(MoveError::Unreadable)?;
        let kings = self.position.kings();
        self.position.play(&route)?;
        match route.0[..] {
            [from, to] if from.is_in(kings) && !route.is_capture() => self.trail.push(from, to),
            _ => self.trail.clear(),
        }
        Ok(if self.position.has_legal_move() {
            (self.trail.plies() >= DRAWN_PLIES).then_some(Ending::SeventyFiveMoves)
        } else {
            Some(Ending::NoMoves)
        })
    }

    fn claims(&self) -> Vec<Ending> {
        let lack_of_progress =
            (self.trail.plies() >= CLAIMABLE_PLIES).then_some(Ending::FortyMoves);
        self.trail.claims(&self.position.board, lack_of_progress)
    }

    fn wins_on_time(&self, _side: Side) -> bool {
        true
    }

    fn forget_history(&mut self) {
        self.trail.clear();
    }
}
