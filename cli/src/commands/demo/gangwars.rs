use super::{Demo, Played};
use crate::{
    chain::Client,
    contracts::gangwars,
    games::gangwars::{crates_of, opening, roster::Roster, text, verify},
    local::{Local, NAMES},
    notation::words,
};
use ::gangwars::{Format, Terms};
use anyhow::{Context, Result};
use fastrand::Rng;
use inkade_traits::AccountId;
use serde_json::json;
use std::fmt::Write;

/// After how many rounds the health bars are drawn again.
const BARS_EVERY: u16 = 20;

pub(super) fn play(
    Demo { local, text: out }: &mut Demo,
    contract: AccountId,
    rng: &mut Rng,
) -> Result<Played> {
    let mut battles = gangwars(contract);
    let terms = Terms {
        casual: false,
        format: Format::Full { team_size: 5, modes: Vec::new() },
        registration_seconds: 3_600,
        reveal_seconds: 600,
        max_rounds: None,
        crates_for_playing: 1,
        crates_for_winning: 1,
    };
    let id = local.chain.send(&local.owner, battles.create(terms))?.value;
    for (player, sheet) in local.players.clone().iter().zip(Roster::sample().characters) {
        let entry = local.entry(player, id, sheet.0, None, rng)?;
        player.sit(&mut local.chain, 0, battles.join(id, entry, 250))?;
    }
    let Local { chain, players, suite, .. } = local;
    let fight = chain.ask(battles.game(id))?;
    for player in players.iter() {
        let call = opening(player, contract, id, &fight, chain.time())?;
        player.send(chain, call.context("no secret is due")?)?;
    }
    let (alice, mut moves) = (&players[0], Vec::new());
    alice.send(chain, battles.start(id))?;
    while !chain.ask(battles.game(id))?.battle.is_over() {
        moves.push(alice.send(chain, battles.simulate(id, 1))?.outcome);
    }
    let last = alice.send(chain, battles.finish(id))?.outcome;
    alice.send(chain, battles.claim_crates(id))?;

    let (replay, name) =
        (verify(chain, contract, id)?, |seat: u8| NAMES[usize::from(seat)].to_owned());
    writeln!(out, "Ten players join with signed characters and reveal their secrets. The contract makes the teams.\n")?;
    writeln!(out, "{}", text::gangs(&replay.start, &name))?;
    for (round, after) in &replay.rounds {
        let (title, deeds) = text::narrate(round, after, &name);
        writeln!(out, "{title}: {}.", deeds.join("; "))?;
        if round.number % BARS_EVERY == 0 || after.is_over() {
            writeln!(out, "\n{}", text::gangs(after, &name))?;
        }
    }
    let end = *chain.ask(battles.game(id))?.table.end().context("the battle did not end")?;
    let (team, rounds) =
        (text::TEAMS[usize::from(end.winner.context("no team won")?)], replay.rounds.len());
    writeln!(
        out,
        "{team} wins by {} after {rounds} rounds, each of them checked against the rules.",
        words(end.reason)
    )?;
    let loot: Vec<_> = crates_of(chain, suite.crates()?, alice.wallet)?
        .iter()
        .map(|(_, boost)| words(boost))
        .collect();
    writeln!(out, "Alice claims her loot: {}.", loot.join(" and "))?;
    Ok(Played {
        id,
        moves,
        last,
        json: json!({ "rounds": rounds, "winner": team, "crates": loot }),
    })
}
