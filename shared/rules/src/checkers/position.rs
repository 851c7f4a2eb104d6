//! A position, and the moves in it.

use super::Route;
use crate::{
    board::{Board, Direction, Side, Square, Squares},
    MoveError,
};
use alloc::{vec, vec::Vec};
use scale::{Decode, Encode};

pub(super) const MAN: u8 = 1;
pub(super) const KING: u8 = 2;

/// A legal checkers position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Position {
    pub(super) board: Board,
    pub(super) turn: Side,
}

/// Where some pieces can land.
struct Reach {
    steps: Squares,
    jumps: Squares,
}

impl Position {
    /// Where a side has men or kings.
    pub fn pieces(&self, side: Side) -> Squares {
        self.board.of_side(side)
    }

    /// Where both sides have kings.
    pub fn kings(&self) -> Squares {
        self.board.of_kind(KING)
    }

    /// `w` or `b` for a man, `W` or `B` for a king, and `.` for none.
    pub fn letter(&self, square: Square) -> u8 {
        let letters = if square.is_in(self.pieces(Side::Black)) { b".bB" } else { b".wW" };
        letters[usize::from(self.board.kind(square))]
    }

    /// The side to move.
    pub fn turn(&self) -> Side {
        self.turn
    }

    /// Whether the side to move has a capture, which it then must make.
    pub fn must_capture(&self) -> bool {
        self.reach(!0).jumps != 0
    }

    /// Whether the side to move can move at all.
    pub fn has_legal_move(&self) -> bool {
        let Reach { steps, jumps } = self.reach(!0);
        steps | jumps != 0
    }

    /// Makes a move if it is legal. A refused move changes nothing.
    pub fn play(&mut self, route: &Route) -> Result<(), MoveError> {
        let [start, first, further @ ..] = &route.0[..] else {
            return Err(MoveError::Unreadable);
        };
        if !start.is_in(self.pieces(self.turn)) {
            let taken = start.is_in(self.board.occupied());
            return Err(if taken { MoveError::NotYourPiece } else { MoveError::EmptySquare });
        }
        let mut after = *self;
        let mut at = *start;
        if further.is_empty() && first.is_in(self.reach(start.bit()).steps) {
            if self.reach(!0).jumps != 0 {
                return Err(MoveError::CaptureRequired);
            }
            at = *first;
            after.board.shift(*start, at);
        } else {
            for to in &route.0[1..] {
                if !to.is_in(after.reach(at.bit()).jumps) {
                    return Err(MoveError::Unreachable);
                }
                after.jump(at, *to);
                at = *to;
            }
            if after.reach(at.bit()).jumps != 0 {
                return Err(MoveError::CaptureUnfinished);
            }
        }
        // Crowning comes last, so a man that jumps into the far row cannot jump on.
        if at.is_in(self.turn.rank(7)) {
            after.board.set(at, Board::code(self.turn, KING));
        }
        *self = Self { board: after.board, turn: !self.turn };
        Ok(())
    }

    /// Every legal move. Two routes that take the same pieces are two moves.
    pub fn legal_moves(&self) -> Vec<Route> {
        let must_capture = self.must_capture();
        let mut routes = Vec::new();
        for from in Square::each(self.pieces(self.turn)) {
            if must_capture {
                self.add_captures(&mut Vec::new(), from, &mut routes);
            } else {
                routes.extend(
                    Square::each(self.reach(from.bit()).steps).map(|to| Route(vec![from, to])),
                );
            }
        }
        routes
    }

    /// Adds each way to finish a capture that has come to `at` by way of `path`.
    fn add_captures(&self, path: &mut Vec<Square>, at: Square, routes: &mut Vec<Route>) {
        path.push(at);
        let jumps = self.reach(at.bit()).jumps;
        if jumps == 0 && path.len() > 1 {
            routes.push(Route(path.clone()));
        }
        for to in Square::each(jumps) {
            let mut after = *self;
            after.jump(at, to);
            after.add_captures(path, to, routes);
        }
        path.pop();
    }

    /// The taken piece goes at once, so that it cannot be jumped twice. That opens
    /// no new way: a piece never lands on the kind of square that it jumps over.
    fn jump(&mut self, from: Square, to: Square) {
        self.board.set(from.halfway_to(to), Board::EMPTY);
        self.board.shift(from, to);
    }

    /// Where the mover's pieces among `from` can land.
    fn reach(&self, from: Squares) -> Reach {
        let ours = from & self.pieces(self.turn);
        let (kings, enemies, empty) =
            (ours & self.kings(), self.pieces(!self.turn), !self.board.occupied());
        let mut reach = Reach { steps: 0, jumps: 0 };
        for direction in Direction::all().filter(|direction| direction.is_diagonal()) {
            let beside =
                direction.step(if direction.is_forward_diagonal(self.turn) { ours } else { kings });
            reach.steps |= beside & empty;
            reach.jumps |= direction.step(beside & enemies) & empty;
        }
        reach
    }
}
