use crate::{battle, common::*, fighter, PLAIN};
use inkade_rules::{
    gangwars::{loot, Battle, Character, Mode},
    Ending,
};
use std::collections::BTreeMap;

/// Every difference between the sum of `pick` of some powers and that of the others.
fn differences(powers: &[i64], pick: usize) -> Vec<i64> {
    match powers.split_first() {
        None if pick == 0 => vec![0],
        None => vec![],
        Some((first, rest)) => {
            let left_out = differences(rest, pick).into_iter().map(|difference| difference - first);
            let picked = pick.checked_sub(1).map_or(vec![], |pick| differences(rest, pick));
            left_out.chain(picked.into_iter().map(|difference| difference + first)).collect()
        }
    }
}

#[test]
fn the_split_is_the_best_possible_and_counts_the_dead_as_alive() {
    let mut rng = fastrand::Rng::with_seed(1);
    for number in 0..300 {
        let size = 3 + number as usize % 3;
        let mut random = |_| {
            fighter(Character {
                health: rng.u16(1..=10_000),
                dodge_chance: rng.u16(..7_500),
                ..PLAIN
            })
        };
        let mut battle =
            Battle { fighters: (0..2 * size).map(&mut random).collect(), ..Battle::new(0, 1) };
        let powers: Vec<_> =
            battle.fighters.iter().map(|fighter| i64::from(fighter.power())).collect();
        battle.fighters[1].health = 0;
        battle.start(hash, &seed(number));
        let sides: Vec<_> =
            battle.fighters.iter().map(|fighter| [1, -1][usize::from(fighter.team)]).collect();
        assert_eq!(sides.iter().sum::<i64>(), 0);
        let difference: i64 = sides.iter().zip(&powers).map(|(side, power)| side * power).sum();
        assert_eq!(
            Some(difference.abs()),
            differences(&powers, size).into_iter().map(i64::abs).min()
        );
    }
}

#[test]
fn the_seed_chooses_evenly_among_equal_splits_and_who_attacks_first() {
    let mut counts = BTreeMap::<_, u32>::new();
    for number in 0..4_000 {
        let mut battle = Battle { fighters: vec![fighter(PLAIN); 6], ..Battle::new(0, 1) };
        battle.start(hash, &seed(number));
        let teams: Vec<_> = battle.fighters.iter().map(|fighter| fighter.team).collect();
        *counts.entry((teams, battle.first_team)).or_default() += 1;
    }
    assert_eq!(counts.len(), 20);
    assert_uniform(&Vec::from_iter(counts.into_values()));
}

#[test]
fn more_health_wins_and_the_seed_breaks_a_tie() {
    let mut battle = battle(PLAIN, Mode::OneOnOne);
    assert_eq!(battle.result(hash, &seed(0)), None);
    battle.rounds = 100;
    let mut wins = [0; 2];
    for number in 0..1_000 {
        let Some((team, Ending::TieBreak)) = battle.result(hash, &seed(number)) else { panic!() };
        wins[usize::from(team)] += 1;
    }
    assert_uniform(&wins);
    battle.fighters[0].health -= 1;
    assert_eq!(battle.result(hash, &seed(0)), Some((1, Ending::MoreHealth)));
    battle.rounds = 0;
    battle.fighters[5..].iter_mut().for_each(|fighter| fighter.health = 0);
    assert_eq!(
        (battle.result(hash, &seed(0)), battle.play_round(hash, &seed(0))),
        (Some((0, Ending::Wipeout)), None)
    );
}

#[test]
fn the_three_boosts_are_equally_likely() {
    let mut counts = [0; 3];
    (0..1_000)
        .flat_map(|number| loot(hash, &seed(number / 10), number as u8 % 10, 5))
        .for_each(|boost| counts[boost as usize] += 1);
    assert_uniform(&counts);
}
