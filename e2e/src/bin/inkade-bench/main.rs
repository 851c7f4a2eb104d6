//! Measures what each action costs under drink. Run it through `scripts/bench`.

use clap::Parser;
use inkade::{
    bundle,
    chain::{events_of, Call, Chain, Outcome, Signer, TOKEN},
    channel,
    contracts::{duel, game, manager, registry},
    deploy::encode,
    games::{bot, Kind},
};
use inkade_e2e::{Match, World, FLOOR};
use inkade_table::{duel::Duel, events::Ended, Game};
use serde_json::{json, Map, Value};
use std::collections::BTreeMap;

/// How many seeded games of each kind are measured.
const GAMES: u64 = 40;

/// Measures what each action costs, beside a contract that does the least that a move can.
#[derive(Parser)]
#[command(name = "scripts/bench", bin_name = "scripts/bench")]
struct Args {
    /// Print the figures as JSON.
    #[arg(long)]
    json: bool,
}

#[derive(Default)]
struct Actions(Map<String, Value>);

impl Actions {
    fn add(&mut self, name: &str, outcome: &Outcome) {
        self.0.insert(name.into(), cost(outcome));
    }
}

fn cost(outcome: &Outcome) -> Value {
    json!({ "ref_time": outcome.ref_time, "proof_size": outcome.proof_size, "deposit": outcome.deposit as i64 })
}

fn floor() -> Value {
    let (mut w, [owner, ..]) = World::new();
    let contract = w.deploy(&owner, FLOOR, encode(floor::FloorRef::new()));
    let mut floor: floor::FloorRef = ink::env::call::FromAccountId::from_account_id(contract);
    let call = Call::from(ink::codegen::TraitCallBuilder::call_mut(&mut floor).touch(0));
    let outcome = w.chain().submit(&owner, &call.request).unwrap();
    assert_eq!(outcome.events.len(), 1);
    let mut figures = cost(&outcome);
    figures["code_bytes"] = FLOOR.code().len().into();
    figures
}

/// Every move of seeded games between bots, and the `ref_time`s by side and piece
/// of those that do not end the game.
fn moves(kind: Kind) -> (Vec<Outcome>, BTreeMap<char, Vec<u64>>) {
    let (mut w, [_, alice, bob, _]) = World::new();
    let burners = [w.open_channel(&alice), w.open_channel(&bob)];
    let (mut all, mut by_piece) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for seed in 0..GAMES {
        let depths = [[2, 2], [2, 1], [1, 2], [0, 0]][seed as usize % 4];
        let (actions, _) = bot::play_out(kind.start(), depths, &mut fastrand::Rng::with_seed(seed));
        for burner in &burners {
            w.ok(burner, manager(w.manager).draw(TOKEN / 2));
        }
        let m = Match::start(&mut w, kind, burners.each_ref(), [TOKEN / 4; 2]);
        let mut position = kind.start();
        for (action, outcome) in actions.iter().zip(m.play(&mut w, &actions.join(" "))) {
            if events_of::<Ended>(&outcome.events, m.contract).is_empty() {
                by_piece.entry(position.piece(action)).or_default().push(outcome.ref_time);
            }
            position.play(action.as_bytes()).unwrap();
            all.push(outcome);
        }
    }
    all.sort_by_key(|outcome| outcome.ref_time);
    (all, by_piece)
}

fn measure_duel(kind: Kind, floor: u64) -> Value {
    let (moves, by_piece) = moves(kind);
    let (median, p99, max) =
        (&moves[moves.len() / 2], &moves[moves.len() * 99 / 100], &moves[moves.len() - 1]);
    let mean = |times: &Vec<u64>| times.iter().sum::<u64>() / times.len() as u64;
    let means: BTreeMap<_, _> =
        by_piece.iter().map(|(piece, times)| (piece.to_string(), mean(times))).collect();
    let spread = *means.values().max().unwrap() as f64 / *means.values().min().unwrap() as f64;

    // One game comes first, so that the figures leave out what only a contract's first game pays.
    let (mut w, [owner, alice, bob, carol]) = World::new();
    let first = Match::start(&mut w, kind, [&carol, &owner], [TOKEN; 2]).win(&mut w).clone();
    let (c, mut actions) = (first.contract, Actions::default());
    let created = w.ok(&alice, Match::creation(kind, c, TOKEN, TOKEN));
    let m = Match { id: created.value, players: [alice.clone(), bob.clone()], ..first };
    actions.add("create", &created.outcome);
    actions.add("join", &w.ok(&bob, duel(c).join(m.id).transferred_value(TOKEN)).outcome);
    actions.add("play (median)", median);
    actions.add("play (dearest)", max);
    m.play_to(&mut w, 10);
    let key = Some(inkade_traits::SessionKey { account: carol.account(), expires_at: u64::MAX });
    actions.add("set_seat_key", &w.ok(&alice, game(c).set_seat_key(m.id, key)).outcome);
    actions.add("offer_draw", &w.ok(&alice, duel(c).offer_draw(m.id)).outcome);
    let mut branch = |name, wait, signer: &Signer, call: Call<_>| {
        let outcome = w.chain().and_undo(|chain| {
            chain.advance(wait);
            inkade::chain::Client::send::<(), inkade_table::duel::DuelError>(chain, signer, call)
        });
        actions.add(name, &outcome.unwrap().outcome);
    };
    branch("accept_draw", 0, &bob, duel(c).accept_draw(m.id).into());
    branch("claim_timeout", inkade_traits::DAY, &bob, duel(c).claim_timeout(m.id).into());
    actions.add("resign", &w.ok(&bob, duel(c).resign(m.id)).outcome);
    actions.add("report", &w.ok(&alice, game(c).report(m.id)).outcome);
    actions.add("withdraw", &w.ok(&owner, game(c).withdraw()).outcome);
    let lobby = w.ok(&alice, Match::creation(kind, c, TOKEN, TOKEN)).value;
    actions.add("leave", &w.ok(&alice, duel(c).leave(lobby)).outcome);

    json!({
        "code_bytes": kind.bundle().code().len(),
        "move": { "median": median.ref_time, "p99": p99.ref_time, "max": max.ref_time },
        "spread": spread,
        "median_over_floor": median.ref_time as f64 / floor as f64,
        "max_over_floor": max.ref_time as f64 / floor as f64,
        "moves_measured": moves.len(),
        "mean_by_piece": means,
        "actions": actions.0,
    })
}

fn measure_hub() -> Value {
    let (mut w, [_, alice, bob, _]) = World::new();
    let (hub, ranks, burner, terms) =
        (w.manager, w.registry, Signer::named("burner"), w.channel_terms());
    let (mut channels, mut badges) = (Actions::default(), Actions::default());
    channels.add(
        "open_channel",
        &w.ok(&alice, channel::open(hub, alice.account(), &burner, terms).unwrap()).outcome,
    );
    channels.add("draw", &w.ok(&burner, manager(hub).draw(TOKEN)).outcome);
    channels.add("top_up", &w.ok(&alice, manager(hub).top_up().transferred_value(TOKEN)).outcome);
    channels.add("close_channel", &w.ok(&alice, manager(hub).close_channel()).outcome);
    badges.add("mint_badge", &w.ok(&alice, registry(ranks).mint_badge()).outcome);
    let m = Match::start(&mut w, Kind::Chess, [&alice, &bob], [100 * TOKEN; 2]).win(&mut w).clone();
    w.ok(&alice, game(m.contract).report(m.id));
    badges.add("upgrade_badge", &w.ok(&alice, registry(ranks).upgrade_badge()).outcome);
    json!({
        "manager": { "code_bytes": bundle::MANAGER.code().len(), "actions": channels.0 },
        "rank-registry": { "code_bytes": bundle::REGISTRY.code().len(), "actions": badges.0 },
    })
}

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// Two tables in Markdown.
fn print_tables(figures: &Value) {
    let number = |value: &Value| value.as_f64().unwrap();
    println!("| Contract | Code, bytes | Median move, ms | Times the floor | p99, ms | Dearest, ms | Spread |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    println!(
        "| floor | {} | {:.3} | 1.00 | | | |",
        figures["floor"]["code_bytes"],
        number(&figures["floor"]["ref_time"]) / 1e9
    );
    for (name, game) in entries(&figures["games"]) {
        let [median, p99, max] =
            ["median", "p99", "max"].map(|key| number(&game["move"][key]) / 1e9);
        let (ratio, spread) = (number(&game["median_over_floor"]), number(&game["spread"]));
        println!(
            "| {name} | {} | {median:.3} | {ratio:.2} | {p99:.3} | {max:.3} | {spread:.3} |",
            game["code_bytes"]
        );
    }
    for (name, contract) in entries(&figures["contracts"]) {
        println!("| {name} | {} | | | | | |", contract["code_bytes"]);
    }

    println!("\n| Contract | Action | ref_time, ms | Proof, KB | Deposit, tokens |\n|---|---|--:|--:|--:|");
    for (name, contract) in entries(&figures["games"]).chain(entries(&figures["contracts"])) {
        for (action, cost) in entries(&contract["actions"]) {
            let [ms, kb, tokens] = [("ref_time", 1e9), ("proof_size", 1e3), ("deposit", 1e12)]
                .map(|(key, unit)| number(&cost[key]) / unit);
            println!("| {name} | {action} | {ms:.2} | {kb:.1} | {tokens:.5} |");
        }
    }
}

fn main() {
    let (args, floor) = (Args::parse(), floor());
    let yardstick = floor["ref_time"].as_u64().unwrap();
    let games: Map<_, _> = Kind::ALL
        .into_iter()
        .map(|kind| (kind.name().into(), measure_duel(kind, yardstick)))
        .collect();
    let figures = json!({ "floor": floor, "games": games, "contracts": measure_hub() });
    if args.json {
        println!("{figures:#}");
    } else {
        print_tables(&figures);
    }
}
