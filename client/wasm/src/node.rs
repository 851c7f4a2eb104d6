//! Reading the chain, through the app's connection.

use crate::bridge::forms;
use anyhow::{anyhow, bail, Context, Result};
use ink::scale::Decode;
use inkade_core::{
    address::{bytes, Address},
    call::{Call, Emitted, RawCall},
    dry_run::{self, Estimate},
    float::{Deposits, Prices, MOVE_WEIGHT},
    token::Token,
    wording::Explain,
};
use inkade_traits::{AccountId, Balance, BlockNumber, Timestamp};
use serde::{de::DeserializeOwned, Deserialize};
use std::{cell::RefCell, fmt};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const READER: &str = "export interface Reader {
  /** Calls a function of the runtime, in the best block or in the one given. */
  call(name: string, input: Uint8Array, block?: number): Promise<Uint8Array>;
  /** Words for the runtime's error with which these bytes begin. */
  describe(error: Uint8Array): string;
  balance(account: Address): Promise<bigint>;
  events(block: number): Promise<Events>;
  time(block: number): Promise<number>;
  best(): Promise<number>;
  tariff(): Promise<Tariff>;
  now(): number;
}";

#[wasm_bindgen]
extern "C" {
    #[derive(Clone)]
    #[wasm_bindgen(typescript_type = "Reader")]
    pub type Reader;
    #[wasm_bindgen(method, catch)]
    async fn call(
        this: &Reader,
        name: &str,
        input: Vec<u8>,
        block: Option<u32>,
    ) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    fn describe(this: &Reader, error: Vec<u8>) -> String;
    #[wasm_bindgen(method, catch)]
    async fn balance(this: &Reader, account: String) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn events(this: &Reader, block: u32) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn time(this: &Reader, block: u32) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn best(this: &Reader) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch)]
    async fn tariff(this: &Reader) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    fn now(this: &Reader) -> f64;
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
}

impl Events {
    pub fn emitted(self) -> Result<Vec<Emitted>> {
        let read = |Event { contract, topics, data }| {
            let topics = topics.iter().map(hex::FromHex::from_hex).collect::<Result<_, _>>()?;
            Ok(Emitted { contract: bytes(contract.0), topics, data: hex::decode(data)? })
        };
        self.0.into_iter().map(read).collect()
    }
}

const TOO_POOR: &str = "There is not enough money for this and its fee.";

/// The signer cannot pay.
#[derive(Debug)]
pub struct TooPoor;

impl fmt::Display for TooPoor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(TOO_POOR)
    }
}

impl std::error::Error for TooPoor {}

/// The words for any want of money.
#[wasm_bindgen(js_name = tooPoor)]
pub fn too_poor() -> String {
    TOO_POOR.into()
}

thread_local! {
    static NODE: RefCell<Option<(Reader, Token)>> = const { RefCell::new(None) };
}

/// Names the chain that everything else reads.
#[wasm_bindgen]
pub fn connect(reader: Reader, symbol: String, decimals: u32) {
    NODE.set(Some((reader, Token { symbol, decimals })));
}

/// The `ref_time` and the proof for which a tariff has the fee.
#[wasm_bindgen(js_name = moveWeight)]
pub fn move_weight() -> Vec<u64> {
    <[u64; 2]>::from(MOVE_WEIGHT).into()
}

fn node() -> (Reader, Token) {
    NODE.with_borrow(Clone::clone).expect_throw("no chain is connected")
}

pub fn token() -> Token {
    node().1
}

pub async fn prices() -> Result<Prices> {
    let Tariff { per_item, per_byte, existential, per_move } = read(node().0.tariff().await)?;
    // The app deploys no code.
    Ok(Prices { deposits: Deposits { per_item, per_byte, existential, code_lockup: 0 }, per_move })
}

pub fn now() -> Timestamp {
    node().0.now() as Timestamp
}

fn settled(answer: Result<JsValue, JsValue>) -> Result<JsValue> {
    answer.map_err(|error| anyhow!(String::from(js_sys::Error::from(error).message())))
}

fn read<T: DeserializeOwned>(answer: Result<JsValue, JsValue>) -> Result<T> {
    serde_wasm_bindgen::from_value(settled(answer)?).map_err(|error| anyhow!("{error}"))
}

pub async fn best() -> Result<BlockNumber> {
    read(node().0.best().await)
}

pub async fn balance(account: AccountId) -> Result<Balance> {
    read(node().0.balance(Address(account).to_string()).await)
}

pub async fn events_in(block: BlockNumber) -> Result<Vec<Emitted>> {
    let events = read::<Events>(node().0.events(block).await);
    events.context("this node no longer has the game's past")?.emitted()
}

pub async fn time_of(block: BlockNumber) -> Result<Timestamp> {
    read(node().0.time(block).await)
}

pub async fn estimate(
    origin: AccountId,
    raw: &RawCall,
    block: Option<BlockNumber>,
) -> Result<Estimate> {
    let (function, input) = dry_run::invocation(origin, raw);
    let answer = js_sys::Uint8Array::from(settled(node().0.call(function, input, block).await)?);
    match Estimate::read(&answer.to_vec()).ok().context("the node's answer cannot be read")? {
        Ok(estimate) => Ok(estimate),
        Err(error) => match node().0.describe(error.into()) {
            words if words == TOO_POOR => bail!(TooPoor),
            words => bail!(words),
        },
    }
}

/// What a contract answers, in the best block or in the one given.
pub async fn view_in<R: Decode>(block: Option<BlockNumber>, call: impl Into<Call<R>>) -> Result<R> {
    let call = call.into();
    Ok(call.answer(&estimate([0; 32].into(), &call.raw, block).await?.outcome)?)
}

pub async fn view<R: Decode>(call: impl Into<Call<R>>) -> Result<R> {
    view_in(None, call).await
}

/// Like [`view_in`], for a message that can refuse.
pub async fn ask<T: Decode, E: Explain>(
    block: Option<BlockNumber>,
    call: impl Into<Call<Result<T, E>>>,
) -> Result<T> {
    Ok(view_in(block, call).await?.map_err(|error| error.refusal())?)
}
