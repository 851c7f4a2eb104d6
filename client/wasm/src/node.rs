//! What the engine asks of a node in order to send, through the app's connection and keys.

use crate::{
    bridge::{awaited, forms, read, write},
    chain::{self, Chain, Events, Failure},
};
use ink::scale::Encode;
use inkade_core::{
    address::Address,
    call::{Outcome, RawCall},
    dry_run::Estimate,
    engine::{self, outbox::name_of, sending, Head, Heads, Inclusion, Key, Payload},
    error::ChainError,
    transaction::Transaction,
};
use inkade_traits::{AccountId, BlockNumber, Timestamp};
use js_sys::Promise;
use serde::Deserialize;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

type Result<T> = std::result::Result<T, ChainError>;

#[wasm_bindgen(typescript_custom_section)]
const NODE: &str = "/** Hashes and transactions are in hex, with no prefix. */
export interface Node {
  tips(): Tips;
  /** That of a block of the best chain as it is now. */
  hash(number: number): Promise<string | undefined>;
  find(hash: string, extrinsic: string): Promise<Found>;
  /** An account's next nonce after a block, if it exists there. */
  nonceAfter(hash: string, account: Address): Promise<number | undefined>;
  nextNonce(account: Address): Promise<number>;
  /** Hears that this will be asked next. */
  foreseeNonce(account: Address): void;
  specVersion(hash: string): Promise<number>;
  sign(unsigned: Unsigned): Promise<Signed>;
  broadcast(extrinsic: string): Promise<Refusal | undefined>;
  /** Waits for so many milliseconds, or less if a block comes. */
  pause(millis: number): Promise<void>;
  /** Keeps a transaction that a fork could drop, or with none forgets it. */
  record(name: string, transaction?: string): void;
}";

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "Node")]
    pub type Node;
    #[wasm_bindgen(method)]
    fn tips(this: &Node) -> JsValue;
    #[wasm_bindgen(method)]
    fn hash(this: &Node, number: u32) -> Promise;
    #[wasm_bindgen(method)]
    fn find(this: &Node, hash: String, extrinsic: String) -> Promise;
    #[wasm_bindgen(method, js_name = nonceAfter)]
    fn nonce_after(this: &Node, hash: String, account: String) -> Promise;
    #[wasm_bindgen(method, js_name = nextNonce)]
    fn next_nonce(this: &Node, account: String) -> Promise;
    #[wasm_bindgen(method, js_name = foreseeNonce)]
    fn foresee_nonce(this: &Node, account: String);
    #[wasm_bindgen(method, js_name = specVersion)]
    fn spec_version(this: &Node, hash: String) -> Promise;
    #[wasm_bindgen(method)]
    fn sign(this: &Node, unsigned: JsValue) -> Promise;
    #[wasm_bindgen(method)]
    fn broadcast(this: &Node, extrinsic: String) -> Promise;
    #[wasm_bindgen(method)]
    fn pause(this: &Node, millis: f64) -> Promise;
    #[wasm_bindgen(method)]
    fn record(this: &Node, name: String, transaction: Option<String>);
}

forms! {
    #[derive(Deserialize)]
    pub struct BlockRef {
        number: u32,
        #[serde(with = "hex")]
        #[tsify(type = "string")]
        hash: [u8; 32],
    }

    #[derive(Deserialize)]
    pub struct Tips {
        best: BlockRef,
        settled: BlockRef,
        /// That of the best block.
        time: u64,
    }

    /// What a block says of a transaction.
    #[derive(Deserialize)]
    pub enum Found {
        Absent,
        /// The node no longer has the block's transactions.
        Pruned,
        /// It is there, and the node no longer has its events.
        Untold,
        Succeeded(Events),
        Failed(Failure),
    }

    #[serde(tag = "type")]
    pub enum RuntimeCall {
        #[serde(rename_all = "camelCase")]
        Contract { contract: Address, value: u128, data: String, ref_time: u128, proof_size: u128, deposit_limit: u128 },
        Transfer { to: Address, amount: u128 },
        Sweep { to: Address },
        Nothing,
    }

    pub struct Unsigned {
        call: RuntimeCall,
        signer: Address,
        /// What to call it, if the wallet extension is to sign.
        prompt: Option<String>,
        nonce: f64,
        /// It is valid for `lifetime` blocks after this one.
        anchor: BlockRef,
        lifetime: u32,
    }

    #[derive(Deserialize)]
    pub struct Signed {
        #[serde(with = "hex")]
        #[tsify(type = "string")]
        extrinsic: Vec<u8>,
        spec_version: u32,
    }

    #[derive(Deserialize)]
    pub struct Refusal {
        code: i32,
        message: String,
        detail: String,
    }
}

thread_local! {
    static CONNECTION: RefCell<Option<Node>> = const { RefCell::new(None) };
}

/// Names the node through which everything is sent.
#[wasm_bindgen(js_name = sendThrough)]
pub fn send_through(node: Node) {
    CONNECTION.set(Some(node));
}

fn node() -> Node {
    CONNECTION.with_borrow(Clone::clone).expect_throw("no node is connected")
}

/// An account for which the app can get a signature.
#[derive(Clone)]
pub struct Signer {
    pub account: AccountId,
    /// What the player is told to sign, if the key is in a wallet extension.
    pub prompt: Option<String>,
}

impl Signer {
    /// One whose key is in this browser.
    pub fn here(account: AccountId) -> Self {
        Self { account, prompt: None }
    }
}

impl Key for Signer {
    fn account(&self) -> AccountId {
        self.account
    }

    fn is_prompted(&self) -> bool {
        self.prompt.is_some()
    }
}

impl engine::Sender for Chain {
    type Key = Signer;

    async fn submit(&self, key: &Signer, call: &RawCall) -> Result<Outcome> {
        Box::pin(sending::submit(self, key, call)).await
    }

    async fn catch_up(&self, key: &Signer, time: Timestamp) -> Result<()> {
        Box::pin(sending::catch_up(self, key, time)).await
    }
}

impl engine::Node for Chain {
    async fn heads(&self) -> Result<Heads> {
        let Tips { best, settled, .. } = read(node().tips())?;
        let [best, settled] =
            [best, settled].map(|BlockRef { number, hash }| Head { number, hash });
        // Word of a final block can come before that block has been read.
        Ok(Heads { best: if settled.number >= best.number { settled } else { best }, settled })
    }

    async fn block_time(&self) -> Result<Timestamp> {
        Ok(read::<Tips>(node().tips())?.time)
    }

    async fn block_hash(&self, number: BlockNumber) -> Result<Option<[u8; 32]>> {
        let digits: Option<String> = awaited(node().hash(number)).await?;
        digits.map(hex::FromHex::from_hex).transpose().map_err(|_| ChainError::Unreadable)
    }

    async fn find(&self, block: Head, extrinsic: &[u8]) -> Result<Inclusion> {
        Ok(match awaited(node().find(hex::encode(block.hash), hex::encode(extrinsic))).await? {
            Found::Absent => Inclusion::Absent,
            Found::Pruned => Inclusion::Pruned,
            Found::Untold => Inclusion::Untold,
            Found::Succeeded(events) => Inclusion::Succeeded(events.emitted()?, None),
            Found::Failed(failure) => Inclusion::Failed(failure.into()),
        })
    }

    async fn nonce_after(&self, block: Head, account: AccountId) -> Result<Option<u64>> {
        awaited(node().nonce_after(hex::encode(block.hash), Address(account).to_string())).await
    }

    async fn next_nonce(&self, account: AccountId) -> Result<u64> {
        awaited(node().next_nonce(Address(account).to_string())).await
    }

    async fn spec_version(&self, block: Head) -> Result<u32> {
        awaited(node().spec_version(hex::encode(block.hash))).await
    }

    async fn estimate(&self, origin: AccountId, call: &RawCall) -> Result<Estimate> {
        node().foresee_nonce(Address(origin).to_string());
        self.measure(origin, call).await
    }

    async fn sign(
        &self,
        key: &Signer,
        payload: Payload<'_>,
        nonce: u64,
        Head { number, hash }: Head,
        lifetime: BlockNumber,
    ) -> Result<(Vec<u8>, u32)> {
        let call = match payload {
            Payload::Contract(RawCall::Call { contract, value, data }, weight, deposit_limit) => {
                RuntimeCall::Contract {
                    contract: Address(*contract),
                    value: *value,
                    data: hex::encode(data),
                    ref_time: weight.ref_time.into(),
                    proof_size: weight.proof_size.into(),
                    deposit_limit,
                }
            }
            Payload::Contract(RawCall::Instantiate { .. }, ..) => {
                return Err(ChainError::Unsigned("the app deploys no contracts".into()));
            }
            Payload::Transfer(to, amount) => RuntimeCall::Transfer { to: Address(to), amount },
            Payload::Sweep(to) => RuntimeCall::Sweep { to: Address(to) },
            Payload::Nothing => RuntimeCall::Nothing,
        };
        let (signer, prompt, anchor) =
            (Address(key.account), key.prompt.clone(), BlockRef { number, hash });
        let unsigned =
            write(&Unsigned { call, signer, prompt, nonce: nonce as f64, anchor, lifetime })?;
        let signed = awaited::<Signed>(node().sign(unsigned)).await;
        signed
            .map(|it| (it.extrinsic, it.spec_version))
            .map_err(|error| ChainError::Unsigned(error.to_string()))
    }

    async fn broadcast(&self, extrinsic: &[u8]) -> Result<Option<engine::Refusal>> {
        let refusal: Option<Refusal> = awaited(node().broadcast(hex::encode(extrinsic))).await?;
        Ok(refusal.map(|Refusal { code, message, detail }| engine::Refusal {
            code,
            message,
            detail,
        }))
    }

    async fn pause(&self, millis: u64) {
        let _ = awaited::<()>(node().pause(millis as f64)).await;
    }

    fn elapsed(&self) -> u64 {
        chain::elapsed()
    }

    /// A page waits for as long as it is open.
    fn timeout(&self) -> Option<u64> {
        None
    }

    fn record(&self, transaction: &Transaction, is_wanted: bool) {
        node().record(
            name_of(&transaction.extrinsic),
            is_wanted.then(|| hex::encode(transaction.encode())),
        );
    }
}
