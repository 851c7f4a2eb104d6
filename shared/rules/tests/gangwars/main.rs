//! The rules of Gangwars.

mod attacks;
#[path = "../common/mod.rs"]
mod common;
mod modes;
mod teams;

use inkade_rules::gangwars::{Battle, Character, Fighter, Mode, Round, Weapon, WeaponKind};

/// Hits once for 100, always, and never dodges.
const PLAIN: Character = Character {
    nft_id: 0,
    strength: 35,
    health: 1_000,
    dodge_chance: 0,
    hit_chance: 0,
    critical_chance: 0,
    melee_damage: 0,
    weapon: Weapon {
        id: 0,
        kind: WeaponKind::Ranged,
        damage: 100,
        number_of_hits: 1,
        hit_chance: 10_000,
        critical_chance: 0,
        ammo: 0,
        consumption_rate: 0,
    },
    medic_kits: 0,
    kit_healing: 0,
};

fn fighter(character: Character) -> Fighter {
    Fighter::new(character, None, 0, true).unwrap()
}

/// Seats 0 to 4 are about to attack seats 5 to 9, in one mode or One on One.
fn battle(character: Character, mode: Mode) -> Battle {
    let fighters = (0..10).map(|seat| Fighter { team: seat / 5, ..fighter(character) }).collect();
    Battle { fighters, ..Battle::new(mode.bit(), 100) }
}

/// The next round of a battle, and the battle after it, for each of so many seeds.
fn rounds(battle: &Battle, seeds: u32) -> impl Iterator<Item = (Round, Battle)> + '_ {
    (0..seeds).map(|number| {
        let mut battle = battle.clone();
        (battle.play_round(common::hash, &common::seed(number)).unwrap(), battle)
    })
}
