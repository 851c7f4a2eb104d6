//! Which duel a game is. Notation needs the name, and the rules need notation.

use std::fmt;

/// A game that is a duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[ink::scale_derive(Encode, Decode)]
pub enum DuelKind {
    /// Chess, by the FIDE Laws.
    Chess,
    /// Checkers, by the English rules.
    Checkers,
}

impl DuelKind {
    /// Both.
    pub const ALL: [Self; 2] = [Self::Chess, Self::Checkers];
}

impl fmt::Display for DuelKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Chess => "chess",
            Self::Checkers => "checkers",
        })
    }
}
