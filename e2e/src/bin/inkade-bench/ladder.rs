//! How each bot does against the one below it, and the best against Stockfish.

use anyhow::{ensure, Context, Result};
use fastrand::Rng;
use inkade_core::games::duel::{bot, DuelKind, Level};
use inkade_native::bots::{Engine, EngineSetup, Query};
use std::{
    path::PathBuf,
    sync::atomic::{AtomicU64, Ordering},
    time::{Duration, Instant},
};

const GAMES: u64 = 200;
const LEAST_SCORE: f64 = 70.0;
const GAMES_WITH_STOCKFISH: u64 = 50;
const LEAST_SCORE_WITH_STOCKFISH: f64 = 50.0;
/// At this strength Stockfish settles on its move at depth 5, which takes it far less.
const STOCKFISH_TIME: Duration = Duration::from_millis(50);
/// How many plies of each game are random. Each such opening is played from both sides.
const OPENING: usize = 2;

#[derive(Clone, Copy)]
enum Rival<'a> {
    Bot(Level),
    Stockfish(&'a PathBuf),
}

/// A level's half-points in one game, its moves, and the time that it took for them.
fn game(kind: DuelKind, level: Level, rival: Rival, number: u64) -> Result<(usize, u32, Duration)> {
    let mut engine = match rival {
        Rival::Bot(_) => None,
        Rival::Stockfish(path) => {
            let options = [("UCI_LimitStrength", "true"), ("UCI_Elo", "1800")];
            let options = options.map(|(name, value)| (name.into(), value.into())).into();
            let setup = EngineSetup {
                path: path.clone(),
                options,
                move_time: Some(STOCKFISH_TIME),
                ..EngineSetup::default()
            };
            Some(Engine::start(setup)?)
        }
    };
    let rng = &mut Rng::with_seed(number / 2);
    let mut position = kind.start();
    let (mut fens, mut actions) = (Vec::new(), Vec::new());
    let mut moves = 0;
    let mut time = Duration::ZERO;
    loop {
        let is_ours = fens.len() as u64 % 2 == number % 2;
        fens.push(position.fen());
        let started = Instant::now();
        let action = match (rival, &mut engine) {
            _ if fens.len() <= OPENING => bot::choose(&*position, 0, rng),
            _ if is_ours => {
                let action = level.choose(kind, &fens, rng)?;
                moves += 1;
                time += started.elapsed();
                action
            }
            (Rival::Bot(level), _) => level.choose(kind, &fens, rng)?,
            (_, engine) => {
                let (other_clock, increment) = Default::default();
                let query = Query {
                    game: 0,
                    start: &fens[0],
                    moves: &actions,
                    position: &*position,
                    other_clock,
                    increment,
                };
                engine
                    .as_mut()
                    .context("it is running")?
                    .choose(&query, Duration::from_secs(3_600))?
                    .context("it is warm")?
            }
        };
        actions.push(action.clone());
        match position.play(action.as_bytes()).ok().context("a move is illegal")? {
            Some(ending) if ending.is_won_by_mover() => {
                return Ok((2 * usize::from(is_ours), moves, time))
            }
            None if position.claims().is_empty() => {}
            _ => return Ok((1, moves, time)),
        }
    }
}

/// Plays a match on every core, prints its row, and gives the level's score in percent.
fn contest(kind: DuelKind, level: Level, rival: Rival, games: u64) -> Result<f64> {
    let next = AtomicU64::new(0);
    let play = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
            .take_while(|number| *number < games);
        numbers.map(|number| game(kind, level, rival, number)).collect::<Result<Vec<_>>>()
    };
    let results = std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let threads = Vec::from_iter((0..cores).map(|_| scope.spawn(play)));
        threads.into_iter().map(|thread| thread.join().unwrap()).collect::<Result<Vec<_>>>()
    })?
    .concat();
    let [lost, drawn, won] =
        [0, 1, 2].map(|halves| results.iter().filter(|result| result.0 == halves).count());
    let score = 50.0 * (2 * won + drawn) as f64 / games as f64;
    let moves: u32 = results.iter().map(|result| result.1).sum();
    let time = results.iter().map(|result| result.2).sum::<Duration>() / moves;
    let rival = match rival {
        Rival::Bot(level) => level.to_string(),
        Rival::Stockfish(_) => "Stockfish at 1,800".into(),
    };
    println!(
        "| {kind} | {level} | {rival} | {won} | {drawn} | {lost} | {score:.1}% | {:.1} |",
        time.as_secs_f64() * 1e3
    );
    Ok(score)
}

pub fn print(stockfish: PathBuf) -> Result<()> {
    println!("| Game | Level | Against | Won | Drawn | Lost | Score | Its mean move, ms |\n|---|---|---|--:|--:|--:|--:|--:|");
    let mut is_enough = true;
    for pair in Level::ALL.windows(2) {
        for kind in DuelKind::ALL {
            is_enough &= contest(kind, pair[1], Rival::Bot(pair[0]), GAMES)? >= LEAST_SCORE;
        }
    }
    let score = contest(
        DuelKind::Chess,
        Level::Master,
        Rival::Stockfish(&stockfish),
        GAMES_WITH_STOCKFISH,
    )?;
    ensure!(is_enough && score >= LEAST_SCORE_WITH_STOCKFISH, "a level is too weak");
    Ok(())
}
