//! The kinds of game, and what the client adds to the rules of each.

pub mod duel;
pub mod gangwars;
pub mod rhascau;
pub mod solitaire;

use crate::{
    bundle::{self, Bundle},
    chain::{Chain, ChainError, Client},
    contracts,
    deploy::encode,
};
use duel::DuelKind;
use inkade_table::{duel::Duel, Table};
use inkade_traits::{AccountId, GameId};
use std::fmt;

/// A kind of game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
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
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 5] =
        [Self::Chess, Self::Checkers, Self::Rhascau, Self::Solitaire, Self::Gangwars];

    /// Its name in commands, in the manager's directory and in statistics.
    pub fn name(self) -> &'static str {
        match self {
            Self::Chess => "chess",
            Self::Checkers => "checkers",
            Self::Rhascau => "rhascau",
            Self::Solitaire => "solitaire",
            Self::Gangwars => "gangwars",
        }
    }

    /// Its compiled contract.
    pub fn bundle(self) -> Bundle {
        match self {
            Self::Chess => bundle::CHESS,
            Self::Checkers => bundle::CHECKERS,
            Self::Rhascau => bundle::RHASCAU,
            Self::Solitaire => bundle::SOLITAIRE,
            Self::Gangwars => bundle::GANGWARS,
        }
    }

    /// The call of its contract's constructor. Only Gangwars takes the crates.
    pub fn constructor(self, manager: AccountId, crates: AccountId) -> Vec<u8> {
        match self {
            Self::Chess => DuelKind::Chess.constructor(manager),
            Self::Checkers => DuelKind::Checkers.constructor(manager),
            Self::Rhascau => encode(::rhascau::RhascauRef::new(manager)),
            Self::Solitaire => encode(::solitaire::SolitaireRef::new(manager)),
            Self::Gangwars => encode(::gangwars::GangwarsRef::new(manager, crates)),
        }
    }

    /// Which duel it is, if it is one. Duels have Elo ratings.
    pub fn duel(self) -> Option<DuelKind> {
        DuelKind::ALL.into_iter().find(|duel| self == (*duel).into())
    }

    /// The seats for which a running game of this kind waits.
    pub fn awaited(
        self,
        chain: &mut dyn Chain,
        contract: AccountId,
        id: GameId,
    ) -> Result<Vec<u8>, ChainError> {
        Ok(match self {
            Self::Chess | Self::Checkers => {
                let view = chain.ask(contracts::duel(contract).game(id))?;
                vec![view.progress.seat(view.turn)]
            }
            Self::Rhascau => {
                let heat = chain.ask(contracts::rhascau(contract).game(id))?;
                let silent = (0..)
                    .zip(heat.presence)
                    .filter(|(_, presence)| *presence == ::rhascau::Presence::Awaited);
                silent.map(|(seat, _)| seat).chain(rhascau::mover(&heat)).collect()
            }
            Self::Solitaire => Vec::from_iter(
                (!chain.ask(contracts::solitaire(contract).game(id))?.awaits_dealer()).then_some(0),
            ),
            Self::Gangwars => {
                let tickets = chain.ask(contracts::gangwars(contract).game(id))?.tickets;
                (0..)
                    .zip(tickets)
                    .filter(|(_, ticket)| !ticket.revealed)
                    .map(|(seat, _)| seat)
                    .collect()
            }
        })
    }

    /// The table of a game of this kind.
    pub fn table(
        self,
        chain: &mut dyn Chain,
        contract: AccountId,
        id: GameId,
    ) -> Result<Table, ChainError> {
        Ok(match self {
            Self::Chess | Self::Checkers => chain.ask(contracts::duel(contract).game(id))?.table,
            Self::Rhascau => chain.ask(contracts::rhascau(contract).game(id))?.table,
            Self::Solitaire => chain.ask(contracts::solitaire(contract).game(id))?.table,
            Self::Gangwars => chain.ask(contracts::gangwars(contract).game(id))?.table,
        })
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
