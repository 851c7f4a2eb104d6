//! Remembers what was read of one block.

use crate::threads::lock;
use inkade_core::error::ChainError;
use std::sync::{Arc, Mutex};
use subxt::utils::H256;

pub(super) struct Memo<T>(Mutex<Option<(H256, Arc<T>)>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::new(None))
    }
}

/// A copy begins with nothing.
impl<T> Clone for Memo<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl<T> Memo<T> {
    /// What `read` gives for a block, unless this is the block that was read last.
    pub fn get(
        &self,
        block: H256,
        read: impl FnOnce() -> Result<Option<T>, ChainError>,
    ) -> Result<Option<Arc<T>>, ChainError> {
        let mut last = lock(&self.0);
        if last.as_ref().is_none_or(|(known, _)| *known != block) {
            *last = read()?.map(|value| (block, Arc::new(value)));
        }
        Ok(last.as_ref().map(|(_, value)| value.clone()))
    }
}

impl Memo<()> {
    /// Whether a block is another than the last that this was asked about.
    pub fn is_new(&self, block: H256) -> bool {
        let mut last = lock(&self.0);
        last.replace((block, Arc::default())).is_none_or(|(known, _)| known != block)
    }
}
