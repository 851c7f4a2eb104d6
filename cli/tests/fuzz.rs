//! Seeded mutations of good input, through the parsers and the rules. `INKADE_FUZZ=N`
//! runs N times as many.

use fastrand::Rng;
use inkade_core::{games::{duel::{bot, DuelKind}, rhascau, solitaire}, notation::{decode, records::{records, sniff}}};
use inkade_rules::klondike::{Difficulty, Klondike};

const PGN: &str = "\u{feff}[Event \"a \\\"b\\\"\"]\r\n[FEN \"r3k2r/pP4pp/8/3pP3/8/8/6PP/R3K2R w KQkq d6 0 20\"]\n\n\
    20. exd6 e.p. {c [%clk 0:01:00]} 0-0 $1 (20... h6 (20... h5)) 21. bxa8=Q!? ; d\n%e\nRxa8 22. O-O-O 1/2-1/2\n1. e4 e5 2. Nf3 *";
const PDN: &str = "[GameType \"21\"]\n[FEN \"B:W14,15,K22,23,29-32:BK10,1-4.\"]\n1. 10x17x26x19x10 32-27 2. 1- 5 {a} 0-1\n11-15 23-19 2-0";
const FENS: [&str; 3] = [
    "r3k2r/pP4pp/8/3pP3/8/8/6PP/R3K2R w KQkq d6 99 65535",
    "8/8/8/8/k2pP2Q/8/8/3K4 b - e3 0 1",
    "B:W14,15,K22,23,29-32:BK10,1-4",
];

fn cases(count: u64) -> impl Iterator<Item = Rng> {
    (0..count * std::env::var("INKADE_FUZZ").map_or(1, |times| times.parse().unwrap()))
        .map(Rng::with_seed)
}

fn mutate(text: &str, rng: &mut Rng) -> Vec<u8> {
    const ALPHABET: &[u8] = b"0123456789abcdefghKQRBNPkqrnpWw{}[]()\"\\$%;.,:/x-=+*# \r\n";
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.usize(1..5) {
        let start = rng.usize(..=bytes.len());
        let end = (start + rng.usize(..4)).min(bytes.len());
        let new = match rng.u8(..6) {
            0 => Vec::new(),
            1 => vec![rng.u8(..)],
            2 => rng.choice(["é", "♞", "“", "½", "\u{feff}", "99999999999"]).unwrap().into(),
            3 => bytes[start..end].repeat(rng.usize(..40)),
            _ => vec![*rng.choice(ALPHABET).unwrap()],
        };
        bytes.splice(start..end, new);
    }
    bytes
}

#[test]
fn records_never_panic_and_every_move_that_is_read_is_legal() {
    let mut played = 0;
    for mut rng in cases(10_000) {
        let (kind, sample) =
            rng.choice([(DuelKind::Chess, PGN), (DuelKind::Checkers, PDN)]).unwrap();
        let Ok(text) = decode(&mutate(sample, &mut rng)) else { continue };
        for record in records(&text, sniff(&text).filter(|_| rng.bool()).unwrap_or(kind)) {
            let Ok(mut position) =
                record.tag("fen").map_or(Ok(kind.start()), |fen| kind.position(fen.as_bytes()))
            else {
                continue;
            };
            for written in &record.moves {
                let Ok(action) = position.read(written) else { break };
                assert_eq!(position.read(&position.write(&action)).unwrap(), action, "{text}");
                played += 1;
                if position.play(action.as_bytes()).unwrap().is_some() {
                    break;
                }
            }
        }
    }
    assert!(played > 20_000, "only {played} moves were reached");
}

#[test]
fn a_position_that_is_accepted_reads_back_and_takes_only_its_legal_moves() {
    let mut accepted = 0;
    let mut taken = 0;
    for mut rng in cases(30_000) {
        let fen = mutate(rng.choice(FENS).unwrap(), &mut rng);
        for (kind, mut position) in
            DuelKind::ALL.into_iter().filter_map(|kind| Some((kind, kind.position(&fen).ok()?)))
        {
            accepted += 1;
            for _ in 0..12 {
                let before = position.fen();
                let actions = position.actions();
                assert_eq!(
                    kind.position(&before).map(|again| again.fen()).ok(),
                    Some(before.clone()),
                    "{}",
                    fen.escape_ascii()
                );
                let action = bot::choose(&*position, 0, &mut rng);
                let mut trial = position.copy();
                let attempt = mutate(&action, &mut rng);
                match trial.play(&attempt) {
                    Ok(_) => {
                        assert!(actions
                            .iter()
                            .any(|legal| kind.squares(legal.as_bytes()) == kind.squares(&attempt)));
                        taken += 1;
                    }
                    Err(_) => assert_eq!(trial.fen(), before),
                }
                if position.play(action.as_bytes()).unwrap().is_some() {
                    break;
                }
            }
        }
    }
    assert!(
        accepted > 1_000 && taken > 100,
        "only {accepted} positions and {taken} moves were accepted"
    );
}

#[test]
fn typed_actions_never_panic() {
    let mut cards = Klondike::new(Difficulty::Easy);
    cards.deal(inkade_native::chain::blake2, &[1; 32]);
    let mut read = 0;
    let mut played = 0;
    let legal = Vec::from_iter(
        cards.legal_moves().iter().map(|action| solitaire::text::write(&cards, &[*action])),
    );
    let samples = [
        Vec::from_iter(legal.iter().map(String::as_str)),
        vec!["2+destroy:B1", "1+dash:2", "h5", "35 wp d"],
    ]
    .concat();
    for mut rng in cases(20_000) {
        let typed =
            String::from_utf8_lossy(&mutate(rng.choice(&samples).unwrap(), &mut rng)).into_owned();
        if let Ok(action) = rhascau::text::read(&typed) {
            assert_eq!(rhascau::text::read(&rhascau::text::write(action)).unwrap(), action);
            read += 1;
        }
        if let Ok([first, ..]) = solitaire::text::read(&cards, &[typed]).as_deref() {
            assert!(cards.legal_moves().contains(first));
            played += 1;
        }
    }
    assert!(read > 100 && played > 100, "only {read} actions and {played} moves were read");
}

#[test]
fn variations_nest_a_thousand_deep_and_no_deeper() {
    let fault = |depth| {
        let text = format!("1. e4 {}{} e5 *", "(1. d4 ".repeat(depth), ")".repeat(depth));
        records(&text, DuelKind::Chess).map(|record| record.fault).collect::<Vec<_>>()[0]
    };
    assert_eq!(
        [1_000, 1_001, 100_000].map(fault),
        [
            None,
            Some("variations nest more than 1,000 deep"),
            Some("variations nest more than 1,000 deep")
        ]
    );
}
