//! Reading a game of any kind, and what this host adds to some games.

pub mod gangwars;
pub mod solitaire;

use crate::chain::{block_on, Chain, Host, Node};
use inkade_core::{
    due::{GameRef, Role},
    error::ChainError,
    finality::Unsettled,
    games::{GameView, Kind},
};
use inkade_table::Table;
use inkade_traits::{AccountId, GameId};

/// Reads a game of a [`Kind`].
pub trait ReadGame: Copy {
    /// The game, as its contract shows it.
    fn view(self, chain: &mut dyn Chain, game_ref: GameRef) -> Result<GameView, ChainError>;

    /// Its table.
    fn table(
        self,
        chain: &mut dyn Chain,
        contract: AccountId,
        id: GameId,
    ) -> Result<Table, ChainError> {
        Ok(self.view(chain, GameRef { contract, id })?.table().clone())
    }

    /// The seats for which it waits.
    fn awaited(
        self,
        chain: &mut dyn Chain,
        contract: AccountId,
        id: GameId,
    ) -> Result<Vec<u8>, ChainError> {
        Ok(self.view(chain, GameRef { contract, id })?.due(Role::Anyone, 0).seats().to_vec())
    }

    /// What a fork could still undo of its money.
    fn unsettled(
        self,
        node: &mut Node,
        game_ref: GameRef,
    ) -> Result<Option<Unsettled>, ChainError> {
        let read = |node: &mut Node| self.table(node, game_ref.contract, game_ref.id);
        let settled = match node.as_settled(read)? {
            None => return Ok(None),
            Some(Err(error)) if error.is_connection() => return Err(error),
            // The game, or its contract, may be newer than that block.
            Some(settled) => settled.ok(),
        };
        Ok(Unsettled::of(&read(node)?, settled.as_ref()))
    }
}

impl ReadGame for Kind {
    fn view(self, chain: &mut dyn Chain, game_ref: GameRef) -> Result<GameView, ChainError> {
        block_on(GameView::read(&Host::new(chain), self, game_ref))
    }
}
