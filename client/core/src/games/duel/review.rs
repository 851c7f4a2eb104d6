//! A position and a move as our own search judges them, for looking back on a game.

use super::{
    level::{checkers_position, chess_position, recent},
    DuelKind,
};
use anyhow::Result;
use inkade_rules::Side;
use inkade_search::{assess, plies_to_end, Effort, Score};

const EFFORT: Effort = Effort { depth: 40, nodes: 60_000, is_careful: true, blur: 0 };

/// What a position is worth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assessment {
    /// The side to move.
    pub turn: Side,
    /// For White, in hundredths of a pawn or a man.
    pub score: Score,
    /// The best action, unless there is none.
    pub best: Option<String>,
}

/// How much a move has thrown away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are the words")]
pub enum Slip {
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Assessment {
    /// Of the last of a game's positions, which are FENs.
    pub fn of(kind: DuelKind, positions: &[Vec<u8>]) -> Result<Self> {
        let (turn, score, best) = match kind {
            DuelKind::Chess => {
                let (root, earlier) = recent(positions, chess_position)?;
                let (score, best) = assess(&root, &earlier, EFFORT);
                (root.turn(), score, best.map(|mv| mv.uci()))
            }
            DuelKind::Checkers => {
                let (root, earlier) = recent(positions, checkers_position)?;
                let (score, best) = assess(&root, &earlier, EFFORT);
                (root.turn(), score, best.map(|route| route.text()))
            }
        };
        Ok(Self {
            turn,
            score: if turn == Side::White { score } else { -score },
            best: best.map(|action| action.escape_ascii().to_string()),
        })
    }

    /// White's prospects, from -1 to 1. A pawn counts for less the more lopsided the game is.
    pub fn prospects(&self) -> f32 {
        (self.score as f32 / 540.).tanh()
    }

    /// Such as `+1.3` or `Black wins in 2`.
    pub fn words(&self) -> String {
        let leader = if self.score > 0 { Side::White } else { Side::Black };
        let tenths = (self.score.abs() + 5) / 10;
        match plies_to_end(self.score) {
            Some(0) => format!("{leader:?} has won"),
            Some(plies) => format!("{leader:?} wins in {}", plies.div_ceil(2)),
            None if tenths == 0 => "0.0".into(),
            None => {
                format!("{}{}.{}", if self.score > 0 { '+' } else { '−' }, tenths / 10, tenths % 10)
            }
        }
    }

    /// What is wrong with a move from this position, given the one that it leads to.
    pub fn slip(&self, is_best: bool, after: &Self) -> Option<Slip> {
        let loss = self.prospects() - after.prospects();
        match if self.turn == Side::White { loss } else { -loss } {
            _ if is_best => None,
            0.3.. => Some(Slip::Blunder),
            0.2.. => Some(Slip::Mistake),
            0.1.. => Some(Slip::Inaccuracy),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The assessment of each position of a game.
    fn review(kind: DuelKind, start: &str, actions: &str) -> Vec<Assessment> {
        let mut position = kind.position(start.as_bytes()).unwrap();
        let mut fens = vec![position.fen()];
        for action in actions.split_whitespace() {
            position.play(action.as_bytes()).unwrap();
            fens.push(position.fen());
        }
        (1..=fens.len()).map(|count| Assessment::of(kind, &fens[..count]).unwrap()).collect()
    }

    #[test]
    fn the_move_that_allows_a_mate_is_a_blunder_and_the_mate_is_none() {
        let start = "rnbqkbnr/pppp1ppp/8/4p3/8/5P2/PPPPP1PP/RNBQKBNR w KQkq - 0 2";
        let [before, open, mated] = &review(DuelKind::Chess, start, "g2g4 d8h4")[..] else {
            panic!()
        };
        assert_eq!(
            (before.slip(false, open), open.slip(false, mated)),
            (Some(Slip::Blunder), None)
        );
        assert_eq!((open.words(), open.best.as_deref()), ("Black wins in 1".into(), Some("d8h4")));
        assert_eq!((mated.words(), &mated.best), ("Black has won".into(), &None));
    }

    #[test]
    fn an_only_move_is_searched_and_a_stalemate_is_level() {
        let only = &review(DuelKind::Checkers, "W:W18:B14", "")[0];
        assert_eq!((only.words(), only.best.as_deref()), ("White wins in 1".into(), Some("18x9")));
        let stalemate = &review(DuelKind::Chess, "k7/8/1K6/8/8/8/8/2Q5 w - - 0 1", "c1c7");
        assert_eq!(stalemate[1].words(), "0.0");
        assert_eq!(stalemate[0].slip(false, &stalemate[1]), Some(Slip::Blunder));
    }
}
