//! Signing and sending a transaction.

use super::{fate::{Rigour, PAUSES}, heads::Heads, link, Node};
use inkade_core::{address::{bytes, Address}, error::{ChainError, Cause, Fault}, transaction::{anchor, was_overtaken, TxOutcome, Transaction, ATTEMPTS}};
use crate::chain::{runtime::{calls, Envelope}, Signer};
use inkade_traits::{AccountId, Balance};
use std::{slice, time::Instant};
use subxt::{tx::DynamicPayload, utils::AccountId32};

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

impl Node {
    /// Sends a call of a pallet other than the contracts'.
    pub(super) fn transact_plain(
        &mut self,
        signer: &Signer,
        payload: &DynamicPayload,
        is_stake: bool,
    ) -> Result<(), ChainError> {
        let fate = self.transact(signer, payload, is_stake)?;
        fate.map(drop).map_err(|fault| fault.of(Address(signer.account()), None))
    }

    /// Signs and sends a call, and signs it anew when another transaction takes its nonce.
    pub(super) fn transact(
        &mut self,
        signer: &Signer,
        payload: &DynamicPayload,
        is_stake: bool,
    ) -> Result<TxOutcome, ChainError> {
        let journal = self.journal.take();
        let mut attempts = 1..=ATTEMPTS;
        loop {
            let transaction = self.sign(signer, payload, self.next_nonce(signer.account())?)?;
            if let Some(journal) = &journal {
                journal
                    .note(&transaction)
                    .map_err(|error| ChainError::Node(format!("{error:#}")))?;
            }
            let fate = self.deliver(&transaction, self.rigour(is_stake))?;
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
    pub fn await_idle(&self, account: AccountId) -> Result<(), ChainError> {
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
    pub fn sign_transfer(
        &self,
        signer: &Signer,
        to: AccountId,
        amount: Balance,
    ) -> Result<Transaction, ChainError> {
        self.sign(signer, &calls::transfer(to, amount), self.next_nonce(signer.account())?)
    }

    pub(super) fn sign(
        &self,
        signer: &Signer,
        payload: &DynamicPayload,
        nonce: u64,
    ) -> Result<Transaction, ChainError> {
        let Heads { best, settled } = self.heads()?;
        let runtime = self.runtime_after(best.hash)?;
        let signed_at = anchor(best.number, settled.number);
        let hash =
            if signed_at == settled.number { settled.hash } else { self.known_hash(signed_at)? };
        let envelope =
            Envelope { genesis: self.client.genesis_hash().0, anchor: (signed_at, hash.0), nonce };
        Ok(Transaction {
            extrinsic: runtime.sign(signer, payload, &envelope)?,
            signed_at,
            signer: Address(signer.account()),
            nonce,
            spec_version: Some(runtime.spec_version),
        })
    }

    /// Sends a transaction, for the first time or again, and waits for its fate.
    pub fn deliver(
        &self,
        transaction: &Transaction,
        rigour: Rigour,
    ) -> Result<TxOutcome, ChainError> {
        let refusal = self.broadcast(transaction)?;
        self.conclude(transaction, refusal, rigour, slice::from_ref(transaction))
    }

    /// Whether a transaction must wait for an earlier one of its signer's, which the node does not have.
    pub fn is_stranded(&self, transaction: &Transaction) -> Result<bool, ChainError> {
        Ok(self.next_nonce(transaction.signer.0)? < transaction.nonce)
    }

    /// Uses up a transaction's nonce, so that it lands now or never, and tells which.
    pub fn void(
        &self,
        signer: &Signer,
        transaction: &Transaction,
        rigour: Rigour,
    ) -> Result<TxOutcome, ChainError> {
        let mut stopgaps = Vec::new();
        // A gap before its nonce would keep both waiting.
        for nonce in self.next_nonce(signer.account())?.min(transaction.nonce)..=transaction.nonce {
            let stopgap = self.sign(signer, &calls::nothing(), nonce)?;
            let refusal = self.broadcast(&stopgap)?;
            // A signer that cannot pay for nothing cannot pay for the transaction either.
            if refusal.as_ref().is_some_and(|fault| fault.cause == Cause::Funds) {
                return self.conclude(transaction, refusal, rigour, &[]);
            }
            stopgaps.push(stopgap);
        }
        self.conclude(transaction, None, rigour, &stopgaps)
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
}
