//! What taps and drags on a board come to, on one's own turn and before it.

use super::{picker::Picker, DuelKind};
use anyhow::Result;
use inkade_rules::{board::Square, Side};

/// Something that happens to a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Touch {
    /// A square is tapped.
    Tap(Square),
    /// What is shown on one square is dragged to another.
    Drop(Square, Square),
    /// A pawn's new piece is chosen, by its small letter.
    Promote(char),
    /// The player's turn has come.
    Turn,
}

/// A player's hand at a board.
pub struct Hand {
    kind: DuelKind,
    side: Side,
    is_my_move: bool,
    /// The position, and the chosen piece with the squares that it has been taken to.
    pub picker: Picker,
    /// The squares of a move that waits for the turn.
    pub premove: Vec<Square>,
}

impl Hand {
    /// An empty one.
    pub fn new(kind: DuelKind, fen: &[u8], side: Side, is_my_move: bool) -> Result<Self> {
        Ok(Self { kind, side, is_my_move, picker: Picker::new(kind, fen)?, premove: Vec::new() })
    }

    /// The squares along which a piece has been taken, so that it is shown on the last.
    pub fn held(&self) -> &[Square] {
        if self.kind.are_jumps(&self.premove) {
            &self.premove
        } else {
            &self.picker.path
        }
    }

    /// Gives the action, if the touch makes one whole. An error says why it is no move.
    pub fn take(&mut self, touch: Touch) -> Result<Option<String>> {
        match touch {
            Touch::Tap(_) if self.is_my_move && self.picker.is_promoting() => self.keep(&[], &[]),
            Touch::Tap(square) if self.is_my_move => return self.picker.choose(square),
            Touch::Tap(square) => self.tap_early(square),
            Touch::Drop(from, to) => {
                let is_going_on = self.held().last() == Some(&from);
                let route =
                    [if is_going_on { self.held() } else { std::slice::from_ref(&from) }, &[to]]
                        .concat();
                self.keep(&[], &[]);
                if self.is_own(route.first()) && self.is_my_move {
                    return self.picker.carry(&route);
                } else if self.is_own(route.first())
                    && (route.len() == 2 || self.kind.are_jumps(&route))
                {
                    self.premove = route;
                }
            }
            Touch::Promote(piece) => return self.picker.promote(piece).map(Some),
            Touch::Turn => return Ok(self.play_premove()),
        }
        Ok(None)
    }

    fn keep(&mut self, path: &[Square], premove: &[Square]) {
        (self.picker.path, self.premove) = (path.into(), premove.into());
    }

    fn is_own(&self, square: Option<&Square>) -> bool {
        square.is_some_and(|it| self.kind.owner(self.picker.letter(*it)) == Some(self.side))
    }

    fn tap_early(&mut self, square: Square) {
        let (chosen, longer) =
            (self.picker.path.first().copied(), [&self.premove[..], &[square]].concat());
        match chosen {
            _ if self.kind.are_jumps(&longer) => self.keep(&[], &longer),
            Some(from) if from == square => self.keep(&[], &[]),
            _ if self.is_own(Some(&square)) => self.keep(&[square], &[]),
            Some(from) => self.keep(&[], &[from, square]),
            None => self.keep(&[], &[]),
        }
    }

    /// A premove promotes to a queen, and one that cannot be played is dropped in silence.
    fn play_premove(&mut self) -> Option<String> {
        let premove = std::mem::take(&mut self.premove);
        if !self.is_own(premove.first().or(self.picker.path.first())) {
            self.picker.path.clear();
            return None;
        }
        match self.picker.carry(&premove) {
            Ok(None) if self.picker.is_promoting() => self.picker.promote('q').ok(),
            carried => carried.ok().flatten(),
        }
    }
}

#[cfg(test)]
mod tests;
