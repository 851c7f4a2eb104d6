//! `inkade demo` and `inkade replay`, as a user runs them.

use serde_json::{json, Value};
use std::{collections::BTreeSet, fs, path::Path, process::Command};

/// The exit status, the standard output and the standard error.
fn inkade(arguments: &[&str]) -> (i32, String, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_inkade")).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn replay(path: &Path) -> (i32, Vec<Value>) {
    let (status, output, _) = inkade(&["replay", path.to_str().unwrap(), "--json"]);
    (status, lines(&output))
}

/// Runs `inkade replay` on a file with these bytes.
fn replay_bytes(bytes: &[u8], options: &[&str]) -> (i32, String, String) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    inkade(&[&["replay", file.path().to_str().unwrap()], options].concat())
}

#[test]
fn the_demo_pays_and_ranks_and_its_seed_fixes_its_output() {
    let (status, output, _) = inkade(&["demo", "--seed", "7"]);
    assert_eq!(status, 0);
    for part in [
        "== chess ==",
        "== checkers ==",
        "Alice gets 198 UNIT",
        "+4220",
        "rated 1184",
        "ms of ref_time",
        "SER to ANALYST",
    ] {
        assert!(output.contains(part), "{part} is missing from {output}");
    }
    assert!(output.lines().count() <= 50, "{output}");
    let verbose = inkade(&["demo", "--seed", "7", "--verbose"]).1;
    assert!(verbose.lines().count() > 200 && verbose.contains("Round 1, "), "{verbose}");
    let told = output.lines().filter(|line| !line.contains("--verbose"));
    assert_eq!(told.filter(|line| !verbose.contains(line)).count(), 0);

    let fen = |seed| {
        lines(&inkade(&["demo", "checkers", "--json", "--seed", seed]).1)[0]["games"][0]["fen"]
            .clone()
    };
    assert_ne!(fen("7"), fen("8"));
}

#[test]
fn the_demos_json_is_that_of_version_1() {
    let demos = [&inkade(&["demo", "--json"]).1, include_str!("../../../e2e/released/1/demo.json")];
    let [today, released] = demos.map(|text| {
        let mut demo = lines(text).remove(0);
        // A move's cost follows the size of its contract.
        assert!((0..2).all(|game| demo["games"][game]["move"].take()["ref_time"].is_u64()));
        demo
    });
    // The dice and the cards follow a contract's address, and so its code.
    assert_eq!(fields(&today, ""), fields(&released, ""));
    assert!((0..2).all(|duel| today["games"][duel] == released["games"][duel]), "{today}");
}

/// The path of every field in some JSON.
fn fields(json: &Value, path: &str) -> BTreeSet<String> {
    match json {
        Value::Array(items) => items.iter().flat_map(|item| fields(item, path)).collect(),
        Value::Object(object) => {
            object.iter().flat_map(|(name, it)| fields(it, &format!("{path}/{name}"))).collect()
        }
        _ => [path.into()].into(),
    }
}

#[test]
fn a_bad_game_is_named_and_the_rest_still_run() {
    let pgn = b"[White \"M\xfcller\x1b[2J\"]\r\n[Black \"B\"]\r\n\r\n1. e4 e5 2. Ke3 *\r\n\r\n\
        [Event \"Moves after the mate\"]\r\n1. f3 e5 2. g4 Qh4# 3. nonsense 0-1\r\n\
        [FEN \"8/8/8/8/8/8/8/8 w - - 0 1\"]\r\n*\r\n\
        [Variant \"Atomic\"]\r\n1. e4 *\r\n\
        [FEN \"7k/8/8/8/8/8/8/R3K3 w - - 92 80\"]\r\n80. Ra2 Kg8 81. Ra1 Kh8 82. Ra2 Kg8 83. Ra1 Kh8 *";
    let (status, output, _) = replay_bytes(pgn, &[]);
    let expected = [
        "Game 1 (Müller\\u{1b}[2J - B): BAD, move 2. Ke3: The piece cannot get there. [Unreachable]",
        "Game 2 (Moves after the mate): 4 plies, checkmate",
        "Game 3: BAD, cannot start from 8/8/8/8/8/8/8/8 w - - 0 1: The position is not legal: A side has no king, or several. [Illegal(KingCount)]",
        "Game 4: BAD, the variant Atomic is not supported",
        "Game 5: 8 plies, a draw by threefold can be claimed",
    ];
    assert_eq!((status, output.lines().collect::<Vec<_>>()), (1, expected.to_vec()));

    let last = r#"{"game": 5, "plies": 8, "fen": "7k/8/8/8/8/8/8/R3K3 w - - 100 84", "ending": null, "claims": ["threefold", "fifty_moves"], "error": null}"#;
    assert_eq!(replay_bytes(pgn, &["--json"]).1.lines().last(), Some(last));
}

#[test]
fn checkers_is_told_from_its_moves_and_an_ambiguous_capture_names_both_routes() {
    let pdn = b"[FEN \"B:W14,15,22,23:B10.\"]\n1. 10x26 *\n[FEN \"W:W18:B14\"]\n18x9 0-2";
    let (status, output, _) = replay_bytes(pdn, &["--json"]);
    let games = lines(&output);
    assert_eq!(
        (status, &games[0]["error"]),
        (1, &json!("move 1. 10x26: it is ambiguous, and could be 10x17x26 or 10x19x26"))
    );
    assert_eq!(
        games[1],
        json!({ "game": 2, "plies": 1, "fen": "B:W9:B", "ending": "no_moves", "claims": [], "error": null })
    );
}

#[test]
fn a_file_that_cannot_be_replayed_is_refused_with_the_cause() {
    let huge = tempfile::NamedTempFile::new().unwrap();
    huge.as_file().set_len((256 << 20) + 1).unwrap();
    let table = [
        (inkade(&["replay", "missing.pgn"]), "cannot read missing.pgn"),
        (inkade(&["replay", huge.path().to_str().unwrap()]), "limit of 256 MiB"),
        (replay_bytes(b"\x1f\x8b\x08\0\0", &[]), "unpack it first"),
        (replay_bytes(b" \n", &[]), "has no games"),
    ];
    for ((status, output, errors), cause) in table {
        assert!(status == 1 && output.is_empty() && errors.contains(cause), "{errors}");
    }
}

fn reference(name: &str) -> std::path::PathBuf {
    Path::new(&std::env::var("INKADE_REFERENCE_DATA").unwrap()).join(name)
}

#[test]
#[ignore = "needs scripts/test --data"]
fn reference_pgn_files_agree_with_python_chess() {
    let files = fs::read_dir(reference("chess")).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|extension| extension == "pgn")).collect();
    assert!(!files.is_empty());
    for path in files {
        let expected =
            reference("chess/expected").join(path.with_extension("jsonl").file_name().unwrap());
        let expected = lines(&fs::read_to_string(expected).unwrap());
        let (status, games) = replay(&path);
        assert_eq!(
            (games.len(), status),
            (expected.len(), expected.iter().any(|game| game["error"] == true).into())
        );
        for (game, mut expected) in games.into_iter().zip(expected) {
            if expected["error"] == true {
                assert!(game["error"].is_string(), "{path:?}: {game}");
            } else {
                expected["error"] = Value::Null;
                assert_eq!(game, expected, "{path:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs scripts/test --data"]
fn reference_tinsley_games_replay_but_for_the_one_that_is_wrong() {
    let (status, games) = replay(&reference("checkers/tinsley.pdn"));
    let bad: Vec<_> = games.iter().filter(|game| !game["error"].is_null()).collect();
    assert_eq!((status, games.len(), bad.len()), (1, 724, 1), "{bad:?}");
    assert_eq!(bad[0]["game"], 541);
    assert!(bad[0]["error"]
        .as_str()
        .unwrap()
        .contains("32-28: No piece stands on the first square"));
}

#[test]
#[ignore = "needs scripts/test --data"]
fn reference_gould_positions_load_or_are_refused_for_a_reason() {
    let (_, games) = replay(&reference("checkers/goulds.pdn"));
    let errors: Vec<_> = games.iter().filter_map(|game| game["error"].as_str()).collect();
    assert_eq!(games.len(), 262);
    assert!(matches!(errors[..], [error] if error.contains("PieceOnLastRow")), "{errors:?}");
}

#[test]
#[ignore = "needs scripts/test --data"]
fn reference_reports_give_what_is_expected() {
    let cases = fs::read_to_string(reference("reports/expected.json")).unwrap();
    let cases: serde_json::Map<_, _> = serde_json::from_str(&cases).unwrap();
    assert!(!cases.is_empty());
    for (name, expected) in cases {
        let (_, games) = replay(&reference("reports").join(&name));
        assert_eq!(games.len(), expected.as_array().unwrap().len(), "{name}");
        for (game, expected) in games.iter().zip(expected.as_array().unwrap()) {
            match expected["mentions"].as_str() {
                Some(cause) => {
                    assert!(game["error"].as_str().unwrap().contains(cause), "{name}: {game}")
                }
                None => assert_eq!(
                    json!([game["plies"], game["fen"], game["error"]]),
                    json!([expected["plies"], expected["fen"], null]),
                    "{name}"
                ),
            }
        }
    }
}
