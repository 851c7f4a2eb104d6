//! Reading a game of any kind, and the ways out of it.

use super::{Reader, Right, Task};
use crate::{
    contracts::{duel, gangwars, rhascau, solitaire},
    due::{Exit, GameRef},
    error::ChainError,
    games::{GameView, Kind},
};
use inkade_table::duel::Duel;

impl GameView {
    /// Asks its contract.
    pub async fn read(
        chain: &impl Reader,
        kind: Kind,
        GameRef { contract, id }: GameRef,
    ) -> Result<Self, ChainError> {
        Ok(match kind {
            Kind::Chess | Kind::Checkers => Self::Duel(chain.ask(duel(contract).game(id)).await?),
            Kind::Rhascau => Self::Rhascau(chain.ask(rhascau(contract).game(id)).await?),
            Kind::Solitaire => Self::Solitaire(chain.ask(solitaire(contract).game(id)).await?),
            Kind::Gangwars => Self::Gangwars(chain.ask(gangwars(contract).game(id)).await?),
        })
    }

    /// The task of a way out. Anyone may claim a timeout, but only its player may void a game of
    /// solitaire, as nobody else may take the choice of carrying on.
    pub fn exit(&self, kind: Kind, game_ref: GameRef, exit: Exit) -> Task {
        let (table, is_claim) = (self.table(), exit == Exit::ClaimTimeout);
        let is_public = is_claim && !matches!(self, Self::Solitaire(view) if view.awaits_dealer());
        Task {
            call: kind.exit(game_ref, exit),
            right: if is_public { Right::Anyone } else { Right::seat(table) },
            after: is_claim.then_some(table.deadline),
        }
    }
}
