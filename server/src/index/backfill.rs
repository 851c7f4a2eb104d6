//! The duty that reads the final blocks which the index has passed over, as far as the node has them.

use super::{write::Gap, Index};
use anyhow::Result;
use inkade_native::{
    chain::Node,
    duty::{Duty, State},
    session::Session,
};
use inkade_traits::BlockNumber;
use std::{sync::Arc, thread};

/// How many blocks are read at once.
const STRIDE: usize = 64;

pub struct Backfill(pub Arc<Index>);

impl Backfill {
    /// A gap's first block in which the node has the manager, or else the one after it.
    fn first_useful(&self, node: &Node, Gap { first, last, .. }: Gap) -> Result<BlockNumber> {
        let (mut low, mut high, mut probe) = (first, last + 1, first);
        while low < high {
            match node.had_contract(probe, self.0.manager)? {
                Some(true) => high = probe,
                _ => low = probe + 1,
            }
            probe = low.midpoint(high);
        }
        Ok(high)
    }

    /// Reads the beginning of a gap. A node prunes its oldest blocks first.
    fn narrow(&self, node: &Node, gap: Gap) -> Result<()> {
        let Index { manager, staff, .. } = &*self.0;
        let start = self.first_useful(node, gap)?;
        // Nothing is missing from before the manager was deployed.
        let is_lost = start > gap.first && node.had_contract(start - 1, *manager)?.is_none();
        let numbers = Vec::from_iter((start..=gap.last).take(STRIDE));
        let blocks = node.each(&numbers, |node, number| node.block(*number));
        let Some(suite) = self.0.suite() else { return Ok(()) };
        self.0.write(|file| {
            file.remove_gap(gap)?;
            if is_lost {
                file.add_gap(Gap { last: start - 1, is_pruned: true, ..gap })?;
            }
            for (&number, block) in numbers.iter().zip(blocks) {
                match block? {
                    Some(block) => drop(file.store(&block, &suite, staff)?),
                    None => file.add_gap(Gap { first: number, last: number, is_pruned: true })?,
                }
            }
            file.add_gap(Gap { first: start + numbers.len() as u32, ..gap })
        })
    }
}

impl Duty for Backfill {
    /// This node may have what an earlier one had pruned.
    fn begin(&mut self, Session { node, .. }: &mut Session) -> Result<()> {
        for gap in self.0.gaps()?.into_iter().filter(|gap| gap.is_pruned) {
            if node.had_contract(gap.last, self.0.manager)?.is_some() {
                self.0.write(|file| {
                    file.remove_gap(gap)
                        .and_then(|()| file.add_gap(Gap { is_pruned: false, ..gap }))
                })?;
            }
        }
        Ok(())
    }

    fn round(&mut self, Session { node, .. }: &mut Session) -> Result<Option<State>> {
        // Until then the index may yet pass blocks over.
        if self.0.reached.borrow().is_none() && self.0.gaps()?.iter().all(|gap| gap.is_pruned) {
            return Ok(Some(State::Starting));
        }
        let gaps = self.0.gaps()?;
        if let Some(gap) = gaps.iter().find(|gap| !gap.is_pruned) {
            self.narrow(node, *gap)?;
            thread::current().unpark();
            return Ok(Some(State::Warning(format!(
                "it is still reading the blocks up to {}",
                gap.last
            ))));
        }
        Ok(Some(gaps.last().map_or(State::On, |gap| {
            State::Warning(format!(
                "the node had pruned blocks up to {}, so some moves and awards may be missing; one run on an archive node brings them",
                gap.last
            ))
        })))
    }
}
