//! Measures what each action costs under drink. Run it through `scripts/bench`.

mod chance;
mod duel;
mod figures;
mod hub;
mod tables;

use clap::Parser;
use inkade::games::{duel::DuelKind, Kind};
use serde_json::{json, Map, Value};

/// Measures what each action costs, beside a contract that does the least that a move can.
#[derive(Parser)]
#[command(name = "scripts/bench", bin_name = "scripts/bench")]
struct Args {
    /// Print the figures as JSON.
    #[arg(long)]
    json: bool,
}

fn measure() -> Value {
    let floor = hub::floor();
    let yardstick = floor["ref_time"].as_u64().unwrap();
    let game = |kind| match kind {
        Kind::Chess => duel::measure(DuelKind::Chess),
        Kind::Checkers => duel::measure(DuelKind::Checkers),
        Kind::Rhascau => chance::races(),
        Kind::Solitaire => chance::deals(),
        Kind::Gangwars => chance::battles(),
    };
    let games: Map<_, _> = std::thread::scope(|scope| {
        let running = Kind::ALL
            .map(|kind| (kind, scope.spawn(move || game(kind).into_json(kind, yardstick))));
        running
            .into_iter()
            .map(|(kind, thread)| (kind.name().into(), thread.join().unwrap()))
            .collect()
    });
    json!({ "floor": floor, "games": games, "contracts": hub::measure() })
}

fn main() {
    let (args, figures) = (Args::parse(), measure());
    if args.json {
        println!("{figures:#}");
    } else {
        tables::print(&figures);
    }
}
