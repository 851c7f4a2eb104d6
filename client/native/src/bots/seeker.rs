//! A bot that finds its own games, within its owner's limits.

use super::{Crew, Engagement};
use crate::{
    chain::{block_on, Chain, Client, Host, Node},
    contracts::list_games,
    duty::{Duty, State},
    games::ReadGame,
    live,
    player::Player,
    scout::Scout,
    secrets::random,
    session::Session,
};
use anyhow::{Context, Result};
use inkade_core::{
    contracts::{self, duel, solitaire},
    due::GameRef,
    engine::{
        block_time,
        seating::{Fighter, Seating},
        NeedsWallet,
    },
    error::ChainError,
    games::{
        lobby::{haste, is_free_for},
        order::{Order, TURN_SECONDS},
        Kind,
    },
    text::one_line,
};
use inkade_rules::klondike::Difficulty;
use inkade_table::{
    duel::{Clock, Duel},
    Summary,
};
use inkade_traits::{AccountId, Balance, GameId, Timestamp, DAY};
use std::{
    collections::HashSet,
    time::{Duration, Instant},
};

/// How many open tables it looks at.
const DEPTH: usize = 50;
/// How long it leaves the lobby alone after a seat was refused.
const RETRY_AFTER: Duration = Duration::from_secs(10);

/// What the owner allows.
pub struct Limits {
    /// The most on one game.
    pub stake: Balance,
    /// The most on all games from now on.
    pub total: Balance,
    /// The longest base time of a duel that it joins, in seconds. The increment may be a 60th of it.
    pub clock: u32,
    /// The least increment of a duel that it joins for a stake and plays on the chain, in seconds.
    pub increment: u32,
    /// How many games at once.
    pub tables: usize,
    /// After how many more games it stops.
    pub games: usize,
    /// The stake and the clock of the tables that it opens when none fits.
    pub opens: Option<(Balance, Clock)>,
}

pub struct Seeker<'a> {
    kind: Kind,
    contract: AccountId,
    limits: Limits,
    crew: Crew,
    /// Hears of each game that is over.
    tell: &'a mut dyn FnMut(&Engagement),
    scout: Scout,
    /// When to look at the lobby, if it has changed.
    next_look: Option<Instant>,
    /// The table at which a seat was last refused, which is passed over once.
    shunned: Option<GameId>,
    /// The open tables that it has passed over, each with the reason that it has given.
    declined: HashSet<(GameId, String)>,
}

impl<'a> Seeker<'a> {
    /// The crew is of one.
    pub fn new(
        kind: Kind,
        contract: AccountId,
        limits: Limits,
        crew: Crew,
        tell: &'a mut dyn FnMut(&Engagement),
    ) -> Self {
        Self {
            kind,
            contract,
            limits,
            crew,
            tell,
            scout: Scout::default(),
            next_look: None,
            shunned: None,
            declined: HashSet::new(),
        }
    }

    fn player(&self) -> Player {
        self.crew.members[0].player.clone()
    }

    /// The most that it may stake now. A game that it could not pay to finish would be lost on time.
    fn room(&self, node: &mut Node) -> Result<Balance> {
        let player = self.player();
        let fees = node.prices()?.float() * (self.crew.games.len() as Balance + 1);
        // That is a lobby's time, and more than any game with such a clock takes.
        let horizon = node.now()? + 2 * DAY + 12_000 * Timestamp::from(self.limits.clock);
        let channel = node.view(contracts::manager(player.manager).channel(player.wallet))?;
        let can_finish =
            player.key.is_some() || channel.is_some_and(|channel| channel.expires_at > horizon);
        let spare = if can_finish { player.funds(node)?.saturating_sub(fees) } else { 0 };
        Ok(spare.min(self.limits.stake).min(self.limits.total))
    }

    /// Why it does not sit down at a table that is free for it, if it does not.
    fn objection(
        &self,
        Summary { id, table }: &Summary,
        room: Balance,
        session: &mut Session,
    ) -> Result<Option<String>> {
        let (&Limits { stake, total, .. }, node) = (&self.limits, &mut session.node);
        if table.min_stake > room {
            let limit = match table.min_stake {
                least if least > stake => "--max-stake",
                least if least > total => "what is left of --total-stake",
                _ => "it can spare beside its fees, for as long as the game may last",
            };
            return Ok(Some(format!(
                "its stake of {} is more than {limit}",
                node.token().show(table.min_stake)
            )));
        }
        let Some(kind) = self.kind.duel() else {
            let lacks_ticket =
                self.kind == Kind::Gangwars && table.ranked && session.site.is_none();
            return Ok(lacks_ticket.then(|| "a ranked battle needs a fighter from --site".into()));
        };
        let clock = node.ask(duel(self.contract).game(*id))?.progress.clock;
        if clock.base_seconds.max(clock.increment_seconds.saturating_mul(60)) > self.limits.clock {
            return Ok(Some("its clock is longer than --max-clock".into()));
        }
        let game = live::read(node, kind, GameRef { contract: self.contract, id: *id })?;
        if let Some((game, setup)) = game.zip(self.crew.common.live.as_ref()) {
            match setup.check_table(node, &self.player(), &game) {
                // A live move waits for no block.
                Ok(()) => return Ok(None),
                Err(error) if game.referee().is_some() => return Ok(Some(one_line(&error))),
                Err(_) => {}
            }
        }
        Ok(match table.min_stake {
            0 => None,
            _ if clock.increment_seconds < self.limits.increment => Some(
                "its increment is less than --min-increment, with each move on the chain".into(),
            ),
            _ => haste(clock, block_on(block_time(&Host::new(node), self.contract))?),
        })
    }

    /// Takes a seat or opens a table, and tells the game.
    fn find_game(&mut self, session: &mut Session) -> Result<Option<GameId>> {
        let kind = self.kind;
        let contract = self.contract;
        let player = self.player();

        let room = self.room(&mut session.node)?;
        if kind == Kind::Solitaire {
            let dealing = session.node.view(solitaire(contract).dealing())?;
            let casual = dealing.dealers == 0 || dealing.price > room;
            let order = Order::Solitaire { difficulty: Difficulty::Normal, casual };
            let price = if casual { 0 } else { dealing.price };
            return self.sit(session, Seating::open(contract, order, price, &[], None));
        }
        let shunned = self.shunned.take();
        let (open, now) =
            (list_games(&mut session.node, contract, None, DEPTH)?, session.node.now()?);
        self.declined.retain(|(id, _)| open.iter().any(|game| game.id == *id));
        for game in open.into_iter().rev() {
            if Some(game.id) == shunned || !is_free_for(&game.table, Some(player.wallet), now) {
                continue;
            }
            if let Some(why) = self.objection(&game, room, session)? {
                if self.declined.insert((game.id, why.clone())) {
                    tracing::info!("Passed over game {} of {kind}: {why}", game.id);
                }
                continue;
            }
            let Summary { id, table } = game;
            self.shunned = Some(id);
            let game_ref = GameRef { contract, id };
            let fighter = if kind == Kind::Gangwars && table.ranked {
                let ticket =
                    session.require_site()?.ticket(game_ref, player.wallet, &player.prover()?)?;
                Fighter::Attested(ticket.attested(contract, id, player.wallet)?, None)
            } else {
                Fighter::Free(self.crew.members[0].mind.rng.u8(..10))
            };
            let seating = self.crew.common.seating(
                &mut session.node,
                &player,
                kind,
                game_ref,
                table.min_stake,
                fighter,
            )?;
            return self.sit(session, seating);
        }
        let Some((stake, clock)) = self.limits.opens.filter(|(stake, _)| *stake <= room) else {
            return Ok(None);
        };
        let order = kind.duel().map_or(
            Order::Rhascau { turn_seconds: TURN_SECONDS, casual: false },
            |kind| {
                let first = kind.start().turn();
                let side = if self.crew.members[0].mind.rng.bool() { first } else { !first };
                Order::duel(kind, side, clock, false)
            },
        );
        let key = self
            .crew
            .common
            .live
            .as_ref()
            .map(|setup| setup.key_to_open(&mut session.node, &player, contract, &order));
        self.sit(session, Seating::open(contract, order, stake, &[], key.transpose()?.flatten()))
    }

    fn sit(&mut self, session: &mut Session, seating: Seating) -> Result<Option<GameId>> {
        let (player, token) = (self.player(), session.node.token());
        let mut is_prepared = false;
        let done = session.once(&player, Some(self.kind), seating.request(&token), &mut |chain| {
            let task = block_on(seating.task(&Host::new(chain), &player, &mut random))?;
            is_prepared = true;
            Ok(task)
        });
        let is_unplaced = done.as_ref().is_err_and(|error| {
            error.is::<NeedsWallet>()
                || matches!(
                    error.downcast_ref(),
                    Some(ChainError::Refused { .. } | ChainError::CannotAfford(_))
                )
        });
        // A stake whose outcome is not known counts as placed.
        if is_prepared && !is_unplaced {
            self.limits.total -= seating.stake;
        }
        let id = done?.game.context("no seat was taken")?;
        session.finish()?;
        tracing::info!(
            "Took a seat in game {id} of {}, for {}.",
            self.kind,
            token.show(seating.stake)
        );
        Ok(Some(id))
    }
}

impl Duty for Seeker<'_> {
    fn begin(&mut self, session: &mut Session) -> Result<()> {
        let manager = self.player().manager;
        self.scout = Scout::new(&mut session.node, manager)?;
        // An upgrade of the deployment may have retired the last one.
        self.contract = session.game(self.kind)?;
        self.scout.contracts.retain(|(kind, _)| *kind == self.kind);
        self.next_look = Some(Instant::now());
        self.crew.resume(&session.node)?;
        self.crew.find_games(&mut session.node, &self.scout.contracts)
    }

    fn round(&mut self, session: &mut Session) -> Result<Option<State>> {
        let touched = self.scout.touched(&session.node)?;
        let over = self.crew.play(&mut session.node, &touched)?;
        // A stake can land after its sending has failed.
        let others =
            Vec::from_iter(touched.iter().filter(|(_, game_ref)| !self.crew.has(*game_ref)));
        let tables =
            session.node.each(&others, |node, (kind, it)| kind.table(node, it.contract, it.id));
        for (&(kind, game_ref), table) in others.into_iter().zip(tables) {
            self.crew.engage(kind, game_ref, table?);
        }
        if !touched.is_empty() || !over.is_empty() {
            self.next_look.get_or_insert(Instant::now());
        }
        over.iter().for_each(&mut self.tell);
        self.limits.games = self.limits.games.saturating_sub(over.len());
        let has_room = self.crew.games.len() < self.limits.tables.min(self.limits.games);
        if has_room && self.next_look.take_if(|time| *time <= Instant::now()).is_some() {
            match self.find_game(session) {
                Ok(None) => {}
                Ok(Some(id)) => {
                    self.next_look = Some(Instant::now());
                    let game_ref = GameRef { contract: self.contract, id };
                    self.crew.engage(
                        self.kind,
                        game_ref,
                        self.kind.table(&mut session.node, self.contract, id)?,
                    );
                }
                Err(error) if error.downcast_ref().is_some_and(ChainError::is_connection) => {
                    return Err(error)
                }
                // The games under way must not wait for this.
                Err(error) => {
                    tracing::warn!("No seat was taken: {error:#}");
                    self.next_look = Some(Instant::now() + RETRY_AFTER);
                }
            }
        }
        let is_spent = self.limits.stake > 0 && self.limits.total < self.limits.stake;
        Ok((self.limits.games > 0 || !self.crew.games.is_empty()).then(|| match is_spent {
            true => State::Warning("the stakes have nearly reached --total-stake".into()),
            false => State::On,
        }))
    }
}
