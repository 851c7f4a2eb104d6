use super::{Live, LiveError, Turn};
use crate::duel::{Clock, DuelError};
use ink::prelude::vec::Vec;
use inkade_rules::Side;
use inkade_traits::{AccountId, Balance, GameId, Text};

/// The messages of live chess and checkers, beside those of [every duel](crate::duel::Duel).
#[ink::trait_definition]
pub trait LiveDuel {
    /// Like `create`, for a game that is live if the opponent gives a move key too.
    #[ink(message, payable)]
    fn create_live(
        &mut self,
        side: Side,
        clock: Clock,
        min_stake: Balance,
        opponent: Option<AccountId>,
        position: Option<Text>,
        move_key: AccountId,
    ) -> Result<GameId, DuelError>;

    /// Like `join`, with a move key.
    #[ink(message, payable)]
    fn join_live(&mut self, id: GameId, move_key: AccountId) -> Result<(), DuelError>;

    /// Takes a transcript to the chain, or answers one.
    #[ink(message)]
    fn settle(
        &mut self,
        id: GameId,
        turns: Vec<Turn>,
        signed: u32,
        signature: [u8; 65],
    ) -> Result<(), LiveError>;

    /// A game's move keys and phase, if it is live.
    #[ink(message)]
    fn live(&self, id: GameId) -> Option<Live>;
}
