//! The terms of a new game of any kind.

use super::{duel::DuelKind, Kind};
use ::gangwars::{Format, Terms};
use inkade_rules::{klondike::Difficulty, Side};
use inkade_table::duel::Clock;
use inkade_traits::{Balance, Text};

/// How long a turn of a race may take, unless its creator says otherwise.
pub const TURN_SECONDS: u32 = 600;

/// A new game, as its creator wants it. One that is casual takes no stakes and earns no points.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "they are the arguments of each game's `create`")]
pub enum Order {
    /// With no `min_stake`, the opponent must stake as much as the creator.
    Duel {
        kind: Kind,
        side: Side,
        clock: Clock,
        position: Option<Text>,
        min_stake: Option<Balance>,
    },
    Rhascau {
        turn_seconds: u32,
        casual: bool,
    },
    Solitaire {
        difficulty: Difficulty,
        casual: bool,
    },
    Gangwars(Terms),
}

/// The usual terms of a battle.
pub fn battle_terms(team_size: u8, casual: bool) -> Terms {
    Terms {
        casual,
        format: Format::Full { team_size, modes: Vec::new() },
        registration_seconds: 86_400,
        reveal_seconds: 600,
        max_rounds: None,
        crates_for_playing: (!casual).into(),
        crates_for_winning: (!casual).into(),
    }
}

impl Order {
    /// A duel from the usual start. A game from a given position is casual, even from that one.
    pub fn duel(kind: DuelKind, side: Side, clock: Clock, casual: bool) -> Self {
        Self::Duel {
            kind: kind.into(),
            side,
            clock,
            position: casual.then(|| Text(kind.start().fen())),
            min_stake: None,
        }
    }

    /// A ranked duel of any kind.
    pub fn any_duel(kind: Kind, side: Side, clock: Clock) -> Self {
        Self::Duel { kind, side, clock, position: None, min_stake: None }
    }

    /// The same duel from another start, if one is given.
    pub fn starting_at(mut self, start: Option<Text>) -> Self {
        if let (Self::Duel { position, .. }, Some(_)) = (&mut self, &start) {
            *position = start;
        }
        self
    }

    /// Its kind of game.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Duel { kind, .. } => *kind,
            Self::Rhascau { .. } => Kind::Rhascau,
            Self::Solitaire { .. } => Kind::Solitaire,
            Self::Gangwars(_) => Kind::Gangwars,
        }
    }
}
