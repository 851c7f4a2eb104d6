//! Reading what happened in a block.

use super::Node;
use futures_util::future::try_join3;
use ink::scale::{Compact, Decode};
use inkade_core::{
    address::bytes,
    call::Emitted,
    engine::Head,
    error::{Cause, ChainError, Fault},
};
use inkade_traits::{AccountId, Balance, BlockNumber, Timestamp};
use std::collections::BTreeMap;
use subxt::{
    error::{DispatchError, TokenError},
    events::{Events, Phase},
    utils::H256,
    Metadata,
};

/// What happened in a block.
pub struct Block {
    pub head: Head,
    pub time: Timestamp,
    /// What contracts emitted.
    pub events: Vec<Emitted>,
    /// What accounts paid in fees and storage deposits. A deposit that comes back is negative.
    pub costs: Vec<(AccountId, i128)>,
    /// The fields of all its events.
    fields: Vec<u8>,
}

impl Block {
    /// Whether any event names an account, as one does when it is paid, pays or is called.
    pub fn mentions(&self, account: AccountId) -> bool {
        self.fields.windows(32).any(|window| window == bytes(account))
    }
}

#[derive(Default)]
pub(super) struct Happenings {
    time: Timestamp,
    /// By extrinsic, or with `None` outside them.
    places: BTreeMap<Option<u32>, Happened>,
    costs: Vec<(AccountId, i128)>,
    fields: Vec<u8>,
}

#[derive(Clone, Default)]
pub(super) struct Happened {
    pub events: Vec<Emitted>,
    /// The fee that the extrinsic paid.
    pub fee: Option<Balance>,
    /// Why the extrinsic failed, if it did.
    pub failure: Option<Fault>,
}

impl Node {
    /// A block of the best chain, unless the node has pruned its state or lacks it.
    pub fn block(&self, number: BlockNumber) -> Result<Option<Block>, ChainError> {
        self.block_hash(number)?
            .map_or(Ok(None), |hash| self.read_block(Head { number, hash: hash.0 }))
    }

    pub(super) fn read_block(&self, head: Head) -> Result<Option<Block>, ChainError> {
        let hash = head.hash.into();
        Ok(self.happenings.get(hash, || self.decode_events(hash))?.map(|all| Block {
            head,
            time: all.time,
            events: all.places.values().flat_map(|happened| happened.events.clone()).collect(),
            costs: all.costs.clone(),
            fields: all.fields.clone(),
        }))
    }

    pub(super) fn pruned(&self, block: BlockNumber) -> ChainError {
        self.link.failure(format!("it has pruned block {block}"))
    }

    /// What the extrinsic at a position did, unless the node has pruned its block's state.
    pub(super) fn read_events(
        &self,
        block: H256,
        extrinsic: u32,
    ) -> Result<Option<Happened>, ChainError> {
        let all = self.happenings.get(block, || self.decode_events(block))?;
        Ok(all.map(|all| all.places.get(&Some(extrinsic)).cloned().unwrap_or_default()))
    }

    fn decode_events(&self, block: H256) -> Result<Option<Happenings>, ChainError> {
        let events_by = |metadata| Events::new_from_client(metadata, block, self.client.clone());
        let reading = async {
            // A runtime notes its version as it runs its first block.
            let version =
                self.fetch::<Compact<u32>>(Some(block), ("System", "LastRuntimeUpgrade"), None);
            let time = self.fetch(Some(block), ("Timestamp", "Now"), None);
            let (version, time, _) =
                try_join3(version, time, events_by(self.runtimes.latest().metadata.clone()))
                    .await?;
            let runtime = self.runtimes.running(&self.rpc, block, version.map(|it| it.0)).await?;
            Ok((events_by(runtime.metadata.clone()).await?, time, runtime.metadata.clone()))
        };
        let Some((events, time, metadata)) = self.link.wait_if_kept(reading)? else {
            return Ok(None);
        };
        let mut all = Happenings { time: time.unwrap_or(0), ..Happenings::default() };
        for event in events.iter() {
            let event = event.map_err(|error| self.link.failure(error))?;
            let place =
                if let Phase::ApplyExtrinsic(index) = event.phase() { Some(index) } else { None };
            let happened = all.places.entry(place).or_default();
            let fields = &mut event.field_bytes();
            all.fields.extend_from_slice(fields);
            match (event.pallet_name(), event.variant_name()) {
                ("Contracts", "ContractEmitted") => {
                    let (contract, data) =
                        Decode::decode(fields).map_err(|error| self.link.failure(error))?;
                    let topics = event.topics().iter().map(|topic| topic.0).collect();
                    happened.events.push(Emitted { contract, topics, data });
                }
                ("TransactionPayment", "TransactionFeePaid") => {
                    let paid = <(AccountId, Balance)>::decode(fields).ok();
                    happened.fee = paid.map(|(_, fee)| fee);
                    all.costs.extend(paid.map(|(payer, fee)| (payer, fee as i128)));
                }
                ("Contracts", "StorageDepositTransferredAndHeld") => {
                    let held = <(AccountId, AccountId, Balance)>::decode(fields);
                    all.costs.extend(held.map(|(payer, _, amount)| (payer, amount as i128)));
                }
                ("Contracts", "StorageDepositTransferredAndReleased") => {
                    let released = <(AccountId, AccountId, Balance)>::decode(fields);
                    all.costs.extend(released.map(|(_, payee, amount)| (payee, -(amount as i128))));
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
