//! `inkade demo`: the whole suite at work, on the embedded chain.

mod duel;
mod gangwars;
mod rhascau;
mod solitaire;

use super::{
    output::{snake, Reply},
    table::merge,
};
use crate::{
    chain::{events_of, Chain, Client, Outcome, TOKEN},
    contracts::{game, registry},
    games::{duel::DuelKind, Kind},
    local::Local,
};
use anyhow::{Context, Result};
use fastrand::Rng;
use inkade_table::{events::Paid, Game};
use inkade_traits::{AccountId, Balance, GameId};
use rank_registry::events::Awarded;
use serde_json::{json, Value};
use std::{fmt::Write, process::ExitCode};

const STAKE: Balance = 100 * TOKEN;

#[derive(clap::Args)]
pub struct Args {
    /// The game to play [default: every game]
    game: Option<Kind>,
    /// The same seed plays the same games.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

struct Demo {
    local: Local,
    text: String,
}

/// A game that has been played to its end.
struct Played {
    id: GameId,
    /// The calls that were its moves.
    moves: Vec<Outcome>,
    /// The call that ended it.
    last: Outcome,
    /// What there is to say of this kind of game.
    json: Value,
}

pub fn run(args: &Args, json: bool) -> Result<ExitCode> {
    let mut local = Local::new()?;
    let mut text = String::from("Deployed and wired on an embedded chain:\n");
    for (name, address) in &local.suite.0 {
        writeln!(text, "  {name:<14}{address}")?;
    }
    let (ranks, alice) =
        (local.suite.registry()?, local.players[0].key.clone().context("Alice has a key")?);
    // With no wallet keys at hand, the burners sign everything.
    local.players.iter_mut().for_each(|player| player.key = None);
    let minted = local.chain.send(&alice, registry(ranks).mint_badge())?.value.rank;
    writeln!(text, "\nEach player opens a payment channel. From here on, their burners sign.")?;
    writeln!(text, "Alice mints her badge: {}.", minted.name())?;

    let mut demo = Demo { local, text };
    let kinds = Kind::ALL.into_iter().filter(|kind| args.game.is_none_or(|game| game == *kind));
    let games = kinds
        .map(|kind| demo.play(kind, &mut Rng::with_seed(args.seed)))
        .collect::<Result<Vec<_>>>()?;

    let profile = demo.local.chain.view(registry(ranks).profile(alice.account()))?;
    if profile.rank == minted {
        writeln!(
            demo.text,
            "\nAlice has {} points, too few to upgrade her badge.",
            profile.points
        )?;
    } else {
        demo.local.chain.send(&alice, registry(ranks).upgrade_badge())?;
        writeln!(
            demo.text,
            "\nAlice upgrades her badge: {} to {}.",
            minted.name(),
            profile.rank.name()
        )?;
    }
    Reply::new(
        demo.text,
        json!({ "seed": args.seed, "games": games, "badge": profile.rank.name() }),
    )
    .print(json)?;
    Ok(ExitCode::SUCCESS)
}

impl Demo {
    fn play(&mut self, kind: Kind, rng: &mut Rng) -> Result<Value> {
        let contract = self.local.suite.game(kind)?;
        writeln!(self.text, "\n== {kind} ==\n")?;
        let Played { id, mut moves, last, json } = match kind {
            Kind::Chess => duel::play(self, DuelKind::Chess, contract, rng),
            Kind::Checkers => duel::play(self, DuelKind::Checkers, contract, rng),
            Kind::Rhascau => rhascau::play(self, contract, rng),
            Kind::Solitaire => solitaire::play(self, contract, rng),
            Kind::Gangwars => gangwars::play(self, contract, rng),
        }?;
        let Local { chain, players, .. } = &mut self.local;
        let end = *kind.table(chain, contract, id)?.end().context("the game did not end")?;
        let report = players[0].send(chain, game(contract).report(id))?.outcome;
        let (paid, points) = (self.payout(contract, &last), self.points(&report)?);

        moves.sort_by_key(|outcome| outcome.ref_time);
        let Outcome { ref_time, proof_size, .. } = moves[moves.len() / 2];
        let (ms, kb) = (ref_time as f64 / 1e9, proof_size as f64 / 1e3);
        writeln!(
            self.text,
            "\nCost of a move (median): {ms:.2} ms of ref_time and {kb:.1} KB of proof."
        )?;
        let cost = json!({ "ref_time": ref_time, "proof_size": proof_size });
        let common = json!({ "game": kind.name(), "ending": snake(end.reason), "paid": paid, "points": points, "move": cost });
        Ok(merge(common, json))
    }

    fn payout(&mut self, contract: AccountId, last_move: &Outcome) -> Vec<Value> {
        let token = self.local.chain.token();
        let paid = events_of(&last_move.events, contract);
        if !paid.is_empty() {
            self.text += "\nPayout:\n";
        }
        let describe = |Paid { wallet, amount, credited, .. }| {
            let name = self.local.name(wallet);
            self.text += &format!(
                "  {name} {} {}\n",
                if credited { "is credited" } else { "gets" },
                token.show(amount)
            );
            json!({ "to": name, "amount": token.number(amount), "credited": credited })
        };
        paid.into_iter().map(describe).collect()
    }

    fn points(&mut self, report: &Outcome) -> Result<Vec<Value>> {
        let ranks = self.local.suite.registry()?;
        self.text += "\nPoints:\n";
        let describe = |Awarded { wallet, points, total, rating, .. }| {
            let (name, rank) = (self.local.name(wallet), rank_registry::Rank::of(total).name());
            let causes = [
                ("playing", points.played),
                ("winning", points.won),
                ("destroying", points.destroyed),
                ("prize", points.prize),
                ("first game", points.first_game),
                ("first win", points.first_win),
            ];
            let causes: Vec<_> = causes
                .iter()
                .filter(|c| c.1 > 0)
                .map(|(cause, n)| format!("{cause} {n}"))
                .collect();
            let rated = rating.map(|rating| format!(", rated {rating}")).unwrap_or_default();
            self.text += &format!(
                "  {name:<5} +{} ({}): now {total}, {rank}{rated}\n",
                points.granted,
                causes.join(", ")
            );
            json!({ "to": name, "granted": points.granted, "total": total, "rank": rank, "rating": rating })
        };
        Ok(events_of(&report.events, ranks).into_iter().map(describe).collect())
    }
}
