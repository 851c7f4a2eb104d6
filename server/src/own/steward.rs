//! The duty that looks after the site's own chain: its money, its disk, its backups and its limits.

use super::{backup, provide, stops, OwnChain};
use crate::{index::Index, referee::Referee};
use anyhow::Result;
use inkade_native::{
    duty::{Duty, State},
    session::Session,
};
use inkade_traits::Timestamp;
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

/// How often it does its chores. A stop can give a game so much time too many.
const CHORES_EVERY: Duration = Duration::from_secs(10);

/// After so many milliseconds between two rounds, the computer has slept.
const SLEEP: Timestamp = 10_000;

pub struct Steward {
    own: Arc<OwnChain>,
    index: Arc<Index>,
    referee: Arc<Referee>,
    chores_at: Instant,
    /// The chain's time at its last round.
    seen_at: Timestamp,
}

impl Steward {
    pub fn new(own: Arc<OwnChain>, index: Arc<Index>, referee: Arc<Referee>) -> Self {
        Self { seen_at: own.controls.now(), own, index, referee, chores_at: Instant::now() }
    }
}

impl Duty for Steward {
    fn begin(&mut self, _: &mut Session) -> Result<()> {
        Ok(())
    }

    fn round(&mut self, Session { node, .. }: &mut Session) -> Result<Option<State>> {
        let OwnChain { controls, folder, payers, gateway, grants, is_on_demand, .. } = &*self.own;
        backup::answer(folder, controls, &self.referee)?;
        let Some(gateway) = gateway else { return Ok(Some(State::On)) };
        let seen_at = std::mem::replace(&mut self.seen_at, controls.now());
        if *is_on_demand && self.seen_at > seen_at + SLEEP {
            stops::make_up(node, controls, &self.index, seen_at)?;
        }
        controls.prune_before(self.index.first_unread()?);
        if Instant::now() >= self.chores_at {
            provide(controls, payers)?;
            stops::note_running(folder, controls)?;
            gateway.tidy();
            self.chores_at = Instant::now() + CHORES_EVERY;
        }
        let limits = [
            (gateway.places.is_full(), "it has all the connections that it takes"),
            (grants.is_used_up(), "today's play money is all given out"),
            (gateway.sendings.is_used_up(), "it has had today's transactions"),
        ];
        let reached = limits.iter().find(|(is_reached, _)| *is_reached);
        Ok(Some(reached.map_or(State::On, |(_, words)| State::Failing(words.to_string()))))
    }
}
