//! What a player does with a roll, and why it may be refused.

#![allow(clippy::cast_possible_truncation, reason = "the codec derives cast variant indices")]

use scale::{Decode, Encode};

/// What a player does with one roll. Seats and vehicles are numbered 0 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub enum Action {
    /// Moves a vehicle by the roll.
    Move {
        /// Which of one's own.
        vehicle: u8,
        /// What is cast before the move.
        skill: Option<Skill>,
    },
    /// Puts a vehicle from the base on the spawn, on a 1 or a 6.
    Deploy,
    /// Ends the turn, when nothing can move or deploy without a skill.
    Pass,
}

/// Any seat's vehicle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Target {
    /// Whose it is.
    pub seat: u8,
    /// Which of the four.
    pub vehicle: u8,
}

/// Something cast before a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub enum Skill {
    /// Moves one of one's own vehicles by one tile. Once a turn.
    Dash(u8),
    /// Holds an enemy until its owner's next turn has ended. Every third turn.
    Root(Target),
    /// Earns another roll. Every fourth turn.
    Bonus,
    /// Sends an enemy to its base. Once a game.
    Destroy(Target),
}

/// Why an action is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
#[cfg_attr(feature = "std", scale_info(capture_docs = "always"))]
pub enum ActionError {
    /// There are only four seats, of four vehicles each.
    NoSuchVehicle,
    /// The vehicle is in its base.
    InBase,
    /// The vehicle is rooted until its owner's turn has ended.
    Rooted,
    /// The move would go past the finish, which takes an exact roll.
    PastFinish,
    /// One of your own vehicles is on that tile.
    OwnVehicle,
    /// Deploying takes a 1 or a 6.
    NotOneOrSix,
    /// No vehicle is left in the base.
    BaseEmpty,
    /// Passing is only for a roll with which nothing can move or deploy.
    MustPlay,
    /// The skill is cooling down, or used up.
    SkillNotReady,
    /// The skill's target must be an enemy.
    NotAnEnemy,
    /// A 6 earns another roll already, so Bonus is refused.
    BonusOnSix,
}
