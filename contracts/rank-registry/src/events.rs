//! The registry's own events. Badges emit those of PSP34.

use crate::Breakdown;
use ink::prelude::string::String;
use inkade_traits::{AccountId, GameId, Listing};

/// A wallet earned points for a game.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Awarded {
    /// The player.
    #[ink(topic)]
    pub wallet: AccountId,
    /// The game's contract.
    pub game: AccountId,
    /// The game's number there.
    pub id: GameId,
    /// The kind of game.
    pub kind: String,
    /// The points, by cause.
    pub points: Breakdown,
    /// The wallet's points from now on.
    pub total: u64,
    /// Its new rating, if the game is rated.
    pub rating: Option<i32>,
}

/// The owner listed a manager, or changed its listing.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct ManagerListed {
    /// The manager.
    #[ink(topic)]
    pub manager: AccountId,
    /// Its listing from now on.
    pub listing: Listing,
}
