//! A game of any kind, as its contract shows it.

use super::Kind;
use crate::{
    contracts::{duel, gangwars, rhascau, solitaire},
    due::{Exit, GameRef, View},
    engine::{Reader, Right, Task},
    error::ChainError,
};
use ::gangwars::GangwarsView;
use ::rhascau::RhascauView;
use ::solitaire::SolitaireView;
use ink::scale::{DecodeAll, Error};
use inkade_rules::rhascau::SEATS;
use inkade_table::duel::{Duel, DuelView};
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
    /// Asks its contract.
    pub async fn read(
        chain: &impl Reader,
        kind: Kind,
        GameRef { contract, id }: GameRef,
    ) -> Result<Self, ChainError> {
        Ok(match kind {
            Kind::Chess | Kind::Checkers => Self::Duel(chain.ask(duel(contract).game(id)).await?),
            Kind::Rhascau => Self::Rhascau(chain.ask(rhascau(contract).game(id)).await?),
            Kind::Solitaire => Self::Solitaire(chain.ask(solitaire(contract).game(id)).await?),
            Kind::Gangwars => Self::Gangwars(chain.ask(gangwars(contract).game(id)).await?),
        })
    }

    /// Reads what [`encoded`](crate::due::Encoded::encoded) gave.
    pub fn decode(kind: Kind, mut bytes: &[u8]) -> Result<Self, Error> {
        Ok(match kind {
            Kind::Chess | Kind::Checkers => Self::Duel(DecodeAll::decode_all(&mut bytes)?),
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

    /// The task of a way out. Anyone may claim a timeout, but only its player may void a game of
    /// solitaire, as nobody else may take the choice of carrying on.
    pub fn exit(&self, kind: Kind, game_ref: GameRef, exit: Exit) -> Task {
        let (table, is_claim) = (self.table(), exit == Exit::ClaimTimeout);
        let is_public = is_claim && !matches!(self, Self::Solitaire(view) if view.awaits_dealer());
        Task {
            call: kind.exit(game_ref, exit),
            right: if is_public { Right::Anyone } else { Right::seat(table) },
            after: is_claim.then_some(table.deadline),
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
