//! What sets each mode apart.

use crate::{battle, common::*, rounds, PLAIN};
use inkade_rules::gangwars::{Battle, Change, Character, Mode, Mode::*, Round, WeaponKind};
use std::collections::BTreeSet;

/// On each side: two melee weapons, two ranged and one support, with ever less health.
fn mixed(mode: Mode) -> Battle {
    let mut battle = battle(PLAIN, mode);
    for (seat, fighter) in (0..).zip(&mut battle.fighters) {
        use WeaponKind::*;
        fighter.character.weapon.kind =
            [Melee, Melee, Ranged, Ranged, Support][usize::from(seat % 5)];
        fighter.health = 900 - 100 * (seat % 5);
    }
    battle
}

/// Many rounds of a battle that came out in this mode.
fn sample(battle: &Battle, mode: Mode) -> Vec<(Round, Battle)> {
    let sample: Vec<_> = rounds(battle, 300).filter(|(round, _)| round.mode == mode).collect();
    assert!(sample.len() > 100, "{mode:?} is drawn half of the time");
    sample
}

/// A round's attacks, with letters for attackers and targets in the order of their appearance.
fn pattern(round: &Round) -> String {
    let mut seen = [Vec::new(), Vec::new()];
    let mut letter = |seat: u8| {
        let (team, seen) = (usize::from(seat / 5), &mut seen);
        if !seen[team].contains(&seat) {
            seen[team].push(seat);
        }
        char::from([b"abcde", b"VWXYZ"][team][seen[team].iter().position(|s| *s == seat).unwrap()])
    };
    round
        .attacks
        .iter()
        .map(|a| format!("{}{}", letter(a.attacker), letter(a.target)))
        .collect::<Vec<_>>()
        .join(" ")
}

const ANY: &[u8] = &[0, 1, 2, 3, 4];
const MELEE: &[u8] = &[0, 1];
const RANGED: &[u8] = &[2, 3, 4];
const ENEMIES: &[u8] = &[5, 6, 7, 8, 9];

/// Who attacks whom, who can lead and be the first target, how many heal, and whether
/// it is with fists, cannot be dodged, or poisons.
type Expected = (&'static str, &'static [u8], &'static [u8], usize, &'static str);

fn check(mode: Mode, (attacks, leaders, targets, healed, twist): Expected) {
    let (mut led, mut hit) = (BTreeSet::new(), BTreeSet::new());
    for (round, after) in sample(&mixed(mode), mode) {
        assert_eq!((&*pattern(&round), round.healed.len()), (attacks, healed));
        led.extend(round.attacks.first().map(|attack| attack.attacker));
        hit.extend(round.attacks.first().map(|attack| attack.target));
        assert!(round
            .attacks
            .iter()
            .all(|attack| attack.attacker > 4 || leaders.contains(&attack.attacker)));
        assert!(round
            .attacks
            .iter()
            .all(|attack| attack.damage == if twist == "fists" { 7 } else { 100 }));
        let poisoned = after.fighters.iter().filter(|fighter| fighter.poison > 0).count();
        assert_eq!(poisoned, if twist == "poison" { round.attacks.len() } else { 0 });
    }
    assert_eq!((&Vec::from_iter(led)[..], &Vec::from_iter(hit)[..]), (leaders, targets));

    let mut nimble = mixed(mode);
    nimble.fighters.iter_mut().for_each(|fighter| fighter.character.dodge_chance = 7_500);
    let dodged = sample(&nimble, mode)
        .iter()
        .any(|(round, _)| round.attacks.iter().any(|attack| attack.dodged));
    assert_eq!(dodged, twist != "sure" && !attacks.is_empty());
}

macro_rules! modes {
    ($($test:ident: $mode:ident $expected:expr;)*) => {
        $(#[test] fn $test() { check($mode, $expected) })*

        #[test]
        fn every_mode_has_its_test() {
            assert!(Mode::all().eq([$($mode),*]));
        }
    };
}

modes! {
    one_on_one: OneOnOne ("aV", ANY, ENEMIES, 0, "");
    two_on_one: TwoOnOne ("aV bV", ANY, ENEMIES, 0, "");
    three_on_one: ThreeOnOne ("aV bV cV", ANY, ENEMIES, 0, "");
    one_on_two: OneOnTwo ("aV aW", ANY, ENEMIES, 0, "");
    two_on_two: TwoOnTwo ("aV bW", ANY, ENEMIES, 0, "");
    all_out: AllOut ("aV bW cX dY eZ", ANY, ENEMIES, 0, "");
    standoff: Standoff ("aV Va", ANY, ENEMIES, 0, "");
    dirty_fight: DirtyFight ("aV bV Va", ANY, ENEMIES, 0, "");
    brawl: Brawl ("aV bW cX Va Wb Xc", ANY, ENEMIES, 0, "");
    knife_fight: KnifeFight ("aV Va", MELEE, ENEMIES, 0, "");
    rush: Rush ("aV bW", MELEE, ENEMIES, 0, "");
    fist_fight: FistFight ("aV Va", ANY, ENEMIES, 0, "fists");
    shootout: Shootout ("aV bW Va Wb", RANGED, ENEMIES, 0, "");
    crossfire: Crossfire ("aV bV", RANGED, ENEMIES, 0, "");
    ambush: Ambush ("aV", ANY, ENEMIES, 0, "sure");
    sniper: Sniper ("aV", RANGED, &[9], 0, "sure");
    mop_up: MopUp ("aV", ANY, &[9], 0, "");
    giant_killer: GiantKiller ("aV bV", ANY, &[5], 0, "");
    poison_dart: PoisonDart ("aV", ANY, ENEMIES, 0, "poison");
    gas_cloud: GasCloud ("aV aW", ANY, ENEMIES, 0, "poison");
    stray_bullet: StrayBullet ("ab", RANGED, ANY, 0, "");
    patch_up: PatchUp ("", &[], &[], 1, "");
    field_hospital: FieldHospital ("", &[], &[], 2, "");
    covering_fire: CoveringFire ("aV", ANY, ENEMIES, 1, "");
}

#[test]
fn the_most_wounded_regain_a_tenth_or_with_living_support_a_fifth() {
    let healed = |battle: &Battle| sample(battle, FieldHospital).remove(0).0.healed;
    let mut battle = mixed(FieldHospital);
    assert_eq!(healed(&battle), [4, 3].map(|fighter| Change { fighter, amount: 200 }));
    battle.fighters[4].health = 0;
    assert_eq!(healed(&battle), [3, 2].map(|fighter| Change { fighter, amount: 100 }));
    for (round, _) in sample(&mixed(CoveringFire), CoveringFire) {
        assert_eq!(round.healed[0].fighter, if round.attacks[0].attacker == 4 { 3 } else { 4 });
    }
}

#[test]
fn poison_takes_three_percent_after_each_of_the_next_three_rounds_but_only_after_a_hit() {
    let (round, mut after) = sample(&mixed(PoisonDart), PoisonDart).remove(0);
    after.modes = 0;
    let later = [(); 4].map(|()| after.play_round(hash, &seed(0)).unwrap().poisoned);
    let tick = vec![Change { fighter: round.attacks[0].target, amount: 30 }];
    assert_eq!((round.poisoned, later), (vec![], [tick.clone(), tick.clone(), tick, vec![]]));

    let blind = Character {
        weapon: inkade_rules::gangwars::Weapon { hit_chance: 0, ..PLAIN.weapon },
        ..PLAIN
    };
    assert!(sample(&battle(blind, GasCloud), GasCloud)
        .iter()
        .all(|(_, after)| after.fighters.iter().all(|f| f.poison == 0)));
}

#[test]
fn the_dead_neither_are_attacked_again_nor_retaliate() {
    let frail = battle(Character { health: 100, ..PLAIN }, DirtyFight);
    assert!(sample(&frail, DirtyFight).iter().all(|(round, _)| pattern(round) == "aV"));
    let mut uneven = mixed(AllOut);
    uneven.fighters[7..].iter_mut().for_each(|fighter| fighter.health = 0);
    assert!(sample(&uneven, AllOut).iter().all(|(round, _)| pattern(round) == "aV bW cV dW eV"));
}

#[test]
fn modes_are_drawn_uniformly_from_those_that_the_living_can_fill() {
    let counts = |battle: &Battle| {
        let mut counts = [0; 24];
        rounds(battle, 6_000).for_each(|(round, _)| counts[round.mode as usize] += 1);
        counts
    };
    let mut battle = Battle { modes: u32::MAX, ..mixed(OneOnOne) };
    assert_uniform(&counts(&battle));

    // One fighter with a broken melee weapon, against one.
    battle.fighters.drain(1..9);
    battle.fighters[0].character.weapon.consumption_rate = 1;
    let possible =
        Mode::all().zip(counts(&battle)).filter(|(_, count)| *count > 0).map(|(mode, _)| mode);
    assert_eq!(
        Vec::from_iter(possible),
        [OneOnOne, AllOut, Standoff, FistFight, Ambush, MopUp, PoisonDart, PatchUp]
    );
}

#[test]
fn sides_attack_in_turn() {
    let mut battle = Battle { first_team: 1, ..mixed(OneOnOne) };
    assert_eq!(
        [(); 4].map(|()| battle.play_round(hash, &seed(0)).unwrap().attacks[0].attacker / 5),
        [1, 0, 1, 0]
    );
}
