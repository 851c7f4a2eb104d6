//! One move of each game, measured in an empty contract and then elsewhere: in a full one, or on a node.

use ::gangwars::{Entry, Format, Terms};
use anyhow::{ensure, Result};
use inkade_core::{
    address::bytes,
    call::{Call, RawCall},
    contracts::{duel, game, gangwars, registry, rhascau, solitaire},
    games::{duel::DuelKind, rhascau::Turn, Kind},
};
use inkade_e2e::{long_game, GangwarsGame, Match, World, CLOCK};
use inkade_native::{
    chain::{blake2, Chain, Client, Embedded, Node, Signer, TOKEN},
    deploy::{self, Plan, Suite},
};
use inkade_rules::klondike::{Difficulty, Move};
use inkade_table::{duel::Duel, Game};
use inkade_traits::{AccountId, Award, DailyPolicy, Outcome, Registry};
use std::time::Duration;

const MANY: u32 = 10_000;

fn people() -> [Signer; 6] {
    ["Alice", "Bob", "Charlie", "Dave", "Eve", "Ferdie"]
        .map(|name| Signer::from_suri(&format!("//{name}")).unwrap())
}

/// Creates a game that needs no stake and no secret.
fn create(chain: &mut dyn Chain, creator: &Signer, kind: Kind, contract: AccountId) -> Result<u32> {
    let terms = Terms {
        casual: true,
        format: Format::Classic,
        crates_for_playing: 0,
        crates_for_winning: 0,
        ..GangwarsGame::terms(3)
    };
    Ok(match (kind, kind.duel()) {
        (_, Some(kind)) => {
            chain
                .send(creator, duel(contract).create(kind.start().turn(), CLOCK, 0, None, None))?
                .value
        }
        (Kind::Rhascau, _) => {
            chain.send(creator, rhascau(contract).create(600, Vec::new(), None))?.value
        }
        (Kind::Solitaire, _) => {
            chain.send(creator, solitaire(contract).create(Difficulty::Normal, true))?.value
        }
        _ => chain.send(creator, gangwars(contract).create(terms))?.value,
    })
}

/// Sets a game up, and gives the first person's first move.
fn first_move(chain: &mut dyn Chain, kind: Kind, contract: AccountId) -> Result<RawCall> {
    let people = people();
    let id = create(chain, &people[0], kind, contract)?;
    Ok(match (kind, kind.duel()) {
        (_, Some(kind)) => {
            chain.send(&people[1], duel(contract).join(id))?;
            Call::from(duel(contract).play(id, (*long_game(kind)[0]).into())).raw
        }
        (Kind::Rhascau, _) => {
            people[1..4].iter().try_for_each(|player| {
                chain.send(player, rhascau(contract).join(id, None)).map(drop)
            })?;
            Turn::with_link(&chain.ask(rhascau(contract).game(id))?, None)
                .by_bot()
                .call(contract, id)
                .raw
        }
        (Kind::Solitaire, _) => Call::from(solitaire(contract).play(id, vec![Move::Open])).raw,
        _ => {
            (0..).zip(&people).try_for_each(|(number, player)| {
                chain.send(player, gangwars(contract).join(id, Entry::Roster(number), 0)).map(drop)
            })?;
            chain.send(&people[0], gangwars(contract).start(id))?;
            Call::from(gangwars(contract).simulate(id, 1)).raw
        }
    })
}

fn ms(chain: &mut dyn Chain, request: &RawCall) -> Result<f64> {
    let outcome = chain.dry_run(people()[0].account(), request)?;
    ensure!(!outcome.reverted, "the call was refused");
    Ok(outcome.ref_time as f64 / 1e9)
}

fn embedded() -> Result<(Embedded, Suite)> {
    let mut chain = Embedded::default();
    people()
        .iter()
        .for_each(|person| chain.set_balance(bytes(person.account()), 1_000_000 * TOKEN));
    deploy::fresh(&mut chain, &people()[0]).map(|suite| (chain, suite))
}

pub fn on_node(url: &str) -> Result<()> {
    let (mut chain, ours) = embedded()?;
    let mut node = Node::connect(url, Duration::from_secs(60))?;
    let alice = &people()[0];
    let plan = Plan { salt: fastrand::u64(..).to_string(), ..Plan::new(&node) };
    let mut theirs = Suite::default();
    let before = node.balance(alice.account())?;
    deploy::complete(&mut node, alice, &plan, &mut theirs, &mut |_, _| Ok(()))?;
    let token = node.token();
    println!("Deploying cost {}.\n", token.show(before - node.balance(alice.account())?));
    println!("| A first move | Under drink, ms | On the node, ms | Proof there, KB | Fee there |\n|---|--:|--:|--:|--:|");
    for kind in Kind::ALL {
        let here = first_move(&mut chain, kind, ours.game(kind)?)?;
        let there = first_move(&mut node, kind, theirs.game(kind)?)?;
        let here = ms(&mut chain, &here)?;
        let sent = node.submit(alice, &there)?;
        let there = sent.ref_time as f64 / 1e9;
        let kb = sent.proof_size as f64 / 1e3;
        let fee = sent.fee.unwrap_or(0) as f64 / token.one() as f64;
        println!("| {kind} | {here:.2} | {there:.2} | {kb:.0} | {fee:.4} |");
    }
    Ok(())
}

fn move_among_many(kind: Kind) -> Result<[f64; 2]> {
    let (mut chain, suite) = embedded()?;
    let creator = &people()[1];
    let contract = suite.game(kind)?;
    let request = first_move(&mut chain, kind, suite.game(kind)?)?;
    let alone = ms(&mut chain, &request)?;
    (1..MANY).try_for_each(|_| create(&mut chain, creator, kind, contract).map(drop))?;
    Ok([alone, ms(&mut chain, &request)?])
}

/// The others have too few points to keep the two players off the leaderboard.
fn report_among_many() -> Result<[f64; 2]> {
    let (mut w, [_, alice, bob, _]) = World::new();
    w.chain().set_balance(bytes(people()[0].account()), 1_000 * TOKEN);
    let m = Match::start(&mut w, DuelKind::Chess, [&alice, &bob], [0; 2]).win(&mut w).clone();
    let request = Call::from(game(m.contract).report(m.id)).raw;
    let alone = ms(w.chain(), &request)?;
    for id in 0..MANY / 16 {
        let award = |number: u32| {
            let wallet = blake2(&(16 * id + number).to_le_bytes()).into();
            Award {
                wallet,
                outcome: Outcome::Drew,
                played: 1 + u64::from(number),
                won: 0,
                destroyed: 0,
                prize: 0,
            }
        };
        let daily = DailyPolicy { first_game: 0, first_win: 0, cap: 100 };
        let awards = (0..16).map(award).collect();
        let entry = inkade_traits::Entry {
            game: m.contract,
            id,
            kind: "chess".into(),
            rated: false,
            ended_at: 0,
            daily,
            awards,
        };
        ensure!(
            w.as_contract(w.manager, registry(w.registry).record(entry)).0.is_ok(),
            "the entry was refused"
        );
    }
    Ok([alone, ms(w.chain(), &request)?])
}

pub fn at_scale() -> Result<()> {
    println!("| Call | Alone, ms | Among {MANY}, ms | Change |\n|---|--:|--:|--:|");
    let moves = Kind::ALL.into_iter().map(|kind| (format!("{kind} move"), move_among_many(kind)));
    for (name, costs) in moves.chain([("chess report".into(), report_among_many())]) {
        let [alone, crowded] = costs?;
        println!(
            "| {name} | {alone:.3} | {crowded:.3} | {:+.1}% |",
            100.0 * (crowded / alone - 1.0)
        );
        ensure!((crowded / alone - 1.0).abs() <= 0.02, "that is more than 2%");
    }
    Ok(())
}
