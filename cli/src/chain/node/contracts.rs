//! Dry runs and transactions of `pallet-contracts`.

use super::{events::describe, Node};
use crate::chain::{runtime::calls, Address, Chain, ChainError, Outcome, Request, Signer};
use ink::scale::Encode;
use inkade_core::{
    call::AnyCall,
    dry_run::{self, Estimate, Weight},
    error::{Cause, Fault},
    transaction::{Fate, Landing, Transaction},
};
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
        request: &Request,
    ) -> Result<Estimate, ChainError> {
        let (function, arguments) = dry_run::invocation(origin, request);
        let answer =
            self.link.wait(self.rpc.state_call(function, Some(&arguments), self.viewpoint))?;
        let estimate = Estimate::read(&answer).map_err(|error| self.link.failure(error))?;
        estimate.or_else(|error| {
            Err(describe(error, &self.runtime()?.metadata).of(Address(origin), Some(request)))
        })
    }

    /// Whether some code has been uploaded.
    pub(crate) fn has_code(&self, hash: [u8; 32]) -> Result<bool, ChainError> {
        Ok(self.storage::<()>(None, "Contracts", "CodeInfoOf", Some(hash.into()))?.is_some())
    }

    /// Why the chain would not take some code from anyone, if so.
    pub(crate) fn objection_to(&self, code: &[u8]) -> Result<Option<String>, ChainError> {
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
    pub(crate) fn submit_each(
        &mut self,
        requests: &[(&Signer, &Request)],
    ) -> Result<Vec<Result<Outcome, ChainError>>, ChainError> {
        let sent = self.send_each(requests)?;
        let conclude = |(sent, (signer, request)): (Result<_, _>, &(&Signer, &Request))| {
            apart_from_connection(sent.and_then(|sent| self.await_request(signer, request, sent)))
        };
        sent.into_iter().zip(requests).map(conclude).collect()
    }

    /// Like [`submit_each`](Self::submit_each), but it gives the dry runs and waits for no block.
    pub(crate) fn post_each(
        &mut self,
        requests: &[(&Signer, &Request)],
    ) -> Result<Vec<Result<Outcome, ChainError>>, ChainError> {
        let taken =
            |(sent, (signer, request)): (Result<InFlight, _>, &(&Signer, &Request))| match sent? {
                InFlight { sent: Some((_, Some(fault))), .. } => {
                    Err(fault.of(Address(signer.account()), Some(request)))
                }
                InFlight { dry_run, .. } => Ok(dry_run),
            };
        Ok(self.send_each(requests)?.into_iter().zip(requests).map(taken).collect())
    }

    fn send_each(
        &mut self,
        requests: &[(&Signer, &Request)],
    ) -> Result<Vec<Result<InFlight, ChainError>>, ChainError> {
        let mut nonces = BTreeMap::new();
        let mut sent = Vec::new();
        for (signer, request) in requests {
            let nonce = match nonces.entry(signer.account()) {
                Entry::Vacant(first) => first.insert(self.next_nonce(signer.account())?),
                Entry::Occupied(known) => known.into_mut(),
            };
            sent.push(apart_from_connection(self.send_request(signer, request, nonce))?);
        }
        Ok(sent)
    }

    /// Dry-runs a request, and sends it unless the contract would refuse. The nonce moves
    /// on if the node takes it.
    fn send_request(
        &mut self,
        signer: &Signer,
        request: &Request,
        nonce: &mut u64,
    ) -> Result<InFlight, ChainError> {
        let estimate = self.estimate(signer.account(), request)?;
        if estimate.outcome.reverted {
            return Ok(InFlight { dry_run: estimate.outcome, sent: None });
        }
        let payload = self.payload(signer.account(), request, &estimate)?;
        let transaction = self.sign(signer, &payload, *nonce)?;
        let refusal = self.broadcast(&transaction)?;
        *nonce += u64::from(refusal.is_none());
        Ok(InFlight { dry_run: estimate.outcome, sent: Some((transaction, refusal)) })
    }

    /// Dry-runs a call, and signs it unless the contract would refuse.
    pub(crate) fn sign_call(
        &mut self,
        signer: &Signer,
        call: &AnyCall,
    ) -> Result<(Transaction, Outcome), ChainError> {
        let estimate = self.estimate(signer.account(), &call.request)?;
        let dry_run = call.check(estimate.outcome.clone())?;
        let payload = self.payload(signer.account(), &call.request, &estimate)?;
        Ok((self.sign(signer, &payload, self.next_nonce(signer.account())?)?, dry_run))
    }

    /// Waits for the block of a request that was sent.
    fn await_request(
        &self,
        signer: &Signer,
        request: &Request,
        InFlight { dry_run, sent }: InFlight,
    ) -> Result<Outcome, ChainError> {
        let Some((transaction, refusal)) = sent else {
            return Ok(dry_run);
        };
        let again = std::slice::from_ref(&transaction);
        let fate = self.conclude(&transaction, refusal, self.rigour(request.value() > 0), again)?;
        self.outcome(signer.account(), request, dry_run, fate)
    }

    /// What came of a request, from its dry run and the fate of its transaction.
    pub(super) fn outcome(
        &self,
        origin: AccountId,
        request: &Request,
        dry_run: Outcome,
        fate: Fate,
    ) -> Result<Outcome, ChainError> {
        match fate {
            Ok(Landing { events: Some(events), fee, .. }) => Ok(Outcome { events, fee, ..dry_run }),
            Ok(Landing { block, .. }) => {
                Err(self.link.failure(format!("it has pruned block {block}")))
            }
            Err(fault) => self.explain(origin, request, fault),
        }
    }

    /// Why a request came to nothing. A block does not hold a contract's reason, but a new dry run may.
    pub(crate) fn explain(
        &self,
        origin: AccountId,
        request: &Request,
        fault: Fault,
    ) -> Result<Outcome, ChainError> {
        match self.estimate(origin, request) {
            Ok(Estimate { outcome, .. }) if outcome.reverted => Ok(outcome),
            _ => Err(fault.of(Address(origin), Some(request))),
        }
    }

    pub(super) fn payload(
        &mut self,
        origin: AccountId,
        request: &Request,
        estimate: &Estimate,
    ) -> Result<DynamicPayload, ChainError> {
        let Weight { ref_time, proof_size } = estimate.weight_limit();
        let deposits = self.runtimes.latest().deposits();
        let limit = estimate.deposit_limit(deposits, self.balance(origin)?, request.value());
        let limit = limit.ok_or(ChainError::CannotAfford(Address(origin)))?;
        Ok(calls::contract(request, (ref_time, proof_size), limit))
    }

    /// Up to `count` of the keys in a contract's own storage that `read` makes something of.
    pub(crate) fn find_keys<T>(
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
