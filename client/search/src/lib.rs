//! Looks ahead in chess and checkers. The rules make every move; this only chooses among them.
//!
//! Effort is counted in positions and not in time, so the same seed gives the same move anywhere.

#![deny(missing_docs)]

mod checkers;
mod chess;
mod search;
mod table;

pub use search::{assess, best, plies_to_end};

use inkade_rules::board::Square;

/// A score, in hundredths of a pawn or a man, for the side to move.
pub type Score = i32;

/// How hard to look.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The most plies, before captures are followed to their end.
    pub depth: i32,
    /// After about so many positions the search stops.
    pub nodes: u32,
    /// Whether captures are followed to their end.
    pub is_careful: bool,
    /// The most by which each first move is misjudged.
    pub blur: Score,
}

/// A position that can be searched.
pub trait Node: Copy {
    /// A move.
    type Move: Clone;

    /// Whether having no move loses, even with no check.
    const STALEMATE_LOSES: bool;

    /// Moves that may be legal, each with how promising it is. Above 0 it wins material.
    fn candidates(&self, only_gains: bool) -> Vec<(Self::Move, Score)>;

    /// The position after a move, if that is legal.
    fn after(&self, mv: &Self::Move) -> Option<Self>;

    /// A number below 4,096 for a move's two ends.
    fn code(mv: &Self::Move) -> usize;

    /// Whether the mover must answer a threat, so that the position cannot be judged as it stands.
    fn is_forced(&self) -> bool;

    /// Whether neither side can win.
    fn is_dead(&self) -> bool;

    /// What the position is worth as it stands.
    fn worth(&self) -> Score;

    /// A hash of the position.
    fn key(&self) -> u64;
}

fn mix(hash: u64, word: u64) -> u64 {
    let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
    (product >> 64) as u64 ^ product as u64
}

fn code_of(from: Square, to: Square) -> usize {
    (from.bit().trailing_zeros() * 64 + to.bit().trailing_zeros()) as usize
}

fn count(squares: u64) -> Score {
    squares.count_ones() as Score
}

/// How many steps of a king lie between two squares.
fn distance(one: Square, other: Square) -> Score {
    one.file().abs_diff(other.file()).max(one.rank().abs_diff(other.rank())).into()
}

/// From 0 in a corner to 6 in the middle.
fn centrality(square: Square) -> Score {
    let inwards = |line: u8| line.min(7 - line);
    (inwards(square.file()) + inwards(square.rank())).into()
}
