//! Finding out what became of a transaction.
//!
//! A transaction is valid for a fixed span of blocks, so its outcome is always to be found by
//! reading those, in this run or a later one. A stake is given up only on the word of final blocks:
//! whoever hears that may sign it anew, and a fork must not then bring back the first.

use super::{Head, Heads, Inclusion, Node, Refusal};
use crate::{
    error::{Cause, ChainError, Fault, EXPIRED},
    transaction::{Landing, Transaction, TxOutcome},
};
use inkade_traits::BlockNumber;
use std::{slice, time::Duration};

type Result<T> = std::result::Result<T, ChainError>;

/// The pauses between looks for a transaction grow from the first to the second, in milliseconds.
const PAUSES: [u64; 2] = [10, 100];
/// After how many milliseconds a transaction that no block has is sent again.
const RESEND_AFTER: u64 = 5_000;
/// Finality is waited for so many times as long as a block is.
const FINALITY_TIMEOUTS: u64 = 4;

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

/// What needs the word of a final block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rigour {
    /// Nothing. A clock may be running, and a second try moves no money.
    None,
    /// That the transaction did nothing.
    Failure,
    /// Its landing too.
    All,
}

impl Rigour {
    /// What a transaction needs, by whether it can put money in.
    pub fn of(node: &impl Node, is_stake: bool) -> Self {
        match (node.awaits_finality(), is_stake) {
            (true, _) => Self::All,
            (_, true) => Self::Failure,
            _ => Self::None,
        }
    }
}

/// How far the search for a transaction has come.
#[derive(Default)]
struct Trail {
    /// The heads at the last look.
    heads: Option<Heads>,
    /// The transaction is in no block up to this one.
    clear: Option<Head>,
    /// Whether a block that is not final has it.
    is_included: bool,
    /// Whether all that is missing is finality.
    is_decided: bool,
    /// Whether a fork may have dropped it since the last look.
    is_shaken: bool,
}

/// What some blocks say of a transaction.
enum Search {
    Found(BlockNumber, TxOutcome),
    Absent,
    /// It is in none of the others, and the node no longer has the transactions of this block.
    Pruned(BlockNumber),
}

/// A transaction's outcome, if the blocks so far have settled it.
pub async fn find(
    node: &impl Node,
    transaction: &Transaction,
    rigour: Rigour,
) -> Result<Option<TxOutcome>> {
    look(node, transaction, rigour, &mut Trail::default()).await
}

/// Hands a transaction to the node, and tells why if the node will not have it.
pub async fn broadcast(node: &impl Node, transaction: &Transaction) -> Result<Option<Fault>> {
    fault_of(transaction, node.broadcast(&transaction.extrinsic).await)
}

/// Why a node will not have a transaction, by its answer to that.
pub fn fault_of(
    transaction: &Transaction,
    answer: Result<Option<Refusal>>,
) -> Result<Option<Fault>> {
    let Some(Refusal { code, message, detail }) =
        answer.map_err(|error| transaction.unconfirmed(error))?
    else {
        return Ok(None);
    };
    let known = INVALIDITIES.iter().find(|(start, _)| detail.starts_with(start));
    let reason = if detail.is_empty() { message } else { format!("{message}: {detail}") };
    let cause = match code {
        BANNED | ALREADY_IMPORTED => return Ok(None),
        PRIORITY_TOO_LOW => Cause::Contested,
        INVALID => known.map_or(Cause::Other, |(_, cause)| *cause),
        _ => return Err(transaction.unconfirmed(format!("the node failed to take it: {reason}"))),
    };
    Ok(Some(Fault { cause, reason }))
}

/// Sends a transaction, for the first time or again, and waits for its outcome.
pub async fn deliver(
    node: &impl Node,
    transaction: &Transaction,
    rigour: Rigour,
) -> Result<TxOutcome> {
    node.record(transaction, true);
    let refusal = broadcast(node, transaction).await?;
    conclude(node, transaction, refusal, rigour, slice::from_ref(transaction)).await
}

/// Sends again, in order, each of some [recorded](Node::record) transactions that no block has.
/// One may rest on those before it, as a stake does on the drawing of its money.
pub async fn restore(node: &impl Node, transactions: &[Transaction]) -> Result<()> {
    for transaction in transactions {
        let outcome = match find(node, transaction, Rigour::None).await? {
            Some(outcome) => outcome,
            None => deliver(node, transaction, Rigour::None).await?,
        };
        node.record(transaction, outcome.is_ok_and(|landing| !landing.is_final));
    }
    Ok(())
}

/// Waits for the outcome of a transaction that the node has taken or refused. A node also refuses
/// what it has included, so only the blocks can tell. Meanwhile it keeps `again` in the pool.
pub async fn conclude(
    node: &impl Node,
    transaction: &Transaction,
    refusal: Option<Fault>,
    rigour: Rigour,
    again: &[Transaction],
) -> Result<TxOutcome> {
    let unconfirmed = |error| transaction.unconfirmed(error);
    let refusal = lasting(node, transaction, refusal).await.map_err(unconfirmed)?;
    let (started, mut sent_at) = (node.elapsed(), node.elapsed());
    // It grows as blocks turn out to be slow.
    let limit = |times: u64| node.timeout().unwrap_or(u64::MAX).saturating_mul(times);
    let mut times = 1;
    let mut trail = Trail::default();
    let mut pause = PAUSES[0];
    while node.elapsed() - started < limit(times) {
        let outcome = look(node, transaction, rigour, &mut trail).await.map_err(unconfirmed)?;
        // A node that is behind refuses what others may still include.
        let is_abreast = trail.heads.is_some_and(|it| it.best.number >= transaction.signed_at);
        let refused = refusal.clone().filter(|_| is_abreast && !trail.is_included).map(Err);
        if let Some(outcome) = outcome.or(refused) {
            node.record(transaction, outcome.as_ref().is_ok_and(|landing| !landing.is_final));
            return Ok(outcome);
        }
        let is_overdue = !trail.is_decided && node.elapsed() - sent_at >= RESEND_AFTER;
        if std::mem::take(&mut trail.is_shaken) || is_overdue {
            sent_at = node.elapsed();
            for transaction in again {
                broadcast(node, transaction).await?;
            }
        }
        if trail.is_decided {
            times = FINALITY_TIMEOUTS;
        }
        node.pause(pause).await;
        pause = PAUSES[1].min(2 * pause);
    }
    let limit = humantime::format_duration(Duration::from_millis(limit(times)));
    Err(transaction.unconfirmed(match trail.is_decided {
        true => format!("its outcome has not become final within {limit}"),
        false => format!("no block has included it within {limit}"),
    }))
}

/// A refusal, unless it is for the timing: a lost nonce or a new runtime may go with a fork.
async fn lasting(
    node: &impl Node,
    transaction: &Transaction,
    refusal: Option<Fault>,
) -> Result<Option<Fault>> {
    let Some(fault) = refusal.filter(|it| !matches!(it.cause, Cause::Outdated | Cause::Contested))
    else {
        return Ok(None);
    };
    let version = node.spec_version(node.heads().await?.best).await?;
    Ok(Some(fault).filter(|_| !transaction.is_before(version)))
}

/// Reads the blocks that are new since the last look, or all of them after a fork.
async fn look(
    node: &impl Node,
    transaction: &Transaction,
    rigour: Rigour,
    trail: &mut Trail,
) -> Result<Option<TxOutcome>> {
    let heads @ Heads { best, settled } = node.heads().await?;
    if trail.heads.replace(heads) == Some(heads) {
        return Ok(None);
    }
    if let Some(clear) = trail.clear {
        if node.block_hash(clear.number).await? != Some(clear.hash) {
            (trail.clear, trail.is_shaken) = (None, true);
        }
    }
    // An account that is emptied forgets its nonce, so only an equal one shows that it is unused.
    let nonce = node.nonce_after(best, transaction.signer.0).await?;
    if nonce != Some(transaction.nonce) {
        let after = trail.clear.map_or(0, |clear| clear.number);
        if let Search::Found(block, outcome) =
            search(node, transaction, after, best, settled).await?
        {
            (trail.is_included, trail.is_decided) = (true, true);
            let must_be_final =
                rigour == Rigour::All || rigour == Rigour::Failure && outcome.is_err();
            return Ok((block <= settled.number || !must_be_final).then_some(outcome));
        }
    }
    trail.is_shaken |= std::mem::take(&mut trail.is_included);
    trail.clear = Some(best);
    trail.is_decided = obstacle(node, transaction, best, nonce).await?.is_some();
    if !trail.is_decided {
        return Ok(None);
    }
    let judge = if rigour == Rigour::None { best } else { settled };
    let nonce = node.nonce_after(judge, transaction.signer.0).await?;
    let Some(reason) = obstacle(node, transaction, judge, nonce).await? else { return Ok(None) };
    // A fork may have come between two of the earlier reads.
    Ok(Some(match search(node, transaction, 0, judge, settled).await? {
        Search::Found(_, outcome) => outcome,
        Search::Pruned(block) if nonce != Some(transaction.nonce) => {
            Ok(Landing { block, is_final: true, events: None, fee: None })
        }
        _ => Err(Fault { cause: Cause::Outdated, reason: reason.into() }),
    }))
}

/// Why no block after this one, in which the signer has this nonce, can include a transaction.
async fn obstacle(
    node: &impl Node,
    transaction: &Transaction,
    block: Head,
    nonce: Option<u64>,
) -> Result<Option<&'static str>> {
    Ok(if block.number < transaction.signed_at {
        None
    } else if nonce > Some(transaction.nonce) {
        Some("another transaction took its nonce")
    } else if block.number >= transaction.last_block() {
        Some(EXPIRED)
    } else {
        let is_outlived = transaction.is_before(node.spec_version(block).await?);
        is_outlived.then_some("the chain was upgraded before any block included the transaction")
    })
}

/// Looks for a transaction in the best chain, from `newest` down to the block that follows `after`.
async fn search(
    node: &impl Node,
    transaction: &Transaction,
    after: BlockNumber,
    newest: Head,
    settled: Head,
) -> Result<Search> {
    let mut so_far = Search::Absent;
    let blocks = after.max(transaction.signed_at) + 1..=newest.number.min(transaction.last_block());
    for number in blocks.rev() {
        let inclusion = match node.block_hash(number).await? {
            Some(hash) => node.find(Head { number, hash }, &transaction.extrinsic).await?,
            // A node that has synced in haste lacks old blocks.
            None if number <= settled.number => Inclusion::Pruned,
            // A fork can leave the best chain shorter.
            None => Inclusion::Absent,
        };
        let landing = |events, fee| Landing {
            block: number,
            is_final: number <= settled.number,
            events,
            fee,
        };
        match inclusion {
            Inclusion::Absent => {}
            Inclusion::Pruned => so_far = Search::Pruned(number),
            Inclusion::Untold => return Ok(Search::Found(number, Ok(landing(None, None)))),
            Inclusion::Succeeded(events, fee) => {
                return Ok(Search::Found(number, Ok(landing(Some(events), fee))))
            }
            Inclusion::Failed(fault) => return Ok(Search::Found(number, Err(fault))),
        }
    }
    Ok(so_far)
}
