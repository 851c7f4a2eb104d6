//! Reading the chain, through the app's connection.

use crate::bridge::{awaited, forms, read, settled};
use anyhow::Result;
use inkade_core::{
    address::{bytes, Address},
    call::{Emitted, Outcome, RawCall},
    dry_run::{self, Estimate},
    due::GameRef,
    engine,
    error::{ChainError, Fault},
    float::{Deposits, Prices, MOVE_WEIGHT},
    index::Recalled,
    token::Token,
};
use inkade_traits::{AccountId, Balance, BlockNumber, Timestamp};
use js_sys::{Promise, Uint8Array};
use serde::Deserialize;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const READER: &str = "export interface Reader {
  /** Calls a function of the runtime in a block, or else in the newest that is known. */
  view(name: string, input: Uint8Array, block?: number): Promise<Uint8Array>;
  /** The same in the node's own best block, for a call that is about to be sent. */
  rehearse(name: string, input: Uint8Array): Promise<Uint8Array>;
  /** The runtime's error with which these bytes begin. */
  describe(error: Uint8Array): Failure;
  balance(account: Address): Promise<bigint>;
  events(block: number): Promise<Events>;
  /** What the site's index has of a game's events. */
  recall(contract: Address, id: number): Promise<unknown[]>;
  time(block: number): Promise<number>;
  best(): number;
  tariff(): Promise<Tariff>;
  now(): number;
}";

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "Reader")]
    pub type Reader;
    #[wasm_bindgen(method)]
    fn view(this: &Reader, name: &str, input: Vec<u8>, block: Option<u32>) -> Promise;
    #[wasm_bindgen(method)]
    fn rehearse(this: &Reader, name: &str, input: Vec<u8>) -> Promise;
    #[wasm_bindgen(method)]
    fn recall(this: &Reader, contract: String, id: u32) -> Promise;
    #[wasm_bindgen(method)]
    fn describe(this: &Reader, error: Vec<u8>) -> JsValue;
    #[wasm_bindgen(method)]
    fn balance(this: &Reader, account: String) -> Promise;
    #[wasm_bindgen(method)]
    fn events(this: &Reader, block: u32) -> Promise;
    #[wasm_bindgen(method)]
    fn time(this: &Reader, block: u32) -> Promise;
    #[wasm_bindgen(method)]
    fn best(this: &Reader) -> u32;
    #[wasm_bindgen(method)]
    fn tariff(this: &Reader) -> Promise;
    #[wasm_bindgen(method)]
    fn now(this: &Reader) -> f64;
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn since_loading() -> f64;
}

forms! {
    /// What a chain asks for storage, and for a call with the weight of a move.
    #[derive(Deserialize)]
    pub struct Tariff {
        per_item: u128,
        per_byte: u128,
        existential: u128,
        per_move: u128,
    }

    /// An event of a contract's, in hex with no prefix.
    #[derive(Deserialize)]
    pub struct Event {
        contract: Address,
        topics: Vec<String>,
        data: String,
    }

    #[derive(Deserialize)]
    pub struct Events(Vec<Event>);

    /// A runtime's error: its name in the chain's metadata, and words for it.
    #[derive(Deserialize)]
    pub struct Failure {
        variant: String,
        reason: String,
    }
}

impl Events {
    pub fn emitted(self) -> Result<Vec<Emitted>, ChainError> {
        let read = |Event { contract, topics, data }| {
            let topics =
                topics.iter().map(hex::FromHex::from_hex).collect::<Result<_, _>>().ok()?;
            Some(Emitted { contract: bytes(contract.0), topics, data: hex::decode(data).ok()? })
        };
        self.0.into_iter().map(read).collect::<Option<_>>().ok_or(ChainError::Unreadable)
    }
}

impl From<Failure> for Fault {
    fn from(Failure { variant, reason }: Failure) -> Self {
        Self::named(&variant, reason)
    }
}

thread_local! {
    static CONNECTION: RefCell<Option<(Reader, Token)>> = const { RefCell::new(None) };
}

/// Names the chain that everything else reads.
#[wasm_bindgen]
pub fn connect(reader: Reader, symbol: String, decimals: u32) {
    CONNECTION.set(Some((reader, Token { symbol, decimals })));
}

/// The `ref_time` and the proof for which a tariff has the fee.
#[wasm_bindgen(js_name = moveWeight)]
pub fn move_weight() -> Vec<u64> {
    <[u64; 2]>::from(MOVE_WEIGHT).into()
}

fn connection() -> (Reader, Token) {
    CONNECTION.with_borrow(Clone::clone).expect_throw("no chain is connected")
}

pub fn token() -> Token {
    connection().1
}

/// The chain's time.
pub fn now() -> Timestamp {
    connection().0.now() as Timestamp
}

/// Milliseconds since the page was loaded.
pub fn elapsed() -> u64 {
    since_loading() as u64
}

pub fn best() -> BlockNumber {
    connection().0.best()
}

pub async fn time_of(block: BlockNumber) -> Result<Timestamp, ChainError> {
    awaited(connection().0.time(block)).await
}

/// The chain as a block left it.
pub struct Chain(pub Option<BlockNumber>);

/// The chain in its best block.
pub const BEST: Chain = Chain(None);

impl Chain {
    /// A dry run, with the limits that it calls for.
    pub async fn measure(&self, origin: AccountId, call: &RawCall) -> Result<Estimate, ChainError> {
        let (reader, (function, input)) = (connection().0, dry_run::invocation(origin, call));
        let asking = match origin == [0; 32].into() {
            true => reader.view(function, input, self.0),
            false => reader.rehearse(function, input),
        };
        let answer = Uint8Array::from(settled(asking).await?).to_vec();
        Estimate::read(&answer).map_err(|_| ChainError::Unreadable)?.or_else(|error| {
            let failure: Failure = read(reader.describe(error.into()))?;
            Err(Fault::from(failure).of(Address(origin), Some(call)))
        })
    }
}

impl engine::Reader for Chain {
    async fn now(&self) -> Result<Timestamp, ChainError> {
        Ok(now())
    }

    async fn prices(&self) -> Result<Prices, ChainError> {
        let Tariff { per_item, per_byte, existential, per_move } =
            awaited(connection().0.tariff()).await?;
        // The app deploys no code.
        Ok(Prices {
            deposits: Deposits { per_item, per_byte, existential, code_lockup: 0 },
            per_move,
        })
    }

    async fn balance(&self, account: AccountId) -> Result<Balance, ChainError> {
        awaited(connection().0.balance(Address(account).to_string())).await
    }

    async fn dry_run(&self, origin: AccountId, call: &RawCall) -> Result<Outcome, ChainError> {
        Ok(self.measure(origin, call).await?.outcome)
    }

    async fn events_in(&self, block: BlockNumber) -> Result<Vec<Emitted>, ChainError> {
        awaited::<Events>(connection().0.events(block)).await?.emitted()
    }

    async fn recall(&self, GameRef { contract, id }: GameRef, _: BlockNumber) -> Vec<Recalled> {
        awaited(connection().0.recall(Address(contract).to_string(), id)).await.unwrap_or_default()
    }
}
