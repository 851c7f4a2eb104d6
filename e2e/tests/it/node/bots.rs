//! `inkade bot`, and the bot of the docs.

use crate::node::user::{address, eventually, stderr, User};
use inkade_e2e::{own_node, program};
use serde_json::json;
use std::process::Command;

#[test]
fn a_bot_stakes_nothing_unless_told_and_never_more_than_its_limits() {
    let user = User::with_suite();
    for stake in [5, 2, 2, 0] {
        user.ok(&format!("checkers create --stake {stake} -s //Dave"));
    }
    let await_seat = |id| {
        eventually(|| {
            Some(user.ok(&format!("checkers show {id}")))
                .filter(|game| game["status"] == "playing")
                .ok_or(id)
        })
    };
    let bot = user.start("free", "bot checkers --games 1 -s //Bob");
    await_seat(4);
    user.ok("checkers resign 4 -s //Dave");
    bot.finish();
    assert_eq!(user.read("free.out"), "Game 4 of checkers: won, resignation\n");

    let _bot = user
        .start("staked", "bot checkers --max-stake 3 --total-stake 3 --tables 5 --open 1 -s //Bob");
    await_seat(2);
    user.await_text("staked.err", "game 5 of checkers, for 1 UNIT");
    user.await_text("staked.err", "--total-stake");
    let open = user.ok("checkers list")["games"].take();
    assert_eq!(Vec::from_iter(open.as_array().unwrap().iter().map(|game| &game["id"])), [5, 3, 1]);
    assert_eq!(user.fails("bot chess --open 1 -s //Bob", "--max-stake")["code"], "usage");
}

#[test]
fn an_engine_plays_and_one_that_fails_is_reported_and_costs_no_game() {
    let node = own_node();
    let user = User::on(node.url()).deployed();
    let table = [
        ("echo 'info depth 1'; echo 'bestmove a2a3 ponder e7e5'", ""),
        ("read -r _", "did not say `bestmove` in time"),
        ("exit 1", "has crashed"),
        ("echo 'bestmove e2e5'", "`bestmove e2e5`, which is not legal"),
        ("while :; do echo info; done", "did not say `bestmove` in time"),
    ];
    for (id, (go, complaint)) in (1..).zip(table) {
        let script = format!(
            "#!/bin/sh\nwhile read -r word _; do case $word in\nuci) echo uciok;;\nisready) echo readyok;;\ngo) {go};;\nesac; done"
        );
        let engine = user.write(&format!("engine{id}"), &script, 0o755);
        user.ok(&format!(
            "chess create --side black --clock 1m --opponent {} -s //Dave",
            address("Bob")
        ));
        let bot = user.start(
            "bot",
            &format!("bot chess --games 1 --move-time 10ms --engine {} -s //Bob", engine.display()),
        );
        let await_ply = |plies| {
            eventually(|| {
                Some(user.ok(&format!("chess show {id}")))
                    .filter(|game| game["plies"] == plies)
                    .ok_or(user.read("bot.err"))
            })
        };
        let game = await_ply(1);
        if complaint.is_empty() {
            assert_eq!(game["last_move"], "a2a3");
        } else {
            user.ok(&format!("chess move {id} Nf6 -s //Dave"));
            await_ply(3);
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

#[test]
fn the_checkers_bot_of_the_docs_finishes_a_game() {
    let root = concat!(env!("CARGO_MANIFEST_DIR"), "/..");
    let path = format!("{root}/scripts/examples/checkers-bot.sh");
    let script = std::fs::read_to_string(&path).unwrap();
    let docs = std::fs::read_to_string(format!("{root}/docs/bots.md")).unwrap();
    assert!(script.lines().count() < 30 && docs.contains(&script));

    let user = User::with_suite();
    user.ok("checkers create --fen B:W21,22,23,24:B9,10,11 -s //Bob");
    let rival = user.start("rival", "bot checkers --games 1 -s //Dave");
    let folder = program("inkade").with_file_name("");
    let mut bot = Command::new(path);
    bot.arg("1")
        .current_dir(&user.folder)
        .envs(user.command("").get_envs().map(|(name, value)| (name, value.unwrap())));
    let search = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    let output = bot.env("INKADE_SURI", "//Bob").env("PATH", search).output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    rival.finish();
    let end = user.ok("checkers show 1");
    assert_eq!(json!([end["status"], end["legal"]]), json!(["ended", []]));
    assert_eq!(String::from_utf8(output.stdout).unwrap().trim(), end["ending"]);
}

#[test]
fn a_bot_passes_over_a_game_that_it_might_not_finish() {
    let user = User::with_suite();
    let poor = user.ok("key new poor.key")["address"].take();
    let float = user.ok("doctor")["costs"]["float"].take();
    for amount in [float.as_str().unwrap(), "4"] {
        user.ok(&format!("send {} {amount} -s //Alice", poor.as_str().unwrap()));
    }
    user.ok("channel open 50 --expires-in 1d -s //Bob");
    for terms in
        ["--clock 30d", "--stake 1 --increment 0s", "--stake 4.5", "--stake 1", "--stake 1", ""]
    {
        user.ok(&format!("chess create {terms} -s //Dave"));
    }
    let _poor = user.start("poor", "bot chess --max-stake 5 --key-file poor.key");
    user.await_text("poor.err", "Took a seat in game 4 ");
    for (id, why) in [(1, "--max-clock"), (2, "--min-increment"), (3, "it can spare")] {
        let log = user.read("poor.err");
        let lines = log.lines().filter(|line| line.contains(&format!("Passed over game {id} ")));
        assert!(matches!(Vec::from_iter(lines)[..], [line] if line.contains(why)), "{log}");
    }
    // This one's burner would expire with the stake on the table.
    let _brief =
        user.start("brief", &format!("bot chess --max-stake 5 --wallet {}", address("Bob")));
    user.await_text("brief.err", "Took a seat in game 6 ");
}

#[test]
fn a_bot_gives_up_a_report_that_is_refused() {
    let user = User::with_suite();
    user.ok("chess create -s //Dave");
    user.ok("chess join 1 -s //Bob");
    for (ply, action) in "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d4 exd4".split(' ').enumerate() {
        user.ok(&format!("chess move 1 {action} -s //{}", ["Dave", "Bob"][ply % 2]));
    }
    user.ok("admin set-listing chess revoked -s //Alice");
    let bot = user.start("bot", "bot chess --games 1 -s //Bob");
    user.await_text("bot.err", "bot: on");
    user.says("chess resign 1 -s //Dave", "not reported yet");
    bot.finish();
}

#[test]
fn a_bot_needs_no_increment_in_a_live_game() {
    let house = crate::node::house::House::open();
    let user = house.visitor();
    for way in ["", "--live"] {
        user.ok(&format!("chess create --stake 1 --clock 3m --increment 0s {way} -s //Dave"));
    }
    let _bot = user.start("bot", "bot chess --max-stake 1 -s //Bob");
    user.await_text("bot.err", "Took a seat in game 2 ");
    assert!(user.read("bot.err").contains("game 1 of chess: its increment is less"));
}
