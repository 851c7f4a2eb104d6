//! The three games of chance.

use crate::figures::Measured;
use crate::live::weight;
use ::gangwars::{Format, Terms, ROUNDS_PER_CALL};
use ::solitaire::Phase;
use ::solitaire::MAX_LIVE_MOVES;
use inkade_core::{
    call::Outcome,
    contracts::{game, gangwars, rhascau, solitaire},
};
use inkade_e2e::LiveSolitaire;
use inkade_e2e::{GangwarsGame, RhascauGame, SolitaireGame, World, TURN_SECONDS};
use inkade_native::chain::{Signer, TOKEN};
use inkade_rules::klondike::Move;
use inkade_rules::{
    gangwars::{Character, Mode, Weapon},
    klondike::Difficulty,
};
use inkade_table::Game;
use inkade_traits::SessionKey;
use serde_json::json;

/// How many seeded games of each kind are measured.
const GAMES: usize = 12;

/// A move is a whole turn, and each seat has a session key.
pub fn measure_rhascau() -> Measured {
    let (mut w, [owner, ..]) = World::new();
    let mut measured = Measured::default();
    for _ in 0..GAMES {
        let race = RhascauGame::start(&mut w, TOKEN);
        for (number, player) in race.players.iter().enumerate() {
            let key = SessionKey {
                account: Signer::named(&format!("key {number}")).account(),
                expires_at: u64::MAX,
            };
            w.ok(player, game(race.contract).set_seat_key(race.id, Some(key)));
        }
        measured.moves.extend(race.play(&mut w, usize::MAX));
    }

    let mut race = RhascauGame::seat(&mut w, Some(TOKEN), 0);
    let mut races = rhascau(race.contract);
    let Measured { actions, whole_game: calls, .. } = &mut measured;
    for (seat, player) in race.players.iter().enumerate() {
        let chain = Some(w.commit(player, race.contract));
        if seat == 0 {
            let created = w
                .ok(player, races.create(TURN_SECONDS, Vec::new(), chain).transferred_value(TOKEN));
            race.id = created.value;
            calls.push(created.outcome);
        } else {
            calls.push(w.ok(player, races.join(race.id, chain).transferred_value(TOKEN)).outcome);
        }
    }
    calls.extend((0..4).map(|seat| race.reveal(&mut w, seat)));
    calls.extend(race.play(&mut w, usize::MAX));
    calls.push(w.ok(&owner, game(race.contract).report(race.id)).outcome);
    for (name, index) in [("create", 0), ("join", 3), ("reveal", 7), ("report", calls.len() - 1)] {
        actions.add(name, &calls[index]);
    }
    let race = RhascauGame::start(&mut w, TOKEN);
    actions.add("claim_timeout", &race.time_out(&mut w, &owner));
    actions.add("come_back", &w.ok(&race.players[0], races.come_back(race.id)).outcome);
    actions.add("resign", &w.ok(&race.players[0], races.resign(race.id)).outcome);
    let lobby = RhascauGame::seat(&mut w, Some(TOKEN), 2);
    actions.add("leave", &w.ok(&lobby.players[1], races.leave(lobby.id)).outcome);
    measured
}

/// A move is one call of the player's, in committed and casual games by turns.
pub fn measure_solitaire() -> Measured {
    let (mut w, [_, alice, bob, _]) = World::new();
    let mut measured = Measured::default();
    let contract = w.game(inkade_core::games::Kind::Solitaire);
    let mut games = solitaire(contract);
    for number in 0..GAMES {
        let game = SolitaireGame::start(&mut w, &alice, Difficulty::Normal, number % 2 == 1);
        let [moves, _] = game.play(&mut w);
        measured.moves.extend(moves);
        measured.actions.add("resign", &w.ok(&alice, games.resign(game.id)).outcome);
    }

    let Measured { actions, whole_game, .. } = &mut measured;
    let (won, [moves, reveals]) = SolitaireGame::solve(&mut w, &bob, Difficulty::Normal, false);
    let ending = [
        w.ok(&bob, games.finish(won.id)).outcome,
        w.ok(&bob, game(contract).report(won.id)).outcome,
    ];
    let created = w.ok(&bob, games.create(Difficulty::Normal, false));
    let opening = [
        vec![created.outcome],
        SolitaireGame { id: created.value, ..won }.until(&mut w, Phase::Move),
    ]
    .concat();
    let named = opening.iter().chain([&reveals[0]]).chain(&ending);
    for (name, call) in
        ["create", "accept", "cut", "reveal, the deal", "reveal, a card", "finish", "report"]
            .iter()
            .zip(named)
    {
        actions.add(name, call);
    }
    *whole_game = [opening, moves, reveals, ending.into()].concat();
    w.ok(&bob, games.resign(created.value));
    measure_live_solitaire(&mut w, &bob, &mut measured);
    measured
}

fn measure_live_solitaire(w: &mut World, player: &Signer, measured: &mut Measured) {
    let (live, answers) = LiveSolitaire::solve(w, player);
    let settled = w.ok(&live.game.dealer, live.settling(&answers[answers.len() - 1])).outcome;
    let reported = w.ok(player, game(live.game.contract).report(live.game.id)).outcome;
    measured.actions.add("create_live", &live.opening[0]);
    measured.actions.add("settle, a win", &settled);
    let whole = [live.opening, vec![settled, reported]].concat();
    let (own, other) = (weight(&whole), weight(&measured.whole_game));
    let figures =
        json!({ "transactions": whole.len(), "ref_time": own, "share": own as f64 / other as f64 });
    measured.extra.insert("live".into(), figures);

    // Every card is turned first, and then one goes back and forth, which is the dearest move.
    let (live, known, pair) = std::iter::repeat_with(|| {
        let (live, mut answers) = LiveSolitaire::solve(w, player);
        let known = answers.swap_remove(answers.len() - 2);
        let cards = known.shown(&live.deal.view).unwrap().klondike;
        let pair = cards.legal_moves().into_iter().find_map(|there| {
            let mut moved = cards.clone();
            moved.play(there).ok().filter(|()| there.route().is_some())?;
            let is_back = |back: &Move| {
                Some(moved.clone()).is_some_and(|mut it| it.play(*back).is_ok() && it == cards)
            };
            Some([there, moved.legal_moves().into_iter().find(is_back)?])
        });
        if pair.is_none() {
            w.ok(player, solitaire(live.game.contract).resign(live.game.id));
        }
        Some((live, known, pair?))
    })
    .flatten()
    .next()
    .unwrap();
    let longest = live.after(
        &known,
        &pair.repeat((MAX_LIVE_MOVES - known.transcript.moves.len()) / 2),
        false,
    );
    measured.actions.add("contest, 2,000 moves", &w.ok(player, live.contesting(&longest)).outcome);
    measured
        .actions
        .add("settle, 2,000 moves", &w.ok(&live.game.dealer, live.settling(&longest)).outcome);
}

/// The character that makes an attack dearest: eight hits that all land and do nothing.
fn dearest(seat: usize) -> Character {
    let sample = GangwarsGame::sample(seat);
    let weapon = Weapon {
        damage: 0,
        number_of_hits: 8,
        hit_chance: 10_000,
        consumption_rate: 0,
        ..sample.weapon
    };
    Character { dodge_chance: 0, weapon, ..sample }
}

/// A move is one round of five against five, in a call of its own.
pub fn measure_gangwars() -> Measured {
    let (mut w, [owner, ..]) = World::new();
    let mut measured = Measured::default();
    let contract = w.game(inkade_core::games::Kind::Gangwars);
    let mut battles = gangwars(contract);
    for _ in 0..GAMES {
        let battle = GangwarsGame::ready(&mut w, GangwarsGame::terms(5));
        w.ok(&owner, battles.start(battle.id));
        while !battle.view(&mut w).battle.is_over() {
            measured.moves.push(w.ok(&owner, battles.simulate(battle.id, 1)).outcome);
        }
    }

    let Measured { actions, whole_game: calls, extra, .. } = &mut measured;
    let battle = GangwarsGame::create(&mut w, GangwarsGame::terms(5));
    calls.push(w.ok(&owner, battles.create(GangwarsGame::terms(5))).outcome);
    calls.extend(battle.fill(&mut w, GangwarsGame::sample));
    calls.extend((0..10).map(|seat| battle.reveal(&mut w, seat)));
    let fought = battle.run(&mut w, &owner);
    let rounds = u64::from(battle.view(&mut w).battle.rounds);
    let simulating: u64 = fought[1..fought.len() - 1].iter().map(|call| call.ref_time).sum();
    extra.extend([
        ("rounds".into(), json!(rounds)),
        ("ref_time_per_round".into(), json!(simulating / rounds)),
    ]);
    for (name, call) in [
        ("create", &calls[0]),
        ("join", &calls[10]),
        ("reveal", &calls[20]),
        ("start", &fought[0]),
        ("finish", &fought[fought.len() - 1]),
    ] {
        actions.add(name, call);
    }
    calls.extend(fought);
    calls.extend(
        battle.players.iter().map(|player| w.ok(player, battles.claim_crates(battle.id)).outcome),
    );
    calls.push(w.ok(&owner, game(contract).report(battle.id)).outcome);
    actions.add("report", &calls[calls.len() - 1]);

    // The heaviest modes, with fighters who never die.
    let by_time = |call: &Outcome| call.ref_time;
    let worst = [Mode::AllOut, Mode::Brawl].map(|mode| {
        let format = Format::Full { team_size: 5, modes: vec![mode] };
        let terms = Terms {
            format,
            max_rounds: Some(20 * ROUNDS_PER_CALL),
            crates_for_playing: 5,
            crates_for_winning: 5,
            ..GangwarsGame::terms(5)
        };
        let battle = GangwarsGame::create(&mut w, terms);
        battle.fill(&mut w, dearest);
        (0..10).for_each(|seat| drop(battle.reveal(&mut w, seat)));
        let simulated = battle.run(&mut w, &owner).into_iter().max_by_key(by_time).unwrap();
        let claims = battle
            .players
            .iter()
            .map(|player| w.ok(player, battles.claim_crates(battle.id)).outcome);
        actions.add("claim_crates, ten", &claims.max_by_key(by_time).unwrap());
        simulated
    });
    actions.add("simulate, dearest 50 rounds", &worst.into_iter().max_by_key(by_time).unwrap());
    measured
}
