//! `inkade tournament`, and the events that a site holds.

use crate::node::{
    club::Club,
    json::check,
    user::{address, eventually, User},
};
use inkade_e2e::rpc;
use inkade_native::chain::TOKEN;
use serde_json::json;

#[test]
fn a_person_and_a_bot_play_one_out_with_no_site() {
    let user = User::with_suite();
    let create = "tournament create checkers --round-robin --entry 10 --starts-in 1h -s //Eve";
    user.fails(&format!("{create} --prizes 70,20"), "must add up to 100%");
    user.fails(&create.replace("checkers", "solitaire"), "solitaire is no duel");
    let made = user.ok(&format!("{create} --prizes 70,30 --title \"Club\x1b[2J\""));
    assert_eq!(json!([made["id"], made["status"]]), json!([1, "open"]));
    assert!(!user.text("tournament show 1").contains('\x1b'));

    user.fails("tournament join 1 -s //Bob", "give --entry 10");
    user.says("tournament join 1 --entry 10 -s //Bob", "anyone can use an engine");
    user.ok("tournament join 1 --entry 10 -s //Charlie");
    assert_eq!(user.ok("tournament leave 1 -s //Charlie")["entered"], 1);
    assert_eq!(user.ok("tournament sponsor 1 30 -s //Eve")["pot"], "40");
    user.fails("bot checkers --tournament 1 -s //Dave", "give --max-stake 10");
    let bot = user.start("bot", "bot checkers --tournament 1 --max-stake 10 -s //Dave");
    let list = || user.ok("tournament list")["tournaments"].take();
    eventually(|| (list()[0]["entered"] == 2).then_some(()).ok_or(user.read("bot.err")));
    check(&list(), "list of [Tournament in a list]");
    let before = user.balance("Dave");

    let usher = user.start("usher", "tournament attend 1 -s //Bob");
    rpc(&user.url, "dev_advanceTime", json!([3_610_000])).unwrap();
    user.await_text("usher.out", "Round 1: you are White in game 1");
    check(&user.ok("tournament show 1"), "[Tournament]");
    user.ok("checkers resign 1 -s //Bob");
    let end = user.ok("tournament advance 1 -s //Eve");
    [usher, bot].into_iter().for_each(|program| program.finish());
    check(&user.ok("tournament show 1"), "[Tournament]");
    let first = &end["standings"][0];
    assert_eq!(
        json!([end["status"], first["wallet"], first["prize"]]),
        json!(["ended", address("Dave"), "34.3"])
    );
    assert!(user.balance("Dave").abs_diff(before + 343 * TOKEN / 10) < TOKEN / 20);

    let games = user.text("tournament export 1");
    assert!(games.contains("[Round \"1.1\"]") && games.contains("[Event \"\\\"Club"), "{games}");
    user.write("event.pdn", &games, 0o644);
    assert_eq!(user.lines("replay event.pdn").len(), 1);
    assert_eq!(user.text("tournament export 1 --trf").matches("\n001 ").count(), 2);
    assert_eq!(list(), json!([]));
}

#[test]
fn a_site_announces_its_weekly_event_once_however_often_it_starts() {
    let mut club = Club::new();
    let web = ["--tournament", "friday 19:00 chess --swiss 5 --entry 10 --title 'Friday blitz'"];
    let refusal =
        club.start_with("", &["--tournament", "friday 19:00 chess --swiss 0"]).unwrap_err();
    assert!(refusal.contains("--tournament"), "{refusal}");
    for _ in 0..2 {
        club.start_with("", &web).unwrap();
        let list = || club.players.ok("tournament list")["tournaments"].take();
        eventually(|| (list()[0]["title"] == "Friday blitz").then_some(()).ok_or("none"));
        club.players.ok("faucet -s //Ann");
    }
    let event = club.players.ok("tournament join 1 --entry 10 -s //Ann");
    assert!(event["referee"].is_string());
    assert_eq!(event["starts_ms"].as_u64().unwrap() % (7 * 86_400_000), 43 * 3_600_000);
    club.players.fails("tournament show 2", "tournament 2");
}
