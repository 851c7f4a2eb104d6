use super::stage::{Played, Stage};
use crate::local::{Local, NAMES};
use ::gangwars::{Format, Terms};
use anyhow::{Context, Result};
use fastrand::Rng;
use inkade_core::games::ending;
use inkade_core::{
    call::AnyCall,
    contracts::gangwars,
    due::GameRef,
    games::{
        gangwars::{bot::MEDIC_BELOW, text},
        Kind,
    },
    notation::words,
};
use inkade_native::{
    chain::Client,
    games::gangwars::{crates_of, roster::Roster, verify},
};
use inkade_traits::AccountId;
use serde_json::json;

/// After how many rounds the health bars are drawn again.
const BARS_EVERY: u16 = 20;

pub(super) fn play(stage: &mut Stage, contract: AccountId, rng: &mut Rng) -> Result<Played> {
    let local = &mut stage.local;
    let mut calls = gangwars(contract);
    let terms = Terms {
        casual: false,
        format: Format::Full { team_size: 5, modes: Vec::new() },
        registration_seconds: 3_600,
        reveal_seconds: 600,
        max_rounds: None,
        crates_for_playing: 1,
        crates_for_winning: 1,
    };
    let id = local.chain.send(&local.owner, calls.create(terms))?.value;
    for (player, sheet) in local.players.clone().iter().zip(Roster::sample().characters) {
        let entry = local.entry(player, id, sheet.0, None, rng)?;
        player.sit(&mut local.chain, 0, calls.join(id, entry, MEDIC_BELOW))?;
    }
    let game_ref = GameRef { contract, id };
    // Every seat reveals, and then Alice starts the battle.
    for who in (0..NAMES.len()).chain([0]) {
        stage.chore(who, Kind::Gangwars, game_ref, rng)?;
    }
    // A client sends many rounds in a call. One at a time shows what a round costs.
    let Local { chain, players, .. } = &mut stage.local;
    let alice = players[0].clone();
    let mut moves = Vec::new();
    while !chain.ask(calls.game(id))?.battle.is_over() {
        moves.push(super::send(&alice, chain, AnyCall::new(calls.simulate(id, 1)))?);
    }
    let last = stage.chore(0, Kind::Gangwars, game_ref, rng)?;
    let Stage { local: Local { chain, suite, .. }, page } = stage;
    super::send(&alice, chain, AnyCall::new(calls.claim_crates(id)))?;

    let replay = verify(chain, contract, id)?;
    let name = |seat: u8| NAMES[usize::from(seat)].to_owned();
    page.say("Ten players join with signed characters, and the contract makes two even teams.");
    page.detail(format!("\n{}", text::gangs(&replay.start, &name)));
    for (round, after) in &replay.rounds {
        let (title, lines) = text::narrate(round, after, &name);
        page.detail(format!("{title}: {}.", lines.join("; ")));
        if round.number % BARS_EVERY == 0 || after.is_over() {
            page.detail(format!("\n{}", text::gangs(after, &name)));
        }
    }
    let end = *chain.ask(calls.game(id))?.table.end().context("the battle did not end")?;
    let team = text::TEAMS[usize::from(end.winner.context("no team won")?)];
    let rounds = replay.rounds.len();
    page.say(format!(
        "{team} wins {} after {rounds} rounds, each of them checked against the rules.",
        ending::how(end.reason)
    ));
    let loot: Vec<_> = crates_of(chain, suite.crates()?, alice.wallet)?
        .iter()
        .map(|(_, boost)| words(boost))
        .collect();
    page.say(format!("Alice claims her loot: {}.", loot.join(" and ")));
    Ok(Played {
        id,
        moves,
        last,
        json: json!({ "rounds": rounds, "winner": team, "crates": loot }),
    })
}
