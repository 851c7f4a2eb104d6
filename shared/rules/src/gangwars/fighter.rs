//! A character in a battle, and what one attack does.

use super::{Boost, Character, CharacterError, WeaponKind};
use crate::{Draws, CERTAIN};
use scale::{Decode, Encode};

/// A character in a battle. The first three fields never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Fighter {
    /// Who it is.
    pub character: Character,
    /// The boost of a crate that was spent on it.
    pub boost: Option<Boost>,
    /// The health below which it uses a medic kit.
    pub medic_below: u16,
    /// 0 or 1, once the battle has started.
    pub team: u8,
    /// What is left of its health. At 0 it is dead.
    pub health: u16,
    /// What is left of its ammo.
    pub ammo: u16,
    /// What is left of its medic kits.
    pub kits: u8,
    /// After how many more rounds poison will hurt it.
    pub poison: u8,
}

/// One attack. Fighters are named by their seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Attack {
    /// Who attacked.
    pub attacker: u8,
    /// Who was attacked.
    pub target: u8,
    /// Whether it was a punch.
    pub punch: bool,
    /// Whether the target dodged it all.
    pub dodged: bool,
    /// The hits that landed and were not critical.
    pub hits: u8,
    /// The hits that did double damage.
    pub criticals: u8,
    /// The damage of them all. It can be more than the target had left.
    pub damage: u16,
    /// What the target then regained from a medic kit.
    pub healed: u16,
}

/// The values that decide an attack.
struct Blow {
    damage: u16,
    hits: u8,
    hit_chance: u16,
    critical_chance: u16,
}

/// Some hundredths of a value.
pub(super) fn percent(value: u16, share: u16) -> u16 {
    (u32::from(value) * u32::from(share) / 100) as u16
}

impl Fighter {
    /// A fighter at full health. Without `medic_kits` it has none, whatever it brought.
    pub fn new(
        character: Character,
        boost: Option<Boost>,
        medic_below: u16,
        medic_kits: bool,
    ) -> Result<Self, CharacterError> {
        character.check()?;
        let kits = character.medic_kits + u8::from(boost == Some(Boost::MedicKit));
        let mut fighter = Self {
            character,
            boost,
            medic_below,
            team: 0,
            health: 0,
            ammo: character.weapon.ammo,
            kits: if medic_kits { kits } else { 0 },
            poison: 0,
        };
        fighter.health = fighter.full_health();
        Ok(fighter)
    }

    /// The health that it starts with.
    pub fn full_health(&self) -> u16 {
        self.boosted(Boost::Health, self.character.health)
    }

    /// The kind of its weapon, unless that is broken for lack of ammo.
    pub fn weapon(&self) -> Option<WeaponKind> {
        let weapon = &self.character.weapon;
        (self.ammo >= weapon.consumption_rate).then_some(weapon.kind)
    }

    /// The square root of the damage that it can take times the damage of an average attack.
    pub fn power(&self) -> u32 {
        let Blow { damage, hits, hit_chance, critical_chance } = self.blow(self.weapon().is_none());
        let life = self.full_health() + u16::from(self.kits) * self.character.kit_healing;
        // At most 15,000 x 2,200 x 8 x 10,000 x 20,000, which is under 2^56.
        let factors = [life, damage, hits.into(), hit_chance, CERTAIN + critical_chance];
        let product: u64 = factors.into_iter().map(u64::from).product();
        let exposure = u64::from(CERTAIN - self.character.dodge_chance) * u64::from(CERTAIN);
        square_root((product / exposure) as u32)
    }

    /// Uses ammo, and draws what an attack does to a target with this chance of dodging.
    pub(super) fn strike(&mut self, fists: bool, dodge_chance: u16, draws: &mut Draws) -> Attack {
        let punch = fists || self.weapon().is_none();
        if !punch {
            self.ammo -= self.character.weapon.consumption_rate;
        }
        let mut attack = Attack { punch, dodged: draws.happens(dodge_chance), ..Attack::default() };
        let Blow { damage, hits, hit_chance, critical_chance } = self.blow(punch);
        for _ in 0..if attack.dodged { 0 } else { hits } {
            if draws.happens(hit_chance) {
                let critical = draws.happens(critical_chance);
                *(if critical { &mut attack.criticals } else { &mut attack.hits }) += 1;
                attack.damage += damage << u8::from(critical);
            }
        }
        attack
    }

    /// Takes an attack's damage, and tells what a medic kit then healed.
    pub(super) fn suffer(&mut self, damage: u16) -> u16 {
        self.health = self.health.saturating_sub(damage);
        let threshold = self.medic_below.min(self.full_health());
        if self.kits == 0 || !(1..threshold).contains(&self.health) {
            return 0;
        }
        self.kits -= 1;
        self.heal(self.character.kit_healing)
    }

    /// Regains health up to what it started with, and tells how much.
    pub(super) fn heal(&mut self, amount: u16) -> u16 {
        let gain = amount.min(self.full_health() - self.health);
        self.health += gain;
        gain
    }

    /// A punch always lands unless it is dodged, and is never critical.
    fn blow(&self, punch: bool) -> Blow {
        let Character { strength, hit_chance, critical_chance, melee_damage, weapon, .. } =
            &self.character;
        if punch {
            let damage = self.boosted(Boost::Damage, (strength / 5).max(1));
            return Blow { damage, hits: 1, hit_chance: CERTAIN, critical_chance: 0 };
        }
        let bonus = if weapon.kind == WeaponKind::Melee { *melee_damage } else { 0 };
        let raised = u32::from(weapon.damage) * u32::from(CERTAIN + bonus) / u32::from(CERTAIN);
        Blow {
            damage: self.boosted(Boost::Damage, raised as u16),
            hits: weapon.number_of_hits,
            hit_chance: (hit_chance + weapon.hit_chance).min(CERTAIN),
            critical_chance: (critical_chance + weapon.critical_chance).min(CERTAIN),
        }
    }

    fn boosted(&self, boost: Boost, value: u16) -> u16 {
        percent(value, if self.boost == Some(boost) { 110 } else { 100 })
    }
}

/// Rounded down. The standard library's links a table.
fn square_root(square: u32) -> u32 {
    let mut root = 0;
    for bit in (0..16).rev() {
        let trial = root | 1 << bit;
        if trial * trial <= square {
            root = trial;
        }
    }
    root
}
