//! Solitaire: its notation, its bot and its dealer.

pub mod bot;
pub mod dealer;
pub mod text;

use crate::{chain::Call, contracts::solitaire};
use ::solitaire::{Deal, Phase, SolitaireError};
use inkade_traits::{AccountId, GameId};

/// A message of a player's or a dealer's.
pub type Message = Call<Result<(), SolitaireError>>;

/// What the player has to send that takes no thought: the cut, with a number that the
/// dealer cannot guess, or the finish of a game that is solved.
pub fn formality(contract: AccountId, id: GameId, deal: &Deal, cut: u64) -> Option<Message> {
    match deal.phase {
        _ if deal.table.end().is_some() => None,
        Phase::Cut => Some(solitaire(contract).cut(id, cut).into()),
        Phase::Move if deal.klondike.is_solved() => Some(solitaire(contract).finish(id).into()),
        _ => None,
    }
}
