//! A runtime with `pallet-contracts`, and by default the deposits of Aleph Zero.

#![allow(missing_docs, reason = "the runtime's macros generate public items")]

use ink_sandbox::{
    frame_support::{
        construct_runtime, derive_impl, parameter_types,
        sp_runtime::Perbill,
        traits::{ConstBool, ConstU128, ConstU32, ConstU64, Randomness},
    },
    pallet_balances, pallet_contracts, pallet_timestamp, AccountId32, Weight, H256,
};

/// One token: 12 decimals.
pub const TOKEN: u128 = 1_000_000_000_000;
/// The least that an account can hold.
pub const EXISTENTIAL_DEPOSIT: u128 = 500;
/// The storage deposit for an item, 0.00128 tokens.
pub const DEPOSIT_PER_ITEM: u128 = 32 * DEPOSIT_PER_BYTE;
/// The storage deposit for a byte, 0.00004 tokens.
pub const DEPOSIT_PER_BYTE: u128 = 4 * TOKEN / 100_000;

/// The share of a code's deposit that each contract of that code locks again, in billionths.
pub const CODE_LOCKUP: u32 = 300_000_000;

construct_runtime!(
    pub enum Runtime {
        System: frame_system,
        Balances: pallet_balances,
        Timestamp: pallet_timestamp,
        Contracts: pallet_contracts,
    }
);

#[derive_impl(frame_system::config_preludes::SolochainDefaultConfig as frame_system::DefaultConfig)]
impl frame_system::Config for Runtime {
    type Block = frame_system::mocking::MockBlockU32<Runtime>;
    type Version = ();
    type BlockHashCount = ConstU32<250>;
    type AccountData = pallet_balances::AccountData<u128>;
}

#[derive_impl(pallet_balances::config_preludes::TestDefaultConfig as pallet_balances::DefaultConfig)]
impl pallet_balances::Config for Runtime {
    type Balance = u128;
    type ExistentialDeposit = ExistentialDeposit;
    type AccountStore = System;
}

impl pallet_timestamp::Config for Runtime {
    type Moment = u64;
    type OnTimestampSet = ();
    type MinimumPeriod = ConstU64<1>;
    type WeightInfo = ();
}

/// The pallet asks for a source of randomness, which ink! 5 cannot read.
pub enum NoRandomness {}

impl Randomness<H256, u32> for NoRandomness {
    fn random(_subject: &[u8]) -> (H256, u32) {
        Default::default()
    }
}

/// The pallet asks for a price of weight. This chain charges no fees.
pub enum NoFees {}

impl frame_support::sp_runtime::traits::Convert<Weight, u128> for NoFees {
    fn convert(_weight: Weight) -> u128 {
        0
    }
}

parameter_types! {
    pub Schedule: pallet_contracts::Schedule<Runtime> = Default::default();
    pub storage CodeHashLockup: Perbill = Perbill::from_parts(CODE_LOCKUP);
    pub storage DepositPerItem: u128 = DEPOSIT_PER_ITEM;
    pub storage DepositPerByte: u128 = DEPOSIT_PER_BYTE;
    pub storage ExistentialDeposit: u128 = EXISTENTIAL_DEPOSIT;
}

impl pallet_contracts::Config for Runtime {
    type Time = Timestamp;
    type Randomness = NoRandomness;
    type Currency = Balances;
    type RuntimeEvent = RuntimeEvent;
    type RuntimeCall = RuntimeCall;
    type RuntimeHoldReason = RuntimeHoldReason;
    type CallFilter = ();
    type WeightPrice = NoFees;
    type WeightInfo = ();
    type ChainExtension = ();
    type Schedule = Schedule;
    // The stack holds the callers of the running contract, so this is a depth of 3: our own limit.
    type CallStack = [pallet_contracts::Frame<Self>; 2];
    type DepositPerByte = DepositPerByte;
    type DepositPerItem = DepositPerItem;
    type DefaultDepositLimit = ConstU128<{ u128::MAX }>;
    type CodeHashLockupDepositPercent = CodeHashLockup;
    type AddressGenerator = pallet_contracts::DefaultAddressGenerator;
    type MaxCodeLen = ConstU32<{ 123 * 1024 }>;
    type MaxStorageKeyLen = ConstU32<128>;
    type MaxDelegateDependencies = ConstU32<32>;
    type MaxDebugBufferLen = ConstU32<{ 2 * 1024 * 1024 }>;
    type UnsafeUnstableInterface = ConstBool<false>;
    type UploadOrigin = frame_system::EnsureSigned<AccountId32>;
    type InstantiateOrigin = frame_system::EnsureSigned<AccountId32>;
    type Migrations = ();
    type Debug = ();
    type Environment = ();
    type Xcm = ();
    type ApiVersion = ();
}
