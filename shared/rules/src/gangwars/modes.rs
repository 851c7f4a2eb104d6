//! The 24 battle modes, as rows of one table.

use scale::{Decode, Encode};

/// What happens in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub enum Mode {
    /// One attacks one.
    OneOnOne,
    /// Two attack one.
    TwoOnOne,
    /// Three attack one.
    ThreeOnOne,
    /// One attacks two.
    OneOnTwo,
    /// Two attack two.
    TwoOnTwo,
    /// All attack all.
    AllOut,
    /// One on one, with retaliation.
    Standoff,
    /// Two on one, with retaliation.
    DirtyFight,
    /// Three on three, with retaliation.
    Brawl,
    /// A melee weapon on one, with retaliation.
    KnifeFight,
    /// Two melee weapons on two.
    Rush,
    /// One punches one, who punches back.
    FistFight,
    /// Two ranged weapons on two, with retaliation.
    Shootout,
    /// Two ranged weapons on one.
    Crossfire,
    /// One on one, with no dodging.
    Ambush,
    /// A ranged weapon on the least health, with no dodging.
    Sniper,
    /// One on the least health.
    MopUp,
    /// Two on the most health.
    GiantKiller,
    /// One poisons one.
    PoisonDart,
    /// One poisons two.
    GasCloud,
    /// A ranged weapon on a teammate.
    StrayBullet,
    /// One heals.
    PatchUp,
    /// Two heal.
    FieldHospital,
    /// One on one, while another heals.
    CoveringFire,
}

impl Mode {
    /// Every mode.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|row| row.mode)
    }

    /// Its bit in a set of modes.
    pub fn bit(self) -> u32 {
        1 << self as u8
    }
}

/// What the attackers must fight with.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Arms {
    Any,
    Melee,
    /// Support weapons count too.
    Ranged,
    Fists,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Twist {
    Plain,
    /// Each surviving target attacks back once.
    Retaliation,
    /// There is no dodging.
    Surprise,
    /// The target has the least health.
    Weakest,
    /// Both of the above.
    Snipe,
    /// The target has the most health.
    Strongest,
    /// A target that is hit is poisoned.
    Poison,
    /// The target is on the attacker's own side.
    Teammate,
}

pub(super) struct Row {
    pub mode: Mode,
    pub attackers: u8,
    pub targets: u8,
    pub arms: Arms,
    pub twist: Twist,
    /// How many on the attacking side, other than the attackers, regain health.
    pub healed: u8,
}

/// As many as are alive.
pub(super) const ALL: u8 = u8::MAX;

const fn row(mode: Mode, attackers: u8, targets: u8, arms: Arms, twist: Twist, healed: u8) -> Row {
    Row { mode, attackers, targets, arms, twist, healed }
}

pub(super) static TABLE: [Row; 24] = [
    row(Mode::OneOnOne, 1, 1, Arms::Any, Twist::Plain, 0),
    row(Mode::TwoOnOne, 2, 1, Arms::Any, Twist::Plain, 0),
    row(Mode::ThreeOnOne, 3, 1, Arms::Any, Twist::Plain, 0),
    row(Mode::OneOnTwo, 1, 2, Arms::Any, Twist::Plain, 0),
    row(Mode::TwoOnTwo, 2, 2, Arms::Any, Twist::Plain, 0),
    row(Mode::AllOut, ALL, ALL, Arms::Any, Twist::Plain, 0),
    row(Mode::Standoff, 1, 1, Arms::Any, Twist::Retaliation, 0),
    row(Mode::DirtyFight, 2, 1, Arms::Any, Twist::Retaliation, 0),
    row(Mode::Brawl, 3, 3, Arms::Any, Twist::Retaliation, 0),
    row(Mode::KnifeFight, 1, 1, Arms::Melee, Twist::Retaliation, 0),
    row(Mode::Rush, 2, 2, Arms::Melee, Twist::Plain, 0),
    row(Mode::FistFight, 1, 1, Arms::Fists, Twist::Retaliation, 0),
    row(Mode::Shootout, 2, 2, Arms::Ranged, Twist::Retaliation, 0),
    row(Mode::Crossfire, 2, 1, Arms::Ranged, Twist::Plain, 0),
    row(Mode::Ambush, 1, 1, Arms::Any, Twist::Surprise, 0),
    row(Mode::Sniper, 1, 1, Arms::Ranged, Twist::Snipe, 0),
    row(Mode::MopUp, 1, 1, Arms::Any, Twist::Weakest, 0),
    row(Mode::GiantKiller, 2, 1, Arms::Any, Twist::Strongest, 0),
    row(Mode::PoisonDart, 1, 1, Arms::Any, Twist::Poison, 0),
    row(Mode::GasCloud, 1, 2, Arms::Any, Twist::Poison, 0),
    row(Mode::StrayBullet, 1, 1, Arms::Ranged, Twist::Teammate, 0),
    row(Mode::PatchUp, 0, 0, Arms::Any, Twist::Plain, 1),
    row(Mode::FieldHospital, 0, 0, Arms::Any, Twist::Plain, 2),
    row(Mode::CoveringFire, 1, 1, Arms::Any, Twist::Plain, 1),
];
