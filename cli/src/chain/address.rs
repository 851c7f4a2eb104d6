//! Accounts as people write them.

use super::bytes;
use anyhow::{anyhow, Result};
use inkade_traits::AccountId;
use std::fmt;
use subxt::utils::AccountId32;

/// Shows an account in SS58, with Substrate's generic prefix as Aleph Zero does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Address(pub AccountId);

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&AccountId32(bytes(self.0)).to_string())
    }
}

impl serde::Serialize for Address {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> serde::Deserialize<'de> for Address {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        parse_address(&String::deserialize(deserializer)?)
            .map(Self)
            .map_err(serde::de::Error::custom)
    }
}

/// Reads SS58 with any prefix, or `0x` and 64 hex digits.
pub fn parse_address(text: &str) -> Result<AccountId> {
    let text = text.trim();
    let account = match text.strip_prefix("0x") {
        Some(digits) => hex::FromHex::from_hex(digits).ok(),
        None => text.parse().ok().map(|account: AccountId32| account.0),
    };
    account
        .map(AccountId::from)
        .ok_or_else(|| anyhow!("not an address in SS58 or hex; check it for typos"))
}
