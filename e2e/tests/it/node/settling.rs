//! Earlier transactions whose outcome is hard to learn, or whose key is gone.

use crate::node::{
    once::{cut_after_sending, meddler},
    proxy::{self, is_submission, Verdict},
    user::{address, User, RECOVERED},
};
use inkade_e2e::{own_node, rpc};
use serde_json::{json, Value};
use std::{convert::identity, fs, os::unix::fs::PermissionsExt};

#[test]
fn a_top_up_is_still_known_after_another() {
    let user = User::with_suite();
    user.ok("channel open 10 --float 1 -s //Bob");
    cut_after_sending(&user, "channel top-up 10", "Bob");
    user.fails("channel top-up 12 -s //Bob", "went through");
    user.ok("channel top-up 12 -s //Bob");
    assert_eq!(user.says("channel top-up 10 -s //Bob", RECOVERED)["channel"]["balance"], "31");
}

#[test]
fn the_refusal_of_a_node_that_is_behind_settles_nothing() {
    let user = User::with_suite();
    let old = rpc(&user.url, "chain_getHeader", json!([])).unwrap();
    user.ok("checkers create -s //Dave");
    cut_after_sending(&user, "chess create --stake 10", "Bob");
    let error = json!({ "code": 1010, "message": "Invalid Transaction", "data": "Transaction has a bad signature" });
    let judge = move |request: &Value| match request["method"].as_str() {
        _ if is_submission(request) => Verdict::Answer(json!({ "error": error })),
        Some(method) if method.starts_with("chain_subscribe") => {
            Verdict::Answer(json!({ "result": method }))
        }
        Some("chain_getHeader") => Verdict::Answer(json!({ "result": old })),
        _ => Verdict::Pass,
    };
    let behind = proxy::start(judge, identity);
    let create = "chess create --stake 10 -s //Bob";
    user.fails(&format!("{create} --url {behind} --timeout 5s"), "may still be included");
    assert_eq!(user.says(create, RECOVERED)["id"], 1);
}

#[test]
fn a_node_without_old_blocks_says_so_once() {
    // It has pruned their bodies, or has synced without them.
    for lacking in ["chain_getBlock", "chain_getBlockHash"] {
        let user = User::with_suite();
        cut_after_sending(&user, "chess create --stake 10", "Bob");
        // The newest blocks' hashes come with their announcements.
        user.ok("checkers create -s //Dave");
        user.ok("checkers join 1 -s //Eve");
        let judge = move |request: &Value| match request["method"] == lacking
            && request["params"][0] != 0
        {
            true => Verdict::Answer(json!({ "result": null })),
            false => Verdict::Pass,
        };
        let pruned = proxy::start(judge, identity);
        user.fails(
            &format!("chess create --stake 10 -s //Bob --url {pruned}"),
            "may have gone through",
        );
        assert!(user.files("pending").is_empty());
        assert_eq!(user.ok("chess list --mine -s //Bob")["games"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn a_lost_burner_does_not_stop_the_next_move() {
    let user = User::with_suite();
    user.ok("channel open 100 -s //Bob");
    user.ok("chess create -s //Bob");
    user.ok("chess join 1 -s //Dave");
    let (url, _sent) = meddler(&user, || Verdict::Drop);
    user.fails(&format!("chess move 1 d4 -s //Bob --url {url}"), "may still be included");
    fs::write(user.files("burners").remove(0), "").unwrap();
    assert_eq!(user.says("chess move 1 e4 -s //Bob", "Calling it off needs the key")["plies"], 1);
}

#[test]
fn money_that_reaches_a_closed_burner_is_swept_by_the_next_close() {
    let node = own_node();
    let user = User::on(node.url()).deployed();
    let burner = user.ok("channel open 100 -s //Bob")["channel"]["burner"].take();
    user.ok("channel close -s //Bob");
    rpc(
        &user.url,
        "dev_setBalance",
        json!([burner, (3 * inkade_native::chain::TOKEN).to_string()]),
    )
    .unwrap();
    assert_eq!(user.ok("channel close -s //Bob")["swept"], "3");
    user.fails("channel close -s //Bob", &format!("{} has no channel", address("Bob")));
}

#[test]
fn a_note_needs_no_private_mode() {
    let user = User::with_suite();
    cut_after_sending(&user, "chess create --stake 10", "Bob");
    fs::set_permissions(user.files("pending").remove(0), PermissionsExt::from_mode(0o777)).unwrap();
    assert_eq!(user.says("chess create --stake 10 -s //Bob", RECOVERED)["id"], 1);
}

#[test]
fn a_request_id_that_names_nothing_is_not_passed_over_in_silence() {
    let user = User::with_suite();
    user.says("leaderboard --request-id a", "--request-id was not used");
    user.fails("dealer --request-id a -s //Bob", "cannot take it");
}
