//! What the engine asks of a node, beyond what any chain can do.

use super::{link, Node};
use crate::chain::{
    runtime::{calls, Envelope},
    Host, Signer,
};
use crate::threads;
use inkade_core::{
    call::RawCall,
    dry_run::Estimate,
    engine::{self, Head, Heads, Inclusion, Payload, Refusal},
    error::ChainError,
};
use inkade_traits::{AccountId, BlockNumber, Timestamp};
use std::time::{Duration, Instant};

type Result<T> = std::result::Result<T, ChainError>;

/// For how long the nonce that came with a dry run is taken for the next.
const NONCE_HOLDS: Duration = Duration::from_secs(1);

impl Node {
    /// A dry run on the node's newest block, and the origin's next nonce.
    pub(super) fn estimate_with_nonce(
        &self,
        origin: AccountId,
        call: &RawCall,
    ) -> (Result<Estimate>, Result<u64>) {
        std::thread::scope(|scope| {
            let nonce = scope.spawn(|| self.next_nonce(origin));
            let estimate = self.estimate(origin, call, None);
            (estimate, threads::outcome(nonce.join()))
        })
    }

    pub(super) fn broadcast(&self, extrinsic: &[u8]) -> Result<Option<Refusal>> {
        let Err(error) = self.link.try_wait(self.rpc.author_submit_extrinsic(extrinsic))? else {
            return Ok(None);
        };
        let refusal =
            link::refusal(&error).ok_or_else(|| self.link.failure(link::words(&error)))?;
        let detail = link::detail(refusal).unwrap_or_default();
        Ok(Some(Refusal { code: refusal.code(), message: refusal.message().into(), detail }))
    }
}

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
        Ok(node.read_events(hash, index as u32)?.map_or(Inclusion::Untold, |happened| {
            happened
                .failure
                .map_or(Inclusion::Succeeded(happened.events, happened.fee), Inclusion::Failed)
        }))
    }

    async fn nonce_after(&self, block: Head, account: AccountId) -> Result<Option<u64>> {
        let (node, hash) = (self.chain(), block.hash.into());
        // If the nonce is used, the block is searched next.
        node.ahead(move |node| node.read_block(block));
        node.ahead(move |node| node.link.wait(node.rpc.chain_get_block(Some(hash))));
        node.nonce_after(Some(hash), account)
    }

    async fn next_nonce(&self, account: AccountId) -> Result<u64> {
        let mut node = self.chain();
        let (asked_at, next) = match node.next_nonce.take() {
            Some((its, nonce, time)) if its == account && time.elapsed() < NONCE_HOLDS => {
                (time, nonce)
            }
            _ => (Instant::now(), node.next_nonce(account)?),
        };
        // Its transaction is about to leave, and no other thread's is to take its place.
        let nonce = node.nonces.take(account, next, asked_at);
        node.nonces.settle(account, nonce, true);
        Ok(nonce)
    }

    async fn spec_version(&self, block: Head) -> Result<u32> {
        Ok(self.chain().runtime_after(block.hash.into())?.spec_version)
    }

    async fn estimate(&self, origin: AccountId, call: &RawCall) -> Result<Estimate> {
        let mut node = self.chain();
        let (estimate, nonce) = node.estimate_with_nonce(origin, call);
        let is_to_be_sent = estimate.as_ref().is_ok_and(|estimate| !estimate.outcome.reverted);
        node.next_nonce =
            nonce.ok().filter(|_| is_to_be_sent).map(|nonce| (origin, nonce, Instant::now()));
        estimate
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
        let mut node = self.chain();
        node.next_nonce = None;
        node.broadcast(extrinsic)
    }

    async fn pause(&self, millis: u64) {
        let time = Duration::from_millis(millis);
        self.chain()
            .tips
            .as_ref()
            .map_or_else(|| std::thread::sleep(time), |tips| tips.pause(time));
    }

    fn elapsed(&self) -> u64 {
        crate::clock::elapsed()
    }

    fn timeout(&self) -> Option<u64> {
        self.chain().patience().as_millis().try_into().ok()
    }

    fn awaits_finality(&self) -> bool {
        self.chain().awaits_finality
    }
}
