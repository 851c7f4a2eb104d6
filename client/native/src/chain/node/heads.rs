//! The best block, which a fork can replace, and the newest final one, which none can.

use super::Node;
use inkade_core::{
    engine::{Head, Heads},
    error::ChainError,
};
use inkade_traits::BlockNumber;
use subxt::{
    config::{
        substrate::{BlakeTwo256, SubstrateHeader},
        Header,
    },
    utils::H256,
};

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

    /// The newest block in which this connection has found a transaction of its own.
    pub fn last_landing(&self) -> Option<BlockNumber> {
        self.last_landing
    }

    /// What contracts answer in the newest final block, unless that is the best one.
    pub fn as_settled<T>(
        &mut self,
        read: impl FnOnce(&mut Self) -> T,
    ) -> Result<Option<T>, ChainError> {
        let Heads { best, settled } = self.heads()?;
        if best == settled {
            return Ok(None);
        }
        Ok(Some(self.as_of(settled.number, read)?))
    }

    /// What contracts answer in a block of the best chain.
    pub fn as_of<T>(
        &mut self,
        block: BlockNumber,
        read: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, ChainError> {
        self.viewpoint = Some(self.known_hash(block)?);
        let answer = read(self);
        self.viewpoint = None;
        Ok(answer)
    }

    pub(super) fn best(&self) -> Result<Head, ChainError> {
        let header = self.header(None)?;
        Ok(Head { number: header.number, hash: header.hash().0 })
    }

    pub(super) fn heads(&self) -> Result<Heads, ChainError> {
        let hash = self.link.wait(self.rpc.chain_get_finalized_head())?;
        let best = self.best()?;
        let number =
            if hash.0 == best.hash { best.number } else { self.header(Some(hash))?.number };
        Ok(Heads { best, settled: Head { number, hash: hash.0 } })
    }

    pub(super) fn header(
        &self,
        block: Option<H256>,
    ) -> Result<SubstrateHeader<BlockNumber, BlakeTwo256>, ChainError> {
        let header = self.link.wait(self.rpc.chain_get_header(block))?;
        header.ok_or_else(|| self.link.failure("it lacks a block's header"))
    }

    pub(super) fn block_hash(&self, number: BlockNumber) -> Result<Option<H256>, ChainError> {
        self.link.wait(self.rpc.chain_get_block_hash(Some(number.into())))
    }

    /// Like [`block_hash`](Self::block_hash), for a block that must be there.
    pub(super) fn known_hash(&self, number: BlockNumber) -> Result<H256, ChainError> {
        self.block_hash(number)?
            .ok_or_else(|| self.link.failure(format!("it has no block {number}")))
    }
}
