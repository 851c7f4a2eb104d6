//! Gives out the characters of ranked battles.

use crate::keys::Keys;
use anyhow::Result;
use ink::scale::Encode;
use inkade_core::{
    contracts::gangwars,
    due::GameRef,
    engine::seating::Fighter,
    games::{order::battle_terms, GameView},
};
use inkade_native::{
    chain::{blake2, Client, Node, Signer},
    games::gangwars::roster::{Roster, Ticket},
};
use inkade_rules::gangwars::Character;
use inkade_traits::{AccountId, Timestamp};

/// A ticket is for one battle, so it need not expire. This is the last moment that JSON holds exactly.
const NEVER: Timestamp = (1 << 53) - 1;

pub struct Attestor {
    key: Signer,
    secret: [u8; 32],
    roster: Roster,
    team_size: u8,
}

impl Attestor {
    pub fn new(keys: &Keys, roster: Roster, team_size: u8) -> Self {
        let secret = keys.house.derive_secret("inkade-characters");
        Self { key: keys.attestor.clone(), secret, roster, team_size }
    }

    /// Whether a contract takes its signatures.
    pub fn attests(&self, node: &mut Node, contract: AccountId) -> Result<bool> {
        Ok(node.view(gangwars(contract).partners())?.attestor == Some(self.key.account()))
    }

    /// Whether a game is a ranked battle as the host opens them. The house fills no other.
    pub fn is_usual(&self, view: &GameView) -> bool {
        matches!(view, GameView::Gangwars(it) if it.terms == battle_terms(self.team_size, false))
    }

    /// The same wallet and battle always give the same character, so none can be asked for again.
    pub fn ticket(&self, GameRef { contract, id }: GameRef, wallet: AccountId) -> Result<Ticket> {
        let lot = blake2(&(self.secret, contract, id, wallet).encode());
        let lot = u128::from_le_bytes(*lot.first_chunk().expect("a hash has 32 bytes"));
        let sheet = &self.roster.characters[(lot >> 64) as usize % self.roster.characters.len()];
        // A battle takes each `nft_id` once, and two wallets may draw one sheet.
        let character = Character { nft_id: lot as u64 >> 16, ..sheet.0 };
        Ticket::sign(&self.key, contract, id, wallet, character, NEVER)
    }

    /// That of one of the house's bots, which is drawn like anyone's.
    pub fn fighter(&self, game_ref: GameRef, bot: AccountId) -> Result<Fighter> {
        let attested = self.ticket(game_ref, bot)?.attested(game_ref.contract, game_ref.id, bot)?;
        Ok(Fighter::Attested(attested, None))
    }
}
