//! The encrypted JSON that polkadot.js, Talisman and SubWallet export. No error here quotes a secret.

use super::{blake2, Signer};
use anyhow::{anyhow, bail, ensure, Context, Result};
use base64::{engine::general_purpose::STANDARD, Engine};
use crypto_secretbox::{aead::Aead, KeyInit, XSalsa20Poly1305};
use hex::FromHex;
use ink::scale::Decode;
use inkade_core::{
    address::{parse_address, Address},
    notation::excerpt,
};
use inkade_traits::AccountId;
use serde::Deserialize;

/// The bytes before the secret in the PKCS #8 of a key, and those after it: a divider and the public key.
const HEADER: [u8; 16] = [48, 83, 2, 1, 1, 48, 5, 6, 3, 43, 101, 112, 4, 34, 4, 32];
const DIVIDER: [u8; 5] = [161, 35, 3, 33, 0];

/// The most of scrypt's N × r × p: four times what any wallet uses, and 512 MiB at worst.
const MOST_WORK: u128 = 1 << 22;

const DAMAGED: &str = "its key is cut short or damaged";

/// One word in the files of before 2020, and since then a list.
#[derive(Deserialize)]
#[serde(untagged)]
enum Words {
    One(String),
    Several(Vec<String>),
}

impl Words {
    fn all(&self) -> &[String] {
        match self {
            Self::One(word) => std::slice::from_ref(word),
            Self::Several(words) => words,
        }
    }

    fn has(&self, word: &str) -> bool {
        self.all().iter().any(|own| own == word)
    }
}

#[derive(Deserialize)]
struct Encoding {
    content: Words,
    #[serde(rename = "type")]
    ciphers: Words,
}

/// The export of one account, or of several.
#[derive(Deserialize)]
pub struct Keystore {
    encoded: String,
    encoding: Encoding,
    address: Option<String>,
}

impl Keystore {
    /// Reads the text of an export.
    pub fn parse(text: &str) -> Result<Self> {
        serde_json::from_str(text).map_err(|error| match error.is_data() {
            true => anyhow!("it is JSON, but not an account that a wallet has exported"),
            false => anyhow!("its JSON is cut short or damaged, at line {}", error.line()),
        })
    }

    /// Whether it has a password.
    pub fn is_encrypted(&self) -> bool {
        self.encoding.ciphers.has("xsalsa20-poly1305")
    }

    /// The key. Of several accounts it takes `wanted`.
    pub fn open(&self, password: &str, wanted: Option<AccountId>) -> Result<Signer> {
        let content = &self.encoding.content;
        if content.has("batch-pkcs8") {
            let accounts =
                serde_json::from_slice(&self.decrypt(password)?).ok().context(DAMAGED)?;
            let own = "that account has a password of its own; export it alone";
            let account = choose(accounts, wanted)?;
            ensure!(!account.encoding.content.has("batch-pkcs8"), DAMAGED);
            return account.open(password, None).map_err(|error| {
                match error.is::<WrongPassword>() {
                    true => anyhow!(own),
                    false => error,
                }
            });
        }
        let scheme = content.all().get(1).map_or("ed25519", String::as_str);
        ensure!(
            matches!(scheme, "sr25519" | "ecdsa"),
            "its key is {}, and inkade signs with sr25519 or ECDSA",
            excerpt(scheme)
        );
        let plain = self.decrypt(password)?;
        let secret = |length| {
            let (secret, rest) = plain.strip_prefix(&HEADER)?.split_at_checked(length)?;
            rest.starts_with(&DIVIDER).then_some(secret)
        };
        let key = match scheme {
            "ecdsa" => secret(32).and_then(|seed| Signer::from_seed(seed.try_into().ok()?).ok()),
            _ => secret(64).and_then(expanded),
        };
        let key = key.context(DAMAGED)?;
        ensure!(
            self.account().is_none_or(|named| named == key.account()),
            "its key is not that of the address that it names"
        );
        Ok(key)
    }

    /// The export of an ECDSA account names its public key.
    fn account(&self) -> Option<AccountId> {
        let address = self.address.as_ref()?;
        let public =
            address.strip_prefix("0x").and_then(|digits| <[u8; 33]>::from_hex(digits).ok());
        public.map_or(parse_address(address).ok(), |public| Some(blake2(&public).into()))
    }

    fn decrypt(&self, password: &str) -> Result<Vec<u8>> {
        let bytes = match self.encoded.strip_prefix("0x") {
            Some(digits) => hex::decode(digits).ok(),
            None => STANDARD.decode(&self.encoded).ok(),
        };
        let bytes = bytes.context(DAMAGED)?;
        if !self.is_encrypted() {
            return Ok(bytes);
        }
        let input = &mut &bytes[..];
        let mut key = [0; 32];
        if self.encoding.ciphers.has("scrypt") {
            let (salt, [n, p, r]) = <([u8; 32], [u32; 3])>::decode(input).ok().context(DAMAGED)?;
            let work: u128 = [n, p, r].map(u128::from).iter().product();
            ensure!(work <= MOST_WORK, "it asks for more scrypt than any wallet does");
            ensure!(n.is_power_of_two(), DAMAGED);
            let cost =
                scrypt::Params::new(n.ilog2() as u8, r, p, key.len()).ok().context(DAMAGED)?;
            scrypt::scrypt(password.as_bytes(), &salt, &cost, &mut key).ok().context(DAMAGED)?;
        } else {
            key.iter_mut().zip(password.bytes()).for_each(|(place, byte)| *place = byte);
        }
        let nonce = <[u8; 24]>::decode(input).ok().context(DAMAGED)?;
        let plain = XSalsa20Poly1305::new(&key.into()).decrypt(&nonce.into(), *input);
        plain.map_err(|_| WrongPassword.into())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the password is wrong, or the file is damaged")]
struct WrongPassword;

fn choose(mut accounts: Vec<Keystore>, wanted: Option<AccountId>) -> Result<Keystore> {
    let place = match (wanted, accounts.len()) {
        (None, 1) => Some(0),
        (None, _) => None,
        _ => accounts.iter().position(|account| account.account() == wanted),
    };
    let Some(place) = place else {
        let known = accounts.iter().filter_map(Keystore::account).map(|it| Address(it).to_string());
        bail!(
            "export one account alone, or for --key-file choose one with --wallet: {}",
            Vec::from_iter(known).join(", ")
        );
    };
    Ok(accounts.swap_remove(place))
}

/// An sr25519 key from its expanded secret, which is all that an export has of it.
fn expanded(secret: &[u8]) -> Option<Signer> {
    Some(Signer::Imported(schnorrkel::SecretKey::from_ed25519_bytes(secret).ok()?.to_keypair()))
}
