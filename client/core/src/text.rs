//! Times and errors as people read them.

use anyhow::Result;
use inkade_traits::Timestamp;
use std::time::{Duration, SystemTime};

/// An error and its causes, safe to print although a node's own words end up in them.
pub fn one_line(error: &anyhow::Error) -> String {
    format!("{error:#}").chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// A span of time, to the second.
pub fn span(millis: u64) -> String {
    humantime::format_duration(Duration::from_secs(millis / 1000)).to_string()
}

/// A moment, in UTC.
pub fn moment(time: Timestamp) -> String {
    const YEAR_10000: Timestamp = 253_402_300_800_000;
    if time >= YEAR_10000 {
        return "the far future".into();
    }
    humantime::format_rfc3339_seconds(SystemTime::UNIX_EPOCH + Duration::from_millis(time))
        .to_string()
}

/// Reads a span of whole seconds, such as `90s` or `1h 30m`. A bare `0` needs no unit.
pub fn parse_seconds(text: &str) -> Result<u32> {
    let span = if text == "0" { Duration::ZERO } else { humantime::parse_duration(text)? };
    anyhow::ensure!(span.subsec_nanos() == 0, "give whole seconds");
    span.as_secs().try_into().map_err(|_| anyhow::anyhow!("that is too long"))
}

/// Milliseconds as a clock shows them.
pub fn clock(millis: u64) -> String {
    let seconds = millis.div_ceil(1_000);
    match (seconds / 86_400, seconds / 3_600 % 24, seconds / 60 % 60, seconds % 60) {
        (0, 0, minutes, seconds) => format!("{minutes}:{seconds:02}"),
        (0, hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
        (days, hours, ..) => format!("{days}d {hours}h"),
    }
}
