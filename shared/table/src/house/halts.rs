//! Time in which the chain made no blocks is charged to nobody.
//!
//! A contract cannot see a halt, only that more time has passed than its blocks account for.
//! Each block accounts for an *allowance*, and the rest is added to the deadline.

use super::{lists::Slot, Hosted, House};
use crate::TableError;
use inkade_rules::require;
use inkade_traits::{now, BlockNumber, Env, GameId, Timestamp};

/// The most milliseconds that one game gains by halts: 30 days.
pub const MOST_HALTED: u32 = 30 * 24 * 60 * 60 * 1_000;

/// A game's counts of time and of blocks.
#[derive(Debug)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct HaltCount {
    /// When both began.
    since: Timestamp,
    /// The block in which they began.
    block: BlockNumber,
    /// The contract's allowance when the game was created, so that no owner can stall it later.
    allowance: u32,
    /// What the game can still gain.
    spare: u32,
}

impl HaltCount {
    /// With an allowance of 0, nothing is ever gained.
    pub(super) fn new(allowance: u32) -> Self {
        let spare = if allowance == 0 { 0 } else { MOST_HALTED };
        Self { since: now(), block: ink::env::block_number::<Env>(), allowance, spare }
    }

    /// Begins both counts anew, and tells for how many milliseconds the chain was halted.
    pub(super) fn restart(&mut self) -> Timestamp {
        let (now, block) = (now(), ink::env::block_number::<Env>());
        let allowed = u64::from(block.wrapping_sub(self.block)).wrapping_mul(self.allowance.into());
        let halted = now.wrapping_sub(self.since).saturating_sub(allowed).min(self.spare.into());
        self.spare = self.spare.wrapping_sub(u32::try_from(halted).unwrap_or(0));
        (self.since, self.block) = (now, block);
        halted
    }
}

impl<G: Hosted> House<G> {
    /// See [`Halts::bank_halts`](crate::Halts::bank_halts). Loading a game does all of it.
    pub fn bank_halts(&mut self, id: GameId) -> Result<(), TableError> {
        self.games.insert(id, &*self.cell(id)?);
        Ok(())
    }

    /// See [`Halts::set_block_allowance`](crate::Halts::set_block_allowance).
    pub fn set_block_allowance(&mut self, millis: Option<u32>) -> Result<(), TableError> {
        self.require_owner()?;
        require(millis != Some(0), TableError::BadTimeLimit)?;
        self.write(&Slot::BlockAllowance, millis.unwrap_or(0));
        Ok(())
    }

    /// See [`Halts::block_allowance`](crate::Halts::block_allowance).
    pub fn block_allowance(&self) -> Option<u32> {
        Some(self.read(&Slot::BlockAllowance)).filter(|millis| *millis > 0)
    }
}
