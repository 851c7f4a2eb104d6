//! A character as the attestor signs it. Chances are in basis points.

use crate::CERTAIN;
use scale::{Decode, Encode};

/// What a weapon is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub enum WeaponKind {
    /// Its damage is raised by the character's `melee_damage`.
    Melee,
    /// It is fired.
    Ranged,
    /// It is fired like a ranged one, and doubles its side's healing.
    Support,
}

/// A character's weapon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Weapon {
    /// Any number by which to know it.
    pub id: u32,
    /// What it is for.
    pub kind: WeaponKind,
    /// The damage of one hit: 1,000 at most.
    pub damage: u16,
    /// The hits of one attack: 1 to 8.
    pub number_of_hits: u8,
    /// The chance that a hit lands.
    pub hit_chance: u16,
    /// The chance that a hit which lands does double damage.
    pub critical_chance: u16,
    /// The ammo that it starts with.
    pub ammo: u16,
    /// The ammo that an attack uses. With 0 it never runs out.
    pub consumption_rate: u16,
}

/// Someone to fight with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Character {
    /// The token that it stands for. It joins a battle once.
    pub nft_id: u64,
    /// Five times the damage of a punch: 1 to 1,000.
    pub strength: u16,
    /// 1 to 10,000.
    pub health: u16,
    /// The chance of dodging a whole attack: 7,500 at most.
    pub dodge_chance: u16,
    /// Added to the weapon's.
    pub hit_chance: u16,
    /// Added to the weapon's.
    pub critical_chance: u16,
    /// The bonus on a melee weapon's damage: 10,000 at most.
    pub melee_damage: u16,
    /// Its weapon.
    pub weapon: Weapon,
    /// How many medic kits it has: 3 at most.
    pub medic_kits: u8,
    /// How much a kit heals: 1,000 at most.
    pub kit_healing: u16,
}

/// Which of a character's values is out of range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum CharacterError {
    /// Strength is not 1 to 1,000.
    Strength,
    /// Health is not 1 to 10,000.
    Health,
    /// The dodge chance is above 7,500 basis points.
    Dodge,
    /// A chance, or the melee bonus, is above 10,000 basis points.
    Chance,
    /// The weapon's damage is above 1,000.
    Damage,
    /// The weapon's number of hits is not 1 to 8.
    Hits,
    /// There are more than 3 medic kits, or one heals more than 1,000.
    MedicKits,
}

/// What a loot crate holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub enum Boost {
    /// 10% more health.
    Health,
    /// 10% more damage.
    Damage,
    /// One more medic kit.
    MedicKit,
}

impl Character {
    /// Refuses a value that is out of range. All arithmetic of a battle relies on this.
    pub fn check(&self) -> Result<(), CharacterError> {
        let weapon = &self.weapon;
        let chances = [
            self.hit_chance,
            self.critical_chance,
            self.melee_damage,
            weapon.hit_chance,
            weapon.critical_chance,
        ];
        Err(if !(1..=1_000).contains(&self.strength) {
            CharacterError::Strength
        } else if !(1..=10_000).contains(&self.health) {
            CharacterError::Health
        } else if self.dodge_chance > 7_500 {
            CharacterError::Dodge
        } else if chances.iter().any(|chance| *chance > CERTAIN) {
            CharacterError::Chance
        } else if weapon.damage > 1_000 {
            CharacterError::Damage
        } else if !(1..=8).contains(&weapon.number_of_hits) {
            CharacterError::Hits
        } else if self.medic_kits > 3 || self.kit_healing > 1_000 {
            CharacterError::MedicKits
        } else {
            return Ok(());
        })
    }

    /// One of the ten characters of casual battles, by its number from 0.
    #[allow(clippy::arithmetic_side_effects, reason = "the rows are constants")]
    pub fn from_roster(number: u8) -> Option<Self> {
        use WeaponKind::{Melee, Ranged, Support};
        // Strength, health in tens, dodge %, damage, hits, weapon's hit %, its critical %, ammo.
        const ROSTER: [(WeaponKind, [u8; 8]); 10] = [
            (Melee, [20, 60, 2, 70, 1, 95, 10, 0]),
            (Melee, [12, 52, 8, 45, 2, 80, 20, 0]),
            (Melee, [16, 58, 4, 55, 2, 65, 8, 0]),
            (Ranged, [8, 50, 6, 70, 1, 92, 20, 12]),
            (Ranged, [10, 55, 3, 45, 5, 30, 4, 10]),
            (Ranged, [14, 56, 1, 50, 3, 50, 6, 14]),
            (Ranged, [6, 51, 7, 60, 2, 60, 12, 16]),
            (Ranged, [18, 59, 2, 48, 4, 36, 2, 8]),
            (Support, [5, 54, 5, 52, 2, 55, 5, 20]),
            (Support, [9, 57, 4, 65, 1, 90, 3, 20]),
        ];
        let (kind, [strength, health, dodge, damage, hits, hit, critical, ammo]) =
            *ROSTER.get(usize::from(number))?;
        let percent = |share: u8| u16::from(share) * 100;
        Some(Self {
            nft_id: number.into(),
            strength: strength.into(),
            health: u16::from(health) * 10,
            dodge_chance: percent(dodge),
            hit_chance: percent(4),
            critical_chance: percent(3),
            melee_damage: percent(5),
            weapon: Weapon {
                id: number.into(),
                kind,
                damage: damage.into(),
                number_of_hits: hits,
                hit_chance: percent(hit),
                critical_chance: percent(critical),
                ammo: ammo.into(),
                consumption_rate: (ammo > 0).into(),
            },
            medic_kits: 1,
            kit_healing: 150,
        })
    }
}
