//! Changing some of a contract's settings, where the contract takes them only all at once.
//!
//! The others are read from the chain, and must not undo a change that lands meanwhile. Only the
//! owner can make one, so a change is signed with the nonce that was next before the reading:
//! whatever else the owner sends uses that nonce up, and then this change is made anew.

use super::{
    outbox::Signed,
    outcome::{deliver, Rigour},
    Key, Node, Reader,
};
use crate::{
    address::Address,
    call::AnyCall,
    contracts::{game, manager},
    transaction::{was_overtaken, ATTEMPTS},
};
use anyhow::{ensure, Result};
use inkade_table::{Game, Settings};
use inkade_traits::{AccountId, Balance};

/// The pause between looks at the owner's nonce, in milliseconds.
const PAUSE: u64 = 100;

/// New values for some settings. `None` leaves one as it is.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "they are the settings of each contract's `configure`")]
pub enum Change {
    Game {
        contract: AccountId,
        fee_account: Option<AccountId>,
        fee_bps: Option<u16>,
        lobby_seconds: Option<u32>,
        grace_seconds: Option<u32>,
        paused: Option<bool>,
    },
    Manager {
        contract: AccountId,
        daily_cap: Option<u64>,
        min_deposit: Option<Balance>,
    },
}

impl Change {
    async fn call(self, chain: &impl Reader) -> Result<AnyCall> {
        Ok(match self {
            Self::Game { contract, fee_account, fee_bps, lobby_seconds, grace_seconds, paused } => {
                let old = chain.view(game(contract).config()).await?.settings;
                AnyCall::new(game(contract).configure(Settings {
                    fee_account: fee_account.unwrap_or(old.fee_account),
                    fee_bps: fee_bps.unwrap_or(old.fee_bps),
                    lobby_seconds: lobby_seconds.unwrap_or(old.lobby_seconds),
                    grace_seconds: grace_seconds.unwrap_or(old.grace_seconds),
                    paused: paused.unwrap_or(old.paused),
                }))
            }
            Self::Manager { contract, daily_cap, min_deposit } => {
                let old = chain.view(manager(contract).config()).await?;
                AnyCall::new(manager(contract).configure(
                    daily_cap.unwrap_or(old.daily_cap),
                    min_deposit.unwrap_or(old.min_deposit),
                ))
            }
        })
    }

    /// Signs it, once all that the owner has sent is in a block.
    pub async fn sign<N: Node>(self, node: &N, owner: &N::Key) -> Result<Signed> {
        let (account, started) = (owner.account(), node.elapsed());
        loop {
            let nonce = node.nonce_after(node.heads().await?.best, account).await?.unwrap_or(0);
            if node.next_nonce(account).await? <= nonce {
                return Ok(Signed::call(node, owner, self.call(node).await?, Some(nonce)).await?);
            }
            ensure!(
                node.timeout().is_none_or(|timeout| node.elapsed() - started < timeout),
                "other transactions of {} still wait for a block, so nothing was changed",
                Address(account)
            );
            node.pause(PAUSE).await;
        }
    }

    /// Makes it, with no note of it.
    pub async fn send<N: Node>(self, node: &N, owner: &N::Key) -> Result<()> {
        let mut attempts = 1..=ATTEMPTS;
        loop {
            let signed = self.sign(node, owner).await?;
            let outcome = deliver(node, &signed.transaction, Rigour::of(node, false)).await?;
            if !was_overtaken(&outcome) || attempts.next() == Some(ATTEMPTS) {
                outcome.map_err(|fault| fault.of(Address(owner.account()), None))?;
                return Ok(());
            }
        }
    }
}
