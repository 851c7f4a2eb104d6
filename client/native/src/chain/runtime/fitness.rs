//! Whether the suite and the client can work on a runtime.

use super::{calls, Envelope, Runtime};
use inkade_core::error::ChainError;
use serde::Serialize;
use subxt::tx::TxPayload;

/// One thing that was looked at.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Check {
    /// What it is about, in a word.
    pub name: &'static str,
    /// Whether it passed.
    pub ok: bool,
    /// What was found, or why it failed.
    pub note: String,
}

impl Check {
    /// One that passed or failed with these words.
    pub fn new(name: &'static str, found: Result<String, String>) -> Self {
        Self { name, ok: found.is_ok(), note: found.unwrap_or_else(|reason| reason) }
    }
}

/// The types that the bundles were compiled for: each one's name and bits, and a constant that has it.
const ENVIRONMENT: [(&str, usize, &str, &str); 3] = [
    ("balance", 128, "Balances", "ExistentialDeposit"),
    ("block number", 32, "System", "BlockHashCount"),
    ("timestamp", 64, "Timestamp", "MinimumPeriod"),
];

impl Runtime {
    /// All that the metadata can tell, for contracts of up to so many bytes.
    pub fn examine(&self, largest: usize) -> Vec<Check> {
        let pallet = match self.has_contracts() {
            true => Ok("it has pallet-contracts".into()),
            false => Err(ChainError::NoContractsPallet.to_string()),
        };
        let mut checks = vec![
            Check::new("contracts", pallet),
            Check::new("types", self.check_types()),
            Check::new("signing", self.check_signing()),
        ];
        if self.has_contracts() {
            checks.push(Check::new("calls", self.check_calls()));
            checks.push(Check::new("size", self.check_size(largest)));
        }
        checks
    }

    /// Refuses a runtime whose amounts or times the contracts would misread.
    pub fn check_types(&self) -> Result<String, String> {
        let faults = ENVIRONMENT.iter().filter_map(|(name, bits, pallet, constant)| {
            let found = 8 * self.constant_bytes(pallet, constant).map_or(0, <[u8]>::len);
            (found != *bits).then(|| match found {
                0 => format!("it has no {pallet} pallet to tell its {name} type"),
                _ => format!("its {name} type is u{found}, and the contracts need u{bits}"),
            })
        });
        match Vec::from_iter(faults).join("; ") {
            faults if faults.is_empty() => Ok("balances, block numbers and times fit".into()),
            faults => Err(format!("this chain is unfit: {faults}")),
        }
    }

    fn check_signing(&self) -> Result<String, String> {
        let format = self.metadata.extrinsic();
        let tagged = |tag: u8, length| [vec![tag], vec![0; length]].concat();
        if format.version() != 4 {
            return Err(format!("its transactions have format {}, not 4", format.version()));
        }
        if !self.takes(format.address_ty(), &tagged(0, 32)) {
            return Err("its addresses are not a MultiAddress of 32 bytes".into());
        }
        if ![tagged(1, 64), tagged(2, 65)].iter().all(|it| self.takes(format.signature_ty(), it)) {
            return Err("it does not take both sr25519 and ECDSA signatures".into());
        }
        self.extensions(&Envelope::default())?;
        Ok(format!("all {} signed extensions can be filled", format.signed_extensions().len()))
    }

    fn check_calls(&self) -> Result<String, String> {
        for call in calls::samples() {
            let name = format!("{}::{}", call.pallet_name(), call.call_name());
            let encoded = call.encode_call_data(&self.metadata);
            encoded.map_err(|_| format!("it has no {name} with the usual arguments"))?;
        }
        Ok("it has each call that the client sends".into())
    }

    fn check_size(&self, largest: usize) -> Result<String, String> {
        let limit: u32 =
            self.constant("Contracts", "MaxCodeLen").ok_or("it names no limit on code")?;
        let words = format!("code may have {limit} bytes, and the largest contract has {largest}");
        if largest <= limit as usize {
            Ok(words)
        } else {
            Err(words)
        }
    }
}
