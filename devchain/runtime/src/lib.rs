//! The runtime of `inkade node`: `pallet-contracts` with signatures, nonces and fees.
//!
//! It has the sandbox's deposits, but it is for any contract, where the sandbox holds ours to
//! their own limits. It runs natively, inside whatever externalities the caller has set.

mod apis;
mod config;
pub mod dev;

pub use apis::{api::dispatch, Runtime, RuntimeCall, System, Timestamp};
pub use config::Version;
pub use pallet_timestamp::Call as TimestampCall;
pub use sp_version::RuntimeVersion;

use sp_runtime::{generic, traits::BlakeTwo256, AccountId32, MultiAddress, MultiSignature};

/// What a signer adds to a call: the eight extensions that every Substrate client knows.
pub type Extensions = (
    frame_system::CheckNonZeroSender<Runtime>,
    frame_system::CheckSpecVersion<Runtime>,
    frame_system::CheckTxVersion<Runtime>,
    frame_system::CheckGenesis<Runtime>,
    frame_system::CheckEra<Runtime>,
    frame_system::CheckNonce<Runtime>,
    frame_system::CheckWeight<Runtime>,
    pallet_transaction_payment::ChargeTransactionPayment<Runtime>,
);

/// A transaction, or a block's own setting of the time.
pub type Extrinsic = generic::UncheckedExtrinsic<
    MultiAddress<AccountId32, ()>,
    RuntimeCall,
    MultiSignature,
    Extensions,
>;

/// A block's header.
pub type Header = generic::Header<u32, BlakeTwo256>;

/// A block.
pub type Block = generic::Block<Header, Extrinsic>;

/// What checks transactions and makes blocks.
pub type Executive = frame_executive::Executive<
    Runtime,
    Block,
    frame_system::ChainContext<Runtime>,
    Runtime,
    apis::AllPalletsWithSystem,
>;

/// Whether a call is of a kind that players need: of a contract, a payment, or the empty remark
/// by which a client calls off another.
pub fn is_play(call: &RuntimeCall) -> bool {
    use pallet_balances::Call::{transfer_all, transfer_allow_death, transfer_keep_alive};
    match call {
        RuntimeCall::Contracts(call) => matches!(call, pallet_contracts::Call::call { .. }),
        RuntimeCall::Balances(call) => matches!(
            call,
            transfer_all { .. } | transfer_allow_death { .. } | transfer_keep_alive { .. }
        ),
        RuntimeCall::System(frame_system::Call::remark { remark }) => remark.is_empty(),
        _ => false,
    }
}
