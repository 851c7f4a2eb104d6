//! Seeded mutations of good input, through the parsers and the rules. `INKADE_FUZZ=N`
//! runs N times as many.

use fastrand::Rng;
use inkade_core::{
    games::{
        duel::{bot, DuelKind},
        rhascau, solitaire,
    },
    notation::{
        decode,
        records::{records, sniff},
    },
};
use inkade_rules::klondike::{Difficulty, Klondike};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{select, Index},
    test_runner::{Config, RngAlgorithm, TestRng, TestRunner},
};
use std::cell::Cell;

const PGN: &str = "\u{feff}[Event \"a \\\"b\\\"\"]\r\n[FEN \"r3k2r/pP4pp/8/3pP3/8/8/6PP/R3K2R w KQkq d6 0 20\"]\n\n\
    20. exd6 e.p. {c [%clk 0:01:00]} 0-0 $1 (20... h6 (20... h5)) 21. bxa8=Q!? ; d\n%e\nRxa8 22. O-O-O 1/2-1/2\n1. e4 e5 2. Nf3 *";
const PDN: &str = "[GameType \"21\"]\n[FEN \"B:W14,15,K22,23,29-32:BK10,1-4.\"]\n1. 10x17x26x19x10 32-27 2. 1- 5 {a} 0-1\n11-15 23-19 2-0";
const FENS: [&str; 3] = [
    "r3k2r/pP4pp/8/3pP3/8/8/6PP/R3K2R w KQkq d6 99 65535",
    "8/8/8/8/k2pP2Q/8/8/3K4 b - e3 0 1",
    "B:W14,15,K22,23,29-32:BK10,1-4",
];

/// Checks a property on the same cases each time, and shrinks one that fails.
fn check<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let cases = cases * std::env::var("INKADE_FUZZ").map_or(1, |times| times.parse().unwrap());
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::XorShift));
    let outcome = runner.run(&strategy, |value| {
        property(value);
        Ok(())
    });
    outcome.unwrap();
}

/// Up to three bytes at a place are repeated so many times, and these bytes follow.
type Edit = (Index, usize, (usize, Vec<u8>));

fn edits() -> impl Strategy<Value = Vec<Edit>> {
    const ALPHABET: &[u8] = b"0123456789abcdefghKQRBNPkqrnpWw{}[]()\"\\$%;.,:/x-=+*# \r\n";
    const ODD: &[&str] = &["é", "♞", "“", "½", "\u{feff}", "99999999999"];
    let change = prop_oneof![
        1 => Just((0, Vec::new())),
        1 => any::<u8>().prop_map(|byte| (0, vec![byte])),
        1 => select(ODD).prop_map(|text| (0, text.into())),
        1 => (0..40usize).prop_map(|times| (times, Vec::new())),
        2 => select(ALPHABET).prop_map(|byte| (0, vec![byte])),
    ];
    vec((any::<Index>(), 0..4usize, change), 1..5)
}

fn mutate(text: &str, edits: &[Edit]) -> Vec<u8> {
    let mut bytes = text.as_bytes().to_vec();
    for (place, length, (times, new)) in edits {
        let start = place.index(bytes.len() + 1);
        let span = start..bytes.len().min(start + length);
        let replacement = [&bytes[span.clone()].repeat(*times), &new[..]].concat();
        bytes.splice(span, replacement);
    }
    bytes
}

fn count(counter: &Cell<u32>) {
    counter.set(counter.get() + 1);
}

#[test]
fn records_never_panic_and_every_move_that_is_read_is_legal() {
    let played = Cell::new(0);
    let samples = select(vec![(DuelKind::Chess, PGN), (DuelKind::Checkers, PDN)]);
    check(10_000, (samples, edits(), any::<bool>()), |((kind, sample), edits, sniffs)| {
        let Ok(text) = decode(&mutate(sample, &edits)) else { return };
        for record in records(&text, sniff(&text).filter(|_| sniffs).unwrap_or(kind)) {
            let Ok(mut position) =
                record.tag("fen").map_or(Ok(kind.start()), |fen| kind.position(fen.as_bytes()))
            else {
                continue;
            };
            for written in &record.moves {
                let Ok(action) = position.read(written) else { break };
                assert_eq!(position.read(&position.write(&action)).unwrap(), action, "{text}");
                count(&played);
                if position.play(action.as_bytes()).unwrap().is_some() {
                    break;
                }
            }
        }
    });
    assert!(played.get() > 20_000, "only {played:?} moves were reached");
}

#[test]
fn a_position_that_is_accepted_reads_back_and_takes_only_its_legal_moves() {
    let (accepted, taken) = Default::default();
    check(
        30_000,
        (select(&FENS[..]), edits(), edits(), any::<u64>()),
        |(sample, edits, slips, seed)| {
            let (fen, mut rng) = (mutate(sample, &edits), Rng::with_seed(seed));
            for (kind, mut position) in
                DuelKind::ALL.into_iter().filter_map(|kind| Some((kind, kind.position(&fen).ok()?)))
            {
                count(&accepted);
                for _ in 0..12 {
                    let (before, actions) = (position.fen(), position.actions());
                    let again = kind.position(&before).map(|again| again.fen()).ok();
                    assert_eq!(again, Some(before.clone()), "{}", fen.escape_ascii());
                    let action = bot::choose(&*position, 0, &mut rng);
                    let (mut trial, attempt) = (position.copy(), mutate(&action, &slips));
                    match trial.play(&attempt) {
                        Ok(_) => {
                            assert!(actions
                                .iter()
                                .any(|legal| kind.squares(legal.as_bytes())
                                    == kind.squares(&attempt)));
                            count(&taken);
                        }
                        Err(_) => assert_eq!(trial.fen(), before),
                    }
                    if position.play(action.as_bytes()).unwrap().is_some() {
                        break;
                    }
                }
            }
        },
    );
    assert!(
        accepted.get() > 1_000 && taken.get() > 100,
        "only {accepted:?} positions and {taken:?} moves were accepted"
    );
}

#[test]
fn typed_actions_never_panic() {
    let mut cards = Klondike::new(Difficulty::Easy);
    cards.deal(inkade_native::chain::blake2, &[1; 32]);
    let (read, played) = Default::default();
    let legal =
        cards.legal_moves().into_iter().map(|action| solitaire::text::write(&cards, &[action]));
    let samples = Vec::from_iter(
        legal.chain(["2+destroy:B1", "1+dash:2", "h5", "35 wp d"].map(String::from)),
    );
    check(20_000, (select(samples), edits()), |(sample, edits)| {
        let typed = String::from_utf8_lossy(&mutate(&sample, &edits)).into_owned();
        if let Ok(action) = rhascau::text::read(&typed) {
            assert_eq!(rhascau::text::read(&rhascau::text::write(action)).unwrap(), action);
            count(&read);
        }
        if let Ok([first, ..]) = solitaire::text::read(&cards, &[typed]).as_deref() {
            assert!(cards.legal_moves().contains(first));
            count(&played);
        }
    });
    assert!(
        read.get() > 100 && played.get() > 100,
        "only {read:?} actions and {played:?} moves were read"
    );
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
