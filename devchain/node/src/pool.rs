//! Transactions that wait for a block, and those who wait for news of them.

use crate::state::{Draft, State};
use anyhow::Result;
use inkade_node_runtime::{Executive, Extrinsic, System};
use scale::DecodeLimit;
use serde::Serialize;
use sp_core::{blake2_256, H256};
use sp_runtime::{
    transaction_validity::{InvalidTransaction, TransactionSource, TransactionValidityError},
    AccountId32, MultiAddress,
};
use std::collections::HashMap;
use tokio::sync::mpsc::UnboundedSender;

/// The most transactions that may wait, and the most bytes.
const MAX_WAITING: usize = 4_096;
const MAX_WAITING_BYTES: usize = 32 << 20;
/// For how many blocks a transaction may wait for a missing nonce.
const MAX_WAIT: u32 = 256;
/// How deep a transaction's calls may nest, as in any Substrate node.
const MAX_DEPTH: u32 = 256;

/// Why a transaction is not taken.
#[derive(Debug)]
pub enum Refusal {
    Unreadable(scale::Error),
    Invalid(TransactionValidityError),
    AlreadyImported,
    /// One with its nonce waits, and has this priority against its own.
    PriorityTooLow(u64, u64),
    Full,
    /// The node failed, not the transaction.
    Failure(anyhow::Error),
}

impl From<anyhow::Error> for Refusal {
    fn from(error: anyhow::Error) -> Self {
        Self::Failure(error)
    }
}

/// News of a transaction, as Substrate words it.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Status {
    Future,
    Ready,
    InBlock(H256),
    Retracted(H256),
    Finalized(H256),
    Usurped(H256),
    Dropped,
    Invalid,
}

pub struct Transaction {
    pub hash: H256,
    pub bytes: Vec<u8>,
    pub extrinsic: Extrinsic,
    pub signer: AccountId32,
    pub nonce: u32,
    priority: u64,
    /// The best block when it came.
    came_at: u32,
}

impl Transaction {
    pub fn decode(bytes: Vec<u8>) -> Result<Self, Refusal> {
        let extrinsic = Extrinsic::decode_all_with_depth_limit(MAX_DEPTH, &mut &bytes[..]);
        let extrinsic = extrinsic.map_err(Refusal::Unreadable)?;
        let Some((MultiAddress::Id(signer), _, (.., nonce, _, _))) = &extrinsic.signature else {
            return Err(Refusal::Invalid(InvalidTransaction::BadSigner.into()));
        };
        let hash = blake2_256(&bytes).into();
        Ok(Self {
            hash,
            bytes,
            signer: signer.clone(),
            nonce: nonce.0,
            priority: 0,
            came_at: 0,
            extrinsic,
        })
    }

    /// Checks the signature, the nonce, the age and the fee against a block's state.
    pub fn validate(mut self, mut state: State, block: H256) -> Result<Self, Refusal> {
        let extrinsic = self.extrinsic.clone();
        self.came_at = state.run(System::block_number)?;
        let validity = state.run(|| {
            Executive::validate_transaction(TransactionSource::External, extrinsic, block)
        })?;
        self.priority = validity.map_err(Refusal::Invalid)?.priority;
        Ok(self)
    }
}

#[derive(Default)]
pub struct Pool {
    /// In the order of their arrival.
    pub waiting: Vec<Transaction>,
    watchers: HashMap<H256, Vec<UnboundedSender<Status>>>,
}

impl Pool {
    /// Takes a valid transaction. Of two with one nonce, the one with the higher priority stays.
    pub fn add(
        &mut self,
        new: Transaction,
        state: &mut State,
        watcher: Option<UnboundedSender<Status>>,
    ) -> Result<(), Refusal> {
        let is_ready = new.nonce <= self.next_nonce(state, &new.signer)?;
        let rival = self
            .waiting
            .iter()
            .position(|old| (&old.signer, old.nonce) == (&new.signer, new.nonce));
        let bytes: usize = self.waiting.iter().chain([&new]).map(|old| old.bytes.len()).sum();
        // Transactions that wait for a missing nonce must not keep out those that need not wait.
        let room = if is_ready { 1 } else { 2 };
        match rival.map(|index| (index, &self.waiting[index])) {
            Some((_, old)) if old.hash == new.hash => return Err(Refusal::AlreadyImported),
            Some((_, old)) if old.priority >= new.priority => {
                return Err(Refusal::PriorityTooLow(old.priority, new.priority))
            }
            _ if self.waiting.len() >= MAX_WAITING / room || bytes > MAX_WAITING_BYTES / room => {
                return Err(Refusal::Full)
            }
            Some((index, _)) => {
                let old = self.waiting.remove(index);
                self.tell(old.hash, Status::Usurped(new.hash));
            }
            None => {}
        }
        if let Some(watcher) = watcher {
            self.watchers.entry(new.hash).or_default().push(watcher);
        }
        self.tell(new.hash, if is_ready { Status::Ready } else { Status::Future });
        self.waiting.push(new);
        Ok(())
    }

    /// An account's next nonce, after those that wait without a gap.
    pub fn next_nonce(&self, state: &mut State, account: &AccountId32) -> Result<u32> {
        let mut nonce = state.run(|| System::account_nonce(account))?;
        while self.waiting.iter().any(|old| (&old.signer, old.nonce) == (account, nonce)) {
            nonce += 1;
        }
        Ok(nonce)
    }

    /// Moves transactions into a block until it has `most`, is full, or none is ready.
    pub fn fill(&mut self, draft: &mut Draft, most: usize) -> Result<()> {
        let now = draft.state.run(System::block_number)?;
        let mut index = 0;
        while index < self.waiting.len() && draft.transactions() < most {
            let Transaction { extrinsic, signer, nonce, hash, came_at, .. } = &self.waiting[index];
            let is_early = *nonce > draft.state.run(|| System::account_nonce(signer))?;
            if is_early && now > came_at + MAX_WAIT {
                self.tell(*hash, Status::Dropped);
                self.waiting.remove(index);
                continue;
            }
            if is_early {
                index += 1;
                continue;
            }
            match draft.push(extrinsic) {
                Ok(Ok(())) => {}
                Ok(Err(error)) if error.exhausted_resources() && draft.transactions() > 0 => break,
                _ => self.tell(*hash, Status::Invalid),
            }
            let done = self.waiting.remove(index);
            // Its signer's next one may have come before it.
            let next = self.waiting[..index].iter().position(|old| old.signer == done.signer);
            index = next.unwrap_or(index);
        }
        Ok(())
    }

    /// Passes news to a transaction's watchers, and lets them go if it is the last.
    pub fn tell(&mut self, hash: H256, status: Status) {
        if let Some(watchers) = self.watchers.get_mut(&hash) {
            watchers.retain(|watcher| watcher.send(status).is_ok());
        }
        if matches!(
            status,
            Status::Finalized(_) | Status::Usurped(_) | Status::Dropped | Status::Invalid
        ) {
            self.watchers.remove(&hash);
        }
    }

    /// Passes news to the watchers of each of a block's extrinsics.
    pub fn tell_all(&mut self, extrinsics: &[Vec<u8>], status: Status) {
        extrinsics.iter().for_each(|bytes| self.tell(blake2_256(bytes).into(), status));
    }
}
