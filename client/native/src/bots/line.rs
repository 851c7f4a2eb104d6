//! A game's moves, without which an engine cannot see a repetition coming.

use inkade_core::games::duel::{DuelKind, Position};

/// A position of chess, and the moves since.
#[derive(Default)]
pub struct Line {
    pub start: Vec<u8>,
    pub moves: Vec<String>,
}

/// The moves by which a position comes to a FEN, if so many are enough.
fn path(from: &dyn Position, to: &[u8], plies: u8) -> Option<Vec<String>> {
    if from.fen() == to {
        return Some(Vec::new());
    }
    from.actions().into_iter().take_while(|_| plies > 0).find_map(|action| {
        let mut next = from.copy();
        next.play(action.as_bytes()).ok()?;
        Some([vec![action], path(&*next, to, plies - 1)?].concat())
    })
}

impl Line {
    /// Goes on to a position that is a move or two away, and tells whether it was.
    pub fn reach(&mut self, fen: &[u8]) -> bool {
        let found = DuelKind::Chess.position(&self.start).ok().and_then(|mut end| {
            self.moves.iter().try_for_each(|action| end.play(action.as_bytes()).ok().map(drop))?;
            (0..=2).find_map(|plies| path(&*end, fen, plies))
        });
        found.map(|moves| self.moves.extend(moves)).is_some()
    }
}
