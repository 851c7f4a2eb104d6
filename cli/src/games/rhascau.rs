//! Rhascau, the dice race for four.

pub use inkade_core::games::rhascau::*;

use crate::player::Player;
use ::rhascau::RhascauView;
use anyhow::Result;
use inkade_core::due::{Chore, Spot};
use inkade_traits::{AccountId, GameId};

/// The call that reveals the player's opening link, if that is due.
pub fn opening(
    player: &Player,
    contract: AccountId,
    id: GameId,
    view: &RhascauView,
) -> Result<Option<Message>> {
    player.call_for(Chore::Reveal, Spot { contract, id }, view, 0)
}
