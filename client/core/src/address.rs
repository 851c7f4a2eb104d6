//! Accounts as people write them.

use anyhow::{anyhow, Result};
use inkade_traits::AccountId;
use std::fmt;

/// The SS58 prefix of no chain in particular.
const GENERIC_PREFIX: u8 = 42;

/// Shows an account in SS58, with Substrate's generic prefix as Aleph Zero does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode)]
pub struct Address(pub AccountId);

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body = [&[GENERIC_PREFIX][..], &bytes(self.0)].concat();
        f.pad(&bs58::encode([&body[..], &checksum(&body)].concat()).into_string())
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
        None => from_ss58(text),
    };
    account
        .map(AccountId::from)
        .ok_or_else(|| anyhow!("not an address in SS58 or hex; check it for typos"))
}

/// An address that was typed, and that is to be given money or ownership.
#[derive(Clone, Copy, Debug)]
pub struct Recipient {
    /// Its account.
    pub account: AccountId,
    is_hex: bool,
}

impl Recipient {
    /// Reads what [`parse_address`] does.
    pub fn parse(text: &str) -> Result<Self> {
        Ok(Self { account: parse_address(text)?, is_hex: text.trim().starts_with("0x") })
    }

    /// Why it needs a yes, if it does.
    pub fn doubt(self) -> Option<String> {
        self.is_hex.then(|| {
            format!(
                "Hex has no checksum, so a typo or a block's hash passes for an address, and what goes there is lost. These digits stand for {}.",
                Address(self.account)
            )
        })
    }
}

/// An account's bytes.
pub fn bytes(account: AccountId) -> [u8; 32] {
    *account.as_ref()
}

fn from_ss58(text: &str) -> Option<[u8; 32]> {
    let mut decoded = [0; 36];
    let length = bs58::decode(text).onto(&mut decoded).ok()?;
    let (body, sum) = decoded[..length].split_last_chunk()?;
    let (prefix, account) = body.split_last_chunk()?;
    (matches!(prefix, [0..64] | [64..128, _]) && *sum == checksum(body)).then_some(*account)
}

fn checksum(body: &[u8]) -> [u8; 2] {
    let hash = blake2b_simd::State::new().update(b"SS58PRE").update(body).finalize();
    [hash.as_bytes()[0], hash.as_bytes()[1]]
}

#[cfg(test)]
mod tests {
    use super::*;

    const ALICE: &str = "5GrwvaEF5zXb26Fz9rcQpDWS57CtERHpNehXCPcNoHGKutQY";

    #[test]
    fn an_address_is_read_with_any_prefix_and_refused_with_a_typo() {
        let hex = "0xd43593c715fdd31c61141abd04a99fd6822c8558854ccde39a5684e7a56da27d";
        let polkadot = "15oF4uVJwmo4TdGW7VfQxNLavjCXviqxT9S1MgbjMNHr6Sp5";
        let two_byte_prefix = "yGHXkYLYqxijLKKfd9Q2CB9shRVu8rPNBS53wvwGTutYg4zTg";
        for text in [ALICE, hex, polkadot, two_byte_prefix] {
            assert_eq!(Address(parse_address(text).unwrap()).to_string(), ALICE);
        }
        for text in ["", "5", &ALICE[1..], &ALICE.replace('Y', "Z"), &ALICE.repeat(2), &hex[..64]] {
            assert!(parse_address(text).is_err(), "{text}");
        }
    }
}
