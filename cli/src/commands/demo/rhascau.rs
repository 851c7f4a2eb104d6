use super::{Demo, Played, STAKE};
use crate::{
    chain::{Chain, Client},
    contracts::rhascau,
    games::rhascau::{mover, opening, text, Turn},
    local::{Local, NAMES},
};
use anyhow::{Context, Result};
use fastrand::Rng;
use inkade_traits::AccountId;
use serde_json::json;
use std::fmt::Write;

pub(super) fn play(
    Demo { local, text: out }: &mut Demo,
    contract: AccountId,
    rng: &mut Rng,
) -> Result<Played> {
    let (Local { chain, players, .. }, mut races) = (local, rhascau(contract));
    writeln!(
        out,
        "Alice (A), Bob (B), Carol (C) and Dave (D) each stake {}, and commit to a hash chain.",
        chain.token().show(STAKE)
    )?;
    writeln!(out, "Each turn is one transaction, shown as roll=action.\n")?;
    let mut commit =
        |seat: usize| players[seat].commit(contract, rng.u128(..).to_le_bytes()).map(Some);
    let id = players[0].sit(chain, STAKE, races.create(600, Vec::new(), commit(0)?))?.value;
    for (seat, player) in players.iter().enumerate().take(4).skip(1) {
        player.sit(chain, STAKE, races.join(id, commit(seat)?))?;
    }
    let mut heat = chain.ask(races.game(id))?;
    for player in &players[..4] {
        player.send(chain, opening(player, contract, id, &heat)?.context("no link is due")?)?;
    }

    let mut moves = Vec::new();
    heat = chain.ask(races.game(id))?;
    while let Some(seat) = mover(&heat) {
        let player = &players[usize::from(seat)];
        let turn = Turn::begin(player, contract, &heat)?.by_bot();
        chain.advance(rng.u64(1_000..8_000));
        moves.push(player.send(chain, turn.call(contract, id))?.outcome);
        if seat == 0 {
            write!(out, "{:>3}.", heat.race.round)?;
        }
        let steps: Vec<_> = turn
            .steps
            .iter()
            .map(|step| format!("{}={}", step.roll, text::write(step.action)))
            .collect();
        write!(out, "  {} {}", text::letter(seat), steps.join(" "))?;
        let was_rapid = heat.race.is_rapid();
        heat = chain.ask(races.game(id))?;
        if heat.race.is_rapid() && !was_rapid {
            write!(out, " (Rapid mode!)")?;
        }
        if seat == 3 || mover(&heat).is_none() {
            writeln!(out)?;
        }
    }
    let winner = heat
        .table
        .end()
        .and_then(|end| end.winner)
        .context("nobody won in 200 rounds; try another seed")?;
    let (winner, rounds) = (NAMES[usize::from(winner)], heat.race.round);
    writeln!(
        out,
        "\n{}\n{winner} wins with a full lap in round {rounds}.",
        text::track(&heat.race)
    )?;
    let json = json!({ "rounds": rounds, "turns": moves.len(), "winner": winner });
    Ok(Played { id, last: moves.last().context("no turn was played")?.clone(), moves, json })
}
