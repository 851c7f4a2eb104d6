//! The best block, which a fork can replace, and the newest final one, which none can.

use super::{
    tips::{Header, Known},
    Node,
};
use inkade_core::{
    engine::{Head, Heads},
    error::ChainError,
};
use inkade_traits::BlockNumber;
use std::time::Duration;
use subxt::{config::Header as _, utils::H256};

/// For how many blocks' time a transaction is waited for, and the longest time that one counts for.
const BLOCKS_WAITED: u32 = 6;
const SLOWEST_BLOCK: Duration = Duration::from_secs(60);

impl Node {
    /// The number of the newest block.
    pub fn best_block(&self) -> Result<BlockNumber, ChainError> {
        Ok(self.best()?.number)
    }

    /// The number of the newest block that no fork can replace.
    pub fn final_block(&self) -> Result<BlockNumber, ChainError> {
        Ok(self.heads()?.settled.number)
    }

    /// Whether it is still catching up with its chain.
    pub fn is_syncing(&self) -> Result<bool, ChainError> {
        Ok(self.link.wait(self.rpc.system_health())?.is_syncing)
    }

    /// Has each transaction from now on wait until its block is final.
    pub fn await_finality(&mut self) {
        self.awaits_finality = true;
    }

    /// The newest block in which this handle has found a transaction of its own.
    pub fn last_landing(&self) -> Option<BlockNumber> {
        self.last_landing
    }

    /// How long to wait for what takes a few blocks. Unless the user has set it, it follows their pace.
    pub fn patience(&self) -> Duration {
        let gap = self.tips.as_ref().filter(|_| self.is_patient).map(|tips| tips.gap());
        let blocks = BLOCKS_WAITED * gap.unwrap_or_default().min(SLOWEST_BLOCK);
        self.link.timeout.max(Duration::from_secs(blocks.as_secs()))
    }

    /// Asks for the best block, so that what another client has just seen is seen here.
    pub fn sync(&self) -> Result<(), ChainError> {
        self.tips.iter().try_for_each(|tips| self.header(None).map(|it| _ = tips.note_best(&it)))
    }

    /// Has each new block unpark this thread.
    pub fn wake_on_blocks(&self) {
        self.tips.iter().for_each(|tips| tips.listen());
    }

    /// Whether the connection is not known to be lost.
    pub fn is_alive(&self) -> bool {
        self.announced(|_| Some(())).is_ok()
    }

    /// What contracts answer in the newest final block, unless that is the best one.
    pub fn as_settled<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> T,
    ) -> Result<Option<T>, ChainError> {
        let Heads { best, settled } = self.heads()?;
        Ok((best != settled).then(|| self.at(settled.hash.into(), read)))
    }

    /// What contracts answer in a block of the best chain.
    pub fn as_of<T>(
        &mut self,
        block: BlockNumber,
        read: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, ChainError> {
        Ok(self.at(self.known_hash(block)?, read))
    }

    /// What contracts answer in a block.
    pub fn at<T>(&mut self, block: H256, read: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.viewpoint.replace(block);
        let answer = read(self);
        self.viewpoint = before;
        answer
    }

    /// The block that reads are of, unless that is left to the node.
    pub(super) fn viewpoint(&self) -> Result<Option<H256>, ChainError> {
        match (self.viewpoint, &self.tips) {
            (None, Some(_)) => Ok(Some(self.best()?.hash.into())),
            (block, _) => Ok(block),
        }
    }

    /// Something that the node has announced, if it is followed.
    fn announced<T>(
        &self,
        read: impl FnOnce(&Known) -> Option<T>,
    ) -> Result<Option<T>, ChainError> {
        self.link.check()?;
        match self.tips.as_ref().map(|tips| tips.known()) {
            Some(known) if known.is_lost => Err(self.link.failure("the connection was lost")),
            known => Ok(known.and_then(|known| read(&known))),
        }
    }

    pub fn best(&self) -> Result<Head, ChainError> {
        let Some(best) = self.announced(|known| known.best)? else {
            return self.header(None).map(|it| Head { number: it.number, hash: it.hash().0 });
        };
        if self.seen.is_new(best.hash.into()) {
            self.standing.iter().for_each(|reads| reads(self));
        }
        Ok(best)
    }

    pub fn heads(&self) -> Result<Heads, ChainError> {
        if let Some(settled) = self.announced(|known| known.settled)? {
            return Ok(Heads { best: self.best()?, settled });
        }
        let hash = self.link.wait(self.rpc.chain_get_finalized_head())?;
        let best = self.best()?;
        let number =
            if hash.0 == best.hash { best.number } else { self.header(Some(hash))?.number };
        Ok(Heads { best, settled: Head { number, hash: hash.0 } })
    }

    pub(super) fn header(&self, block: Option<H256>) -> Result<Header, ChainError> {
        let header = self.link.wait(self.rpc.chain_get_header(block))?;
        header.ok_or_else(|| self.link.failure("it lacks a block's header"))
    }

    /// The hash of a block of the best chain, if the node has it.
    pub fn block_hash(&self, number: BlockNumber) -> Result<Option<H256>, ChainError> {
        let known = self.announced(|known| match known.best? {
            best if number > best.number => Some(None),
            _ => known.hashes.get(&number).map(|hash| Some(*hash)),
        })?;
        known.map_or_else(|| self.link.wait(self.rpc.chain_get_block_hash(Some(number.into()))), Ok)
    }

    pub(super) fn parent_of(&self, number: BlockNumber, hash: H256) -> Result<H256, ChainError> {
        let known = self.announced(|Known { hashes, .. }| {
            hashes
                .get(&number.checked_sub(1)?)
                .copied()
                .filter(|_| hashes.get(&number) == Some(&hash))
        })?;
        known.map_or_else(|| Ok(self.header(Some(hash))?.parent_hash), Ok)
    }

    /// Like [`block_hash`](Self::block_hash), for a block that must be there.
    pub(super) fn known_hash(&self, number: BlockNumber) -> Result<H256, ChainError> {
        self.block_hash(number)?
            .ok_or_else(|| self.link.failure(format!("it has no block {number}")))
    }
}
