//! Chess and checkers, and what the client adds to their rules.

pub mod bot;
mod checkers;
mod chess;
mod due;
pub mod hand;
mod level;
pub mod material;
pub mod picker;
pub mod record;
pub mod review;
pub mod text;
mod variants;

pub use crate::duel_kind::DuelKind;
pub use level::Level;

use crate::call::encode;
use anyhow::Result;
use inkade_rules::{
    board::{Square, DARK},
    checkers::{Checkers, Route},
    chess::{Chess, Move},
    MoveError, Rules, SetupError, Side,
};
use inkade_table::{duel::DuelView, Status};
use inkade_traits::{AccountId, Timestamp};

impl DuelKind {
    /// The call of its contract's constructor.
    pub fn constructor(self, manager: AccountId) -> Vec<u8> {
        match self {
            Self::Chess => encode(::chess::ChessRef::new(manager)),
            Self::Checkers => encode(::checkers::CheckersRef::new(manager)),
        }
    }

    /// A game from a FEN.
    pub fn position(self, fen: &[u8]) -> Result<Box<dyn Position>, SetupError> {
        Ok(match self {
            Self::Chess => Box::new(Chess::from_fen(fen)?),
            Self::Checkers => Box::new(Checkers::from_fen(fen)?),
        })
    }

    /// What stands on a square in a position, even a finished one, as `board` shows it.
    pub fn letters(self, fen: &[u8]) -> Result<Box<dyn Fn(Square) -> u8>, SetupError> {
        Ok(match self {
            Self::Chess => {
                let position = inkade_rules::chess::Setup::from_fen(fen)?.position()?;
                Box::new(move |square| position.letter(square))
            }
            Self::Checkers => {
                let position = inkade_rules::checkers::Setup::from_fen(fen)?.position()?;
                Box::new(move |square| position.letter(square))
            }
        })
    }

    /// Whose piece a letter of the board stands for.
    pub fn owner(self, letter: u8) -> Option<Side> {
        match (self, letter) {
            (_, b'.') => None,
            (Self::Chess, b'A'..=b'Z') | (Self::Checkers, b'w' | b'W') => Some(Side::White),
            _ => Some(Side::Black),
        }
    }

    /// The squares of an action, from the first.
    pub fn squares(self, action: &[u8]) -> Vec<Square> {
        match self {
            Self::Chess => Move::from_uci(action).map_or(Vec::new(), |mv| vec![mv.from, mv.to]),
            Self::Checkers => Route::from_text(action).map_or(Vec::new(), |route| route.0),
        }
    }

    /// Whether some squares are jumps, one after another, so that a move might go on from the last.
    pub fn are_jumps(self, squares: &[Square]) -> bool {
        let is_jump = |hop: &[Square]| {
            [hop[0].file().abs_diff(hop[1].file()), hop[0].rank().abs_diff(hop[1].rank())] == [2; 2]
        };
        self == Self::Checkers && squares.len() > 1 && squares.windows(2).all(is_jump)
    }

    /// Why going along some squares is not a move. One square alone must be an empty one.
    pub fn objection(self, position: &dyn Position, squares: &[Square]) -> MoveError {
        let action = match self {
            _ if squares.len() < 2 => return MoveError::EmptySquare,
            Self::Chess => squares.iter().flat_map(|square| square.name()).collect(),
            Self::Checkers if squares.iter().all(|square| square.is_in(DARK)) => {
                Route(squares.to_vec()).text()
            }
            Self::Checkers => return MoveError::Unreachable,
        };
        position.copy().play(&action).err().unwrap_or(MoveError::Unreachable)
    }

    /// A game from the usual start.
    pub fn start(self) -> Box<dyn Position> {
        let fen = match self {
            Self::Chess => Chess::start_fen(),
            Self::Checkers => Checkers::start_fen(),
        };
        self.position(fen.as_bytes()).expect("the usual start is legal")
    }
}

/// A duel's rules, with its notation for people. An *action* is a move as the contract takes it.
pub trait Position: Rules {
    /// Every legal action.
    fn actions(&self) -> Vec<String>;

    /// The legal action that a move stands for, as people write it.
    fn read(&self, written: &str) -> Result<String>;

    /// A legal action as game records have it.
    fn write(&self, action: &str) -> String;

    /// A legal action as the standard for exported files has it.
    fn export(&self, action: &str) -> String {
        self.write(action)
    }

    /// The letter, as on the board, of the piece that a legal action moves.
    fn piece(&self, action: &str) -> char;

    /// The number of the move that is due.
    fn move_number(&self) -> u16 {
        1
    }

    /// The rough worth of a side's pieces, for bots.
    fn material(&self, side: Side) -> i32;

    /// A copy.
    fn copy(&self) -> Box<dyn Position>;
}

/// Numbers the moves of a game from its starting position.
pub struct Numbering {
    first_number: usize,
    /// Whether the side that usually moves second moves first here.
    late_start: bool,
}

impl Numbering {
    /// For a game of a kind that starts from `position`.
    pub fn new(kind: DuelKind, position: &dyn Position) -> Self {
        Self {
            first_number: position.move_number().into(),
            late_start: position.turn() != kind.start().turn(),
        }
    }

    /// `12.` or `12...`, for a ply counted from 0.
    pub fn label(&self, ply: usize) -> String {
        let number = self.first_number + (ply + usize::from(self.late_start)) / 2;
        format!("{number}{}", if self.opens_move(ply) { "." } else { "..." })
    }

    /// Whether a ply is the first of a numbered pair.
    pub fn opens_move(&self, ply: usize) -> bool {
        (ply % 2 == 1) == self.late_start
    }
}

/// The side that a seat plays.
pub fn side_of(view: &DuelView, seat: u8) -> Side {
    if seat == 0 {
        view.progress.creator_side
    } else {
        !view.progress.creator_side
    }
}

/// What a side's clock shows, in milliseconds.
pub fn time_left(view: &DuelView, side: Side, now: Timestamp) -> u64 {
    let clock = view.progress.time_left[usize::from(view.progress.seat(side))];
    if view.table.status == Status::Playing && view.progress.is_timed() && side == view.turn {
        // A live game's deadline can be later than its clock.
        view.table.deadline.saturating_sub(now).min(clock)
    } else {
        clock
    }
}
