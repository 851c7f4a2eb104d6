//! Positions in the FEN of Portable Draughts Notation, such as `B:W18,K27:B1-4`.

use super::{
    number_of,
    numbers::read_square,
    position::{KING, MAN},
    square_of, Position,
};
use crate::{
    ascii::{read_number, write_number},
    board::{Board, Side},
    FenError, PositionError,
};
use alloc::vec::Vec;

const SIDES: [Side; 2] = [Side::White, Side::Black];

fn letter(side: Side) -> u8 {
    b"WB"[side as usize]
}

fn read_side(text: u8) -> Option<Side> {
    SIDES.iter().copied().find(|side| letter(*side) == text)
}

/// A position that has been read, but not yet found legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup(Position);

impl Setup {
    /// Reads FEN. Spaces, a final full stop and the counters `:H0:F1` are passed over.
    pub fn from_fen(fen: &[u8]) -> Result<Self, FenError> {
        let mut compact = Vec::new();
        for byte in fen.strip_suffix(b".").unwrap_or(fen).iter().filter(|byte| **byte != b' ') {
            compact.push(byte.to_ascii_uppercase());
        }
        let mut fields = compact.split(|byte| *byte == b':');
        let turn = match fields.next() {
            Some([letter]) => read_side(*letter),
            _ => None,
        };
        let turn = turn.ok_or(FenError::Turn)?;
        let mut board = Board::default();
        let mut read = || read_army(&mut board, fields.next()?);
        if !matches!((read(), read()), (Some(first), Some(second)) if first != second) {
            return Err(FenError::Pieces);
        }
        if !fields.all(
            |field| matches!(field, [b'H' | b'F', digits @ ..] if read_number(digits).is_some()),
        ) {
            return Err(FenError::Counters);
        }
        Ok(Self(Position { board, turn }))
    }

    /// Accepts the position if no side has over twelve pieces, or an uncrowned man in the far row.
    pub fn position(self) -> Result<Position, PositionError> {
        let Self(position) = self;
        for side in &SIDES {
            let pieces = position.pieces(*side);
            if pieces.count_ones() > 12 {
                return Err(PositionError::TooManyPieces);
            }
            if pieces & !position.kings() & side.rank(7) != 0 {
                return Err(PositionError::PieceOnLastRow);
            }
        }
        Ok(position)
    }
}

/// Puts one side's pieces on empty squares, and tells the side.
fn read_army(board: &mut Board, field: &[u8]) -> Option<Side> {
    let (letter, list) = field.split_first()?;
    let side = read_side(*letter)?;
    for item in list.split(|byte| *byte == b',').filter(|item| !item.is_empty()) {
        let (kind, range) = match item {
            [b'K', range @ ..] => (KING, range),
            range => (MAN, range),
        };
        let mut ends = range.splitn(2, |byte| *byte == b'-');
        let first = read_square(ends.next()?)?;
        let last = ends.next().map_or(Some(first), read_square)?;
        let (first, last) = (number_of(first), number_of(last));
        for number in first..=(first <= last).then_some(last)? {
            let square =
                square_of(number.into()).filter(|square| !square.is_in(board.occupied()))?;
            board.set(square, Board::code(side, kind));
        }
    }
    Some(side)
}

impl Position {
    /// Writes FEN: the side to move, then White's and Black's squares in rising order.
    pub fn fen(&self) -> Vec<u8> {
        let mut fen = Vec::new();
        fen.push(letter(self.turn));
        for side in &SIDES {
            fen.push(b':');
            fen.push(letter(*side));
            for number in 1..33 {
                let Some(square) =
                    square_of(number).filter(|square| square.is_in(self.pieces(*side)))
                else {
                    continue;
                };
                if fen.last().is_some_and(u8::is_ascii_digit) {
                    fen.push(b',');
                }
                if square.is_in(self.kings()) {
                    fen.push(b'K');
                }
                write_number(&mut fen, number);
            }
        }
        fen
    }
}
