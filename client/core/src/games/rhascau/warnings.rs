//! What a racer should hear before pressing something.

use super::picker::Power;
use ::rhascau::{Phase, Presence, RhascauView};
use inkade_rules::rhascau::{Action, RhascauPosition};

/// What claiming the timeout does to the race, if that ends it.
pub fn claim_ends(view: &RhascauView) -> Option<&'static str> {
    let missing = view.presence.iter().filter(|it| **it == Presence::Awaited).count();
    match view.phase {
        Phase::Opening if missing > 1 => Some(
            "Two or more racers have missed the start, so the race cannot go on without them. \
            Those who have not resigned share the pot, and nobody gets points.",
        ),
        Phase::Deserted => Some(
            "Everyone has been away for a day. Those who have not resigned share the pot, and \
            nobody gets points. You could come back and race on instead.",
        ),
        _ => None,
    }
}

/// Why a skill that has cooled down cannot go with a roll, given that no legal action has it.
pub fn obstacle(race: &RhascauPosition, roll: u8, power: Power) -> &'static str {
    let can_move = race.legal_actions(roll).iter().any(|it| matches!(it, Action::Move { .. }));
    match power {
        _ if !can_move => "Needs a move to follow it",
        Power::Dash => "No room for the extra tile",
        Power::Bonus => "A 6 rolls again anyway",
        Power::Root | Power::Destroy => "No enemy is on the ring",
    }
}
