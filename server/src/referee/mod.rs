//! The referee: it keeps the clocks of the live games that name it, and rules on them.
//!
//! The decisions are a [`Scoresheet`]'s. Connections and the [`Lookout`] change scoresheets under
//! one lock. The [`Clerk`] stores them, many in one write, and only then is anyone told.

mod attendant;
mod clerk;
mod lookout;
mod stopwatch;

pub use clerk::Clerk;
pub use lookout::Lookout;

use super::{line::Correspondent, lock, store::Store};
use anyhow::Result;
use attendant::Attendant;
use inkade_core::{
    due::GameRef,
    live::{LiveGame, Scoresheet},
};
use inkade_native::{chain::Signer, clock, live::Pen};
use inkade_table::{
    duel::live::{Phase, Ruling},
    Status,
};
use inkade_traits::{AccountId, Timestamp};
use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
    sync::{Arc, Condvar, Mutex},
};
use stopwatch::Stopwatch;
use tokio::sync::watch;

/// A game that is first seen with an older contest may have gone to the chain honestly, during an
/// outage. In milliseconds.
const FRESH_CONTEST: Timestamp = 60_000;
/// For how long a seat counts as there after its last connection, so that a reload is no news.
const GONE_AFTER: u64 = 3_000;

/// One game.
struct Case {
    sheet: Scoresheet,
    /// The scoresheet as it is on the disk, which is all that anyone is told.
    stored: Option<Arc<Scoresheet>>,
    bell: watch::Sender<()>,
    /// How many connections each seat has.
    lines: [u32; 2],
    /// Until when each counts as there, by the computer's clock.
    present_until: [u64; 2],
    /// What the connections were last told of that.
    present: [bool; 2],
}

impl Case {
    fn new(sheet: Scoresheet) -> Self {
        let present_until = [clock::elapsed() + 2 * GONE_AFTER; 2];
        let bell = watch::Sender::new(());
        Self { sheet, stored: None, bell, lines: [0; 2], present_until, present: [true; 2] }
    }
}

struct Docket {
    cases: HashMap<GameRef, Case>,
    /// The games that the clerk is yet to store.
    changed: HashSet<GameRef>,
    stopwatch: Stopwatch,
    /// Why the last write failed, until one succeeds.
    failure: Option<String>,
    /// Whether the keeper can pay for sending rulings.
    is_funded: bool,
    /// When the lookout last saw the chain as it stands, by the computer's clock.
    looked_at: u64,
}

pub struct Referee {
    pen: Pen,
    /// Each account that it has had. It signs for the last.
    accounts: Vec<AccountId>,
    docket: Mutex<Docket>,
    /// Wakes the clerk.
    work: Condvar,
    /// Its file, which the clerk holds while it writes.
    file: Mutex<PathBuf>,
}

impl Referee {
    /// Takes up what a file holds. No clock runs before the clerk does.
    pub fn open(path: PathBuf) -> Result<(Arc<Self>, Clerk)> {
        let (mut store, mut head, sheets) =
            Store::open::<Scoresheet>(path.clone(), "referee", "scoresheets 1")?;
        let keys = head.seeds.iter().map(|seed| Signer::from_seed(*seed));
        let mut keys = keys.collect::<Result<Vec<_>>>()?;
        let accounts = Vec::from_iter(keys.iter().map(Signer::account));
        let (pen, outage) = (Pen(keys.pop()), clock::now().saturating_sub(head.written_at));
        let (mut cases, mut changes) = (HashMap::new(), Vec::new());
        for mut sheet in sheets {
            if sheet.game.referee().as_ref() != accounts.last() {
                sheet.abstain();
            }
            sheet.resume(&pen, outage, head.time);
            let (game_ref, stored) = (sheet.game.game_ref, Some(Arc::new(sheet.clone())));
            changes.push((game_ref, stored.clone()));
            cases.insert(game_ref, Case { stored, ..Case::new(sheet) });
        }
        store.save(&mut head, &changes)?;
        let stopwatch = Stopwatch::at(head.time, clock::elapsed());
        let docket = Docket {
            cases,
            changed: HashSet::new(),
            stopwatch,
            failure: None,
            is_funded: false,
            looked_at: clock::elapsed(),
        };
        let (docket, work, file) = (docket.into(), Condvar::new(), path.into());
        let referee = Arc::new(Self { pen, accounts, docket, work, file });
        Ok((referee.clone(), Clerk { referee, store, stored_at: 0, stood_at: head.time, head }))
    }

    /// Its account, while it takes on new games.
    pub fn offer(&self) -> Option<AccountId> {
        let docket = lock(&self.docket);
        self.accounts.last().copied().filter(|_| docket.is_funded && docket.failure.is_none())
    }

    /// How many games it keeps.
    pub fn games(&self) -> usize {
        lock(&self.docket).cases.len()
    }

    /// Copies its file as of one write.
    pub fn copy_to(&self, path: &Path) -> Result<()> {
        Ok(std::fs::copy(&*lock(&self.file), path).map(drop)?)
    }

    fn note_change(&self, docket: &mut Docket, game_ref: GameRef) {
        docket.changed.insert(game_ref);
        self.work.notify_one();
    }

    /// Begins a scoresheet for a game that is under way and names this referee, unless it has one.
    pub fn adopt(&self, game: &LiveGame, chain_now: Timestamp) {
        let docket = &mut *lock(&self.docket);
        let Some(named) = game.referee().filter(|named| self.accounts.contains(named)) else {
            return;
        };
        // After a fork, another player may have the second seat.
        let is_known = |case: &Case| case.sheet.game.live.keys == game.live.keys;
        if game.view.table.status != Status::Playing
            || docket.cases.get(&game.game_ref).is_some_and(is_known)
        {
            return;
        }
        let mut sheet = Scoresheet::new(game.clone(), docket.stopwatch.time());
        let is_fresh = match game.live.phase {
            Phase::OffChain => true,
            Phase::Contested => chain_now < game.live.contest.since + FRESH_CONTEST,
            Phase::OnChain => false,
        };
        if !is_fresh || Some(&named) != self.accounts.last() {
            sheet.abstain();
        }
        sheet.observe(&self.pen, game.clone(), docket.stopwatch.time());
        docket.cases.insert(game.game_ref, Case::new(sheet));
        self.note_change(docket, game.game_ref);
    }

    /// The end of a new connection, if the referee has this game.
    pub fn attend(self: &Arc<Self>, game_ref: GameRef) -> Option<Box<dyn Correspondent>> {
        let game = lock(&self.docket).cases.get(&game_ref)?.sheet.game.clone();
        Some(Box::new(Attendant { referee: self.clone(), game, seat: None }))
    }

    /// The rulings that the chain lacks.
    pub fn rulings(&self) -> Vec<(LiveGame, Ruling)> {
        let docket = lock(&self.docket);
        let stored = docket.cases.values().filter_map(|case| case.stored.as_ref());
        let unsent = stored.filter(|sheet| sheet.game.view.table.status == Status::Playing);
        unsent
            .filter_map(|sheet| Some((sheet.ruling()?, sheet)))
            .map(|(it, sheet)| (sheet.game.clone(), it.clone()))
            .collect()
    }

    /// Whether a game's result is the referee's to give, so that no timeout on the chain counts.
    pub fn decides(&self, game_ref: GameRef) -> bool {
        let docket = lock(&self.docket);
        docket
            .cases
            .get(&game_ref)
            .is_some_and(|it| it.sheet.is_running() || it.sheet.ruling().is_some())
    }
}
