//! `inkade bot --engine`, with mock engines and with Stockfish.

use crate::node::{
    house::House,
    user::{address, eventually, stderr, User},
};
use serde_json::Value;
use std::path::PathBuf;

/// An engine that notes what it hears, does `first` at its first search, and `go` at each later one.
fn mock(user: &User, name: &str, first: &str, go: &str) -> PathBuf {
    let script = format!(
        "#!/bin/sh\necho \"arguments $*\" >>heard\nwhile read -r word rest; do echo \"$word $rest\" >>heard; case $word in\n\
         uci) echo 'option name Skill Level type spin'; echo 'option name Hash type spin'; echo uciok;;\nisready) echo readyok;;\n\
         go) if [ \"$warm\" ]; then {go}; else warm=1; {first}; echo bestmove e2e4; fi;;\nesac; done"
    );
    user.write(name, &script, 0o755)
}

fn await_ply(user: &User, id: u32, plies: u32) -> Value {
    eventually(|| {
        Some(user.ok(&format!("chess show {id}")))
            .filter(|game| game["plies"] == plies)
            .ok_or(user.read("bot.err"))
    })
}

#[test]
fn an_engine_that_is_slow_to_load_is_told_of_the_game_its_moves_and_the_clocks() {
    let user = User::with_suite();
    let engine = mock(&user, "engine", "sleep 9", "echo bestmove b8c6");
    user.ok("chess create --clock 1m --increment 3s -s //Dave");
    user.ok("chess join 1 -s //Bob");
    for (action, name) in [("e4", "Dave"), ("e5", "Bob"), ("Nf3", "Dave")] {
        user.ok(&format!("chess move 1 {action} -s //{name}"));
    }
    let bot = format!("bot chess --engine {} -s //Bob", engine.display());
    user.fails(
        &format!("{bot} --engine-option SkillLevel=0"),
        "no option `SkillLevel`; it has Skill Level, Hash",
    );
    let _bot = user.start(
        "bot",
        &format!("{bot} --engine-option hash=8 --engine-arg --weights --engine-arg=big"),
    );
    assert_eq!(await_ply(&user, 1, 4)["last_move"], "b8c6");
    let heard = user.read("heard");
    assert!(
        heard.contains("arguments --weights big\n")
            && heard.contains("setoption name Hash value 8\n"),
        "{heard}"
    );
    let (before, go) = heard.rsplit_once("\ngo wtime ").unwrap();
    assert!(
        before.ends_with("ucinewgame \nisready \nposition startpos moves e2e4 e7e5 g1f3"),
        "{heard}"
    );
    let numbers = Vec::from_iter(go.split_whitespace().filter_map(|word| word.parse::<u32>().ok()));
    assert!(matches!(numbers[..], [55_000..=63_000, 20_000..=51_000, 3_000, 3_000]), "{go}");
}

#[test]
fn an_engine_that_fails_is_reported_and_costs_no_game() {
    let user = User::with_suite();
    let table = [
        ("echo 'info depth 1'; echo 'bestmove a2a3 ponder e7e5'", ""),
        ("exit 1", "has crashed"),
        ("echo 'bestmove e2e5'", "`bestmove e2e5`, which is not legal"),
        ("while :; do echo info; sleep 0.01; done", "did not say `bestmove` in time"),
    ];
    for (id, (go, complaint)) in (1..).zip(table) {
        let engine = mock(&user, &format!("engine{id}"), ":", go);
        user.ok(&format!(
            "chess create --side black --clock 1m --opponent {} -s //Dave",
            address("Bob")
        ));
        let bot = user.start(
            "bot",
            &format!("bot chess --games 1 --move-time 10ms --engine {} -s //Bob", engine.display()),
        );
        let game = await_ply(&user, id, 1);
        if complaint.is_empty() {
            assert!(
                game["last_move"] == "a2a3" && user.read("heard").ends_with("go movetime 10\n")
            );
        } else {
            user.ok(&format!("chess move {id} Nf6 -s //Dave"));
            await_ply(&user, id, 3);
            assert_eq!(
                user.read("bot.err").matches(complaint).count(),
                1,
                "{}",
                user.read("bot.err")
            );
        }
        user.ok(&format!("chess resign {id} -s //Dave"));
        bot.finish();
    }
    user.fails("bot chess --engine nowhere -s //Bob", "cannot start the engine nowhere");
}

#[test]
fn an_engine_is_told_no_secret() {
    let user = User::with_suite();
    let engine = user.write("engine", "#!/bin/sh\nexport -p >seen", 0o755);
    let mut bot = user.command(&format!("bot chess --engine {}", engine.display()));
    bot.envs([("INKADE_SURI", "//Bob"), ("INKADE_PASSWORD", "hunter2"), ("TABLES", "syzygy")]);
    assert!(stderr(&bot.output().unwrap()).contains("cannot start the engine"));
    let seen = user.read("seen");
    assert!(
        seen.contains("syzygy") && !seen.contains("//Bob") && !seen.contains("hunter2"),
        "{seen}"
    );
}

/// Has it play Bob's game to its end, with no help from our own search.
fn play_with_stockfish(user: &User) {
    let mut bot = user.command("bot chess --games 1 --engine stockfish -s //Bob");
    user.spawn("bot", bot.env("PATH", std::env::var_os("PATH").unwrap())).finish();
    assert!(!user.read("bot.err").contains("plays the rest"), "{}", user.read("bot.err"));
}

#[test]
#[ignore = "needs Stockfish; run it with scripts/test --tools"]
fn stockfish_wins_an_ending_that_it_could_repeat_into_a_draw() {
    let user = User::with_suite();
    let mut create = user.command("chess create --clock 1m -s //Bob --fen");
    assert!(create.arg("k7/7R/8/2K5/8/8/8/8 w - - 0 1").output().unwrap().status.success());
    user.ok("chess join 1 -s //Dave");
    for (action, name) in
        "Kb6 Kb8 Kb5 Ka8 Kb6 Kb8 Kc6 Ka8".split(' ').zip(["Bob", "Dave"].repeat(4))
    {
        user.ok(&format!("chess move 1 {action} -s //{name}"));
    }
    let _rival = user.start("rival", "bot chess --games 1 -s //Dave");
    play_with_stockfish(&user);
    assert_eq!(user.ok("chess show 1")["ending"], "checkmate");
}

#[test]
#[ignore = "needs Stockfish; run it with scripts/test --tools"]
fn stockfish_plays_a_live_game_of_one_minute_in_time() {
    let house = House::open();
    let user = house.visitor();
    user.ok("chess create --live --clock 1m --increment 0s --bot casual -s //Bob");
    play_with_stockfish(&user);
    let end = user.ok("chess show 1");
    assert!(end["ending"] == "checkmate" && end["winner"] == "white", "{end}");
}
