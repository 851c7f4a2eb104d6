//! Reading what happened in a block.

use super::{link, Node};
use ink::scale::Decode;
use inkade_core::{
    call::Emitted,
    error::{Cause, ChainError, Fault},
};
use inkade_traits::{AccountId, Balance};
use std::collections::BTreeMap;
use subxt::{
    error::{DispatchError, TokenError},
    events::{Events, Phase},
    utils::H256,
    Metadata,
};

/// The code with which a node says that it cannot read a block's state.
const NO_STATE: i32 = 4003;

/// What happened in each extrinsic of a block, or with `None` outside them.
pub(super) type Happenings = BTreeMap<Option<u32>, Happened>;

#[derive(Clone, Default)]
pub(super) struct Happened {
    pub events: Vec<Emitted>,
    /// The fee that the extrinsic paid.
    pub fee: Option<Balance>,
    /// Why the extrinsic failed, if it did.
    pub failure: Option<Fault>,
}

impl Node {
    /// The events of a block, or of the one extrinsic at a position in it.
    /// There are none if the node has pruned the block's state.
    pub(super) fn read_events(
        &self,
        block: H256,
        extrinsic: Option<u32>,
    ) -> Result<Option<Happened>, ChainError> {
        let all = self.happenings.get(block, || self.decode_events(block))?;
        Ok(all.map(|all| match extrinsic {
            Some(_) => all.get(&extrinsic).cloned().unwrap_or_default(),
            None => {
                let events = all.values().flat_map(|happened| happened.events.clone()).collect();
                Happened { events, ..Happened::default() }
            }
        }))
    }

    fn decode_events(&self, block: H256) -> Result<Option<Happenings>, ChainError> {
        // A block was run by its parent's runtime. The first has no parent.
        let header = self.header(Some(block))?;
        let parent = if header.number == 0 { block } else { header.parent_hash };
        let reading = async {
            let metadata = self.runtimes.after(&self.rpc, parent).await?.metadata.clone();
            let events = Events::new_from_client(metadata.clone(), block, self.client.clone());
            Ok((events.await?, metadata))
        };
        let (events, metadata) = match self.link.try_wait(reading)? {
            Err(error)
                if link::refusal(&error).is_some_and(|refusal| refusal.code() == NO_STATE) =>
            {
                return Ok(None)
            }
            events => events.map_err(|error| self.link.failure(link::words(&error)))?,
        };
        let mut all = Happenings::new();
        for event in events.iter() {
            let event = event.map_err(|error| self.link.failure(error))?;
            let place =
                if let Phase::ApplyExtrinsic(index) = event.phase() { Some(index) } else { None };
            let happened = all.entry(place).or_default();
            match (event.pallet_name(), event.variant_name()) {
                ("Contracts", "ContractEmitted") => {
                    let (contract, data) = Decode::decode(&mut event.field_bytes())
                        .map_err(|error| self.link.failure(error))?;
                    let topics = event.topics().iter().map(|topic| topic.0).collect();
                    happened.events.push(Emitted { contract, topics, data });
                }
                ("TransactionPayment", "TransactionFeePaid") => {
                    happened.fee = <(AccountId, Balance)>::decode(&mut event.field_bytes())
                        .ok()
                        .map(|(_, fee)| fee)
                }
                ("System", "ExtrinsicFailed") => {
                    happened.failure = Some(describe(event.field_bytes(), &metadata))
                }
                _ => {}
            }
        }
        Ok(Some(all))
    }
}

/// Names the runtime's error with which these bytes begin.
pub(super) fn describe(error: &[u8], metadata: &Metadata) -> Fault {
    let Ok(error) = DispatchError::decode_from(error, metadata.clone()) else {
        let reason = "an error that the chain's metadata does not name".into();
        return Fault { cause: Cause::Other, reason };
    };
    let cause = match &error {
        DispatchError::Module(module) => {
            return match module.details() {
                Ok(details) => {
                    let name = &details.variant.name;
                    Fault::named(name, format!("{}::{name}", details.pallet.name()))
                }
                Err(_) => Fault { cause: Cause::Other, reason: module.to_string() },
            }
        }
        DispatchError::BadOrigin => Cause::Forbidden,
        DispatchError::Token(TokenError::FundsUnavailable) => Cause::Funds,
        _ => Cause::Other,
    };
    Fault { cause, reason: format!("{error:?}") }
}
