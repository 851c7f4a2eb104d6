//! Two programs run random commands on one store, against a model of a chain that cuts, stalls and
//! kills at any request. One of them also resumes, as a browser does. They take turns as the seed
//! says, so a run repeats.

mod host;
mod world;

use super::*;
use futures_util::{task::noop_waker_ref, FutureExt};
use host::Program;
use std::{cell::RefCell, collections::BTreeMap, task::Context};
use world::{subject, Command, World};

const SEEDS: u64 = 400;
const COMMANDS: usize = 12;

fn outbox<'a>(program: &'a Program) -> Outbox<'a, Program<'a>, Program<'a>> {
    Outbox { node: program, store: program, wallet: [0; 32].into(), kind: None }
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

async fn run(world: &RefCell<World>, what: String) {
    let command = choose(&mut world.borrow_mut());
    let is_retry = world.borrow_mut().begin(&what, command);
    let program = Program::new(world, Some((command, what.clone())));
    let request_id = command.3.map(|id| id.to_string());
    let may_prompt = world.borrow_mut().below(4) == 0;
    let request = Request {
        request_id,
        may_prompt,
        ..Request::new(subject(command), what.clone(), vec![command.2])
    };
    let sign = async || {
        let key = host::Account(world.borrow_mut().below(2) as u8);
        Ok(Signed::plain(&program, &key, Payload::Sweep([0; 32].into())).await?)
    };
    let result = program
        .mortal(async {
            let sent = outbox(&program).send(&request, sign).await?;
            // The reads that follow can fail too.
            program.step().await?;
            let landed = sent.landed;
            outbox(&program).finish(sent).await.map(|()| landed)
        })
        .await;

    let mut world = world.borrow_mut();
    world.alive.remove(&what);
    match result {
        Ok(landed) => world.show(command, is_retry, landed.block),
        Err(error) if error.is::<TooLate>() => {
            world.saw("a refusal");
            world.hear(&error.to_string());
            *world.owed.entry(command).or_default() += usize::from(is_retry);
        }
        Err(_) => *world.owed.entry(command).or_default() += 1,
    }
    world.check_counts();
}

/// A page that is loaded, and takes up what earlier ones have left.
async fn reload(world: &RefCell<World>) {
    let program = Program::new(world, None);
    let recorded = || world.borrow().recorded.clone();
    let tell = |note: &Note, _| world.borrow_mut().resumed(&note.transaction);
    // It may be cut off like any other run.
    let _ = program.mortal(outbox(&program).resume(recorded, tell)).await;
    world.borrow_mut().check_counts();
}

fn episode(seed: u64) -> World {
    let world = RefCell::new(World::new(seed));
    let program = async |number: usize| {
        for count in 0..COMMANDS {
            if number == 1 && world.borrow_mut().below(6) == 0 {
                reload(&world).await;
            }
            run(&world, format!("<run {count} of program {number}>")).await;
        }
    };
    let mut programs = Vec::from_iter((0..2).map(|number| program(number).boxed_local()));
    let mut turn = 0;
    while !programs.is_empty() {
        turn = (turn + usize::from(world.borrow_mut().below(6) == 0)) % programs.len();
        if programs[turn].poll_unpin(&mut Context::from_waker(noop_waker_ref())).is_ready() {
            drop(programs.remove(turn));
        }
        world.borrow_mut().let_time_pass();
    }
    drop(programs);
    let mut world = world.into_inner();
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
    }
    assert!(seen.len() == 6 && seen.values().all(|count| *count >= 10), "{seen:?}");
}
