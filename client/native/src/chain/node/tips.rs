//! The newest blocks, as a node announces them.

use crate::threads::lock;
use futures_util::future::try_join;
use inkade_core::engine::Head;
use inkade_traits::BlockNumber;
use std::{
    collections::{BTreeMap, VecDeque},
    sync::{Arc, Condvar, Mutex, MutexGuard},
    thread::{self, Thread},
    time::{Duration, Instant},
};
use subxt::{
    backend::{legacy::LegacyRpcMethods, rpc::RpcSubscription},
    config::{
        substrate::{BlakeTwo256, SubstrateHeader},
        Header as _,
    },
    utils::H256,
    Error, PolkadotConfig,
};
use tokio::time::{interval_at, timeout, MissedTickBehavior};

pub(super) type Header = SubstrateHeader<BlockNumber, BlakeTwo256>;
type Rpc = LegacyRpcMethods<PolkadotConfig>;

/// After such a silence the node is asked, as it drops a subscription that lags and says nothing.
const SILENCE: Duration = Duration::from_secs(10);
/// How many hashes are remembered, and how many of the gaps between blocks.
const HASHES: usize = 1_024;
const GAPS: usize = 3;

#[derive(Default)]
pub(super) struct Known {
    pub best: Option<Head>,
    pub settled: Option<Head>,
    /// Some of the best chain.
    pub hashes: BTreeMap<BlockNumber, H256>,
    /// When the best block and the final one last changed.
    changed_at: [Option<Instant>; 2],
    gaps: VecDeque<Duration>,
    pub is_lost: bool,
    /// The threads that are woken by each change.
    listeners: Vec<Thread>,
}

#[derive(Default)]
pub(super) struct Tips {
    known: Mutex<Known>,
    changed: Condvar,
}

/// The announcements of best blocks, and of final ones.
pub(super) type Subscriptions = (RpcSubscription<Header>, RpcSubscription<Header>);

pub(super) async fn subscribe(rpc: &Rpc) -> Result<Subscriptions, Error> {
    try_join(rpc.chain_subscribe_new_heads(), rpc.chain_subscribe_finalized_heads()).await
}

fn head(header: &Header) -> Head {
    Head { number: header.number, hash: header.hash().0 }
}

impl Tips {
    pub fn known(&self) -> MutexGuard<'_, Known> {
        lock(&self.known)
    }

    fn ring(&self, known: &Known) {
        self.changed.notify_all();
        known.listeners.iter().for_each(Thread::unpark);
    }

    /// Takes in a best block, and tells whether it was news. One that is lower was overtaken.
    pub fn note_best(&self, header: &Header) -> bool {
        let (known, new) = (&mut *self.known(), head(header));
        if known.best.is_some_and(|best| best == new || best.number > new.number) {
            return false;
        }
        let parent = new.number.checked_sub(1);
        if parent.and_then(|number| known.hashes.get(&number)) != Some(&header.parent_hash) {
            known.hashes = parent.map(|number| (number, header.parent_hash)).into_iter().collect();
        }
        known.hashes.insert(new.number, new.hash.into());
        if known.hashes.len() > HASHES {
            known.hashes.pop_first();
        }
        known.best = Some(new);
        known.gaps.extend(known.changed_at[0].replace(Instant::now()).map(|then| then.elapsed()));
        known.gaps.drain(..known.gaps.len().saturating_sub(GAPS));
        self.ring(known);
        true
    }

    /// Like [`note_best`](Self::note_best), for a final block. Word of that can come first.
    pub fn note_final(&self, header: &Header) -> bool {
        let is_ahead = {
            let known = &mut *self.known();
            // It ends the branch that was the best.
            if known.hashes.get(&header.number).is_some_and(|hash| *hash != header.hash()) {
                (known.best, known.hashes) =
                    (Some(head(header)), [(header.number, header.hash())].into());
            }
            known.best.is_none_or(|best| best.number < header.number)
        };
        if is_ahead {
            self.note_best(header);
        }
        let known = &mut *self.known();
        let is_news = known.settled.is_none_or(|settled| settled.number < header.number);
        if is_news {
            (known.settled, known.changed_at[1]) = (Some(head(header)), Some(Instant::now()));
            self.ring(known);
        }
        is_news
    }

    /// The time between blocks, as far as it has been seen.
    pub fn gap(&self) -> Duration {
        let known = self.known();
        // The first began when this connected, and not at a block.
        let whole = usize::from(known.gaps.len() == 2);
        known.gaps.iter().skip(whole).min().copied().unwrap_or_default()
    }

    /// Waits for a change, for so long at most.
    pub fn pause(&self, time: Duration) {
        drop(self.changed.wait_timeout(self.known(), time));
    }

    /// Has each change unpark this thread.
    pub fn listen(&self) {
        let (listeners, own) = (&mut self.known().listeners, thread::current());
        listeners.retain(|thread| thread.id() != own.id());
        listeners.push(own);
    }

    /// Takes in the announcements until the connection is lost.
    pub async fn follow(self: Arc<Self>, rpc: Rpc, mut news: Subscriptions, limit: Duration) {
        let mut checks = interval_at(tokio::time::Instant::now() + SILENCE, SILENCE);
        checks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                header = news.0.next() => match header {
                    Some(Ok(header)) => _ = self.note_best(&header),
                    _ => break,
                },
                header = news.1.next() => match header {
                    Some(Ok(header)) => _ = self.note_final(&header),
                    _ => break,
                },
                _ = checks.tick() => match timeout(limit, self.check(&rpc)).await {
                    Ok(Ok(Some(anew))) => news = anew,
                    Ok(Ok(None)) => {}
                    _ => break,
                },
            }
        }
        let known = &mut *self.known();
        known.is_lost = true;
        self.ring(known);
    }

    /// Asks for whichever block has not changed for long, and subscribes anew if it has.
    async fn check(&self, rpc: &Rpc) -> Result<Option<Subscriptions>, Error> {
        let (is_silent, best, settled) = {
            let known = self.known();
            let is_silent = |at: Option<Instant>| at.is_none_or(|at| at.elapsed() >= SILENCE);
            (known.changed_at.map(is_silent), known.best, known.settled)
        };
        let mut is_stalled = false;
        if is_silent[0] {
            is_stalled = rpc.chain_get_header(None).await?.is_some_and(|it| self.note_best(&it));
        }
        if is_silent[1] && best != settled {
            let hash = rpc.chain_get_finalized_head().await?;
            is_stalled |=
                rpc.chain_get_header(Some(hash)).await?.is_some_and(|it| self.note_final(&it));
        }
        Ok(if is_stalled { Some(subscribe(rpc).await?) } else { None })
    }
}
