//! The kinds of game, and one description of each.

use super::{duel::DuelKind, rules};
use crate::{
    call::{encode, AnyCall},
    due::{Exit, GameRef, View},
    tournament,
};
use ::gangwars::GangwarsView;
use ::rhascau::RhascauView;
use ::solitaire::SolitaireView;
use inkade_table::duel::DuelView;
use inkade_traits::AccountId;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A kind of game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// Chess, by the FIDE Laws.
    Chess,
    /// Checkers, by the English rules.
    Checkers,
    /// A dice race for four.
    Rhascau,
    /// Klondike, for one.
    Solitaire,
    /// A battle between two teams.
    Gangwars,
    /// Any other listed contract with the duel's messages. Only that knows its rules.
    #[cfg_attr(feature = "clap", value(skip))]
    Other,
}

/// What the code that serves every game must know of one. The rest is in its [`View`].
pub struct Description {
    /// Its name in commands, in the manager's directory and in statistics.
    pub name: &'static str,
    /// Its rules in brief.
    pub rules: &'static str,
    /// The rest that a player should know, under headings.
    pub details: &'static [rules::Detail],
    /// Which duel it is, if it is one of ours. Duels have Elo ratings.
    pub duel: Option<DuelKind>,
    /// How many seats it has, unless its terms say that.
    pub seats: Option<u8>,
    /// Whether one plays alone.
    pub is_solo: bool,
    /// Whether its seats put stakes into a pot.
    pub is_staked: bool,
    /// Whether its creator takes its first seat.
    pub seats_creator: bool,
    exit: fn(GameRef, Exit) -> AnyCall,
}

const CHESS: Description = Description {
    name: "chess",
    rules: rules::CHESS,
    details: rules::DUEL_DETAILS,
    duel: Some(DuelKind::Chess),
    seats: Some(2),
    is_solo: false,
    is_staked: true,
    seats_creator: true,
    exit: DuelView::exit,
};

const CHECKERS: Description = Description {
    name: "checkers",
    rules: rules::CHECKERS,
    duel: Some(DuelKind::Checkers),
    ..CHESS
};

const OTHER: Description = Description { name: "other", rules: "", duel: None, ..CHESS };

const RHASCAU: Description = Description {
    name: "rhascau",
    rules: rules::RHASCAU,
    details: rules::RHASCAU_DETAILS,
    seats: Some(inkade_rules::rhascau::SEATS),
    duel: None,
    is_solo: false,
    is_staked: true,
    seats_creator: true,
    exit: RhascauView::exit,
};

const SOLITAIRE: Description = Description {
    name: "solitaire",
    rules: rules::SOLITAIRE,
    details: rules::SOLITAIRE_DETAILS,
    seats: Some(1),
    duel: None,
    is_solo: true,
    is_staked: false,
    seats_creator: true,
    exit: SolitaireView::exit,
};

const GANGWARS: Description = Description {
    name: "gangwars",
    rules: rules::GANGWARS,
    details: rules::GANGWARS_DETAILS,
    seats: None,
    duel: None,
    is_solo: false,
    is_staked: false,
    seats_creator: false,
    exit: GangwarsView::exit,
};

impl Kind {
    /// Every kind of ours.
    pub const ALL: [Self; 5] =
        [Self::Chess, Self::Checkers, Self::Rhascau, Self::Solitaire, Self::Gangwars];

    /// Its description.
    pub fn describe(self) -> &'static Description {
        match self {
            Self::Chess => &CHESS,
            Self::Checkers => &CHECKERS,
            Self::Rhascau => &RHASCAU,
            Self::Solitaire => &SOLITAIRE,
            Self::Gangwars => &GANGWARS,
            Self::Other => &OTHER,
        }
    }

    /// See [`Description::name`].
    pub fn name(self) -> &'static str {
        self.describe().name
    }

    /// The kind with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
    }

    /// The kind of a game that a manager lists under a name.
    pub fn of_game(name: &str) -> Self {
        Self::named(name).unwrap_or(Self::Other)
    }

    /// The kind of what a manager lists under a name, unless that is no game.
    pub fn listed_as(name: &str) -> Option<Self> {
        (name != tournament::KIND).then(|| Self::of_game(name))
    }

    /// Whether its contract has the duel's messages.
    pub fn is_duel(self) -> bool {
        self.describe().seats == Some(2)
    }

    /// See [`Description::duel`].
    pub fn duel(self) -> Option<DuelKind> {
        self.describe().duel
    }

    /// The call for a way out of a game of this kind.
    pub fn exit(self, game_ref: GameRef, exit: Exit) -> AnyCall {
        (self.describe().exit)(game_ref, exit)
    }

    /// The call of its contract's constructor. Only Gangwars takes the crates.
    pub fn constructor(self, manager: AccountId, crates: AccountId) -> Vec<u8> {
        match self {
            Self::Chess => DuelKind::Chess.constructor(manager),
            Self::Checkers | Self::Other => DuelKind::Checkers.constructor(manager),
            Self::Rhascau => encode(::rhascau::RhascauRef::new(manager)),
            Self::Solitaire => encode(::solitaire::SolitaireRef::new(manager)),
            Self::Gangwars => encode(::gangwars::GangwarsRef::new(manager, crates)),
        }
    }
}

impl From<DuelKind> for Kind {
    fn from(kind: DuelKind) -> Self {
        match kind {
            DuelKind::Chess => Self::Chess,
            DuelKind::Checkers => Self::Checkers,
        }
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Other { "a listed duel" } else { self.name() })
    }
}
