//! The bots that people play against. `scripts/bench --bots` measures their strength.

use fastrand::Rng;
use inkade_core::games::{
    duel::{bot, DuelKind, Level},
    rhascau,
};
use inkade_rules::rhascau::{Action, Next, RhascauPosition};
use std::collections::HashSet;

fn choose(level: Level, kind: DuelKind, fens: &[&str]) -> String {
    let fens = Vec::from_iter(fens.iter().map(|fen| fen.as_bytes().to_vec()));
    level.choose(kind, &fens, &mut Rng::with_seed(1)).unwrap()
}

#[test]
fn every_level_plays_legally_and_the_same_seed_gives_the_same_move() {
    for kind in DuelKind::ALL {
        let mut position = kind.start();
        for (ply, action) in
            bot::play_out(kind.start(), [0, 0], &mut Rng::with_seed(3)).0.iter().enumerate()
        {
            let fen = String::from_utf8(position.fen()).unwrap();
            for level in
                Level::ALL.into_iter().filter(|level| *level != Level::Master || ply % 40 == 0)
            {
                let chosen = choose(level, kind, &[&fen]);
                assert!(position.actions().contains(&chosen), "{level} plays {chosen} in {fen}");
                assert_eq!(choose(level, kind, &[&fen]), chosen);
            }
            position.play(action.as_bytes()).unwrap();
        }
    }
}

#[test]
fn the_master_sees_a_sacrifice_and_a_shot() {
    // Mate in two begins with the rook's sacrifice.
    assert_eq!(
        choose(Level::Master, DuelKind::Chess, &["kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1"]),
        "a1a6"
    );
    // One man is given for three, whichever way it is taken.
    assert_eq!(choose(Level::Master, DuelKind::Checkers, &["B:W18,19,27,29:B2,3,7,11"]), "11-15");
}

#[test]
fn the_master_mates_with_a_rook() {
    let mut position = DuelKind::Chess.position(b"8/8/8/4k3/8/8/8/R3K3 w - - 0 1").unwrap();
    let mut fens = Vec::new();
    let rng = &mut Rng::with_seed(1);
    let ending = [Level::Master, Level::Club].iter().cycle().take(100).find_map(|level| {
        fens.push(position.fen());
        position.play(level.choose(DuelKind::Chess, &fens, rng).unwrap().as_bytes()).unwrap()
    });
    assert_eq!(ending, Some(inkade_rules::Ending::Checkmate));
}

#[test]
fn the_racer_uses_all_four_skills() {
    let mut rng = Rng::with_seed(1);
    let mut used = HashSet::new();
    for _ in 0..10 {
        let mut race = RhascauPosition::default();
        loop {
            let roll = rng.u8(1..=6);
            let action = rhascau::bot::choose(&race, roll);
            if let Action::Move { skill: Some(skill), .. } = action {
                used.insert(std::mem::discriminant(&skill));
            }
            if race.play(roll, action).unwrap() == Next::Won {
                break;
            }
        }
    }
    assert_eq!(used.len(), 4);
}
