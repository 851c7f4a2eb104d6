//! The numbered squares, and moves as text.

#![allow(clippy::arithmetic_side_effects, reason = "numbers are checked to be 1 to 32")]

use crate::{
    ascii::{read_number, write_number},
    board::Square,
};
use alloc::vec::Vec;

/// The dark square with a number: 1 is at the top left, and 32 at the bottom right.
pub fn square_of(number: u16) -> Option<Square> {
    let index = u8::try_from(number.wrapping_sub(1)).ok().filter(|index| *index < 32)?;
    let rank = 7 - index / 4;
    Some(Square::new(index % 4 * 2 + rank % 2, rank))
}

/// The number of a dark square. A light one shares the number of the dark one beside it.
pub fn number_of(square: Square) -> u8 {
    (7 - square.rank()) * 4 + square.file() / 2 + 1
}

/// Reads a square's number of one or two digits.
pub(super) fn read_square(digits: &[u8]) -> Option<Square> {
    square_of(read_number(digits).filter(|_| digits.len() <= 2)?)
}

/// A move: the square where a piece starts, then each one where it lands.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route(pub Vec<Square>);

impl Route {
    /// Reads `11-15` or `22x15x8`. Either sign may stand for the other.
    pub fn from_text(text: &[u8]) -> Option<Self> {
        let mut squares = Vec::new();
        for digits in text.split(|byte| matches!(byte, b'-' | b'x')) {
            squares.push(read_square(digits)?);
        }
        (squares.len() >= 2).then_some(Self(squares))
    }

    /// The move as text.
    pub fn text(&self) -> Vec<u8> {
        let mut text = Vec::new();
        for square in &self.0 {
            write_number(&mut text, number_of(*square).into());
            text.push(if self.is_capture() { b'x' } else { b'-' });
        }
        text.pop();
        text
    }

    /// Whether it begins with a jump, as opposed to a step.
    pub fn is_capture(&self) -> bool {
        matches!(self.0[..], [from, to, ..] if from.rank().abs_diff(to.rank()) > 1)
    }
}
