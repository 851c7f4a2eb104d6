//! `inkade demo`: the whole suite at work, on the embedded chain.

mod duel;
mod gangwars;
mod rhascau;
mod solitaire;
mod stage;

use super::{output::Reply, table_view::merge};
use crate::local::Local;
use anyhow::{Context, Result};
use fastrand::Rng;
use inkade_core::{
    call::{events_of, AnyCall, Outcome},
    contracts::registry,
    due::GameRef,
    engine::{Right, Task},
    games::{duel::DuelKind, Kind},
    notation::snake,
    points::award,
};
use inkade_native::{
    chain::{Chain, Client},
    games::ReadGame,
    player::Player,
};
use inkade_table::events::Paid;
use inkade_traits::AccountId;
use rank_registry::{events::Awarded, Rank};
use serde_json::{json, Value};
use stage::{Page, Played, Stage};
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    /// The game to play [default: every game]
    game: Option<Kind>,
    /// The same seed plays the same games.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Tell every move, round and award, and show the boards.
    #[arg(long, short)]
    verbose: bool,
}

/// How many awards of one game the short page tells, beside a lone winner's.
const AWARDS_IN_BRIEF: usize = 2;

pub fn run(args: &Args, json: bool) -> Result<ExitCode> {
    let mut local = Local::new()?;
    let mut page = Page::new(args.verbose);
    page.say("Eight contracts are deployed and wired on a chain inside this program.");
    for (name, address) in &local.suite.0 {
        page.detail(format!("  {name:<14}{address}"));
    }
    let ranks = local.suite.registry()?;
    let alice = local.players[0].key.clone().context("Alice has a key")?;
    // With no wallet keys at hand, the burners sign everything.
    local.players.iter_mut().for_each(|player| player.key = None);
    let minted = local.chain.send(&alice, registry(ranks).mint_badge())?.value.rank;
    page.say("Each player opens a payment channel, so that a session key signs their moves.");
    page.say(format!("Alice mints her badge: {}.", minted.name()));

    let mut stage = Stage { local, page };
    let kinds = Kind::ALL.into_iter().filter(|kind| args.game.is_none_or(|game| game == *kind));
    let games = kinds.map(|kind| play(&mut stage, kind, &mut Rng::with_seed(args.seed)));
    let games = games.collect::<Result<Vec<_>>>()?;

    let Stage { mut local, mut page } = stage;
    let profile = local.chain.view(registry(ranks).profile(alice.account()))?;
    if profile.rank == minted {
        page.say(format!("\nAlice has {} points, too few to upgrade her badge.", profile.points));
    } else {
        local.chain.send(&alice, registry(ranks).upgrade_badge())?;
        page.say(format!(
            "\nAlice upgrades her badge: {} to {}.",
            minted.name(),
            profile.rank.name()
        ));
    }
    if !args.verbose {
        page.say("`inkade demo --verbose` tells every move, and `inkade play` gives you a seat.");
    }
    let summary = json!({ "seed": args.seed, "games": games, "badge": profile.rank.name() });
    Reply::new(page.text, summary).print(json)?;
    Ok(ExitCode::SUCCESS)
}

fn play(stage: &mut Stage, kind: Kind, rng: &mut Rng) -> Result<Value> {
    let contract = stage.local.suite.game(kind)?;
    stage.page.say(format!("\n== {kind} =="));
    let Played { id, mut moves, last, json } = match kind {
        Kind::Chess => duel::play(stage, DuelKind::Chess, contract, rng),
        Kind::Checkers | Kind::Other => duel::play(stage, DuelKind::Checkers, contract, rng),
        Kind::Rhascau => rhascau::play(stage, contract, rng),
        Kind::Solitaire => solitaire::play(stage, contract, rng),
        Kind::Gangwars => gangwars::play(stage, contract, rng),
    }?;
    let table = kind.table(&mut stage.local.chain, contract, id)?;
    let end = table.end().context("the game did not end")?;
    let report = stage.chore(0, kind, GameRef { contract, id }, rng)?;
    let paid = payout(stage, contract, &last);
    let points = points(stage, &report)?;

    moves.sort_by_key(|outcome| outcome.ref_time);
    let Outcome { ref_time, proof_size, .. } = moves[moves.len() / 2];
    stage.page.say(format!(
        "Cost of a move (median): {:.2} ms of ref_time and {:.1} KB of proof.",
        ref_time as f64 / 1e9,
        proof_size as f64 / 1e3
    ));
    let cost = json!({ "ref_time": ref_time, "proof_size": proof_size });
    let common = json!({ "game": kind.name(), "ending": snake(end.reason), "paid": paid, "points": points, "move": cost });
    Ok(merge(common, json))
}

fn payout(
    Stage { local, page }: &mut Stage,
    contract: AccountId,
    last_move: &Outcome,
) -> Vec<Value> {
    let token = local.chain.token();
    let mut sentences = Vec::new();
    let describe = |Paid { wallet, amount, credited, .. }| {
        let name = local.name(wallet);
        let verb = if credited { "is credited" } else { "gets" };
        sentences.push(format!("{name} {verb} {}.", token.show(amount)));
        json!({ "to": name, "amount": token.number(amount), "credited": credited })
    };
    let paid = Vec::from_iter(events_of(&last_move.events, contract).into_iter().map(describe));
    if !paid.is_empty() {
        page.say(sentences.join(" "));
    }
    paid
}

fn points(Stage { local, page }: &mut Stage, report: &Outcome) -> Result<Vec<Value>> {
    let awards = events_of::<Awarded>(&report.events, local.suite.registry()?);
    let mut rows = Vec::new();
    for Awarded { wallet, points, total, rating, .. } in &awards {
        let name = local.name(*wallet);
        let rank = Rank::of(*total).name();
        let rated = rating.map(|rating| format!(", rated {rating}")).unwrap_or_default();
        let line = format!("  {name:<5} {}: now {total}, {rank}{rated}", award(points));
        if rows.len() < AWARDS_IN_BRIEF || awards.len() <= 4 && points.won > 0 {
            page.say(line);
        } else {
            page.detail(line);
        }
        rows.push(json!({ "to": name, "granted": points.granted, "total": total, "rank": rank, "rating": rating }));
    }
    Ok(rows)
}

/// Sends a call with a player's burner, which holds all of that player's seats.
fn send(player: &Player, chain: &mut dyn Chain, call: AnyCall) -> Result<Outcome> {
    player.send(chain, &Task::new(call, Right::Anyone))
}
