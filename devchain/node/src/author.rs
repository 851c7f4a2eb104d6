//! The one writer: it takes transactions, makes blocks, finalises them and stages forks.

use crate::{
    chain::Chain,
    pool::{Pool, Refusal, Status, Transaction},
    state::{Draft, State},
};
use anyhow::{ensure, Result};
use inkade_node_runtime::Header;
use sp_core::H256;
use sp_runtime::AccountId32;
use std::sync::{Mutex, MutexGuard, PoisonError};
use tokio::sync::mpsc::UnboundedSender;

#[derive(Default)]
struct Desk {
    pool: Pool,
    /// By how many blocks finality follows the best block.
    lag: u32,
}

pub struct Author {
    pub chain: Chain,
    /// Whether each transaction gets a block at once.
    is_instant: bool,
    desk: Mutex<Desk>,
}

impl Author {
    pub fn new(chain: Chain, is_instant: bool) -> Self {
        Self { chain, is_instant, desk: Default::default() }
    }

    pub fn submit(
        &self,
        bytes: Vec<u8>,
        watcher: Option<UnboundedSender<Status>>,
    ) -> Result<H256, Refusal> {
        let transaction = Transaction::decode(bytes)?;
        let hash = transaction.hash;
        let desk = &mut self.desk();
        let best = self.chain.best();
        let transaction = transaction.validate(self.chain.state(&best)?, best.hash())?;
        desk.pool.add(transaction, &mut self.chain.state(&best)?, watcher)?;
        self.seal_what_is_ready(desk)?;
        Ok(hash)
    }

    pub fn waiting(&self) -> Vec<Vec<u8>> {
        self.desk().pool.waiting.iter().map(|transaction| transaction.bytes.clone()).collect()
    }

    pub fn next_nonce(&self, account: &AccountId32) -> Result<u32> {
        let desk = self.desk();
        desk.pool.next_nonce(&mut self.chain.state(&self.chain.best())?, account)
    }

    /// Makes a block of whatever is ready, and then of a change that no transaction could make.
    pub fn seal<T>(&self, change: impl FnOnce() -> T) -> Result<T> {
        self.seal_state(|state| state.run(change))
    }

    /// Like [`seal`](Self::seal). If the change fails, no block is made.
    pub fn seal_state<T>(&self, change: impl FnOnce(&mut State) -> Result<T>) -> Result<T> {
        let desk = &mut self.desk();
        let mut draft = self.chain.draft(&self.chain.best())?;
        desk.pool.fill(&mut draft, usize::MAX)?;
        let result = change(&mut draft.state)?;
        self.adopt(desk, draft, Vec::new())?;
        Ok(result)
    }

    /// Does something while no block is being stored.
    pub fn hold<T>(&self, work: impl FnOnce() -> T) -> T {
        let _desk = self.desk();
        work()
    }

    pub fn set_finality_lag(&self, blocks: u32) -> Result<()> {
        let desk = &mut self.desk();
        desk.lag = blocks;
        self.finalise(desk)
    }

    /// Replaces the newest blocks by a branch that is one longer. Their transactions are
    /// lost, or with `keep` come again in its last block if they are still valid there.
    pub fn fork(&self, depth: u32, keep: bool) -> Result<()> {
        let desk = &mut self.desk();
        let best = self.chain.best().number;
        let open = best - self.chain.finalized.get().number;
        ensure!(depth <= open, "only {open} blocks are not final; call dev_setFinalityLag first");

        let mut parent = self.chain.block_at(best - depth)?.header;
        let mut branch = Vec::new();
        let mut orphans = Vec::new();
        for number in best - depth + 1..=best {
            let old = self.chain.block_at(number)?;
            desk.pool.tell_all(&old.extrinsics, Status::Retracted(old.header.hash()));
            // The setting of the time is not signed, and so is left out.
            orphans.extend(old.extrinsics.into_iter().flat_map(Transaction::decode));
            let sealed = self.chain.draft(&parent)?.seal()?;
            parent = sealed.block.header.clone();
            branch.push(parent.clone());
            self.chain.save(sealed, &[])?;
        }
        let mut draft = self.chain.draft(&parent)?;
        if keep {
            desk.pool.waiting.splice(..0, orphans);
            desk.pool.fill(&mut draft, usize::MAX)?;
        } else {
            orphans.iter().for_each(|orphan| desk.pool.tell(orphan.hash, Status::Dropped));
        }
        self.adopt(desk, draft, branch)?;
        self.seal_what_is_ready(desk)
    }

    fn desk(&self) -> MutexGuard<'_, Desk> {
        self.desk.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn seal_what_is_ready(&self, desk: &mut Desk) -> Result<()> {
        while self.is_instant && !desk.pool.waiting.is_empty() {
            let mut draft = self.chain.draft(&self.chain.best())?;
            desk.pool.fill(&mut draft, 1)?;
            if draft.transactions() == 0 {
                break;
            }
            self.adopt(desk, draft, Vec::new())?;
        }
        Ok(())
    }

    /// Makes a draft the best block, after any branch that leads to it. Nobody hears of
    /// it before it is stored.
    fn adopt(&self, desk: &mut Desk, draft: Draft, mut branch: Vec<Header>) -> Result<()> {
        let sealed = draft.seal()?;
        let block = sealed.block.clone();
        branch.push(block.header.clone());
        self.chain.save(sealed, &branch)?;
        desk.pool.tell_all(&block.extrinsics, Status::InBlock(block.header.hash()));
        self.finalise(desk)
    }

    fn finalise(&self, desk: &mut Desk) -> Result<()> {
        let last = self.chain.best().number.saturating_sub(desk.lag);
        for number in self.chain.finalized.get().number + 1..=last {
            let block = self.chain.block_at(number)?;
            let hash = block.header.hash();
            self.chain.finalized.set(block.header);
            desk.pool.tell_all(&block.extrinsics, Status::Finalized(hash));
        }
        self.chain.prune()
    }
}
