//! The model's chain and storage, and what its player has asked for and been told.

use crate::{
    address::bytes,
    engine::outbox::{RunState, Shelf},
    once::{Note, Subject, Verb},
    transaction::Transaction,
};
use std::collections::BTreeMap;

/// A contract, a verb, which of two effects, and any request id.
pub type Command = (u8, u8, u8, Option<u8>);

pub fn subject((contract, verb, ..): Command) -> Subject {
    Subject::new(
        [contract; 32].into(),
        [Verb::Create, Verb::Join(900), Verb::Act(901)][usize::from(verb)],
    )
}

pub fn is_same_action(one: Command, other: Command) -> bool {
    (one.0, one.1, one.2) == (other.0, other.1, other.2)
}

/// A transaction's bytes are its place among those signed.
pub fn index_of(extrinsic: &[u8]) -> usize {
    usize::from_le_bytes(extrinsic.try_into().unwrap())
}

pub struct Signed {
    /// The command, and the run that signed it. One that only uses up a nonce has neither.
    pub purpose: Option<(Command, String)>,
    pub signer: u8,
    pub nonce: u64,
    pub last_block: u32,
    /// Whether the player has been told that it landed.
    pub is_known: bool,
}

#[derive(Default)]
pub struct World {
    rng: Option<fastrand::Rng>,
    pub signed: Vec<Signed>,
    /// Those that have been noted, in that order. A signature that a prompt gave may never be.
    pub noted: Vec<usize>,
    /// The one transaction of each block after the first.
    pub blocks: Vec<usize>,
    /// The transactions that the network holds, and may deliver at any time.
    pub delayed: Vec<usize>,
    pub is_locked: bool,
    pub notes: BTreeMap<(Shelf, String), Note>,
    pub runs: Vec<RunState>,
    pub recorded: Vec<Transaction>,
    /// How often each command was asked for, without its retries.
    asked: BTreeMap<Command, usize>,
    /// How many runs of each were cut off, and have not been retried.
    pub owed: BTreeMap<Command, usize>,
    /// The command of each run that is alive.
    pub alive: BTreeMap<String, Command>,
    pub faults: Vec<String>,
    /// How often each thing that the model is for has happened.
    pub seen: BTreeMap<&'static str, usize>,
}

impl World {
    pub fn new(seed: u64) -> Self {
        Self { rng: Some(fastrand::Rng::with_seed(seed)), ..Self::default() }
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.rng.as_mut().unwrap().usize(..count)
    }

    pub fn saw(&mut self, what: &'static str) {
        *self.seen.entry(what).or_default() += 1;
    }

    pub fn height(&self) -> u32 {
        self.blocks.len() as u32
    }

    pub fn nonce_after(&self, block: u32, account: inkade_traits::AccountId) -> u64 {
        let included = self.blocks[..block as usize].iter();
        included.filter(|index| self.signed[**index].signer == bytes(account)[0]).count() as u64
    }

    fn can_land(&self, index: usize) -> bool {
        let Signed { signer, nonce, last_block, .. } = self.signed[index];
        self.height() < last_block && self.nonce_after(self.height(), [signer; 32].into()) == nonce
    }

    fn command(&self, index: usize) -> Option<Command> {
        self.signed[index].purpose.as_ref().map(|(command, _)| *command)
    }

    pub fn include(&mut self, index: usize) {
        if !self.can_land(index) {
            return;
        }
        self.blocks.push(index);
        let Some(command) = self.command(index) else { return self.saw("a void") };
        self.saw("a landing");
        let later = self.noted.iter().skip_while(|noted| **noted != index).skip(1);
        let mut later = later.filter_map(|index| self.command(*index));
        if later.any(|later| subject(later) == subject(command)) {
            self.faults.push(format!("{command:?} landed after it was replaced"));
        }
    }

    pub fn let_time_pass(&mut self) {
        if !self.delayed.is_empty() && self.below(20) == 0 {
            let which = self.below(self.delayed.len());
            let index = self.delayed.remove(which);
            self.include(index);
        }
    }

    /// Counts a run of a command, and tells whether it is a retry.
    pub fn begin(&mut self, run: &str, command: Command) -> bool {
        self.alive.insert(run.into(), command);
        let owed = self.owed.entry(command).or_default();
        let is_retry = *owed > 0;
        *owed -= usize::from(is_retry);
        *self.asked.entry(command).or_default() += usize::from(!is_retry);
        is_retry
    }

    pub fn hear(&mut self, news: &str) {
        for &index in &self.blocks {
            let signed = &mut self.signed[index];
            signed.is_known |= signed.purpose.as_ref().is_some_and(|(_, run)| news.contains(run));
        }
    }

    /// A run of a command has shown the transaction of a block as its own.
    pub fn show(&mut self, command: Command, is_retry: bool, block: u32) {
        let signed = &mut self.signed[self.blocks[block as usize - 1]];
        signed.is_known = true;
        let (theirs, signer) = signed.purpose.clone().unwrap();
        if !is_same_action(theirs, command) {
            self.faults.push(format!("{command:?} was shown the outcome of {theirs:?}"));
        }
        // It shared the transaction of a run that still waits, whose outcome must be kept.
        if !is_retry && theirs == command && self.alive.contains_key(&signer) {
            self.saw("a shared outcome");
            *self.asked.entry(command).or_default() -= 1;
        }
        // A run with no id may take up the transaction of one that has an id.
        if theirs != command && is_retry {
            *self.asked.entry(command).or_default() += 1;
        }
    }

    /// A reloaded page has told a transaction's outcome.
    pub fn resumed(&mut self, transaction: &Transaction) {
        let index = index_of(&transaction.extrinsic);
        self.saw("a resumed note");
        self.signed[index].is_known |= self.blocks.contains(&index);
        let told = self.command(index).unwrap();
        self.ask_anew(|command| is_same_action(command, told));
    }

    /// From here on, the retry of such a command asks for one more.
    fn ask_anew(&mut self, is_such: impl Fn(Command) -> bool) {
        let alive = self.alive.values().map(|command| (command, &1));
        for (command, runs) in
            self.owed.iter().chain(alive).filter(|(command, _)| is_such(**command))
        {
            *self.asked.entry(*command).or_default() += runs;
        }
    }

    /// Nothing may leave while what it replaces, or for a stake any other stake, is in doubt.
    pub fn check_leaving(&mut self, new: usize) {
        let Some(command) = self.command(new).filter(|_| !self.noted.contains(&new)) else {
            return;
        };
        for index in self.noted.clone() {
            let Some(earlier) = self.command(index) else { continue };
            let both_stakes = subject(earlier).is_stake() && subject(command).is_stake();
            if subject(earlier) != subject(command) && !both_stakes {
                continue;
            }
            if self.can_land(index) {
                self.faults.push(format!("{command:?} left while {earlier:?} could land"));
            } else if self.blocks.contains(&index) && !self.signed[index].is_known {
                self.faults.push(format!("{command:?} left before {earlier:?} was told"));
            }
        }
        self.noted.push(new);
        // Another move takes the place of those that are owed.
        if subject(command).verb != Verb::Create {
            self.ask_anew(|other| other != command && subject(other) == subject(command));
        }
    }

    pub fn check_counts(&mut self) {
        for (command, asked) in self.asked.clone() {
            let landed =
                self.blocks.iter().filter(|index| self.command(**index) == Some(command)).count();
            if landed > if command.3.is_some() { 1 } else { asked } {
                self.faults.push(format!(
                    "{command:?} was asked for {asked} times, and landed {landed} times"
                ));
            }
        }
    }
}
