//! The rules of checkers, against published counts.

use inkade_rules::{
    checkers::{number_of, square_of, Checkers, Position, Route},
    Ending, Rules,
};

/// Leaves at each depth from the start, counting every route.
const PERFT: [usize; 12] = [
    7,
    49,
    302,
    1_469,
    7_361,
    36_768,
    179_740,
    845_931,
    3_963_680,
    18_391_564,
    85_242_128,
    388_623_673,
];

fn game(fen: &str) -> Checkers {
    Checkers::from_fen(fen.as_bytes()).unwrap()
}

fn perft(position: &Position, depth: usize) -> usize {
    let moves = position.legal_moves();
    if depth == 1 {
        return moves.len();
    }
    let after = |route| {
        let mut after = *position;
        after.play(route).unwrap();
        perft(&after, depth - 1)
    };
    moves.iter().map(after).sum()
}

#[test]
fn perft_to_depth_9() {
    for depth in 1..=9 {
        assert_eq!(perft(game(Checkers::start_fen()).position(), depth), PERFT[depth - 1]);
    }
}

#[test]
#[ignore = "takes minutes"]
fn perft_to_depth_12() {
    for depth in 10..=12 {
        assert_eq!(perft(game(Checkers::start_fen()).position(), depth), PERFT[depth - 1]);
    }
}

#[test]
#[ignore = "needs scripts/test --data"]
fn reference_perft_table_is_the_published_one() {
    let data = std::env::var("INKADE_REFERENCE_DATA").unwrap();
    let table = std::fs::read_to_string(format!("{data}/checkers/perft_start.tsv")).unwrap();
    let counts = table
        .lines()
        .skip(1)
        .map(|line| line.split('\t').nth(1).unwrap().parse::<usize>().unwrap());
    assert_eq!(counts.take(12).collect::<Vec<_>>(), PERFT);
}

#[test]
fn squares_are_numbered_from_blacks_side() {
    assert_eq!(
        [1, 4, 5, 29, 32].map(|number| square_of(number).unwrap().name()),
        [*b"b8", *b"h8", *b"a7", *b"a1", *b"g1"]
    );
    assert!((1..=32).all(|number| u16::from(number_of(square_of(number).unwrap())) == number));
    assert_eq!([0, 33, 257].map(square_of), [None; 3]);
}

#[test]
fn in_random_games_exactly_the_listed_moves_are_accepted() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..200 {
        let mut now = game(Checkers::start_fen());
        loop {
            let legal = now.position().legal_moves();
            let route = rng.choice(&legal).unwrap();
            let stray = square_of(rng.u16(1..=32)).unwrap();
            let (last, path) = route.0.split_last().unwrap();
            for wrong in [
                path.to_vec(),
                [path, &[stray]].concat(),
                [path, &[*last, stray]].concat(),
                vec![stray, *last],
            ] {
                let (wrong, mut copy) = (Route(wrong), now.clone());
                let accepted = copy.play(&wrong.text()).is_ok();
                assert_eq!(accepted, legal.contains(&wrong));
                assert_eq!(accepted, copy != now, "a refused move changes nothing");
            }
            if let Some(ending) = now.play(&route.text()).unwrap() {
                assert_eq!(ending == Ending::NoMoves, now.position().legal_moves().is_empty());
                break;
            }
            assert_eq!(Checkers::from_fen(&now.fen()).unwrap().position(), now.position());
        }
    }
}

#[test]
fn fen_is_read_as_files_have_it() {
    for fen in [
        "W:W21,22,K27:B1,K2",
        "W:WK27,22,21:BK2,1.",
        "w: B1, k2 : W21-22, K27",
        "W:W21,22,K27:B1,K2:H0:F1",
    ] {
        assert_eq!(game(fen).fen(), b"W:W21,22,K27:B1,K2", "{fen}");
    }
    for fen in
        ["W:W21", "W:W21:W22", "W:W21:B21", "W:W33:B1", "W:W22-21:B1", "W:W21:BK", "W:W21:B1-2-3"]
    {
        assert!(Checkers::from_fen(fen.as_bytes()).is_err(), "{fen}");
    }
}
