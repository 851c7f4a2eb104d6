//! Which round of a battle is on show. The chain fights it in a call or two, and a
//! screen tells it round by round.

/// A place among the rounds that have been fought.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Picker {
    /// How many rounds have been told.
    pub told: usize,
    /// Whether it stays there.
    pub is_paused: bool,
}

impl Picker {
    /// Goes on by a round, unless paused.
    pub fn tick(&mut self, fought: usize) {
        self.told = (self.told + usize::from(!self.is_paused)).min(fought);
    }

    /// Goes forwards or back, and pauses.
    pub fn scrub(&mut self, rounds: isize, fought: usize) {
        *self = Self { told: self.told.saturating_add_signed(rounds).min(fought), is_paused: true };
    }
}
