//! Dry runs, code and storage of `pallet-contracts`.

use super::{events::describe, Node};
use ink::scale::Encode;
use inkade_core::{
    address::Address,
    call::RawCall,
    dry_run::{self, Estimate},
    error::{Cause, ChainError},
};
use inkade_traits::AccountId;
use subxt::{backend::legacy::rpc_methods::Bytes, rpc_params, utils::H256};

impl Node {
    pub(super) fn estimate(
        &self,
        origin: AccountId,
        raw: &RawCall,
        block: Option<H256>,
    ) -> Result<Estimate, ChainError> {
        let (function, arguments) = dry_run::invocation(origin, raw);
        let answer = self.link.wait(self.rpc.state_call(function, Some(&arguments), block))?;
        let estimate = Estimate::read(&answer).map_err(|error| self.link.failure(error))?;
        estimate.or_else(|error| {
            Err(describe(error, &self.runtime()?.metadata).of(Address(origin), Some(raw)))
        })
    }

    /// Whether some code has been uploaded.
    pub fn has_code(&self, hash: [u8; 32]) -> Result<bool, ChainError> {
        Ok(self.storage::<()>(None, "Contracts", "CodeInfoOf", Some(hash.into()))?.is_some())
    }

    /// Why the chain would not take some code from anyone, if so.
    pub fn objection_to(&self, code: &[u8]) -> Result<Option<String>, ChainError> {
        // Nobody, with no limit on the deposit, and the first kind of determinism: enforced.
        let arguments = ([0u8; 32], code, None::<()>, 0u8).encode();
        let asking = self.rpc.state_call("ContractsApi_upload_code", Some(&arguments), None);
        let [1, error @ ..] = &self.link.wait(asking)?[..] else { return Ok(None) };
        // The pallet checks the code before it asks for the deposit.
        let fault = describe(error, &self.runtime()?.metadata);
        Ok((fault.cause != Cause::Funds).then_some(fault.reason))
    }

    /// Up to `count` of the keys in a contract's own storage that `read` makes something of.
    pub fn find_keys<T>(
        &self,
        contract: AccountId,
        count: usize,
        read: &dyn Fn(&[u8]) -> Option<T>,
    ) -> Result<Vec<T>, ChainError> {
        /// A key is stored behind so many bytes of its hash.
        const HASH_BYTES: usize = 16;
        let trie: Option<Vec<u8>> =
            self.storage(None, "Contracts", "ContractInfoOf", Some(contract))?;
        let trie = Bytes([&b":child_storage:default:"[..], &trie.unwrap_or_default()].concat());
        let mut found = Vec::new();
        let mut last = None;
        while found.len() < count {
            let page = self
                .socket
                .request("childstate_getKeysPaged", rpc_params![&trie, "0x", 1_000, &last]);
            let mut keys: Vec<Bytes> = self.link.try_wait(page)?.unwrap_or_default();
            found.extend(keys.iter().filter_map(|key| read(key.get(HASH_BYTES..)?)));
            last = keys.pop();
            if last.is_none() {
                break;
            }
        }
        Ok(found)
    }
}
