//! From chosen vehicles and skills to a turn.

use super::Turn;
use crate::wording::Explain;
use anyhow::{anyhow, ensure, Context, Result};
use inkade_rules::rhascau::{tile, Action, Skill, Target, LAP, SEATS};
use std::mem::discriminant;

/// A skill, before it has a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "they are those of `Skill`")]
pub enum Power {
    Dash,
    Root,
    Bonus,
    Destroy,
}

/// The skill that has been chosen for the next move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Casting {
    /// There is none.
    None,
    /// It needs a target: one of these, of which the first is marked.
    Aiming(Vec<Skill>),
    /// It is cast with the next move.
    Ready(Skill),
}

/// A turn that is being put together. It is ready to send once [`Turn::roll`] gives none.
pub struct Picker {
    /// The turn so far.
    pub turn: Turn,
    /// The skill for its next move.
    pub casting: Casting,
}

impl Picker {
    /// For a turn, or what is left of it.
    pub fn new(turn: Turn) -> Self {
        Self { turn, casting: Casting::None }
    }

    /// The legal actions for the roll that waits.
    pub fn legal(&self) -> Vec<Action> {
        self.turn.roll().map(|roll| self.turn.race.legal_actions(roll)).unwrap_or_default()
    }

    /// Whether the whole turn is a pass, so that there is nothing to decide.
    pub fn is_forced(&self) -> bool {
        self.turn.steps.is_empty() && self.legal() == [Action::Pass]
    }

    /// Plays the roll that waits.
    pub fn play(&mut self, action: Action) -> Result<()> {
        self.turn.play(action).map_err(|error| anyhow!(error.meaning()))?;
        self.turn.pass_if_stuck();
        self.casting = Casting::None;
        Ok(())
    }

    /// Lets the bot play the rest.
    pub fn by_bot(&mut self) {
        *self = Self::new(self.turn.clone().by_bot());
    }

    /// Chooses a skill for the next move.
    pub fn cast(&mut self, power: Power) -> Result<()> {
        let position = &self.turn.race;
        let mut vehicles = (0..LAP).filter_map(|tile| position.occupant(tile));
        let enemy = vehicles.find(|there| there.seat != position.mover);
        let enemy = enemy.unwrap_or(Target { seat: (position.mover + 1) % SEATS, vehicle: 0 });
        let like = match power {
            Power::Dash => Skill::Dash(0),
            Power::Root => Skill::Root(enemy),
            Power::Bonus => Skill::Bonus,
            Power::Destroy => Skill::Destroy(enemy),
        };
        let same = |action| match action {
            Action::Move { skill, .. } => skill.filter(|s| discriminant(s) == discriminant(&like)),
            _ => None,
        };
        let mut skills: Vec<_> = self.legal().into_iter().filter_map(same).collect();
        skills.dedup();
        self.casting = match skills[..] {
            // Trying it shows why not.
            [] => return self.play(Action::Move { vehicle: 0, skill: Some(like) }),
            [only] => Casting::Ready(only),
            _ => Casting::Aiming(skills),
        };
        Ok(())
    }

    /// Chooses a vehicle: as a skill's target, or to move.
    pub fn choose(&mut self, chosen: Target) -> Result<()> {
        let skill = match &self.casting {
            Casting::Aiming(skills) => {
                let skill = skills.iter().find(|skill| self.target_of(**skill) == Some(chosen));
                self.casting =
                    Casting::Ready(*skill.context("The skill cannot be cast on that vehicle.")?);
                return Ok(());
            }
            Casting::Ready(skill) => Some(*skill),
            Casting::None => None,
        };
        ensure!(chosen.seat == self.turn.race.mover, "That vehicle is not yours.");
        self.play(Action::Move { vehicle: chosen.vehicle, skill })
    }

    /// The vehicle at which the skill points.
    pub fn aimed(&self) -> Option<Target> {
        match &self.casting {
            Casting::Aiming(skills) => self.target_of(*skills.first()?),
            Casting::Ready(skill) => self.target_of(*skill),
            Casting::None => None,
        }
    }

    /// Each tile on which one of the mover's vehicles would land, and which vehicle.
    pub fn landings(&self) -> Vec<(u8, u8)> {
        let skill = match self.casting {
            Casting::Aiming(_) => return Vec::new(),
            Casting::Ready(skill) => Some(skill),
            Casting::None => None,
        };
        let seat = self.turn.race.mover;
        let landing = |vehicle: u8| {
            let mut after = self.turn.clone();
            after.play(Action::Move { vehicle, skill }).ok()?;
            let moved = after.race.racers[usize::from(seat)].vehicles[usize::from(vehicle)];
            Some((tile(seat, moved.progress?), vehicle))
        };
        (0..4).filter_map(landing).collect()
    }

    fn target_of(&self, skill: Skill) -> Option<Target> {
        match skill {
            Skill::Dash(vehicle) => Some(Target { seat: self.turn.race.mover, vehicle }),
            Skill::Root(target) | Skill::Destroy(target) => Some(target),
            Skill::Bonus => None,
        }
    }
}
