//! The bots that people play against.

use super::DuelKind;
use crate::{notation::snake, wording::Explain};
use anyhow::{Context, Result};
use fastrand::Rng;
use inkade_rules::{checkers, chess, SetupError};
use inkade_search::{best, Effort};
use std::fmt;

/// How well a bot plays chess and checkers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
pub enum Level {
    /// Sees only its own move, and misjudges that.
    Beginner,
    /// Sees the answer too.
    Casual,
    /// Looks a few moves ahead.
    Club,
    /// Looks as far as 100,000 positions take it.
    Master,
}

impl Level {
    /// Every level, from the weakest.
    pub const ALL: [Self; 4] = [Self::Beginner, Self::Casual, Self::Club, Self::Master];

    fn effort(self) -> Effort {
        match self {
            Self::Beginner => Effort { depth: 1, nodes: 1_000, is_careful: false, blur: 150 },
            Self::Casual => Effort { depth: 2, nodes: 2_000, is_careful: true, blur: 110 },
            Self::Club => Effort { depth: 5, nodes: 3_000, is_careful: true, blur: 12 },
            Self::Master => Effort { depth: 40, nodes: 100_000, is_careful: true, blur: 0 },
        }
    }

    /// The action to play in the last of a game's positions, which are FENs. The earlier
    /// ones, as far as they are known, keep it from repeating itself when ahead.
    pub fn choose(self, kind: DuelKind, positions: &[Vec<u8>], rng: &mut Rng) -> Result<String> {
        let action = match kind {
            DuelKind::Chess => {
                let (root, earlier) = recent(positions, chess_position)?;
                best(&root, &earlier, self.effort(), rng).map(|mv| mv.uci())
            }
            DuelKind::Checkers => {
                let (root, earlier) = recent(positions, checkers_position)?;
                best(&root, &earlier, self.effort(), rng).map(|route| route.text())
            }
        };
        Ok(action.context("there is no move")?.escape_ascii().to_string())
    }
}

pub(super) fn chess_position(fen: &[u8]) -> Result<chess::Position, SetupError> {
    Ok(chess::Setup::from_fen(fen)?.position()?)
}

pub(super) fn checkers_position(fen: &[u8]) -> Result<checkers::Position, SetupError> {
    Ok(checkers::Setup::from_fen(fen)?.position()?)
}

/// The last of a game's positions, and those before it that a search should know.
pub(super) fn recent<N>(
    fens: &[Vec<u8>],
    read: fn(&[u8]) -> Result<N, SetupError>,
) -> Result<(N, Vec<N>)> {
    /// A repetition from further back than this is rare, and each costs time at every node.
    const REMEMBERED: usize = 24;
    let recent = fens[fens.len().saturating_sub(REMEMBERED)..].iter().map(|fen| read(fen));
    let mut positions = recent.collect::<Result<Vec<_>, _>>().map_err(|error| error.refusal())?;
    Ok((positions.pop().context("there is no position")?, positions))
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&snake(self))
    }
}
