//! One chess engine for many games, whose clocks run while it thinks about another.

use super::{Engine, Query};
use crate::threads::lock;
use anyhow::Result;
use std::{
    sync::{
        atomic::{AtomicU32, AtomicU64, Ordering},
        Arc, Mutex, Weak,
    },
    time::{Duration, Instant},
};

/// With less time for a game, the engine is not asked.
const LEAST: Duration = Duration::from_secs(2);

pub struct SharedEngine {
    /// The engine, and the milliseconds that it has in each game. One that is not running has 0.
    engine: Mutex<(Engine, Vec<Weak<AtomicU64>>)>,
    /// How many games wait for it.
    waiting: AtomicU32,
}

impl SharedEngine {
    pub fn new(engine: Engine) -> Arc<Self> {
        Arc::new(Self { engine: Mutex::new((engine, Vec::new())), waiting: 0.into() })
    }

    /// Its move in a game that has this much time left and this clock, unless that is too little.
    pub fn choose(
        &self,
        query: &Query,
        left: Duration,
        clock: &Arc<AtomicU64>,
    ) -> Result<Option<String>> {
        let asked_at = Instant::now();
        self.waiting.fetch_add(1, Ordering::Relaxed);
        let (engine, clocks) = &mut *lock(&self.engine);
        let waiting = self.waiting.fetch_sub(1, Ordering::Relaxed);
        clocks.retain(|other| other.upgrade().is_some_and(|other| !Arc::ptr_eq(&other, clock)));
        let others =
            clocks.iter().filter_map(Weak::upgrade).map(|other| other.load(Ordering::Relaxed));
        let shortest = others.filter(|millis| *millis > 0).map(Duration::from_millis).min();
        clocks.push(Arc::downgrade(clock));
        let share = left.min(shortest.unwrap_or(left)).saturating_sub(asked_at.elapsed()) / waiting;
        if share < LEAST {
            Ok(None)
        } else {
            engine.choose(query, share)
        }
    }
}
