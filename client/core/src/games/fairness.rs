//! Whether a game's chance was fair, worked out again from its events.

use super::{gangwars, rhascau, solitaire, GameView};
use crate::{call::Emitted, due::GameRef, notation::words};
use anyhow::Result;

/// What a check of a game's chance finds.
#[derive(Debug)]
pub enum Fairness {
    /// All that was drawn follows from the secrets.
    Checked {
        /// A sentence that says so.
        words: String,
        /// Each roll, card or round, as it was worked out.
        draws: Vec<String>,
    },
    /// There is nothing to check, for this reason.
    Unchecked(&'static str),
    /// Something does not follow from the secrets.
    Failed(anyhow::Error),
}

impl Fairness {
    /// Why a game has nothing to check, if that can be told without its events.
    pub fn without_events(view: &GameView) -> Option<Self> {
        Some(Self::Unchecked(match view {
            GameView::Duel(_) => "This game has no chance in it.",
            GameView::Rhascau(view) if view.casual => CASUAL,
            GameView::Solitaire(view) if view.casual => CASUAL,
            GameView::Gangwars(view) if view.terms.casual => CASUAL,
            GameView::Solitaire(view) if view.dealer.is_none() => NOT_YET,
            GameView::Solitaire(view) if view.is_live() => {
                "Each card of a live game is checked as it comes. All of them can be checked again once it is over."
            }
            GameView::Gangwars(view) if view.table.end().is_none() || !view.started => {
                "The battle has not been fought to its end."
            }
            _ => return None,
        }))
    }

    /// Checks a game against its events.
    pub fn of(game_ref: GameRef, view: &GameView, events: &[Emitted]) -> Self {
        Self::without_events(view).unwrap_or_else(|| match check(game_ref, view, events) {
            Ok((_, draws)) if draws.is_empty() => Self::Unchecked(NOT_YET),
            Ok((what, draws)) => {
                Self::Checked { words: format!("Every {what}: {} in all.", draws.len()), draws }
            }
            Err(error) => Self::Failed(error),
        })
    }
}

const CASUAL: &str =
    "A casual game has no secrets, so what comes can be foreseen. That is why it has no stakes and gives no points.";
const NOT_YET: &str = "Nothing has been left to chance so far.";

fn check(
    game_ref: GameRef,
    view: &GameView,
    events: &[Emitted],
) -> Result<(&'static str, Vec<String>)> {
    Ok(match view {
        GameView::Rhascau(view) => {
            let replay = rhascau::Replay::of(game_ref, events)?;
            replay.check(game_ref, view)?;
            let steps = replay.turns.iter().flat_map(|turn| &turn.played.steps);
            let rolls = steps.map(|step| step.roll.to_string());
            ("roll follows from the four players' secrets", rolls.collect())
        }
        GameView::Solitaire(view) => {
            let cards = solitaire::replay::check(game_ref, view, events)?.into_iter();
            let names = cards.map(solitaire::text::name);
            ("card follows from the dealer's secrets and the player's cut", names.collect())
        }
        GameView::Gangwars(view) => {
            let replay = gangwars::Replay::of(game_ref.id, view)?;
            replay.check_events(game_ref, view, events)?;
            let modes = replay.rounds.iter().map(|(round, _)| words(round.mode));
            ("round follows from the fighters' secrets", modes.collect())
        }
        GameView::Duel(_) => ("", Vec::new()),
    })
}
