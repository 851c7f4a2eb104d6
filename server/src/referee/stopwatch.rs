//! The referee's time, which runs only while the referee works.

/// A longer gap between two beats is an outage, in milliseconds.
const STALL: u64 = 2_000;
/// For how long the time still stands after an outage, so that the seats can reconnect.
const MOMENT: u64 = 5_000;

/// Each method takes the computer's own [elapsed time](inkade_native::clock::elapsed).
pub struct Stopwatch {
    /// The time at the last beat.
    time: u64,
    /// For how long it was still to stand then.
    hold: u64,
    /// When that was.
    beaten_at: u64,
    is_started: bool,
}

impl Stopwatch {
    /// One that stands at a time until its first beat.
    pub fn at(time: u64, elapsed: u64) -> Self {
        Self { time, hold: 0, beaten_at: elapsed, is_started: false }
    }

    /// The time and for how long it still stands, unless this is an outage.
    pub fn read(&self, elapsed: u64) -> Option<(u64, u64)> {
        let gap = elapsed.saturating_sub(self.beaten_at);
        (self.is_started && gap <= STALL)
            .then(|| (self.time + gap.saturating_sub(self.hold), self.hold.saturating_sub(gap)))
    }

    /// The time at the last beat.
    pub fn time(&self) -> u64 {
        self.time
    }

    /// Notes that the referee works, and tells the length of any outage that this ends.
    pub fn beat(&mut self, elapsed: u64) -> Option<u64> {
        let (reading, gap) = (self.read(elapsed), elapsed.saturating_sub(self.beaten_at));
        (self.time, self.hold) = reading.unwrap_or((self.time, MOMENT));
        (self.beaten_at, self.is_started) = (elapsed, true);
        reading.is_none().then_some(gap + MOMENT)
    }
}

#[test]
fn it_stands_through_an_outage_and_a_moment_after() {
    let mut watch = Stopwatch::at(100, 0);
    assert_eq!((watch.read(0), watch.beat(1_000)), (None, Some(6_000)));
    assert!((2..=8).all(|second| watch.beat(second * 1_000).is_none()));
    assert_eq!((watch.read(8_500), watch.read(38_000)), (Some((2_600, 0)), None));
    assert_eq!((watch.beat(38_000), watch.read(39_000)), (Some(35_000), Some((2_100, 4_000))));
}
