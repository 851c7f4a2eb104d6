//! The recorded costs, and the limits that costs must keep to.

use crate::tables::{entries, markdown};
use anyhow::{ensure, Context, Result};
use serde_json::Value;
use std::fs;

const RECORD: &str = "e2e/costs.json";
const PAGE: &str = "docs/costs.md";
/// The tables stand between two of these.
const MARK: &str = "<!-- scripts/bench --record -->\n";

/// How far a cost may rise above its record.
const TOLERANCE: f64 = 0.03;

/// The limits of single figures. A call may take 100 ms, and a value have 16 KiB.
const LIMITS: [(&str, f64); 6] = [
    ("/contracts/tournament/dearest_call", 1e11),
    ("/contracts/tournament/largest_value", 16_384.),
    ("/games/solitaire/live/transactions", 5.),
    ("/games/solitaire/live/share", 0.1),
    ("/games/solitaire/actions/contest, 2,000 moves/ref_time", 1e11),
    ("/games/solitaire/actions/settle, 2,000 moves/ref_time", 1e11),
];

pub fn write(figures: &Value) -> Result<()> {
    let page = fs::read_to_string(PAGE)?;
    let (before, after) = page
        .split_once(MARK)
        .zip(page.rsplit_once(MARK))
        .context("the page has no place for the tables")?;
    fs::write(PAGE, format!("{}{MARK}\n{}\n{MARK}{}", before.0, markdown(figures)?, after.1))?;
    Ok(fs::write(RECORD, format!("{figures:#}\n"))?)
}

pub fn check(figures: &Value) -> Result<()> {
    let mut faults = rises(&serde_json::from_str(&fs::read_to_string(RECORD)?)?, figures, "");
    for (name, game) in entries(&figures["games"]) {
        // A battle has no moves, and its limit is on the dearest call: 100 ms.
        let limits: Vec<_> = match name.as_str() {
            "gangwars" => entries(&game["actions"])
                .map(|(action, cost)| (&**action, &cost["ref_time"], 1e11))
                .collect(),
            // Every move of a duel or of solitaire also pays for the code that judges live games.
            _ => {
                let [median, dearest] = match name.as_str() {
                    "chess" => [3.25, 5.35],
                    "solitaire" => [3.47, 4.9],
                    _ => [3.05, 4.9],
                };
                [("median_over_floor", median), ("max_over_floor", dearest), ("spread", 1.05)]
                    .map(|(key, most)| (key, &game[key], most))
                    .into()
            }
        };
        let broken = limits
            .into_iter()
            .filter(|(_, figure, most)| figure.as_f64().is_some_and(|figure| figure > *most));
        faults.extend(broken.map(|(key, figure, most)| {
            format!("{name} {key} is {figure}, over its limit of {most}")
        }));
    }
    for (name, game) in entries(&figures["live"]) {
        let limits = [("share", 1.0 / 6.0), ("floors_a_ply", 0.5)].into_iter();
        let broken =
            limits.filter(|(key, most)| game[key].as_f64().is_none_or(|figure| figure > *most));
        faults.extend(broken.map(|(key, most)| {
            format!("live {name} {key} is {}, over its limit of {most}", game[key])
        }));
    }
    for (path, most) in LIMITS {
        let figure = figures.pointer(path).unwrap_or(&Value::Null);
        let is_broken = figure.as_f64().is_none_or(|figure| figure > most);
        faults.extend(is_broken.then(|| format!("{path} is {figure}, over its limit of {most}")));
    }
    ensure!(
        faults.is_empty(),
        "{}\nIf a rise is meant, run scripts/bench --record.",
        faults.join("\n")
    );
    println!("Every cost is within its limit, and within 3% of its record.");
    Ok(())
}

/// The costs that are missing, or that have risen too far.
fn rises(recorded: &Value, measured: &Value, path: &str) -> Vec<String> {
    let is_cost = ["ref_time", "proof_size", "deposit", "code_bytes", "median", "p99", "max"]
        .iter()
        .any(|key| path.ends_with(key));
    match (recorded.as_f64().filter(|_| is_cost), measured.as_f64()) {
        (Some(old), Some(new)) if new <= old + TOLERANCE * old.abs() => Vec::new(),
        (Some(_), _) => vec![format!("{path} was {recorded}, and is {measured}")],
        _ => entries(recorded)
            .flat_map(|(key, old)| rises(old, &measured[key], &format!("{path}/{key}")))
            .collect(),
    }
}

#[test]
fn a_rise_of_more_than_three_percent_is_a_fault_and_so_is_a_lost_figure() {
    let figures = |cost: Value| serde_json::json!({ "chess": { "move": { "median": cost }, "moves_measured": cost } });
    let faults = |cost: Value| rises(&figures(1_000.into()), &figures(cost), "");
    assert_eq!([900.into(), 1_030.into(), Value::Null].map(|cost| faults(cost).len()), [0, 0, 1]);
    assert_eq!(faults(1_031.into()), ["/chess/move/median was 1000, and is 1031"]);
}
