//! PGN, PDN and moves, as people really write them.

use inkade_core::{
    games::duel::{bot, DuelKind},
    notation::{
        decode,
        records::{records, sniff},
    },
};

/// Each game's moves, and after them any fault.
fn games(text: &str, kind: DuelKind) -> Vec<String> {
    records(text, kind)
        .map(|record| {
            record.moves.iter().copied().chain(record.fault).collect::<Vec<_>>().join(" ")
        })
        .collect()
}

fn read(kind: DuelKind, fen: &str, written: &str) -> Result<String, String> {
    kind.position(fen.as_bytes()).unwrap().read(written).map_err(|error| format!("{error:#}"))
}

#[test]
fn only_the_main_line_is_left() {
    let forms = [
        "1. e4 e5 2. Nf3 1-0",
        "e4 e5 Nf3",
        "1.e4 1...e5 2.Nf3 *",
        "1 e4 … e5\r2 Nf3 ½–½",
        "1. e4 {a (comment\n[%clk 0:01] ; with more} e5 $1 ; the rest { of a line\n2. Nf3 +- N 1 - 0",
        "1. e4 (1. d4 {)} d5 (1... Nf6 1-0)) e5(1...c5)2. Nf3$14 [%clk 0:03:00] 1/2-1/2",
        "% escaped\n\u{feff}[Event \"a \\\"b\\\" ] c\"]\n\n[Site \"The \"Oval\"\"]\n1.\u{a0}e4 e5 2. Nf3 *\n\u{1a}",
        "[Source \"C:\\\"]\n1. e4 e5 2. Nf3 *",
        "My games of 2024.\n\n[Event \"A\"]\n1. e4 e5 2. Nf3 1-0 Black resigned",
    ];
    for text in forms {
        assert_eq!(games(text, DuelKind::Chess), ["e4 e5 Nf3"], "{text}");
    }
    let record = records(forms[6], DuelKind::Chess).next().unwrap();
    assert_eq!(
        (record.tag("event"), record.tag("site")),
        (Some("a \"b\" ] c"), Some("The \"Oval\""))
    );
}

#[test]
fn games_are_told_apart_with_or_without_results_tags_and_moves() {
    let text = "[Event \"A\"]\n\n[Event \"B\"] 1. e4\n[Event \"C\"]\n*\n1. d4 0-1 1. c4 0-0";
    assert_eq!(games(text, DuelKind::Chess), ["", "e4", "", "d4", "c4 0-0"]);
    assert_eq!(
        games("11-15 1-1 9 - 13 22-18 13x 22 2-0 10-14", DuelKind::Checkers),
        ["11-15", "9 - 13 22-18 13x 22", "10-14"]
    );
}

#[test]
fn what_is_left_open_spoils_one_game_only() {
    let table = [
        ("1. e4 {oops e5", "e4 a comment"),
        ("1. e4 (1. d4 e5 *", "e4 a variation"),
        ("[Site \"x\n1. e4 *", "a tag"),
    ];
    for (text, expected) in table {
        let found = games(
            &format!("[Event \"A\"]\n{text}\n\n[Event \"B\"]\n1. d4 {{fine}} *"),
            DuelKind::Chess,
        );
        assert_eq!(found, [format!("{expected} is not closed"), "d4".into()]);
    }
    let deep = format!("1. e4 {}{} e5", "(".repeat(1_000), ")".repeat(1_000));
    assert_eq!(games(&deep, DuelKind::Chess), ["e4 e5"]);
}

#[test]
fn any_usual_encoding_is_read() {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        "\u{feff}Réti".encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    for bytes in [
        "Réti".into(),
        "\u{feff}Réti".into(),
        b"R\xe9ti".to_vec(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(decode(&bytes).unwrap(), "Réti");
    }
}

#[test]
fn latin_1_is_not_taken_for_another_encoding() {
    let texts = [
        "Müller",
        "Bjørn Åström",
        "Peña",
        "Guðmundur Þór",
        "Göteborg",
        "São Paulo",
        "François",
        "1.\u{a0}e4 ½-½",
        "22×15",
    ];
    for text in texts.map(|text| format!("[White \"{text}\"]")) {
        assert_eq!(decode(&Vec::from_iter(text.chars().map(|c| c as u8))).unwrap(), text);
    }
    assert_eq!(decode(b"[Site \x93A\x94] 1\x85 e5 1\x960").unwrap(), "[Site “A”] 1… e5 1–0");
}

#[test]
fn the_kind_of_game_is_told_from_the_text() {
    assert_eq!(sniff("[Round \"1-2\"] 1-0 {11-15} 1. Nf3"), Some(DuelKind::Chess));
    assert_eq!(sniff("[Event \"e4\"] 1.11-15"), Some(DuelKind::Checkers));
    assert_eq!(sniff("[FEN \"B:W21:B1\"]"), Some(DuelKind::Checkers));
    assert_eq!(sniff("[Event \"A\"] *"), None);
}

#[test]
fn a_chess_move_is_read_in_any_usual_form() {
    let fen = "1n2k3/P7/8/3pP3/8/2p2N2/1P1B4/RN2K2R w KQ d6 0 1";
    let table = [
        ("e1g1", "O-O 0-0 o-o O–O+ e1g1 Kg1"),
        ("f3g5", "Ng5 Nfg5 N3g5 Nf3g5 Nf3-g5 ♘g5 ng5 f3g5 Ng5!?"),
        ("e5d6", "exd6 ed6 exd6e.p. e5:d6 Pexd6"),
        ("a7b8n", "axb8=N axb8N a7b8n axb8=N+"),
        ("b2c3", "bxc3"),
        ("d2c3", "Bxc3"),
    ];
    for (action, forms) in table {
        for written in forms.split(' ') {
            assert_eq!(read(DuelKind::Chess, fen, written).as_deref(), Ok(action), "{written}");
        }
    }
    let table = [
        ("O-O-O", "castle"),
        ("a8", "name its new piece"),
        ("Qd1", "no such piece"),
        ("d6", "no such piece"),
        ("Z0", "null"),
        ("e9", "not a move"),
        ("é4", "not a move"),
    ];
    for (written, cause) in table {
        assert!(read(DuelKind::Chess, fen, written).unwrap_err().contains(cause), "{written}");
    }
}

#[test]
fn san_names_a_piece_no_more_than_it_must() {
    let position = DuelKind::Chess.position(b"6k1/8/8/8/Q6Q/8/8/K6Q w - -").unwrap();
    assert_eq!(
        ["a4e4", "h1e4", "h4e4", "a4a8"].map(|uci| position.write(uci)),
        ["Qae4", "Q1e4", "Qh4e4", "Qaa8+"]
    );
    assert!(position.read("Qhe4").unwrap_err().to_string().contains("Q1e4 or Qh4e4"));
    // A pinned knight is no rival.
    assert_eq!(
        read(DuelKind::Chess, "4k3/8/8/8/1b1N4/2N5/8/4K3 w - -", "Nb5").as_deref(),
        Ok("d4b5")
    );
}

#[test]
fn a_checkers_move_is_read_in_any_usual_form() {
    let read = |written| read(DuelKind::Checkers, "B:W6,14,15,22,23:B1", written);
    for written in
        ["1x10x17x26", "1-10-17-26", "1x17x26", "01x17x26!", "1 x 17 x 26", "1x17x26Redwon."]
    {
        assert_eq!(read(written).as_deref(), Ok("1x10x17x26"), "{written}");
    }
    for (written, cause) in [
        ("1x26", "1x10x17x26 or 1x10x19x26"),
        ("1x10", "jump on"),
        ("1-5", "must be made"),
        ("1-5,2-7", "not a move"),
    ] {
        assert!(read(written).unwrap_err().contains(cause), "{written}");
    }
}

#[test]
fn every_legal_move_reads_back_as_it_was_written() {
    let mut rng = fastrand::Rng::with_seed(6);
    for kind in DuelKind::ALL.repeat(4) {
        let mut position = kind.start();
        for played in bot::play_out(kind.start(), [0, 0], &mut rng).0 {
            for action in position.actions() {
                assert_eq!(position.read(&position.write(&action)).unwrap(), action);
            }
            position.play(played.as_bytes()).unwrap();
        }
    }
}
