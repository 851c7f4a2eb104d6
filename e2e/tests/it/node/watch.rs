//! `inkade watch`.

use crate::node::user::{address, User};
use inkade_e2e::{own_node, rpc};
use serde_json::{json, Value};

#[test]
fn events_come_in_order_from_any_block_and_as_they_happen() {
    let node = own_node();
    let user = User::on(node.url()).deployed();
    user.ok("chess create --stake 1.5 -s //Bob");
    let _watch = user.start("live", "watch chess 2 --from 0 --json");
    user.ok("checkers create -s //Bob");
    user.ok("chess create --stake 10 -s //Bob");
    user.ok("chess join 2 --stake 10 -s //Dave");
    for (ply, action) in "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d4 exd4".split(' ').enumerate() {
        user.ok(&format!("chess move 2 {action} -s //{}", ["Bob", "Dave"][ply % 2]));
    }
    user.ok("chess resign 2 -s //Dave");
    user.await_text("live.out", "\"rating\": 1184");
    let live = Vec::from_iter(
        user.read("live.out").lines().map(|line| serde_json::from_str::<Value>(line).unwrap()),
    );
    let mut names = Vec::from_iter(live.iter().map(|line| line["event"].as_str().unwrap()));
    names.dedup();
    assert_eq!(names, ["Created", "Joined", "Played", "Ended", "Paid", "Awarded"]);
    assert_eq!(
        live[1]["fields"],
        json!({ "id": 2, "wallet": address("Bob"), "seat": 0, "stake": "10" })
    );
    assert_eq!(
        json!([live[3]["game"], live[3]["id"], live[3]["fields"]["action"]]),
        json!(["chess", 2, "e2e4"])
    );
    assert_eq!(live[13]["fields"]["end"]["reason"], "resignation");

    let last = &live.last().unwrap()["block"];
    assert_eq!(
        user.lines(&format!("watch chess 2 --from {} --to {last}", live[3]["block"])),
        live[3..]
    );
    let all = user.lines(&format!("watch --from 0 --to {last}"));
    assert!(all.iter().all(|line| line["event"] != "Unknown"));
    for source in ["manager", "rank-registry", "lootcrate", "checkers"] {
        assert!(all.iter().any(|line| line["source"] == source), "{source}");
    }
    assert!(user
        .text(&format!("watch chess --from 0 --to {last}"))
        .contains("chess 1         Joined wallet="));
}

#[test]
fn a_fork_is_told() {
    let node = own_node();
    let user = User::on(node.url()).deployed();
    rpc(&user.url, "dev_setFinalityLag", json!([5])).unwrap();
    let _watch = user.start("live", "watch chess --from 0");
    user.ok("chess create -s //Bob");
    user.await_text("live.out", "Joined");
    rpc(&user.url, "dev_fork", json!([1])).unwrap();
    user.await_text("live.out", "A fork has replaced this block");
}
