//! What a game says to its manager.

#![allow(clippy::cast_possible_truncation, reason = "the codec derives cast variant indices")]

use crate::{AccountId, Balance, GameId, RegistryError, Timestamp};
use ink::prelude::vec::Vec;

/// The manager, as a game sees it. Only listed games may call.
#[ink::trait_definition]
pub trait Manager {
    /// Tells for which wallet `account` takes a seat.
    #[ink(message)]
    fn wallet_of(&self, account: AccountId) -> Result<Identity, ManagerError>;

    /// Turns the result of a ranked game into points.
    #[ink(message)]
    fn report(&mut self, report: Report) -> Result<(), ManagerError>;
}

/// Why the manager refuses a game's call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum ManagerError {
    /// The game is not listed in this manager, or its listing is revoked.
    GameNotListed,
    /// The game is retired, and seats nobody new.
    GameRetired,
    /// The account is a burner whose channel has expired.
    BurnerExpired,
    /// The account is a burner whose channel is closed.
    BurnerClosed,
    /// The registry's address does not answer as a registry.
    RegistryUnreachable,
    /// The registry refused the result.
    Registry(RegistryError),
}

/// A key that may act for a wallet until a set time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct SessionKey {
    /// The key's account.
    pub account: AccountId,
    /// The first moment at which the key no longer works.
    pub expires_at: Timestamp,
}

/// Who takes a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Identity {
    /// Where money and points go.
    pub wallet: AccountId,
    /// The key that may act for the wallet.
    pub key: Option<SessionKey>,
}

/// How a game went for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub enum Outcome {
    /// Someone else won.
    Lost,
    /// Nobody won.
    Drew,
    /// This player won.
    Won,
}

/// One player's part of a [`Report`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct PlayerReport {
    /// The player.
    pub wallet: AccountId,
    /// How it went.
    pub outcome: Outcome,
    /// What the player won from others. Their own stake is no part of it.
    pub prize: Balance,
    /// Enemy vehicles destroyed, in games that have them.
    pub destroyed: u32,
}

/// The result of a ranked game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Report {
    /// The game's number in its contract.
    pub id: GameId,
    /// When it ended. Daily bonuses go by this, not by the time of the report.
    pub ended_at: Timestamp,
    /// Everyone who earns something.
    pub players: Vec<PlayerReport>,
}
