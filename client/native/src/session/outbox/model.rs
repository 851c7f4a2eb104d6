//! Two programs run random commands on one home, against a model of a chain that cuts,
//! stalls and kills at any request. They take turns as the seed says, so a run repeats.

use super::*;
use inkade_core::{
    address::{bytes, Address},
    call::Emitted,
    error::Cause,
    once::Subject,
    transaction::Landing,
};
use inkade_table::events::Joined;
use std::{
    collections::BTreeMap,
    panic::{catch_unwind, resume_unwind, AssertUnwindSafe},
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
};

const SEEDS: u64 = 150;
const COMMANDS: usize = 12;

/// A contract, a verb, which of two deeds, and any request id.
type Command = (u8, u8, u8, Option<u8>);

fn subject((contract, verb, ..): Command) -> Subject {
    Subject::new(
        [contract; 32].into(),
        [Verb::Create, Verb::Join(900), Verb::Act(901)][usize::from(verb)],
    )
}

struct Signed {
    command: Command,
    /// Who signed it, as the news about it says.
    what: String,
    transaction: Transaction,
    block: Option<u32>,
    /// Whether a player has been told that it landed.
    is_known: bool,
}

#[derive(Default)]
struct World {
    rng: Option<fastrand::Rng>,
    turn: usize,
    has_ended: [bool; 2],
    /// The next nonce of the wallet, and of its burner.
    nonces: [u64; 2],
    height: u32,
    signed: Vec<Signed>,
    /// Which of those the network holds, and may deliver at any time.
    delayed: Vec<usize>,
    /// How often each command was asked for, without its retries.
    asked: BTreeMap<Command, usize>,
    /// How many runs of each were cut off, and have not been retried.
    owed: BTreeMap<Command, usize>,
    /// The command of each run that is alive.
    alive: BTreeMap<String, Command>,
    faults: Vec<String>,
    /// How often each thing that the model is for has happened.
    seen: BTreeMap<&'static str, usize>,
}

impl World {
    fn below(&mut self, count: usize) -> usize {
        self.rng.as_mut().unwrap().usize(..count)
    }

    fn saw(&mut self, what: &'static str) {
        *self.seen.entry(what).or_default() += 1;
    }

    fn next_nonce(&mut self, transaction: &Transaction) -> &mut u64 {
        &mut self.nonces[usize::from(bytes(transaction.signer.0)[0])]
    }

    fn include(&mut self, index: usize) {
        let transaction = self.signed[index].transaction.clone();
        if *self.next_nonce(&transaction) != transaction.nonce {
            return;
        }
        *self.next_nonce(&transaction) += 1;
        self.height += 1;
        self.signed[index].block = Some(self.height);
        let command = self.signed[index].command;
        if self.signed[index + 1..].iter().any(|later| subject(later.command) == subject(command)) {
            self.faults.push(format!("{command:?} landed after it was replaced"));
        }
    }

    fn fate(&mut self, transaction: &Transaction) -> Option<TxOutcome> {
        let signed = &self.signed[index_of(transaction)];
        let Some(block) = signed.block else {
            let fault = Fault { cause: Cause::Outdated, reason: "overtaken".into() };
            return (*self.next_nonce(transaction) > transaction.nonce).then_some(Err(fault));
        };
        let joined = Joined { id: block, wallet: transaction.signer.0, seat: 0, stake: 0 };
        let topics = Vec::from_iter(<Joined as ink::env::Event>::SIGNATURE_TOPIC);
        let event = Emitted {
            contract: [signed.command.0; 32],
            topics,
            data: ink::scale::Encode::encode(&joined),
        };
        Some(Ok(Landing { block, is_final: true, events: Some(vec![event]), fee: None }))
    }

    fn hear(&mut self, news: &str) {
        for signed in self.signed.iter_mut().filter(|signed| news.contains(&signed.what)) {
            signed.is_known |= signed.block.is_some();
        }
    }

    /// Nothing may be signed while what it replaces, or for a stake any other stake, is in doubt.
    fn check_signing(&mut self, command: Command) {
        for index in 0..self.signed.len() {
            let Signed { command: earlier, is_known, .. } = self.signed[index];
            let both_stakes = subject(earlier).is_stake() && subject(command).is_stake();
            if subject(earlier) == subject(command) || both_stakes {
                match self.fate(&self.signed[index].transaction.clone()) {
                    None => {
                        self.faults.push(format!("{command:?} left while {earlier:?} could land"))
                    }
                    Some(Ok(_)) if !is_known => {
                        self.faults.push(format!("{command:?} left before {earlier:?} was told"))
                    }
                    _ => {}
                }
            }
        }
    }

    /// Once another move has been sent in its place, the retry of a move asks for one more.
    fn supersede(&mut self, by: Command) {
        let owed = self.owed.iter().filter(|(_, runs)| **runs > 0).map(|(command, _)| command);
        for command in owed.chain(self.alive.values()) {
            if *command != by
                && subject(*command) == subject(by)
                && subject(by).verb != Verb::Create
            {
                *self.asked.entry(*command).or_default() += 1;
            }
        }
    }

    fn check_counts(&mut self) {
        for (command, asked) in self.asked.clone() {
            let landed = self
                .signed
                .iter()
                .filter(|signed| signed.command == command && signed.block.is_some())
                .count();
            if landed > if command.3.is_some() { 1 } else { asked } {
                self.faults.push(format!(
                    "{command:?} was asked for {asked} times, and landed {landed} times"
                ));
            }
        }
    }
}

fn index_of(transaction: &Transaction) -> usize {
    usize::from_le_bytes(transaction.extrinsic[..].try_into().unwrap())
}

#[derive(Default)]
struct Shared(Mutex<World>, Condvar);

/// One run of a command by one of the programs.
struct Program<'a> {
    shared: &'a Shared,
    number: usize,
    command: Command,
    what: String,
    patience: usize,
}

/// How a program dies.
struct Killed;

impl<'a> Program<'a> {
    fn world(&self) -> MutexGuard<'a, World> {
        self.shared.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets the other program and the network go on for a while.
    fn wait_for_turn(&self) -> MutexGuard<'a, World> {
        let mut world = self.world();
        if world.turn == self.number {
            let other = 1 - self.number;
            world.turn =
                if !world.has_ended[other] && world.below(3) == 0 { other } else { self.number };
            self.shared.1.notify_all();
        }
        let mut world = self.shared.1.wait_while(world, |world| world.turn != self.number).unwrap();
        if !world.delayed.is_empty() && world.below(6) == 0 {
            let count = world.delayed.len();
            let which = world.below(count);
            let index = world.delayed.remove(which);
            world.include(index);
        }
        world
    }

    /// One half of a request, on which the connection may be cut or the program killed.
    fn step(&self) -> Result<MutexGuard<'a, World>> {
        let mut world = self.wait_for_turn();
        match world.below(24) {
            0 => bail!("cut"),
            1 => {
                drop(world);
                resume_unwind(Box::new(Killed))
            }
            _ => Ok(world),
        }
    }

    fn await_fate(&self, transaction: &Transaction) -> Result<TxOutcome> {
        for _ in 0..4 {
            if let Some(fate) = self.step()?.fate(transaction) {
                return Ok(fate);
            }
        }
        bail!("stalled")
    }
}

impl Wire for Program<'_> {
    fn adopt(&mut self, _: &Notes, _: &Lock) -> Result<Vec<String>> {
        Ok(Vec::new())
    }

    fn sign(&mut self) -> Result<Transaction> {
        let mut world = self.step()?;
        world.check_signing(self.command);
        world.supersede(self.command);
        let signer = world.below(2);
        let transaction = Transaction {
            extrinsic: world.signed.len().to_le_bytes().into(),
            signed_at: world.height,
            signer: Address([signer as u8; 32].into()),
            nonce: world.nonces[signer],
            spec_version: None,
        };
        let what = self.what.clone();
        world.signed.push(Signed {
            command: self.command,
            what,
            transaction: transaction.clone(),
            block: None,
            is_known: false,
        });
        Ok(transaction)
    }

    fn deliver(&mut self, Note { transaction, .. }: &Note) -> Result<TxOutcome> {
        let mut world = self.step()?;
        let index = index_of(transaction);
        let (contract, verb, effect, _) = world.signed[index].command;
        if (contract, verb, effect) != (self.command.0, self.command.1, self.command.2) {
            world.faults.push(format!("{:?} sent another action", self.command));
        }
        match world.below(3) {
            0 => world.delayed.push(index),
            _ => world.include(index),
        }
        drop(world);
        self.await_fate(transaction)
    }

    fn void(&mut self, Note { transaction, .. }: &Note) -> Result<Option<TxOutcome>> {
        let mut world = self.step()?;
        world.saw("a void");
        let next = world.next_nonce(transaction);
        *next = (*next).max(transaction.nonce + 1);
        drop(world);
        self.await_fate(transaction).map(Some)
    }

    fn fate(&mut self, Note { transaction, .. }: &Note) -> Result<Option<TxOutcome>> {
        Ok(self.step()?.fate(transaction))
    }

    fn is_over(&mut self, _: GameId) -> Result<bool> {
        Ok(false)
    }

    fn explain(&mut self, _: &Transaction, fault: Fault) -> anyhow::Error {
        anyhow::anyhow!(fault.reason)
    }

    fn pause(&mut self) -> bool {
        self.wait_for_turn().saw("a wait");
        self.patience -= 1;
        self.patience > 0
    }

    fn tell(&mut self, news: String) {
        self.world().hear(&news);
    }
}

/// A retry of something that was cut off, or any command.
fn choose(world: &mut World) -> Command {
    let owed = Vec::from_iter(
        world.owed.iter().filter(|(_, runs)| **runs > 0).map(|(command, _)| *command),
    );
    if !owed.is_empty() && world.below(2) == 0 {
        return owed[world.below(owed.len())];
    }
    let [contract, verb, effect, id] = [4, 3, 2, 8].map(|count| world.below(count) as u8);
    let contract = contract / 3;
    // Each request id names one action.
    (contract, verb, effect, (id < 2).then_some(id + 2 * (effect + 2 * (verb + 3 * contract))))
}

fn run(program: &mut Program, outbox: &Outbox) {
    let command = choose(&mut program.wait_for_turn());
    let mut world = program.world();
    let is_retry = world.owed.get(&command).is_some_and(|runs| *runs > 0);
    if is_retry {
        *world.owed.entry(command).or_default() -= 1;
    } else {
        *world.asked.entry(command).or_default() += 1;
    }
    world.alive.insert(program.what.clone(), command);
    drop(world);

    program.command = command;
    let effect = |_: &[u8]| Some(vec![command.2]);
    let request_id = command.3.map(|id| id.to_string());
    let request = Request { request_id, ..Request::new(subject(command), program.what.clone(), &effect) };
    let result = catch_unwind(AssertUnwindSafe(|| {
        let sent = outbox.send(program, &request)?;
        // The reads that follow can fail too.
        drop(program.step()?);
        let landed = sent.landed;
        outbox.finish(sent).map(|()| landed)
    }));

    let mut world = program.world();
    world.alive.remove(&program.what);
    match result {
        Ok(Ok(landed)) => {
            let signed =
                world.signed.iter_mut().find(|signed| signed.block == Some(landed.block)).unwrap();
            signed.is_known = true;
            let signer = signed.what.clone();
            let theirs = signed.command;
            if (theirs.0, theirs.1, theirs.2) != (command.0, command.1, command.2) {
                world.faults.push(format!("{command:?} was shown the outcome of {theirs:?}"));
            }
            // It shared the transaction of a run that still waits, whose outcome must be kept.
            if !is_retry && theirs == command && world.alive.contains_key(&signer) {
                world.saw("a shared outcome");
                *world.asked.entry(command).or_default() -= 1;
            }
            // A run with no id may take up the transaction of one that has an id.
            if theirs != command && is_retry {
                *world.asked.entry(command).or_default() += 1;
            }
        }
        Ok(Err(error)) if error.is::<TooLate>() => {
            world.saw("a refusal");
            world.hear(&error.to_string());
            *world.owed.entry(command).or_default() += usize::from(is_retry);
        }
        Err(panic) if !panic.is::<Killed>() => world.faults.push("a program panicked".into()),
        _ => *world.owed.entry(command).or_default() += 1,
    }
    world.check_counts();
}

fn episode(seed: u64) -> World {
    let home = tempfile::tempdir().unwrap();
    let shared = Shared::default();
    shared.0.lock().unwrap().rng = Some(fastrand::Rng::with_seed(seed));
    let program = |number| {
        let outbox = Outbox(Notes::new(home.path(), "a wallet"));
        for count in 0..COMMANDS {
            let what = format!("<run {count} of program {number}>");
            run(
                &mut Program {
                    shared: &shared,
                    number,
                    command: (0, 0, 0, None),
                    what,
                    patience: 8,
                },
                &outbox,
            );
        }
        let mut world = shared.0.lock().unwrap();
        world.has_ended[number] = true;
        world.turn = 1 - number;
        shared.1.notify_all();
    };
    std::thread::scope(|scope| [0, 1].map(|number| drop(scope.spawn(move || program(number)))));
    let mut world = shared.0.into_inner().unwrap();
    std::mem::take(&mut world.delayed).into_iter().for_each(|index| world.include(index));
    world.check_counts();
    world
}

#[test]
fn whatever_lands_was_asked_for_at_most_once_and_not_since_replaced() {
    let mut seen = BTreeMap::<_, usize>::new();
    for seed in 0..SEEDS {
        let world = episode(seed);
        assert!(world.faults.is_empty(), "in the episode of seed {seed}: {}", world.faults[0]);
        world.seen.iter().for_each(|(what, count)| *seen.entry(*what).or_default() += count);
        *seen.entry("a landing").or_default() +=
            world.signed.iter().filter(|signed| signed.block.is_some()).count();
    }
    assert!(seen.len() == 5 && seen.values().all(|count| *count >= 10), "{seen:?}");
}
