//! Pairings, against the handbook's tables and a search that tries every way.

use inkade_rules::{
    tournament::{swiss, Board, Entrant, Score, System},
    Side,
};

fn written(players: u8) -> Vec<String> {
    let entrants = vec![Entrant::default(); players.into()];
    let board = |Board { white, black }| match black {
        Some(black) => format!("{}-{}", white + 1, black + 1),
        None => format!("{}", white + 1),
    };
    let round = |number| {
        let boards = System::RoundRobin.pair(number, &entrants).unwrap();
        Vec::from_iter(boards.into_iter().map(board)).join(" ")
    };
    (1..=System::RoundRobin.rounds(players)).map(round).collect()
}

/// The tables are those of the FIDE handbook, C.05, annex 1.
#[test]
fn round_robins_are_the_berger_tables() {
    assert_eq!(written(2), ["1-2"]);
    assert_eq!(written(3), ["2-3 1", "1-2 3", "3-1 2"]);
    assert_eq!(written(4), ["1-4 2-3", "4-3 1-2", "2-4 3-1"]);
    assert_eq!(
        written(6),
        ["1-6 2-5 3-4", "6-4 5-3 1-2", "2-6 3-1 4-5", "6-5 1-4 2-3", "3-6 4-2 5-1"]
    );
    let eight = [
        "1-8 2-7 3-6 4-5",
        "8-5 6-4 7-3 1-2",
        "2-8 3-1 4-7 5-6",
        "8-6 7-5 1-4 2-3",
        "3-8 4-2 5-1 6-7",
        "8-7 1-6 2-5 3-4",
        "4-8 5-3 6-2 7-1",
    ];
    assert_eq!(written(8), eight);
    assert_eq!(written(16)[1], "16-9 10-8 11-7 12-6 13-5 14-4 15-3 1-2");
    assert_eq!(written(16)[14], "8-16 9-7 10-6 11-5 12-4 13-3 14-2 15-1");
}

#[test]
fn in_a_round_robin_all_meet_once_with_even_colours() {
    for players in 2..=16 {
        let mut entrants = vec![Entrant::default(); players.into()];
        for round in 1..=System::RoundRobin.rounds(players) {
            for board in System::RoundRobin.pair(round, &entrants).unwrap() {
                board.book(board.black.map_or(Score::Bye, |_| Score::Draw), &mut entrants);
            }
        }
        for it in entrants {
            let half_points = players - 1 + 2 * (players % 2);
            assert_eq!(
                (it.met.count_ones(), it.half_points),
                (u32::from(players - 1), half_points)
            );
            assert!(it.whites.abs() <= 1, "{players} players");
        }
    }
}

/// The first way to pair some players in their order, by trying every one.
fn by_trial(order: &[u8], entrants: &[Entrant]) -> Option<Vec<[Option<u8>; 2]>> {
    let without =
        |gone: &[u8]| Vec::from_iter(order.iter().copied().filter(|it| !gone.contains(it)));
    let Some((&first, rest)) = order.split_first() else { return Some(Vec::new()) };
    if order.len() % 2 == 1 {
        let mut rested = order.iter().rev().filter(|it| !entrants[usize::from(**it)].had_bye);
        return rested.find_map(|it| {
            Some([by_trial(&without(&[*it]), entrants)?, vec![[None, Some(*it)]]].concat())
        });
    }
    rest.iter().filter(|it| entrants[usize::from(first)].met >> **it & 1 == 0).find_map(|&it| {
        let pair = [Some(first.min(it)), Some(first.max(it))];
        Some([vec![pair], by_trial(&without(&[first, it]), entrants)?].concat())
    })
}

/// Pairs a round, and holds that to the rules and, unless that would take too long, to the trial.
fn checked(entrants: &[Entrant]) -> Option<Vec<Board>> {
    let of = |player: u8| entrants[usize::from(player)];
    let mut order = Vec::from_iter((0..entrants.len() as u8).filter(|it| !of(*it).withdrawn));
    order.sort_by_key(|it| std::cmp::Reverse(of(*it).half_points));
    let boards = swiss(entrants);
    let pair = |it: &Board| [Some(it.white).min(it.black), Some(it.white).max(it.black)];
    let pairs = boards.as_ref().map(|boards| Vec::from_iter(boards.iter().map(pair)));
    if order.len() <= 16 || boards.is_none() {
        assert_eq!(pairs, by_trial(&order, entrants).filter(|_| order.len() > 1), "{entrants:?}");
    }
    let mut seated = Vec::from_iter(pairs?.into_iter().flatten().flatten());
    seated.sort_by_key(|player| order.iter().position(|it| it == player));
    assert_eq!(seated, order);
    for Board { white, black } in boards.clone()? {
        match black {
            Some(black) => {
                assert!(of(white).met >> black & 1 == 0 && of(white).whites <= of(black).whites)
            }
            None => assert!(!of(white).had_bye),
        }
    }
    boards
}

#[test]
fn a_swiss_repeats_no_pair_and_no_bye_and_finds_a_pairing_wherever_one_is() {
    let (mut rng, mut cut_short) = (fastrand::Rng::with_seed(33), 0);
    for players in (2..=64u8).flat_map(|players| [players; 12]) {
        let (mut entrants, leaving) = (vec![Entrant::default(); players.into()], rng.u8(..12));
        for _ in 0..(System::Swiss { rounds: 32 }).rounds(players) {
            let Some(boards) = checked(&entrants) else {
                assert!(
                    entrants.iter().any(|it| it.withdrawn),
                    "half as many rounds can always be paired"
                );
                cut_short += 1;
                break;
            };
            for board in boards {
                let played =
                    [Score::Win(Side::White), Score::Win(Side::Black), Score::Draw][rng.usize(..3)];
                let absence = Score::of_absence(rng.u8(..100) < leaving, rng.u8(..100) < leaving);
                board.book(
                    board.black.map_or(Score::Bye, |_| absence.unwrap_or(played)),
                    &mut entrants,
                );
            }
        }
    }
    assert!(cut_short > 50, "{cut_short}");
}

#[test]
fn so_it_does_among_players_who_have_nearly_all_met() {
    let (mut rng, mut outcomes) = (fastrand::Rng::with_seed(34), [0; 2]);
    for _ in 0..4_000 {
        let (players, chance) = (rng.usize(2..=16), rng.u8(55..85));
        let mut entrants = vec![Entrant::default(); players];
        for one in 0..players {
            (entrants[one].half_points, entrants[one].had_bye) = (rng.u8(..4), rng.bool());
            for other in (0..one).filter(|_| rng.u8(..100) < chance) {
                entrants[one].met |= 1 << other;
                entrants[other].met |= 1 << one;
            }
        }
        outcomes[usize::from(checked(&entrants).is_some())] += 1;
    }
    assert!(outcomes.iter().all(|count| *count > 1_000), "{outcomes:?}");
}
