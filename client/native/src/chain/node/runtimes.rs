//! The runtime of each block. An upgrade changes what is signed, what things cost and how events are read.

use super::Node;
use crate::chain::{
    runtime::{calls, Envelope},
    Runtime, Signer,
};
use crate::threads::lock;
use futures_util::future::try_join;
use ink::scale::{Compact, Decode, Encode};
use inkade_core::{
    error::ChainError,
    float::{Prices, MOVE_WEIGHT},
};
use inkade_traits::Balance;
use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, MutexGuard},
    time::{Duration, Instant},
};
use subxt::{backend::legacy::LegacyRpcMethods, utils::H256, PolkadotConfig};

/// For how long prices are taken to hold, unless an upgrade is seen.
const PRICES_HOLD: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct Runtimes {
    /// Those that have been read, by their spec versions.
    known: Mutex<BTreeMap<u32, Arc<Runtime>>>,
    quote: Mutex<Option<Quote>>,
}

/// Prices, and the spec version and the time at which they were read.
type Quote = (Prices, u32, Instant);

impl Runtimes {
    /// Reads that of the best block.
    pub async fn first(
        &self,
        rpc: &LegacyRpcMethods<PolkadotConfig>,
    ) -> Result<Arc<Runtime>, subxt::Error> {
        let (version, metadata) =
            try_join(rpc.state_get_runtime_version(None), rpc.state_get_metadata(None)).await?;
        let runtime = Runtime::new(metadata, version.spec_version, version.transaction_version);
        Ok(self.known().entry(version.spec_version).or_insert(runtime.into()).clone())
    }

    /// The runtime that ran a block, whose version may be known.
    pub async fn running(
        &self,
        rpc: &LegacyRpcMethods<PolkadotConfig>,
        block: H256,
        version: Option<u32>,
    ) -> Result<Arc<Runtime>, subxt::Error> {
        if let Some(known) = version.and_then(|version| self.known().get(&version).cloned()) {
            return Ok(known);
        }
        let own = self.after(rpc, block).await?;
        // Unless it has replaced that runtime. The first block has no parent.
        match rpc.chain_get_header(Some(block)).await? {
            Some(header) if header.number > 0 && version != Some(own.spec_version) => {
                self.after(rpc, header.parent_hash).await
            }
            _ => Ok(own),
        }
    }

    /// The runtime that a block's state has, and so the one that runs the next block.
    pub async fn after(
        &self,
        rpc: &LegacyRpcMethods<PolkadotConfig>,
        block: H256,
    ) -> Result<Arc<Runtime>, subxt::Error> {
        let version = rpc.state_get_runtime_version(Some(block)).await?;
        if let Some(known) = self.known().get(&version.spec_version) {
            return Ok(known.clone());
        }
        let metadata = rpc.state_get_metadata(Some(block)).await?;
        let runtime = Runtime::new(metadata, version.spec_version, version.transaction_version);
        Ok(self.known().entry(version.spec_version).or_insert(runtime.into()).clone())
    }

    /// The newest that has been read.
    pub fn latest(&self) -> Arc<Runtime> {
        self.known().values().next_back().expect("connecting has read one").clone()
    }

    fn known(&self) -> MutexGuard<'_, BTreeMap<u32, Arc<Runtime>>> {
        lock(&self.known)
    }
}

impl Node {
    /// The runtime that will run the next block.
    pub fn runtime(&self) -> Result<Arc<Runtime>, ChainError> {
        self.runtime_after(self.best()?.hash.into())
    }

    pub(super) fn runtime_after(&self, block: H256) -> Result<Arc<Runtime>, ChainError> {
        self.link.wait(self.runtimes.after(&self.rpc, block))
    }

    pub(super) fn quote(&self) -> Result<Prices, ChainError> {
        let mut quote = lock(&self.runtimes.quote);
        let latest = self.runtimes.latest().spec_version;
        let holds = |(_, version, time): &Quote| *version == latest && time.elapsed() < PRICES_HOLD;
        if let Some((prices, ..)) = quote.filter(holds) {
            return Ok(prices);
        }
        // A new connection has just read it.
        let runtime = if quote.is_none() { self.runtimes.latest() } else { self.runtime()? };
        let sample = calls::sample_move(MOVE_WEIGHT);
        let mut arguments = runtime.sign(&Signer::named("quote"), &sample, &Envelope::default())?;
        arguments.extend((arguments.len() as u32).encode());
        let asking =
            self.rpc.state_call("TransactionPaymentApi_query_info", Some(&arguments), None);
        // The weight and the class come before the fee.
        let (_, _, per_move) =
            <([Compact<u64>; 2], u8, Balance)>::decode(&mut &self.link.wait(asking)?[..])
                .map_err(|error| self.link.failure(error))?;
        let prices = Prices { deposits: runtime.deposits(), per_move };
        *quote = Some((prices, runtime.spec_version, Instant::now()));
        Ok(prices)
    }
}
