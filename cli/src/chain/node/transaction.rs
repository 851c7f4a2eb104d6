//! Sending a transaction, and finding out what became of it.
//!
//! A transaction is valid for a fixed span of blocks. Its fate is therefore
//! always to be found by reading those blocks, in this run or a later one.

use super::{link, Node};
use crate::chain::{bytes, Address, ChainError, Signer};
use inkade_core::{
    error::{Cause, Fault},
    transaction::{was_overtaken, Fate, Landing, Transaction, ATTEMPTS, LIFETIME},
};
use inkade_traits::{AccountId, Balance, BlockNumber};
use std::{
    ops::RangeInclusive,
    time::{Duration, Instant},
};
use subxt::{
    config::{DefaultExtrinsicParamsBuilder, Header},
    dynamic::Value,
    tx::DynamicPayload,
    utils::{AccountId32, MultiAddress},
};

/// The pauses between looks for a transaction grow from the first to the second.
const PAUSES: [Duration; 2] = [Duration::from_millis(10), Duration::from_millis(100)];

/// The codes with which a node's pool refuses a transaction.
const INVALID: i32 = 1010;
const BANNED: i32 = 1012;
const ALREADY_IMPORTED: i32 = 1013;
const PRIORITY_TOO_LOW: i32 = 1014;

/// The protocol tells why a transaction is invalid only in words, which begin like this.
const INVALIDITIES: [(&str, Cause); 4] = [
    ("Inability to pay", Cause::Funds),
    ("Transaction call is not expected", Cause::Forbidden),
    ("Transaction is outdated", Cause::Outdated),
    ("Transaction has an ancient birth block", Cause::Outdated),
];

/// A call that only uses up a nonce.
pub(super) fn nothing() -> DynamicPayload {
    subxt::dynamic::tx("System", "remark", vec![Value::from_bytes([])])
}

impl Node {
    /// Sends a call of a pallet other than the contracts'.
    pub(super) fn transact_plain(
        &mut self,
        signer: &Signer,
        payload: &DynamicPayload,
    ) -> Result<(), ChainError> {
        let fate = self.transact(signer, payload)?;
        fate.map(drop).map_err(|fault| fault.of(Address(signer.account()), None))
    }

    /// Signs and sends a call, and signs it anew when another transaction takes its nonce.
    pub(super) fn transact(
        &mut self,
        signer: &Signer,
        payload: &DynamicPayload,
    ) -> Result<Fate, ChainError> {
        let journal = self.journal.take();
        let mut attempts = 1..=ATTEMPTS;
        loop {
            let transaction = self.sign(signer, payload, self.next_nonce(signer.account())?)?;
            if let Some(journal) = &journal {
                journal
                    .note(&transaction)
                    .map_err(|error| ChainError::Node(format!("{error:#}")))?;
            }
            let fate = self.deliver(&transaction)?;
            if !was_overtaken(&fate) || attempts.next() == Some(ATTEMPTS) {
                return Ok(fate);
            }
        }
    }

    pub(super) fn next_nonce(&self, account: AccountId) -> Result<u64, ChainError> {
        self.link.wait(self.rpc.system_account_next_index(&AccountId32(bytes(account))))
    }

    /// Waits until the node holds no transaction of an account's, as it may after a program was
    /// killed. What is decided after that is decided on all that the account has done.
    pub(crate) fn await_idle(&self, account: AccountId) -> Result<(), ChainError> {
        let started = Instant::now();
        loop {
            let next = self.next_nonce(account)?;
            let used: Option<u32> = self.storage(None, "System", "Account", Some(account))?;
            if u64::from(used.unwrap_or(0)) >= next {
                return Ok(());
            }
            if started.elapsed() > self.link.timeout {
                return Err(self
                    .link
                    .failure(format!("a transaction of {} still waits", Address(account))));
            }
            std::thread::sleep(PAUSES[1]);
        }
    }

    /// Signs a transfer that leaves the signer enough to stay alive.
    pub(crate) fn sign_transfer(
        &self,
        signer: &Signer,
        to: AccountId,
        amount: Balance,
    ) -> Result<Transaction, ChainError> {
        self.sign(signer, &super::transfer(to, amount), self.next_nonce(signer.account())?)
    }

    pub(super) fn sign(
        &self,
        signer: &Signer,
        payload: &DynamicPayload,
        nonce: u64,
    ) -> Result<Transaction, ChainError> {
        let account = signer.account();
        let header = self.best_header()?;

        let params =
            DefaultExtrinsicParamsBuilder::new().nonce(nonce).mortal(&header, LIFETIME.into());
        let unsigned = self.client.tx().create_partial_signed_offline(payload, params.build());
        let unsigned = unsigned.map_err(|error| ChainError::Failed(error.to_string()))?;
        let signature = signer.sign(&unsigned.signer_payload());
        let address = MultiAddress::Id(AccountId32(bytes(account)));
        let extrinsic =
            unsigned.sign_with_address_and_signature(&address, &signature).into_encoded();
        Ok(Transaction { extrinsic, signed_at: header.number, signer: Address(account), nonce })
    }

    /// Sends a transaction, for the first time or again, and waits for its fate.
    pub(crate) fn deliver(&self, transaction: &Transaction) -> Result<Fate, ChainError> {
        let refusal = self.broadcast(transaction)?;
        self.conclude(transaction, refusal)
    }

    /// Uses up a transaction's nonce, so that it lands now or never, and tells which.
    pub(crate) fn void(
        &self,
        signer: &Signer,
        transaction: &Transaction,
    ) -> Result<Fate, ChainError> {
        // A gap before its nonce would keep both waiting.
        for nonce in self.next_nonce(signer.account())?.min(transaction.nonce)..=transaction.nonce {
            let refusal = self.broadcast(&self.sign(signer, &nothing(), nonce)?)?;
            // A signer that cannot pay for nothing cannot pay for the transaction either.
            if refusal.as_ref().is_some_and(|fault| fault.cause == Cause::Funds) {
                return self.conclude(transaction, refusal);
            }
        }
        self.conclude(transaction, None)
    }

    /// A transaction's fate, if the blocks so far have settled it.
    pub(crate) fn fate(&self, transaction: &Transaction) -> Result<Option<Fate>, ChainError> {
        self.look(transaction, &mut { transaction.signed_at })
    }

    /// Hands a transaction to the node, and tells why if the node will not have it.
    pub(super) fn broadcast(&self, transaction: &Transaction) -> Result<Option<Fault>, ChainError> {
        let answer = self.link.try_wait(self.rpc.author_submit_extrinsic(&transaction.extrinsic));
        let Err(error) = answer.map_err(|error| transaction.unconfirmed(error))? else {
            return Ok(None);
        };
        let reason = link::words(&error);
        let cause =
            match link::refusal(&error).map(|refusal| (refusal.code(), link::detail(refusal))) {
                Some((BANNED | ALREADY_IMPORTED, _)) => return Ok(None),
                Some((PRIORITY_TOO_LOW, _)) => Cause::Contested,
                Some((INVALID, detail)) => {
                    let detail = detail.unwrap_or_default();
                    let known = INVALIDITIES.iter().find(|(start, _)| detail.starts_with(start));
                    known.map_or(Cause::Other, |(_, cause)| *cause)
                }
                _ => return Err(transaction.unconfirmed(self.link.failure(reason))),
            };
        Ok(Some(Fault { cause, reason }))
    }

    /// Waits for the fate of a transaction that the node has taken or refused. A node also
    /// refuses what it has included, so only the blocks can tell.
    pub(super) fn conclude(
        &self,
        transaction: &Transaction,
        refusal: Option<Fault>,
    ) -> Result<Fate, ChainError> {
        // One that has lost its nonce to another waits until a block shows which of them it has.
        let refusal =
            refusal.filter(|fault| !matches!(fault.cause, Cause::Outdated | Cause::Contested));
        let started = Instant::now();
        let mut searched = transaction.signed_at;
        let mut pause = PAUSES[0];
        while started.elapsed() < self.link.timeout {
            let fate = self.look(transaction, &mut searched);
            let fate = fate.map_err(|error| transaction.unconfirmed(error))?;
            // A node that is behind refuses what others may still include.
            let refusal = refusal.clone().filter(|_| searched >= transaction.signed_at);
            if let Some(fate) = fate.or(refusal.map(Err)) {
                return Ok(fate);
            }
            std::thread::sleep(pause);
            pause = PAUSES[1].min(2 * pause);
        }
        let limit = humantime::format_duration(self.link.timeout);
        Err(transaction.unconfirmed(format!("no block has included it within {limit}")))
    }

    /// Reads the blocks after `searched`, as far as there are any.
    fn look(
        &self,
        transaction: &Transaction,
        searched: &mut BlockNumber,
    ) -> Result<Option<Fate>, ChainError> {
        let head = self.best_header()?;
        let last = transaction.signed_at.saturating_add(LIFETIME);
        let end = head.number.min(last);
        let skipped = std::mem::replace(searched, end);
        let recent = self.search(transaction, skipped + 1..=end)?;
        if let Search::Found(fate) = recent {
            return Ok(Some(fate));
        }
        let signer = Some(transaction.signer.0);
        let used: Option<u32> = self.storage(Some(head.hash()), "System", "Account", signer)?;
        let is_used = u64::from(used.unwrap_or(0)) > transaction.nonce;
        let reason = match is_used {
            true => "another transaction took its nonce",
            false if end == last => "the transaction expired before any block included it",
            false => return Ok(None),
        };
        // It will be signed anew on this verdict, and a fork may have replaced the blocks read earlier.
        Ok(Some(match (self.search(transaction, transaction.signed_at + 1..=skipped)?, recent) {
            (Search::Found(fate), _) => fate,
            (Search::Pruned(block), _) | (_, Search::Pruned(block)) if is_used => {
                Ok(Landing { block, events: None, fee: None })
            }
            _ => Err(Fault { cause: Cause::Outdated, reason: reason.into() }),
        }))
    }

    /// Looks for a transaction in some blocks, the newest first.
    fn search(
        &self,
        transaction: &Transaction,
        blocks: RangeInclusive<BlockNumber>,
    ) -> Result<Search, ChainError> {
        for number in blocks.rev() {
            let hash = self.block_hash(number)?;
            let hash =
                hash.ok_or_else(|| self.link.failure(format!("it has no block {number}")))?;
            let read = || {
                Ok(self
                    .link
                    .wait(self.rpc.chain_get_block(Some(hash)))?
                    .map(|block| block.block.extrinsics))
            };
            let Some(extrinsics) = self.body.get(hash, read)? else {
                return Ok(Search::Pruned(number));
            };
            let Some(index) = extrinsics.iter().position(|bytes| bytes.0 == transaction.extrinsic)
            else {
                continue;
            };
            return Ok(Search::Found(match self.read_events(hash, Some(index as u32))? {
                None => Ok(Landing { block: number, events: None, fee: None }),
                Some(happened) => happened.failure.map_or(
                    Ok(Landing { block: number, events: Some(happened.events), fee: happened.fee }),
                    Err,
                ),
            }));
        }
        Ok(Search::Absent)
    }
}

/// What some blocks say of a transaction.
enum Search {
    Found(Fate),
    Absent,
    /// The node no longer has the transactions of this block, nor so of those before it.
    Pruned(BlockNumber),
}
