//! From the reveals to the result.

use super::*;
use ::gangwars::events::Played;
use inkade_core::{call::Outcome, games::gangwars::Replay};
use inkade_native::{chain::Client, games::gangwars::verify};
use inkade_rules::gangwars::{Character, Round, Weapon};

fn rounds(calls: &[Outcome], battle: &GangwarsGame) -> Vec<Round> {
    calls
        .iter()
        .flat_map(|call| events_of::<Played>(&call.events, battle.contract))
        .map(|played| played.round)
        .collect()
}

#[test]
fn each_step_waits_for_the_one_before_and_happens_once() {
    let (mut w, [_, alice, ..]) = World::new();
    let battle = GangwarsGame::create(&mut w, GangwarsGame::terms(3));
    let mut battles = gangwars(battle.contract);
    let id = battle.id;
    let first = &battle.players[0];
    battle.join(&mut w, 0, GangwarsGame::sample(0), None);
    w.refused(first, battles.reveal(id, [1; 32]), TableError::NotStarted);
    w.refused(&alice, battles.start(id), TableError::NotStarted);
    battle.fill(&mut w, GangwarsGame::sample);
    w.refused(first, battles.leave(id), TableError::AlreadyStarted);
    w.refused(&alice, battles.claim_timeout(id), TableError::AlreadyStarted);
    let chain = battle.view(&mut w).tickets[1].chain;
    for link in [[1; 32], w.link(&battle.players[1], battle.contract, &chain)] {
        w.refused(first, battles.reveal(id, link), ChanceError::WrongLink);
    }
    w.refused(&alice, battles.reveal(id, [1; 32]), TableError::NotSeated);
    (0..5).for_each(|seat| drop(battle.reveal(&mut w, seat)));
    w.refused(first, battles.reveal(id, [1; 32]), ChanceError::SecretNotDue);
    w.refused(&alice, battles.start(id), TableError::TooEarly);
    battle.reveal(&mut w, 5);
    w.refused(&alice, battles.simulate(id, 1), GangwarsError::WrongPhase);
    w.refused(&alice, battles.finish(id), GangwarsError::WrongPhase);

    w.ok(&alice, battles.start(id));
    w.refused(&alice, battles.start(id), GangwarsError::WrongPhase);
    w.refused(&alice, battles.simulate(id, 0), GangwarsError::BadRounds);
    while !battle.view(&mut w).battle.is_over() {
        w.refused(&alice, battles.finish(id), TableError::NotOver);
        w.refused(first, battles.claim_crates(id), TableError::NotOver);
        w.ok(&alice, battles.simulate(id, 10));
    }
    w.refused(&alice, battles.simulate(id, 1), GangwarsError::WrongPhase);
    w.ok(&alice, battles.finish(id));
    w.refused(&alice, battles.finish(id), TableError::GameOver);
    assert_eq!(w.view(battles.board(id)).unwrap(), battle.view(&mut w).battle.rows());
}

#[test]
fn a_battle_gives_the_same_events_round_by_round_and_in_the_largest_steps() {
    for team_size in 3..=5 {
        let (mut w, [_, alice, ..]) = World::new();
        let battle = GangwarsGame::ready(&mut w, GangwarsGame::terms(team_size));
        let mut battles = gangwars(battle.contract);
        let id = battle.id;
        w.ok(&alice, battles.start(id));
        let singly = w.chain().and_undo(|chain| {
            let step = || {
                chain.advance(999);
                chain.send(&alice, battles.simulate(id, 1)).ok().map(|receipt| receipt.outcome)
            };
            Vec::from_iter(std::iter::from_fn(step))
        });
        assert_eq!(rounds(&singly, &battle), rounds(&battle.run(&mut w, &alice), &battle));
        assert_eq!(verify(w.chain(), battle.contract, id).unwrap().rounds.len(), singly.len());
    }
}

#[test]
fn verifying_finds_a_round_a_fighter_a_seed_or_a_result_that_is_not_the_rules() {
    let (mut w, [_, alice, ..]) = World::new();
    let battle = GangwarsGame::ready(&mut w, GangwarsGame::terms(4));
    assert!(verify(w.chain(), battle.contract, battle.id)
        .is_err_and(|error| error.to_string().contains("has not ended")));
    let played = rounds(&battle.run(&mut w, &alice), &battle);
    let fight = battle.view(&mut w);
    let verdict = |tamper: fn(&mut ::gangwars::GangwarsView, &mut Vec<Round>)| {
        let mut fight = fight.clone();
        let mut played = played.clone();
        tamper(&mut fight, &mut played);
        Replay::of(battle.id, &fight)
            .and_then(|replay| replay.check(&fight, &played))
            .unwrap_err()
            .to_string()
    };
    assert!(verdict(|_, played| played[2].attacks.push(Default::default())).contains("round 3"));
    assert!(verdict(|_, played| played.push(played[0].clone())).contains("after the battle's end"));
    assert!(verdict(|fight, _| fight.battle.fighters[0].health += 1).contains("fighters"));
    assert!(verdict(|fight, _| fight.seed[0] ^= 1).contains("seed"));
    assert!(verdict(|fight, _| fight.table.finish(None, Ending::Wipeout, 0)).contains("result"));
}

#[test]
fn whoever_does_not_reveal_starts_dead_and_earns_nothing_and_a_stranger_ends_the_battle() {
    for revealed in [0, 1, 5] {
        let (mut w, [_, alice, ..]) = World::new();
        let battle = GangwarsGame::create(&mut w, GangwarsGame::terms(3));
        battle.fill(&mut w, GangwarsGame::sample);
        (0..revealed).for_each(|seat| drop(battle.reveal(&mut w, seat)));
        w.chain().advance(600_000);
        let late = &battle.players[5];
        let chain = battle.view(&mut w).tickets[5].chain;
        w.refused(
            late,
            gangwars(battle.contract).reveal(battle.id, w.link(late, battle.contract, &chain)),
            GangwarsError::TimeIsUp,
        );
        battle.run(&mut w, &alice);
        let start = verify(w.chain(), battle.contract, battle.id).unwrap().start;
        assert_eq!(start.fighters.iter().filter(|fighter| fighter.health > 0).count(), revealed);
        w.refused(
            late,
            gangwars(battle.contract).claim_crates(battle.id),
            GangwarsError::NothingToClaim,
        );
        if revealed == 0 {
            w.refused(&alice, game(battle.contract).report(battle.id), TableError::Unranked);
            continue;
        }
        w.ok(&alice, game(battle.contract).report(battle.id));
        let winner = battle.view(&mut w).table.end().unwrap().winner;
        for (seat, player) in battle.players.iter().enumerate() {
            let points = if Some(start.fighters[seat].team) == winner { 300 } else { 100 };
            assert_eq!(w.profile(player).points, if seat < revealed { points } else { 0 });
        }
    }
}

#[test]
fn fighters_who_cannot_hurt_each_other_stop_at_the_last_round_fifty_a_call() {
    let (mut w, [_, alice, ..]) = World::new();
    let battle = GangwarsGame::create(
        &mut w,
        Terms { format: Format::Classic, max_rounds: Some(120), ..GangwarsGame::terms(3) },
    );
    let harmless = Weapon { damage: 0, consumption_rate: 0, ..GangwarsGame::sample(0).weapon };
    battle.fill(&mut w, |seat| Character {
        nft_id: seat as u64,
        weapon: harmless,
        ..GangwarsGame::sample(0)
    });
    (0..6).for_each(|seat| drop(battle.reveal(&mut w, seat)));
    w.ok(&alice, gangwars(battle.contract).start(battle.id));
    let calls = [(); 3].map(|()| {
        w.ok(&alice, gangwars(battle.contract).simulate(battle.id, u16::MAX)).outcome.events.len()
    });
    battle.run(&mut w, &alice);
    assert_eq!(
        (calls, battle.view(&mut w).table.end().unwrap().reason),
        ([50, 50, 20], Ending::TieBreak)
    );
}

#[test]
fn the_strongest_characters_fight_as_on_the_rules() {
    let (mut w, [_, alice, ..]) = World::new();
    let battle = GangwarsGame::create(&mut w, GangwarsGame::terms(5));
    battle.fill(&mut w, |seat| {
        let sample = GangwarsGame::sample(seat);
        let weapon = Weapon {
            damage: 1_000,
            number_of_hits: 8,
            hit_chance: 10_000,
            critical_chance: 10_000,
            ..sample.weapon
        };
        Character {
            health: 10_000,
            dodge_chance: 7_500,
            melee_damage: 10_000,
            medic_kits: 3,
            kit_healing: 1_000,
            weapon,
            ..sample
        }
    });
    (0..10).for_each(|seat| drop(battle.reveal(&mut w, seat)));
    battle.run(&mut w, &alice);
    assert!(!verify(w.chain(), battle.contract, battle.id).unwrap().rounds.is_empty());
}
