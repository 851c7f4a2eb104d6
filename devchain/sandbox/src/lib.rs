//! A `pallet-contracts` chain in this process, for the client and for drink.
//!
//! The stock sandbox counts time in wall-clock seconds and sets every deposit
//! to 1, which hides real faults. This one has a millisecond clock that moves only
//! when told to, and the deposits of a real chain. It charges no transaction
//! fees and checks no signatures. Use it as `drink::session::Session<InkadeSandbox>`.

#![deny(missing_docs)]

mod engine;
mod events;
mod runtime;

pub use inkade_outcome::{Account, Deposits, Emitted, Outcome};
pub use runtime::{
    Runtime, CODE_LOCKUP, DEPOSIT_PER_BYTE, DEPOSIT_PER_ITEM, EXISTENTIAL_DEPOSIT, TOKEN,
};

use ink_sandbox::{
    frame_support::{
        sp_runtime::{Perbill, TokenError},
        traits::{
            fungible::{Inspect, Mutate},
            tokens::{Fortitude, Preservation},
        },
    },
    pallet_contracts::{
        self, Code, CollectEvents, ContractResult, DebugInfo, Determinism, ExecReturnValue,
        StorageDeposit,
    },
    sp_externalities::Externalities,
    AccountId32, DispatchError, EventRecordOf, Sandbox, TestExternalities,
};
use inkade_outcome::Failure;
use runtime::{
    Balances, CodeHashLockup, Contracts, DepositPerByte, DepositPerItem, ExistentialDeposit,
    RuntimeEvent, System, Timestamp,
};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// When the chain's clock starts: noon UTC on 1 January 2025, in milliseconds.
pub const GENESIS_TIME: u64 = 1_735_732_800_000;

/// The chain.
pub struct InkadeSandbox {
    state: TestExternalities,
    /// The time and the contract events of each sealed block, from block 1.
    blocks: Vec<(u64, Vec<Emitted>)>,
}

impl Default for InkadeSandbox {
    fn default() -> Self {
        let mut state = ink_sandbox::BlockBuilder::<Runtime>::new_ext(Vec::new());
        state.execute_with(|| Timestamp::set_timestamp(GENESIS_TIME));
        Self { state, blocks: Vec::new() }
    }
}

impl InkadeSandbox {
    /// What the chain asks for storage.
    pub fn deposits(&mut self) -> Deposits {
        self.execute_with(|| Deposits {
            per_item: DepositPerItem::get(),
            per_byte: DepositPerByte::get(),
            existential: ExistentialDeposit::get(),
            code_lockup: CodeHashLockup::get().deconstruct(),
        })
    }

    /// Has it ask what another chain does.
    pub fn set_deposits(&mut self, deposits: Deposits) {
        self.execute_with(|| {
            DepositPerItem::set(&deposits.per_item);
            DepositPerByte::set(&deposits.per_byte);
            ExistentialDeposit::set(&deposits.existential);
            CodeHashLockup::set(&Perbill::from_parts(deposits.code_lockup));
        });
    }

    /// The time, in milliseconds since the Unix epoch.
    pub fn time(&mut self) -> u64 {
        self.execute_with(Timestamp::get)
    }

    /// Sets the clock.
    pub fn set_time(&mut self, time: u64) {
        self.execute_with(|| Timestamp::set_timestamp(time));
    }

    /// Moves the clock forward.
    pub fn advance(&mut self, millis: u64) {
        let time = self.time();
        self.set_time(time + millis);
    }

    /// Makes money out of nothing, or destroys it.
    pub fn set_balance(&mut self, account: Account, amount: u128) {
        self.execute_with(|| Balances::set_balance(&account.into(), amount));
    }

    /// An account's balance, without the deposits that it holds.
    pub fn free_balance(&mut self, account: Account) -> u128 {
        self.execute_with(|| Balances::balance(&account.into()))
    }

    /// Moves an amount, or with `None` all there is.
    pub fn move_money(
        &mut self,
        from: Account,
        to: Account,
        amount: Option<u128>,
    ) -> Result<(), Failure> {
        let from = from.into();
        let to = to.into();
        let all = Preservation::Expendable;
        self.execute_with(|| {
            let amount =
                amount.unwrap_or(Balances::reducible_balance(&from, all, Fortitude::Polite));
            <Balances as Mutate<_>>::transfer(&from, &to, amount, all).map(drop).map_err(describe)
        })
    }

    /// The hash of the code at an address, if there is a contract.
    pub fn code_at(&mut self, contract: Account) -> Option<[u8; 32]> {
        self.execute_with(|| Contracts::code_hash(&contract.into())).map(Into::into)
    }

    /// Calls a contract. An error is the pallet's, such as a trap.
    pub fn call(
        &mut self,
        origin: Account,
        contract: Account,
        value: u128,
        data: Vec<u8>,
    ) -> Result<Outcome, Failure> {
        let result = self.execute_with(|| {
            events::clear();
            Contracts::bare_call(
                origin.into(),
                contract.into(),
                value,
                Self::default_gas_limit(),
                None,
                data,
                DebugInfo::Skip,
                CollectEvents::UnsafeCollect,
                Determinism::Enforced,
            )
        });
        outcome(result, |returned| returned)
    }

    /// Uploads code and instantiates it.
    pub fn instantiate(
        &mut self,
        origin: Account,
        code: Vec<u8>,
        data: Vec<u8>,
        salt: Vec<u8>,
    ) -> Result<Outcome, Failure> {
        let result = self.execute_with(|| {
            events::clear();
            Contracts::bare_instantiate(
                origin.into(),
                0,
                Self::default_gas_limit(),
                None,
                Code::Upload(code),
                data,
                salt,
                DebugInfo::Skip,
                CollectEvents::UnsafeCollect,
            )
        });
        outcome(result, |instantiated| instantiated.result)
    }

    /// Runs an action, and then undoes all that it did.
    pub fn and_undo<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        let blocks = self.blocks.len();
        self.state.ext().storage_start_transaction();
        let result = action(self);
        self.state.ext().storage_rollback_transaction().expect("a transaction was started");
        self.blocks.truncate(blocks);
        result
    }

    /// Ends the current block, which is to be known for these events.
    pub fn seal(&mut self, events: Vec<Emitted>) {
        let time = self.time();
        self.blocks.push((time, events));
        let next = self.blocks.len() as u32 + 1;
        self.execute_with(|| System::set_block_number(next));
    }

    /// The contract events of a sealed block.
    pub fn block(&self, number: u32) -> Option<&[Emitted]> {
        self.blocks.get((number as usize).checked_sub(1)?).map(|(_, events)| &events[..])
    }

    /// The time of a sealed block.
    pub fn block_time(&self, number: u32) -> Option<u64> {
        self.blocks.get((number as usize).checked_sub(1)?).map(|(time, _)| *time)
    }

    /// A hash of every balance and all storage. Equal ones mean that nothing changed.
    pub fn fingerprint(&mut self) -> u64 {
        self.execute_with(events::clear);
        // Nothing is ever committed, so all that has changed since genesis is in the overlay.
        let overlay = self.state.overlayed_changes();
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let mut sum = 0u64;
        let mut add = |trie: &[u8], key: &[u8], value: Option<&Vec<u8>>| {
            // Of our values only code is longer than this, and it is stored under its own hash.
            let start = value.map(|value| &value[..value.len().min(4 * 1024)]);
            sum = sum.wrapping_add(start.map_or(0, |start| hasher.hash_one((trie, key, start))));
        };
        overlay.changes().for_each(|(key, entry)| add(&[], key, entry.value()));
        for (changes, trie) in overlay.children() {
            changes.for_each(|(key, entry)| add(trie.storage_key(), key, entry.value()));
        }
        sum
    }
}

fn describe(error: DispatchError) -> Failure {
    let name = match error {
        DispatchError::Module(module) => module.message.unwrap_or("unknown"),
        DispatchError::BadOrigin => "BadOrigin",
        DispatchError::Token(TokenError::FundsUnavailable) => "FundsUnavailable",
        _ => "Other",
    };
    let reason =
        if let DispatchError::Module(_) = error { name.into() } else { format!("{error:?}") };
    Failure { name, reason }
}

fn outcome<R>(
    result: ContractResult<Result<R, DispatchError>, u128, EventRecordOf<Runtime>>,
    returned: impl FnOnce(R) -> ExecReturnValue,
) -> Result<Outcome, Failure> {
    let returned = returned(result.result.map_err(describe)?);
    let emitted = |record: EventRecordOf<Runtime>| match record.event {
        RuntimeEvent::Contracts(pallet_contracts::Event::ContractEmitted { contract, data }) => {
            let topics = record.topics.into_iter().map(Into::into).collect();
            Some(Emitted { contract: AccountId32::into(contract), topics, data })
        }
        _ => None,
    };
    Ok(Outcome {
        fee: None,
        reverted: returned.did_revert(),
        output: returned.data,
        events: result.events.into_iter().flatten().filter_map(emitted).collect(),
        ref_time: result.gas_consumed.ref_time(),
        proof_size: result.gas_consumed.proof_size(),
        deposit: match result.storage_deposit {
            StorageDeposit::Charge(amount) => amount as i128,
            StorageDeposit::Refund(amount) => -(amount as i128),
        },
    })
}
