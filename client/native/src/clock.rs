//! This computer's two clocks, in milliseconds.

use inkade_traits::Timestamp;
use std::{
    sync::LazyLock,
    time::{Instant, SystemTime},
};

/// The time of day.
pub fn now() -> Timestamp {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as Timestamp)
}

/// The time since this was first asked, which is never set back.
pub fn elapsed() -> u64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_millis() as u64
}
