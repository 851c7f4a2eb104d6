//! `inkade demo`: the whole suite at work, on the embedded chain.

use super::{
    duel_view::board,
    output::{snake, words, Reply},
};
use crate::{
    chain::{events_of, Chain, Client, Embedded, Outcome, Signer, TOKEN},
    channel::{self, Terms},
    contracts::{duel, game, registry},
    deploy::{self, Suite},
    games::{bot, Kind},
    history::History,
    player::Player,
};
use anyhow::{Context, Result};
use fastrand::Rng;
use inkade_table::{
    duel::{Clock, Duel, RANKED_PLIES},
    events::Paid,
    Game,
};
use inkade_traits::{AccountId, Balance, DAY};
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
    chain: Embedded,
    suite: Suite,
    /// Alice and Bob. They have no wallet keys here, so the burners sign everything.
    players: [Player; 2],
    text: String,
}

pub fn run(args: &Args, json: bool) -> Result<ExitCode> {
    let mut chain = Embedded::default();
    let [owner, alice, bob] =
        ["Owner", "Alice", "Bob"].map(|name| Signer::funded(&mut chain, name));
    let suite = deploy::fresh(&mut chain, &owner)?;
    let mut text = String::from("Deployed and wired on an embedded chain:\n");
    for (name, address) in &suite.0 {
        writeln!(text, "  {name:<14}{address}")?;
    }

    let players = [
        open_channel(&mut chain, &suite, &alice, "Alice")?,
        open_channel(&mut chain, &suite, &bob, "Bob")?,
    ];
    let ranks = suite.registry()?;
    let minted = chain.send(&alice, registry(ranks).mint_badge())?.value;
    writeln!(
        text,
        "\nAlice and Bob each open a payment channel. From here on, their burners sign."
    )?;
    writeln!(text, "Alice mints her badge: {}.", minted.rank.name())?;

    let mut demo = Demo { chain, suite, players, text };
    let kinds = Kind::ALL.into_iter().filter(|kind| args.game.is_none_or(|game| game == *kind));
    let games = kinds
        .map(|kind| demo.play(kind, &mut Rng::with_seed(args.seed)))
        .collect::<Result<Vec<_>>>()?;

    let badge = demo.chain.send(&alice, registry(ranks).upgrade_badge())?.value.rank.name();
    writeln!(demo.text, "\nAlice upgrades her badge: {} to {badge}.", minted.rank.name())?;
    Reply::new(demo.text, json!({ "seed": args.seed, "games": games, "badge": badge }))
        .print(json)?;
    Ok(ExitCode::SUCCESS)
}

fn open_channel(
    chain: &mut Embedded,
    suite: &Suite,
    wallet: &Signer,
    name: &str,
) -> Result<Player> {
    let (hub, burner) = (suite.manager()?, Signer::named(&format!("{name}'s burner")));
    let deposit = 6 * STAKE;
    let terms =
        Terms { deposit, float: TOKEN, daily_allowance: deposit, expires_at: chain.time() + DAY };
    chain.send(wallet, channel::open(hub, wallet.account(), &burner, terms)?)?;
    Ok(Player { wallet: wallet.account(), key: None, burner: Some(burner), manager: hub })
}

/// A game that the first mover wins, and that is long enough for points yet short enough to read.
fn rehearse(kind: Kind, rng: &mut Rng) -> Vec<String> {
    loop {
        let (actions, ending) = bot::play_out(kind.start(), [3, 1], rng);
        let plies = actions.len();
        if ending.is_won_by_mover()
            && plies % 2 == 1
            && (RANKED_PLIES as usize..90).contains(&plies)
        {
            return actions;
        }
    }
}

impl Demo {
    fn name(&self, wallet: AccountId) -> &'static str {
        let seat = self.players.iter().position(|player| player.wallet == wallet);
        seat.map_or("The fee account", |seat| ["Alice", "Bob"][seat])
    }

    fn play(&mut self, kind: Kind, rng: &mut Rng) -> Result<Value> {
        let (contract, side) = (self.suite.game(kind)?, kind.start().turn());
        let Self { chain, players, text, .. } = self;
        let token = chain.token();
        writeln!(
            text,
            "\n== {kind} ==\n\nAlice ({side:?}) and Bob ({:?}) each stake {}.\n",
            !side,
            token.show(STAKE)
        )?;

        let clock = Clock { base_seconds: 600, increment_seconds: 5 };
        let signer = players[0].signer_to_sit(chain, STAKE)?;
        let id = chain
            .send(
                &signer,
                duel(contract).create(side, clock, STAKE, None, None).transferred_value(STAKE),
            )?
            .value;
        let signer = players[1].signer_to_sit(chain, STAKE)?;
        chain.send(&signer, duel(contract).join(id).transferred_value(STAKE))?;
        let mut moves = Vec::new();
        for (action, player) in rehearse(kind, rng).iter().zip(players.iter().cycle()) {
            chain.advance(rng.u64(1_000..8_000));
            let signer = player.any_signer(chain)?;
            moves.push(chain.send(&signer, duel(contract).play(id, (**action).into()))?.outcome);
        }
        let signer = players[0].any_signer(chain)?;
        let report = chain.send(&signer, game(contract).report(id))?.outcome;

        let history = History::fetch(chain, contract, id)?;
        let end = *history.game.table.end().context("the game did not end")?;
        let winner =
            history.game.table.seats[usize::from(end.winner.context("nobody won")?)].player.wallet;
        let record = history.record(kind)?;
        writeln!(text, "{}", record.split_once("\n\n").map_or("", |(_, moves)| moves))?;
        writeln!(text, "{}", board(chain, contract, id)?)?;
        self.text += &format!(
            "{} wins by {} after {} plies.\n",
            self.name(winner),
            words(end.reason),
            moves.len()
        );

        let paid = self.payout(contract, moves.last().context("no move was made")?);
        let points = self.points(&report)?;
        moves.sort_by_key(|outcome| outcome.ref_time);
        let Outcome { ref_time, proof_size, .. } = moves[moves.len() / 2];
        let (ms, kb) = (ref_time as f64 / 1e9, proof_size as f64 / 1e3);
        writeln!(
            self.text,
            "\nCost of a move (median): {ms:.2} ms of ref_time and {kb:.1} KB of proof."
        )?;
        Ok(json!({
            "game": kind.name(),
            "plies": moves.len(),
            "fen": history.game.fen.to_string(),
            "ending": snake(end.reason),
            "winner": self.name(winner),
            "paid": paid,
            "points": points,
            "move": { "ref_time": ref_time, "proof_size": proof_size },
        }))
    }

    fn payout(&mut self, contract: AccountId, last_move: &Outcome) -> Vec<Value> {
        let token = self.chain.token();
        self.text += "\nPayout:\n";
        let describe = |Paid { wallet, amount, credited, .. }| {
            let name = self.name(wallet);
            self.text += &format!(
                "  {name} {} {}\n",
                if credited { "is credited" } else { "gets" },
                token.show(amount)
            );
            json!({ "to": name, "amount": token.number(amount), "credited": credited })
        };
        events_of(&last_move.events, contract).into_iter().map(describe).collect()
    }

    fn points(&mut self, report: &Outcome) -> Result<Vec<Value>> {
        let ranks = self.suite.registry()?;
        self.text += "\nPoints:\n";
        let describe = |Awarded { wallet, points, total, rating, .. }| {
            let (name, rank) = (self.name(wallet), rank_registry::Rank::of(total).name());
            let causes = [
                ("playing", points.played),
                ("winning", points.won),
                ("prize", points.prize),
                ("first game", points.first_game),
                ("first win", points.first_win),
            ];
            let causes: Vec<_> = causes
                .iter()
                .filter(|c| c.1 > 0)
                .map(|(cause, n)| format!("{cause} {n}"))
                .collect();
            self.text += &format!("  {name:<5} +{} ({})\n", points.granted, causes.join(", "));
            self.text += &format!(
                "        now {total} points, rank {rank}, rated {}\n",
                rating.unwrap_or_default()
            );
            json!({ "to": name, "granted": points.granted, "total": total, "rank": rank, "rating": rating })
        };
        Ok(events_of(&report.events, ranks).into_iter().map(describe).collect())
    }
}
