use super::stage::{Played, Stage, STAKE};
use crate::local::{Local, NAMES};
use anyhow::{Context, Result};
use fastrand::Rng;
use inkade_core::{
    call::AnyCall,
    contracts::rhascau,
    due::GameRef,
    games::{
        rhascau::{mover, text, Turn},
        Kind,
    },
    secrets::Secrets,
};
use inkade_native::chain::{Chain, Client};
use inkade_traits::AccountId;
use serde_json::json;

pub(super) fn play(stage: &mut Stage, contract: AccountId, rng: &mut Rng) -> Result<Played> {
    let Stage { local: Local { chain, players, .. }, page } = stage;
    let mut calls = rhascau(contract);
    let stake = chain.token().show(STAKE);
    page.say(format!(
        "Four players each stake {stake}, and commit to the secrets that roll the dice."
    ));
    page.detail("Alice is A, Bob B, Carol C and Dave D. Each turn is one transaction, shown as roll=action.\n");
    let mut commit =
        |seat: usize| players[seat].commit(contract, rng.u128(..).to_le_bytes()).map(Some);
    let id = players[0].sit(chain, STAKE, calls.create(600, Vec::new(), commit(0)?))?.value;
    for (seat, player) in players.iter().enumerate().take(4).skip(1) {
        player.sit(chain, STAKE, calls.join(id, commit(seat)?))?;
    }
    for seat in 0..4 {
        stage.chore(seat, Kind::Rhascau, GameRef { contract, id }, rng)?;
    }

    let Stage { local: Local { chain, players, .. }, page } = stage;
    let mut moves = Vec::new();
    let mut round = String::new();
    let mut view = chain.ask(calls.game(id))?;
    while let Some(seat) = mover(&view) {
        let player = &players[usize::from(seat)];
        let turn = Turn::begin(player, contract, &view)?.by_bot();
        chain.advance(rng.u64(1_000..8_000));
        moves.push(super::send(player, chain, AnyCall::new(turn.call(contract, id)))?);
        let steps =
            turn.steps.iter().map(|step| format!("{}={}", step.roll, text::write(step.action)));
        round += &format!("  {} {}", text::letter(seat), Vec::from_iter(steps).join(" "));
        let before = view.race;
        view = chain.ask(calls.game(id))?;
        if view.race.is_rapid() && !before.is_rapid() {
            round += " (Rapid mode!)";
        }
        if seat == 3 || mover(&view).is_none() {
            page.detail(format!("{:>3}.{}", before.round, std::mem::take(&mut round)));
        }
    }
    let winner = view.table.end().and_then(|end| end.winner);
    let winner = NAMES[usize::from(winner.context("nobody won in 200 rounds; try another seed")?)];
    let rounds = view.race.round;
    page.detail(format!("\n{}", text::track(&view.race)));
    page.say(format!("{winner} wins with a full lap in round {rounds}."));
    let json = json!({ "rounds": rounds, "turns": moves.len(), "winner": winner });
    Ok(Played { id, last: moves.last().context("no turn was played")?.clone(), moves, json })
}
