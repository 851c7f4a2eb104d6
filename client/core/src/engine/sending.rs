//! From a call to a transaction, and from its outcome back to the call's.

use super::{
    outcome::{broadcast, conclude, deliver, Rigour},
    Head, Heads, Key, Node, Payload,
};
use crate::{
    address::Address,
    call::{Outcome, RawCall},
    dry_run::Estimate,
    error::{Cause, ChainError, Fault},
    transaction::{anchor, was_overtaken, Landing, Transaction, TxOutcome, ATTEMPTS, LIFETIME},
};
use inkade_traits::{AccountId, Timestamp};

type Result<T> = std::result::Result<T, ChainError>;

/// How many times as long a transaction is valid if a person has to sign it.
const SLOWER: u32 = 4;

/// Signs a transaction, with this nonce or else the key's next.
pub async fn sign<N: Node>(
    node: &N,
    key: &N::Key,
    payload: Payload<'_>,
    nonce: Option<u64>,
) -> Result<Transaction> {
    let nonce = match nonce {
        Some(nonce) => nonce,
        None => node.next_nonce(key.account()).await?,
    };
    let Heads { best, settled } = node.heads().await?;
    let number = anchor(best.number, settled.number);
    let hash =
        if number == settled.number { Some(settled.hash) } else { node.block_hash(number).await? };
    let hash = hash.ok_or_else(|| ChainError::Node(format!("the node has no block {number}")))?;
    let lifetime = if key.is_prompted() { SLOWER * LIFETIME } else { LIFETIME };
    let (extrinsic, version) =
        node.sign(key, payload, nonce, Head { number, hash }, lifetime).await?;
    let signer = Address(key.account());
    Ok(Transaction {
        extrinsic,
        signed_at: number,
        lifetime,
        signer,
        nonce,
        spec_version: Some(version),
    })
}

/// A call with the limits that its dry run calls for.
pub async fn payload<'a>(
    node: &impl Node,
    origin: AccountId,
    call: &'a RawCall,
    estimate: &Estimate,
) -> Result<Payload<'a>> {
    let (deposits, balance) = (node.prices().await?.deposits, node.balance(origin).await?);
    let deposit = estimate.deposit_limit(deposits, balance, call.value());
    let deposit = deposit.ok_or(ChainError::CannotAfford(Address(origin)))?;
    Ok(Payload::Contract(call, estimate.weight_limit(), deposit))
}

/// Signs and sends, and signs anew when another transaction takes the nonce. A person is not asked
/// a second time unawares.
async fn transact<N: Node>(
    node: &N,
    key: &N::Key,
    payload: Payload<'_>,
    is_stake: bool,
) -> Result<TxOutcome> {
    let mut attempts = 1..=ATTEMPTS;
    loop {
        let transaction = sign(node, key, payload, None).await?;
        let outcome = deliver(node, &transaction, Rigour::of(node, is_stake)).await?;
        if !was_overtaken(&outcome) || key.is_prompted() || attempts.next() == Some(ATTEMPTS) {
            return Ok(outcome);
        }
    }
}

/// Sends something other than a contract's call, with no note of it.
pub async fn send<N: Node>(node: &N, key: &N::Key, payload: Payload<'_>) -> Result<()> {
    let outcome = transact(node, key, payload, matches!(payload, Payload::Transfer(..))).await?;
    outcome.map(drop).map_err(|fault| fault.of(Address(key.account()), None))
}

/// [`Sender::submit`](super::Sender::submit) on a node: it sends a call unless its dry run is refused.
pub async fn submit<N: Node>(node: &N, key: &N::Key, call: &RawCall) -> Result<Outcome> {
    let estimate = node.estimate(key.account(), call).await?;
    if estimate.outcome.reverted {
        return Ok(estimate.outcome);
    }
    let payload = payload(node, key.account(), call, &estimate).await?;
    let outcome = transact(node, key, payload, call.value() > 0).await?;
    result(node, key.account(), call, estimate.outcome, outcome).await
}

/// [`Sender::catch_up`](super::Sender::catch_up) on a node. One that makes no block while idle
/// needs a transaction for it.
pub async fn catch_up<N: Node>(node: &N, key: &N::Key, time: Timestamp) -> Result<()> {
    if node.block_time().await? < time && time <= node.now().await? {
        send(node, key, Payload::Nothing).await?;
    }
    Ok(())
}

/// What came of a call, from its dry run and the outcome of its transaction.
pub async fn result(
    node: &impl Node,
    origin: AccountId,
    call: &RawCall,
    dry_run: Outcome,
    outcome: TxOutcome,
) -> Result<Outcome> {
    match outcome {
        Ok(Landing { events: Some(events), fee, .. }) => Ok(Outcome { events, fee, ..dry_run }),
        Ok(Landing { block, .. }) => {
            Err(ChainError::Node(format!("the node has pruned block {block}")))
        }
        Err(fault) => explain(node, origin, call, fault).await,
    }
}

/// Why a call came to nothing. A block does not hold a contract's reason, but a new dry run may.
pub async fn explain(
    node: &impl Node,
    origin: AccountId,
    call: &RawCall,
    fault: Fault,
) -> Result<Outcome> {
    match node.dry_run(origin, call).await {
        Ok(outcome) if outcome.reverted => Ok(outcome),
        _ => Err(fault.of(Address(origin), Some(call))),
    }
}

/// Uses up a transaction's nonce, so that it lands now or never, and tells which.
pub async fn void<N: Node>(
    node: &N,
    key: &N::Key,
    transaction: &Transaction,
    rigour: Rigour,
) -> Result<TxOutcome> {
    let mut stopgaps = Vec::new();
    // A gap before its nonce would keep both waiting.
    for nonce in node.next_nonce(key.account()).await?.min(transaction.nonce)..=transaction.nonce {
        let stopgap = sign(node, key, Payload::Nothing, Some(nonce)).await?;
        let refusal = broadcast(node, &stopgap).await?;
        // A signer that cannot pay for nothing cannot pay for the transaction either.
        if refusal.as_ref().is_some_and(|fault| fault.cause == Cause::Funds) {
            return conclude(node, transaction, refusal, rigour, &[]).await;
        }
        stopgaps.push(stopgap);
    }
    conclude(node, transaction, None, rigour, &stopgaps).await
}
