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

    fn path(&self, budget: &str) -> PathBuf {
        self.0.join(budget).with_extension("json")
    }

    /// What has been booked to a budget today. A damaged page begins the day anew.
    pub fn spent(&self, budget: &str, now: Timestamp) -> Result<u128> {
        let path = self.path(budget);
        let page = files::or_set_aside(&path, files::read::<Page>(&path))?;
        Ok(page
            .filter(|page| page.day >= now / DAY)
            .and_then(|it| it.spent.parse().ok())
            .unwrap_or(0))
    }

    /// Books an amount to a budget before it is spent, unless that would exceed the day's limit.
    pub fn book(&self, budget: &str, amount: u128, limit: u128, now: Timestamp) -> Result<bool> {
        let spent = self.spent(budget, now)?.saturating_add(amount);
        if spent <= limit {
            files::write(&self.path(budget), &Page { day: now / DAY, spent: spent.to_string() })?;
        }
        Ok(spent <= limit)
    }
}
