//! Which game is meant.

use crate::bridge::forms;
use anyhow::{bail, Result};
use inkade_core::{address::Address, due, games::duel::DuelKind, notation::snake};
use serde::Deserialize;

forms! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
    pub enum Kind {
        Chess,
        Checkers,
        Rhascau,
        Solitaire,
        Gangwars,
    }

    #[derive(Clone, Copy, Deserialize)]
    pub struct GameRef {
        pub kind: Kind,
        pub contract: Address,
        pub id: u32,
    }
}

impl Kind {
    /// The kind that has this name in the manager's directory.
    pub fn named(name: &str) -> Option<Self> {
        let all = [Self::Chess, Self::Checkers, Self::Rhascau, Self::Solitaire, Self::Gangwars];
        all.into_iter().find(|kind| snake(kind) == name)
    }

    pub fn duel(self) -> Result<DuelKind> {
        Ok(match self {
            Self::Chess => DuelKind::Chess,
            Self::Checkers => DuelKind::Checkers,
            _ => bail!("this game is not for two"),
        })
    }
}

impl From<GameRef> for due::GameRef {
    fn from(GameRef { contract, id, .. }: GameRef) -> Self {
        Self { contract: contract.0, id }
    }
}
