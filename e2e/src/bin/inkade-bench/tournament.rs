//! What the largest tournament costs in one call, and a club's night in all.

use crate::{figures::cost, live::weight};
use ::tournament::{Terms, MAX_SPONSORS, READ_AT_ONCE};
use ink::scale::Encode;
use inkade_core::{
    call::Outcome,
    contracts::{duel, game, tournament},
};
use inkade_e2e::{Tourney, World};
use inkade_native::{bundle, chain::TOKEN};
use inkade_rules::{
    tournament::{Score, System},
    Side,
};
use inkade_table::{duel::Duel, Game};
use serde_json::{json, Value};

/// The most that 64 players can have. Pairing gets harder with each.
const ROUNDS: u8 = 32;

fn dearest(outcomes: &[Outcome]) -> Value {
    cost(outcomes.iter().max_by_key(|it| it.ref_time).expect("there is a call"))
}

/// 64 invited players with the most sponsors. The last call ends as many games on time as it can
/// read, and then pays all who have drawn.
fn largest() -> (Value, usize) {
    let (mut w, [owner, ..]) = World::new();
    let (contract, crowd) = (w.suite.tournament().unwrap(), w.crowd(64 + MAX_SPONSORS));
    let (mut calls, players) = (tournament(contract), crowd[..64].to_vec());
    let usual = Tourney::terms(&mut w, System::Swiss { rounds: ROUNDS });
    let terms = Terms { title: "x".repeat(64), prizes: vec![625; 16], ..usual };
    let invited = Vec::from_iter(players.iter().map(|it| it.account()));
    let created = w.ok(&owner, calls.create(terms, invited));
    let t = Tourney { contract, id: created.value, players };
    let entries =
        t.players.iter().map(|it| w.ok(it, calls.join(t.id).transferred_value(10 * TOKEN)).outcome);
    let entries = Vec::from_iter(entries);
    let gifts =
        crowd[64..].iter().map(|it| w.ok(it, calls.sponsor(t.id).transferred_value(TOKEN)).outcome);
    let gifts = Vec::from_iter(gifts);
    let mut advances = vec![t.begin(&mut w)];
    for _ in 1..ROUNDS {
        advances.extend(t.play_round(&mut w, |_| Score::Draw));
    }
    for board in 0..32 {
        match board < READ_AT_ONCE {
            true => drop(t.seat(&mut w, board)),
            false => {
                t.play(&mut w, board, Score::Draw);
                advances.push(w.ok(&owner, t.advancing(board as u8)).outcome);
            }
        }
    }
    let limit = t.event(&mut w).round_limit();
    advances.push(t.advance_at(&mut w, limit));
    assert!(t.event(&mut w).is_complete());
    let rounds = w.view(calls.earlier_rounds(t.id));
    let actions = json!({
        "create, 64 invited": cost(&created.outcome),
        "join, dearest of 64": dearest(&entries),
        "sponsor, dearest of 16": dearest(&gifts),
        "advance, dearest with 64": dearest(&advances),
    });
    (actions, t.event(&mut w).encoded_size().max(rounds.encoded_size()))
}

/// All that 12 players and 5 rounds send to the tournament's contract, with each result read alone.
fn night() -> Value {
    let (mut w, [owner, ..]) = World::new();
    let (contract, players) = (w.suite.tournament().unwrap(), w.crowd(12));
    let terms = Tourney::terms(&mut w, System::Swiss { rounds: 5 });
    let (chess, created) =
        (terms.game, w.ok(&owner, tournament(contract).create(terms, Vec::new())));
    let (t, mut sent) = (Tourney { contract, id: created.value, players }, vec![created.outcome]);
    for player in &t.players {
        sent.push(
            w.ok(player, tournament(contract).join(t.id).transferred_value(10 * TOKEN)).outcome,
        );
    }
    sent.push(t.begin(&mut w));
    for board in (0..5).flat_map(|_| 0..6) {
        let (id, [white, black]) = (t.open(&mut w, board, Side::White), t.board(&mut w, board));
        sent.push(w.ok(&white, t.registering(id)).outcome);
        w.ok(&black, duel(chess).join(id));
        w.ok(&black, duel(chess).resign(id));
        sent.push(t.advance(&mut w));
    }
    assert!(t.event(&mut w).is_complete() && w.view(game(contract).credit_of(owner.account())) > 0);
    json!({
        "transactions": sent.len(),
        "ref_time": weight(&sent),
        "deposit": sent.iter().map(|it| it.deposit as i64).sum::<i64>(),
    })
}

pub fn measure() -> Value {
    let (actions, largest_value) = largest();
    let dearest_call =
        crate::tables::entries(&actions).filter_map(|it| it.1["ref_time"].as_u64()).max();
    json!({
        "code_bytes": bundle::TOURNAMENT.code().len(),
        "actions": actions,
        "dearest_call": dearest_call,
        "largest_value": largest_value,
        "night": night(),
    })
}

pub fn summary(figures: &Value) -> String {
    let night = &figures["night"];
    let [time, deposit] = [("ref_time", 1e9), ("deposit", 1e12)]
        .map(|(key, unit)| night[key].as_f64().unwrap_or_default() / unit);
    format!(
        "Beside its games, a tournament of 12 players and 5 rounds takes {} transactions, with a weight of {time:.0} ms and deposits of {deposit:.4} tokens. With 64 players and 32 rounds its largest value has {} bytes.\n",
        night["transactions"], figures["largest_value"]
    )
}
