//! The runtime's pallets, and what `state_call` can call.

use crate::{config::MAX_BLOCK, Block, Executive, Extrinsic, Header, Version};
use frame_support::{construct_runtime, weights::Weight};
use pallet_contracts::{
    Code, CodeUploadResult, CollectEvents, ContractExecResult, ContractInstantiateResult,
    DebugInfo, Determinism, GetStorageResult,
};
use pallet_transaction_payment::{FeeDetails, RuntimeDispatchInfo};
use sp_core::{OpaqueMetadata, H256};
use sp_runtime::{AccountId32, ExtrinsicInclusionMode};
use sp_version::{ApisVec, RuntimeVersion};

pub const VERSIONS: ApisVec = RUNTIME_API_VERSIONS;

type Event = frame_system::EventRecord<RuntimeEvent, H256>;

// The metadata lists the APIs only if this is in their module.
construct_runtime!(
    pub enum Runtime {
        System: frame_system,
        Timestamp: pallet_timestamp,
        Balances: pallet_balances,
        TransactionPayment: pallet_transaction_payment,
        Contracts: pallet_contracts,
    }
);

/// A dry run gets a block's weight at most, so that an endless loop ends.
fn bounded(limit: Option<Weight>) -> Weight {
    limit.unwrap_or(MAX_BLOCK).min(MAX_BLOCK)
}

sp_api::impl_runtime_apis! {
    impl sp_api::Core<Block> for Runtime {
        fn version() -> RuntimeVersion {
            Version::get()
        }

        fn execute_block(block: Block) {
            Executive::execute_block(block)
        }

        fn initialize_block(header: &Header) -> ExtrinsicInclusionMode {
            Executive::initialize_block(header)
        }
    }

    impl sp_api::Metadata<Block> for Runtime {
        fn metadata() -> OpaqueMetadata {
            OpaqueMetadata::new(Runtime::metadata().into())
        }

        fn metadata_at_version(version: u32) -> Option<OpaqueMetadata> {
            Runtime::metadata_at_version(version)
        }

        fn metadata_versions() -> Vec<u32> {
            Runtime::metadata_versions()
        }
    }

    impl frame_system_rpc_runtime_api::AccountNonceApi<Block, AccountId32, u32> for Runtime {
        fn account_nonce(account: AccountId32) -> u32 {
            System::account_nonce(account)
        }
    }

    impl pallet_transaction_payment_rpc_runtime_api::TransactionPaymentApi<Block, u128> for Runtime {
        fn query_info(extrinsic: Extrinsic, len: u32) -> RuntimeDispatchInfo<u128> {
            TransactionPayment::query_info(extrinsic, len)
        }

        fn query_fee_details(extrinsic: Extrinsic, len: u32) -> FeeDetails<u128> {
            TransactionPayment::query_fee_details(extrinsic, len)
        }

        fn query_weight_to_fee(weight: Weight) -> u128 {
            TransactionPayment::weight_to_fee(weight)
        }

        fn query_length_to_fee(length: u32) -> u128 {
            TransactionPayment::length_to_fee(length)
        }
    }

    impl pallet_contracts::ContractsApi<Block, AccountId32, u128, u32, H256, Event> for Runtime {
        fn call(
            origin: AccountId32,
            dest: AccountId32,
            value: u128,
            gas_limit: Option<Weight>,
            storage_deposit_limit: Option<u128>,
            input_data: Vec<u8>,
        ) -> ContractExecResult<u128, Event> {
            Contracts::bare_call(
                origin,
                dest,
                value,
                bounded(gas_limit),
                storage_deposit_limit,
                input_data,
                DebugInfo::UnsafeDebug,
                CollectEvents::UnsafeCollect,
                Determinism::Enforced,
            )
        }

        fn instantiate(
            origin: AccountId32,
            value: u128,
            gas_limit: Option<Weight>,
            storage_deposit_limit: Option<u128>,
            code: Code<H256>,
            data: Vec<u8>,
            salt: Vec<u8>,
        ) -> ContractInstantiateResult<AccountId32, u128, Event> {
            Contracts::bare_instantiate(
                origin,
                value,
                bounded(gas_limit),
                storage_deposit_limit,
                code,
                data,
                salt,
                DebugInfo::UnsafeDebug,
                CollectEvents::UnsafeCollect,
            )
        }

        fn upload_code(
            origin: AccountId32,
            code: Vec<u8>,
            storage_deposit_limit: Option<u128>,
            determinism: Determinism,
        ) -> CodeUploadResult<H256, u128> {
            Contracts::bare_upload_code(origin, code, storage_deposit_limit, determinism)
        }

        fn get_storage(address: AccountId32, key: Vec<u8>) -> GetStorageResult {
            Contracts::get_storage(address, key)
        }
    }
}
