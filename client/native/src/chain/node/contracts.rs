//! Dry runs and transactions of `pallet-contracts`.

use super::{events::describe, Node};
use crate::chain::{runtime::calls, Chain, Signer};
use inkade_core::{address::Address, error::{ChainError, Cause, Fault}, call::{Outcome, RawCall, AnyCall}, dry_run::{self, Estimate, Weight}, transaction::{TxOutcome, Landing, Transaction}};
use ink::scale::Encode;
use inkade_traits::AccountId;
use std::collections::{btree_map::Entry, BTreeMap};
use subxt::{backend::legacy::rpc_methods::Bytes, rpc_params, tx::DynamicPayload};

/// A request's dry run and, unless the contract refused that, its transaction.
struct InFlight {
    dry_run: Outcome,
    /// The transaction, and why the node would not have it.
    sent: Option<(Transaction, Option<Fault>)>,
}

/// Lifts a failure of the connection out of one request's result.
fn apart_from_connection<T>(
    result: Result<T, ChainError>,
) -> Result<Result<T, ChainError>, ChainError> {
    match result {
        Err(error) if error.is_connection() => Err(error),
        result => Ok(result),
    }
}

impl Node {
    pub(super) fn estimate(
        &self,
        origin: AccountId,
        raw: &RawCall,
    ) -> Result<Estimate, ChainError> {
        let (function, arguments) = dry_run::invocation(origin, raw);
        let answer =
            self.link.wait(self.rpc.state_call(function, Some(&arguments), self.viewpoint))?;
        let estimate = Estimate::read(&answer).map_err(|error| self.link.failure(error))?;
        estimate.or_else(|error| {
            Err(describe(error, &self.runtime()?.metadata).of(Address(origin), Some(raw)))
        })
    }

    /// Whether some code has been uploaded.
    pub fn has_code(&self, hash: [u8; 32]) -> Result<bool, ChainError> {
        Ok(self.storage::<()>(None, "Contracts", "CodeInfoOf", Some(hash.into()))?.is_some())
    }

    /// Why the chain would not take some code from anyone, if so.
    pub fn objection_to(&self, code: &[u8]) -> Result<Option<String>, ChainError> {
        // Nobody, with no limit on the deposit, and the first kind of determinism: enforced.
        let arguments = ([0u8; 32], code, None::<()>, 0u8).encode();
        let asking = self.rpc.state_call("ContractsApi_upload_code", Some(&arguments), None);
        let [1, error @ ..] = &self.link.wait(asking)?[..] else { return Ok(None) };
        // The pallet checks the code before it asks for the deposit.
        let fault = describe(error, &self.runtime()?.metadata);
        Ok((fault.cause != Cause::Funds).then_some(fault.reason))
    }

    /// Sends requests that do not depend on each other, and then waits for their blocks. The
    /// first failure of the connection ends it all, so that it costs one time limit.
    pub fn submit_each(
        &mut self,
        requests: &[(&Signer, &RawCall)],
    ) -> Result<Vec<Result<Outcome, ChainError>>, ChainError> {
        let sent = self.send_each(requests)?;
        let conclude = |(sent, (signer, raw)): (Result<_, _>, &(&Signer, &RawCall))| {
            apart_from_connection(sent.and_then(|sent| self.await_request(signer, raw, sent)))
        };
        sent.into_iter().zip(requests).map(conclude).collect()
    }

    /// Like [`submit_each`](Self::submit_each), but it gives the dry runs and waits for no block.
    pub fn post_each(
        &mut self,
        requests: &[(&Signer, &RawCall)],
    ) -> Result<Vec<Result<Outcome, ChainError>>, ChainError> {
        let taken =
            |(sent, (signer, raw)): (Result<InFlight, _>, &(&Signer, &RawCall))| match sent? {
                InFlight { sent: Some((_, Some(fault))), .. } => {
                    Err(fault.of(Address(signer.account()), Some(raw)))
                }
                InFlight { dry_run, .. } => Ok(dry_run),
            };
        Ok(self.send_each(requests)?.into_iter().zip(requests).map(taken).collect())
    }

    fn send_each(
        &mut self,
        requests: &[(&Signer, &RawCall)],
    ) -> Result<Vec<Result<InFlight, ChainError>>, ChainError> {
        let mut nonces = BTreeMap::new();
        let mut sent = Vec::new();
        for (signer, raw) in requests {
            let nonce = match nonces.entry(signer.account()) {
                Entry::Vacant(first) => first.insert(self.next_nonce(signer.account())?),
                Entry::Occupied(known) => known.into_mut(),
            };
            sent.push(apart_from_connection(self.send_request(signer, raw, nonce))?);
        }
        Ok(sent)
    }

    /// Dry-runs a request, and sends it unless the contract would refuse. The nonce moves
    /// on if the node takes it.
    fn send_request(
        &mut self,
        signer: &Signer,
        raw: &RawCall,
        nonce: &mut u64,
    ) -> Result<InFlight, ChainError> {
        let estimate = self.estimate(signer.account(), raw)?;
        if estimate.outcome.reverted {
            return Ok(InFlight { dry_run: estimate.outcome, sent: None });
        }
        let payload = self.payload(signer.account(), raw, &estimate)?;
        let transaction = self.sign(signer, &payload, *nonce)?;
        let refusal = self.broadcast(&transaction)?;
        *nonce += u64::from(refusal.is_none());
        Ok(InFlight { dry_run: estimate.outcome, sent: Some((transaction, refusal)) })
    }

    /// Dry-runs a call, and signs it unless the contract would refuse.
    pub fn sign_call(
        &mut self,
        signer: &Signer,
        call: &AnyCall,
    ) -> Result<(Transaction, Outcome), ChainError> {
        let estimate = self.estimate(signer.account(), &call.raw)?;
        let dry_run = call.check(estimate.outcome.clone())?;
        let payload = self.payload(signer.account(), &call.raw, &estimate)?;
        Ok((self.sign(signer, &payload, self.next_nonce(signer.account())?)?, dry_run))
    }

    /// Waits for the block of a request that was sent.
    fn await_request(
        &self,
        signer: &Signer,
        raw: &RawCall,
        InFlight { dry_run, sent }: InFlight,
    ) -> Result<Outcome, ChainError> {
        let Some((transaction, refusal)) = sent else {
            return Ok(dry_run);
        };
        let again = std::slice::from_ref(&transaction);
        let fate = self.conclude(&transaction, refusal, self.rigour(raw.value() > 0), again)?;
        self.outcome(signer.account(), raw, dry_run, fate)
    }

    /// What came of a request, from its dry run and the fate of its transaction.
    pub(super) fn outcome(
        &self,
        origin: AccountId,
        raw: &RawCall,
        dry_run: Outcome,
        fate: TxOutcome,
    ) -> Result<Outcome, ChainError> {
        match fate {
            Ok(Landing { events: Some(events), fee, .. }) => Ok(Outcome { events, fee, ..dry_run }),
            Ok(Landing { block, .. }) => {
                Err(self.link.failure(format!("it has pruned block {block}")))
            }
            Err(fault) => self.explain(origin, raw, fault),
        }
    }

    /// Why a request came to nothing. A block does not hold a contract's reason, but a new dry run may.
    pub fn explain(
        &self,
        origin: AccountId,
        raw: &RawCall,
        fault: Fault,
    ) -> Result<Outcome, ChainError> {
        match self.estimate(origin, raw) {
            Ok(Estimate { outcome, .. }) if outcome.reverted => Ok(outcome),
            _ => Err(fault.of(Address(origin), Some(raw))),
        }
    }

    pub(super) fn payload(
        &mut self,
        origin: AccountId,
        raw: &RawCall,
        estimate: &Estimate,
    ) -> Result<DynamicPayload, ChainError> {
        let Weight { ref_time, proof_size } = estimate.weight_limit();
        let deposits = self.runtimes.latest().deposits();
        let limit = estimate.deposit_limit(deposits, self.balance(origin)?, raw.value());
        let limit = limit.ok_or(ChainError::CannotAfford(Address(origin)))?;
        Ok(calls::contract(raw, (ref_time, proof_size), limit))
    }

    /// Up to `count` of the keys in a contract's own storage that `read` makes something of.
    pub fn find_keys<T>(
        &self,
        contract: AccountId,
        count: usize,
        read: &dyn Fn(&[u8]) -> Option<T>,
    ) -> Result<Vec<T>, ChainError> {
        /// A key is stored behind so many bytes of its hash.
        const HASH_BYTES: usize = 16;
        let trie: Option<Vec<u8>> =
            self.storage(None, "Contracts", "ContractInfoOf", Some(contract))?;
        let trie = Bytes([&b":child_storage:default:"[..], &trie.unwrap_or_default()].concat());
        let mut found = Vec::new();
        let mut last = None;
        while found.len() < count {
            let page = self
                .socket
                .request("childstate_getKeysPaged", rpc_params![&trie, "0x", 1_000, &last]);
            let mut keys: Vec<Bytes> = self.link.try_wait(page)?.unwrap_or_default();
            found.extend(keys.iter().filter_map(|key| read(key.get(HASH_BYTES..)?)));
            last = keys.pop();
            if last.is_none() {
                break;
            }
        }
        Ok(found)
    }
}
