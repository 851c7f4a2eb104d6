//! Sending a transaction, and finding out what became of it.
//!
//! A transaction is valid for a fixed span of blocks. Its fate is therefore
//! always to be found by reading those blocks, in this run or a later one.

use super::{events::Happened, Node};
use crate::chain::{blake2, bytes, Address, ChainError, Signer};
use inkade_traits::BlockNumber;
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};
use subxt::{
    backend::legacy::rpc_methods::Bytes,
    config::DefaultExtrinsicParamsBuilder,
    dynamic::Value,
    tx::DynamicPayload,
    utils::{AccountId32, MultiAddress},
};

/// For how many blocks a transaction is valid. It must be a power of two.
const LIFETIME: BlockNumber = 64;

/// How a node says that no block could include a transaction now.
const INVALID: &str = "Invalid Transaction";

const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// A transaction's events, or why the chain refused or undid it.
pub(super) type Fate = Result<Happened, String>;

/// A transaction that the node has taken, or why it would not.
pub(super) type Dispatched = Result<Signed, String>;

/// A signed transaction. Sending it again cannot make it happen twice.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Signed {
    extrinsic: Bytes,
    /// The best block when it was signed.
    signed_at: BlockNumber,
}

impl Signed {
    fn unconfirmed(&self, cause: impl ToString) -> ChainError {
        let hash = format!("0x{}", hex::encode(blake2(&self.extrinsic)));
        ChainError::Unconfirmed { cause: cause.to_string(), hash }
    }
}

impl Node {
    /// Sends a call of a pallet other than the contracts'.
    pub(super) fn transact_plain(
        &mut self,
        signer: &Signer,
        pallet: &str,
        call: &str,
        arguments: Vec<Value>,
    ) -> Result<(), ChainError> {
        let (payload, mut nonce) =
            (subxt::dynamic::tx(pallet, call, arguments), self.next_nonce(signer)?);
        let dispatched = self.dispatch(signer, &payload, &mut nonce)?;
        self.conclude(dispatched)?
            .map(drop)
            .map_err(|reason| ChainError::from_dispatch(reason, Address(signer.account()), None))
    }

    pub(super) fn next_nonce(&self, signer: &Signer) -> Result<u64, ChainError> {
        self.link.wait(self.rpc.system_account_next_index(&AccountId32(bytes(signer.account()))))
    }

    /// Signs and sends a transaction, and moves the nonce on if the node took it.
    pub(super) fn dispatch(
        &mut self,
        signer: &Signer,
        payload: &DynamicPayload,
        nonce: &mut u64,
    ) -> Result<Dispatched, ChainError> {
        let signed = self.sign(signer, payload, *nonce)?;
        if let Some(journal) = self.journal.take() {
            journal.note(&signed).map_err(|error| ChainError::Node(format!("{error:#}")))?;
        }
        let refusal = self.broadcast(&signed)?;
        *nonce += u64::from(refusal.is_none());
        Ok(refusal.map_or(Ok(signed), Err))
    }

    pub(super) fn conclude(&self, dispatched: Dispatched) -> Result<Fate, ChainError> {
        dispatched.map_or_else(|refusal| Ok(Err(refusal)), |signed| self.await_fate(&signed))
    }

    /// Finds out what became of a transaction from an earlier run, sending it
    /// again in case the node has lost it.
    pub(super) fn resume(&mut self, signed: &Signed) -> Result<Fate, ChainError> {
        // One that merely lost its place in the pool could still be included.
        let refusal = self.broadcast(signed)?.filter(|reason| reason.contains(INVALID));
        // A node also refuses what it has included, so only the blocks can tell.
        match (self.search(signed, &mut { signed.signed_at })?, refusal) {
            (Some(fate), _) => Ok(fate),
            (None, Some(refusal)) => Ok(Err(refusal)),
            (None, None) => self.await_fate(signed),
        }
    }

    fn sign(
        &self,
        signer: &Signer,
        payload: &DynamicPayload,
        nonce: u64,
    ) -> Result<Signed, ChainError> {
        let account = AccountId32(bytes(signer.account()));
        let header = self.best_header()?;

        let params =
            DefaultExtrinsicParamsBuilder::new().nonce(nonce).mortal(&header, LIFETIME.into());
        let unsigned = self.client.tx().create_partial_signed_offline(payload, params.build());
        let unsigned = unsigned.map_err(|error| ChainError::Failed(error.to_string()))?;
        let signature = signer.sign(&unsigned.signer_payload());
        let signed =
            unsigned.sign_with_address_and_signature(&MultiAddress::Id(account), &signature);
        Ok(Signed { extrinsic: signed.into_encoded().into(), signed_at: header.number })
    }

    /// Hands a transaction to the node, and tells why if the node will not have it.
    fn broadcast(&self, signed: &Signed) -> Result<Option<String>, ChainError> {
        let answer = self.link.try_wait(self.rpc.author_submit_extrinsic(&signed.extrinsic));
        let Err(error) = answer.map_err(|error| signed.unconfirmed(error))? else {
            return Ok(None);
        };
        let text = error.to_string();
        if text.contains("Already Imported") || text.contains("temporarily banned") {
            Ok(None)
        } else if text.contains(INVALID) || text.contains("Priority is too low") {
            Ok(Some(text))
        } else {
            Err(signed.unconfirmed(self.link.failure(text)))
        }
    }

    fn await_fate(&self, signed: &Signed) -> Result<Fate, ChainError> {
        let (started, mut searched) = (Instant::now(), signed.signed_at);
        while started.elapsed() < self.link.timeout {
            match self.search(signed, &mut searched).map_err(|error| signed.unconfirmed(error))? {
                Some(fate) => return Ok(fate),
                None => std::thread::sleep(POLL_INTERVAL),
            }
        }
        let limit = humantime::format_duration(self.link.timeout);
        Err(signed.unconfirmed(format!("no block has included it within {limit}")))
    }

    /// Reads the blocks after `searched`, as far as there are any.
    fn search(
        &self,
        signed: &Signed,
        searched: &mut BlockNumber,
    ) -> Result<Option<Fate>, ChainError> {
        while *searched < signed.signed_at.saturating_add(LIFETIME) {
            let Some(hash) = self.block_hash(*searched + 1)? else {
                return Ok(None);
            };
            let block = self.link.wait(self.rpc.chain_get_block(Some(hash)))?;
            let block =
                block.ok_or_else(|| self.link.failure("it no longer has the blocks to search"))?;
            if let Some(index) =
                block.block.extrinsics.iter().position(|e| e.0 == signed.extrinsic.0)
            {
                let mut happened = self.read_events(hash, Some(index as u32))?;
                return Ok(Some(happened.failure.take().map_or(Ok(happened), Err)));
            }
            *searched += 1;
        }
        Ok(Some(Err("the transaction expired before any block included it".into())))
    }
}
