use super::{Clock, DuelError, DuelView};
use ink::prelude::vec::Vec;
use inkade_rules::Side;
use inkade_traits::{AccountId, Balance, GameId, Text};

/// The messages of chess and checkers, beside those of [every game](crate::Game).
#[ink::trait_definition]
pub trait Duel {
    /// Opens a game, with the value sent as the creator's bet.
    #[ink(message, payable)]
    fn create(
        &mut self,
        side: Side,
        clock: Clock,
        min_stake: Balance,
        opponent: Option<AccountId>,
        position: Option<Text>,
    ) -> Result<GameId, DuelError>;

    /// Takes the second seat, with the value sent as the bet, and starts the game.
    #[ink(message, payable)]
    fn join(&mut self, id: GameId) -> Result<(), DuelError>;

    /// Closes the caller's lobby, or aborts a game before the caller's first move, and refunds the bets.
    #[ink(message)]
    fn leave(&mut self, id: GameId) -> Result<(), DuelError>;

    /// Makes a move.
    #[ink(message)]
    fn play(&mut self, id: GameId, action: Text) -> Result<(), DuelError>;

    /// Gives up.
    #[ink(message)]
    fn resign(&mut self, id: GameId) -> Result<(), DuelError>;

    /// Offers a draw, or agrees to the opponent's offer.
    #[ink(message)]
    fn offer_draw(&mut self, id: GameId) -> Result<(), DuelError>;

    /// Agrees to the opponent's offer of a draw.
    #[ink(message)]
    fn accept_draw(&mut self, id: GameId) -> Result<(), DuelError>;

    /// Claims a draw in the current position, or in the one after `action`.
    #[ink(message)]
    fn claim_draw(&mut self, id: GameId, action: Option<Text>) -> Result<(), DuelError>;

    /// Ends a game whose deadline has passed.
    #[ink(message)]
    fn claim_timeout(&mut self, id: GameId) -> Result<(), DuelError>;

    /// The whole state of a game.
    #[ink(message)]
    fn game(&self, id: GameId) -> Result<DuelView, DuelError>;

    /// The board as rows of text.
    #[ink(message)]
    fn board(&self, id: GameId) -> Result<Vec<Text>, DuelError>;
}
