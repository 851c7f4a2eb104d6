//! How many transactions an account has sent.

use super::Node;
use crate::threads::lock;
use inkade_core::{
    address::{bytes, Address},
    error::ChainError,
};
use inkade_traits::AccountId;
use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard},
    time::{Duration, Instant},
};
use subxt::utils::{AccountId32, H256};

/// For how long a nonce is remembered after its transaction has reached the node.
const REMEMBERED: Duration = Duration::from_secs(120);

/// The nonces that the threads on one connection have taken, so that no two take the same. Each
/// has the time at which the node took its transaction, once it has.
#[derive(Default)]
pub(super) struct Nonces(Mutex<BTreeMap<(AccountId, u64), Option<Instant>>>);

impl Nonces {
    fn taken(&self) -> MutexGuard<'_, BTreeMap<(AccountId, u64), Option<Instant>>> {
        lock(&self.0)
    }

    /// Takes a nonce, given the node's next one and when that was asked for.
    pub fn take(&self, account: AccountId, mut nonce: u64, asked_at: Instant) -> u64 {
        let mut taken = self.taken();
        taken.retain(|_, sent_at| sent_at.is_none_or(|time| time.elapsed() < REMEMBERED));
        // If the node names one whose transaction it had by then, it has dropped that.
        let is_dropped = |sent_at: &Option<Instant>| sent_at.is_some_and(|time| time < asked_at);
        if !taken.get(&(account, nonce)).is_some_and(is_dropped) {
            nonce = (nonce..).find(|it| !taken.contains_key(&(account, *it))).unwrap_or(nonce);
        }
        taken.insert((account, nonce), None);
        nonce
    }

    /// Notes whether the node has a nonce's transaction. If not, the nonce is free again.
    pub fn settle(&self, account: AccountId, nonce: u64, is_sent: bool) {
        match is_sent {
            true => self.taken().insert((account, nonce), Some(Instant::now())),
            false => self.taken().remove(&(account, nonce)),
        };
    }
}

impl Node {
    /// An account's next nonce after a block, or else the best, if the account exists there.
    pub(super) fn nonce_after(
        &self,
        block: Option<H256>,
        account: AccountId,
    ) -> Result<Option<u64>, ChainError> {
        Ok(self.storage::<u32>(block, "System", "Account", Some(account))?.map(u64::from))
    }

    /// The nonce that follows an account's transactions in the pool.
    pub(super) fn next_nonce(&self, account: AccountId) -> Result<u64, ChainError> {
        self.link.wait(self.rpc.system_account_next_index(&AccountId32(bytes(account))))
    }

    /// Waits until the node holds no transaction of an account's, as it may after a program was
    /// killed. What is decided after that is decided on all that the account has done.
    pub fn await_idle(&self, account: AccountId) -> Result<(), ChainError> {
        let started = Instant::now();
        while self.next_nonce(account)? > self.nonce_after(None, account)?.unwrap_or(0) {
            if started.elapsed() > self.patience() {
                return Err(self
                    .link
                    .failure(format!("a transaction of {} still waits", Address(account))));
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        Ok(())
    }
}

#[test]
fn no_nonce_is_taken_twice_unless_the_node_has_dropped_its_transaction() {
    let (nonces, account) = (Nonces::default(), [1; 32].into());
    let later = || Instant::now() + Duration::from_secs(1);
    assert_eq!([(); 2].map(|()| nonces.take(account, 7, later())), [7, 8]);
    nonces.settle(account, 8, true);
    assert_eq!(nonces.take(account, 7, later()), 9, "8 waits for 7");
    nonces.settle(account, 7, true);
    assert_eq!(nonces.take(account, 7, later()), 7);
}
