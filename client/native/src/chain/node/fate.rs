//! Finding out what became of a transaction.
//!
//! A transaction is valid for a fixed span of blocks, so its fate is always to be found by reading
//! those, in this run or a later one. A stake is given up only on the word of final blocks: whoever
//! hears that may sign it anew, and a fork must not then bring back the first.

use super::{heads::{Head, Heads}, Node};
use inkade_core::{error::{ChainError, Cause, Fault}, transaction::{TxOutcome, Landing, Transaction, LIFETIME}};
use inkade_traits::BlockNumber;
use std::{ops::RangeInclusive, sync::atomic::Ordering, time::{Duration, Instant}};

/// The pauses between looks for a transaction grow from the first to the second.
pub(super) const PAUSES: [Duration; 2] = [Duration::from_millis(10), Duration::from_millis(100)];

/// Finality is waited for so many times as long as a block is.
const FINALITY_TIMEOUTS: u32 = 4;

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

impl Node {
    /// What a transaction needs, by whether it can put money in.
    pub fn rigour(&self, is_stake: bool) -> Rigour {
        match (self.awaits_finality, is_stake) {
            (true, _) => Rigour::All,
            (_, true) => Rigour::Failure,
            _ => Rigour::None,
        }
    }

    /// A transaction's fate, if the blocks so far have settled it.
    pub fn fate(
        &self,
        transaction: &Transaction,
        rigour: Rigour,
    ) -> Result<Option<TxOutcome>, ChainError> {
        self.look(transaction, rigour, &mut Trail::default())
    }

    /// Waits for the fate of a transaction that the node has taken or refused. A node also
    /// refuses what it has included, so only the blocks can tell. After a fork it sends `again`.
    pub(super) fn conclude(
        &self,
        transaction: &Transaction,
        refusal: Option<Fault>,
        rigour: Rigour,
        again: &[Transaction],
    ) -> Result<TxOutcome, ChainError> {
        let unconfirmed = |error| transaction.unconfirmed(error);
        let refusal = self.lasting(transaction, refusal).map_err(unconfirmed)?;
        let started = Instant::now();
        let mut limit = self.link.timeout;
        let mut trail = Trail::default();
        let mut pause = PAUSES[0];
        while started.elapsed() < limit {
            if let Some(fate) = self.look(transaction, rigour, &mut trail).map_err(unconfirmed)? {
                return Ok(fate);
            }
            // A node that is behind refuses what others may still include.
            let is_abreast = trail.heads.is_some_and(|it| it.best.number >= transaction.signed_at);
            if let Some(refusal) = refusal.clone().filter(|_| is_abreast && !trail.is_included) {
                return Ok(Err(refusal));
            }
            if std::mem::take(&mut trail.is_shaken) {
                again.iter().try_for_each(|transaction| self.broadcast(transaction).map(drop))?;
            }
            if trail.is_decided {
                limit = self.link.timeout.saturating_mul(FINALITY_TIMEOUTS);
            }
            std::thread::sleep(pause);
            pause = PAUSES[1].min(2 * pause);
        }
        let limit = humantime::format_duration(limit);
        Err(transaction.unconfirmed(match trail.is_decided {
            true => format!("its outcome has not become final within {limit}"),
            false => format!("no block has included it within {limit}"),
        }))
    }

    /// A refusal, unless it is for the timing: a lost nonce or a new runtime may go with a fork.
    fn lasting(
        &self,
        transaction: &Transaction,
        refusal: Option<Fault>,
    ) -> Result<Option<Fault>, ChainError> {
        Ok(match refusal {
            Some(Fault { cause: Cause::Outdated | Cause::Contested, .. }) | None => None,
            Some(_) if transaction.is_before(self.runtime()?.spec_version) => None,
            refusal => refusal,
        })
    }

    /// Reads the blocks that are new since the last look, or all of them after a fork.
    fn look(
        &self,
        transaction: &Transaction,
        rigour: Rigour,
        trail: &mut Trail,
    ) -> Result<Option<TxOutcome>, ChainError> {
        let heads @ Heads { best, settled } = self.heads()?;
        if trail.heads.replace(heads) == Some(heads) {
            return Ok(None);
        }
        if let Some(clear) = trail.clear {
            if self.block_hash(clear.number)? != Some(clear.hash) {
                (trail.clear, trail.is_shaken) = (None, true);
            }
        }
        let first = trail.clear.map_or(0, |clear| clear.number).max(transaction.signed_at) + 1;
        let last = transaction.signed_at.saturating_add(LIFETIME);
        if let Search::Found(block, fate) =
            self.search(transaction, first..=best.number.min(last), settled)?
        {
            (trail.is_included, trail.is_decided) = (true, true);
            let must_be_final = rigour == Rigour::All || rigour == Rigour::Failure && fate.is_err();
            return Ok((block <= settled.number || !must_be_final).then_some(fate));
        }
        trail.is_shaken |= std::mem::take(&mut trail.is_included);
        trail.clear = Some(best);
        trail.is_decided = self.obstacle(transaction, best)?.is_some();
        let judge = if rigour == Rigour::None { best } else { settled };
        let obstacle = if trail.is_decided { self.obstacle(transaction, judge)? } else { None };
        let Some(reason) = obstacle else { return Ok(None) };
        // A fork may have come between two of the earlier reads.
        let blocks = transaction.signed_at + 1..=judge.number.min(last);
        // An account that is emptied forgets its nonce, so only an equal one shows that it is unused.
        let is_unused = self.nonce_after(transaction, judge)? == Some(transaction.nonce);
        Ok(Some(match self.search(transaction, blocks, settled)? {
            Search::Found(_, fate) => fate,
            Search::Pruned(block) if !is_unused => {
                Ok(Landing { block, is_final: true, events: None, fee: None })
            }
            _ => Err(Fault { cause: Cause::Outdated, reason: reason.into() }),
        }))
    }

    /// Why no block after this one can include a transaction, if so.
    fn obstacle(
        &self,
        transaction: &Transaction,
        block: Head,
    ) -> Result<Option<&'static str>, ChainError> {
        Ok(if block.number < transaction.signed_at {
            None
        } else if self.nonce_after(transaction, block)? > Some(transaction.nonce) {
            Some("another transaction took its nonce")
        } else if block.number >= transaction.signed_at.saturating_add(LIFETIME) {
            Some("the transaction expired before any block included it")
        } else {
            let is_outlived = transaction.is_before(self.runtime_after(block.hash)?.spec_version);
            is_outlived
                .then_some("the chain was upgraded before any block included the transaction")
        })
    }

    /// The next nonce of a transaction's signer, if that account exists.
    fn nonce_after(
        &self,
        transaction: &Transaction,
        block: Head,
    ) -> Result<Option<u64>, ChainError> {
        let signer = Some(transaction.signer.0);
        Ok(self.storage::<u32>(Some(block.hash), "System", "Account", signer)?.map(u64::from))
    }

    /// Looks for a transaction in some blocks of the best chain.
    fn search(
        &self,
        transaction: &Transaction,
        blocks: RangeInclusive<BlockNumber>,
        settled: Head,
    ) -> Result<Search, ChainError> {
        let mut so_far = Search::Absent;
        for block in blocks {
            let Some(hash) = self.block_hash(block)? else {
                // A fork can leave the best chain shorter, and a node that has synced in haste lacks old blocks.
                so_far = if block <= settled.number { Search::Pruned(block) } else { so_far };
                continue;
            };
            let read = || {
                let body = self.link.wait(self.rpc.chain_get_block(Some(hash)))?;
                Ok(body.map(|body| body.block.extrinsics))
            };
            let Some(extrinsics) = self.body.get(hash, read)? else {
                so_far = Search::Pruned(block);
                continue;
            };
            let Some(index) = extrinsics.iter().position(|bytes| bytes.0 == transaction.extrinsic)
            else {
                continue;
            };
            self.last_landing.fetch_max(block, Ordering::Relaxed);
            let bare =
                Landing { block, is_final: block <= settled.number, events: None, fee: None };
            let fate = match self.read_events(hash, Some(index as u32))? {
                None => Ok(bare),
                Some(happened) => happened.failure.map_or(
                    Ok(Landing { events: Some(happened.events), fee: happened.fee, ..bare }),
                    Err,
                ),
            };
            return Ok(Search::Found(block, fate));
        }
        Ok(so_far)
    }
}
