//! Reading each block once, in order.

use super::Node;
use inkade_core::{call::Emitted, error::ChainError};
use inkade_traits::BlockNumber;
use std::collections::VecDeque;
use subxt::utils::H256;

/// How deep a fork is noticed.
const REMEMBERED: usize = 1_024;

pub enum News {
    /// A block, and what contracts emitted in it.
    Block(BlockNumber, Vec<Emitted>),
    /// A fork has replaced this block, which was told earlier.
    Retracted(BlockNumber),
}

/// A place in a chain. It outlives any one connection.
#[derive(Default)]
pub struct Follower {
    /// The block to read next.
    pub next: BlockNumber,
    /// The hashes of those before it.
    seen: VecDeque<H256>,
}

impl Follower {
    pub fn from_block(next: BlockNumber) -> Self {
        Self { next, seen: VecDeque::new() }
    }

    /// One that begins after the newest block.
    pub fn from_now(node: &Node) -> Result<Self, ChainError> {
        let best = node.best()?;
        Ok(Self { next: best.number + 1, seen: [best.hash.into()].into() })
    }

    /// What has happened next, if anything has.
    pub fn poll(&mut self, node: &Node) -> Result<Option<News>, ChainError> {
        let number = self.next;
        let Some(hash) = node.block_hash(number)? else { return Ok(None) };
        let pruned = || node.link.failure(format!("it has pruned block {number}"));
        let header = node.link.wait(node.rpc.chain_get_header(Some(hash)))?.ok_or_else(pruned)?;
        if self.seen.back().is_some_and(|parent| *parent != header.parent_hash) {
            self.seen.pop_back();
            self.next -= 1;
            return Ok(Some(News::Retracted(self.next)));
        }
        let happened = node.read_events(hash, None)?.ok_or_else(pruned)?;
        self.seen.push_back(hash);
        self.seen.drain(..self.seen.len().saturating_sub(REMEMBERED));
        self.next += 1;
        Ok(Some(News::Block(number, happened.events)))
    }
}
