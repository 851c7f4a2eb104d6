//! Telling that a game or a position is of another variant.

use super::{DuelKind, Position};
use crate::{
    notation::{pdn::has_square_past_32, records::Record},
    wording::Explain,
};
use anyhow::Result;
use inkade_rules::{FenError, MoveError, PositionError, SetupError};

const INTERNATIONAL: &str =
    "this looks like international draughts, and only English draughts is supported";

impl DuelKind {
    /// The variant that a record names, if it is not this game.
    pub fn foreign_variant<'a>(self, record: &'a Record) -> Option<&'a str> {
        let (tag, ours): (_, &[&str]) = match self {
            Self::Chess => {
                ("variant", &["standard", "chess", "normal", "classical", "from position"])
            }
            // PDN numbers its games, and 21 is English draughts.
            Self::Checkers => ("gametype", &["21"]),
        };
        record.tag(tag).filter(|variant| {
            let name = variant.split(',').next().unwrap_or_default().trim();
            !ours.iter().any(|ours| name.eq_ignore_ascii_case(ours))
        })
    }

    /// A game from a FEN that someone has written. A refusal names any variant that it may be of.
    pub fn read_position(self, fen: &str) -> Result<Box<dyn Position>> {
        self.position(fen.trim().as_bytes()).map_err(|error| {
            let refusal = anyhow::Error::from(error.refusal());
            match error {
                SetupError::Unreadable(FenError::Castling)
                | SetupError::Illegal(PositionError::CastlingRights) => {
                    refusal.context("this may be Chess960, which is not supported")
                }
                _ if self == Self::Checkers && has_square_past_32(fen) => {
                    refusal.context(INTERNATIONAL)
                }
                _ => refusal,
            }
        })
    }

    /// The variant that a record with a bad move is likely of, where no tag names one.
    pub fn likely_variant(self, record: &Record) -> Option<&'static str> {
        if self == Self::Chess || record.tag("gametype").is_some() {
            return None;
        }
        let first = record.moves.first()?;
        if record.moves.iter().any(|written| has_square_past_32(written)) {
            Some(INTERNATIONAL)
        } else if first.starts_with(|c| matches!(c, 'a'..='h')) {
            Some("squares with letters are those of Russian or Brazilian draughts, and only English draughts is supported")
        } else if record.tag("fen").is_none()
            && self.start().play(first.as_bytes()) == Err(MoveError::NotYourPiece)
        {
            Some("White moves first here, but only English draughts is supported, where Black does")
        } else {
            None
        }
    }
}
