//! Tournaments: who meets whom, and what a result is worth. A player is a number from 0, in the
//! order of the ratings at the start.

#![allow(clippy::arithmetic_side_effects, reason = "players and rounds stay below 65")]
#![allow(clippy::cast_possible_truncation, reason = "so does all that is cast")]

mod matching;
mod swiss;

pub use swiss::swiss;

use crate::Side;
use alloc::vec::Vec;
use scale::{Decode, Encode};

/// How players are paired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub enum System {
    /// Each round pairs down the order of the scores.
    Swiss {
        /// How many rounds, unless that is more than half the players.
        rounds: u8,
    },
    /// Everyone meets everyone.
    RoundRobin,
}

impl System {
    /// The most players.
    pub fn capacity(self) -> u8 {
        match self {
            Self::Swiss { .. } => 64,
            Self::RoundRobin => 16,
        }
    }

    /// How many rounds so many players have.
    pub fn rounds(self, players: u8) -> u8 {
        match self {
            Self::Swiss { rounds } => rounds.min(players / 2),
            Self::RoundRobin => players.saturating_sub(1) | 1,
        }
    }

    /// The boards of a round, counted from 1, unless withdrawals leave no way to pair it.
    pub fn pair(self, round: u8, entrants: &[Entrant]) -> Option<Vec<Board>> {
        match self {
            Self::Swiss { .. } => swiss(entrants),
            Self::RoundRobin => Some(berger(entrants.len() as u8, round)),
        }
    }
}

/// A player's tournament so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Entrant {
    /// The rating at entry.
    pub rating: i32,
    /// The score, in which a win counts 2.
    pub half_points: u8,
    /// A bit for each player that they have been paired with.
    pub met: u64,
    /// How many more games they have played as White than as Black.
    pub whites: i8,
    /// Their side in the last game that they played.
    pub last_side: Option<Side>,
    /// Whether they have had a bye.
    pub had_bye: bool,
    /// Whether they play no more.
    pub withdrawn: bool,
}

/// Who meets in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Board {
    /// The player of White, or the one who has the bye.
    pub white: u8,
    /// The player of Black, unless it is a bye.
    pub black: Option<u8>,
}

/// How a board is scored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub enum Score {
    /// This side won the game.
    Win(Side),
    /// The game was drawn, or had not ended when the round did.
    Draw,
    /// This side did not play, so the other has the point.
    Forfeit(Side),
    /// Nobody came.
    DoubleForfeit,
    /// The player had no opponent, and has the point.
    Bye,
}

impl Score {
    /// The forfeit of whichever of White and Black is absent, if one is.
    pub fn of_absence(white: bool, black: bool) -> Option<Self> {
        match (white, black) {
            (true, true) => Some(Self::DoubleForfeit),
            (true, false) => Some(Self::Forfeit(Side::White)),
            (false, true) => Some(Self::Forfeit(Side::Black)),
            (false, false) => None,
        }
    }

    /// What a side gets, where a win counts 2.
    pub fn half_points(self, side: Side) -> u8 {
        match self {
            Self::Win(winner) => 2 * u8::from(side == winner),
            Self::Draw => 1,
            Self::Forfeit(loser) => 2 * u8::from(side != loser),
            Self::DoubleForfeit => 0,
            Self::Bye => 2,
        }
    }

    /// Whether it comes of a game.
    pub fn is_played(self) -> bool {
        matches!(self, Self::Win(_) | Self::Draw)
    }
}

impl Board {
    /// The player of a side.
    pub fn player(self, side: Side) -> Option<u8> {
        match side {
            Side::White => Some(self.white),
            Side::Black => self.black,
        }
    }

    /// The side of a player, if this is their board.
    pub fn side_of(self, player: u8) -> Option<Side> {
        [Side::White, Side::Black].into_iter().find(|side| self.player(*side) == Some(player))
    }

    /// Books its score. Whoever forfeits is withdrawn.
    pub fn book(self, score: Score, entrants: &mut [Entrant]) {
        for side in [Side::White, Side::Black] {
            let Some(player) = self.player(side) else { continue };
            let entrant = &mut entrants[usize::from(player)];
            entrant.half_points += score.half_points(side);
            match self.player(!side) {
                Some(opponent) => entrant.met |= 1 << opponent,
                None => entrant.had_bye = true,
            }
            if score.is_played() {
                entrant.whites += if side == Side::White { 1 } else { -1 };
                entrant.last_side = Some(side);
            } else if score.half_points(side) == 0 {
                entrant.withdrawn = true;
            }
        }
    }
}

/// A round of a round robin, by the Berger tables. With an odd number, the last player's
/// opponent has the bye.
fn berger(players: u8, round: u8) -> Vec<Board> {
    let last = players.saturating_sub(1) | 1;
    let pivot = (round - 1) * last.div_ceil(2) % last;
    let mut boards = Vec::new();
    for step in 1..=last / 2 {
        let black = Some((pivot + last - step) % last);
        boards.push(Board { white: (pivot + step) % last, black });
    }
    match round % 2 {
        _ if last == players => boards.push(Board { white: pivot, black: None }),
        1 => boards.insert(0, Board { white: pivot, black: Some(last) }),
        _ => boards.insert(0, Board { white: last, black: Some(pivot) }),
    }
    boards
}
