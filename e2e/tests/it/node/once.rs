//! Each command that stakes, moves or ends a game, with its connection cut at each bad moment.

use crate::node::{
    proxy::{self, is_submission, Verdict},
    user::{address, stderr, User, RECOVERED},
};
use inkade_e2e::{own_node, rpc};
use serde_json::{json, Value};
use std::{
    convert::identity,
    fs,
    process::Stdio,
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc,
    },
};

/// What leads up to a command of Bob's, the command, the same in other words, and another in its place.
/// `#` is the game that the first step made, and `wait` lets its deadline pass.
type Scene = [&'static str; 4];

const CHESS: &str = "chess create -s //Bob; chess join # -s //Dave";
const RHASCAU: &str = "rhascau create --casual -s //Bob; rhascau join # -s //Dave; rhascau join # -s //Eve; rhascau join # -s //Ferdie";
const SOLITAIRE: &str = "solitaire create --casual -s //Bob";
const NO_CHANNEL: &str = "?channel close -s //Bob";
const CHANNEL: &str = "?channel open 100 -s //Bob";

/// A node that does this with transactions, and what it was sent.
pub fn meddler(user: &User, verdict: fn() -> Verdict) -> (String, mpsc::Receiver<Value>) {
    let (sender, sent) = mpsc::channel();
    let judge = move |request: &Value| {
        if !is_submission(request) {
            return Verdict::Pass;
        }
        let _ = sender.send(request["params"].clone());
        verdict()
    };
    (proxy::to(user.url.clone(), judge, identity), sent)
}

pub fn cut_after_sending(user: &User, command: &str, name: &str) {
    let before = user.nonce(name);
    let (url, _) = meddler(user, || Verdict::PassAndDrop);
    user.fails(&format!("{command} -s //{name} --url {url}"), "may still be included");
    user.await_nonce(name, before + 1);
}

/// Sets a scene, and gives its three commands.
fn set(user: &User, [steps, commands @ ..]: Scene) -> [String; 3] {
    let mut id = String::new();
    for step in steps.split("; ").filter(|step| !step.is_empty()) {
        match step.strip_prefix('?') {
            _ if step == "wait" => {
                drop(rpc(&user.url, "dev_advanceTime", json!([3 * 86_400_000])).unwrap())
            }
            Some(step) => drop(user.command(step).output().unwrap()),
            None if id.is_empty() => id = user.ok(step)["id"].to_string(),
            None => drop(user.ok(&step.replace('#', &id))),
        }
    }
    commands.map(|command| format!("{} -s //Bob", command.replace('#', &id)))
}

fn an_abandoned_one_is_replaced_and_can_never_land(user: &User, scene: Scene) {
    let [first, _, other] = set(user, scene);
    let (url, sent) = meddler(user, || Verdict::Drop);
    user.fails(&format!("{first} --url {url}"), "may still be included");
    // Whether or not the contract takes the other command, the first is no longer wanted.
    let output = user.command(&other).output().unwrap();
    assert!(stderr(&output).contains("It is called off"), "{other}: {}", stderr(&output));
    let before = user.nonce("Bob");
    let late = rpc(&user.url, "author_submitExtrinsic", sent.recv().unwrap());
    assert_eq!((late.unwrap_err().code(), user.nonce("Bob")), (1010, before), "{first}");
}

fn a_stalled_one_is_told_to_every_run_and_lands_once(user: &User, scene: Scene) {
    let [first, same, other] = set(user, scene);
    let before = user.nonce("Bob");
    let (url, _sent) = meddler(user, || Verdict::PassAndStall);
    let mut stalled = user.command(&format!("{first} --url {url} --timeout 5m")).spawn().unwrap();
    user.await_nonce("Bob", before + 1);
    assert_eq!(user.fails(&other, "went through")["name"], "EarlierLanded");
    user.says(&same, RECOVERED);
    stalled.kill().unwrap();
    stalled.wait().unwrap();
    user.says(&first, RECOVERED);
    assert_eq!(user.nonce("Bob"), before + 1, "{first}");
}

fn a_failure_after_the_block_says_that_it_went_through(user: &User, scene: Scene) {
    let [first, same, _] = set(user, scene);
    let before = user.nonce("Bob");
    let is_sent = AtomicBool::new(false);
    let judge = move |request: &Value| {
        let is_after = is_sent.fetch_or(is_submission(request), Ordering::Relaxed);
        match is_after && request["params"][0] == "ContractsApi_call" {
            true => Verdict::Answer(json!({ "error": { "code": -32_603, "message": "Down" } })),
            false => Verdict::Pass,
        }
    };
    let url = proxy::to(user.url.clone(), judge, identity);
    assert_eq!(
        user.fails(&format!("{first} --url {url}"), "this went through")["name"],
        "Unconfirmed"
    );
    user.says(&same, RECOVERED);
    assert_eq!(user.nonce("Bob"), before + 1, "{first}");
}

fn an_empty_note_is_set_aside_and_named(user: &User, scene: Scene) {
    let [first, ..] = set(user, scene);
    let (url, _) = meddler(user, || Verdict::Drop);
    let before = user.files("pending");
    user.fails(&format!("{first} --url {url}"), "may still be included");
    let note = user.files("pending").into_iter().find(|note| !before.contains(note)).unwrap();
    fs::write(&note, "").unwrap();
    let news = format!("{} was damaged", note.display());
    if ["create", "join", "open", "top-up", "refill"].contains(&first.split(' ').nth(1).unwrap()) {
        user.fails(&first, &news);
        user.ok(&first);
    } else {
        user.says(&first, &news);
    }
    assert!(note.with_extension("1.damaged").exists());
}

fn each_fault(user: &User, scenes: &[Scene]) {
    for scene in scenes {
        an_abandoned_one_is_replaced_and_can_never_land(user, *scene);
        a_stalled_one_is_told_to_every_run_and_lands_once(user, *scene);
        a_failure_after_the_block_says_that_it_went_through(user, *scene);
        an_empty_note_is_set_aside_and_named(user, *scene);
    }
}

#[test]
fn a_new_game_is_made_once() {
    each_fault(
        &User::with_suite(),
        &[
            [
                "",
                "chess create --stake 10",
                "chess create --stake 10.0 --side white",
                "chess create --stake 20",
            ],
            ["", "checkers create", "checkers create --clock 1800s", "checkers create --stake 1"],
            [
                "",
                "rhascau create --stake 10",
                "rhascau create --stake 10.00",
                "rhascau create --stake 1",
            ],
            [
                "",
                "solitaire create --casual",
                "solitaire create --casual",
                "solitaire create --casual --easy",
            ],
            [
                "",
                "gangwars create --casual",
                "gangwars create --casual --team-size 5",
                "gangwars create --casual --classic",
            ],
        ],
    );
}

#[test]
fn a_seat_is_taken_and_left_once() {
    each_fault(
        &User::with_suite(),
        &[
            [
                "chess create -s //Dave",
                "chess join # --stake 1000",
                "chess join # --stake 1000.0",
                "chess join # --stake 10",
            ],
            [
                "rhascau create --stake 1 -s //Dave",
                "rhascau join # --stake 1",
                "rhascau join # --stake 1.0",
                "rhascau join # --stake 2",
            ],
            [
                "gangwars create --casual -s //Dave",
                "gangwars join # --character 4",
                "gangwars join # --character 04",
                "gangwars join # --character 5",
            ],
            [
                "checkers create -s //Bob",
                "checkers leave #",
                "checkers leave 0#",
                "checkers draw #",
            ],
            ["rhascau create -s //Bob", "rhascau leave #", "rhascau leave #", "rhascau resign #"],
            [
                "gangwars create --casual -s //Dave; gangwars join # --character 4 -s //Bob",
                "gangwars leave #",
                "gangwars leave #",
                "gangwars claim #",
            ],
        ],
    );
}

#[test]
fn a_duel_is_played_and_ended_once() {
    each_fault(
        &User::with_suite(),
        &[
            [CHESS, "chess move # e4", "chess move # e2e4", "chess resign #"],
            [CHESS, "chess resign #", "chess resign #", "chess move # e4"],
            [CHESS, "chess draw #", "chess draw #", "chess move # e4"],
            [
                "checkers create -s //Bob; checkers join # -s //Dave",
                "checkers move # 11-15",
                "checkers move # 11:15",
                "checkers move # 9-13",
            ],
        ],
    );
}

#[test]
fn a_race_and_a_deal_are_played_and_ended_once() {
    each_fault(
        &User::with_suite(),
        &[
            [RHASCAU, "rhascau move # --bot", "rhascau move # --bot", "rhascau resign #"],
            [RHASCAU, "rhascau resign #", "rhascau resign #", "rhascau move # --bot"],
            [SOLITAIRE, "solitaire move # d", "solitaire move # D", "solitaire resign #"],
            [SOLITAIRE, "solitaire resign #", "solitaire resign #", "solitaire move # d"],
        ],
    );
}

#[test]
fn a_channel_is_opened_and_funded_once() {
    each_fault(
        &User::with_suite(),
        &[
            [NO_CHANNEL, "channel open 100", "channel open 100 --allowance 100", "channel open 10"],
            [CHANNEL, "channel top-up 10", "channel top-up 10.0", "channel refill 1"],
            [CHANNEL, "channel refill 1", "channel refill 1UNIT", "channel top-up 10"],
            [
                CHANNEL,
                "channel limit --expires-in 1d",
                "channel limit --expires-in 24h",
                "channel limit --allowance 1",
            ],
        ],
    );
}

/// Only our node can let days pass, so this runs there even when the others use the stock node.
#[test]
fn a_timeout_is_claimed_once() {
    let node = own_node();
    let user = User::on(node.url()).deployed();
    user.ok(&format!("admin dealer {} -s //Alice", address("Ferdie")));
    let late_dealer = "solitaire create --timeout 1s -s //Bob; wait";
    let late_racer = "rhascau create --casual -s //Bob; rhascau join # -s //Dave; rhascau join # -s //Eve; rhascau join # -s //Ferdie; wait";
    let absent = "rhascau create --casual -s //Bob; rhascau join # -s //Dave; rhascau join # -s //Eve; rhascau join # -s //Ferdie; wait; rhascau claim # -s //Dave";
    each_fault(
        &user,
        &[
            [
                "chess create -s //Dave; chess join # -s //Bob; wait",
                "chess claim #",
                "chess claim #",
                "chess resign #",
            ],
            [late_racer, "rhascau claim #", "rhascau claim #", "rhascau resign #"],
            [absent, "rhascau back #", "rhascau back #", "rhascau resign #"],
            [late_dealer, "solitaire claim #", "solitaire void #", "solitaire carry-on #"],
            [late_dealer, "solitaire carry-on #", "solitaire carry-on #", "solitaire void #"],
        ],
    );
}

#[test]
fn the_stake_and_the_move_are_those_that_were_asked_for_last() {
    let user = User::with_suite();
    let (url, _sent) = meddler(&user, || Verdict::Drop);
    user.ok("chess create --side black -s //Dave");
    user.fails(&format!("chess join 1 --stake 1000 -s //Bob --url {url}"), "may still be included");
    assert_eq!(user.ok("chess join 1 --stake 10 -s //Bob")["white"]["stake"], "10");
    user.fails(&format!("chess resign 1 -s //Bob --url {url}"), "may still be included");
    let game = user.ok("chess move 1 e4 -s //Bob");
    assert_eq!(json!([game["status"], game["plies"]]), json!(["playing", 1]));
    assert_eq!(user.files("pending"), Vec::<std::path::PathBuf>::new());
}

#[test]
fn a_run_that_times_out_finds_what_a_second_terminal_has_recovered() {
    let user = User::with_suite();
    let create = "chess create --stake 10 -s //Bob";
    let before = user.nonce("Bob");
    let (url, _sent) = meddler(&user, || Verdict::PassAndStall);
    let mut first = user.command(&format!("{create} --url {url} --timeout 15s"));
    let first = first.stderr(Stdio::piped()).spawn().unwrap();
    user.await_nonce("Bob", before + 1);
    assert_eq!(user.says(create, RECOVERED)["id"], 1);
    assert!(stderr(&first.wait_with_output().unwrap()).contains("Run the same command again"));
    assert_eq!(user.says(create, RECOVERED)["id"], 1);
    assert_eq!(user.ok(create)["id"], 2, "once every run has been told, the command is a new one");
}

#[test]
fn what_has_been_undone_is_done_anew() {
    let user = User::with_suite();
    cut_after_sending(&user, "channel open 100 --float 2", "Bob");
    user.says("channel close -s //Bob", "a new channel of 100 UNIT, and that went through");
    assert_eq!(user.ok("channel open 100 --float 2 -s //Bob")["channel"]["balance"], "98");

    for game in ["chess", "rhascau"] {
        let create = format!("{game} create --stake 1");
        cut_after_sending(&user, &create, "Dave");
        user.says(&format!("{game} leave 1 -s //Dave"), "went through as game 1");
        assert_eq!(user.ok(&format!("{create} -s //Dave"))["id"], 2);
    }
}

#[test]
fn a_stake_of_unknown_fate_is_settled_and_told_before_any_other() {
    let user = User::with_suite();
    cut_after_sending(&user, "chess create --stake 10", "Bob");
    user.says(
        "checkers create --stake 1 -s //Bob",
        "a seat for 10 UNIT in a new game of chess, and that went through",
    );
    assert_eq!(user.says("chess create --stake 10 -s //Bob", RECOVERED)["id"], 1);

    let (url, _sent) = meddler(&user, || Verdict::Drop);
    user.fails(&format!("chess create --stake 10 -s //Bob --url {url}"), "may still be included");
    user.fails(
        &format!("checkers create -s //Bob --url {url}"),
        "this was not sent, as a seat for 10 UNIT",
    );
    user.says("channel open 10 -s //Bob", "It is called off");
    assert_eq!(user.ok("chess list --mine -s //Bob")["games"].as_array().unwrap().len(), 1);
}

#[test]
fn a_request_id_is_done_once_and_a_new_one_is_done_again() {
    let user = User::with_suite();
    let create = |id| format!("chess create --stake 10 --request-id {id}");
    cut_after_sending(&user, &create("a"), "Bob");
    let ids = ["b", "a", "a", "b", "../c"]
        .map(|id| user.ok(&format!("{} -s //Bob", create(id)))["id"].take());
    assert_eq!(ids, [2, 1, 1, 2, 3]);
    user.fails(
        "chess create --stake 20 --request-id a -s //Bob",
        "that request id was used for a seat for 10 UNIT",
    );

    user.ok("chess join 1 --stake 10 -s //Dave");
    let play = "chess move 1 Nf3 --request-id d -s //Bob";
    user.ok(play);
    user.ok("chess move 1 e5 -s //Dave");
    assert_eq!(user.says(play, RECOVERED)["plies"], 2);
}
