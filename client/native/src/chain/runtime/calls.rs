//! The runtime's calls that the client sends. Each is encoded by the names in the metadata.

use inkade_core::{address::bytes, call::RawCall};
use inkade_traits::{AccountId, Balance};
use subxt::{
    dynamic::{tx, Value},
    tx::DynamicPayload,
};

fn address(account: AccountId) -> Value {
    Value::unnamed_variant("Id", [Value::from_bytes(bytes(account))])
}

/// A call that only uses up a nonce.
pub fn nothing() -> DynamicPayload {
    tx("System", "remark", vec![Value::from_bytes([])])
}

/// A transfer that leaves the signer enough to stay alive.
pub fn transfer(to: AccountId, amount: Balance) -> DynamicPayload {
    tx("Balances", "transfer_keep_alive", vec![address(to), Value::u128(amount)])
}

/// A transfer of all that the signer has.
pub fn sweep(to: AccountId) -> DynamicPayload {
    tx("Balances", "transfer_all", vec![address(to), Value::bool(false)])
}

/// A request, with the most `ref_time`, proof and deposit that it may take.
pub fn contract(raw: &RawCall, weight: (u64, u64), deposit: Balance) -> DynamicPayload {
    let weight = Value::named_composite([
        ("ref_time", Value::u128(weight.0.into())),
        ("proof_size", Value::u128(weight.1.into())),
    ]);
    let limit = Value::unnamed_variant("Some", [Value::u128(deposit)]);
    match raw {
        RawCall::Call { contract, value, data } => {
            let (value, data) = (Value::u128(*value), Value::from_bytes(data));
            tx("Contracts", "call", vec![address(*contract), value, weight, limit, data])
        }
        RawCall::Instantiate { code, data, salt } => {
            let mut arguments = vec![Value::u128(0), weight, limit];
            arguments.extend([code, data, salt].map(Value::from_bytes));
            tx("Contracts", "instantiate_with_code", arguments)
        }
    }
}

/// A call to nobody of a move's size.
pub fn sample_move(weight: (u64, u64)) -> DynamicPayload {
    contract(&RawCall::Call { contract: [0; 32].into(), value: 0, data: vec![0; 16] }, weight, 0)
}

/// One of each.
pub fn samples() -> [DynamicPayload; 5] {
    let nobody = [0; 32].into();
    let upload = RawCall::Instantiate { code: vec![0], data: vec![0], salt: Vec::new() };
    [
        nothing(),
        transfer(nobody, 0),
        sweep(nobody),
        sample_move((0, 0)),
        contract(&upload, (0, 0), 0),
    ]
}
