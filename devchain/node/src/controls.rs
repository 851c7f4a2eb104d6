//! What the program that runs a node can do to its chain, and no client can.

use crate::{author::Author, chain::LOCKED, pool::Transaction, rpc::Methods, store::FILE};
use anyhow::{ensure, Context, Result};
use inkade_node_runtime::{dev, is_play, RuntimeCall, Timestamp};
use scale::Encode;
use sp_core::twox_128;
use std::{
    fs,
    path::{Path, PathBuf},
    sync::{atomic::Ordering, Arc},
};
use tokio::{runtime::Handle, sync::mpsc};

type Account = [u8; 32];

/// How many final blocks keep their state once a chain is pruned, unless its node was told.
const USUAL_WINDOW: u32 = 256;
/// How many notifications may wait for a subscriber.
const BUFFER: usize = 16;

/// A handle on a running node.
#[derive(Clone)]
pub struct Controls {
    pub(crate) author: Arc<Author>,
    pub(crate) methods: Methods,
    pub(crate) folder: Option<PathBuf>,
    /// The node's threads, which have the room to run contracts.
    pub runtime: Handle,
}

/// A change that no transaction could make.
pub enum Edit {
    /// Makes money out of nothing.
    Mint(Account, u128),
    /// Destroys all that an account can spend.
    Empty(Account),
    /// Calls a contract, the second account, as the first. The contract must take it.
    Call(Account, Account, Vec<u8>),
    /// The same, but the contract may refuse.
    Try(Account, Account, Vec<u8>),
    /// Has contracts see an earlier time during some edits, but none before the last block's.
    Backdate(u64, Vec<Edit>),
    /// Closes the chain to `dev_` methods for good.
    Lock,
}

impl Edit {
    fn apply(self, last_time: u64) -> bool {
        match self {
            Self::Mint(account, amount) => return dev::mint(&account.into(), amount),
            Self::Call(origin, contract, data) => {
                return dev::call_as(origin.into(), contract.into(), data)
            }
            Self::Empty(account) => _ = dev::set_balance(&account.into(), 0),
            Self::Try(origin, contract, data) => {
                _ = Self::Call(origin, contract, data).apply(last_time)
            }
            Self::Backdate(time, edits) => {
                let now = dev::set_time(time.max(last_time));
                let is_done = edits.into_iter().all(|edit| edit.apply(last_time));
                dev::set_time(now);
                return is_done;
            }
            Self::Lock => {}
        }
        true
    }
}

/// What a transaction says of itself. Its signature is not checked.
pub struct Inspected {
    /// Who has signed it.
    pub signer: Account,
    /// Its place among theirs.
    pub nonce: u32,
    /// Whether it is of a kind that players need.
    pub is_play: bool,
    /// Whom it pays, if it is a payment.
    pub payee: Option<Account>,
}

/// Reads a signed transaction.
pub fn inspect(transaction: Vec<u8>) -> Option<Inspected> {
    let Transaction { signer, nonce, extrinsic, .. } = Transaction::decode(transaction).ok()?;
    // Every payment has its payee straight after its own number, as an address of the first kind.
    let payee = match &extrinsic.function {
        RuntimeCall::Balances(call) => call.encode().get(2..34).and_then(|it| it.try_into().ok()),
        _ => None,
    };
    Some(Inspected { signer: signer.into(), nonce, is_play: is_play(&extrinsic.function), payee })
}

impl Controls {
    /// Makes a block with some edits, or if one fails with none.
    pub fn edit(&self, edits: Vec<Edit>) -> Result<()> {
        self.author.seal_state(|state| {
            if edits.iter().any(|edit| matches!(edit, Edit::Lock)) {
                state.mark(LOCKED);
            }
            let last_time = self.block_time()?;
            let is_done = state.run(|| edits.into_iter().all(|edit| edit.apply(last_time)))?;
            ensure!(is_done, "the chain did not take a change");
            Ok(())
        })
    }

    /// Whether the chain has been [locked](Edit::Lock).
    pub fn is_locked(&self) -> Result<bool> {
        self.author.chain.is_locked()
    }

    fn read<T>(&self, read: impl FnOnce() -> T) -> Result<T> {
        self.author.chain.state(&self.author.chain.best())?.run(read)
    }

    /// An account's free balance.
    pub fn balance(&self, account: Account) -> Result<u128> {
        self.read(|| dev::balance(&account.into()))
    }

    /// The chain's time, in milliseconds since the Unix epoch.
    pub fn now(&self) -> u64 {
        self.author.chain.now()
    }

    /// The time of the best block.
    fn block_time(&self) -> Result<u64> {
        self.read(Timestamp::get)
    }

    /// Every contract on the chain.
    pub fn contracts(&self) -> Result<Vec<Account>> {
        let prefix = [twox_128(b"Contracts"), twox_128(b"ContractInfoOf")].concat();
        let state = self.author.chain.state(&self.author.chain.best())?;
        let keys = state.keys(None, &prefix, None, usize::MAX)?;
        Ok(keys.iter().filter_map(|key| key.last_chunk().copied()).collect())
    }

    /// Has the chain pruned, but of no block from this one on.
    pub fn prune_before(&self, block: u32) {
        let (chain, order) = (&self.author.chain, Ordering::Relaxed);
        chain.floor.store(block, order);
        let _ = chain.window.compare_exchange(u32::MAX, USUAL_WINDOW, order, order);
    }

    /// Copies the chain's file as of one block. The next waits for that.
    pub fn copy_to(&self, path: &Path) -> Result<()> {
        let own = self.folder.as_ref().context("the chain is in no folder")?.join(FILE);
        Ok(self.author.hold(|| fs::copy(own, path).map(drop))?)
    }

    /// Answers a JSON-RPC request, with any subscription's notifications. It must be awaited on
    /// the node's own [`runtime`](Self::runtime).
    pub async fn request(&self, request: &str) -> Result<(String, mpsc::Receiver<String>)> {
        Ok(self.methods.raw_json_request(request, BUFFER).await?)
    }
}
