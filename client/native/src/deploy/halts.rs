//! The allowance by which a game's contract tells a halt of the chain from its usual pace.

use crate::chain::{Chain, Client, Node, Signer};
use anyhow::{Context, Result};
use inkade_core::{contracts::halts, engine::ON_DEMAND, error::ChainError};
use inkade_table::Halts;
use inkade_traits::AccountId;
use std::time::{Duration, Instant};

/// How many of the newest blocks are timed, and the fewest that tell anything.
const SAMPLE: u32 = 16;
const FEWEST: usize = 4;

/// The usual gap between some blocks' times, if most gaps are within a tenth of it.
fn usual_gap(times: &[u64]) -> Option<u64> {
    let mut gaps = Vec::from_iter(times.windows(2).map(|pair| pair[1].saturating_sub(pair[0])));
    gaps.sort_unstable();
    let median = *gaps.get(gaps.len() / 2).filter(|_| gaps.len() >= FEWEST)?;
    let regular = gaps.iter().filter(|gap| gap.abs_diff(median) <= median / 10).count();
    (median >= 100 && 3 * regular >= 2 * gaps.len()).then_some(median)
}

/// The chain's block time in milliseconds, unless it makes blocks on demand. A program that sends
/// at an even pace can make such a chain look regular, so the next blocks are waited for too.
pub fn block_time(node: &mut Node) -> Result<Option<u32>, ChainError> {
    let best = node.best_block()?;
    let mut times = Vec::new();
    for block in best.saturating_sub(SAMPLE).max(1)..=best {
        times.extend(node.time_of(block)?);
    }
    let Some(gap) = usual_gap(&times).filter(|gap| *gap <= 60_000) else { return Ok(None) };
    let limit = Instant::now() + Duration::from_millis(4 * gap + 1_000);
    while node.best_block()? < best + 2 {
        if Instant::now() > limit {
            return Ok(None);
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    Ok(Some(gap as u32))
}

/// The allowance for a block time: a quarter more, as blocks come unevenly.
pub fn allowance_for(block_time: u32) -> u32 {
    block_time + block_time / 4
}

/// Whether an allowance fits a block time. Less would make every clock slow, and more would hide halts.
pub fn fits(allowance: Option<u32>, block_time: Option<u32>) -> bool {
    match (allowance.filter(|it| *it != ON_DEMAND), block_time) {
        (Some(allowance), Some(time)) => (time..=2 * time).contains(&allowance),
        (allowance, time) => allowance == time,
    }
}

/// A contract's allowance, unless it is too old to have one.
pub fn allowance_of(
    chain: &mut dyn Chain,
    contract: AccountId,
) -> Result<Option<Option<u32>>, ChainError> {
    chain.view_if_known(halts(contract).block_allowance())
}

/// Gives a contract an allowance if it has none, and tells whether that was done.
pub fn provide(
    node: &mut Node,
    owner: &Signer,
    contract: AccountId,
    allowance: Option<u32>,
) -> Result<bool> {
    let is_due = allowance.is_some() && allowance_of(node, contract)? == Some(None);
    if is_due {
        node.send(owner, halts(contract).set_block_allowance(allowance))
            .context("cannot set the block allowance")?;
    }
    Ok(is_due)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_even_pace_is_a_block_time() {
        assert_eq!(usual_gap(&[0, 2_000, 4_010, 6_000, 66_000, 68_000]), Some(2_000));
        assert_eq!(usual_gap(&[0, 300, 5_000, 5_100, 9_000, 9_050]), None);
        assert_eq!(usual_gap(&[0, 1, 2, 3, 4, 5]), None, "blocks that a test has staged");
        assert_eq!(usual_gap(&[0, 2_000, 4_000]), None);
    }
}
