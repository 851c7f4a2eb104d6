//! Pieces, and moves as UCI text.

use crate::board::Square;
use alloc::vec::Vec;

/// A kind of chess piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Piece {
    Pawn = 1,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl Piece {
    /// Every kind, from the pawn to the king.
    pub const ALL: [Self; 6] =
        [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// What a pawn may become.
    pub const PROMOTIONS: [Self; 4] = [Self::Queen, Self::Rook, Self::Bishop, Self::Knight];

    /// The piece's English letter, in lower case.
    pub fn letter(self) -> u8 {
        b".pnbrqk"[self as usize]
    }

    /// The piece with this letter, in either case.
    pub fn from_letter(letter: u8) -> Option<Self> {
        Self::ALL.iter().copied().find(|piece| piece.letter() == letter.to_ascii_lowercase())
    }

    pub(super) fn from_kind(kind: u8) -> Option<Self> {
        Self::ALL.get(usize::from(kind).wrapping_sub(1)).copied()
    }
}

/// A move. Castling is the king's move by two squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// Where the piece stands.
    pub from: Square,
    /// Where it lands.
    pub to: Square,
    /// What a pawn becomes on the last rank.
    pub promotion: Option<Piece>,
}

impl Move {
    /// Reads UCI text, such as `e2e4` or `e7e8q`.
    pub fn from_uci(text: &[u8]) -> Option<Self> {
        let [from_file, from_rank, to_file, to_rank, rest @ ..] = text else {
            return None;
        };
        let promotion = match rest {
            [] => None,
            [letter] => match Piece::from_letter(*letter)? {
                Piece::Pawn | Piece::King => return None,
                piece => Some(piece),
            },
            _ => return None,
        };
        Some(Self {
            from: Square::from_name(*from_file, *from_rank)?,
            to: Square::from_name(*to_file, *to_rank)?,
            promotion,
        })
    }

    /// The move as UCI text.
    pub fn uci(self) -> Vec<u8> {
        let mut text = [self.from.name(), self.to.name()].concat();
        text.extend(self.promotion.map(Piece::letter));
        text
    }
}
