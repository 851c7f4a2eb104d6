//! The board and the turn of Rhascau, sentence by sentence.

mod common;

use inkade_rules::rhascau::{
    roll, tile, Action, ActionError::*, Next, Race, Skill, Skill::*, Target,
};

/// A race in round 2, with each seat's vehicles so far along and the rest in the base.
fn race(progress: [&[u8]; 4]) -> Race {
    let mut race = Race { round: 2, ..Race::default() };
    for (racer, progress) in race.racers.iter_mut().zip(progress) {
        for (number, vehicle) in racer.vehicles.iter_mut().enumerate() {
            vehicle.progress = progress.get(number).copied();
        }
    }
    race
}

fn go(vehicle: u8) -> Action {
    Action::Move { vehicle, skill: None }
}

fn cast(skill: Skill, vehicle: u8) -> Action {
    Action::Move { vehicle, skill: Some(skill) }
}

const B0: Target = Target { seat: 1, vehicle: 0 };

fn at(race: &Race, seat: usize) -> [Option<u8>; 4] {
    race.racers[seat].vehicles.map(|vehicle| vehicle.progress)
}

#[track_caller]
fn refused(race: &Race, roll: u8, action: Action, error: inkade_rules::rhascau::ActionError) {
    let mut after = *race;
    assert_eq!((after.play(roll, action), after), (Err(error), *race));
}

/// Skips turns until it is seat 0's again.
fn next_round(race: &mut Race) {
    race.end_turn();
    while race.mover != 0 {
        race.end_turn();
    }
}

#[test]
fn each_seat_starts_on_its_spawn_and_the_next_tile_with_two_in_base() {
    let race = Race::default();
    assert_eq!(race.rows()[0].to_string(), "00........11........22........33........");
    assert!((0..4).all(|seat| at(&race, seat) == [Some(0), Some(1), None, None]));
    assert_eq!([tile(3, 9), tile(3, 10), tile(1, 40)], [39, 0, 10]);
}

#[test]
fn exactly_forty_wins_and_more_is_illegal() {
    let mut race = race([&[37], &[], &[], &[]]);
    refused(&race, 4, go(0), PastFinish);
    assert_eq!({ race }.play(2, go(0)), Ok(Next::TurnOver));
    assert_eq!(race.play(3, go(0)), Ok(Next::Won));
}

#[test]
fn only_the_landing_tile_matters_and_an_enemy_there_goes_to_its_base() {
    let mut race = race([&[7, 8], &[1, 2], &[], &[]]);
    race.play(5, go(0)).unwrap();
    assert_eq!((at(&race, 1), race.racers[0].destroyed), ([Some(1), None, None, None], 1));
}

#[test]
fn ones_own_vehicle_blocks_a_move_even_a_finishing_one() {
    refused(&race([&[3, 5], &[], &[], &[]]), 2, go(0), OwnVehicle);
    refused(&race([&[38, 0], &[], &[], &[]]), 2, go(0), OwnVehicle);
}

#[test]
fn no_tile_is_safe() {
    for (own, enemy, roll, action) in
        [(8, 0, 2, go(0)), (38, 30, 2, go(0)), (8, 30, 1, Action::Deploy)]
    {
        let mut race = race([&[own], &[enemy], &[], &[]]);
        race.play(roll, action).unwrap();
        assert_eq!((at(&race, 1), race.racers[0].destroyed), ([None; 4], 1));
    }
}

#[test]
fn seats_play_in_order_from_seat_zero() {
    let mut race = Race::default();
    let turns = [(); 5].map(|()| {
        let turn = (race.round, race.mover);
        race.play(2, go(1)).unwrap();
        turn
    });
    assert_eq!(turns, [(1, 0), (1, 1), (1, 2), (1, 3), (2, 0)]);
}

#[test]
fn a_move_needs_a_vehicle_on_the_board() {
    refused(&Race::default(), 3, go(2), InBase);
    refused(&Race::default(), 3, go(4), NoSuchVehicle);
}

#[test]
fn deploying_takes_a_one_or_a_six_a_free_spawn_and_a_vehicle_in_base() {
    let mut free = race([&[5], &[], &[], &[]]);
    (2..=5).for_each(|roll| refused(&free, roll, Action::Deploy, NotOneOrSix));
    assert_eq!({ free }.play(1, Action::Deploy), Ok(Next::TurnOver));
    assert_eq!(free.play(6, Action::Deploy), Ok(Next::RollAgain));
    assert_eq!(at(&free, 0), [Some(5), Some(0), None, None]);
    refused(&free, 6, Action::Deploy, OwnVehicle);
    refused(&race([&[1, 2, 3, 4], &[], &[], &[]]), 6, Action::Deploy, BaseEmpty);
}

#[test]
fn passing_is_only_for_a_roll_with_no_plain_action_and_ends_the_turn_even_on_a_six() {
    refused(&Race::default(), 3, Action::Pass, MustPlay);
    refused(&race([&[], &[], &[], &[]]), 6, Action::Pass, MustPlay);
    assert_eq!(race([&[36, 37, 38, 39], &[], &[], &[]]).play(6, Action::Pass), Ok(Next::TurnOver));

    // Only a Dash would make a move possible here, and nobody is made to use a skill.
    let mut stuck = race([&[37, 39], &[], &[], &[]]);
    assert!(stuck.legal_actions(2).contains(&cast(Dash(0), 0)));
    assert_eq!(stuck.play(2, Action::Pass), Ok(Next::TurnOver));
}

#[test]
fn a_six_that_was_played_earns_another_roll_without_limit() {
    let mut race = race([&[0], &[], &[], &[]]);
    (0..6).for_each(|_| assert_eq!(race.play(6, go(0)), Ok(Next::RollAgain)));
    assert_eq!((race.mover, at(&race, 0)[0]), (0, Some(36)));
}

#[test]
fn dash_goes_one_tile_by_the_landing_rules_and_need_not_be_the_mover() {
    let mut race = race([&[9, 2, 3], &[0], &[], &[]]);
    refused(&race, 4, cast(Dash(1), 0), OwnVehicle);
    refused(&race, 4, cast(Dash(3), 0), InBase);
    race.play(4, cast(Dash(0), 1)).unwrap();
    assert_eq!([at(&race, 0), at(&race, 1)], [[Some(10), Some(6), Some(3), None], [None; 4]]);
}

#[test]
fn a_dash_that_wins_needs_a_legal_move_which_is_then_not_made() {
    let mut race = race([&[39, 8], &[1], &[], &[]]);
    refused(&race, 3, cast(Dash(0), 0), PastFinish);
    refused(&race, 3, cast(Dash(0), 2), InBase);
    assert_eq!(race.play(3, cast(Dash(0), 1)), Ok(Next::Won));
    assert_eq!((at(&race, 0), at(&race, 1)[0]), ([Some(40), Some(8), None, None], Some(1)));
}

#[test]
fn the_skill_resolves_first_and_if_either_is_illegal_neither_happens() {
    let mut race = race([&[3, 5], &[7], &[], &[]]);
    refused(&race, 2, cast(Destroy(B0), 0), OwnVehicle);
    refused(&race, 1, cast(Destroy(Target { seat: 1, vehicle: 1 }), 0), InBase);
    assert_eq!(race.play(2, cast(Dash(1), 0)), Ok(Next::TurnOver));
}

#[test]
fn root_and_destroy_take_an_enemy_on_the_board() {
    let race = race([&[3], &[7], &[], &[]]);
    for skill in [Root, Destroy] {
        refused(&race, 1, cast(skill(Target { seat: 0, vehicle: 0 }), 0), NotAnEnemy);
        refused(&race, 1, cast(skill(Target { seat: 2, vehicle: 0 }), 0), InBase);
        refused(&race, 1, cast(skill(Target { seat: 4, vehicle: 0 }), 0), NoSuchVehicle);
    }
}

#[test]
fn a_root_holds_until_its_owners_next_turn_has_ended() {
    let mut race = race([&[0], &[7, 1], &[], &[]]);
    race.play(1, cast(Root(B0), 0)).unwrap();
    refused(&race, 2, go(0), Rooted);
    refused(&race, 2, cast(Dash(0), 1), Rooted);
    let mut skipped = race;
    skipped.end_turn();
    race.play(6, go(1)).unwrap_err();
    race.play(2, cast(Bonus, 1)).unwrap();
    refused(&race, 2, go(0), Rooted);
    race.play(2, go(1)).unwrap();
    assert!([race, skipped].iter().all(|race| !race.racers[1].vehicles[0].rooted));
}

#[test]
fn a_rooted_vehicle_can_be_destroyed_which_clears_the_root() {
    let mut race = race([&[8], &[1], &[], &[]]);
    race.play(3, cast(Root(B0), 0)).unwrap();
    assert_eq!(race.racers[1].vehicles[0], Default::default());
}

#[test]
fn bonus_earns_a_roll_and_is_refused_on_a_six() {
    refused(&Race::default(), 6, cast(Bonus, 1), BonusOnSix);
    assert_eq!(Race::default().play(2, cast(Bonus, 1)), Ok(Next::RollAgain));
}

#[test]
fn cooldowns_count_the_owners_turns_skipped_ones_too() {
    for (skill, turns) in [(Dash(0), 1), (Root(B0), 3), (Bonus, 4)] {
        let mut race = race([&[0], &[7], &[], &[]]);
        race.play(1, cast(skill, 0)).unwrap();
        for _ in 1..turns {
            next_round(&mut race);
            refused(&race, 1, cast(skill, 0), SkillNotReady);
        }
        next_round(&mut race);
        race.play(1, cast(skill, 0)).unwrap();
    }
}

#[test]
fn extra_rolls_do_not_cool_a_skill_down() {
    let mut race = race([&[0], &[], &[], &[]]);
    race.play(6, cast(Dash(0), 0)).unwrap();
    refused(&race, 6, cast(Dash(0), 0), SkillNotReady);
}

#[test]
fn root_is_not_ready_on_a_first_turn() {
    refused(&Race::default(), 2, cast(Root(B0), 1), SkillNotReady);
}

#[test]
fn destroy_works_once_a_game() {
    let mut race = race([&[0], &[7, 8], &[], &[]]);
    race.play(1, cast(Destroy(B0), 0)).unwrap();
    assert_eq!((at(&race, 1)[0], race.racers[0].destroyed), (None, 1));
    (0..150).for_each(|_| next_round(&mut race));
    refused(&race, 1, cast(Destroy(Target { seat: 1, vehicle: 1 }), 0), SkillNotReady);
}

#[test]
fn the_second_destroy_doubles_moves_from_the_next_roll_on() {
    let mut race = race([&[1], &[25], &[], &[]]);
    race.racers[2].destroy_used = true;
    assert!(!race.is_rapid());
    race.play(6, cast(Destroy(B0), 0)).unwrap();
    assert_eq!((race.is_rapid(), at(&race, 0)[0]), (true, Some(7)));

    // Dash stays one tile. Extra rolls and deploying go by the face of the die.
    assert_eq!(race.play(6, cast(Dash(0), 0)), Ok(Next::RollAgain));
    refused(&race, 3, Action::Deploy, NotOneOrSix);
    assert_eq!({ race }.play(1, Action::Deploy), Ok(Next::TurnOver));
    assert_eq!((race.play(3, go(0)), at(&race, 0)[0]), (Ok(Next::TurnOver), Some(26)));
}

#[test]
fn a_race_runs_out_after_round_two_hundred() {
    let mut race = Race::default();
    (0..799).for_each(|_| race.end_turn());
    assert!(!race.is_out_of_rounds());
    race.end_turn();
    assert!(race.is_out_of_rounds());
}

#[test]
fn the_first_two_rolls_of_a_turn_are_independent() {
    let mut pairs = [0; 36];
    for number in 0..20_000 {
        let [first, second] =
            [0, 1].map(|index| usize::from(roll(common::hash, &common::seed(number), index) - 1));
        pairs[6 * first + second] += 1;
    }
    common::assert_uniform(&pairs);
}
