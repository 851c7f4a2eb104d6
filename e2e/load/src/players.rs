//! Players of chess, each with a key, a connection and a thread. They use the whole client:
//! a dry run, a signature, and the wait for the block.

use anyhow::Result;
use inkade_core::{
    contracts::duel,
    games::duel::{bot, DuelKind},
};
use inkade_native::{
    chain::{Client, Node, Signer, TOKEN},
    deploy,
};
use inkade_table::duel::{Clock, Duel};
use std::{
    sync::{mpsc, Barrier},
    thread,
    time::{Duration, Instant},
};

const PLAYERS: usize = 50;
const TIMEOUT: Duration = Duration::from_secs(300);
const CLOCK: Clock = Clock { base_seconds: 86_400, increment_seconds: 0 };

pub struct Rush {
    pub moves: usize,
    /// Those that the contract does not show afterwards.
    pub lost: usize,
    pub time: Duration,
}

/// The first plies of a seeded game that is at least that long.
pub fn script(seed: u64, plies: usize) -> Vec<String> {
    let mut rng = fastrand::Rng::with_seed(seed);
    loop {
        let (actions, _) = bot::play_out(DuelKind::Chess.start(), [0, 0], &mut rng);
        if actions.len() > plies {
            return actions[..plies].into();
        }
    }
}

/// Has every player move at once. Each has White in one game and Black in the next, so that
/// nobody is idle while the opponent moves.
pub fn rush(url: &str, plies: usize) -> Result<Rush> {
    let mut node = Node::connect(url, TIMEOUT)?;
    let owner = Signer::from_suri("//Alice")?;
    let chess = deploy::fresh(&mut node, &owner)?.game(DuelKind::Chess)?;
    let players = (0..PLAYERS).map(|number| Signer::from_suri(&format!("//Player{number}")));
    let players = players.collect::<Result<Vec<_>>>()?;
    let before = |number| (number + PLAYERS - 1) % PLAYERS;
    for player in &players {
        node.transfer(&owner, player.account(), 100 * TOKEN)?;
    }
    for number in 0..PLAYERS {
        let create = duel(chess).create(DuelKind::Chess.start().turn(), CLOCK, 0, None, None);
        let id = node.send(&players[number], create)?.value;
        node.send(&players[before(number)], duel(chess).join(id))?;
    }

    let scripts = Vec::from_iter((0..PLAYERS as u64).map(|seed| script(seed, plies)));
    let nodes = (0..PLAYERS).map(|_| Node::connect(url, TIMEOUT)).collect::<Result<Vec<_>, _>>()?;
    let (turns, inboxes): (Vec<_>, Vec<_>) =
        (0..PLAYERS).map(|_| mpsc::channel::<(usize, usize)>()).unzip();
    let ready = Barrier::new(PLAYERS + 1);
    let started = thread::scope(|scope| {
        for (number, (mut node, inbox)) in nodes.into_iter().zip(inboxes).enumerate() {
            let (ready, turns, scripts, player) = (&ready, &turns, &scripts, &players[number]);
            scope.spawn(move || {
                ready.wait();
                for (game, ply) in [(number, 0)].into_iter().chain(inbox).take(plies) {
                    let call =
                        duel(chess).play(game as u32 + 1, scripts[game][ply].as_str().into());
                    if let Err(error) = node.send(player, call) {
                        eprintln!("game {game}, ply {ply}: {error}");
                    }
                    if ply + 1 < plies {
                        let opponent = if ply % 2 == 0 { before(game) } else { game };
                        turns[opponent].send((game, ply + 1)).expect("the opponent has moves left");
                    }
                }
            });
        }
        ready.wait();
        Instant::now()
    });
    let time = started.elapsed();

    let moves = PLAYERS * plies;
    let mut lost = moves;
    for id in 1..=PLAYERS as u32 {
        lost -= node.ask(duel(chess).game(id))?.progress.plies as usize;
    }
    Ok(Rush { moves, lost, time })
}

/// Plays until the chain has about so many blocks: a move in each, after those that set the games up.
pub fn fill(url: &str, blocks: usize) -> Result<()> {
    let setting_up = 15 + 3 * PLAYERS;
    rush(url, ((blocks - setting_up) / PLAYERS).next_multiple_of(2))?;
    let height = Node::connect(url, TIMEOUT)?.best_block()? as usize;
    anyhow::ensure!(height.abs_diff(blocks) <= 2 * PLAYERS, "the chain has {height} blocks");
    Ok(())
}
