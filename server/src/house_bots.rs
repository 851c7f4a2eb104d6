//! The house's bots. They sit only at casual tables, so they risk no stake and give no points.

use super::{keys::Keys, treasury::low_water};
use anyhow::Result;
use inkade_core::{
    contracts::duel, due::GameRef, engine::seating::Fighter, error::ChainError, games::Kind,
};
use inkade_native::{
    bots::{Crew, Member, Mind},
    chain::{block_on, Chain, Client, Host, Node},
    contracts::list_games,
    duty::{Duty, State},
    games::ReadGame,
    live::LiveSetup,
    player::Player,
    scout::Scout,
    secrets::random,
    session::Session,
};
use inkade_table::{
    duel::{Clock, Duel},
    Table,
};
use inkade_traits::AccountId;
use std::{
    sync::mpsc::Receiver,
    time::{Duration, Instant},
};

/// The most tables that wait for bots.
pub const MAX_REQUESTS: usize = 200;
/// The most unfinished games with bots: of one wallet, and in all.
const MAX_GAMES_OF_ONE: usize = 5;
const MAX_GAMES: usize = 200;
/// How long a table waits after no bot could take a seat at it.
const RETRY_AFTER: Duration = Duration::from_secs(3);

/// Whether a duel could hold one of the bots' places for more than days.
fn is_too_long(clock: Clock) -> bool {
    clock.base_seconds > 86_400 || clock.increment_seconds > 3_600
}

/// A table that may want a bot.
struct Offer {
    kind: Kind,
    game_ref: GameRef,
    /// Whether one of its players has asked for it to be filled.
    is_asked: bool,
    wake: Instant,
}

pub struct HouseBots {
    manager: AccountId,
    crew: Crew,
    scout: Scout,
    asked: Receiver<(Kind, GameRef)>,
    offers: Vec<Offer>,
}

impl HouseBots {
    pub fn new(
        keys: &Keys,
        manager: AccountId,
        asked: Receiver<(Kind, GameRef)>,
        post: LiveSetup,
    ) -> Result<Self> {
        let mut rng = fastrand::Rng::with_seed(u64::from_le_bytes(random()?));
        let member = |(level, key): &(_, _)| Member {
            player: Player::of_wallet(key, manager),
            mind: Mind { level: *level, engine: None, rng: rng.fork() },
        };
        let crew = Crew::new(keys.bots.iter().map(member).collect(), false).playing_live(post);
        Ok(Self { manager, crew, scout: Scout::default(), asked, offers: Vec::new() })
    }

    fn consider(&mut self, kind: Kind, game_ref: GameRef, is_asked: bool) {
        match self.offers.iter_mut().find(|offer| offer.game_ref == game_ref) {
            Some(offer) => {
                offer.is_asked |= is_asked;
                offer.wake = Instant::now();
            }
            None => self.offers.push(Offer { kind, game_ref, is_asked, wake: Instant::now() }),
        }
    }

    fn guests(&self, table: &Table) -> Vec<AccountId> {
        let is_bot =
            |wallet: &AccountId| self.crew.members.iter().any(|bot| bot.player.wallet == *wallet);
        table.seats.iter().map(|seat| seat.player.wallet).filter(|wallet| !is_bot(wallet)).collect()
    }

    /// The bots that a table wants. One that has a bot already was asked for, if before a restart.
    fn wanted(&self, table: &Table, is_asked: bool) -> Vec<&Player> {
        let is_filling = table.invited.is_empty() && (is_asked || self.crew.sits_at(table));
        let is_casual = !table.ranked && table.min_stake == 0 && !self.guests(table).is_empty();
        let bots = self.crew.members.iter().map(|bot| &bot.player);
        bots.filter(|bot| {
            is_casual
                && bot.seat(table).is_none()
                && (is_filling || table.invited.contains(&bot.wallet))
        })
        .collect()
    }

    /// A lobby that its guests have left keeps nobody out.
    fn is_full(&self) -> bool {
        self.crew.games.iter().filter(|game| !self.guests(&game.table).is_empty()).count()
            >= MAX_GAMES
    }

    fn has_room_for(&self, game_ref: GameRef, table: &Table) -> bool {
        let games_of = |guest: &AccountId| {
            self.crew.games.iter().filter(|game| self.guests(&game.table).contains(guest)).count()
        };
        self.crew.has(game_ref)
            || !self.is_full()
                && self.guests(table).iter().all(|guest| games_of(guest) < MAX_GAMES_OF_ONE)
    }

    /// Seats one more bot at each table that wants one, all at once.
    fn take_seats(&mut self, node: &mut Node) -> Result<()> {
        let mut joins = Vec::new();
        for mut offer in std::mem::take(&mut self.offers) {
            let Offer { kind, game_ref, is_asked, wake } = offer;
            if wake <= Instant::now() {
                let table = kind.table(node, game_ref.contract, game_ref.id)?;
                self.crew.engage(kind, game_ref, table.clone());
                let wanted = self.wanted(&table, is_asked);
                if wanted.is_empty() || !table.is_open(node.now()?) {
                    continue;
                }
                if kind.duel().is_some()
                    && is_too_long(
                        node.ask(duel(game_ref.contract).game(game_ref.id))?.progress.clock,
                    )
                {
                    continue;
                }
                offer.wake = Instant::now() + RETRY_AFTER;
                // What a bot has left is for the games that it has begun.
                let least = low_water(&node.prices()?);
                let funded = wanted
                    .into_iter()
                    .find(|bot| node.balance(bot.wallet).is_ok_and(|balance| balance >= least));
                // A guest's tables are taken one in a round, so that each counts against the next.
                let guests = self.guests(&table);
                let is_next =
                    self.crew.has(game_ref) || joins.iter().all(|(_, _, others)| *others != guests);
                let bot = funded.filter(|_| is_next && self.has_room_for(game_ref, &table));
                let is_admitted = bot.map(|bot| self.crew.admits(node, bot, kind, game_ref));
                if let (Some(bot), Some(true)) = (bot, is_admitted.transpose()?) {
                    let seating =
                        self.crew.seating(node, bot, kind, game_ref, 0, Fighter::Free(0))?;
                    match block_on(seating.task(&Host::new(node), bot, &mut random)) {
                        Ok(task) => joins.push((bot.prover()?, task.call, guests)),
                        // Someone else has just taken the last seat.
                        Err(error)
                            if matches!(error.downcast_ref(), Some(ChainError::Refused { .. })) => {
                        }
                        Err(error) => return Err(error),
                    }
                } else if !is_next {
                    offer.wake = wake;
                }
            }
            if self.offers.len() < MAX_REQUESTS {
                self.offers.push(offer);
            }
        }
        let requests = Vec::from_iter(joins.iter().map(|(key, call, _)| (key, &call.raw)));
        for ((_, call, _), outcome) in joins.iter().zip(node.submit_each(&requests)?) {
            if let Err(error) = outcome.and_then(|outcome| call.check(outcome)) {
                tracing::warn!("bots: a seat was not taken: {error}");
            }
        }
        Ok(())
    }
}

impl Duty for HouseBots {
    fn begin(&mut self, Session { node, .. }: &mut Session) -> Result<()> {
        self.scout = Scout::new(node, self.manager)?;
        self.scout.contracts.retain(|(kind, _)| !kind.describe().is_solo);
        self.crew.resume(node, &self.scout.contracts)?;
        for (kind, contract) in self.scout.contracts.clone() {
            let open = list_games(node, contract, None, usize::MAX)?;
            for game in open.into_iter().rev().filter(|game| !game.table.ranked) {
                self.consider(kind, GameRef { contract, id: game.id }, false);
            }
        }
        Ok(())
    }

    fn round(&mut self, Session { node, .. }: &mut Session) -> Result<Option<State>> {
        let touched = self.scout.touched(node)?;
        for &(kind, game_ref) in &touched {
            // A game under way has no seat to take.
            if self
                .crew
                .games
                .iter()
                .all(|game| game.game_ref != game_ref || game.table.require_lobby().is_ok())
            {
                self.consider(kind, game_ref, false);
            }
        }
        while let Ok((kind, game_ref)) = self.asked.try_recv() {
            self.consider(kind, game_ref, true);
        }
        self.take_seats(node)?;
        self.crew.play(node, &touched)?;
        Ok(Some(match self.is_full() {
            true => State::Warning(format!("they have {MAX_GAMES} games, and take no more")),
            false => State::On,
        }))
    }
}
