//! The figures as tables in Markdown.

use crate::live;
use serde_json::Value;
use std::fmt::{self, Write};

/// Aleph Zero's published parameters: the price of a millisecond in tokens, and the
/// milliseconds in a block.
const TOKENS_PER_MS: f64 = 0.0001;
const BLOCK_MS: f64 = 400.0;

pub fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn number(value: &Value) -> f64 {
    value.as_f64().expect("the figure is a number")
}

fn ms(value: &Value) -> f64 {
    number(value) / 1e9
}

pub fn markdown(figures: &Value) -> Result<String, fmt::Error> {
    let mut text = String::new();
    let games = || entries(&figures["games"]);
    writeln!(text, "| Contract | Code, bytes | Median move, ms | Times the floor | p99, ms | Dearest, ms | Times the floor | Spread |")?;
    writeln!(text, "|---|--:|--:|--:|--:|--:|--:|--:|")?;
    writeln!(
        text,
        "| floor | {} | {:.3} | 1.00 | | | | |",
        figures["floor"]["code_bytes"],
        ms(&figures["floor"]["ref_time"])
    )?;
    for (name, game) in games() {
        let [median, p99, max] = ["median", "p99", "max"].map(|key| ms(&game["move"][key]));
        let [usual, worst] = ["median_over_floor", "max_over_floor"].map(|key| number(&game[key]));
        let spread =
            game["spread"].as_f64().map(|spread| format!("{spread:.3} ")).unwrap_or_default();
        writeln!(text, "| {name} | {} | {median:.3} | {usual:.2} | {p99:.3} | {max:.3} | {worst:.2} | {spread}|", game["code_bytes"])?;
    }
    for (name, contract) in entries(&figures["contracts"]) {
        writeln!(text, "| {name} | {} | | | | | | |", contract["code_bytes"])?;
    }

    writeln!(text, "\n| Game | Transactions in a game | Their ref_time, tokens | Their deposits, tokens | Moves in a block |\n|---|--:|--:|--:|--:|")?;
    for (name, game) in games() {
        let whole = &game["whole_game"];
        let time = ms(&whole["ref_time"]) * TOKENS_PER_MS;
        let deposit = number(&whole["deposit"]) / 1e12;
        let in_block =
            (BLOCK_MS / (ms(&game["move"]["median"]) + ms(&live::OVERHEAD.into()))).floor();
        writeln!(
            text,
            "| {name} | {} | {time:.4} | {deposit:.4} | {in_block} |",
            whole["transactions"]
        )?;
    }

    write!(text, "\n{}", live::table(&figures["live"]))?;
    let cards = &figures["games"]["solitaire"]["live"];
    let (weight, share) = (ms(&cards["ref_time"]), 100. * number(&cards["share"]));
    writeln!(text, "\nA live win at solitaire takes {} transactions. Their weight is {weight:.1} ms, or {share:.1}% of that of a win on the chain.", cards["transactions"])?;
    write!(text, "\n{}", crate::tournament::summary(&figures["contracts"]["tournament"]))?;
    writeln!(text, "\n| Contract | Action | ref_time, ms | Proof, KB | Deposit, tokens |\n|---|---|--:|--:|--:|")?;
    for (name, contract) in games().chain(entries(&figures["contracts"])) {
        for (action, cost) in entries(&contract["actions"]) {
            let kb = number(&cost["proof_size"]) / 1e3;
            let tokens = number(&cost["deposit"]) / 1e12;
            writeln!(
                text,
                "| {name} | {action} | {:.2} | {kb:.1} | {tokens:.5} |",
                ms(&cost["ref_time"])
            )?;
        }
    }
    let deposit = number(&figures["deployment"]["deposit"]) / 1e12;
    writeln!(text, "| all nine | deploy and wire | | | {deposit:.5} |")?;
    Ok(text)
}
