//! The contracts that a kind of game has had. Each numbers its games from 1.

use crate::{
    chain::{Chain, Client},
    contracts::directory,
    failure::Code,
    games::ReadGame,
};
use anyhow::{anyhow, Result};
use inkade_core::{
    contracts::game, due::seat_of, error::ChainError, games::Kind, notation::excerpt,
};
use inkade_table::Game;
use inkade_traits::{AccountId, GameId, Listing};
use manager::ListedGame;

/// One contract of a kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edition {
    /// Its place among those of its kind, from 1 for the oldest.
    pub number: usize,
    pub contract: AccountId,
    pub listing: Listing,
}

/// A kind's contracts: first the one for new games, and then the others, newest first.
#[derive(Clone, Debug)]
pub struct Editions {
    pub kind: Kind,
    /// What they are listed as.
    pub name: String,
    pub all: Vec<Edition>,
}

impl Editions {
    fn among(listed: &[ListedGame], name: &str) -> Self {
        let own = listed.iter().rev().filter(|game| game.kind == name);
        let edition = |(number, game): (_, &ListedGame)| Edition {
            number,
            contract: game.contract,
            listing: game.listing,
        };
        let mut all = Vec::from_iter((1..).zip(own).map(edition));
        all.reverse();
        let current = all.iter().position(|edition| edition.listing == Listing::Active);
        current.into_iter().for_each(|place| all[..=place].rotate_right(1));
        Self { kind: Kind::of_game(name), name: name.into(), all }
    }

    /// Those of each kind of ours. A kind that the manager does not list has none.
    pub fn read_all(chain: &mut dyn Chain, manager: AccountId) -> Result<Vec<Self>, ChainError> {
        let listed = directory(chain, manager)?;
        Ok(Kind::ALL.map(|kind| Self::among(&listed, kind.name())).into())
    }

    /// Those that are listed under a name.
    pub fn read(chain: &mut dyn Chain, manager: AccountId, name: &str) -> Result<Self, ChainError> {
        Ok(Self::among(&directory(chain, manager)?, name))
    }

    /// The newest that is active, or failing that the newest.
    pub fn current(&self) -> Result<Edition> {
        let missing = || match self.kind {
            Kind::Other => anyhow!("this suite has no game called {}", excerpt(&self.name)),
            kind => anyhow!(
                "the manager lists no {kind}; its owner adds it with `inkade deploy --only {kind}`"
            ),
        };
        self.all.first().copied().ok_or_else(|| Code::Deployment.of(missing()))
    }

    pub fn numbered(&self, number: usize) -> Result<Edition> {
        let Self { name, all, .. } = self;
        let missing = || anyhow!("{name} has no edition {number}; it has {}", all.len());
        all.iter().find(|it| it.number == number).copied().ok_or_else(|| Code::Usage.of(missing()))
    }

    /// The edition of a contract, if the kind has several.
    pub fn number_of(&self, contract: AccountId) -> Option<usize> {
        let edition = self.all.iter().find(|edition| edition.contract == contract);
        edition.filter(|_| self.all.len() > 1).map(|edition| edition.number)
    }

    /// Those in which a wallet most likely means a game's id: where it has such a game under way.
    /// Failing that, one who reads means a game that could be joined or watched, and anyone the first
    /// in which the wallet had that id, or else the first that has it at all.
    pub fn meant(
        &self,
        chain: &mut dyn Chain,
        id: GameId,
        wallet: Option<AccountId>,
        is_reading: bool,
    ) -> Result<Vec<Edition>> {
        let current = self.current()?;
        let (mut running, mut likely, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for &edition in self.all.iter().filter(|_| self.all.len() > 1) {
            if !(1..=chain.view(game(edition.contract).config())?.games).contains(&id) {
                continue;
            }
            let table = self.kind.table(chain, edition.contract, id)?;
            match (wallet.and_then(|wallet| seat_of(wallet, &table)), table.end()) {
                (Some(_), None) => running.push(edition),
                (Some(_), Some(_)) => likely.push(edition),
                (None, None) if is_reading && edition == current => likely.push(edition),
                (None, _) => others.push(edition),
            }
        }
        let fallback = likely.into_iter().chain(others).next().unwrap_or(current);
        Ok(if running.is_empty() { vec![fallback] } else { running })
    }
}
