//! A game of any kind, as its contract shows it.

use super::{lobby::Fate, Kind};
use crate::due::View;
use ::gangwars::GangwarsView;
use ::rhascau::{Presence, RhascauView};
use ::solitaire::SolitaireView;
use ink::scale::{DecodeAll, Error};
use inkade_rules::rhascau::SEATS;
use inkade_table::duel::DuelView;
use std::ops::Deref;

/// A game of any kind. It can be used as its [`View`].
#[derive(Clone, Debug)]
pub enum GameView {
    /// Chess or checkers.
    Duel(DuelView),
    /// A race.
    Rhascau(RhascauView),
    /// A game of solitaire.
    Solitaire(SolitaireView),
    /// A battle.
    Gangwars(GangwarsView),
}

impl GameView {
    /// Reads what [`encoded`](crate::due::Encoded::encoded) gave.
    pub fn decode(kind: Kind, mut bytes: &[u8]) -> Result<Self, Error> {
        Ok(match kind {
            Kind::Chess | Kind::Checkers | Kind::Other => {
                Self::Duel(DecodeAll::decode_all(&mut bytes)?)
            }
            Kind::Rhascau => Self::Rhascau(DecodeAll::decode_all(&mut bytes)?),
            Kind::Solitaire => Self::Solitaire(DecodeAll::decode_all(&mut bytes)?),
            Kind::Gangwars => Self::Gangwars(DecodeAll::decode_all(&mut bytes)?),
        })
    }

    /// How many seats it has.
    pub fn capacity(&self) -> u8 {
        match self {
            Self::Duel(_) => 2,
            Self::Rhascau(_) => SEATS,
            Self::Solitaire(_) => 1,
            Self::Gangwars(view) => 2 * view.terms.format.team_size(),
        }
    }

    /// How it went for a seat, once it has ended. A fighter who missed the start has won nothing,
    /// and a racer who resigned has lost however the others fared.
    pub fn fate(&self, kind: Kind, seat: u8) -> Option<Fate> {
        let place = usize::from(seat);
        match self {
            Self::Gangwars(view) => {
                let fighter =
                    view.battle.fighters.get(place).filter(|_| view.tickets[place].revealed);
                Fate::of(kind, &view.table, fighter.map_or(u8::MAX, |fighter| fighter.team))
            }
            Self::Rhascau(view) if view.presence[place] == Presence::Resigned => {
                view.table.end().map(|_| Fate::Lost)
            }
            _ => Fate::of(kind, self.table(), seat),
        }
    }

    /// A number that changes with each move, so that a move can name the position it was made in.
    pub fn step(&self) -> u32 {
        match self {
            Self::Duel(view) => view.progress.plies,
            Self::Rhascau(view) => {
                u32::from_be_bytes([0, view.race.round, view.race.mover, view.rolls_played as u8])
            }
            Self::Solitaire(view) => view.moves,
            Self::Gangwars(view) => view.battle.rounds.into(),
        }
    }
}

impl Deref for GameView {
    type Target = dyn View;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Duel(view) => view,
            Self::Rhascau(view) => view,
            Self::Solitaire(view) => view,
            Self::Gangwars(view) => view,
        }
    }
}
