//! `inkade bot`, and the bot of the docs.

use crate::node::user::{address, eventually, stderr, User};
use inkade_e2e::program;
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
