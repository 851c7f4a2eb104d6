//! A site's index with very many games. One is played, and its rows are copied.

use crate::process::{Kind, Running};
use anyhow::{ensure, Result};
use inkade_core::{
    address::Address,
    contracts::{duel, game},
    games::duel::DuelKind,
};
use inkade_native::{
    chain::{Client, Node, Signer},
    deploy,
    site::Site,
};
use inkade_rules::Side;
use inkade_table::{
    duel::{Clock, Duel},
    Game,
};
use serde_json::Value;
use std::{
    path::Path,
    thread::sleep,
    time::{Duration, Instant},
};

/// Each number of games, and by how much its limits are wider.
const SIZES: [(u32, u32); 2] = [(100_000, 1), (1_000_000, 2)];
const MOST_ANSWER: Duration = Duration::from_millis(20);
const MOST_START: Duration = Duration::from_secs(5);
const PLIES: usize = 10;
const REQUESTS: usize = 200;

/// Copies game 1 into `copies`. One player has them all, and the others are a thousand.
const COPY: &str = "
    INSERT INTO games SELECT contract, n, kind, block, state, live, fee FROM copies CROSS JOIN games ON id = 1;
    INSERT INTO events SELECT contract, n, block, position, time, topics, data
        FROM copies CROSS JOIN (SELECT * FROM events WHERE id = 1 LIMIT 99);
    INSERT INTO awards SELECT contract, n, block, position + 2 * n, time, wallet, kind, rating, data
        FROM copies CROSS JOIN (SELECT * FROM awards WHERE id = 1 LIMIT 9);
    INSERT INTO places SELECT iif(wallet = (SELECT wallet FROM awards LIMIT 1), unhex(printf('%064x', n % 1000)), wallet),
        list, rank - 1000 * n, contract, n, kind, is_ranked, is_reserved, is_void
        FROM copies CROSS JOIN (SELECT * FROM places WHERE id = 1 LIMIT 9);";

pub fn measure(inkade: &Path) -> Result<()> {
    let running = Running::start(&Kind::Ours(inkade.into()), None)?;
    let mut node = Node::connect(&running.url, Duration::from_secs(60))?;
    let players = [Signer::from_suri("//Alice")?, Signer::from_suri("//Bob")?];
    let suite = deploy::fresh(&mut node, &players[0])?;
    let chess = suite.game(DuelKind::Chess)?;
    let clock = Clock { base_seconds: 600, increment_seconds: 0 };
    node.send(&players[0], duel(chess).create(Side::White, clock, 0, None, None))?;
    node.send(&players[1], duel(chess).join(1))?;
    for (ply, action) in crate::players::script(1, PLIES).iter().enumerate() {
        node.send(&players[ply % 2], duel(chess).play(1, action.as_str().into()))?;
    }
    node.send(&players[0], duel(chess).resign(1))?;
    node.send(&players[0], game(chess).report(1))?;

    let (home, manager) = (tempfile::tempdir()?, Address(suite.manager()?).to_string());
    let options = ["--url", &running.url, "--manager", &manager, "--suri", "//Charlie"];
    let start = || {
        let started = Instant::now();
        let house = Running::start_with(&Kind::House(inkade.into()), Some(home.path()), &options)?;
        let is_whole = |site: &Site| {
            site.read::<Value>("accounts", &[]).is_ok_and(|it| it["gaps"][0].is_null())
        };
        let site = house.site_once(|site| site.about.referee.is_some() && is_whole(site))?;
        anyhow::Ok((started.elapsed(), site, house))
    };
    start()?;
    let path = home.path().join(format!("index/{}/{manager}.sqlite", node.genesis()));

    println!("| Games | File, MB | Ready after | Slowest route | Its 95th percentile |\n|--:|--:|--:|---|--:|");
    let (mut made, mut rng) = (1, fastrand::Rng::with_seed(29));
    for (games, slack) in SIZES {
        rusqlite::Connection::open(&path)?.execute_batch(&format!(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -500000;
             CREATE TEMP TABLE copies AS WITH RECURSIVE ids (n) AS
                 (SELECT {made} + 1 UNION ALL SELECT n + 1 FROM ids WHERE n < {games}) SELECT n FROM ids; {COPY}"
        ))?;
        made = games;
        let (ready, site, _house) = start()?;
        let now = inkade_native::clock::now();
        let mut slowest = (Duration::ZERO, "");
        for name in ["game", "open", "ended", "player", "dates", "accounts"] {
            let mut times = Vec::new();
            for _ in 0..REQUESTS {
                let ended = ("status", "ended".to_string());
                let player = Address(players[rng.usize(..2)].account()).to_string();
                let to = (now - 1_000 * rng.u64(..u64::from(games) - 100)).to_string();
                let (route, query) = match name {
                    "game" => (format!("games/{}/{}", Address(chess), rng.u32(1..games)), vec![]),
                    "open" => ("games".into(), vec![("status", "open".into())]),
                    "ended" => ("games".into(), vec![ended, ("game", "chess".into())]),
                    "player" => ("games".into(), vec![ended, ("player", player)]),
                    "dates" => ("games".into(), vec![ended, ("to", to), ("events", "true".into())]),
                    _ => (name.into(), vec![]),
                };
                let asked = Instant::now();
                let answer: Value = site.read(&route, &query)?;
                times.push(asked.elapsed());
                ensure!(name != "dates" || answer["games"][19].is_object(), "a page is not full");
                // A client may ask 50 times a second.
                sleep(Duration::from_millis(20));
            }
            times.sort();
            slowest = slowest.max((times[REQUESTS * 95 / 100], name));
        }
        let megabytes = path.metadata()?.len() / 1_000_000;
        println!("| {games} | {megabytes} | {ready:.2?} | {} | {:.1?} |", slowest.1, slowest.0);
        ensure!(slowest.0 <= MOST_ANSWER * slack && ready <= MOST_START * slack, "it is too slow");
    }
    Ok(())
}
