//! Nodes that are down, cut off, slow or closed, and programs that are killed.

use crate::node::{
    proxy::{self, is_submission, Verdict},
    user::{units, User},
};
use serde_json::{json, Value};
use std::{convert::identity, net::TcpListener, process::Stdio, sync::mpsc, time::Duration};

/// A node that does this with transactions, and is otherwise sound.
fn on_submission(verdict: impl Fn() -> Verdict + Send + Sync + 'static) -> String {
    proxy::start(
        move |request| if is_submission(request) { verdict() } else { Verdict::Pass },
        identity,
    )
}

fn games(user: &User) -> usize {
    user.ok("chess list --mine -s //Bob")["games"].as_array().unwrap().len()
}

#[test]
fn a_deployment_killed_after_each_transaction_sends_each_once() {
    let user = User::new();
    let (sent, submissions) = mpsc::channel();
    let url = on_submission(move || {
        sent.send(()).unwrap();
        Verdict::PassAndDrop
    });
    // The registry, the manager and the crates, two listings among them, and each game and the tournaments with their own.
    let steps = 7 + 2 * inkade_core::games::Kind::ALL.len();
    let before = user.nonce("Alice");
    for step in 0..steps as u64 {
        let mut child = user
            .command(&user.deployment())
            .env("INKADE_URL", &url)
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        submissions.recv_timeout(Duration::from_secs(60)).unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        user.await_nonce("Alice", before + step + 1);
    }
    let first = user.ok(&user.deployment());
    assert_eq!(units(&first["spent"]), 0, "nothing was left to do");

    // Even the loss of the file deploys nothing twice.
    std::fs::remove_file(user.folder.path().join("inkade.json")).unwrap();
    assert_eq!(user.ok(&user.deployment()), first);
    user.ok("chess create -s //Bob");
}

#[test]
fn a_retry_after_a_dropped_connection_neither_stakes_nor_moves_twice() {
    let user = User::with_suite();
    let url = on_submission(|| Verdict::PassAndDrop);
    let cut_off = |command: &str| {
        assert_eq!(
            user.fails(&format!("{command} --url {url}"), "may still be included")["name"],
            "Unconfirmed"
        );
    };
    let create = "chess create --stake 5 -s //Bob";
    cut_off(create);
    assert_eq!((user.ok(create)["id"].clone(), games(&user)), (json!(1), 1));
    assert_eq!(user.ok(create)["id"], 2, "once the outcome is known, the command is a new one");

    // The retry of a move is recognised even after the opponent has answered it.
    user.ok("chess join 1 --stake 5 -s //Charlie");
    cut_off("chess move 1 e4 -s //Bob");
    std::thread::sleep(Duration::from_secs(2));
    user.ok("chess move 1 e5 -s //Charlie");
    assert_eq!(user.ok("chess move 1 e4 -s //Bob")["plies"], 2);
}

#[test]
fn a_transaction_left_pending_ends_in_time_and_is_sent_once() {
    let user = User::with_suite();
    let url = on_submission(|| Verdict::Answer(json!({ "result": format!("0x{:064}", 0) })));
    let create = "chess create --stake 5 -s //Bob";
    for _ in 0..2 {
        user.fails(
            &format!("{create} --url {url} --timeout 4s"),
            "no block has included it within 4s",
        );
    }
    assert_eq!(games(&user), 0);
    user.ok(create);
    assert_eq!(games(&user), 1);

    // Here another transaction takes the lost one's nonce, so the retry signs anew.
    user.fails(&format!("{create} --url {url} --timeout 4s"), "may still be included");
    user.ok("chess leave 1 -s //Bob");
    assert_eq!((user.ok(create)["id"].clone(), games(&user)), (json!(2), 2));
}

#[test]
fn a_node_that_is_down_or_silent_is_named() {
    let user = User::new();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("ws://{}", listener.local_addr().unwrap());
    user.fails(
        &format!("leaderboard --url {url} --timeout 1s"),
        &format!("{url} did not answer within 1s"),
    );
    drop(listener);
    user.fails(&format!("leaderboard --url {url}"), &format!("cannot reach a node at {url}"));
    user.fails("leaderboard --url 127.0.0.1", "begins with ws://");
}

#[test]
fn deploying_is_refused_without_the_pallet_or_the_right_to_upload() {
    let user = User::new();
    let renamed = proxy::start(
        |_| Verdict::Pass,
        |text| text.replace(&hex::encode("\x24Contracts"), &hex::encode("\x24Contractz")),
    );
    user.fails(&format!("{} --url {renamed}", user.deployment()), "no contracts pallet");

    // No weight, no deposit and no message, then the error `BadOrigin`.
    let bad_origin = format!("0x00000000 01{:032} 00 0102", 0).replace(' ', "");
    let judge = move |request: &Value| match request["params"][0].as_str() {
        Some("ContractsApi_instantiate") => Verdict::Answer(json!({ "result": bad_origin })),
        _ => Verdict::Pass,
    };
    let error = json!({ "code": 1010, "message": "Invalid Transaction", "data": "Transaction call is not expected" });
    for url in [
        proxy::start(judge, identity),
        on_submission(move || Verdict::Answer(json!({ "error": error }))),
    ] {
        user.fails(&format!("{} --url {url}", user.deployment()), "forbids uploading contracts");
    }
    assert!(!user.folder.path().join("inkade.json").exists());
}
