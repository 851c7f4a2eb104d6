//! What the house has spent today. It is on disk, so that starting again grants nothing more.

use anyhow::Result;
use inkade_core::address::Address;
use inkade_native::{chain::blake2, files};
use inkade_traits::{AccountId, Timestamp, DAY};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

#[derive(Serialize, Deserialize)]
struct Page {
    day: u64,
    /// In digits, as JSON has no number that large.
    spent: String,
}

#[derive(Clone)]
pub struct Ledger(PathBuf);

impl Ledger {
    pub fn new(home: &Path, genesis: &str, house: AccountId) -> Self {
        let chain = hex::encode(&blake2(genesis.as_bytes())[..8]);
        Self(home.join("serve").join(format!("{}-{chain}", Address(house))))
    }

    /// Books an amount to a budget before it is spent, unless that would exceed the day's limit.
    pub fn book(&self, budget: &str, amount: u128, limit: u128, now: Timestamp) -> Result<bool> {
        let path = self.0.join(budget).with_extension("json");
        let day = now / DAY;
        let today = files::read::<Page>(&path)?.filter(|page| page.day >= day);
        let spent = today.map_or(Ok(0), |page| page.spent.parse::<u128>())?.saturating_add(amount);
        if spent <= limit {
            files::write(&path, &Page { day, spent: spent.to_string() })?;
        }
        Ok(spent <= limit)
    }
}
