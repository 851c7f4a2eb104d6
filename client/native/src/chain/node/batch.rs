//! Many calls at once, for those who serve many games.

use super::Node;
use crate::chain::{block_on, Chain, Host, Signer};
use inkade_core::{
    address::Address,
    call::{Outcome, RawCall},
    engine::{
        outcome::{conclude, fault_of, Rigour},
        sending, Payload,
    },
    error::{ChainError, Fault},
    transaction::Transaction,
};
use std::time::Instant;

type Result<T> = std::result::Result<T, ChainError>;

/// A call's dry run and, unless the contract refused that, its transaction.
struct InFlight {
    dry_run: Outcome,
    /// The transaction, and why the node would not have it.
    sent: Option<(Transaction, Option<Fault>)>,
}

/// A call with its limits unless the contract refused it, its dry run, and its signer's next nonce.
type Tried<'a> = (Option<Payload<'a>>, Outcome, u64);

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

    /// Dry-runs each call, and sends it unless the contract would refuse. The nonces are in their order.
    fn send_each(&mut self, calls: &[(&Signer, &RawCall)]) -> Result<Vec<Result<InFlight>>> {
        let asked_at = Instant::now();
        let tried = self.each(calls, |node, (signer, call)| {
            let account = signer.account();
            node.ahead(move |node| node.balance(account));
            node.ahead(|node| node.runtime());
            let (estimate, nonce) = node.estimate_with_nonce(account, call);
            let estimate = estimate?;
            let payload = (!estimate.outcome.reverted)
                .then(|| block_on(sending::payload(&Host::new(node), account, call, &estimate)));
            Ok((payload.transpose()?, estimate.outcome, nonce?))
        });
        let tried = tried.into_iter().map(apart_from_connection).collect::<Result<Vec<_>>>()?;
        let sign = |((signer, _), tried): (&(&Signer, _), Result<Tried>)| {
            let (payload, dry_run, next) = tried?;
            let Some(payload) = payload else { return Ok((dry_run, None)) };
            let nonce = self.nonces.take(signer.account(), next, asked_at);
            let signed = block_on(sending::sign(&Host::new(self), *signer, payload, Some(nonce)));
            let signed = signed.inspect_err(|_| self.nonces.settle(signer.account(), nonce, false));
            Ok((dry_run, Some(signed?)))
        };
        let signed: Vec<Result<_>> = calls.iter().zip(tried).map(sign).collect();
        let refusals = self.each(&signed, |node, signed| {
            let Ok((_, Some(transaction))) = signed else { return Ok(None) };
            let refusal = fault_of(transaction, node.broadcast(&transaction.extrinsic));
            node.nonces.settle(
                transaction.signer.0,
                transaction.nonce,
                matches!(refusal, Ok(None)),
            );
            refusal
        });
        let in_flight = |(signed, refusal): (Result<(_, Option<_>)>, Result<_>)| {
            let ((dry_run, transaction), refusal) = (signed?, refusal?);
            Ok(InFlight { dry_run, sent: transaction.map(|transaction| (transaction, refusal)) })
        };
        signed.into_iter().zip(refusals).map(in_flight).map(apart_from_connection).collect()
    }
}
