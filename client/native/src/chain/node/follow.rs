//! Reading each block once, in order.

use super::{Block, Node};
use inkade_core::{engine::Head, error::ChainError};
use inkade_traits::BlockNumber;
use std::collections::VecDeque;
use subxt::utils::H256;

/// How deep a fork is noticed.
const REMEMBERED: usize = 1_024;
/// How many blocks are read at once by a follower that is behind.
const STRIDE: u32 = 64;

pub enum News {
    Block(Block),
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
    /// Some from there on, which have been read, each with its parent's hash.
    read: VecDeque<(H256, Block)>,
}

impl Follower {
    pub fn from_block(next: BlockNumber) -> Self {
        Self { next, ..Self::default() }
    }

    /// One that begins after the newest block.
    pub fn from_now(node: &Node) -> Result<Self, ChainError> {
        Ok(Self::after(node.best()?))
    }

    pub fn after(block: Head) -> Self {
        Self { next: block.number + 1, seen: [block.hash.into()].into(), read: VecDeque::new() }
    }

    /// What has happened next, if anything has.
    pub fn poll(&mut self, node: &Node) -> Result<Option<News>, ChainError> {
        if self.read.is_empty() {
            let numbers = Vec::from_iter((self.next..=node.best_block()?).take(STRIDE as usize));
            let blocks = node.each(&numbers, |node, number| node.block_and_parent(*number));
            for (number, block) in numbers.iter().zip(blocks) {
                self.read.push_back(block?.ok_or_else(|| node.pruned(*number))?);
            }
        }
        let Some((parent, block)) = self.read.pop_front() else { return Ok(None) };
        if self.seen.back().is_some_and(|last| *last != parent) {
            self.read.clear();
            self.seen.pop_back();
            self.next -= 1;
            return Ok(Some(News::Retracted(self.next)));
        }
        self.seen.push_back(block.head.hash.into());
        self.seen.drain(..self.seen.len().saturating_sub(REMEMBERED));
        self.next += 1;
        Ok(Some(News::Block(block)))
    }
}

impl Node {
    fn block_and_parent(&self, number: BlockNumber) -> Result<Option<(H256, Block)>, ChainError> {
        let Some(hash) = self.block_hash(number)? else { return Ok(None) };
        let parent = self.parent_of(number, hash)?;
        Ok(self.read_block(Head { number, hash: hash.0 })?.map(|block| (parent, block)))
    }
}
