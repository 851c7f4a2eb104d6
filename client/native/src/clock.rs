//! This computer's two clocks, in milliseconds.

use inkade_traits::Timestamp;
use std::time::SystemTime;

/// The time of day.
pub fn now() -> Timestamp {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as Timestamp)
}

/// The time since the computer started, sleep included. All its programs share it, and nobody sets it.
#[cfg(unix)]
pub fn elapsed() -> u64 {
    use rustix::time::{clock_gettime, ClockId};
    // Only on Linux does the monotonic clock stand during sleep.
    #[cfg(target_os = "linux")]
    let time = clock_gettime(ClockId::Boottime);
    #[cfg(not(target_os = "linux"))]
    let time = clock_gettime(ClockId::Monotonic);
    time.tv_sec as u64 * 1_000 + time.tv_nsec as u64 / 1_000_000
}

/// The time of day when this was first asked, and what has passed since.
#[cfg(not(unix))]
pub fn elapsed() -> u64 {
    use std::{sync::LazyLock, time::Instant};
    static START: LazyLock<(u64, Instant)> = LazyLock::new(|| (now(), Instant::now()));
    START.0 + START.1.elapsed().as_millis() as u64
}
