//! A bot that finds its own games, within its owner's limits.

use super::{Crew, Engagement};
use crate::{
    chain::{Chain, ChainError, Client},
    contracts::{gangwars, list_games, solitaire},
    duty::{Duty, State},
    games::{
        gangwars::bot::MEDIC_BELOW,
        order::{self, Order},
        Kind,
    },
    player::Player,
    scout::Scout,
    secrets::random,
    session::Session,
    stderr,
};
use ::gangwars::Entry;
use anyhow::{Context, Result};
use inkade_core::{
    call::AnyCall,
    due::Spot,
    once::{deed, Wish},
};
use inkade_rules::klondike::Difficulty;
use inkade_table::{duel::Clock, Summary, Table};
use inkade_traits::{AccountId, Balance, GameId};
use std::time::{Duration, Instant};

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
        Self { kind, contract, limits, crew, tell, scout: Scout::default(), next_look: None }
    }

    fn player(&self) -> Player {
        self.crew.members[0].player.clone()
    }

    fn may_stake(&self, stake: Balance) -> bool {
        stake <= self.limits.stake.min(self.limits.total)
    }

    fn fits(&self, table: &Table, session: &Session) -> bool {
        let player = self.player();
        let needs_ticket = self.kind == Kind::Gangwars && table.ranked;
        self.may_stake(table.min_stake)
            && player.seat(table).is_none()
            && (table.invited.is_empty() || table.invited.contains(&player.wallet))
            && (!needs_ticket || session.site.is_some())
    }

    /// Takes a seat or opens a table, and tells the game.
    fn find_game(&mut self, session: &mut Session) -> Result<Option<GameId>> {
        let kind = self.kind;
        let contract = self.contract;
        let player = self.player();
        let chain = player.commit(contract, random()?)?;
        if kind == Kind::Solitaire {
            let dealing = session.node.view(solitaire(contract).dealing())?;
            let casual = dealing.dealers == 0 || !self.may_stake(dealing.price);
            let call = Order::Solitaire { difficulty: Difficulty::Normal, casual }.call(
                contract,
                0,
                &[],
                chain,
            );
            return self.sit(session, None, if casual { 0 } else { dealing.price }, call).map(Some);
        }
        let open = list_games(&mut session.node, contract, None, DEPTH)?;
        if let Some(Summary { id, table }) =
            open.into_iter().rfind(|game| self.fits(&game.table, session))
        {
            let spot = Spot { contract, id };
            let call = if kind == Kind::Gangwars && table.ranked {
                let ticket =
                    session.require_site()?.ticket(spot, player.wallet, &player.prover()?)?;
                let attested = ticket.attested(contract, id, player.wallet)?;
                let entry = Entry::Attested { attested, commitment: chain, spend: None };
                AnyCall::new(gangwars(contract).join(id, entry, MEDIC_BELOW))
            } else {
                order::join(
                    &mut session.node,
                    kind,
                    spot,
                    chain,
                    self.crew.members[0].mind.rng.u8(..10),
                )?
            };
            return self.sit(session, Some(id), table.min_stake, call).map(Some);
        }
        let Some((stake, clock)) = self.limits.opens.filter(|(stake, _)| self.may_stake(*stake))
        else {
            return Ok(None);
        };
        let order = kind.duel().map_or(Order::Rhascau { casual: false }, |kind| {
            let first = kind.start().turn();
            let side = if self.crew.members[0].mind.rng.bool() { first } else { !first };
            Order::Duel { kind, side, clock, casual: false }
        });
        self.sit(session, None, stake, order.call(contract, stake, &[], chain)).map(Some)
    }

    fn sit(
        &mut self,
        session: &mut Session,
        id: Option<GameId>,
        stake: Balance,
        call: AnyCall,
    ) -> Result<GameId> {
        let player = self.player();
        let call = call.paying(stake);
        let deed = |_: &[u8]| Some(deed(&call.request));
        let shown = session.node.token().show(stake);
        let wish = Wish::seat(self.kind, self.contract, id, &shown, &deed);
        // A stake of unknown fate counts as placed.
        self.limits.total -= stake;
        let done = session.once(Some(self.kind), wish, &mut |node| {
            Ok((player.signer_to_sit(node, stake)?, call.clone()))
        });
        let done = done.inspect_err(|error| {
            if matches!(
                error.downcast_ref(),
                Some(ChainError::Refused { .. } | ChainError::CannotAfford(_))
            ) {
                self.limits.total += stake;
            }
        })?;
        session.finish()?;
        let id = done.game.context("no seat was taken")?;
        stderr::say(format_args!("Took a seat in game {id} of {}, for {shown}.", self.kind));
        Ok(id)
    }
}

impl Duty for Seeker<'_> {
    fn begin(&mut self, session: &mut Session) -> Result<()> {
        let hub = self.player().manager;
        self.scout = Scout::new(&mut session.node, hub)?;
        self.scout.contracts.retain(|(kind, _)| *kind == self.kind);
        self.next_look = Some(Instant::now());
        self.crew.resume(&mut session.node, &self.scout.contracts)
    }

    fn round(&mut self, session: &mut Session) -> Result<Option<State>> {
        let touched = self.scout.touched(&session.node)?;
        let over = self.crew.play(&mut session.node, &touched)?;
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
                    let spot = Spot { contract: self.contract, id };
                    self.crew.engage(
                        self.kind,
                        spot,
                        self.kind.table(&mut session.node, self.contract, id)?,
                    );
                }
                Err(error) if error.downcast_ref().is_some_and(ChainError::is_connection) => {
                    return Err(error)
                }
                // The games under way must not wait for this.
                Err(error) => {
                    stderr::say(format_args!("No seat was taken: {error:#}"));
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
