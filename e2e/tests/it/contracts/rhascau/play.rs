//! Whole turns, and whole races between bots.

use super::*;
use ::rhascau::events::Played;
use inkade_core::games::rhascau::{bot, text};
use inkade_native::chain::blake2;
use inkade_rules::rhascau::{roll, tile, ActionError, Next, RhascauPosition, Skill, Target};
use inkade_table::chance::{first_seed, mix, Commitment};
use std::collections::{BTreeSet, HashSet};

/// Plays a turn on the rules alone, and gives its actions and whether they won.
fn model_turn(
    race: &mut RhascauPosition,
    seed: &[u8; 32],
    faces: &mut [u32; 6],
) -> (Vec<Action>, bool) {
    let mut actions = Vec::new();
    loop {
        let roll = roll(blake2, seed, actions.len() as u32);
        faces[usize::from(roll - 1)] += 1;
        actions.push(bot::choose(race, roll));
        let next = race.play(roll, actions[actions.len() - 1]).unwrap();
        let mut taken = 0u64;
        for (seat, racer) in (0..).zip(&race.racers) {
            for progress in racer.vehicles.iter().filter_map(|vehicle| vehicle.progress) {
                assert!(progress < 40 || next == Next::Won);
                assert_eq!(
                    taken >> tile(seat, progress) & 1,
                    0,
                    "two vehicles on a tile: {race:?}"
                );
                taken |= 1 << tile(seat, progress);
            }
        }
        if next != Next::RollAgain {
            return (actions, next == Next::Won);
        }
    }
}

/// A seat's vehicles are an array of four, so their number needs no test.
#[test]
fn slow_ten_thousand_races_on_the_rules_end_with_fair_dice() {
    let mut faces = [0; 6];
    for number in 0..10_000u32 {
        let mut race = RhascauPosition::default();
        let mut seed = blake2(&number.to_le_bytes());
        while !model_turn(&mut race, &seed, &mut faces).1 {
            assert!(!race.is_out_of_rounds(), "race {number} has no winner");
            seed = blake2(&seed);
        }
    }
    let expected = f64::from(faces.iter().sum::<u32>()) / 6.0;
    let statistic: f64 =
        faces.iter().map(|count| (f64::from(*count) - expected).powi(2) / expected).sum();
    assert!(statistic < 20.52, "chi-squared at 0.1% with 5 degrees of freedom: {faces:?}");
}

#[test]
fn slow_a_hundred_races_through_the_wasm_end_as_on_the_rules() {
    let (mut w, _) = World::new();
    for _ in 0..100 {
        let derby = RhascauGame::start(&mut w, 0);
        let mut chains = derby.heat(&mut w).chains;
        let mut race = RhascauPosition::default();
        let mut seed = first_seed(derby.id, &chains);
        let mut won = false;
        while !won {
            let seat = usize::from(race.mover);
            let link = w.link(&derby.players[seat], derby.contract, &chains[seat]);
            (chains[seat], seed) = (Commitment { head: link, ..chains[seat] }, mix(&seed, &link));
            let actions;
            (actions, won) = model_turn(&mut race, &seed, &mut [0; 6]);
            w.ok(&derby.players[seat], rhascau(derby.contract).play(derby.id, Some(link), actions));
        }
        assert_eq!(
            (derby.heat(&mut w).race, ending(&mut w, &derby)),
            (race, Some((Some(race.mover), Ending::FullLap)))
        );
    }
}

#[test]
fn the_winner_takes_the_pot_less_the_fee_and_each_vehicle_destroyed_is_twenty_points() {
    let (mut w, [owner, ..]) = World::new();
    let race = RhascauGame::start(&mut w, 10 * TOKEN);
    race.play(&mut w, usize::MAX);
    w.ok(&owner, game(race.contract).report(race.id));
    let state = race.heat(&mut w).race;
    assert!(state.racers.iter().any(|racer| racer.destroyed > 0));
    for (seat, player) in (0..).zip(&race.players) {
        let (worth, points) = if seat == state.mover {
            (START + 294 * TOKEN / 10, 300 + 1_176)
        } else {
            (START - 10 * TOKEN, 100)
        };
        let destroyed = 20 * u64::from(state.racers[usize::from(seat)].destroyed);
        assert_eq!((w.worth(player), w.profile(player).points), (worth, points + destroyed));
    }
    assert_eq!(
        [w.held(race.contract), w.view(game(race.contract).credit_of(owner.account()))],
        [6 * TOKEN / 10; 2]
    );
}

#[test]
fn a_turn_can_be_played_roll_by_roll() {
    let (mut w, _) = World::new();
    let race = RhascauGame::start(&mut w, TOKEN);
    let mut races = rhascau(race.contract);
    let id = race.id;
    let first = &race.players[0];
    let turn = race.turn(&mut w).unwrap().1.by_bot();
    assert!(turn.steps.len() > 1, "the bot casts Bonus at once");
    let too_many = turn.steps.iter().map(|step| step.action).chain([Action::Pass]).collect();
    w.refused(first, races.play(id, turn.link, too_many), RhascauError::TurnOver);
    assert_eq!(w.view(races.game(id)).unwrap().roll, None);

    w.ok(first, races.play(id, turn.link, vec![]));
    w.refused(first, races.play(id, None, vec![]), RhascauError::NothingPlayed);
    let next = Some(race.link(&mut w, 0));
    w.refused(first, races.play(id, next, vec![]), ChanceError::SecretNotDue);
    for step in &turn.steps {
        let view = w.view(races.game(id)).unwrap();
        let block = race.heat(&mut w).table.last_block;
        assert_eq!(view.roll, Some(step.roll));
        let played: Vec<Played> =
            w.emits(first, races.play(id, None, vec![step.action]), race.contract);
        assert_eq!(
            played,
            [Played {
                id,
                seat: 0,
                round: 1,
                link: None,
                steps: vec![*step],
                previous_block: block
            }]
        );
    }
    assert_eq!(
        (race.heat(&mut w).race, w.view(races.board(id)).unwrap()),
        (turn.race, turn.race.rows())
    );
}

#[test]
fn a_casual_race_needs_no_link_and_earns_nothing() {
    let (mut w, [owner, ..]) = World::new();
    let race = RhascauGame::seat(&mut w, None, 4);
    assert!(w.view(rhascau(race.contract).game(race.id)).unwrap().roll.is_some());
    w.refused(
        &race.players[0],
        rhascau(race.contract).reveal(race.id, [1; 32]),
        ChanceError::SecretNotDue,
    );
    race.play(&mut w, usize::MAX);
    assert_eq!(ending(&mut w, &race).unwrap().1, Ending::FullLap);
    w.refused(&owner, game(race.contract).report(race.id), TableError::Unranked);
}

#[test]
fn the_wasm_refuses_an_action_for_each_reason_and_passes_a_roll_with_no_move() {
    let (mut w, _) = World::new();
    let own = Target { seat: 0, vehicle: 0 };
    let skills = [None, Some(Skill::Bonus), Some(Skill::Root(own))];
    let moves = skills
        .into_iter()
        .flat_map(|skill| (0..5).map(move |vehicle| Action::Move { vehicle, skill }));
    let attempts: Vec<_> = moves.chain([Action::Deploy, Action::Pass]).collect();
    let mut errors = HashSet::<u8>::new();
    let mut passed = false;
    for _ in 0..20 {
        let race = RhascauGame::seat(&mut w, None, 4);
        while let Some((seat, mut turn)) = race.turn(&mut w) {
            let player = &race.players[seat];
            let roll = turn.roll().unwrap();
            for action in &attempts {
                if let Err(error) = { turn.race }.play(roll, *action) {
                    if errors.insert(error as u8) {
                        w.refused(
                            player,
                            rhascau(race.contract).play(race.id, None, vec![*action]),
                            error,
                        );
                    }
                }
            }
            // Deploying whenever it is legal empties the base.
            let action =
                Some(turn.race.legal_actions(roll)[0]).filter(|action| *action == Action::Deploy);
            turn.play(action.unwrap_or_else(|| bot::choose(&turn.race, roll))).unwrap();
            w.chain().advance(1_000);
            w.ok(player, turn.call(race.contract, race.id));
            if turn.steps[0].action == Action::Pass {
                passed = true;
                assert_eq!(usize::from(race.heat(&mut w).race.mover), (seat + 1) % 4);
            }
            if passed && errors.len() == ActionError::BonusOnSix as usize + 1 {
                return;
            }
        }
    }
    panic!("only these errors came up: {errors:?}");
}

#[test]
fn every_action_is_read_as_it_is_written() {
    let actions = RhascauPosition { round: 2, ..RhascauPosition::default() }.legal_actions(3);
    let written: BTreeSet<_> = actions.iter().map(|action| text::write(*action)).collect();
    assert!(written.len() == actions.len() && written.contains("2+root:C1"));
    for action in actions.into_iter().chain([Action::Deploy, Action::Pass]) {
        assert_eq!(text::read(&text::write(action).to_uppercase()).unwrap(), action);
    }
    for typed in ["", "0", "5", "11", "1+", "1+root", "1+root:E1", "1+root:é", "deploy+bonus"] {
        assert!(text::read(typed).unwrap_err().to_string().contains("is not an action"), "{typed}");
    }
}
