//! Players who vanish, come back or resign.

use super::*;
use inkade_e2e::TURN_SECONDS;

const STAKE: u128 = 1_000_001;

#[test]
fn a_seat_past_its_limit_is_skipped_and_then_passed_over_until_it_has_sat_out_a_turn() {
    let (mut w, [stranger, ..]) = World::new();
    let race = RhascauGame::start(&mut w, STAKE);
    let mut races = rhascau(race.contract);
    let id = race.id;
    let first = &race.players[0];
    w.refused(first, races.come_back(id), RhascauError::NotAbsent);
    w.chain().advance(u64::from(TURN_SECONDS) * 1_000 - 1);
    w.refused(&stranger, races.claim_timeout(id), TableError::TooEarly);
    let skipped = race.time_out(&mut w, &stranger);
    let changes = events_of::<::rhascau::events::PresenceChanged>(&skipped.events, race.contract);
    assert_eq!(
        (changes[0].seat, changes[0].presence, changes.len(), skipped.deposit),
        (0, Presence::Absent, 1, 0)
    );

    let movers = |w: &mut World, turns| {
        Vec::from_iter((0..turns).map(|_| (race.heat(w).race.mover, race.play(w, 1)).0))
    };
    assert_eq!(movers(&mut w, 4), [1, 2, 3, 1]);
    w.refused(first, races.play(id, None, vec![]), RhascauError::NotYourTurn);
    w.ok(first, races.come_back(id));
    w.refused(first, races.come_back(id), RhascauError::NotAbsent);
    assert_eq!(movers(&mut w, 6), [2, 3, 1, 2, 3, 0]);
}

#[test]
fn one_seat_that_does_not_reveal_is_absent_and_can_come_back() {
    let (mut w, [stranger, ..]) = World::new();
    let race = RhascauGame::seat(&mut w, Some(STAKE), 4);
    (1..4).for_each(|seat| drop(race.reveal(&mut w, seat)));
    race.time_out(&mut w, &stranger);
    let heat = race.heat(&mut w);
    assert_eq!(
        (heat.race.mover, heat.presence.map(|seat| seat == Presence::Absent)),
        (1, [true, false, false, false])
    );
    w.ok(&race.players[0], rhascau(race.contract).come_back(race.id));
    race.play(&mut w, 6);
    assert_eq!((race.turn(&mut w).unwrap().0, race.play(&mut w, 1).len()), (0, 1));
}

#[test]
fn a_deserted_race_waits_a_day_for_anyone_to_come_back() {
    let (mut w, [stranger, ..]) = World::new();
    let race = RhascauGame::start(&mut w, STAKE);
    (0..4).for_each(|_| drop(race.time_out(&mut w, &stranger)));
    assert_eq!(race.heat(&mut w).phase, Phase::Deserted);
    w.chain().advance(DAY - 1);
    w.refused(&stranger, rhascau(race.contract).claim_timeout(race.id), TableError::TooEarly);
    w.refused(
        &race.players[0],
        rhascau(race.contract).play(race.id, None, vec![]),
        RhascauError::WrongPhase,
    );
    w.ok(&race.players[1], rhascau(race.contract).come_back(race.id));
    assert_eq!((race.turn(&mut w).unwrap().0, race.heat(&mut w).race.round), (1, 3));
}

#[test]
fn slow_whoever_vanishes_at_whatever_stage_the_money_comes_out_right() {
    let (mut w, [stranger, ..]) = World::new();
    let stake = STAKE as i128;
    let fee = 3 * STAKE as i128 / 50;
    // Before the opening link, after it, in the middle of the race, and after rolling.
    for (stage, gone) in (0..4).flat_map(|stage| (1..16).map(move |gone| (stage, gone))) {
        let empty = RhascauGame::seat(&mut w, Some(STAKE), 0);
        let before = gains(&mut w, &empty);
        let held = w.held(empty.contract);
        let race = RhascauGame::seat(&mut w, Some(STAKE), 4);
        let is_gone = |seat: usize| gone >> seat & 1 == 1;
        (0..4)
            .filter(|seat| stage > 0 || !is_gone(*seat))
            .for_each(|seat| drop(race.reveal(&mut w, seat)));
        race.play(&mut w, if stage >= 2 { 6 } else { 0 });
        while ending(&mut w, &race).is_none() {
            match race.turn(&mut w) {
                Some((seat, turn)) if !is_gone(seat) => {
                    drop(w.ok(&race.players[seat], turn.by_bot().call(race.contract, race.id)))
                }
                Some((seat, turn)) if stage == 3 && turn.link.is_some() => {
                    drop(w.ok(&race.players[seat], turn.call(race.contract, race.id)))
                }
                _ => drop(race.time_out(&mut w, &stranger)),
            }
        }
        let (winner, reason) = ending(&mut w, &race).unwrap();
        let expected = match (gone, stage) {
            // Whoever joins last must not win from players who are not there yet.
            (_, 0) if u8::count_ones(gone) > 1 => Ending::Aborted,
            (15, _) => Ending::Desertion,
            _ => Ending::FullLap,
        };
        assert!(
            reason == expected && winner.is_none_or(|seat| !is_gone(seat.into())),
            "{stage} {gone}"
        );
        let gain =
            |seat| winner.map_or(0, |winner| if winner == seat { 3 * stake - fee } else { -stake });
        assert_eq!(
            gains(&mut w, &race),
            Vec::from_iter((0..).zip(before).map(|(seat, before)| before + gain(seat)))
        );
        assert_eq!(w.held(race.contract) - held, winner.map_or(0, |_| fee as u128));
    }
}

#[test]
fn a_seat_that_resigns_leaves_the_board_and_its_stake_and_the_lowest_gets_the_remainder() {
    let (mut w, [stranger, ..]) = World::new();
    let race = RhascauGame::start(&mut w, STAKE);
    let mut races = rhascau(race.contract);
    let first = &race.players[0];
    w.ok(first, races.resign(race.id));
    let state = race.heat(&mut w).race;
    assert_eq!((state.mover, state.racers[0].vehicles), (1, Default::default()));
    w.refused(first, races.resign(race.id), RhascauError::Resigned);
    w.refused(first, races.come_back(race.id), RhascauError::Resigned);
    (0..4).for_each(|_| drop(race.time_out(&mut w, &stranger)));
    assert_eq!(ending(&mut w, &race), Some((None, Ending::Desertion)));
    assert_eq!(
        (gains(&mut w, &race), w.held(race.contract)),
        (vec![-1_000_001, 333_335, 333_333, 333_333], 0)
    );
    w.refused(&stranger, game(race.contract).report(race.id), TableError::Unranked);
}

#[test]
fn if_three_resign_the_fourth_wins_and_from_round_five_it_alone_earns_points() {
    for (turns, points) in [(None, 0), (Some(15), 0), (Some(16), 300)] {
        let (mut w, [stranger, ..]) = World::new();
        let race = if turns.is_some() {
            RhascauGame::start(&mut w, STAKE)
        } else {
            RhascauGame::seat(&mut w, Some(STAKE), 4)
        };
        race.play(&mut w, turns.unwrap_or(0));
        let state = race.heat(&mut w).race;
        let winner = usize::from(state.mover);
        for seat in (0..4).filter(|seat| *seat != winner) {
            w.ok(&race.players[seat], rhascau(race.contract).resign(race.id));
        }
        assert_eq!(
            (ending(&mut w, &race), gains(&mut w, &race)[winner]),
            (Some((Some(state.mover), Ending::Resignation)), 2_940_003)
        );
        if points == 0 {
            w.refused(&stranger, game(race.contract).report(race.id), TableError::Unranked);
            continue;
        }
        w.ok(&stranger, game(race.contract).report(race.id));
        let earned = Vec::from_iter(race.players.iter().map(|player| w.profile(player).points));
        assert_eq!(earned, [points + 20 * u64::from(state.racers[0].destroyed), 0, 0, 0]);
    }
}

#[test]
fn an_absent_seat_earns_nothing() {
    let (mut w, [stranger, ..]) = World::new();
    let race = RhascauGame::start(&mut w, STAKE);
    race.time_out(&mut w, &stranger);
    race.play(&mut w, usize::MAX);
    w.ok(&stranger, game(race.contract).report(race.id));
    assert_eq!(
        Vec::from_iter(race.players.iter().map(|player| w.profile(player).points > 0)),
        [false, true, true, true]
    );
}

#[test]
fn after_two_hundred_rounds_the_pot_is_shared_without_a_fee() {
    let (mut w, [stranger, ..]) = World::new();
    let race = RhascauGame::start(&mut w, STAKE);
    (0..4).for_each(|_| drop(race.time_out(&mut w, &stranger)));
    // Each return and skip uses up two rounds.
    for _ in 0..100 {
        assert_eq!(ending(&mut w, &race), None);
        w.ok(&race.players[0], rhascau(race.contract).come_back(race.id));
        if ending(&mut w, &race).is_none() {
            race.time_out(&mut w, &stranger);
        }
    }
    assert_eq!(
        (ending(&mut w, &race), race.heat(&mut w).race.round),
        (Some((None, Ending::RoundLimit)), 201)
    );
    assert_eq!((gains(&mut w, &race), w.held(race.contract)), (vec![0; 4], 0));
}
