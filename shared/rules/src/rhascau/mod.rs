//! Rhascau: a dice race for four, once round a ring of 40 tiles.

#![allow(clippy::arithmetic_side_effects, reason = "tiles stay below 83, and rounds below 205")]

mod action;
mod view;

pub use action::{Action, ActionError, Skill, Target};

use crate::{require, Draws, Hasher, Seed};
use scale::{Decode, Encode};

/// The players of a race, and the vehicles of each.
pub const SEATS: u8 = 4;
/// The tiles of the ring, and the progress that wins.
pub const LAP: u8 = 40;
/// After this round the race ends with no winner.
pub const LAST_ROUND: u8 = 200;

/// The roll with this number, from 0, of the turn that has this seed.
pub fn roll(hasher: Hasher, seed: &Seed, number: u32) -> u8 {
    Draws::new(hasher, seed, *b"roll", number).below(6).to_le_bytes()[0] + 1
}

/// The tile of a seat's vehicle that has come so far from its spawn.
pub fn tile(seat: u8, progress: u8) -> u8 {
    (seat * (LAP / SEATS) + progress) % LAP
}

/// One of a seat's four vehicles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Vehicle {
    /// How many tiles it is from its spawn, or `None` in the base.
    pub progress: Option<u8>,
    /// Whether it is held until its owner's next turn has ended.
    pub rooted: bool,
}

/// A seat's vehicles and skills. A seat has one turn a round, so cooldowns count rounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Racer {
    /// Its vehicles.
    pub vehicles: [Vehicle; 4],
    /// The round from which Dash is ready.
    pub dash_ready: u8,
    /// The round from which Root is ready.
    pub root_ready: u8,
    /// The round from which Bonus is ready.
    pub bonus_ready: u8,
    /// Whether Destroy is used up.
    pub destroy_used: bool,
    /// How many enemy vehicles it has destroyed, in any way.
    pub destroyed: u32,
}

/// The name by which clients know a [`Race`], whose own name is part of the contract's metadata.
pub type RhascauPosition = Race;

/// The state of a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Race {
    /// The seats.
    pub racers: [Racer; 4],
    /// The seat whose turn it is.
    pub mover: u8,
    /// The round, from 1.
    pub round: u8,
}

/// What follows an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// The same seat rolls again.
    RollAgain,
    /// The turn has passed to the next seat.
    TurnOver,
    /// The mover has won.
    Won,
}

impl Default for Race {
    fn default() -> Self {
        let mut vehicles = [Vehicle::default(); 4];
        vehicles[0].progress = Some(0);
        vehicles[1].progress = Some(1);
        let racer = Racer {
            vehicles,
            dash_ready: 1,
            root_ready: 2,
            bonus_ready: 1,
            destroy_used: false,
            destroyed: 0,
        };
        Self { racers: [racer; 4], mover: 0, round: 1 }
    }
}

impl Race {
    /// Plays one roll for the mover. A refused action changes nothing.
    pub fn play(&mut self, roll: u8, action: Action) -> Result<Next, ActionError> {
        let mut after = *self;
        let next = after.resolve(roll, action)?;
        if next == Next::TurnOver {
            after.end_turn();
        }
        *self = after;
        Ok(next)
    }

    /// Passes the turn to the next seat, whether or not it was played.
    pub fn end_turn(&mut self) {
        for vehicle in &mut self.own().vehicles {
            vehicle.rooted = false;
        }
        self.mover = (self.mover + 1) % SEATS;
        if self.mover == 0 {
            self.round = self.round.saturating_add(1);
        }
    }

    /// Takes a seat's vehicles off the board.
    pub fn withdraw(&mut self, seat: u8) {
        self.racers[usize::from(seat)].vehicles = Default::default();
    }

    /// Whether two seats have used Destroy, so that moves cover twice the roll.
    pub fn is_rapid(&self) -> bool {
        self.racers.iter().filter(|racer| racer.destroy_used).count() >= 2
    }

    /// Whether the last round is over.
    pub fn is_out_of_rounds(&self) -> bool {
        self.round > LAST_ROUND
    }

    /// The vehicle on a tile.
    pub fn occupant(&self, place: u8) -> Option<Target> {
        for (seat, racer) in (0..).zip(&self.racers) {
            for (vehicle, Vehicle { progress, .. }) in (0..).zip(&racer.vehicles) {
                if progress.is_some_and(|progress| tile(seat, progress) == place) {
                    return Some(Target { seat, vehicle });
                }
            }
        }
        None
    }

    fn resolve(&mut self, roll: u8, action: Action) -> Result<Next, ActionError> {
        // Rapid mode begins with the roll after the Destroy that brings it about.
        let distance = if self.is_rapid() { 2 * roll } else { roll };
        let mut again = roll == 6;
        match action {
            Action::Move { vehicle, skill } => {
                let won_by_dash = skill.map_or(Ok(false), |skill| self.cast(skill, roll))?;
                let progress = self.reach(vehicle, distance)?;
                if won_by_dash || self.land(vehicle, progress) {
                    return Ok(Next::Won);
                }
                again |= matches!(skill, Some(Skill::Bonus));
            }
            Action::Deploy => {
                let vehicle = self.deployable(roll)?;
                self.land(vehicle, 0);
            }
            Action::Pass => {
                let can_move = (0..SEATS).any(|vehicle| self.reach(vehicle, distance).is_ok());
                require(!can_move && self.deployable(roll).is_err(), ActionError::MustPlay)?;
                again = false;
            }
        }
        Ok(if again { Next::RollAgain } else { Next::TurnOver })
    }

    /// Casts a skill, and tells whether that has won the race.
    fn cast(&mut self, skill: Skill, roll: u8) -> Result<bool, ActionError> {
        let round = self.round;
        let cool_down = |ready: &mut u8, turns: u8| {
            require(core::mem::replace(ready, round + turns) <= round, ActionError::SkillNotReady)
        };
        match skill {
            Skill::Dash(vehicle) => {
                cool_down(&mut self.own().dash_ready, 1)?;
                return Ok(self.land(vehicle, self.reach(vehicle, 1)?));
            }
            Skill::Root(target) => {
                cool_down(&mut self.own().root_ready, 3)?;
                self.enemy(target)?.rooted = true;
            }
            Skill::Bonus => {
                cool_down(&mut self.own().bonus_ready, 4)?;
                require(roll != 6, ActionError::BonusOnSix)?;
            }
            Skill::Destroy(target) => {
                let used = core::mem::replace(&mut self.own().destroy_used, true);
                require(!used, ActionError::SkillNotReady)?;
                self.destroy(target)?;
            }
        }
        Ok(false)
    }

    /// The progress that one of the mover's vehicles would have after a legal move.
    fn reach(&self, vehicle: u8, distance: u8) -> Result<u8, ActionError> {
        let vehicles = &self.racers[usize::from(self.mover)].vehicles;
        let vehicle = vehicles.get(usize::from(vehicle)).ok_or(ActionError::NoSuchVehicle)?;
        let progress = vehicle.progress.ok_or(ActionError::InBase)? + distance;
        require(!vehicle.rooted, ActionError::Rooted)?;
        require(progress <= LAP, ActionError::PastFinish)?;
        self.require_room(progress).map(|()| progress)
    }

    /// The vehicle that a legal deployment would bring out.
    fn deployable(&self, roll: u8) -> Result<u8, ActionError> {
        require(roll == 1 || roll == 6, ActionError::NotOneOrSix)?;
        let mut vehicles = (0..).zip(&self.racers[usize::from(self.mover)].vehicles);
        let waiting = vehicles.find(|(_, vehicle)| vehicle.progress.is_none());
        let (number, _) = waiting.ok_or(ActionError::BaseEmpty)?;
        self.require_room(0).map(|()| number)
    }

    fn require_room(&self, progress: u8) -> Result<(), ActionError> {
        let there = self.occupant(tile(self.mover, progress));
        require(there.is_none_or(|there| there.seat != self.mover), ActionError::OwnVehicle)
    }

    /// Puts a vehicle on a tile where there is room for it, and tells whether it has won.
    fn land(&mut self, vehicle: u8, progress: u8) -> bool {
        if let Some(there) = self.occupant(tile(self.mover, progress)) {
            // It is an enemy on the board, so this cannot fail.
            let _ = self.destroy(there);
        }
        self.own().vehicles[usize::from(vehicle)].progress = Some(progress);
        progress == LAP
    }

    fn destroy(&mut self, target: Target) -> Result<(), ActionError> {
        *self.enemy(target)? = Vehicle::default();
        self.own().destroyed += 1;
        Ok(())
    }

    fn enemy(&mut self, Target { seat, vehicle }: Target) -> Result<&mut Vehicle, ActionError> {
        require(seat < SEATS && vehicle < SEATS, ActionError::NoSuchVehicle)?;
        require(seat != self.mover, ActionError::NotAnEnemy)?;
        let vehicle = &mut self.racers[usize::from(seat)].vehicles[usize::from(vehicle)];
        require(vehicle.progress.is_some(), ActionError::InBase).map(|()| vehicle)
    }

    fn own(&mut self) -> &mut Racer {
        &mut self.racers[usize::from(self.mover)]
    }
}
