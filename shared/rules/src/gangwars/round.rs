//! The one routine that plays a round in any mode. A set of fighters is a bit for each seat.

use super::{
    fighter::percent,
    modes::{Arms, Row, Twist, ALL, TABLE},
    Attack, Battle, Fighter, Mode, WeaponKind,
};
use crate::{Draws, Hasher, Seed};
use alloc::vec::Vec;
use scale::{Decode, Encode};

/// After how many rounds poison hurts, and by what percentage of full health.
const POISON: (u8, u16) = (3, 3);

/// Health that a fighter gained or lost other than by an attack.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Change {
    /// The fighter's seat.
    pub fighter: u8,
    /// How much.
    pub amount: u16,
}

/// All that happened in a round, in order.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Round {
    /// From 1.
    pub number: u16,
    /// The mode that was drawn.
    pub mode: Mode,
    /// The attacks, and then any retaliation.
    pub attacks: Vec<Attack>,
    /// Health regained by the mode's healing.
    pub healed: Vec<Change>,
    /// Health lost to poison from earlier rounds.
    pub poisoned: Vec<Change>,
}

impl Battle {
    /// Plays the next round, unless the battle is over. It depends on the seed and
    /// the state alone, so it does not matter how rounds are grouped into calls.
    pub fn play_round(&mut self, hasher: Hasher, seed: &Seed) -> Option<Round> {
        if self.is_over() {
            return None;
        }
        let team = self.attacking_team();
        self.rounds += 1;
        let draws = &mut Draws::new(hasher, seed, *b"rond", self.rounds.into());
        let mut possible = 0;
        for row in &TABLE {
            if self.can_fill(row, team) {
                possible |= row.mode.bit();
            }
        }
        let row = &TABLE
            [usize::from(draws.pick((possible & (self.modes | Mode::OneOnOne.bit())).into()))];
        let mut round = Round {
            number: self.rounds,
            mode: row.mode,
            attacks: Vec::new(),
            healed: Vec::new(),
            poisoned: Vec::new(),
        };

        let mut idle = self.living(team);
        let attackers = draw(self.armed(team, row.arms), row.attackers, draws);
        for attacker in &attackers {
            idle ^= 1 << attacker;
        }
        let enemies = self.living(team ^ 1);
        let exposed = match row.twist {
            Twist::Teammate => idle,
            Twist::Weakest | Twist::Snipe => self.highest(enemies, |fighter| !fighter.health),
            Twist::Strongest => self.highest(enemies, |fighter| fighter.health),
            _ => enemies,
        };
        let targets = draw(exposed, row.targets, draws);
        self.exchange(row, &attackers, &targets, draws, &mut round.attacks);

        let support = self.select(team, |fighter| fighter.weapon() == Some(WeaponKind::Support));
        for _ in 0..row.healed {
            let seat =
                draws.pick(self.highest(idle, |fighter| fighter.full_health() - fighter.health));
            idle ^= 1 << seat;
            let fighter = self.fighter(seat);
            let amount =
                fighter.heal(percent(fighter.full_health(), if support == 0 { 10 } else { 20 }));
            round.healed.push(Change { fighter: seat, amount });
        }
        self.work_poison(row, &mut round);
        Some(round)
    }

    fn can_fill(&self, row: &Row, team: u8) -> bool {
        let has = |set: u64, count: u8| count == ALL || set.count_ones() >= count.into();
        let (own, other) = (self.living(team), self.living(team ^ 1));
        has(self.armed(team, row.arms), row.attackers)
            && has(other, row.targets)
            && has(own, row.attackers + row.healed + u8::from(row.twist == Twist::Teammate))
    }

    /// Pairs attackers and targets off in turn until each has taken part, and then lets
    /// each target hit back at its own attacker or, if that has fallen, at the next.
    fn exchange(
        &mut self,
        row: &Row,
        attackers: &[u8],
        targets: &[u8],
        draws: &mut Draws,
        log: &mut Vec<Attack>,
    ) {
        for pair in 0..attackers.len().max(targets.len()) {
            log.extend(self.attack(
                row,
                attackers[pair % attackers.len()],
                targets[pair % targets.len()],
                draws,
            ));
        }
        for (pair, target) in targets.iter().enumerate().filter(|_| row.twist == Twist::Retaliation)
        {
            let mut foes =
                (pair..pair + attackers.len()).map(|next| attackers[next % attackers.len()]);
            log.extend(foes.find_map(|foe| self.attack(row, *target, foe, draws)));
        }
    }

    /// One attack, if both are still alive.
    fn attack(&mut self, row: &Row, attacker: u8, target: u8, draws: &mut Draws) -> Option<Attack> {
        if self.fighter(attacker).health == 0 || self.fighter(target).health == 0 {
            return None;
        }
        let dodge_chance = match row.twist {
            Twist::Surprise | Twist::Snipe => 0,
            _ => self.fighter(target).character.dodge_chance,
        };
        let attack = self.fighter(attacker).strike(row.arms == Arms::Fists, dodge_chance, draws);
        Some(Attack {
            attacker,
            target,
            healed: self.fighter(target).suffer(attack.damage),
            ..attack
        })
    }

    /// Earlier poison hurts, and then this round's takes hold.
    fn work_poison(&mut self, row: &Row, round: &mut Round) {
        for (seat, fighter) in (0..).zip(&mut self.fighters) {
            if fighter.poison > 0 && fighter.health > 0 {
                let amount = percent(fighter.full_health(), POISON.1).max(1);
                fighter.health = fighter.health.saturating_sub(amount);
                fighter.poison -= 1;
                round.poisoned.push(Change { fighter: seat, amount });
            }
        }
        for attack in &round.attacks {
            if row.twist == Twist::Poison && attack.hits + attack.criticals > 0 {
                self.fighter(attack.target).poison = POISON.0;
            }
        }
    }

    fn fighter(&mut self, seat: u8) -> &mut Fighter {
        &mut self.fighters[usize::from(seat)]
    }

    fn living(&self, team: u8) -> u64 {
        self.armed(team, Arms::Any)
    }

    fn armed(&self, team: u8, arms: Arms) -> u64 {
        self.select(team, |fighter| match (arms, fighter.weapon()) {
            (Arms::Melee, weapon) => weapon == Some(WeaponKind::Melee),
            (Arms::Ranged, weapon) => {
                matches!(weapon, Some(WeaponKind::Ranged | WeaponKind::Support))
            }
            _ => true,
        })
    }

    /// The living of a team who pass a test.
    fn select(&self, team: u8, test: impl Fn(&Fighter) -> bool) -> u64 {
        let mut set = 0;
        for (seat, fighter) in self.fighters.iter().enumerate() {
            set |= u64::from(fighter.team == team && fighter.health > 0 && test(fighter)) << seat;
        }
        set
    }

    /// Those of a set who share the highest score.
    fn highest(&self, set: u64, score: fn(&Fighter) -> u16) -> u64 {
        let (mut best, mut leaders) = (0, 0);
        for (seat, fighter) in
            self.fighters.iter().enumerate().filter(|(seat, _)| set >> seat & 1 == 1)
        {
            if score(fighter) > best {
                (best, leaders) = (score(fighter), 0);
            }
            leaders |= u64::from(score(fighter) == best) << seat;
        }
        leaders
    }
}

/// So many of a set, or all of it, in the order drawn.
fn draw(mut set: u64, count: u8, draws: &mut Draws) -> Vec<u8> {
    let mut drawn = Vec::new();
    while set != 0 && drawn.len() < count.into() {
        let seat = draws.pick(set);
        set ^= 1 << seat;
        drawn.push(seat);
    }
    drawn
}
