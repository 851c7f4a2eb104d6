//! The pallets and their settings.

use crate::apis::*;
use crate::Block;
use frame_support::{
    derive_impl, parameter_types,
    traits::{ConstBool, ConstU16, ConstU32, ConstU64, ConstU8, Everything, Randomness},
    weights::{
        constants::{RocksDbWeight, WEIGHT_REF_TIME_PER_SECOND},
        IdentityFee, Weight,
    },
};
use frame_system::{limits::BlockWeights, EnsureSigned};
use inkade_sandbox::{CODE_LOCKUP, DEPOSIT_PER_BYTE, DEPOSIT_PER_ITEM, EXISTENTIAL_DEPOSIT};
use pallet_transaction_payment::{ConstFeeMultiplier, Multiplier};
use sp_core::H256;
use sp_runtime::{create_runtime_str, AccountId32, Perbill};
use sp_version::RuntimeVersion;

/// Two seconds of execution, as on the stock node.
pub const MAX_BLOCK: Weight = Weight::from_parts(2 * WEIGHT_REF_TIME_PER_SECOND, u64::MAX);

parameter_types! {
    /// The code cannot change, so an upgrade is a new number in the state.
    pub storage SpecVersion: u32 = 1;
    pub Version: RuntimeVersion = RuntimeVersion {
        spec_name: create_runtime_str!("inkade-node"),
        impl_name: create_runtime_str!("inkade-node"),
        authoring_version: 1,
        spec_version: SpecVersion::get(),
        impl_version: 1,
        apis: crate::apis::VERSIONS,
        transaction_version: 1,
        state_version: 1,
    };
    pub Weights: BlockWeights = BlockWeights::with_sensible_defaults(MAX_BLOCK, Perbill::from_percent(75));
    pub Schedule: pallet_contracts::Schedule<Runtime> = Default::default();
    pub FeeMultiplier: Multiplier = Multiplier::from_u32(1);
    pub CodeHashLockup: Perbill = Perbill::from_parts(CODE_LOCKUP);
    pub storage DepositPerItem: u128 = DEPOSIT_PER_ITEM;
    pub storage DepositPerByte: u128 = DEPOSIT_PER_BYTE;
    pub storage ExistentialDeposit: u128 = EXISTENTIAL_DEPOSIT;
    /// The stock node's: 1,024 items and as many KiB.
    pub DefaultDepositLimit: u128 = 1_024 * (DepositPerItem::get() + 1_024 * DepositPerByte::get());
}

#[derive_impl(frame_system::config_preludes::SolochainDefaultConfig as frame_system::DefaultConfig)]
impl frame_system::Config for Runtime {
    type Block = Block;
    type Version = Version;
    type BlockWeights = Weights;
    type BlockHashCount = ConstU32<2400>;
    type DbWeight = RocksDbWeight;
    type SS58Prefix = ConstU16<42>;
    type AccountData = pallet_balances::AccountData<u128>;
}

impl pallet_timestamp::Config for Runtime {
    type Moment = u64;
    type OnTimestampSet = ();
    type MinimumPeriod = ConstU64<1>;
    type WeightInfo = ();
}

#[derive_impl(pallet_balances::config_preludes::TestDefaultConfig as pallet_balances::DefaultConfig)]
impl pallet_balances::Config for Runtime {
    type Balance = u128;
    type ExistentialDeposit = ExistentialDeposit;
    type AccountStore = System;
}

/// A picosecond and a byte each cost one of the token's smallest units, and fees are burnt.
impl pallet_transaction_payment::Config for Runtime {
    type RuntimeEvent = RuntimeEvent;
    type OnChargeTransaction = pallet_transaction_payment::CurrencyAdapter<Balances, ()>;
    type OperationalFeeMultiplier = ConstU8<5>;
    type WeightToFee = IdentityFee<u128>;
    type LengthToFee = IdentityFee<u128>;
    type FeeMultiplierUpdate = ConstFeeMultiplier<FeeMultiplier>;
}

/// The pallet asks for a source of randomness, which ink! 5 cannot read.
impl Randomness<H256, u32> for Runtime {
    fn random(_subject: &[u8]) -> (H256, u32) {
        Default::default()
    }
}

impl pallet_contracts::Config for Runtime {
    type Time = Timestamp;
    type Randomness = Self;
    type Currency = Balances;
    type RuntimeEvent = RuntimeEvent;
    type RuntimeCall = RuntimeCall;
    type RuntimeHoldReason = RuntimeHoldReason;
    type CallFilter = Everything;
    type WeightPrice = TransactionPayment;
    type WeightInfo = ();
    type ChainExtension = ();
    type Schedule = Schedule;
    type CallStack = [pallet_contracts::Frame<Self>; 5];
    type DepositPerByte = DepositPerByte;
    type DepositPerItem = DepositPerItem;
    type DefaultDepositLimit = DefaultDepositLimit;
    type CodeHashLockupDepositPercent = CodeHashLockup;
    type AddressGenerator = pallet_contracts::DefaultAddressGenerator;
    type MaxCodeLen = ConstU32<{ 123 * 1024 }>;
    type MaxStorageKeyLen = ConstU32<128>;
    type MaxDelegateDependencies = ConstU32<32>;
    type MaxDebugBufferLen = ConstU32<{ 2 * 1024 * 1024 }>;
    type UnsafeUnstableInterface = ConstBool<true>;
    type UploadOrigin = EnsureSigned<AccountId32>;
    type InstantiateOrigin = EnsureSigned<AccountId32>;
    type Migrations = ();
    type Debug = ();
    type Environment = ();
    type Xcm = ();
    type ApiVersion = ();
}
