//! Values and errors on their way between Rust and JavaScript.

use anyhow::{anyhow, Context, Result};
use ink::scale::DecodeAll;
use inkade_core::{engine::NeedsWallet, error::ChainError};
use inkade_traits::Timestamp;
use js_sys::Promise;
use serde::{de::DeserializeOwned, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen(typescript_custom_section)]
const ADDRESS: &str =
    "/** An account, in SS58 with the generic prefix. */\nexport type Address = string;";

/// An error, which JavaScript gets in plain words.
pub struct Trouble(anyhow::Error);

impl<E: Into<anyhow::Error>> From<E> for Trouble {
    fn from(error: E) -> Self {
        Self(error.into())
    }
}

impl From<Trouble> for JsValue {
    fn from(Trouble(error): Trouble) -> Self {
        JsError::new(&plainly(&error)).into()
    }
}

/// The words for any want of money.
#[wasm_bindgen(js_name = tooPoor)]
pub fn too_poor() -> String {
    "There is not enough money for this and its fee.".into()
}

/// The words for what only the wallet can sign, where that is not connected.
#[wasm_bindgen(js_name = needsWallet)]
pub fn needs_wallet() -> String {
    "Only your wallet itself can sign this, and it is not connected.".into()
}

/// An error as a sentence, without the name of any variant or message.
pub fn plainly(error: &anyhow::Error) -> String {
    if error.is::<NeedsWallet>() {
        return needs_wallet();
    }
    let part = |cause: &(dyn std::error::Error + 'static)| match cause.downcast_ref() {
        Some(ChainError::Refused { meaning, .. }) => meaning.replace('`', "").replace('_', " "),
        Some(ChainError::CannotAfford(_)) => too_poor(),
        Some(ChainError::Failed(reason)) => reason.clone(),
        _ => cause.to_string(),
    };
    capital(Vec::from_iter(error.chain().map(part)).join(": ").trim_end_matches('.')) + "."
}

pub fn capital(text: &str) -> String {
    let mut text = text.to_owned();
    text.get_mut(..1).map(str::make_ascii_uppercase);
    text
}

pub fn uncapital(text: &str) -> String {
    let mut text = text.to_owned();
    text.get_mut(..1).map(str::make_ascii_lowercase);
    text
}

/// What the app has thrown.
pub fn failure(error: JsValue) -> ChainError {
    ChainError::Node(js_sys::Error::from(error).message().into())
}

pub async fn settled(promise: Promise) -> Result<JsValue, ChainError> {
    JsFuture::from(promise).await.map_err(failure)
}

pub async fn awaited<T: DeserializeOwned>(promise: Promise) -> Result<T, ChainError> {
    read(settled(promise).await?)
}

pub fn read<T: DeserializeOwned>(value: JsValue) -> Result<T, ChainError> {
    serde_wasm_bindgen::from_value(value).map_err(|error| failure(error.into()))
}

pub fn write<T: Serialize>(value: &T) -> Result<JsValue, ChainError> {
    serde_wasm_bindgen::to_value(value).map_err(|error| failure(error.into()))
}

/// Reads what the app was given to keep, in hex.
pub fn decode<T: DecodeAll>(digits: &str) -> Result<T> {
    T::decode_all(&mut &hex::decode(digits)?[..]).ok().context("this game's record is damaged")
}

/// What an exported function gives.
pub type Answer<T> = Result<Ts<T>, Trouble>;

pub fn give<T: Tsify + Serialize>(value: T) -> Answer<T> {
    Ok(value.into_ts().map_err(|error| anyhow!("{error}"))?)
}

pub fn take<T: Tsify<JsType: Clone> + DeserializeOwned>(value: Ts<T>) -> Result<T> {
    value.to_rust().map_err(|error| anyhow!("{error}"))
}

/// A moment as JavaScript has it. One that never comes is too large to be exact there.
pub fn moment(time: Timestamp) -> f64 {
    time as f64
}

/// Declares types that cross to JavaScript, with their fields and variants in camel case.
/// An enum that comes from there must not be tagged within: serde would buffer it, which takes
/// much code and cannot hold a `u128`.
macro_rules! forms {
    ($($(#[$meta:meta])* pub $keyword:ident $name:ident $body:tt $(;)?)*) => {
        $($crate::bridge::form! { $keyword $(#[$meta])* $name $body })*
    };
}

macro_rules! form {
    (struct $(#[$meta:meta])* $name:ident ($($list:tt)*)) => {
        #[derive(serde::Serialize, tsify::Tsify)]
        $(#[$meta])*
        pub struct $name($($list)*);
    };
    ($keyword:ident $(#[$meta:meta])* $name:ident $body:tt) => {
        #[derive(serde::Serialize, tsify::Tsify)]
        #[serde(rename_all = "camelCase")]
        $(#[$meta])*
        pub $keyword $name $body
    };
}

pub(crate) use form;
pub(crate) use forms;
