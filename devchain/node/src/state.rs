//! One block's state, and the runtime at work on it. Nothing here changes the store.

use crate::{
    catch_panic,
    store::{Block, Nodes, Sealed, Store},
};
use anyhow::{anyhow, Result};
use inkade_node_runtime::{
    dev, Executive, Extrinsic, Header, RuntimeCall, Timestamp, TimestampCall,
};
use scale::Encode;
use sp_core::{storage::ChildInfo, Blake2Hasher, H256};
use sp_runtime::{
    traits::{BlakeTwo256, Hash, Header as _},
    transaction_validity::TransactionValidityError,
    StateVersion,
};
use sp_state_machine::{Backend, Ext, IterArgs, OverlayedChanges, TrieBackend, TrieBackendBuilder};

/// A stored state, and the changes that the runtime has made to this copy of it.
pub struct State {
    backend: TrieBackend<Nodes, Blake2Hasher>,
    changes: OverlayedChanges<Blake2Hasher>,
}

impl State {
    pub fn at(store: &Store, root: H256) -> Result<Self> {
        let backend = TrieBackendBuilder::new(store.nodes()?, root).build();
        Ok(Self { backend, changes: Default::default() })
    }

    /// The first block of a new chain. A random value gives it a hash of its own, so that
    /// the burners, notes and deployment files of an earlier chain are not taken for its.
    pub fn genesis(store: &Store) -> Result<Sealed> {
        let empty = BlakeTwo256::trie_root(Vec::new(), StateVersion::V1);
        let mut state = Self::at(store, empty)?;
        let mut name = vec![0; 16];
        getrandom::getrandom(&mut name).map_err(|error| anyhow!(error))?;
        for (key, value) in dev::genesis().top.into_iter().chain([(b":inkade:chain".into(), name)])
        {
            state.changes.set_storage(key, Some(value));
        }
        let (root, _) = state.changes.storage_root(&state.backend, StateVersion::V1);
        let header = Header::new(0, empty, root, H256::zero(), Default::default());
        state.seal(Block { header, extrinsics: Vec::new() })
    }

    /// Runs code of the runtime's. It panics on input that it cannot decode, which is an error here.
    pub fn run<T>(&mut self, action: impl FnOnce() -> T) -> Result<T> {
        let mut externalities = Ext::new(&mut self.changes, &self.backend, None);
        catch_panic(|| sp_externalities::set_and_run_with_externalities(&mut externalities, action))
            .map_err(|message| anyhow!("the runtime failed: {message}"))
    }

    /// A stored value, of the main trie or of a contract's.
    pub fn value(&self, trie: Option<&ChildInfo>, key: &[u8]) -> Result<Option<Vec<u8>>> {
        let value = trie.map_or_else(
            || self.backend.storage(key),
            |trie| self.backend.child_storage(trie, key),
        );
        value.map_err(anyhow::Error::msg)
    }

    /// So many stored keys that have a prefix and come after a key.
    pub fn keys(
        &self,
        trie: Option<ChildInfo>,
        prefix: &[u8],
        after: Option<&[u8]>,
        count: usize,
    ) -> Result<Vec<Vec<u8>>> {
        let mut range = IterArgs::default();
        range.prefix = Some(prefix);
        range.start_at = after;
        range.start_at_exclusive = true;
        range.child_info = trie;
        let keys = self.backend.keys(range).and_then(|keys| keys.take(count).collect());
        keys.map_err(anyhow::Error::msg)
    }

    /// Stores a value that no pallet knows of.
    pub fn mark(&mut self, key: &[u8]) {
        self.changes.set_storage(key.into(), Some(vec![1]));
    }

    fn seal(mut self, block: Block) -> Result<Sealed> {
        let changes = self.changes.drain_storage_changes(&self.backend, StateVersion::V1);
        Ok(Sealed { block, nodes: changes.map_err(anyhow::Error::msg)?.transaction })
    }
}

/// A block in the making.
pub struct Draft {
    pub state: State,
    extrinsics: Vec<Vec<u8>>,
}

impl Draft {
    /// Begins the block after `parent`, at the time `now` or as soon after as time can rise.
    pub fn new(store: &Store, parent: &Header, now: u64) -> Result<Self> {
        let mut state = State::at(store, parent.state_root)?;
        let header = Header::new(
            parent.number + 1,
            H256::zero(),
            H256::zero(),
            parent.hash(),
            Default::default(),
        );
        let before = state.run(|| {
            Executive::initialize_block(&header);
            Timestamp::get()
        })?;
        let mut draft = Self { state, extrinsics: Vec::new() };
        let set_time = RuntimeCall::Timestamp(TimestampCall::set { now: now.max(before + 1) });
        draft.push(&Extrinsic::new_unsigned(set_time))?.map_err(|error| anyhow!(error))?;
        Ok(draft)
    }

    /// Adds an extrinsic, even one whose call fails. An invalid one leaves no trace.
    pub fn push(&mut self, extrinsic: &Extrinsic) -> Result<Result<(), TransactionValidityError>> {
        let changes = &mut self.state.changes;
        let depth = changes.transaction_depth();
        changes.start_transaction();
        let applied = self.state.run(|| Executive::apply_extrinsic(extrinsic.clone()).map(drop));
        let changes = &mut self.state.changes;
        if matches!(applied, Ok(Ok(()))) {
            changes.commit_transaction().expect("a transaction was started");
            self.extrinsics.push(extrinsic.encode());
        }
        // A panic can leave the runtime's own transactions open too.
        while changes.transaction_depth() > depth {
            changes.rollback_transaction().expect("a transaction is open");
        }
        applied
    }

    /// How many transactions it has.
    pub fn transactions(&self) -> usize {
        self.extrinsics.len() - 1
    }

    pub fn seal(mut self) -> Result<Sealed> {
        let header = self.state.run(Executive::finalize_block)?;
        self.state.seal(Block { header, extrinsics: self.extrinsics })
    }
}
