//! From chosen places to a move.

use super::text::{between, pile_for};
use crate::wording::Explain;
use ::solitaire::{Phase, SolitaireView};
use anyhow::{anyhow, ensure, Context, Result};
use inkade_rules::klondike::{CardError, Klondike, Move, Place};

/// The cards in hand.
#[derive(Clone, Copy, Debug, Default)]
pub struct Picker {
    /// Where they have been picked from.
    pub from: Option<Place>,
}

impl Picker {
    /// Picks cards up, or puts them down and gives the move. Picking the same place
    /// twice sends its card to a pile.
    pub fn choose(&mut self, game: &Klondike, chosen: Place) -> Result<Option<Move>> {
        let Some(from) = self.from.take() else {
            let has_cards = game.stack(chosen).is_ok_and(|stack| !stack.cards.is_empty());
            ensure!(has_cards, CardError::EmptySource.meaning());
            self.from = Some(chosen);
            return Ok(None);
        };
        let to = if from == chosen { pile_for(game, from) } else { chosen };
        between(game, from, to).context("Cards cannot go there.").map(Some)
    }

    /// Whether the cards in hand can go to a place.
    pub fn is_target(&self, game: &Klondike, to: Place) -> bool {
        let action = self.from.and_then(|from| between(game, from, to));
        action.is_some_and(|action| game.clone().play(action).is_ok())
    }
}

/// Refuses moves that the contract would refuse.
pub fn check(view: &SolitaireView, actions: &[Move]) -> Result<()> {
    ensure!(view.phase == Phase::Move, "The dealer has yet to turn a card.");
    let mut trial = view.klondike.clone();
    let played = actions.iter().try_for_each(|action| trial.play(*action));
    played.map_err(|error| anyhow!(error.meaning()))
}
