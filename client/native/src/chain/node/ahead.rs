//! Asking many things at once. Each request blocks, so each gets a thread and a handle of its own.
//! What one handle has read of a block, all have.

use super::Node;
use crate::chain::Chain;
use crate::threads;
use inkade_core::{
    due::GameRef,
    error::ChainError,
    games::{GameView, Kind},
};
use std::{
    sync::{
        atomic::{AtomicUsize, Ordering},
        Arc,
    },
    thread,
};

/// The most threads that one call starts.
const WORKERS: usize = 64;

/// Starts some reads [ahead](Node::ahead).
pub(super) type Reads = Arc<dyn Fn(&Node) + Send + Sync>;

impl Node {
    fn helper(&self) -> Self {
        Self { standing: Vec::new(), ..self.clone() }
    }

    /// Does some work for each of many things at once, and gives the results in their order.
    pub fn each<T: Sync, R: Send>(
        &self,
        things: &[T],
        work: impl Fn(&mut Self, &T) -> R + Sync,
    ) -> Vec<R> {
        let next = AtomicUsize::new(0);
        let share = |mut node: Self| {
            let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            Vec::from_iter(
                places.map_while(|place| Some((place, work(&mut node, things.get(place)?)))),
            )
        };
        let mut results = thread::scope(|scope| {
            let start = |_| {
                let node = self.helper();
                scope.spawn(|| share(node))
            };
            let helpers = Vec::from_iter((1..things.len().min(WORKERS)).map(start));
            let mut results = share(self.helper());
            for helper in helpers {
                results.extend(threads::outcome(helper.join()));
            }
            results
        });
        results.sort_by_key(|(place, _)| *place);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Reads many games at once, and then does work that finds them read, as of one block.
    pub fn with_games<T>(
        &mut self,
        games: &[(Kind, GameRef)],
        work: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, ChainError> {
        let block = self.viewpoint.map_or_else(|| self.best().map(|best| best.hash.into()), Ok)?;
        Ok(self.at(block, |node| {
            let reads = games.iter().flat_map(|(kind, game_ref)| GameView::reads(*kind, *game_ref));
            // The work meets any failure again.
            node.each(&Vec::from_iter(reads), |node, read| {
                drop(node.dry_run([0; 32].into(), read))
            });
            work(node)
        }))
    }

    /// Starts a read that will soon be needed.
    pub fn ahead<T>(&self, read: impl FnOnce(&mut Self) -> T + Send + 'static) {
        if self.tips.is_some() {
            let mut node = self.helper();
            thread::spawn(move || drop(read(&mut node)));
        }
    }

    /// Starts some reads now, and again whenever this handle first sees a new block.
    pub fn keep_ahead(&mut self, reads: impl Fn(&Self) + Send + Sync + 'static) {
        reads(self);
        self.standing.push(Arc::new(reads));
    }
}
