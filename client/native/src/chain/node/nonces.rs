//! How many transactions an account has sent.

use super::Node;
use inkade_core::{
    address::{bytes, Address},
    error::ChainError,
};
use inkade_traits::AccountId;
use std::time::{Duration, Instant};
use subxt::utils::{AccountId32, H256};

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
            if started.elapsed() > self.link.timeout {
                return Err(self
                    .link
                    .failure(format!("a transaction of {} still waits", Address(account))));
            }
            std::thread::sleep(Duration::from_millis(100));
        }
        Ok(())
    }
}
