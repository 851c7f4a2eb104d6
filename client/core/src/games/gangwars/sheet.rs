//! A character as JSON.

use inkade_rules::gangwars::{Character, Weapon, WeaponKind};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
#[serde(remote = "WeaponKind", rename_all = "lowercase")]
enum KindForm {
    Melee,
    Ranged,
    Support,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Weapon", deny_unknown_fields)]
struct WeaponForm {
    id: u32,
    #[serde(with = "KindForm")]
    kind: WeaponKind,
    damage: u16,
    number_of_hits: u8,
    hit_chance: u16,
    critical_chance: u16,
    ammo: u16,
    consumption_rate: u16,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Character", deny_unknown_fields)]
struct CharacterForm {
    nft_id: u64,
    strength: u16,
    health: u16,
    dodge_chance: u16,
    hit_chance: u16,
    critical_chance: u16,
    melee_damage: u16,
    #[serde(with = "WeaponForm")]
    weapon: Weapon,
    medic_kits: u8,
    kit_healing: u16,
}

/// A character, as files have it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet(#[serde(with = "CharacterForm")] pub Character);
