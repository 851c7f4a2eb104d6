//! The best chain and its clock, as any number of readers see them.

use crate::{
    state::{Draft, State},
    store::{Block, Sealed, Store},
};
use anyhow::{ensure, Context, Result};
use inkade_node_runtime::{dispatch, Header, System};
use sp_core::H256;
use std::{
    path::Path,
    sync::atomic::{AtomicU32, AtomicU64, Ordering},
    time::SystemTime,
};
use tokio::sync::{broadcast, watch};

/// How many headers a subscriber may fall behind before it misses some.
const BACKLOG: usize = 1_024;

/// After how many blocks the states that can no longer be read are removed.
const PRUNE_EVERY: u32 = 256;
/// That walks the whole state, so a large one waits a block for each so many of its nodes.
const NODES_A_BLOCK: usize = 200;
/// For how many blocks longer than its state a block itself is kept.
const BLOCKS_KEPT: u32 = 1_024;

/// The key that a locked chain has in its state.
pub const LOCKED: &[u8] = b":inkade:locked";

/// A block's state has been pruned. The words are Substrate's.
#[derive(Debug, thiserror::Error)]
#[error("Client error: UnknownBlock: State already discarded for {0:?}")]
pub struct Discarded(H256);

/// The newest block of some kind, and those that follow it.
pub struct Head {
    now: watch::Sender<Header>,
    news: broadcast::Sender<Header>,
}

impl Head {
    fn new(header: Header) -> Self {
        Self { now: watch::Sender::new(header), news: broadcast::Sender::new(BACKLOG) }
    }

    pub fn get(&self) -> Header {
        self.now.borrow().clone()
    }

    pub fn set(&self, header: Header) {
        self.now.send_modify(|now| {
            *now = header.clone();
            // Nobody need be listening.
            let _ = self.news.send(header);
        });
    }

    pub fn follow(&self) -> (Header, broadcast::Receiver<Header>) {
        let now = self.now.borrow();
        (now.clone(), self.news.subscribe())
    }
}

pub struct Chain {
    pub store: Store,
    pub best: Head,
    pub finalized: Head,
    /// By how many milliseconds the chain's clock is ahead of this computer's.
    ahead: AtomicU64,
    failure: watch::Sender<Option<String>>,
    /// How many final blocks keep their state.
    pub window: AtomicU32,
    /// The oldest block whose state is kept whatever the window.
    pub floor: AtomicU32,
    /// After how many blocks it next prunes.
    stride: AtomicU32,
    /// The oldest block whose state the store has.
    oldest: AtomicU32,
}

impl Chain {
    /// Opens a chain, or makes one. All that it has counts as final.
    pub fn open(folder: Option<&Path>, window: Option<u32>) -> Result<Self> {
        let store = Store::open(folder, |store| {
            let genesis = State::genesis(store)?;
            let header = genesis.block.header.clone();
            store.save(genesis, &[header], 0)
        })?;
        let best = block_at(&store, store.height()?.unwrap_or(0))?.header;
        Ok(Self {
            best: Head::new(best.clone()),
            finalized: Head::new(best),
            ahead: store.clock()?.into(),
            failure: watch::Sender::new(None),
            window: window.unwrap_or(u32::MAX).into(),
            floor: u32::MAX.into(),
            stride: PRUNE_EVERY.into(),
            oldest: store.oldest()?.into(),
            store,
        })
    }

    pub fn best(&self) -> Header {
        self.best.get()
    }

    /// A block of the best chain.
    pub fn block_at(&self, number: u32) -> Result<Block> {
        block_at(&self.store, number)
    }

    /// A block's header, or with `None` the best one's.
    pub fn header(&self, hash: Option<H256>) -> Result<Option<Header>> {
        hash.map_or(Ok(Some(self.best())), |hash| {
            Ok(self.store.block(hash)?.map(|block| block.header))
        })
    }

    pub fn state(&self, header: &Header) -> Result<State> {
        // The state is opened first, so that it cannot be removed after the check.
        let state = State::at(&self.store, header.state_root)?;
        ensure!(header.number >= self.oldest_readable(), Discarded(header.hash()));
        Ok(state)
    }

    fn oldest_readable(&self) -> u32 {
        let [window, floor, oldest] =
            [&self.window, &self.floor, &self.oldest].map(|it| it.load(Ordering::Relaxed));
        (self.finalized.get().number + 1).saturating_sub(window).min(floor).max(oldest)
    }

    /// Removes what can no longer be read, once there is enough of it. Only the author may.
    pub fn prune(&self) -> Result<()> {
        let oldest = self.oldest_readable();
        if oldest - self.oldest.load(Ordering::Relaxed) >= self.stride.load(Ordering::Relaxed) {
            let left = self.store.prune(oldest, oldest.saturating_sub(BLOCKS_KEPT))?;
            self.stride.store(PRUNE_EVERY.max((left / NODES_A_BLOCK) as u32), Ordering::Relaxed);
            self.oldest.store(oldest, Ordering::Relaxed);
        }
        Ok(())
    }

    /// Whether the chain is closed to `dev_` methods, which is for good.
    pub fn is_locked(&self) -> Result<bool> {
        Ok(self.state(&self.best())?.value(None, LOCKED)?.is_some())
    }

    /// The time, in milliseconds since the Unix epoch.
    pub fn now(&self) -> u64 {
        let wall = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64);
        wall + self.ahead.load(Ordering::Relaxed)
    }

    pub fn advance(&self, millis: u64) {
        self.ahead.fetch_add(millis, Ordering::Relaxed);
    }

    pub fn draft(&self, parent: &Header) -> Result<Draft> {
        Draft::new(&self.store, parent, self.now())
    }

    /// Calls a runtime API. A dry run on the best block runs in the next one, as its
    /// transaction would, and so sees the present time however long the chain was idle.
    pub fn call(&self, header: &Header, method: &str, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let is_dry_run = method.starts_with("ContractsApi_");
        let mut state = match is_dry_run && *header == self.best() {
            true => self.draft(header)?.state,
            false => self.state(header)?,
        };
        state.run(|| {
            if is_dry_run {
                System::reset_events();
            }
            dispatch(method, input)
        })
    }

    /// Stores a block, and makes the last of `best` the best block.
    pub fn save(&self, sealed: Sealed, best: &[Header]) -> Result<()> {
        let saved = self.store.save(sealed, best, self.ahead.load(Ordering::Relaxed));
        if let Err(error) = &saved {
            self.failure.send_replace(Some(format!("cannot store a block: {error:#}")));
        }
        saved.map(|()| best.iter().for_each(|header| self.best.set(header.clone())))
    }

    /// Waits until a block cannot be stored.
    pub async fn failure(&self) -> String {
        let mut failure = self.failure.subscribe();
        let failure = failure.wait_for(Option::is_some).await;
        failure.ok().and_then(|failure| failure.clone()).unwrap_or_default()
    }
}

fn block_at(store: &Store, number: u32) -> Result<Block> {
    let block = store.hash(number)?.map(|hash| store.block(hash)).transpose()?.flatten();
    block.with_context(|| format!("block {number} is missing"))
}
