//! Signing and reading a transaction, with the extensions that the metadata lists.

use super::{calls, Runtime};
use crate::chain::{blake2, Signer};
use ink::scale::{Compact, Decode, Encode};
use inkade_core::{address::bytes, call::RawCall, error::ChainError, transaction::LIFETIME};
use inkade_traits::{AccountId, Balance, BlockNumber};
use subxt::{
    ext::scale_value::scale::decode_as_type,
    tx::{DynamicPayload, TxPayload},
    utils::{Era, MultiAddress, MultiSignature},
};

/// The format of a transaction, with the bit that says that it is signed.
const SIGNED_VERSION_4: u8 = 0b1000_0100;
/// A longer message is signed by its hash.
const LONGEST_MESSAGE: usize = 256;

/// What places a transaction on one chain, once, and for a while.
#[derive(Clone, Copy, Debug, Default)]
pub struct Envelope {
    /// The hash of the chain's first block.
    pub genesis: [u8; 32],
    /// The number and the hash of the block from which it is valid.
    pub anchor: (BlockNumber, [u8; 32]),
    /// Its place among its signer's transactions.
    pub nonce: u64,
}

/// What the extensions add to a transaction, and what they add only to the signed message.
#[derive(Default)]
pub(super) struct Extensions {
    sent: Vec<u8>,
    implied: Vec<u8>,
}

impl Runtime {
    /// Signs a request, with the most `ref_time`, proof and deposit that it may take.
    pub fn sign_request(
        &self,
        signer: &Signer,
        raw: &RawCall,
        (weight, deposit): ((u64, u64), Balance),
        envelope: &Envelope,
    ) -> Result<Vec<u8>, ChainError> {
        self.sign(signer, &calls::contract(raw, weight, deposit), envelope)
    }

    pub fn sign(
        &self,
        signer: &Signer,
        payload: &DynamicPayload,
        envelope: &Envelope,
    ) -> Result<Vec<u8>, ChainError> {
        let call = payload.encode_call_data(&self.metadata);
        let call = call.map_err(|error| ChainError::Failed(error.to_string()))?;
        let Extensions { sent, implied } = self.extensions(envelope).map_err(ChainError::Node)?;
        let mut message = [&call[..], &sent, &implied].concat();
        if message.len() > LONGEST_MESSAGE {
            message = blake2(&message).into();
        }
        // The first variant of an address is an account.
        let head = (SIGNED_VERSION_4, 0u8, bytes(signer.account()), signer.sign(&message));
        Ok([head.encode(), sent, call].concat().encode())
    }

    /// The signer, the nonce and the call of a transaction to a contract.
    pub fn open(&self, mut extrinsic: &[u8]) -> Option<(AccountId, u64, RawCall)> {
        type Account = MultiAddress<AccountId, u32>;
        let input = &mut extrinsic;
        let (_length, _version, signer, _signature) =
            <(Compact<u32>, u8, Account, MultiSignature)>::decode(input).ok()?;
        let mut nonce = None;
        for extension in self.metadata.extrinsic().signed_extensions() {
            if extension.identifier() == "CheckNonce" {
                nonce = Some(Compact::<u64>::decode(input).ok()?.0);
            } else {
                decode_as_type(input, &extension.extra_ty(), self.metadata.types()).ok()?;
            }
        }
        // The pallet and the call, the contract, the value, two limits, and the message.
        type Call = (
            [u8; 2],
            Account,
            Compact<Balance>,
            [Compact<u64>; 2],
            Option<Compact<Balance>>,
            Vec<u8>,
        );
        let (_, contract, Compact(value), _, _, data) = Call::decode(input).ok()?;
        let (MultiAddress::Id(signer), MultiAddress::Id(contract)) = (signer, contract) else {
            return None;
        };
        Some((signer, nonce?, RawCall::Call { contract, value, data }))
    }

    /// Fills each extension, or names those that it cannot.
    pub(super) fn extensions(&self, envelope: &Envelope) -> Result<Extensions, String> {
        let Envelope { genesis, anchor: (birth, anchor), nonce } = *envelope;
        let no_tip = Compact(0u8);
        let mut all = Extensions::default();
        let mut unknown = Vec::new();
        for extension in self.metadata.extrinsic().signed_extensions() {
            let (sent, implied) = match extension.identifier() {
                "CheckSpecVersion" => (vec![], self.spec_version.encode()),
                "CheckTxVersion" => (vec![], self.transaction_version.encode()),
                "CheckGenesis" => (vec![], genesis.into()),
                "CheckMortality" | "CheckEra" => {
                    (Era::mortal(LIFETIME.into(), birth.into()).encode(), anchor.into())
                }
                "CheckNonce" => (Compact(nonce).encode(), vec![]),
                "ChargeTransactionPayment" => (no_tip.encode(), vec![]),
                // With no asset named, the fee is in the native token.
                "ChargeAssetTxPayment" => ((no_tip, None::<()>).encode(), vec![]),
                // The mode `Disabled`, and so no hash.
                "CheckMetadataHash" => (vec![0], None::<()>.encode()),
                // One whose types are empty needs nothing from a signer.
                _ => (vec![], vec![]),
            };
            if !self.takes(extension.extra_ty(), &sent)
                || !self.takes(extension.additional_ty(), &implied)
            {
                unknown.push(extension.identifier().escape_debug().to_string());
            }
            all.sent.extend(sent);
            all.implied.extend(implied);
        }
        match unknown.is_empty() {
            true => Ok(all),
            false => Err(format!(
                "this chain's transactions need {}, which inkade cannot fill",
                unknown.join(" and ")
            )),
        }
    }
}
