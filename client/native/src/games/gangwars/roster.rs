//! Roster files, and the tickets that the attestor signs from them.

use crate::{
    chain::{Named, Signer},
    files,
};
use ::gangwars::{attestation_message, Attested};
use anyhow::{bail, ensure, Context, Result};
use inkade_core::{address::Address, games::gangwars::sheet::Sheet, notation::excerpt};
use inkade_rules::gangwars::Character;
use inkade_traits::{AccountId, GameId, Timestamp};
use serde::{Deserialize, Serialize};
use std::path::Path;

const SAMPLE: &str = include_str!("../../../../../cli/roster.json");

/// The characters that an attestor knows.
#[derive(Debug, Deserialize)]
pub struct Roster {
    /// Each has an `nft_id` of its own.
    pub characters: Vec<Sheet>,
}

impl Roster {
    /// The ten characters that come with the client.
    pub fn sample() -> Self {
        serde_json::from_str(SAMPLE).expect("the sample is a roster")
    }

    /// Reads a file.
    pub fn read(path: &Path) -> Result<Self> {
        files::require(path)
    }

    /// The one character with this id, if the contract would take it.
    pub fn find(&self, nft_id: u64) -> Result<Character> {
        let found: Vec<_> =
            self.characters.iter().filter(|sheet| sheet.0.nft_id == nft_id).collect();
        let [Sheet(character)] = found[..] else {
            bail!("the roster has {} characters with nft_id {nft_id}, not one", found.len());
        };
        character
            .check()
            .map_err(|error| error.refusal())
            .with_context(|| format!("character {nft_id}"))?;
        Ok(*character)
    }
}

/// The ECDSA key with which a wallet attests.
pub fn attestor(wallet: &Signer) -> Result<Signer> {
    Signer::from_seed(wallet.derive_secret("inkade-attestor"))
}

/// A character that is signed for one wallet in one battle. It holds no secret.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ticket {
    contract: Address,
    id: GameId,
    wallet: Address,
    character: Sheet,
    expires_at_ms: Timestamp,
    signature: String,
}

impl Ticket {
    /// Signs a character.
    pub fn sign(
        attestor: &Signer,
        contract: AccountId,
        id: GameId,
        wallet: AccountId,
        character: Character,
        expires_at_ms: Timestamp,
    ) -> Result<Self> {
        let message = attestation_message(&contract, id, &wallet, &character, expires_at_ms);
        let signature = format!("0x{}", hex::encode(attestor.sign_for_contract(&message)?));
        Ok(Self {
            contract: Address(contract),
            id,
            wallet: Address(wallet),
            character: Sheet(character),
            expires_at_ms,
            signature,
        })
    }

    /// Reads a file.
    pub fn read(path: &Path) -> Result<Self> {
        files::require(path)
    }

    /// The ticket as a file has it.
    pub fn to_json(&self) -> Result<serde_json::Value> {
        files::versioned(self)
    }

    /// The ticket as the contract takes it, if it is for this seat.
    pub fn attested(&self, contract: AccountId, id: GameId, wallet: AccountId) -> Result<Attested> {
        ensure!(
            (self.contract.0, self.id, self.wallet.0) == (contract, id, wallet),
            "the ticket is for {} in battle {} of {}",
            self.wallet,
            self.id,
            self.contract
        );
        let mut signature = [0; 65];
        hex::decode_to_slice(self.signature.trim_start_matches("0x"), &mut signature)
            .with_context(|| {
                format!(
                    "the ticket's signature {} is not 65 bytes of hex",
                    excerpt(&self.signature)
                )
            })?;
        Ok(Attested { character: self.character.0, expires_at: self.expires_at_ms, signature })
    }
}
