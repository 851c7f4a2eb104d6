//! What drink needs of a sandbox.

use crate::{runtime::RuntimeOrigin, InkadeSandbox, Runtime};
use ink_sandbox::{
    AccountId32, Extension, RuntimeMetadataPrefixed, Sandbox, Snapshot, TestExternalities, Weight,
};
use std::any::Any;

impl Sandbox for InkadeSandbox {
    type Runtime = Runtime;

    fn execute_with<T>(&mut self, execute: impl FnOnce() -> T) -> T {
        self.state.execute_with(execute)
    }

    fn dry_run<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        self.and_undo(action)
    }

    fn register_extension<E: Any + Extension>(&mut self, extension: E) {
        self.state.register_extension(extension);
    }

    fn default_actor() -> AccountId32 {
        AccountId32::new([1; 32])
    }

    /// 100 ms, the most that any of our calls may take.
    fn default_gas_limit() -> Weight {
        Weight::from_parts(100_000_000_000, 3 * 1024 * 1024)
    }

    fn get_metadata() -> RuntimeMetadataPrefixed {
        Runtime::metadata()
    }

    fn convert_account_to_origin(account: AccountId32) -> RuntimeOrigin {
        RuntimeOrigin::signed(account)
    }

    fn take_snapshot(&mut self) -> Snapshot {
        let copy = self.state.as_backend();
        let storage_root = *copy.root();
        let storage = copy.into_storage().drain().into_iter().filter(|(_, (_, uses))| *uses > 0);
        Snapshot { storage: storage.collect(), storage_root }
    }

    fn restore_snapshot(&mut self, Snapshot { storage, storage_root }: Snapshot) {
        self.state =
            TestExternalities::from_raw_snapshot(storage, storage_root, Default::default());
    }
}
