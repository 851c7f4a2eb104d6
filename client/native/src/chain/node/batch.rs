//! Many calls at once, for those who serve many games.

use super::Node;
use crate::chain::{block_on, Host, Signer};
use inkade_core::{
    address::Address,
    call::{Outcome, RawCall},
    engine::{
        outcome::{broadcast, conclude, Rigour},
        sending, Node as _,
    },
    error::{ChainError, Fault},
    transaction::Transaction,
};
use std::collections::BTreeMap;

type Result<T> = std::result::Result<T, ChainError>;

/// A call's dry run and, unless the contract refused that, its transaction.
struct InFlight {
    dry_run: Outcome,
    /// The transaction, and why the node would not have it.
    sent: Option<(Transaction, Option<Fault>)>,
}

/// Lifts a failure of the connection out of one call's result.
fn apart_from_connection<T>(result: Result<T>) -> Result<Result<T>> {
    match result {
        Err(error) if error.is_connection() => Err(error),
        result => Ok(result),
    }
}

impl Node {
    /// Sends calls that do not depend on each other, and then waits for their blocks. The first
    /// failure of the connection ends it all, so that it costs one time limit.
    pub fn submit_each(&mut self, calls: &[(&Signer, &RawCall)]) -> Result<Vec<Result<Outcome>>> {
        let sent = self.send_each(calls)?;
        let node = &Host::new(self);
        let outcome = async |signer: &Signer, call: &RawCall, sent: Result<InFlight>| {
            let InFlight { dry_run, sent } = sent?;
            let Some((transaction, refusal)) = sent else { return Ok(dry_run) };
            let (rigour, again) =
                (Rigour::of(node, call.value() > 0), std::slice::from_ref(&transaction));
            let outcome = conclude(node, &transaction, refusal, rigour, again).await?;
            sending::result(node, signer.account(), call, dry_run, outcome).await
        };
        let each = calls.iter().zip(sent);
        each.map(|((signer, call), sent)| {
            apart_from_connection(block_on(outcome(signer, call, sent)))
        })
        .collect()
    }

    /// Like [`submit_each`](Self::submit_each), but it gives the dry runs and waits for no block.
    pub fn post_each(&mut self, calls: &[(&Signer, &RawCall)]) -> Result<Vec<Result<Outcome>>> {
        let taken = |(sent, (signer, call)): (Result<InFlight>, &(&Signer, &RawCall))| match sent? {
            InFlight { sent: Some((_, Some(fault))), .. } => {
                Err(fault.of(Address(signer.account()), Some(call)))
            }
            InFlight { dry_run, .. } => Ok(dry_run),
        };
        Ok(self.send_each(calls)?.into_iter().zip(calls).map(taken).collect())
    }

    /// Dry-runs each call, and sends it unless the contract would refuse.
    fn send_each(&mut self, calls: &[(&Signer, &RawCall)]) -> Result<Vec<Result<InFlight>>> {
        let node = &Host::new(self);
        let mut nonces = BTreeMap::new();
        let mut send = async |signer: &Signer, call: &RawCall| {
            let account = signer.account();
            let estimate = node.estimate(account, call).await?;
            if estimate.outcome.reverted {
                return Ok(InFlight { dry_run: estimate.outcome, sent: None });
            }
            let payload = sending::payload(node, account, call, &estimate).await?;
            let transaction =
                sending::sign(node, signer, payload, nonces.get(&account).copied()).await?;
            let refusal = broadcast(node, &transaction).await?;
            nonces.insert(account, transaction.nonce + u64::from(refusal.is_none()));
            Ok(InFlight { dry_run: estimate.outcome, sent: Some((transaction, refusal)) })
        };
        calls
            .iter()
            .map(|(signer, call)| apart_from_connection(block_on(send(signer, call))))
            .collect()
    }
}
