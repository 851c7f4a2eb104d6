//! What earns points.

use inkade_traits::{Award, Balance, DailyPolicy, Outcome, PlayerReport};

const PLAYED: u64 = 50;
const WON: u64 = 150;
const DESTROYED: u64 = 20;
const FIRST_GAME: u64 = 50;
const FIRST_WIN: u64 = 50;
const PER_UNIT_OF_PRIZE: Balance = 4_000;

/// The daily cap of a new manager.
pub const DEFAULT_DAILY_CAP: u64 = 20_000;

/// The largest unit for which a prize's points can be worked out exactly.
pub const MAX_UNIT: Balance = Balance::MAX / PER_UNIT_OF_PRIZE;

/// The rules for a day.
pub fn daily_policy(cap: u64) -> DailyPolicy {
    DailyPolicy { first_game: FIRST_GAME, first_win: FIRST_WIN, cap }
}

/// Prices one player's result.
pub fn award(player: &PlayerReport, unit: Balance) -> Award {
    Award {
        wallet: player.wallet,
        outcome: player.outcome,
        played: PLAYED,
        won: if player.outcome == Outcome::Won { WON } else { 0 },
        destroyed: DESTROYED.saturating_mul(player.destroyed.into()),
        prize: prize_points(player.prize, unit).unwrap_or(u64::MAX),
    }
}

/// Whole units and the rest are priced apart, so that no product overflows
/// unless the points themselves do.
fn prize_points(prize: Balance, unit: Balance) -> Option<u64> {
    let whole = prize.checked_div(unit)?.checked_mul(PER_UNIT_OF_PRIZE)?;
    let part = prize.checked_rem(unit)?.checked_mul(PER_UNIT_OF_PRIZE)?.checked_div(unit)?;
    whole.checked_add(part)?.try_into().ok()
}
