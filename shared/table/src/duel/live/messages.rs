use super::{Live, LiveError, Pledge, Ruling, Turn};
use crate::duel::{Clock, DuelError};
use ink::prelude::{boxed::Box, vec::Vec};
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

/// The messages of live games whose clocks a referee keeps.
#[ink::trait_definition]
pub trait RefereedDuel {
    /// Like `create_live`, for a table that only `join_refereed` can join.
    #[ink(message, payable)]
    fn create_refereed(
        &mut self,
        side: Side,
        clock: Clock,
        min_stake: Balance,
        opponent: Option<AccountId>,
        position: Option<Text>,
        pledge: Box<Pledge>,
    ) -> Result<GameId, DuelError>;

    /// Like `join_live`, under the table's referee.
    #[ink(message, payable)]
    fn join_refereed(&mut self, id: GameId, pledge: Box<Pledge>) -> Result<(), DuelError>;

    /// Ends a game as its referee has ruled.
    #[ink(message)]
    fn rule(&mut self, id: GameId, ruling: Box<Ruling>) -> Result<(), LiveError>;

    /// What a seat of a refereed game has pledged.
    #[ink(message)]
    fn pledge(&self, id: GameId, seat: u8) -> Option<Box<Pledge>>;
}
