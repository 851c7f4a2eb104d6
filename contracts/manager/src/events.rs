//! The manager's events.

use crate::{Channel, ListedGame};
use inkade_traits::{AccountId, Balance};

/// The owner listed a game, or changed its listing.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct GameListed {
    /// Its entry in the directory from now on.
    pub game: ListedGame,
}

/// The owner changed the settings.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct Configured {
    /// The most points that a wallet earns in a day.
    pub daily_cap: u64,
    /// The least deposit or top-up.
    pub min_deposit: Balance,
}

/// A channel was opened, or its funds or limits changed.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct ChannelUpdated {
    /// The wallet.
    #[ink(topic)]
    pub wallet: AccountId,
    /// The channel from now on.
    pub channel: Channel,
    /// What this call sent to the burner.
    pub sent: Balance,
}

/// A wallet closed its channel.
#[ink::event]
#[derive(Debug, PartialEq, Eq)]
pub struct ChannelClosed {
    /// The wallet.
    #[ink(topic)]
    pub wallet: AccountId,
    /// What it got back.
    pub refund: Balance,
}
