//! Many players of committed solitaire at once, and how many blocks each waits for the dealer.

use crate::process::{Kind, Running};
use ::solitaire::{events::Dealt, Phase};
use anyhow::{ensure, Result};
use inkade_core::{
    address::Address,
    call::{events_of, game_in},
    contracts::solitaire,
    games::solitaire::bot,
};
use inkade_native::{
    chain::{Chain, Client, Node, Signer, TOKEN},
    contracts::list_games,
    deploy::{self, Staff},
};
use inkade_rules::klondike::Difficulty;
use inkade_table::chance::Committed;
use std::{
    collections::BTreeMap,
    path::Path,
    thread,
    time::{Duration, Instant},
};

const PLAYERS: u64 = 200;
const PLAY_TIME: Duration = Duration::from_secs(90);
/// How long a player thinks before each call, in milliseconds.
const THINKING: std::ops::Range<u64> = 2_000..8_000;
const MOST_BLOCKS: u32 = 2;
const TIMEOUT: Duration = Duration::from_secs(300);

pub fn measure(inkade: &Path) -> Result<()> {
    let chain = tempfile::tempdir()?;
    let ours = Kind::Ours(inkade.into());
    let key = |name: &str| Signer::from_suri(&format!("//{name}"));
    let players =
        (0..PLAYERS).map(|number| key(&format!("Player{number}"))).collect::<Result<Vec<_>>>()?;

    // The chain is set up with a block for each transaction, and then started again with one a second.
    let running = Running::start(&ours, Some(chain.path()))?;
    let mut node = Node::connect(&running.url, TIMEOUT)?;
    let owner = key("Alice")?;
    let suite = deploy::fresh(&mut node, &owner)?;
    Staff { dealer: Some(key("Ferdie")?.account()), ..Staff::default() }
        .appoint(&mut node, &owner, &suite, &mut drop)?;
    players.iter().try_for_each(|player| node.transfer(&owner, player.account(), 10 * TOKEN))?;
    drop(running);
    let running = Running::start_with(&ours, Some(chain.path()), &["--block-time", "1s"])?;
    let home = tempfile::tempdir()?;
    let manager = Address(suite.manager()?).to_string();
    let options = ["--url", &running.url, "--manager", &manager, "--suri", "//Ferdie"];
    let _house = Running::start_with(&Kind::House(inkade.into()), Some(home.path()), &options)?;

    let contract = suite.game(inkade_core::games::Kind::Solitaire)?;
    let mut node = Node::connect(&running.url, TIMEOUT)?;
    let first = node.best_block()?;
    let started = Instant::now();
    let play = |number: u64| {
        let player = &players[number as usize];
        let mut rng = fastrand::Rng::with_seed(number);
        let mut node = Node::connect(&running.url, TIMEOUT)?;
        thread::sleep(Duration::from_millis(rng.u64(..THINKING.end)));
        let created = node.send(player, solitaire(contract).create(Difficulty::Normal, false))?;
        let id = inkade_core::once::game_of(&created.outcome.events, contract)
            .expect("a seat was taken");
        while started.elapsed() < PLAY_TIME {
            thread::sleep(Duration::from_millis(rng.u64(THINKING)));
            let view = node.ask(solitaire(contract).game(id))?;
            match (
                view.phase,
                (view.phase == Phase::Move).then(|| bot::plan(&view.klondike)).flatten(),
            ) {
                (Phase::Cut, _) => drop(node.send(player, solitaire(contract).cut(id, number))?),
                (Phase::Move, Some(moves)) => {
                    drop(node.send(player, solitaire(contract).play(id, moves))?)
                }
                _ => {}
            }
        }
        anyhow::Ok(())
    };
    thread::scope(|scope| {
        let threads = Vec::from_iter((0..PLAYERS).map(|number| scope.spawn(move || play(number))));
        threads.into_iter().try_for_each(|thread| thread.join().expect("no player panics"))
    })?;
    thread::sleep(Duration::from_secs(5));
    ensure!(list_games(&mut node, contract, None, 1)?.is_empty(), "a game was never answered");

    // An answer's wait is counted from the block of the game's event before it.
    let mut latest = BTreeMap::new();
    let mut waits = Vec::new();
    let last = node.best_block()?;
    for block in first..=last {
        for event in node.events_in(block)? {
            let event = [event];
            let is_answer = !events_of::<Dealt>(&event, contract).is_empty()
                || !events_of::<Committed>(&event, contract).is_empty();
            let before = game_in(&event[0]).and_then(|id| latest.insert(id, block));
            waits.extend(before.filter(|_| is_answer).map(|before| block - before));
        }
    }
    waits.sort();
    let at = |percent: usize| waits[(waits.len() - 1) * percent / 100];
    println!("| Games | Blocks | Answers | Median wait, blocks | 95th percentile | Longest |\n|--:|--:|--:|--:|--:|--:|");
    println!(
        "| {} | {} | {} | {} | {} | {} |",
        latest.len(),
        last - first,
        waits.len(),
        at(50),
        at(95),
        at(100)
    );
    ensure!(at(95) <= MOST_BLOCKS, "the dealer is too slow");
    Ok(())
}
