//! The first state, and changes that no transaction could make.

use crate::{
    apis::{Balances, Contracts, RuntimeGenesisConfig},
    config::{DepositPerByte, DepositPerItem, ExistentialDeposit, SpecVersion, MAX_BLOCK},
    Runtime, System,
};
use frame_support::traits::fungible::{Inspect, Mutate};
use pallet_contracts::{CollectEvents, DebugInfo, Determinism};
use sp_core::crypto::Ss58Codec;
use sp_runtime::{AccountId32, BuildStorage, DigestItem, Storage};

/// The funded accounts, by their secrets. Deriving the keys would slow the start.
pub const ACCOUNTS: [(&str, &str); 8] = [
    ("//Alice", "5GrwvaEF5zXb26Fz9rcQpDWS57CtERHpNehXCPcNoHGKutQY"),
    ("//Bob", "5FHneW46xGXgs5mUiveU4sbTyGBzmstUspZC92UhjJM694ty"),
    ("//Charlie", "5FLSigC9HGRKVhB9FiEo4Y3koPsNmBmLJbpXg2mp1hXcS59Y"),
    ("//Dave", "5DAAnrj7VHTznn2AWBemMuyBwZWs6FNFjdyVXUeYum3PTXFy"),
    ("//Eve", "5HGjWAeFDfFCWPsjFQdVV2Msvz2XtMktvgocEZcCj68kUMaw"),
    ("//Ferdie", "5CiPPseXPECbkjWCa6MnjNokrgYjMqmKndv2rSnekmSK2DjL"),
    ("//Alice//stash", "5GNJqTPyNqANBkUVMN1LPPrxXnFouWXoe2wNSmmEoLctxiZY"),
    ("//Bob//stash", "5HpG9w8EBLe5XCrbczpwq5TSXvedjrBGCwqxK1iQ7qUsSWFc"),
];

/// What each of them starts with: a million tokens.
pub const ENDOWMENT: u128 = 1_000_000 * inkade_sandbox::TOKEN;

/// The first state.
pub fn genesis() -> Storage {
    let fund =
        |(_, address)| (AccountId32::from_ss58check(address).expect("it is SS58"), ENDOWMENT);
    let balances = pallet_balances::GenesisConfig { balances: ACCOUNTS.map(fund).into() };
    let config = RuntimeGenesisConfig { balances, ..Default::default() };
    config.build_storage().expect("the accounts differ, and have enough")
}

/// Makes money out of nothing, or destroys it, and tells the balance after that.
pub fn set_balance(account: &AccountId32, amount: u128) -> u128 {
    Balances::set_balance(account, amount);
    balance(account)
}

/// Makes money out of nothing, with an event that names its account.
pub fn mint(account: &AccountId32, amount: u128) -> bool {
    Balances::mint_into(account, amount).is_ok()
}

/// An account's free balance.
pub fn balance(account: &AccountId32) -> u128 {
    Balances::balance(account)
}

/// Calls a contract as any account, with no fee, and tells whether it took the call.
pub fn call_as(origin: AccountId32, contract: AccountId32, data: Vec<u8>) -> bool {
    let (debug, events, mode) = (DebugInfo::Skip, CollectEvents::Skip, Determinism::Enforced);
    let call =
        Contracts::bare_call(origin, contract, 0, MAX_BLOCK, None, data, debug, events, mode);
    call.result.is_ok_and(|answer| !answer.did_revert())
}

/// Sets the time that contracts see in the rest of the block, and tells what it was.
pub fn set_time(millis: u64) -> u64 {
    pallet_timestamp::Now::<Runtime>::mutate(|now| std::mem::replace(now, millis))
}

/// Raises the spec version, and announces that as a real upgrade does. The new runtime may ask
/// other deposits: for an item, for a byte, and for an account.
pub fn upgrade(deposits: Option<[u128; 3]>) {
    if let Some([per_item, per_byte, existential]) = deposits {
        DepositPerItem::set(&per_item);
        DepositPerByte::set(&per_byte);
        ExistentialDeposit::set(&existential);
    }
    SpecVersion::set(&(SpecVersion::get() + 1));
    System::deposit_log(DigestItem::RuntimeEnvironmentUpdated);
    System::deposit_event(frame_system::Event::CodeUpdated);
}
