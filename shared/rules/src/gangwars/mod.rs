//! Gangwars: a battle between two teams that plays itself from a seed.

#![allow(
    clippy::arithmetic_side_effects,
    clippy::cast_possible_truncation,
    reason = "`Character::check` bounds every value, and a battle has ten fighters at most"
)]

mod character;
mod fighter;
mod modes;
mod round;

pub use character::{Boost, Character, CharacterError, Weapon, WeaponKind};
pub use fighter::{Attack, Fighter};
pub use modes::Mode;
pub use round::{Change, Round};

use crate::{ascii::write_number, Draws, Ending, Hasher, Seed, Text};
use alloc::vec::Vec;
use scale::{Decode, Encode};

/// The name by which clients know a [`Battle`], whose own name is part of the contract's metadata.
pub type GangwarsPosition = Battle;

/// The state of a battle.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Battle {
    /// The fighters by seat: an even number, ten at most.
    pub fighters: Vec<Fighter>,
    /// The modes that it allows, as a bit for each. One on One is always allowed.
    pub modes: u32,
    /// After how many rounds it ends.
    pub max_rounds: u16,
    /// How many rounds have been played.
    pub rounds: u16,
    /// The team that attacks in the first round.
    pub first_team: u8,
}

impl Battle {
    /// A battle that has no fighters yet.
    pub fn new(modes: u32, max_rounds: u16) -> Self {
        Self { fighters: Vec::new(), modes, max_rounds, rounds: 0, first_team: 0 }
    }

    /// Splits the fighters into equal teams with the least difference in power, and
    /// draws who attacks first. Seat 0 is in team 0. The dead count as alive.
    pub fn start(&mut self, hasher: Hasher, seed: &Seed) {
        let powers: Vec<u32> = self.fighters.iter().map(Fighter::power).collect();
        let (mut least, mut best) = (u32::MAX, Vec::new());
        // A split is the set of seats in team 1, so it is even.
        for split in (0..1u32 << powers.len() >> 1).map(|half| half << 1) {
            if split.count_ones() as usize * 2 != powers.len() {
                continue;
            }
            let mut totals = [0u32; 2];
            for (seat, power) in powers.iter().enumerate() {
                totals[(split >> seat & 1) as usize] += power;
            }
            let difference = totals[0].abs_diff(totals[1]);
            if difference < least {
                least = difference;
                best.clear();
            }
            if difference == least {
                best.push(split);
            }
        }
        let mut draws = Draws::new(hasher, seed, *b"team", 0);
        let split = best.get(usize::from(draws.below(best.len() as u16))).copied().unwrap_or(0);
        for (seat, fighter) in self.fighters.iter_mut().enumerate() {
            fighter.team = (split >> seat & 1) as u8;
        }
        self.first_team = draws.below(2) as u8;
    }

    /// The team that attacks in the next round.
    pub fn attacking_team(&self) -> u8 {
        self.first_team ^ (self.rounds & 1) as u8
    }

    /// What is left of each team's health.
    pub fn health(&self) -> [u32; 2] {
        let mut totals = [0; 2];
        for fighter in &self.fighters {
            totals[usize::from(fighter.team & 1)] += u32::from(fighter.health);
        }
        totals
    }

    /// Whether a team is dead, or the rounds are used up.
    pub fn is_over(&self) -> bool {
        let [first, second] = self.health();
        first == 0 || second == 0 || self.rounds >= self.max_rounds
    }

    /// The team that has won and why, once the battle is over.
    pub fn result(&self, hasher: Hasher, seed: &Seed) -> Option<(u8, Ending)> {
        let [first, second] = self.health();
        self.is_over().then(|| match first.min(second) {
            _ if first == second => {
                (Draws::new(hasher, seed, *b"ties", 0).below(2) as u8, Ending::TieBreak)
            }
            0 => ((second > first).into(), Ending::Wipeout),
            _ => ((second > first).into(), Ending::MoreHealth),
        })
    }

    /// A row for each fighter: its seat, team and health.
    pub fn rows(&self) -> Vec<Text> {
        let mut rows = Vec::new();
        for (seat, fighter) in (0..).zip(&self.fighters) {
            let mut row = Vec::new();
            let parts = [
                ("seat ", seat),
                (": team ", fighter.team.into()),
                (" with health ", fighter.health),
                ("/", fighter.full_health()),
            ];
            for (label, number) in &parts {
                row.extend_from_slice(label.as_bytes());
                write_number(&mut row, *number);
            }
            rows.push(Text(row));
        }
        rows
    }
}

/// The boosts of the crates that a seat has earned in the battle with this seed.
pub fn loot(hasher: Hasher, seed: &Seed, seat: u8, crates: u8) -> Vec<Boost> {
    let (mut draws, mut boosts) = (Draws::new(hasher, seed, *b"loot", seat.into()), Vec::new());
    for _ in 0..crates {
        boosts.push([Boost::Health, Boost::Damage, Boost::MedicKit][usize::from(draws.below(3))]);
    }
    boosts
}
