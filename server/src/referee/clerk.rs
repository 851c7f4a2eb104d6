//! The one writer of the referee's file. The referee's time runs for as long as it works.

use super::Referee;
use crate::{
    lock,
    store::{Change, Head, Store},
};
use inkade_core::{live::Scoresheet, text::one_line};
use inkade_native::clock;
use std::{
    sync::{Arc, PoisonError},
    thread::sleep,
    time::Duration,
};

/// How long it rests when there is nothing to store.
const REST: Duration = Duration::from_millis(100);
/// After how many milliseconds a running time is stored, which is what a crash can lose of it.
const STORE_TIME_AFTER: u64 = 500;
/// After how many milliseconds without the chain the site may have lost its network.
const BLIND_AFTER: u64 = 3_000;
const RETRY_AFTER: Duration = Duration::from_secs(1);

pub struct Clerk {
    pub(super) referee: Arc<Referee>,
    pub(super) store: Store,
    pub(super) head: Head,
    pub(super) stored_at: u64,
    /// When it last looked for games that are cut off.
    pub(super) stood_at: u64,
}

impl Clerk {
    /// Starts the referee's time, and works on a thread of its own until the program is stopped.
    pub fn start(mut self) {
        self.round();
        std::thread::spawn(move || loop {
            self.round();
        });
    }

    /// Stores what has changed, and then has the connections told.
    fn round(&mut self) {
        let (changes, is_running) = self.collect();
        let is_time_due = is_running && clock::elapsed() >= self.stored_at + STORE_TIME_AFTER;
        if changes.is_empty() && !is_time_due {
            return;
        }
        let mut save = || {
            let _file = lock(&self.referee.file);
            self.store.save(&mut self.head, &changes)
        };
        while let Err(error) = save() {
            lock(&self.referee.docket).failure = Some(one_line(&error));
            sleep(RETRY_AFTER);
        }
        self.stored_at = clock::elapsed();
        let mut docket = lock(&self.referee.docket);
        docket.failure = None;
        for (game_ref, sheet) in changes {
            if let Some(case) = docket.cases.get_mut(&game_ref) {
                case.stored = sheet;
                case.bell.send_replace(());
            }
        }
    }

    /// Waits for work, lets the time go on, and gives what has changed and whether any clock runs.
    fn collect(&mut self) -> (Vec<Change<Scoresheet>>, bool) {
        let Referee { pen, docket, work, .. } = &*self.referee;
        let waited =
            work.wait_timeout_while(lock(docket), REST, |docket| docket.changed.is_empty());
        let docket = &mut *waited.unwrap_or_else(PoisonError::into_inner).0;
        let elapsed = clock::elapsed();
        let outage = docket.stopwatch.beat(elapsed);
        self.head.time = docket.stopwatch.time();
        let stood = self.head.time.saturating_sub(self.stood_at);
        if stood >= 1_000 {
            self.stood_at = self.head.time;
        }
        let is_blind = stood >= 1_000 && elapsed >= docket.looked_at + BLIND_AFTER;
        let mut is_running = false;
        for (game_ref, case) in docket.cases.iter_mut().filter(|(_, it)| it.sheet.is_running()) {
            is_running = true;
            if let Some(outage) = outage {
                case.sheet.resume(pen, outage, self.head.time);
                docket.changed.insert(*game_ref);
            }
            let present = case.present_until.map(|until| elapsed < until);
            // With neither the chain nor a seat in reach, the outage is the site's own.
            if is_blind && present == [false; 2] {
                case.sheet.stand(pen, stood, self.head.time);
                docket.changed.insert(*game_ref);
            }
            if std::mem::replace(&mut case.present, present) != present {
                case.bell.send_replace(());
            }
        }
        let sheet =
            |game_ref| (game_ref, docket.cases.get(&game_ref).map(|it| it.sheet.clone().into()));
        (std::mem::take(&mut docket.changed).into_iter().map(sheet).collect(), is_running)
    }
}
