//! The keeper's part in tournaments: it moves each on, and announces those that the site holds.

use crate::{fixture::Fixture, referee::Referee};
use anyhow::{Context, Result};
use inkade_core::{
    call::AnyCall,
    contracts::tournament,
    due::GameRef,
    engine::{Right, Task},
    error::ChainError,
    tournament::Boards,
};
use inkade_native::{
    chain::{Chain, Node},
    contracts::directory,
    player::Player,
    scout::Trigger,
    tournaments,
};
use inkade_table::Status;
use inkade_traits::{AccountId, Listing, Timestamp};
use std::{collections::HashMap, sync::Arc};

/// How long a tournament is left alone after a call in it was refused, and after it failed.
const RETRY_AFTER: [Timestamp; 2] = [2_000, 60_000];

pub struct Director {
    keeper: Player,
    referee: Arc<Referee>,
    fixtures: Vec<Fixture>,
    /// The contracts of the tournaments, and of the games of those under way.
    concerns: Vec<AccountId>,
    trigger: Trigger,
    /// When something is due with no event.
    wake: Timestamp,
    /// Until when each tournament needs no look, as it has not begun or a call has failed.
    rests: HashMap<GameRef, Timestamp>,
    /// The title and the start of each that the keeper has announced.
    announced: Vec<(String, Timestamp)>,
    /// When announcing may be tried again.
    announce_at: Timestamp,
}

impl Director {
    pub fn new(keeper: Player, referee: Arc<Referee>, fixtures: Vec<Fixture>) -> Self {
        Self {
            concerns: vec![keeper.manager],
            keeper,
            referee,
            fixtures,
            trigger: Trigger::default(),
            wake: 0,
            rests: HashMap::new(),
            announced: Vec::new(),
            announce_at: 0,
        }
    }

    /// Has it read the chain anew.
    pub fn begin(&mut self) {
        self.trigger = Trigger::default();
        self.rests.clear();
    }

    /// Whether a block or the time has given it cause for a round.
    pub fn is_due(&mut self, node: &Node, now: Timestamp) -> Result<bool> {
        Ok(self.trigger.fires(node, &self.concerns)? || now >= self.wake)
    }

    /// It waits for each call's block, so it needs a thread of its own.
    pub fn round(&mut self, node: &mut Node) -> Result<()> {
        let (manager, now) = (self.keeper.manager, node.now()?);
        let unfinished = tournaments::unfinished(node, manager)?;
        self.rests.retain(|at, until| *until > now && unfinished.contains(at));
        self.concerns = [vec![manager], tournaments::contracts(node, manager)?].concat();
        let (mut tasks, mut wakes) = (Vec::new(), Vec::new());
        for at in unfinished {
            if self.rests.contains_key(&at) {
                continue;
            }
            let sheet = tournaments::read(node, at, Boards::All)?;
            let (event, terms) = (&sheet.event, &sheet.event.terms);
            let known = (terms.title.clone(), terms.starts_at);
            if event.creator == self.keeper.wallet && !self.announced.contains(&known) {
                self.announced.push(known);
            }
            match sheet.chore() {
                Some(due) if due.at <= now => tasks.extend(due.task(&sheet).map(|task| (at, task))),
                Some(due) if event.table.status == Status::Open => {
                    _ = self.rests.insert(at, due.at)
                }
                due => wakes.extend(due.map(|due| due.at)),
            }
            self.concerns.extend((event.table.status == Status::Playing).then_some(terms.game));
        }
        let outcomes = node.each(&tasks, |node, (_, task)| self.keeper.send(node, task));
        for ((at, _), outcome) in tasks.iter().zip(outcomes) {
            let rest = outcome.map_or_else(
                |error| rest_after(error, &format!("tournament {}", at.id)),
                |_| Ok(0),
            )?;
            self.rests.insert(*at, now + rest);
        }
        if now >= self.announce_at {
            self.announce_at = match self.announce(node, now) {
                Ok(next) => next,
                Err(error) => {
                    now + rest_after(error, "no tournament was announced")?.max(RETRY_AFTER[1])
                }
            };
        }
        self.wake =
            self.rests.values().copied().chain(wakes).fold(self.announce_at, Timestamp::min);
        Ok(())
    }

    /// Announces the next of each fixture, and tells when one more is due.
    fn announce(&mut self, node: &mut Node, now: Timestamp) -> Result<Timestamp> {
        self.announced.retain(|(_, start)| *start > now);
        let mut due_at = Timestamp::MAX;
        for fixture @ Fixture { proposal, .. } in &self.fixtures {
            let (referee, start) = (self.referee.offer(), fixture.next_after(now));
            if proposal.wants_referee() && referee.is_none() {
                return Ok(now + RETRY_AFTER[0]);
            }
            let mut listed = directory(node, self.keeper.manager)?.into_iter();
            let game = listed.find(|it| it.kind == proposal.game && it.listing == Listing::Active);
            let game =
                game.with_context(|| format!("the suite takes no games of {}", proposal.game))?;
            let terms = proposal.terms(game.contract, referee, start);
            let known = (terms.title.clone(), start);
            if !self.announced.contains(&known) {
                let contract = tournaments::contract(node, self.keeper.manager)?;
                let call = AnyCall::new(tournament(contract).create(terms, Vec::new()));
                self.keeper.send(node, &Task::new(call, Right::Anyone))?;
                self.announced.push(known);
            }
            due_at = due_at.min(start);
        }
        Ok(due_at)
    }
}

/// For how long to wait after an error, unless it is of the connection. A refusal of a chore means
/// that a player was first.
fn rest_after(error: anyhow::Error, about: &str) -> Result<Timestamp> {
    match error.downcast_ref() {
        Some(cause) if ChainError::is_connection(cause) => Err(error),
        Some(ChainError::Refused { name, .. })
            if name.contains("TooEarly") || name.contains("GameOver") =>
        {
            Ok(RETRY_AFTER[0])
        }
        Some(ChainError::Failed(_)) => Ok(RETRY_AFTER[0]),
        _ => {
            tracing::warn!("keeper: {about}: {error:#}");
            Ok(RETRY_AFTER[1])
        }
    }
}
