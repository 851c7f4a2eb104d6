//! Entropy for the games of chance. `docs/randomness.md` gives the reasoning and test vectors.
//!
//! A *committed* game takes it from hash chains that were fixed beforehand. A
//! *casual* game takes it from its own state, stirred with the time.

use crate::Table;
use ink::{prelude::vec::Vec, scale::Encode};
use inkade_rules::{require, Seed};
use inkade_traits::{emit, hash, AccountId, GameId, Timestamp};

/// A link of a hash chain.
pub type Link = [u8; 32];

/// The public end of a hash chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Commitment {
    /// The last link, and later the latest one revealed.
    pub head: Link,
    /// Any bytes that help the owner to derive the chain again. The contract only keeps them.
    pub salt: [u8; 32],
}

/// Why a commitment or a link is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum ChanceError {
    /// The commitment is all zeros, as a mistyped one is.
    ZeroCommitment,
    /// This is not the next link of the caller's chain.
    WrongLink,
    /// A commitment or a link is needed here.
    SecretNeeded,
    /// No commitment or link is due here.
    SecretNotDue,
    /// A casual game takes no stakes.
    StakeNotAllowed,
}

/// A seat committed to a hash chain.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Committed {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// Whose chain it is.
    pub owner: AccountId,
    /// The chain.
    pub commitment: Commitment,
}

/// A seat revealed its share of the game's first seed.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Revealed {
    /// The game.
    #[ink(topic)]
    pub id: GameId,
    /// The seat.
    pub seat: u8,
    /// Its link.
    pub link: Link,
}

/// The link that follows this one in an owner's chain, and so is revealed before it.
/// With the owner hashed in, a copy of someone else's commitment is worthless.
pub fn step(owner: &AccountId, link: &Link) -> Link {
    hash(&(b"inkade:link", owner, link).encode())
}

impl Commitment {
    /// Accepts an owner's new commitment in a game. Emits [`Committed`].
    pub fn accept(self, id: GameId, owner: &AccountId) -> Result<Self, ChanceError> {
        require(self.head != [0; 32], ChanceError::ZeroCommitment)?;
        emit(Committed { id, owner: *owner, commitment: self });
        Ok(self)
    }

    /// Moves back along the chain by the one link that is next.
    pub fn reveal(&mut self, owner: &AccountId, link: &Link) -> Result<(), ChanceError> {
        require(step(owner, link) == self.head, ChanceError::WrongLink)?;
        self.head = *link;
        Ok(())
    }
}

/// A game's first seed, from the head of each seat's chain in the order of the seats.
/// A seat that has not revealed adds only its commitment.
pub fn first_seed<'a>(id: GameId, chains: impl IntoIterator<Item = &'a Commitment>) -> Seed {
    let mut bytes = Vec::from(*b"inkade:seed");
    bytes.extend_from_slice(&id.to_le_bytes());
    for chain in chains {
        bytes.extend_from_slice(&chain.head);
    }
    hash(&bytes)
}

/// The seed after a link.
pub fn mix(seed: &Seed, link: &Link) -> Seed {
    let mut bytes = [0; 64];
    bytes[..32].copy_from_slice(seed);
    bytes[32..].copy_from_slice(link);
    hash(&bytes)
}

/// The seed after a number, such as a casual game's time. Stir after an action and
/// not before, so that its dry run and its block agree.
pub fn stir(seed: &Seed, number: Timestamp) -> Seed {
    let mut link = [0; 32];
    link[..8].copy_from_slice(&number.to_le_bytes());
    mix(seed, &link)
}

/// Refuses the stakes of a casual game.
pub fn require_no_stakes(table: &Table) -> Result<(), ChanceError> {
    require(table.seats.iter().all(|seat| seat.stake == 0), ChanceError::StakeNotAllowed)
}
