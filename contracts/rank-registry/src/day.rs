//! Daily bonuses and the daily cap.

use inkade_traits::{Award, DailyPolicy, Outcome};

/// What a wallet has earned from the games that ended on one UTC day. Each day
/// has its own, so the order in which reports arrive does not matter.
#[derive(Default)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
#[cfg_attr(feature = "std", derive(ink::storage::traits::StorageLayout))]
pub struct Day {
    points: u64,
    has_played: bool,
    has_won: bool,
}

/// The points for one game, by cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Breakdown {
    /// For playing to the end.
    pub played: u64,
    /// For winning.
    pub won: u64,
    /// For enemy vehicles destroyed.
    pub destroyed: u64,
    /// For the prize.
    pub prize: u64,
    /// For the day's first game.
    pub first_game: u64,
    /// For the day's first win.
    pub first_win: u64,
    /// The sum of those, as far as the daily cap allows.
    pub granted: u64,
}

impl Day {
    /// Counts an award against this day.
    pub fn grant(&mut self, award: &Award, policy: &DailyPolicy) -> Breakdown {
        let Award { played, won, destroyed, prize, outcome, .. } = *award;
        let is_win = outcome == Outcome::Won;
        let first_game = if self.has_played { 0 } else { policy.first_game };
        let first_win = if is_win && !self.has_won { policy.first_win } else { 0 };
        let earned = [played, won, destroyed, prize, first_game, first_win]
            .into_iter()
            .fold(0, u64::saturating_add);
        let granted = earned.min(policy.cap.saturating_sub(self.points));
        self.points = self.points.saturating_add(granted);
        self.has_played = true;
        self.has_won |= is_win;
        Breakdown { played, won, destroyed, prize, first_game, first_win, granted }
    }
}
