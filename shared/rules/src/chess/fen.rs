//! Forsyth-Edwards Notation.

#![allow(clippy::arithmetic_side_effects, reason = "files and ranks are checked to stay below 8")]

use super::{Piece, Position};
use crate::{
    ascii::{read_number, write_number},
    board::{Board, Side, Square, Squares},
    FenError,
};
use alloc::vec::Vec;

/// Each castling right: its letter, its side and its rook.
pub(super) const CASTLING: [(u8, Side, Square); 4] = [
    (b'K', Side::White, Square::new(7, 0)),
    (b'Q', Side::White, Square::new(0, 0)),
    (b'k', Side::Black, Square::new(7, 7)),
    (b'q', Side::Black, Square::new(0, 7)),
];

/// A position that has been read, but not yet found legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup(pub(super) Position);

impl Setup {
    /// Reads FEN. The two move counters may be left out.
    pub fn from_fen(fen: &[u8]) -> Result<Self, FenError> {
        let mut fields = fen.split(|byte| *byte == b' ').filter(|field| !field.is_empty());
        let mut field = || fields.next().unwrap_or_default();
        let counter = |field: &[u8]| match field {
            [] => Ok(0),
            digits => read_number(digits).ok_or(FenError::Counters),
        };
        let position = Position {
            board: read_board(field()).ok_or(FenError::Pieces)?,
            turn: match field() {
                [b'w'] => Side::White,
                [b'b'] => Side::Black,
                _ => return Err(FenError::Turn),
            },
            castling: read_castling(field()).ok_or(FenError::Castling)?,
            en_passant: read_en_passant(field()).ok_or(FenError::EnPassant)?,
            quiet_plies: counter(field())?,
            move_number: counter(field())?.max(1),
        };
        field().is_empty().then_some(Self(position)).ok_or(FenError::Counters)
    }
}

fn read_board(field: &[u8]) -> Option<Board> {
    let mut board = Board::default();
    let (mut file, mut rank) = (0, 7);
    for &letter in field {
        match letter {
            b'/' if file == 8 && rank > 0 => (file, rank) = (0, rank - 1),
            _ if file >= 8 => return None,
            b'1'..=b'8' => file += letter - b'0',
            _ => {
                let side = if letter.is_ascii_uppercase() { Side::White } else { Side::Black };
                let piece = Piece::from_letter(letter)?;
                board.set(Square::new(file, rank), Board::code(side, piece as u8));
                file += 1;
            }
        }
    }
    (file == 8 && rank == 0).then_some(board)
}

fn read_castling(field: &[u8]) -> Option<Squares> {
    match field {
        [] => None,
        [b'-'] => Some(0),
        letters => letters.iter().try_fold(0, |rooks, letter| {
            let (_, _, rook) = CASTLING.iter().find(|right| right.0 == *letter)?;
            Some(rooks | rook.bit())
        }),
    }
}

fn read_en_passant(field: &[u8]) -> Option<Squares> {
    match field {
        [b'-'] => Some(0),
        [file, rank] => Square::from_name(*file, *rank).map(Square::bit),
        _ => None,
    }
}

impl Position {
    /// Writes FEN. It names an en passant square only when the capture is legal.
    pub fn fen(&self) -> Vec<u8> {
        let mut fen = Vec::new();
        for rank in (0..8).rev() {
            for file in 0..8 {
                match (self.letter(Square::new(file, rank)), fen.last_mut()) {
                    (b'.', Some(gap @ b'1'..=b'7')) => *gap += 1,
                    (b'.', _) => fen.push(b'1'),
                    (letter, _) => fen.push(letter),
                }
            }
            fen.push(if rank == 0 { b' ' } else { b'/' });
        }
        fen.push(if self.turn == Side::White { b'w' } else { b'b' });
        fen.push(b' ');
        for (letter, _, rook) in &CASTLING {
            if rook.is_in(self.castling) {
                fen.push(*letter);
            }
        }
        if self.castling == 0 {
            fen.push(b'-');
        }
        fen.push(b' ');
        match Square::each(self.en_passant).next() {
            Some(square) => fen.extend_from_slice(&square.name()),
            None => fen.push(b'-'),
        }
        for counter in [self.quiet_plies, self.move_number] {
            fen.push(b' ');
            write_number(&mut fen, counter);
        }
        fen
    }
}
