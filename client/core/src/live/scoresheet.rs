//! What a referee knows and decides of one game.
//!
//! Its times are milliseconds by the referee's own clock, which stands during an outage. Whoever
//! keeps a scoresheet stores each change before telling anyone of it.

use super::may_call_off;
use super::{is_plain, Letter, LiveGame, Notary, Reading, Word};
use inkade_table::{
    duel::{
        live::{Intent, Phase, Ruling, Turn, MAX_TURNS, RULING},
        Progress,
    },
    millis,
};

/// How long each seat has for its first move.
pub const FIRST_MOVE: u64 = 60_000;
/// How long a flag waits for a move that may be on its way.
const IN_FLIGHT: u64 = 1_000;
/// A seat's quota for lag holds what it gains in so many turns.
const QUOTA_TURNS: u64 = 4;
/// By how much an outage must outlast both clocks for the referee to abstain. A client waits
/// longer than this before it goes to the chain.
const LONG_OUTAGE: u64 = 30_000;
/// Judging a letter means a replay, so a seat has five refused in a second at most.
const REFUSAL: u64 = 200;

/// What has come of a letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It has changed the scoresheet.
    Taken,
    /// It is old, late, second at its ply or against the rules.
    Ignored,
    /// Its move states more time than the seat has.
    Overstated,
}

/// One refereed game.
#[derive(Clone, Debug)]
#[ink::scale_derive(Encode, Decode)]
pub struct Scoresheet {
    /// The game as the chain last had it.
    pub game: LiveGame,
    /// Each seat's last letter that was taken.
    pub letters: [Option<Letter>; 2],
    /// A ruling or an abstention. It is never replaced.
    verdict: Option<Word>,
    progress: Progress,
    mover: u8,
    /// When the turn began.
    since: u64,
    /// By how much each seat's next move may overstate its time.
    quota: [u64; 2],
    /// How long the outages have lasted since each seat was last heard.
    outage: [u64; 2],
    /// Until when each seat's refused letters are counted against it.
    calm_at: [u64; 2],
    /// Whether each seat has shown turns of the other's that are not here.
    is_ahead: [bool; 2],
}

/// What a seat's quota gains with each move: a 200th of its base time, within bounds.
fn gain(progress: &Progress) -> u64 {
    (millis(progress.clock.base_seconds) / 200).clamp(300, 1_000)
}

impl Scoresheet {
    /// For a game whose first turn begins now.
    pub fn new(game: LiveGame, now: u64) -> Self {
        let progress = game.view.progress;
        Self {
            letters: [None, None],
            verdict: None,
            mover: progress.seat(game.view.turn),
            since: now,
            quota: [QUOTA_TURNS * gain(&progress); 2],
            outage: [0; 2],
            calm_at: [0; 2],
            is_ahead: [false; 2],
            progress,
            game,
        }
    }

    fn turns(&self) -> &[Turn] {
        let longest = self.letters.iter().flatten().max_by_key(|letter| letter.turns.len());
        longest.map_or(&[], |letter| &letter.turns)
    }

    /// Whether its clocks run. They do while a fork has undone its beginning, which may come again.
    pub fn is_running(&self) -> bool {
        self.verdict.is_none() && self.game.view.table.end().is_none()
    }

    /// The ruling, once there is one.
    pub fn ruling(&self) -> Option<&Ruling> {
        match &self.verdict {
            Some(Word::Ruling(ruling)) => Some(ruling),
            _ => None,
        }
    }

    /// When the mover's time runs out.
    fn expiry(&self) -> u64 {
        let clock = self.progress.time_left[usize::from(self.mover)];
        self.since + if self.progress.is_timed() { clock } else { FIRST_MOVE }
    }

    fn is_late(&self, now: u64) -> bool {
        now >= self.expiry() + IN_FLIGHT.min(self.quota[usize::from(self.mover)])
    }

    /// The mover's clock.
    pub fn reading(&self, now: u64, hold: u64, present: [bool; 2]) -> Reading {
        let left = self.expiry().saturating_sub(now.max(self.since));
        Reading { turns: self.turns().len() as u32, left, hold, present }
    }

    /// What there is to tell.
    pub fn word(&self, now: u64, hold: u64, present: [bool; 2]) -> Word {
        self.verdict.clone().unwrap_or(Word::Clock(self.reading(now, hold, present)))
    }

    /// Takes a letter that [its seat has signed](Letter::is_signed), if it adds the next turn.
    pub fn take(&mut self, notary: &dyn Notary, letter: Letter, now: u64) -> Fate {
        let seat = usize::from(letter.seat);
        let is_new =
            letter.turns.len() > self.turns().len() && letter.turns.starts_with(self.turns());
        // Anyone can repeat an old letter, but only its seat has a new one or a greeting.
        if is_new || letter.turns.is_empty() {
            self.outage[seat] = 0;
        }
        if !is_new || !self.is_running() || self.is_late(now) || self.calm_at[seat] > now + 1_000 {
            return Fate::Ignored;
        }
        let fate = self.judge(notary, letter, now);
        if fate != Fate::Taken {
            self.calm_at[seat] = self.calm_at[seat].max(now) + REFUSAL;
        }
        fate
    }

    fn judge(&mut self, notary: &dyn Notary, letter: Letter, now: u64) -> Fate {
        let (seat, known) = (usize::from(letter.seat), self.turns());
        let (first, added) = (&letter.turns[known.len()], &letter.turns[known.len()..]);
        if added.iter().any(|turn| turn.seat != letter.seat) {
            // One seat could have made that up. If both know more, the referee has lost turns.
            self.is_ahead[seat] = true;
            return if self.is_ahead == [true; 2] { self.abstain() } else { Fate::Ignored };
        }
        let is_plain = self.game.replay(known).is_ok_and(|it| is_plain(self.game.kind, &it, first));
        let is_call_off = first.intent == Intent::Flag && may_call_off(known, letter.seat);
        let is_fair =
            is_plain && (is_call_off || added.iter().all(|turn| turn.intent != Intent::Flag));
        let Some(after) = self.game.replay(&letter.turns).ok().filter(|_| is_fair) else {
            return Fate::Ignored;
        };
        if self.progress.is_timed() && !first.action.0.is_empty() {
            let stated = first.time_left - millis(self.progress.clock.increment_seconds);
            let excess = (now + stated).saturating_sub(self.expiry());
            let Some(rest) = self.quota[seat].checked_sub(excess) else { return Fate::Overstated };
            let gain = gain(&self.progress);
            self.quota[seat] = (rest + gain).min(QUOTA_TURNS * gain);
        }
        self.letters[seat] = Some(letter);
        (self.progress, self.mover) = (after.progress, after.progress.seat(after.turn));
        self.since = now;
        if after.table.end().is_some() {
            self.rule(notary, None);
        } else if self.turns().len() >= MAX_TURNS {
            self.abstain();
        }
        Fate::Taken
    }

    /// Takes the game as the chain has it now. Whoever has taken it there has given it up, or a
    /// player could escape a second before the flag.
    pub fn observe(&mut self, notary: &dyn Notary, game: LiveGame, now: u64) {
        self.game = game;
        let sender = self.game.live.contest.sender;
        if self.is_running() && self.game.live.phase != Phase::OffChain {
            match self.is_excused(sender, now) {
                true => _ = self.abstain(),
                false => self.rule(notary, Some(sender)),
            }
        }
    }

    /// Whether outages have kept a seat away for so long that it may go to the chain.
    fn is_excused(&self, seat: u8, now: u64) -> bool {
        let clocks: u64 = self.progress.time_left.iter().sum();
        self.outage[usize::from(seat)]
            >= clocks.saturating_sub(now.saturating_sub(self.since)) + LONG_OUTAGE
    }

    /// Rules on a flag that had fallen by some time, and tells whether there was one. The chain
    /// must have been [observed](Self::observe) since, as a seat that sees a contest moves no more.
    pub fn tick(&mut self, notary: &dyn Notary, then: u64) -> bool {
        let has_fallen = self.is_running() && self.is_late(then);
        if has_fallen {
            self.rule(notary, Some(self.mover));
        }
        has_fallen
    }

    /// Goes on after an outage, unless that was so long that the seats may have gone to the chain.
    pub fn resume(&mut self, notary: &dyn Notary, outage: u64, now: u64) {
        self.since = self.since.min(now);
        self.outage = self.outage.map(|so_far| so_far + outage);
        if (self.is_excused(0, now) || self.is_excused(1, now)) && !self.tick(notary, now) {
            self.abstain();
        }
    }

    /// Takes some time that has just passed for an outage, though the referee's clock ran.
    pub fn stand(&mut self, notary: &dyn Notary, outage: u64, now: u64) {
        self.since += outage;
        self.resume(notary, outage, now);
    }

    /// Leaves the game to the chain, unless it has been ruled on.
    pub fn abstain(&mut self) -> Fate {
        self.verdict.get_or_insert(Word::Abstained);
        Fate::Taken
    }

    /// Signs the turns, and after them the flag of a seat if one is given.
    fn rule(&mut self, notary: &dyn Notary, late: Option<u8>) {
        let flag = |seat| Turn { seat, intent: Intent::Flag, action: "".into(), time_left: 0 };
        let turns = Vec::from_iter(self.turns().iter().cloned().chain(late.map(flag)));
        let [first, second] =
            self.letters.each_ref().map(|it| it.as_ref().map_or([0; 65], |it| it.signature));
        let own = notary.sign(&self.game.message_for(RULING, &turns));
        self.verdict = Some(own.map_or(Word::Abstained, |own| {
            Word::Ruling(Ruling { turns, signatures: [first, second, own] }.into())
        }));
    }
}
