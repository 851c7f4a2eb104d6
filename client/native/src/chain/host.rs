//! Any chain as a host of the core's engine.

use super::{Chain, Signer};
use futures_util::FutureExt;
use inkade_core::{
    call::{Emitted, Outcome, RawCall},
    due::GameRef,
    engine::{Key, Reader, Sender},
    error::ChainError,
    float::Prices,
    index::Recalled,
};
use inkade_traits::{AccountId, Balance, BlockNumber, Timestamp};
use std::{
    cell::{RefCell, RefMut},
    future::Future,
};

/// Runs the engine. Each request of a [`Host`] blocks until it has its answer, so none ever yields.
pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    work.now_or_never().expect("a blocking host never yields")
}

/// A chain, lent to the engine.
pub struct Host<'a, C: ?Sized>(RefCell<&'a mut C>);

impl<'a, C: ?Sized> Host<'a, C> {
    pub fn new(chain: &'a mut C) -> Self {
        Self(RefCell::new(chain))
    }

    /// The chain, between two of the engine's requests.
    pub fn chain(&self) -> RefMut<'_, C> {
        RefMut::map(self.0.borrow_mut(), |chain| &mut **chain)
    }
}

impl Key for Signer {
    fn account(&self) -> AccountId {
        self.account()
    }
}

impl<C: Chain + ?Sized> Reader for Host<'_, C> {
    async fn now(&self) -> Result<Timestamp, ChainError> {
        self.chain().now()
    }

    async fn prices(&self) -> Result<Prices, ChainError> {
        self.chain().prices()
    }

    async fn balance(&self, account: AccountId) -> Result<Balance, ChainError> {
        self.chain().balance(account)
    }

    async fn dry_run(&self, origin: AccountId, call: &RawCall) -> Result<Outcome, ChainError> {
        self.chain().dry_run(origin, call)
    }

    async fn events_in(&self, block: BlockNumber) -> Result<Vec<Emitted>, ChainError> {
        self.chain().events_in(block)
    }

    async fn recall(&self, game_ref: GameRef, last: BlockNumber) -> Vec<Recalled> {
        self.chain().recall(game_ref, last)
    }
}

impl<C: Chain + ?Sized> Sender for Host<'_, C> {
    type Key = Signer;

    async fn submit(&self, key: &Signer, call: &RawCall) -> Result<Outcome, ChainError> {
        self.chain().submit(key, call)
    }

    async fn catch_up(&self, key: &Signer, time: Timestamp) -> Result<(), ChainError> {
        self.chain().catch_up(key, time)
    }
}
