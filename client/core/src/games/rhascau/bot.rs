//! A racer that looks one action ahead.

use inkade_rules::rhascau::{Action, Next, Racer, RhascauPosition, Skill, LAP};

/// What a seat's vehicles are worth. One lap wins, so the one in front counts most.
fn standing(racer: &Racer) -> i32 {
    let on_board = racer
        .vehicles
        .iter()
        .filter_map(|vehicle| Some((i32::from(vehicle.progress?), vehicle.rooted)));
    on_board
        .map(|(progress, rooted)| 30 + progress * progress - if rooted { 6 * progress } else { 0 })
        .sum()
}

/// The best-looking action for a roll.
pub fn choose(position: &RhascauPosition, roll: u8) -> Action {
    choose_for(position, roll, &[position.mover])
}

/// The action that looks best for some seats together, of which the mover is one.
pub fn choose_for(position: &RhascauPosition, roll: u8, allies: &[u8]) -> Action {
    let worth = |action: &Action| {
        let mut after = *position;
        let tempo = match after.play(roll, *action).expect("the action is legal") {
            Next::Won => return i32::MAX,
            Next::RollAgain => 60,
            Next::TurnOver => 0,
        };
        // Destroy comes once a game, so it is kept for an enemy that nears the finish.
        let price = match action {
            Action::Move { skill: Some(Skill::Destroy(_)), .. } => i32::from(LAP - 8).pow(2) / 2,
            _ => 0,
        };
        let own: i32 = allies.iter().map(|seat| standing(&after.racers[usize::from(*seat)])).sum();
        let enemies = after.racers.iter().map(standing).sum::<i32>() - own;
        own - enemies / 2 + tempo - price
    };
    position
        .legal_actions(roll)
        .into_iter()
        .max_by_key(worth)
        .expect("every roll has a legal action")
}
