//! From chosen squares to a move, and from "draw" to the right message.

use super::{DuelKind, Position};
use crate::{call::AnyCall, contracts::duel, due::GameRef, notation::excerpt, wording::Explain};
use anyhow::{bail, ensure, Context, Result};
use inkade_rules::board::Square;
use inkade_table::duel::{Duel, DuelView};

/// A position, and the squares that have been chosen for the next move.
pub struct Picker {
    kind: DuelKind,
    letter: Box<dyn Fn(Square) -> u8>,
    /// The position, while the game goes on.
    position: Option<Box<dyn Position>>,
    actions: Vec<String>,
    /// The squares chosen so far.
    pub path: Vec<Square>,
}

impl Picker {
    /// For a position, even a finished one.
    pub fn new(kind: DuelKind, fen: &[u8]) -> Result<Self> {
        let letter = kind.letters(fen).map_err(|error| error.refusal())?;
        let position = kind.position(fen).ok();
        let actions = position.as_ref().map(|position| position.actions()).unwrap_or_default();
        Ok(Self { kind, letter, position, actions, path: Vec::new() })
    }

    /// What stands on a square, or `.`.
    pub fn letter(&self, square: Square) -> u8 {
        (self.letter)(square)
    }

    /// The position, unless the game is over.
    pub fn position(&self) -> Result<&dyn Position> {
        self.position.as_deref().context("the game is over")
    }

    /// The squares to which the chosen piece can go next.
    pub fn targets(&self) -> Vec<Square> {
        let next = self.along(&self.path).into_iter().filter_map(|(_, rest)| rest.first().copied());
        next.filter(|_| !self.path.is_empty()).collect()
    }

    /// The chosen squares are a whole move, but several moves: a pawn must pick its piece.
    pub fn is_promoting(&self) -> bool {
        self.along(&self.path).first().is_some_and(|(_, rest)| rest.is_empty())
    }

    /// Takes a square that was tapped, and gives the action once it is whole.
    pub fn choose(&mut self, square: Square) -> Result<Option<String>> {
        let is_next = !self.along(&[&self.path[..], &[square]].concat()).is_empty();
        let has_moves = !self.along(&[square]).is_empty();
        if !is_next && self.path.last() == Some(&square) {
            self.path.clear();
        } else if self.path.is_empty() && self.letter(square) != b'.' || !is_next && has_moves {
            // A piece with no legal move can be picked up, so that trying one can be explained.
            self.path = vec![square];
        } else {
            return self.go_to(square);
        }
        Ok(None)
    }

    /// Carries a piece along some squares. Unlike a tap, that never picks up another piece.
    pub fn carry(&mut self, squares: &[Square]) -> Result<Option<String>> {
        let [from, rest @ ..] = squares else { return Ok(None) };
        self.path = vec![*from];
        for square in rest {
            if let Some(action) = self.go_to(self.castling(*square).unwrap_or(*square))? {
                return Ok(Some(action));
            }
        }
        Ok(None)
    }

    /// Where a king goes that is put on its own rook.
    fn castling(&self, rook: Square) -> Option<Square> {
        let [king] = self.path[..] else { return None };
        let is_pair = matches!(&[self.letter(king), self.letter(rook)], b"KR" | b"kr");
        let is_home = king.file() == 4 && king.rank() == rook.rank() && rook.file() % 7 == 0;
        let file = if rook.file() == 0 { 2 } else { 6 };
        (is_pair && is_home).then(|| Square::new(file, king.rank()))
    }

    /// Takes the piece to its next square, or to the end of the only capture that ends there.
    fn go_to(&mut self, square: Square) -> Result<Option<String>> {
        let longer = [&self.path[..], &[square]].concat();
        let mut ending_there = self.along(&self.path);
        ending_there.retain(|(_, rest)| !self.path.is_empty() && rest.last() == Some(&square));
        match (&self.along(&longer)[..], &ending_there[..]) {
            ([(action, rest)], _) if rest.is_empty() => Ok(Some(self.finish(action.clone()))),
            ([_, ..], _) => {
                self.path = longer;
                Ok(None)
            }
            ([], [(action, _)]) => Ok(Some(self.finish(action.clone()))),
            ([], [_, ..]) => bail!("More than one capture ends there, so make each jump in turn."),
            ([], []) => {
                self.path.clear();
                bail!(self.kind.objection(self.position()?, &longer).meaning())
            }
        }
    }

    /// The action that promotes to a piece, named by its small letter.
    pub fn promote(&mut self, piece: char) -> Result<String> {
        let action = self.along(&self.path).into_iter().find(|(action, _)| action.ends_with(piece));
        Ok(self.finish(action.context("Choose q, r, b or n.")?.0))
    }

    /// The action for a typed move.
    pub fn read(&mut self, typed: &str) -> Result<String> {
        ensure!(!typed.trim().is_empty(), "Type a move first.");
        let action = self.position()?.read(typed.trim());
        Ok(self.finish(action.with_context(|| format!("Cannot play {}", excerpt(typed)))?))
    }

    fn finish(&mut self, action: String) -> String {
        self.path.clear();
        action
    }

    /// The legal actions that go along some squares, each with the squares that are left.
    fn along(&self, path: &[Square]) -> Vec<(String, Vec<Square>)> {
        let rest = |action: &String| {
            let squares = self.kind.squares(action.as_bytes());
            Some((action.clone(), squares.strip_prefix(path)?.to_vec()))
        };
        self.actions.iter().filter_map(rest).collect()
    }
}

/// What a seat that wants a draw can do about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Draw {
    /// The rules give it one.
    Claim,
    /// The opponent has offered one.
    Accept,
    /// It has to ask.
    Offer,
}

impl Draw {
    /// The surest way for a seat.
    pub fn of(view: &DuelView, seat: u8) -> Self {
        match view.progress.draw_offer {
            _ if !view.claims.is_empty() => Self::Claim,
            Some(other) if other != seat => Self::Accept,
            _ => Self::Offer,
        }
    }

    /// Its call.
    pub fn call(self, GameRef { contract, id }: GameRef) -> AnyCall {
        match self {
            Self::Claim => AnyCall::new(duel(contract).claim_draw(id, None)),
            Self::Accept => AnyCall::new(duel(contract).accept_draw(id)),
            Self::Offer => AnyCall::new(duel(contract).offer_draw(id)),
        }
    }
}
