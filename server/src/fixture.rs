//! A tournament that the site holds each day or each week.

use anyhow::{Context, Result};
use inkade_core::tournament::proposal::Proposal;
use inkade_traits::{Timestamp, DAY};

/// From the day of the Unix epoch on.
const WEEKDAYS: [&str; 7] =
    ["thursday", "friday", "saturday", "sunday", "monday", "tuesday", "wednesday"];

#[derive(Clone, Debug)]
pub struct Fixture {
    pub proposal: Proposal,
    period: Timestamp,
    /// How long after the epoch the first would have begun.
    offset: Timestamp,
}

impl Fixture {
    /// For `daily` or a weekday, at a time in UTC such as `19:30`.
    pub fn new(day: &str, time: &str, proposal: Proposal) -> Result<Self> {
        let day = day.to_lowercase();
        let weekday = WEEKDAYS.iter().position(|name| day.len() >= 3 && name.starts_with(&day));
        let (period, days) = match weekday {
            _ if day == "daily" => (DAY, 0),
            place => (7 * DAY, place.context("begin with `daily` or a weekday")? as Timestamp),
        };
        let parts = time
            .split_once(':')
            .and_then(|(hour, minute)| hour.parse().ok().zip(minute.parse().ok()));
        let (hour, minute): (Timestamp, Timestamp) = parts
            .filter(|(hour, minute)| *hour < 24 && *minute < 60)
            .context("give the time in UTC, like 19:30")?;
        Ok(Self { proposal, period, offset: days * DAY + (60 * hour + minute) * 60_000 })
    }

    /// When it next starts.
    pub fn next_after(&self, now: Timestamp) -> Timestamp {
        now + self.period - (now + self.period - self.offset) % self.period
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use inkade_core::text::moment;
    use inkade_rules::tournament::System;
    use inkade_table::duel::Clock;

    #[test]
    fn the_next_start_is_always_ahead() {
        let proposal = Proposal {
            game: "chess".into(),
            title: None,
            system: System::RoundRobin,
            clock: Clock { base_seconds: 60, increment_seconds: 0 },
            entry: 0,
            prizes: vec![10_000],
            window_seconds: None,
            is_on_chain: false,
        };
        // Friday, 1 January 2027, at 19:00.
        let now = 1_798_830_000_000;
        let next = |day, time| {
            Fixture::new(day, time, proposal.clone()).map(|it| moment(it.next_after(now))).ok()
        };
        assert_eq!(next("daily", "19:01").unwrap(), "2027-01-01T19:01:00Z");
        assert_eq!(next("daily", "19:00").unwrap(), "2027-01-02T19:00:00Z");
        assert_eq!(next("Fri", "19:00").unwrap(), "2027-01-08T19:00:00Z");
        assert_eq!(next("monday", "0:05").unwrap(), "2027-01-04T00:05:00Z");
        assert_eq!(
            [next("s", "19:00"), next("daily", "24:00"), next("daily", "7pm")],
            [None, None, None]
        );
    }
}
