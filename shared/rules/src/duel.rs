//! What a two-player board game provides, and the ways it can refuse.

#![allow(clippy::cast_possible_truncation, reason = "the codec derives cast variant indices")]

use crate::{Ending, Side, Text};
use alloc::vec::Vec;
use scale::{Decode, Encode};

/// The state of a two-player board game, with its rules.
pub trait Rules {
    /// The usual starting position, as FEN.
    fn start_fen() -> &'static str
    where
        Self: Sized;

    /// Starts a game from a legal, unfinished position.
    fn from_fen(fen: &[u8]) -> Result<Self, SetupError>
    where
        Self: Sized;

    /// The position as FEN.
    fn fen(&self) -> Vec<u8>;

    /// The board as rows of text, from the top.
    fn rows(&self) -> Vec<Text>;

    /// The side to move.
    fn turn(&self) -> Side;

    /// Makes a move, and tells how it ended the game if it did.
    /// A refused move changes nothing.
    fn play(&mut self, action: &[u8]) -> Result<Option<Ending>, MoveError>;

    /// The draws that either player may claim in this position.
    fn claims(&self) -> Vec<Ending>;

    /// Whether `side` wins, and not merely draws, when the other clock runs out.
    fn wins_on_time(&self, side: Side) -> bool;

    /// Drops what only an unfinished game needs. The position stays.
    fn forget_history(&mut self);
}

/// Why a move is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum MoveError {
    /// The text is not a move in this game's notation.
    Unreadable,
    /// No piece stands on the first square.
    EmptySquare,
    /// The piece is the opponent's.
    NotYourPiece,
    /// The piece cannot get there.
    Unreachable,
    /// The move would leave the mover's king in check.
    KingInCheck,
    /// The right to castle is lost, or the king's way is blocked or attacked.
    CannotCastle,
    /// A pawn that reaches the last rank must name its new piece.
    PromotionMissing,
    /// Only a pawn that reaches the last rank promotes.
    NotAPromotion,
    /// A capture is possible, so one must be made.
    CaptureRequired,
    /// The piece can jump on, so it must.
    CaptureUnfinished,
}

/// Which part of a FEN cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum FenError {
    /// The placement of the pieces is wrong.
    Pieces,
    /// The side to move is wrong or missing.
    Turn,
    /// The castling rights are wrong or missing.
    Castling,
    /// The en passant square is wrong or missing.
    EnPassant,
    /// A move counter is wrong, or something follows them.
    Counters,
}

/// Why a readable position cannot arise in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum PositionError {
    /// A side has more pieces, or more pawns, than it starts with.
    TooManyPieces,
    /// A pawn or man stands on a row where it cannot be.
    PieceOnLastRow,
    /// A side has no king, or several.
    KingCount,
    /// The side that has just moved is in check, or three pieces give check.
    ImpossibleCheck,
    /// A castling right lacks its king or its rook.
    CastlingRights,
    /// No pawn can just have passed over the en passant square.
    EnPassantSquare,
}

/// Why a game cannot start from a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum SetupError {
    /// The FEN cannot be read:
    Unreadable(FenError),
    /// The position is not legal:
    Illegal(PositionError),
    /// The game would be over before its first move.
    Finished,
}

impl From<FenError> for SetupError {
    fn from(error: FenError) -> Self {
        Self::Unreadable(error)
    }
}

impl From<PositionError> for SetupError {
    fn from(error: PositionError) -> Self {
        Self::Illegal(error)
    }
}
