//! What the engine asks of a node, beyond what any chain can do.

use super::{link, Node};
use crate::chain::{
    runtime::{calls, Envelope},
    Host, Signer,
};
use inkade_core::{
    call::RawCall,
    dry_run::Estimate,
    engine::{self, Head, Heads, Inclusion, Payload, Refusal},
    error::ChainError,
};
use inkade_traits::{AccountId, BlockNumber, Timestamp};
use std::time::Duration;

type Result<T> = std::result::Result<T, ChainError>;

impl engine::Node for Host<'_, Node> {
    async fn heads(&self) -> Result<Heads> {
        self.chain().heads()
    }

    async fn block_time(&self) -> Result<Timestamp> {
        self.chain().block_time()
    }

    async fn block_hash(&self, number: BlockNumber) -> Result<Option<[u8; 32]>> {
        Ok(self.chain().block_hash(number)?.map(Into::into))
    }

    async fn find(&self, block: Head, extrinsic: &[u8]) -> Result<Inclusion> {
        let (mut node, hash) = (self.chain(), block.hash.into());
        let read = || {
            Ok(node
                .link
                .wait(node.rpc.chain_get_block(Some(hash)))?
                .map(|body| body.block.extrinsics))
        };
        let Some(extrinsics) = node.body.get(hash, read)? else { return Ok(Inclusion::Pruned) };
        let Some(index) = extrinsics.iter().position(|bytes| bytes.0 == extrinsic) else {
            return Ok(Inclusion::Absent);
        };
        node.last_landing = node.last_landing.max(Some(block.number));
        Ok(node.read_events(hash, Some(index as u32))?.map_or(Inclusion::Untold, |happened| {
            happened
                .failure
                .map_or(Inclusion::Succeeded(happened.events, happened.fee), Inclusion::Failed)
        }))
    }

    async fn nonce_after(&self, block: Head, account: AccountId) -> Result<Option<u64>> {
        self.chain().nonce_after(Some(block.hash.into()), account)
    }

    async fn next_nonce(&self, account: AccountId) -> Result<u64> {
        self.chain().next_nonce(account)
    }

    async fn spec_version(&self, block: Head) -> Result<u32> {
        Ok(self.chain().runtime_after(block.hash.into())?.spec_version)
    }

    async fn estimate(&self, origin: AccountId, call: &RawCall) -> Result<Estimate> {
        self.chain().estimate(origin, call)
    }

    /// No key here is prompted for, so each transaction has the usual lifetime.
    async fn sign(
        &self,
        key: &Signer,
        payload: Payload<'_>,
        nonce: u64,
        anchor: Head,
        _lifetime: BlockNumber,
    ) -> Result<(Vec<u8>, u32)> {
        let call = match payload {
            Payload::Contract(call, weight, deposit) => {
                calls::contract(call, (weight.ref_time, weight.proof_size), deposit)
            }
            Payload::Transfer(to, amount) => calls::transfer(to, amount),
            Payload::Sweep(to) => calls::sweep(to),
            Payload::Nothing => calls::nothing(),
        };
        let node = self.chain();
        let envelope = Envelope {
            genesis: node.client.genesis_hash().0,
            anchor: (anchor.number, anchor.hash),
            nonce,
        };
        let runtime = node.runtime()?;
        Ok((runtime.sign(key, &call, &envelope)?, runtime.spec_version))
    }

    async fn broadcast(&self, extrinsic: &[u8]) -> Result<Option<Refusal>> {
        let node = self.chain();
        let Err(error) = node.link.try_wait(node.rpc.author_submit_extrinsic(extrinsic))? else {
            return Ok(None);
        };
        let refusal =
            link::refusal(&error).ok_or_else(|| node.link.failure(link::words(&error)))?;
        let detail = link::detail(refusal).unwrap_or_default();
        Ok(Some(Refusal { code: refusal.code(), message: refusal.message().into(), detail }))
    }

    async fn pause(&self, millis: u64) {
        std::thread::sleep(Duration::from_millis(millis));
    }

    fn elapsed(&self) -> u64 {
        crate::clock::elapsed()
    }

    fn timeout(&self) -> Option<u64> {
        self.chain().link.timeout.as_millis().try_into().ok()
    }

    fn awaits_finality(&self) -> bool {
        self.chain().awaits_finality
    }
}
