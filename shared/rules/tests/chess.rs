//! The rules of chess, against published counts and another implementation.

use inkade_rules::{
    chess::{Chess, Move, Position, Setup},
    Ending, FenError, MoveError, PositionError, Rules, SetupError, Side,
};
use std::collections::{BTreeSet, HashMap};

fn position(fen: &str) -> Position {
    Setup::from_fen(fen.as_bytes())
        .unwrap()
        .position()
        .unwrap_or_else(|error| panic!("{fen}: {error:?}"))
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

/// Plays moves, of which only the last may end the game.
fn play(fen: &str, moves: &str) -> (Chess, Option<Ending>) {
    let (mut game, mut ending) = (Chess::from_fen(fen.as_bytes()).unwrap(), None);
    for uci in moves.split_whitespace() {
        assert_eq!(ending, None, "before {uci}");
        ending = game.play(uci.as_bytes()).unwrap();
    }
    (game, ending)
}

fn perft(position: &Position, depth: u32) -> usize {
    let moves = position.legal_moves();
    if depth == 1 {
        return moves.len();
    }
    let after = |mv| {
        let mut after = *position;
        after.play(mv).unwrap();
        perft(&after, depth - 1)
    };
    moves.into_iter().map(after).sum()
}

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const PROMOTIONS: &str = "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1";
const PINNED_PASSANT: &str = "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1";

#[test]
fn perft_of_well_known_positions() {
    let table = [
        (Chess::start_fen(), 4, 197_281),
        (KIWIPETE, 3, 97_862),
        (PROMOTIONS, 4, 422_333),
        (PINNED_PASSANT, 5, 674_624),
    ];
    for (fen, depth, nodes) in table {
        assert_eq!(perft(&position(fen), depth), nodes, "{fen}");
    }
}

#[test]
#[ignore = "needs scripts/test --data"]
fn reference_perft_of_128_positions_to_depth_4() {
    let data = std::env::var("INKADE_REFERENCE_DATA").unwrap();
    let epd = std::fs::read_to_string(format!("{data}/chess/standard.epd")).unwrap();
    for line in epd.lines() {
        let (fen, counts) = line.split_once(';').unwrap();
        let counts: Vec<(u32, usize)> = counts
            .split(';')
            .map(|count| count.trim()[1..].split_once(' ').unwrap())
            .map(|(depth, nodes)| (depth.parse().unwrap(), nodes.parse().unwrap()))
            .collect();
        // A line that begins deeper than 4 is checked at its first depth.
        for (depth, nodes) in counts.iter().filter(|(depth, _)| *depth <= counts[0].0.max(4)) {
            assert_eq!(perft(&position(fen), *depth), *nodes, "{fen} at depth {depth}");
        }
    }
    assert_eq!(epd.lines().count(), 128);
}

#[test]
fn random_games_agree_with_cozy_chess() {
    use cozy_chess::util::{display_uci_move, parse_uci_move};
    let mut rng = fastrand::Rng::with_seed(1);
    for fen in [Chess::start_fen(), KIWIPETE, PROMOTIONS, PINNED_PASSANT].repeat(50) {
        let (mut game, mut judge) = (play(fen, "").0, fen.parse::<cozy_chess::Board>().unwrap());
        loop {
            let mut expected = BTreeSet::new();
            judge.generate_moves(|moves| {
                expected
                    .extend(moves.into_iter().map(|mv| display_uci_move(&judge, mv).to_string()));
                false
            });
            let ours: BTreeSet<_> =
                game.position().legal_moves().into_iter().map(|mv| text(mv.uci())).collect();
            assert_eq!(ours, expected, "{}", text(game.fen()));
            assert_eq!(position(&text(game.fen())), *game.position());

            // `play` must refuse exactly what is not on the list.
            let guess: String = ["abcdefgh", "12345678"]
                .repeat(2)
                .iter()
                .filter_map(|set| set.chars().nth(rng.usize(..8)))
                .collect();
            assert_eq!(game.clone().play(guess.as_bytes()).is_ok(), expected.contains(&guess));

            let uci = rng.choice(&expected).unwrap();
            judge.play(parse_uci_move(&judge, uci).unwrap());
            if let Some(ending) = game.play(uci.as_bytes()).unwrap() {
                assert_eq!(
                    ending == Ending::Checkmate,
                    judge.status() == cozy_chess::GameStatus::Won
                );
                break;
            }
        }
    }
}

#[test]
fn repetitions_agree_with_counting_whole_positions() {
    let (mut rng, mut repeats) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..300 {
        let mut game = play("r3k2r/p6p/8/1P4P1/1p4p1/8/P6P/R3K2R w KQkq - 0 1", "").0;
        let key = |game: &Chess| text(game.fen()).rsplitn(3, ' ').last().unwrap().to_owned();
        let (mut seen, mut past) = (HashMap::from([(key(&game), 1)]), Vec::<Move>::new());
        for _ in 0..60 {
            // Taking one's last move back is what makes positions repeat.
            let legal = game.position().legal_moves();
            let back = past.iter().nth_back(1).map(|mv| Move {
                from: mv.to,
                to: mv.from,
                promotion: None,
            });
            let mv = back
                .filter(|mv| legal.contains(mv) && rng.u8(..10) < 8)
                .unwrap_or(*rng.choice(&legal).unwrap());
            past.push(mv);
            let ending = game.play(&mv.uci()).unwrap();
            let count = *seen.entry(key(&game)).and_modify(|count| *count += 1).or_insert(1);
            assert_eq!(game.claims().contains(&Ending::Threefold), count >= 3, "{past:?}");
            assert_eq!(ending == Some(Ending::Fivefold), count == 5);
            repeats += usize::from(count >= 3);
            if ending.is_some() {
                break;
            }
        }
    }
    assert!(repeats > 500, "only {repeats} repetitions were tried");
}

#[test]
fn only_a_legal_en_passant_sets_a_position_apart() {
    let shuffle = "e8d8 e1d1 d8e8 d1e1 ".repeat(2);
    let claims = |fen| play(fen, &format!("a2a4 {shuffle}")).0.claims();
    assert_eq!(claims("4k3/8/8/8/1p6/8/P7/4K3 w - - 0 1"), []);
    assert_eq!(claims("4k3/8/8/8/2p5/8/P7/4K3 w - - 0 1"), [Ending::Threefold]);
    // The pawn on g5 is pinned, so it could not have taken on h6.
    let pinned = "6k1/1p2p1rp/rP1pR3/2pP1pP1/p1P2P1P/R5K1/8/8 b - - 0 1";
    assert_eq!(
        play(pinned, &format!("h7h5 {}", "e6h6 g7h7 h6e6 h7g7 ".repeat(2))).0.claims(),
        [Ending::Threefold]
    );
}

#[test]
fn material_decides_draws_and_timeouts() {
    // The position, then whether White and Black could mate.
    let table = [
        ("4k3/8/8/8/8/8/8/4K3", false, false),
        ("4k3/8/8/8/8/8/8/3NK3", false, false),
        ("3nk3/8/8/8/8/8/8/3NK3", true, true),
        ("4k3/8/8/8/8/8/8/2NNK3", true, false),
        ("3qk3/8/8/8/8/8/8/3NK3", false, true),
        ("3rk3/8/8/8/8/8/8/3NK3", true, true),
        ("2b1k3/8/8/8/8/8/8/3BKB2", false, false),
        ("3bk3/8/8/8/8/8/8/3BK3", true, true),
        ("2rqk3/8/8/8/8/8/8/3BK3", false, true),
        ("3nk3/8/8/8/8/8/8/3BK3", true, true),
        ("4k3/p7/8/8/8/8/8/3BK3", true, true),
        ("4k3/8/8/8/8/8/P7/4K3", true, false),
    ];
    for (board, white, black) in table {
        let fen = format!("{board} w - -");
        assert_eq!(
            [Side::White, Side::Black].map(|side| position(&fen).can_mate(side)),
            [white, black],
            "{fen}"
        );
        assert_eq!(
            Chess::from_fen(fen.as_bytes()).err(),
            (!white && !black).then_some(SetupError::Finished)
        );
    }
}

#[test]
fn castling_needs_the_right_and_a_free_and_safe_way() {
    let refusal = |fen: &str| play(fen, "").0.play(b"e1g1").err();
    assert_eq!(refusal("4k3/8/8/8/8/8/8/4K2R w K -"), None);
    assert_eq!(refusal("4k2r/8/8/8/8/8/8/4K2R w K -"), None);
    for fen in [
        "4k3/8/8/8/8/8/8/4K2R w - -",
        "4k3/8/8/8/8/8/8/4KN1R w K -",
        "4kr2/8/8/8/8/8/8/4K2R w K -",
        "3kr3/8/8/8/8/8/8/4K2R w K -",
    ] {
        assert_eq!(refusal(fen), Some(MoveError::CannotCastle), "{fen}");
    }
    assert_eq!(refusal("4k1r1/8/8/8/8/8/8/4K2R w K -"), Some(MoveError::KingInCheck));
    let (game, _) = play("r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1", "h1h8");
    assert_eq!(text(game.fen()), "r3k2R/8/8/8/8/8/8/R3K3 b Qq - 0 1");
}

#[test]
fn reading_and_accepting_a_position_are_two_steps() {
    let unreadable = |fen: &str| Setup::from_fen(fen.as_bytes()).err();
    for board in [
        "",
        "8/8/8/8/8/8/8",
        "8/8/8/8/8/8/8/8/8",
        "9/8/8/8/8/8/8/8",
        "7p1/8/8/8/8/8/8/45",
        "7x/8/8/8/8/8/8/8",
        "7/8/8/8/8/8/8/8",
    ] {
        assert_eq!(unreadable(&format!("{board} w - -")), Some(FenError::Pieces), "{board}");
    }
    for counters in ["-1 1", "0 65536", "0 1 x"] {
        assert_eq!(
            unreadable(&format!("8/8/8/8/8/8/8/8 w - - {counters}")),
            Some(FenError::Counters)
        );
    }
    let empty = Setup::from_fen(b"8/8/8/8/8/8/8/8  w - - ").unwrap();
    assert_eq!(empty.position(), Err(PositionError::KingCount));
    assert_eq!(
        text(position("4k3/8/8/8/P7/8/8/4K3 b - a3").fen()),
        "4k3/8/8/8/P7/8/8/4K3 b - - 0 1"
    );
}
