//! What a refereed game costs, beside the same game on the chain.

use inkade_core::{
    call::Outcome,
    contracts::{duel, game},
    games::duel::DuelKind,
};
use inkade_e2e::{endless_game, LiveMatch, Match, World};
use inkade_native::chain::TOKEN;
use inkade_table::{
    duel::{
        live::{Intent, MAX_TURNS},
        Duel,
    },
    Game,
};
use serde_json::{json, Value};

const PLIES: usize = 80;

/// What a block counts for a transaction beside the contract's own `ref_time`: the base weight
/// and that of `Contracts::call`, in picoseconds.
pub const OVERHEAD: u64 = 124_000_000 + 813_000_000;

pub fn weight(transactions: &[Outcome]) -> u64 {
    transactions.iter().map(|outcome| outcome.ref_time + OVERHEAD).sum()
}

pub fn measure(kind: DuelKind, floor: u64) -> Value {
    let (mut w, [_, alice, bob, _]) = World::new();
    let actions = endless_game(kind, PLIES);
    let c = w.game(kind);
    // One game comes first, so that the figures leave out what only a first game pays.
    let first = Match::start(&mut w, kind, [&alice, &bob], [TOKEN; 2]).win(&mut w).clone();
    w.ok(&alice, game(c).report(first.id));

    let created = w.ok(&alice, Match::creation(kind, c, TOKEN, TOKEN));
    let m = Match { id: created.value, ..first };
    let mut on_chain =
        vec![created.outcome, w.ok(&bob, duel(c).join(m.id).transferred_value(TOKEN)).outcome];
    on_chain.extend(m.play(&mut w, &actions));
    on_chain.push(w.ok(&bob, duel(c).resign(m.id)).outcome);
    on_chain.push(w.ok(&alice, game(c).report(m.id)).outcome);

    let m = LiveMatch::refereed(&mut w, kind, [&alice, &bob], TOKEN);
    let ruling = m.ruling(&LiveMatch::and(&LiveMatch::turns(&actions), 1, Intent::Resign));
    let settled = w.ok(&alice, m.rule(ruling)).outcome;
    let reported = w.ok(&alice, game(c).report(m.game.id)).outcome;
    let live = [&m.seating[..], &[settled.clone(), reported]].concat();

    let m = LiveMatch::start(&mut w, kind, [&alice, &bob], TOKEN, None);
    let longest =
        m.settle(&mut w, 0, &LiveMatch::turns(&endless_game(kind, MAX_TURNS + 1)), MAX_TURNS);
    json!({
        "transactions": [live.len(), on_chain.len()],
        "weight": [weight(&live), weight(&on_chain)],
        "share": weight(&live) as f64 / weight(&on_chain) as f64,
        "settling": { "ref_time": settled.ref_time },
        "floors_a_ply": settled.ref_time as f64 / floor as f64 / PLIES as f64,
        "longest": { "ref_time": longest.ref_time },
    })
}

pub fn table(figures: &Value) -> String {
    let mut text = "| A game of 80 plies | Transactions: live, on the chain | Their weight, ms | Share | Settling, ms | Floors a ply | The longest transcript, ms |\n|---|--:|--:|--:|--:|--:|--:|\n".to_owned();
    for (name, game) in crate::tables::entries(figures) {
        let number = |figure: &Value| figure.as_f64().unwrap_or_default();
        let ms = |figure: &Value| number(figure) / 1e9;
        text += &format!(
            "| {name} | {}, {} | {:.1}, {:.1} | {:.1}% | {:.2} | {:.2} | {:.1} |\n",
            game["transactions"][0],
            game["transactions"][1],
            ms(&game["weight"][0]),
            ms(&game["weight"][1]),
            100.0 * number(&game["share"]),
            ms(&game["settling"]["ref_time"]),
            number(&game["floors_a_ply"]),
            ms(&game["longest"]["ref_time"]),
        );
    }
    text
}
