use crate::{Config, Page, Settings, TableError};
use inkade_traits::{AccountId, Balance, GameId, SessionKey};

/// The messages that every game has, with the same selectors and types.
#[ink::trait_definition]
pub trait Game {
    /// Replaces or removes the session key of the caller's seat.
    #[ink(message)]
    fn set_seat_key(&mut self, id: GameId, key: Option<SessionKey>) -> Result<(), TableError>;

    /// Sends the result of an ended game to the manager, once.
    #[ink(message)]
    fn report(&mut self, id: GameId) -> Result<(), TableError>;

    /// Pays the caller's credit.
    #[ink(message)]
    fn withdraw(&mut self) -> Result<(), TableError>;

    /// Changes the settings for future games.
    #[ink(message)]
    fn configure(&mut self, settings: Settings) -> Result<(), TableError>;

    /// The owner, manager and settings.
    #[ink(message)]
    fn config(&self) -> Config;

    /// What `withdraw` would pay an account.
    #[ink(message)]
    fn credit_of(&self, account: AccountId) -> Balance;

    /// A page of the games that can be joined, newest first.
    #[ink(message)]
    fn open_games(&self, cursor: Option<u32>) -> Page;

    /// A page of the games in which a wallet took a seat, newest first.
    #[ink(message)]
    fn games_of(&self, wallet: AccountId, cursor: Option<u32>) -> Page;
}

/// The messages by which no deadline runs while the chain is halted.
#[ink::trait_definition]
pub trait Halts {
    /// Adds any halted time to a game's deadline for good, and counts time and blocks anew.
    #[ink(message)]
    fn bank_halts(&mut self, id: GameId) -> Result<(), TableError>;

    /// Sets the milliseconds that a block accounts for in future games.
    #[ink(message)]
    fn set_block_allowance(&mut self, millis: Option<u32>) -> Result<(), TableError>;

    /// That allowance, if halts are made up for.
    #[ink(message)]
    fn block_allowance(&self) -> Option<u32>;
}
