//! Reading what happened in a block.

use super::Node;
use crate::chain::{ChainError, Emitted};
use ink::scale::Decode;
use inkade_traits::{AccountId, Balance};
use subxt::{error::DispatchError, events::Phase, utils::H256};

#[derive(Default)]
pub(super) struct Happened {
    pub emitted: Vec<Emitted>,
    /// The fee that the extrinsic paid.
    pub fee: Option<Balance>,
    /// Why the extrinsic failed, if it did.
    pub failure: Option<String>,
}

impl Node {
    /// The events of a block, or of the one extrinsic at a position in it.
    pub(super) fn read_events(
        &self,
        block: H256,
        extrinsic: Option<u32>,
    ) -> Result<Happened, ChainError> {
        let events = self.link.wait(self.client.events().at(block))?;
        let mut happened = Happened::default();
        for event in events.iter() {
            let event = event.map_err(|error| self.link.failure(error))?;
            if extrinsic.is_some_and(|index| event.phase() != Phase::ApplyExtrinsic(index)) {
                continue;
            }
            match (event.pallet_name(), event.variant_name()) {
                ("Contracts", "ContractEmitted") => {
                    let (contract, data) = Decode::decode(&mut event.field_bytes())
                        .map_err(|error| self.link.failure(error))?;
                    let topics = event.topics().iter().map(|topic| topic.0).collect();
                    happened.emitted.push(Emitted { contract, topics, data });
                }
                ("TransactionPayment", "TransactionFeePaid") => {
                    happened.fee = <(AccountId, Balance)>::decode(&mut event.field_bytes())
                        .ok()
                        .map(|(_, fee)| fee)
                }
                ("System", "ExtrinsicFailed") => {
                    happened.failure = Some(self.describe(event.field_bytes()))
                }
                _ => {}
            }
        }
        Ok(happened)
    }

    /// Names the runtime's error with which these bytes begin.
    pub(super) fn describe(&self, error: &[u8]) -> String {
        match DispatchError::decode_from(error, self.client.metadata()) {
            Ok(DispatchError::Module(module)) => match module.details() {
                Ok(details) => format!("{}::{}", details.pallet.name(), details.variant.name),
                Err(_) => module.to_string(),
            },
            Ok(other) => format!("{other:?}"),
            Err(_) => "an error that the chain's metadata does not name".into(),
        }
    }
}
