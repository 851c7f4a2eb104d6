//! Solitaire, and its dealer.

pub mod dealer;

pub use inkade_core::games::solitaire::*;

use super::without_secrets;
use crate::chain::Call;
use ::solitaire::{SolitaireError, SolitaireView};
use inkade_core::due::{Chore, Role, Spot, View};
use inkade_traits::{AccountId, GameId};

/// A message of a player's or a dealer's.
pub type Message = Call<Result<(), SolitaireError>>;

/// What the player has to send that takes no thought: the cut, with a number that the
/// dealer cannot guess, or the finish of a game that is solved.
pub fn formality(
    contract: AccountId,
    id: GameId,
    view: &SolitaireView,
    cut: u64,
) -> Option<Message> {
    let errand = view.due(Role::Seat(0), 0).errand().filter(|errand| errand.chore != Chore::Report);
    without_secrets(errand?, Spot { contract, id }, cut)
}
