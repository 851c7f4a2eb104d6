//! A player for either duel that counts material a few plies ahead.

use super::{DuelKind, Position};
use fastrand::Rng;
use inkade_rules::Ending;

const WIN: i32 = 1_000;

/// One of the best actions at a depth of some plies. Depth 0 plays at random.
///
/// # Panics
/// If the game is over.
pub fn choose(position: &dyn Position, depth: u32, rng: &mut Rng) -> String {
    let mut actions = position.actions();
    rng.shuffle(&mut actions);
    first_best(position, actions, depth)
}

/// The bot's action at full strength. Among those that are best by material, it takes one
/// that leaves the opponent least room, which drives a won ending to its finish.
///
/// # Panics
/// If the game is over.
pub fn best(kind: DuelKind, position: &dyn Position, rng: &mut Rng) -> String {
    let depth = match kind {
        DuelKind::Chess => 3,
        DuelKind::Checkers => 5,
    };
    let mut actions = position.actions();
    rng.shuffle(&mut actions);
    // The first of equals wins, so the order is the tie-break.
    actions.sort_by_cached_key(|action| {
        let mut after = position.copy();
        after.play(action.as_bytes()).expect("the action is legal");
        (after.claims().len(), after.actions().len() / 2)
    });
    first_best(position, actions, depth)
}

/// Whether the side to move takes a draw that is on offer: it does when behind.
pub fn accepts_draw(position: &dyn Position) -> bool {
    position.material(position.turn()) < position.material(!position.turn())
}

fn first_best(position: &dyn Position, mut actions: Vec<String>, depth: u32) -> String {
    let (mut best, mut choice) = (-2 * WIN, 0);
    for (index, action) in actions.iter().enumerate().filter(|_| depth > 0) {
        let score = score(position, action, depth, best, 2 * WIN);
        if score > best {
            (best, choice) = (score, index);
        }
    }
    actions.swap_remove(choice)
}

/// What an action is worth to its mover, exactly only between `floor` and `ceiling`.
fn score(position: &dyn Position, action: &str, depth: u32, floor: i32, mut ceiling: i32) -> i32 {
    let mover = position.turn();
    let mut after = position.copy();
    match after.play(action.as_bytes()).expect("the action is legal") {
        // The sooner a win, the better.
        Some(ending) if ending.is_won_by_mover() => WIN + depth as i32,
        Some(_) => 0,
        None if depth == 1 => after.material(mover) - after.material(!mover),
        None => {
            for reply in after.actions() {
                ceiling = ceiling.min(-score(&*after, &reply, depth - 1, -ceiling, -floor));
                if ceiling <= floor {
                    break;
                }
            }
            ceiling
        }
    }
}

/// Plays a game to its end, each side at its own depth, the first mover's first.
pub fn play_out(
    mut position: Box<dyn Position>,
    depths: [u32; 2],
    rng: &mut Rng,
) -> (Vec<String>, Ending) {
    let mut actions = Vec::new();
    loop {
        let action = choose(&*position, depths[actions.len() % 2], rng);
        let ending = position.play(action.as_bytes()).expect("the action is legal");
        actions.push(action);
        if let Some(ending) = ending {
            return (actions, ending);
        }
    }
}
