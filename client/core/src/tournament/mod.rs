//! Tournaments as a client sees them: reading one, its standings, and what is due in it.

pub mod errand;
pub mod parcel;
pub mod proposal;
pub mod report;
pub mod standings;

use crate::{
    contracts::{duel, game, manager, tournament},
    due::{seat_of, GameRef},
    engine::Reader,
    error::{unless_broken, ChainError},
    games::Kind,
};
use ::tournament::{Doors, Event, Pairing};
use futures_util::future::{join, join3, join_all};
use inkade_rules::{tournament::Score, Ending, Side};
use inkade_table::{
    duel::{Duel, DuelView},
    Game,
};
use inkade_traits::AccountId;

/// The kind under which a manager lists the contract of tournaments.
pub const KIND: &str = "tournament";

const WARNING: &str = "Friends can throw games to each other, and anyone can use an engine. Nothing here can detect either.";
const REFEREE_WARNING: &str = "Its referee keeps the clocks. It cannot change a move or take the pot, but it could say that your time ran out.";

/// Whose games of a round are read.
#[derive(Clone, Copy, Debug)]
pub enum Boards {
    /// All that have no result yet.
    All,
    /// That of this wallet.
    Of(AccountId),
    /// No game.
    None,
}

/// A tournament, with all its rounds.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// Its contract and its number.
    pub at: GameRef,
    /// As its contract has it.
    pub event: Event,
    /// The name of its game.
    pub game: String,
    /// The boards of each round, with the present one last.
    pub rounds: Vec<Vec<Pairing>>,
    /// For each board of the present round, its game if that was read.
    views: Vec<Option<DuelView>>,
    doors: Doors,
}

impl Sheet {
    /// Reads one, in two round trips.
    pub async fn read(
        chain: &impl Reader,
        at: GameRef,
        boards: Boards,
    ) -> Result<Self, ChainError> {
        let calls = tournament(at.contract);
        let (event, earlier, own) = join3(
            chain.ask(calls.event(at.id)),
            chain.view(calls.earlier_rounds(at.id)),
            chain.view(game(at.contract).config()),
        )
        .await;
        let (event, mut rounds) = (event?, earlier?);
        let contract = event.terms.game;
        let view = async |pairing: &Pairing| {
            let is_wanted = match boards {
                Boards::All => true,
                Boards::Of(wallet) => side_of(&event, pairing, wallet).is_some(),
                Boards::None => false,
            };
            let id = pairing.game.filter(|_| is_wanted && pairing.score.is_none());
            Ok(match id {
                Some(id) => unless_broken(chain.ask(duel(contract).game(id)).await)?,
                None => None,
            })
        };
        let listed = chain.view(manager(own?.manager).games(Some(event.listing)));
        let ((listed, config), views) = join(
            join(listed, chain.view(game(contract).config())),
            join_all(event.pairings.iter().map(view)),
        )
        .await;
        let listed = listed?.games.into_iter().next().ok_or(ChainError::Unreadable)?;
        let doors = Doors::of(&event, unless_broken(config)?.as_ref(), Some(listed.listing));
        // A block may have come between the reads.
        rounds.truncate(event.round.saturating_sub(1).into());
        rounds.extend((event.round > 0).then(|| event.pairings.clone()));
        let views = views.into_iter().collect::<Result<_, ChainError>>()?;
        Ok(Self { at, event, game: listed.kind, rounds, views, doors })
    }

    /// The kind of its game.
    pub fn kind(&self) -> Kind {
        Kind::of_game(&self.game)
    }

    /// What to hear before paying its entry fee.
    pub fn warnings(&self) -> impl Iterator<Item = &'static str> {
        [WARNING].into_iter().chain(self.event.terms.referee.map(|_| REFEREE_WARNING))
    }

    /// A wallet's seat, if it has entered.
    pub fn seat(&self, wallet: AccountId) -> Option<u8> {
        seat_of(wallet, &self.event.table)
    }

    /// A wallet's board in this round and its side there, with the game if that was read.
    pub fn board_of(&self, wallet: AccountId) -> Option<(&Pairing, Side, Option<&DuelView>)> {
        self.event.pairings.iter().zip(&self.views).find_map(|(pairing, view)| {
            Some((pairing, side_of(&self.event, pairing, wallet)?, view.as_ref()))
        })
    }

    /// Why it was called off, if it was.
    pub fn called_off(&self) -> Option<&'static str> {
        Some(match self.event.table.end()?.reason {
            Ending::RoundLimit => return None,
            _ if self.event.entrants.len() < 2 => {
                "It was called off, as fewer than two had entered."
            }
            _ => "It was called off, as its game was closed or nobody had moved it on for a week.",
        })
    }
}

fn side_of(event: &Event, pairing: &Pairing, wallet: AccountId) -> Option<Side> {
    pairing.board.side_of(seat_of(wallet, &event.table)?)
}

/// A number of half points, such as `3½`.
pub fn points(halves: u32) -> String {
    match (halves / 2, halves % 2) {
        (0, 1) => "½".into(),
        (whole, half) => format!("{whole}{}", "½".repeat(half as usize)),
    }
}

/// What a side has of a board, as a crosstable shows it.
pub fn mark(score: Score, side: Side) -> &'static str {
    match (score.is_played(), score.half_points(side)) {
        (true, 2) => "1",
        (true, 1) => "½",
        (true, _) => "0",
        (false, 2) => "+",
        (false, _) => "−",
    }
}
