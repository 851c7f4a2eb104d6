//! Measures `inkade node` beside the stock node, and a site under load. Run it through `scripts/bench`.

mod bots;
mod club;
mod dealer;
mod deals;
mod index;
mod players;
mod process;
mod relay;

use anyhow::{ensure, Result};
use clap::Parser;
use process::{Kind, Running};
use std::{path::PathBuf, time::Duration};

/// What `inkade node` must do.
const MOST_START: Duration = Duration::from_secs(1);
const MOST_IDLE_MB: f64 = 100.0;
const LEAST_MOVES_A_SECOND: f64 = 100.0;

#[derive(Parser)]
struct Args {
    /// The `inkade` program.
    inkade: PathBuf,
    /// `substrate-contracts-node`, if there is one.
    stock: Option<PathBuf>,
    /// Measure how soon `inkade serve` answers many games of solitaire instead.
    #[arg(long)]
    dealer: bool,
    /// Measure how soon it turns the cards of many live games of solitaire instead.
    #[arg(long)]
    deals: bool,
    /// Measure how soon its relay passes on the moves of many live games instead.
    #[arg(long)]
    relay: bool,
    /// Measure how soon a house bot replies among many live games instead.
    #[arg(long)]
    bots: bool,
    /// Measure its index with very many games instead.
    #[arg(long)]
    index: bool,
    /// Measure a public `inkade web` with a crowd instead.
    #[arg(long)]
    club: bool,
}

fn main() -> Result<()> {
    let Args { inkade, stock, dealer, deals, relay, bots, index, club } = Args::parse();
    if club {
        return club::measure(&inkade);
    }
    if bots {
        return bots::measure(&inkade);
    }
    if index {
        return index::measure(&inkade);
    }
    if relay {
        return relay::measure(&inkade);
    }
    if deals {
        return deals::measure(&inkade);
    }
    if dealer {
        return dealer::measure(&inkade);
    }
    println!("| Node | Listening after, s | Idle, MB | Moves | Lost | Moves a second |\n|---|--:|--:|--:|--:|--:|");
    let mut nodes = vec![
        ("`inkade node`", Kind::Ours(inkade.clone()), false),
        ("`inkade node --state`", Kind::Ours(inkade.clone()), true),
    ];
    nodes.extend(stock.map(|program| ("`substrate-contracts-node`", Kind::Stock(program), true)));
    let mut misses = Vec::new();
    for (name, kind, is_kept) in nodes {
        let folder = tempfile::tempdir()?;
        let node = Running::start(&kind, is_kept.then(|| folder.path()))?;
        let idle = node.idle_megabytes()?;
        let plies = if matches!(kind, Kind::Ours(_)) { 40 } else { 4 };
        let players::Rush { moves, lost, time } = players::rush(&node.url, plies)?;
        let rate = (moves - lost) as f64 / time.as_secs_f64();
        println!(
            "| {name} | {:.3} | {idle:.0} | {moves} | {lost} | {rate:.0} |",
            node.start.as_secs_f64()
        );
        let is_enough = node.start <= MOST_START
            && idle < MOST_IDLE_MB
            && lost == 0
            && rate >= LEAST_MOVES_A_SECOND;
        misses.extend((matches!(kind, Kind::Ours(_)) && !is_enough).then_some(name));
    }

    println!("\n| Blocks | Memory, MB | With `--state`, MB | Folder, MB | Listening after `kill -9`, s | Idle then, MB |\n|--:|--:|--:|--:|--:|--:|");
    let ours = Kind::Ours(inkade);
    let mut figures = Vec::new();
    for blocks in [1_000, 10_000] {
        let folder = tempfile::tempdir()?;
        let [passing, kept] = [None, Some(folder.path())].map(|state| {
            let node = Running::start(&ours, state)?;
            players::fill(&node.url, blocks)?;
            node.idle_megabytes()
        });
        let size = std::fs::metadata(folder.path().join("chain.redb"))?.len() as f64 / 1e6;
        let again = Running::start(&ours, Some(folder.path()))?;
        let row = [passing?, kept?, size, again.start.as_secs_f64(), again.idle_megabytes()?];
        println!(
            "| {blocks} | {:.0} | {:.0} | {:.0} | {:.3} | {:.0} |",
            row[0], row[1], row[2], row[3], row[4]
        );
        figures.push(row);
    }
    // The file grows in leaps, so its size is shown and not judged.
    let is_linear =
        [0, 1, 3, 4].iter().all(|column| figures[1][*column] <= 10.0 * figures[0][*column]);
    misses.extend((!is_linear).then_some("growth with the blocks"));
    ensure!(misses.is_empty(), "short of its limits: {}", misses.join(", "));
    Ok(())
}
