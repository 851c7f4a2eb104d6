//! The wallets with the most points.

use ink::prelude::{vec, vec::Vec};
use inkade_traits::AccountId;

/// How many wallets the leaderboard holds.
pub const PLACES: usize = 50;

/// A place on the leaderboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", derive(ink::storage::traits::StorageLayout))]
pub struct Standing {
    /// The wallet.
    pub wallet: AccountId,
    /// Its points.
    pub points: u64,
}

/// Always [`PLACES`] long, with no points in the free places. The deployer thus
/// pays its deposit, and a report costs the same however full it is.
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", derive(ink::storage::traits::StorageLayout))]
pub struct Leaderboard(Vec<Standing>);

impl Default for Leaderboard {
    fn default() -> Self {
        Self(vec![Standing { wallet: [0; 32].into(), points: 0 }; PLACES])
    }
}

impl Leaderboard {
    /// Takes note of a wallet's new total. Of equals, the first to get there stays ahead.
    pub fn raise(&mut self, wallet: AccountId, points: u64) {
        let old = self.0.iter().position(|place| place.wallet == wallet).unwrap_or(PLACES - 1);
        let new = self.0.partition_point(|place| place.points >= points);
        if new <= old {
            self.0.remove(old);
            self.0.insert(new, Standing { wallet, points });
        }
    }

    /// The places that are taken, from the top.
    pub fn standings(mut self) -> Vec<Standing> {
        self.0.retain(|place| place.points > 0);
        self.0
    }
}
