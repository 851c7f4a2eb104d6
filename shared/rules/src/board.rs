//! The 8 by 8 board of chess and checkers.
//!
//! A set of squares is a `u64` with a1 as its lowest bit and h8 as its highest,
//! because Wasm handles 64 bits in one instruction.

#![allow(
    clippy::arithmetic_side_effects,
    clippy::cast_possible_truncation,
    reason = "squares are below 64, and files, ranks and directions below 8"
)]

use core::ops::Not;
use scale::{Decode, Encode};

/// A set of squares.
pub type Squares = u64;

/// The dark squares, a1 among them.
pub const DARK: Squares = 0xAA55_AA55_AA55_AA55;

const FILE_A: Squares = 0x0101_0101_0101_0101;
const FILE_H: Squares = FILE_A << 7;
const RANK_1: Squares = 0xFF;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub enum Side {
    /// Starts at the bottom of the board.
    White,
    /// Starts at the top of the board.
    Black,
}

impl Side {
    /// A rank as this side counts it, from 0 for its home rank.
    pub fn rank(self, rank: u8) -> Squares {
        let from_bottom = match self {
            Self::White => rank,
            Self::Black => 7 - rank,
        };
        RANK_1 << (8 * from_bottom)
    }

    /// Straight ahead.
    pub(crate) fn forward(self) -> Direction {
        Direction(4 * self as u8)
    }
}

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

/// A square of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Square(pub(crate) u8);

impl Square {
    /// The square on a file and a rank, each counted from 0 and taken modulo 8.
    pub const fn new(file: u8, rank: u8) -> Self {
        Self(rank % 8 * 8 + file % 8)
    }

    /// The square that a file letter and a rank digit name.
    pub fn from_name(file: u8, rank: u8) -> Option<Self> {
        let (file, rank) = (file.wrapping_sub(b'a'), rank.wrapping_sub(b'1'));
        (file < 8 && rank < 8).then_some(Self::new(file, rank))
    }

    /// The file letter and the rank digit.
    pub fn name(self) -> [u8; 2] {
        [b'a' + self.file(), b'1' + self.rank()]
    }

    /// The file, from 0 for a.
    pub fn file(self) -> u8 {
        self.0 % 8
    }

    /// The rank, from 0 for the first.
    pub fn rank(self) -> u8 {
        self.0 / 8
    }

    /// The set of this square alone.
    pub fn bit(self) -> Squares {
        1 << self.0
    }

    /// Whether `set` has this square.
    pub fn is_in(self, set: Squares) -> bool {
        set & self.bit() != 0
    }

    /// The square halfway to another that is two steps away in a line.
    pub(crate) fn halfway_to(self, other: Self) -> Self {
        Self((self.0 + other.0) / 2)
    }

    /// The squares of a set, from a1.
    pub fn each(mut set: Squares) -> impl Iterator<Item = Self> {
        core::iter::from_fn(move || {
            let lowest = (set != 0).then_some(Self(set.trailing_zeros() as u8))?;
            set &= set - 1;
            Some(lowest)
        })
    }
}

/// One of the eight directions, numbered clockwise from White's forward.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Direction(u8);

impl Direction {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    pub fn is_diagonal(self) -> bool {
        self.0 % 2 == 1
    }

    /// Whether this is one of the two diagonals that lead away from `side`'s home.
    pub fn is_forward_diagonal(self, side: Side) -> bool {
        self.clockwise() == side.forward() || side.forward().clockwise() == self
    }

    /// The direction an eighth of a turn further.
    pub fn clockwise(self) -> Self {
        Self((self.0 + 1) % 8)
    }

    /// Moves every square of a set one step. What leaves the board is lost.
    pub fn step(self, set: Squares) -> Squares {
        let set = match self.0 {
            1..=3 => (set & !FILE_H) << 1,
            5..=7 => (set & !FILE_A) >> 1,
            _ => set,
        };
        match self.0 {
            2 | 6 => set,
            3..=5 => set >> 8,
            _ => set << 8,
        }
    }
}

/// What stands on each square, in 32 bytes.
///
/// A square holds a code of four bits, and each word holds one bit of all 64
/// codes. The low three bits are a kind of piece, which each game numbers from 1
/// as it likes. The fourth is set for Black.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub(crate) struct Board([u64; 4]);

impl Board {
    pub const EMPTY: u8 = 0;

    pub fn code(side: Side, kind: u8) -> u8 {
        (side as u8) << 3 | kind
    }

    pub fn get(&self, square: Square) -> u8 {
        let mut code = 0;
        for word in self.0.iter().rev() {
            code = code << 1 | u8::from(square.is_in(*word));
        }
        code
    }

    pub fn set(&mut self, square: Square, mut code: u8) {
        for word in &mut self.0 {
            *word = *word & !square.bit() | u64::from(code & 1) << square.0;
            code >>= 1;
        }
    }

    /// Moves a piece, and removes whatever stood where it lands.
    pub fn shift(&mut self, from: Square, to: Square) {
        let kept = !(from.bit() | to.bit());
        for word in &mut self.0 {
            *word = *word & kept | (*word >> from.0 & 1) << to.0;
        }
    }

    /// The kind of piece on a square, or [`Self::EMPTY`].
    pub fn kind(&self, square: Square) -> u8 {
        self.get(square) & 7
    }

    /// Where both sides have pieces of a kind.
    pub fn of_kind(&self, mut kind: u8) -> Squares {
        let mut set = !0;
        for word in &self.0[..3] {
            set &= if kind & 1 == 1 { *word } else { !word };
            kind >>= 1;
        }
        set
    }

    pub fn of_side(&self, side: Side) -> Squares {
        match side {
            Side::White => self.occupied() & !self.0[3],
            Side::Black => self.0[3],
        }
    }

    pub fn occupied(&self) -> Squares {
        self.0[0] | self.0[1] | self.0[2]
    }

    /// Whether two boards are the same. `==` would compare them byte by byte.
    pub fn same_as(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a == b)
    }
}
