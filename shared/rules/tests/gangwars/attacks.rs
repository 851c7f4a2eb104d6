use crate::{battle, common::*, fighter, rounds, PLAIN};
use inkade_rules::gangwars::{
    Attack, Battle, Boost, Character, CharacterError, Fighter, Mode, Weapon, WeaponKind,
};

fn first_attack(battle: &Battle) -> (Attack, Battle) {
    let (round, after) = rounds(battle, 1).next().unwrap();
    (round.attacks[0], after)
}

#[test]
fn rates_match_the_formulas_and_the_living_are_drawn_uniformly() {
    let weapon =
        Weapon { number_of_hits: 4, hit_chance: 5_500, critical_chance: 1_500, ..PLAIN.weapon };
    let character =
        Character { dodge_chance: 2_000, hit_chance: 500, critical_chance: 1_000, weapon, ..PLAIN };
    let mut battle = battle(character, Mode::OneOnOne);
    (battle.fighters[1].health, battle.fighters[7].health) = (0, 0);
    let (mut dodges, mut hits, mut criticals, mut pairs) = (0, 0, 0, [[0; 10]; 10]);
    for (round, _) in rounds(&battle, 100_000) {
        let [attack] = round.attacks[..] else { panic!("{round:?}") };
        assert_eq!(attack.damage, 100 * u16::from(attack.hits + 2 * attack.criticals));
        dodges += u32::from(attack.dodged);
        hits += u32::from(attack.hits + attack.criticals);
        criticals += u32::from(attack.criticals);
        pairs[usize::from(attack.attacker)][usize::from(attack.target)] += 1;
    }
    // Each margin is about four standard deviations.
    for (count, of, rate) in
        [(dodges, 100_000, 0.2), (hits, 400_000, 0.6 * 0.8), (criticals, hits, 0.25)]
    {
        assert!(
            (f64::from(count) / f64::from(of) - rate).abs() < 0.005,
            "{count} of {of} is not {rate}"
        );
    }
    let living: Vec<_> =
        [0, 2, 3, 4].iter().flat_map(|a| [5, 6, 8, 9].map(|t| pairs[*a][t])).collect();
    assert_eq!(living.iter().sum::<u32>(), 100_000);
    assert_uniform(&living);
}

#[test]
fn a_one_hit_weapon_does_its_damage_raised_only_if_it_is_melee() {
    for (kind, damage) in
        [(WeaponKind::Ranged, 100), (WeaponKind::Support, 100), (WeaponKind::Melee, 108)]
    {
        let character =
            Character { melee_damage: 850, weapon: Weapon { kind, ..PLAIN.weapon }, ..PLAIN };
        let (attack, after) = first_attack(&battle(character, Mode::OneOnOne));
        assert_eq!(
            (attack.hits, attack.damage, after.health()),
            (1, damage, [5_000, 5_000 - u32::from(damage)])
        );
    }
}

#[test]
fn a_weapon_without_enough_ammo_gives_way_to_one_punch() {
    for (strength, punch) in [(35, 7), (4, 1)] {
        let weapon = Weapon { ammo: 5, consumption_rate: 2, number_of_hits: 3, ..PLAIN.weapon };
        let mut duel = battle(Character { strength, weapon, ..PLAIN }, Mode::OneOnOne);
        duel.fighters.drain(1..9);
        let damage = [(); 8].map(|()| duel.play_round(hash, &seed(0)).unwrap().attacks[0].damage);
        assert_eq!(damage, [300, 300, 300, 300, punch, punch, punch, punch]);
    }
}

#[test]
fn a_survivor_below_its_threshold_uses_a_kit_up_to_its_starting_health() {
    // Health and kits before, the threshold, and health and kits after.
    for (health, kits, medic_below, expected) in [
        (500, 2, 401, (550, 1)),
        (500, 2, 400, (400, 2)),
        (500, 0, 900, (400, 0)),
        (100, 2, 900, (0, 2)),
        (1_000, 2, u16::MAX, (1_000, 1)),
    ] {
        let mut battle = battle(Character { kit_healing: 150, ..PLAIN }, Mode::OneOnOne);
        battle.fighters.iter_mut().for_each(|f| *f = Fighter { health, kits, medic_below, ..*f });
        let (attack, after) = first_attack(&battle);
        let target = after.fighters[usize::from(attack.target)];
        assert_eq!(
            ((target.health, target.kits), attack.healed),
            (expected, expected.0 + 100 - health)
        );
    }
}

#[test]
fn each_boost_does_what_it_says_and_counts_for_power() {
    let character = Character {
        medic_kits: 1,
        kit_healing: 200,
        dodge_chance: 2_500,
        critical_chance: 5_000,
        ..PLAIN
    };
    let boosted = |boost| Fighter::new(character, boost, 0, true).unwrap();
    let [none, health, damage, kit] =
        [None, Some(Boost::Health), Some(Boost::Damage), Some(Boost::MedicKit)].map(boosted);
    assert_eq!((health.health, kit.kits), (1_100, 2));
    // The roots of 1,200 / 0.75 x 150, and of the same with 1,300, with 165 and with 1,400.
    assert_eq!([none, health, damage, kit].map(|fighter| fighter.power()), [489, 509, 513, 529]);
    let mut battle = battle(PLAIN, Mode::OneOnOne);
    battle.fighters.iter_mut().for_each(|fighter| fighter.boost = Some(Boost::Damage));
    assert_eq!(first_attack(&battle).0.damage, 110);
    assert_eq!(Fighter::new(character, Some(Boost::MedicKit), 0, false).unwrap().kits, 0);
}

/// Each bit chooses the top or the bottom of one value's range.
fn extreme(bits: u32) -> Character {
    let end = |bit: u32, least: u16, most: u16| if bits >> bit & 1 == 1 { most } else { least };
    Character {
        nft_id: u64::MAX,
        strength: end(0, 1, 1_000),
        health: end(1, 1, 10_000),
        dodge_chance: end(2, 0, 7_500),
        hit_chance: end(3, 0, 10_000),
        critical_chance: end(4, 0, 10_000),
        melee_damage: end(5, 0, 10_000),
        weapon: Weapon {
            id: u32::MAX,
            kind: [WeaponKind::Melee, WeaponKind::Support][usize::from(end(6, 0, 1))],
            damage: end(7, 0, 1_000),
            number_of_hits: end(8, 1, 8) as u8,
            hit_chance: end(9, 0, 10_000),
            critical_chance: end(10, 0, 10_000),
            ammo: end(11, 0, u16::MAX),
            consumption_rate: end(12, 0, u16::MAX),
        },
        medic_kits: end(13, 0, 3) as u8,
        kit_healing: end(14, 0, 1_000),
    }
}

/// Tests run with overflow checks, so an overflow would panic.
#[test]
fn characters_at_both_ends_of_every_range_neither_overflow_nor_stall() {
    let mut all: Vec<u32> = (0..1 << 15).collect();
    fastrand::Rng::with_seed(1).shuffle(&mut all);
    let uniform = [[0; 8], [(1 << 15) - 1; 8], [((1 << 15) - 1) ^ 1 << 6 ^ 1 << 12; 8]];
    for (number, gang) in (0..).zip(all.chunks(8).chain(uniform.iter().map(|gang| &gang[..]))) {
        let boosts = [Boost::Health, Boost::Damage, Boost::MedicKit].into_iter().cycle();
        let fighters = gang.iter().zip(boosts).map(|(bits, boost)| {
            Fighter::new(extreme(*bits), Some(boost), u16::MAX, true).unwrap()
        });
        let mut battle = Battle { fighters: fighters.collect(), ..Battle::new(u32::MAX, 100) };
        battle.start(hash, &seed(number));
        let played =
            std::iter::from_fn(|| battle.play_round(hash, &seed(number))).take(101).count();
        assert!(played <= 100 && battle.result(hash, &seed(number)).is_some());
        assert!(battle.fighters.iter().all(|fighter| fighter.health <= fighter.full_health()));
    }
    let strongest = Fighter::new(extreme(uniform[2][0]), Some(Boost::Damage), 0, true).unwrap();
    assert_eq!(strongest.power(), f64::sqrt(13_000.0 / 0.25 * 2_200.0 * 8.0 * 2.0) as u32);
}

#[test]
fn a_value_just_out_of_range_is_refused() {
    let weapon = |weapon| Character { weapon, ..PLAIN };
    let table = [
        (Character { strength: 0, ..PLAIN }, CharacterError::Strength),
        (Character { strength: 1_001, ..PLAIN }, CharacterError::Strength),
        (Character { health: 0, ..PLAIN }, CharacterError::Health),
        (Character { health: 10_001, ..PLAIN }, CharacterError::Health),
        (Character { dodge_chance: 7_501, ..PLAIN }, CharacterError::Dodge),
        (Character { hit_chance: 10_001, ..PLAIN }, CharacterError::Chance),
        (Character { critical_chance: 10_001, ..PLAIN }, CharacterError::Chance),
        (Character { melee_damage: 10_001, ..PLAIN }, CharacterError::Chance),
        (weapon(Weapon { hit_chance: 10_001, ..PLAIN.weapon }), CharacterError::Chance),
        (weapon(Weapon { critical_chance: 10_001, ..PLAIN.weapon }), CharacterError::Chance),
        (weapon(Weapon { damage: 1_001, ..PLAIN.weapon }), CharacterError::Damage),
        (weapon(Weapon { number_of_hits: 0, ..PLAIN.weapon }), CharacterError::Hits),
        (weapon(Weapon { number_of_hits: 9, ..PLAIN.weapon }), CharacterError::Hits),
        (Character { medic_kits: 4, ..PLAIN }, CharacterError::MedicKits),
        (Character { kit_healing: 1_001, ..PLAIN }, CharacterError::MedicKits),
    ];
    for (character, error) in table {
        assert_eq!(Fighter::new(character, None, 0, true), Err(error));
    }
    assert_eq!((0..=u8::MAX).filter_map(Character::from_roster).map(fighter).count(), 10);
}
