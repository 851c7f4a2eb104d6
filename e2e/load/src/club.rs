//! A public `inkade web` with a crowd: its memory, the speed of a move, and its disk.

use crate::{
    process::{Kind, Running},
    relay::{self, dial},
};
use anyhow::{ensure, Context, Result};
use futures_util::{future::try_join_all, SinkExt, StreamExt};
use inkade_core::games::duel::DuelKind;
use inkade_native::{
    chain::{Node, Signer},
    deploy::Suite,
};
use serde_json::{json, Value};
use std::{
    path::Path,
    process::Command,
    sync::atomic::{AtomicBool, AtomicU64, Ordering},
    thread::{self, sleep},
    time::Duration,
};
use tokio_tungstenite::tungstenite::Message;

const VISITORS: u32 = 2_000;
const GAMES: u32 = 500;
const MOST_MEGABYTES: f64 = 500.0;
const MOST: Duration = Duration::from_millis(100);
const TIMEOUT: Duration = Duration::from_secs(120);

/// What a page reads of each block: its events, its runtime's version and its time.
const KEYS: [&str; 3] = [
    "0x26aa394eea5630e07c48ae0c9558cef780d41e5e16056765bc8461851072c9d7",
    "0x26aa394eea5630e07c48ae0c9558cef7f9cce9c888469bb1a0dceaa129672ef8",
    "0xf0c365c3cf59d671eb72da0e7a4113c49f1f0515f462cdcf84e0f1d6045dfcbb",
];

fn request(method: &str, params: Value) -> Message {
    Message::text(
        json!({ "jsonrpc": "2.0", "id": 1, "method": method, "params": params }).to_string(),
    )
}

/// Follows the chain as an open page does, and counts the answers. It reads the parent of each
/// block, whose hash needs no working out.
async fn visit(site: &str, visitor: u32, answers: &AtomicU64) -> Result<()> {
    let mut socket = dial(format!("{site}/node"), 10_000 + visitor).await?;
    for method in ["chain_subscribeNewHeads", "chain_subscribeFinalizedHeads"] {
        socket.send(request(method, json!([]))).await?;
    }
    loop {
        let Message::Text(text) = socket.next().await.context("a visitor was cut off")?? else {
            continue;
        };
        ensure!(!text.contains("\"error\""), "a visitor was refused: {text}");
        answers.fetch_add(text.contains("\"id\"").into(), Ordering::Relaxed);
        if text.contains("chain_newHead") {
            let block =
                serde_json::from_str::<Value>(&text)?["params"]["result"]["parentHash"].take();
            for key in KEYS {
                socket.send(request("state_getStorage", json!([key, block]))).await?;
            }
        }
    }
}

/// The disk that a folder takes.
fn megabytes(folder: &Path) -> Result<f64> {
    let told = String::from_utf8(Command::new("du").arg("-sk").arg(folder).output()?.stdout)?;
    Ok(told.split('\t').next().unwrap_or_default().parse::<f64>()? * 1024.0 / 1e6)
}

pub fn measure(inkade: &Path) -> Result<()> {
    let (home, public) = (tempfile::tempdir()?, ["--public", "https://club.example"]);
    let running = Running::start_with(&Kind::Club(inkade.into()), Some(home.path()), &public)?;
    let site = running.site_once(|site| site.about.referee.is_some())?;
    let mut node = Node::connect(&site.about.node, TIMEOUT)?;
    let chess = Suite::find(&mut node, site.about.manager.0)?.game(DuelKind::Chess)?;
    let [ann, ben] = [Signer::from_suri("//Ann")?, Signer::from_suri("//Ben")?];
    [&ann, &ben].iter().try_for_each(|player| site.faucet(player.account()).map(drop))?;
    let settle = || {
        let chess = [("status", "due".into()), ("game", "chess".into())];
        running.site_once(|site| {
            site.read::<Value>("games", &chess).is_ok_and(|it| it["games"][0].is_null())
        })?;
        megabytes(home.path())
    };

    let empty = megabytes(home.path())?;
    let games = relay::seat(&mut node, &running, chess, [&ann, &ben], 1..=GAMES)?;
    let (answers, is_over) = (AtomicU64::new(0), AtomicBool::new(false));
    let (waits, memory) = thread::scope(|scope| {
        let crowd = scope.spawn(|| {
            let visits = try_join_all((0..VISITORS).map(|it| visit(&running.url, it, &answers)));
            let end = async {
                while !is_over.load(Ordering::Relaxed) {
                    tokio::time::sleep(Duration::from_millis(100)).await;
                }
            };
            relay::runtime()?.block_on(async {
                tokio::select! { cut = visits => cut.map(drop), () = end => Ok(()) }
            })
        });
        while answers.load(Ordering::Relaxed) < 5 * u64::from(VISITORS) && !crowd.is_finished() {
            sleep(Duration::from_millis(100));
        }
        let play = scope.spawn(|| relay::runtime()?.block_on(relay::play_all(&running.url, games)));
        // A payment each second stands for the games that begin and end at such a site.
        let mut watch = || {
            let mut memory: f64 = 0.0;
            for _ in 0..60 {
                sleep(Duration::from_secs(1));
                node.transfer(&ann, ben.account(), 1)?;
                memory = memory.max(running.megabytes()?);
            }
            anyhow::Ok(memory)
        };
        let memory = watch();
        is_over.store(true, Ordering::Relaxed);
        crowd.join().expect("no visitor panics")?;
        anyhow::Ok((play.join().expect("no player panics")?, memory?))
    })?;
    println!(
        "{VISITORS} visitors got {answers:?} answers, and the site took {memory:.0} MB at most.\n"
    );
    let speed = relay::report(GAMES, waits, MOST);

    let first = settle()?;
    let games = relay::seat(&mut node, &running, chess, [&ann, &ben], GAMES + 1..=2 * GAMES)?;
    relay::runtime()?.block_on(relay::play_all(&running.url, games))?;
    let second = settle()?;
    sleep(Duration::from_secs(5));
    let before = (node.best_block()?, megabytes(home.path())?);
    sleep(Duration::from_secs(30));
    let after = (node.best_block()?, megabytes(home.path())?);
    println!("\nIts folder has {empty:.0} MB when new, {first:.0} after {GAMES} games, and {second:.0} after twice as many.");
    println!(
        "Half an idle minute adds {} blocks and {:.3} MB.",
        after.0 - before.0,
        after.1 - before.1
    );
    ensure!(memory < MOST_MEGABYTES && after <= before, "it takes too much memory or disk");
    speed
}
