//! Measures what each action costs under drink. Run it through `scripts/bench`.

mod chance;
mod collusion;
mod duel;
mod fairness;
mod figures;
mod ladder;
mod live;
mod manager;
mod record;
mod same_moves;
mod tables;
mod tournament;

use clap::Parser;
use inkade_core::games::{duel::DuelKind, Kind};
use serde_json::{json, Map, Value};

/// Measures what each action costs, beside a contract that does the least that a move can.
#[derive(Parser)]
#[command(name = "scripts/bench", bin_name = "scripts/bench")]
#[command(
    after_help = "In a release build, --nodes measures `inkade node` beside the stock node, --dealer and --deals the dealer on and off the chain, --relay the referee, --bots the house bots, --index the index, --club a public site and --web the app."
)]
#[group(multiple = false)]
struct Args {
    /// Print the figures as JSON.
    #[arg(long)]
    json: bool,
    /// Fail if a cost is over its limit, or more than 3% above its record.
    #[arg(long)]
    check: bool,
    /// Record the costs, and write them into the docs.
    #[arg(long)]
    record: bool,
    /// Compare calls in an empty contract and in one with 10,000 games or players.
    #[arg(long)]
    scale: bool,
    /// Compare moves under drink and on the dev node at this URL.
    #[arg(long, value_name = "URL")]
    node: Option<String>,
    /// Measure how even the teams of Gangwars are, and what collusion gains.
    #[arg(long)]
    fairness: bool,
    /// Play each bot against the one below, and the best against this Stockfish.
    #[arg(long, value_name = "STOCKFISH", num_args = 0..=1, default_missing_value = "/usr/games/stockfish")]
    bots: Option<std::path::PathBuf>,
}

fn measure() -> Value {
    let floor = manager::floor();
    let yardstick = floor["ref_time"].as_u64().unwrap();
    let game = |kind| match kind {
        Kind::Chess => duel::measure(DuelKind::Chess),
        Kind::Checkers | Kind::Other => duel::measure(DuelKind::Checkers),
        Kind::Rhascau => chance::measure_rhascau(),
        Kind::Solitaire => chance::measure_solitaire(),
        Kind::Gangwars => chance::measure_gangwars(),
    };
    let games: Map<_, _> = std::thread::scope(|scope| {
        let running = Kind::ALL
            .map(|kind| (kind, scope.spawn(move || game(kind).into_json(kind, yardstick))));
        running
            .into_iter()
            .map(|(kind, thread)| (kind.name().into(), thread.join().unwrap()))
            .collect()
    });
    let live = Map::from_iter(
        DuelKind::ALL.map(|kind| (kind.to_string(), live::measure(kind, yardstick))),
    );
    let mut contracts = manager::measure();
    contracts["tournament"] = tournament::measure();
    json!({ "floor": floor, "games": games, "live": live, "contracts": contracts, "deployment": manager::deployment() })
}

fn main() -> anyhow::Result<()> {
    match Args::parse() {
        Args { json: true, .. } => println!("{:#}", measure()),
        Args { check: true, .. } => record::check(&measure())?,
        Args { record: true, .. } => record::write(&measure())?,
        Args { scale: true, .. } => same_moves::at_scale()?,
        Args { node: Some(url), .. } => same_moves::on_node(&url)?,
        Args { bots: Some(stockfish), .. } => ladder::print(stockfish)?,
        Args { fairness: true, .. } => {
            fairness::print();
            collusion::print();
        }
        _ => print!("{}", tables::markdown(&measure())?),
    }
    Ok(())
}
