//! The kinds of game, and what the client adds to the rules of each.

pub mod gangwars;
pub mod order;

pub mod solitaire;


use crate::{bundle::{self, Bundle}, chain::{Chain, Client, Node}};
use inkade_core::{call::{encode, AnyCall}, error::ChainError, due::{Exit, Role, GameRef, View}, finality::Unsettled, contracts, games::duel::DuelKind};
use ::gangwars::GangwarsView;
use ::rhascau::RhascauView;
use ::solitaire::SolitaireView;
use inkade_table::{duel::{Duel, DuelView}, Table};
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

    /// The kind with this [name](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| kind.name() == name)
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

    /// A game of this kind, as its contract shows it.
    pub fn view(
        self,
        chain: &mut dyn Chain,
        GameRef { contract, id }: GameRef,
    ) -> Result<Box<dyn View>, ChainError> {
        Ok(match self {
            Self::Chess | Self::Checkers => {
                Box::new(chain.ask(contracts::duel(contract).game(id))?)
            }
            Self::Rhascau => Box::new(chain.ask(contracts::rhascau(contract).game(id))?),
            Self::Solitaire => Box::new(chain.ask(contracts::solitaire(contract).game(id))?),
            Self::Gangwars => Box::new(chain.ask(contracts::gangwars(contract).game(id))?),
        })
    }

    /// The call for a way out of a game of this kind.
    pub fn exit(self, game_ref: GameRef, exit: Exit) -> AnyCall {
        match self {
            Self::Chess | Self::Checkers => DuelView::exit(game_ref, exit),
            Self::Rhascau => RhascauView::exit(game_ref, exit),
            Self::Solitaire => SolitaireView::exit(game_ref, exit),
            Self::Gangwars => GangwarsView::exit(game_ref, exit),
        }
    }

    /// The seats for which a running game of this kind waits.
    pub fn awaited(
        self,
        chain: &mut dyn Chain,
        contract: AccountId,
        id: GameId,
    ) -> Result<Vec<u8>, ChainError> {
        Ok(self.view(chain, GameRef { contract, id })?.due(Role::Anyone, 0).seats().to_vec())
    }

    /// What a fork could still undo of the money in a game of this kind.
    pub fn unsettled(self, node: &mut Node, game_ref: GameRef) -> Result<Option<Unsettled>, ChainError> {
        let read = |node: &mut Node| self.table(node, game_ref.contract, game_ref.id);
        let settled = match node.as_settled(read)? {
            None => return Ok(None),
            Some(Err(error)) if error.is_connection() => return Err(error),
            // The game, or its contract, may be newer than that block.
            Some(settled) => settled.ok(),
        };
        Ok(Unsettled::of(&read(node)?, settled.as_ref()))
    }

    /// The table of a game of this kind.
    pub fn table(
        self,
        chain: &mut dyn Chain,
        contract: AccountId,
        id: GameId,
    ) -> Result<Table, ChainError> {
        Ok(self.view(chain, GameRef { contract, id })?.table().clone())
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
        f.pad(self.name())
    }
}


