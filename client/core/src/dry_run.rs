//! A dry run of `pallet-contracts`, and the limits that a transaction takes from it.

use crate::raw_call::RawCall;
use ink::scale::{Decode, Encode, Error};
use inkade_outcome::{Deposits, Outcome};
use inkade_traits::{AccountId, Balance};

/// Room for a call to get dearer between its dry run and its block: the fee is
/// for the weight used, so the room costs nothing. It covers a move that turns
/// out to end the game, and 16 KiB more of storage read.
const SPARE_REF_TIME: u64 = 2_000_000_000;
const SPARE_PROOF_SIZE: u64 = 16 * 1024;

/// Room in the deposit limit, likewise.
const SPARE_ITEMS: Balance = 3;
const SPARE_BYTES: Balance = 512;

/// An amount of a block's room.
#[derive(Clone, Copy, Debug, Decode)]
#[codec(crate = ink::scale)]
pub struct Weight {
    /// Picoseconds of execution.
    #[codec(compact)]
    pub ref_time: u64,
    /// Bytes of storage proof.
    #[codec(compact)]
    pub proof_size: u64,
}

#[derive(Decode)]
#[codec(crate = ink::scale)]
enum Deposit {
    Refund(Balance),
    Charge(Balance),
}

/// The part of a dry run's answer that is the same in every version of the pallet.
#[derive(Decode)]
#[codec(crate = ink::scale)]
struct Measured {
    consumed: Weight,
    required: Weight,
    deposit: Deposit,
    _debug_message: Vec<u8>,
    failed: bool,
}

/// The runtime's function that dry-runs a request, and its arguments.
pub fn invocation(origin: AccountId, raw: &RawCall) -> (&'static str, Vec<u8>) {
    // No limit on weight, and none on the deposit.
    let unlimited = (None::<()>, None::<()>);
    match raw {
        RawCall::Call { contract, value, data } => {
            ("ContractsApi_call", (origin, contract, value, unlimited, data).encode())
        }
        RawCall::Instantiate { code, data, salt } => {
            let upload = (0u8, code);
            (
                "ContractsApi_instantiate",
                (origin, Balance::MIN, unlimited, upload, data, salt).encode(),
            )
        }
    }
}

/// A dry run that came to its end.
pub struct Estimate {
    /// What came of it.
    pub outcome: Outcome,
    required: Weight,
}

impl Estimate {
    /// Reads the runtime's answer. If the runtime refused, it gives the bytes that begin with
    /// its error, which only the chain's metadata can name.
    pub fn read(mut answer: &[u8]) -> Result<Result<Self, &[u8]>, Error> {
        let measured = Measured::decode(&mut answer)?;
        if measured.failed {
            return Ok(Err(answer));
        }
        let (flags, output) = <(u32, Vec<u8>)>::decode(&mut answer)?;
        let outcome = Outcome {
            output,
            reverted: flags & 1 == 1,
            events: Vec::new(),
            fee: None,
            ref_time: measured.consumed.ref_time,
            proof_size: measured.consumed.proof_size,
            deposit: match measured.deposit {
                Deposit::Charge(amount) => amount as i128,
                Deposit::Refund(amount) => -(amount as i128),
            },
        };
        Ok(Ok(Self { outcome, required: measured.required }))
    }

    /// The most weight that the transaction may use.
    pub fn weight_limit(&self) -> Weight {
        let padded = |amount: u64, spare| amount.saturating_add(amount / 4).saturating_add(spare);
        Weight {
            ref_time: padded(self.required.ref_time, SPARE_REF_TIME),
            proof_size: padded(self.required.proof_size, SPARE_PROOF_SIZE),
        }
    }

    /// The most deposit that it may take from a signer with this balance, who sends `value` along,
    /// or `None` if the signer cannot afford it. The pallet refuses a limit that the signer could
    /// not pay in full, so the spare room is at most half of what the signer has left.
    pub fn deposit_limit(
        &self,
        deposits: Deposits,
        balance: Balance,
        value: Balance,
    ) -> Option<Balance> {
        let needed = self.outcome.deposit.max(0).unsigned_abs();
        let spare = deposits.of(SPARE_ITEMS, SPARE_BYTES);
        let committed = value.saturating_add(needed).saturating_add(deposits.existential);
        Some(needed + spare.min(balance.checked_sub(committed)? / 2))
    }
}
