//! The values that a battle stores, takes and gives.

#![allow(clippy::cast_possible_truncation, reason = "the codec derives cast variant indices")]

use ink::{prelude::vec::Vec, scale::Encode};
use inkade_rules::{
    gangwars::{Battle, Character, Mode},
    Seed,
};
use inkade_table::{chance::Commitment, Table};
use inkade_traits::{AccountId, CrateId, GameId, Timestamp};

/// The size of the teams, and how they fight.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub enum Format {
    /// Three against three, One on One alone, and no medic kits.
    Classic,
    /// The whole game.
    Full {
        /// 3, 4 or 5.
        team_size: u8,
        /// The modes allowed beside One on One. With none named, all are.
        modes: Vec<Mode>,
    },
}

/// The creator's choices.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Terms {
    /// A casual battle needs no signatures or secrets, and earns nothing.
    pub casual: bool,
    /// The size of the teams, and how they fight.
    pub format: Format,
    /// How long players can join: a minute to 30 days.
    pub registration_seconds: u32,
    /// How long they have to reveal once the battle is full: a minute to 30 days.
    pub reveal_seconds: u32,
    /// The most rounds, up to 1,000. `None` is 100.
    pub max_rounds: Option<u16>,
    /// The crates for everyone who reveals: 5 at most.
    pub crates_for_playing: u8,
    /// The further crates for each of them who wins: 5 at most.
    pub crates_for_winning: u8,
}

/// A character that the attestor has signed for one wallet and battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Attested {
    /// The character.
    pub character: Character,
    /// The first moment at which the signature no longer counts.
    pub expires_at: Timestamp,
    /// ECDSA, over the hash of [`attestation_message`].
    pub signature: [u8; 65],
}

/// The bytes whose BLAKE2b-256 hash the attestor signs.
pub fn attestation_message(
    contract: &AccountId,
    id: GameId,
    wallet: &AccountId,
    character: &Character,
    expires_at: Timestamp,
) -> Vec<u8> {
    (b"inkade:character", contract, id, wallet, character, expires_at).encode()
}

/// What a player enters a battle with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub enum Entry {
    /// For a casual battle: a character of the built-in roster, 0 to 9.
    Roster(u8),
    /// For any other.
    Attested {
        /// The signed character.
        attested: Attested,
        /// A hash chain, of which one link is revealed.
        commitment: Commitment,
        /// A crate of the wallet's to spend for its boost.
        spend: Option<CrateId>,
    },
}

/// What a battle knows of a seat, beside its fighter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Ticket {
    /// Its hash chain. In a casual battle this is all zeros.
    pub chain: Commitment,
    /// Whether it has revealed, which a casual seat need not.
    pub revealed: bool,
    /// The crate that it spent.
    pub spent: Option<CrateId>,
    /// Whether it has claimed its crates.
    pub claimed: bool,
}

/// One battle at its table.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Fight {
    /// The players, deadline and result. The winner is a team.
    pub table: Table,
    /// The creator's choices.
    pub terms: Terms,
    /// One for each seat.
    pub tickets: Vec<Ticket>,
    /// Whether the teams are made. Until then, a full battle waits for reveals.
    pub started: bool,
    /// The seed, once it has started.
    pub seed: Seed,
    /// The fighters and the rounds.
    pub battle: Battle,
}

/// The accounts on which Gangwars relies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", derive(ink::storage::traits::StorageLayout))]
pub struct Partners {
    /// The contract of loot crates. It never changes.
    pub crates: AccountId,
    /// The ECDSA account that signs characters.
    pub attestor: Option<AccountId>,
}
