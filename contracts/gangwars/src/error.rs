#![allow(clippy::cast_possible_truncation, reason = "the codec derives cast variant indices")]

use inkade_rules::gangwars::CharacterError;
use inkade_table::{chance::ChanceError, TableError};
use inkade_traits::CrateError;

/// Why a call about a battle is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum GangwarsError {
    /// A team has 3, 4 or 5 fighters.
    BadTeamSize,
    /// A battle has 1 to 1,000 rounds, and a call simulates at least one.
    BadRounds,
    /// A battle gives 5 crates at most for playing and for winning, and a casual one none.
    TooManyCrates,
    /// A casual battle takes a number from the roster, and any other an attested character.
    WrongEntry,
    /// The roster has characters 0 to 9.
    NoSuchCharacter,
    /// That character is in the battle already.
    CharacterTaken,
    /// The attestor has not signed this character for this wallet, battle and contract.
    BadSignature,
    /// The attestor's signature has expired.
    SignatureExpired,
    /// The crate holds a medic kit, and this battle allows none.
    UselessCrate,
    /// The battle is not at the stage for this.
    WrongPhase,
    /// The time for revealing has passed.
    TimeIsUp,
    /// The seat has no crates to claim, or has claimed them.
    NothingToClaim,
    /// The loot crates' address does not answer as such.
    CratesUnreachable,
    /// A value of the character is out of range.
    Character(CharacterError),
    /// The loot crates refused.
    Crate(CrateError),
    /// The commitment or the link is refused.
    Chance(ChanceError),
    /// The table refused.
    Table(TableError),
}

impl From<CharacterError> for GangwarsError {
    fn from(error: CharacterError) -> Self {
        Self::Character(error)
    }
}

impl From<CrateError> for GangwarsError {
    fn from(error: CrateError) -> Self {
        Self::Crate(error)
    }
}

impl From<ChanceError> for GangwarsError {
    fn from(error: ChanceError) -> Self {
        Self::Chance(error)
    }
}

impl From<TableError> for GangwarsError {
    fn from(error: TableError) -> Self {
        Self::Table(error)
    }
}
