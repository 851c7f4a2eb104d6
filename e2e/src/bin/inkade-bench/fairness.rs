//! How even the contract's teams are, beside those of a draft by strength.

use fastrand::Rng;
use inkade_native::chain::blake2;
use inkade_rules::gangwars::{Character, Fighter, GangwarsPosition, Weapon, WeaponKind};

const ROSTERS: usize = 200;
const BATTLES: u32 = 400;

/// A character with every value drawn evenly from its typical range.
pub fn typical(rng: &mut Rng) -> Fighter {
    let weapon = Weapon {
        id: 0,
        kind: [WeaponKind::Melee, WeaponKind::Ranged, WeaponKind::Support][rng.usize(..3)],
        damage: rng.u16(45..=70),
        number_of_hits: rng.u8(1..=5),
        hit_chance: rng.u16(3_000..=10_000),
        critical_chance: rng.u16(200..=2_000),
        ammo: 0,
        consumption_rate: 0,
    };
    let [dodge_chance, hit_chance, critical_chance, melee_damage] =
        [(); 4].map(|()| rng.u16(100..=800));
    let strength = rng.u16(5..=20);
    let health = rng.u16(500..=600);
    let character = Character {
        nft_id: 0,
        strength,
        health,
        dodge_chance,
        hit_chance,
        critical_chance,
        melee_damage,
        weapon,
        medic_kits: 1,
        kit_healing: 150,
    };
    Fighter::new(character, None, 250, true).unwrap()
}

/// How many points from 50% the first team's rate of winning is.
fn imbalance(battle: &GangwarsPosition, rng: &mut Rng) -> f64 {
    let first_wins = |_: &u32| {
        let seed = blake2(&rng.u64(..).to_le_bytes());
        let mut battle = GangwarsPosition { first_team: rng.u8(..2), ..battle.clone() };
        while battle.play_round(blake2, &seed).is_some() {}
        battle.result(blake2, &seed).unwrap().0 == 0
    };
    (100.0 * (0..BATTLES).filter(first_wins).count() as f64 / f64::from(BATTLES) - 50.0).abs()
}

pub fn print() {
    let mut rng = Rng::with_seed(1);
    let mut by_power = Vec::new();
    let mut by_draft = Vec::new();
    for _ in 0..ROSTERS {
        let mut battle = GangwarsPosition {
            fighters: (0..10).map(|_| typical(&mut rng)).collect(),
            ..GangwarsPosition::new(u32::MAX, 100)
        };
        battle.start(blake2, &blake2(&rng.u64(..).to_le_bytes()));
        by_power.push(imbalance(&battle, &mut rng));
        battle.fighters.sort_by_key(|fighter| std::cmp::Reverse(fighter.character.strength));
        battle
            .fighters
            .iter_mut()
            .zip([0, 1, 1, 0].into_iter().cycle())
            .for_each(|(fighter, team)| fighter.team = team);
        by_draft.push(imbalance(&battle, &mut rng));
    }
    println!(
        "| Split | Mean distance from 50%, points | 90th percentile | Worst |\n|---|--:|--:|--:|"
    );
    for (name, mut all) in [("By power", by_power), ("A snake draft by `strength`", by_draft)] {
        all.sort_by(f64::total_cmp);
        let mean = all.iter().sum::<f64>() / ROSTERS as f64;
        println!("| {name} | {mean:.1} | {:.1} | {:.1} |", all[ROSTERS * 9 / 10], all[ROSTERS - 1]);
    }
}
