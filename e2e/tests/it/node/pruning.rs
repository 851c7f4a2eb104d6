//! A node that forgets old blocks, and one whose blocks are slow.

use crate::node::{
    forks::stage,
    house::House,
    once::cut_after_sending,
    user::{address, User},
};
use inkade_node::{Config, Node};
use serde_json::json;
use std::time::Duration;

const KEPT: u32 = 48;

pub fn pruning_node() -> Node {
    Node::start(&Config { port: 0, prune: KEPT.try_into().ok(), ..Config::default() }).unwrap()
}

impl House {
    /// Lets the index read every block, and then has the node forget them all.
    pub fn outlast_pruning(&self) {
        for _ in 0..=KEPT / 8 {
            self.api("accounts?");
            stage(&self.operator, "dev_newBlocks", json!([8]));
        }
    }
}

#[test]
fn with_no_site_the_moves_that_are_left_are_shown_and_the_game_goes_on() {
    let node = pruning_node();
    let user = User::on(node.url()).deployed();
    user.ok("chess create -s //Bob");
    user.ok("chess join 1 -s //Dave");
    user.ok("chess move 1 e4 -s //Bob");
    stage(&user, "dev_newBlocks", json!([KEPT]));
    user.ok("chess move 1 e5 -s //Dave");
    user.fails("chess export 1", "(the last are: e7e5)");
    assert_eq!(user.ok("chess move 1 Nf3 -s //Bob")["plies"], 3);
}

#[test]
fn a_stake_whose_block_was_pruned_before_it_was_seen_blocks_no_later_one() {
    let node = pruning_node();
    let user = User::on(node.url()).deployed();
    cut_after_sending(&user, "chess create --stake 10", "Bob");
    stage(&user, "dev_setFinalityLag", json!([5]));
    assert_eq!(user.ok("checkers create --stake 10 -s //Dave")["final"], false);
    stage(&user, "dev_newBlocks", json!([2 * KEPT]));

    user.ok("checkers create --stake 5 -s //Dave");
    user.ok(&format!("send {} 1 -s //Dave", address("Bob")));
    user.fails("chess create --stake 10 -s //Bob", "may have gone through");
    assert_eq!(user.ok("chess list --mine -s //Bob")["games"].as_array().unwrap().len(), 1);
    user.ok("chess leave 1 -s //Bob");
}

#[test]
fn an_index_that_came_too_late_has_the_results_and_says_what_it_lacks() {
    let mut house = House::prepare(pruning_node());
    house.operator.play_out("chess", 1, "--stake 1");
    stage(&house.operator, "dev_newBlocks", json!([2 * KEPT]));
    house.start("");
    assert!(house.await_note("history", "pruned").contains("archive node"));
    let page = house.api("games?status=ended");
    assert_eq!(json!([page["games"][0]["id"], page["gaps"][0]["pruned"]]), json!([1, true]));
    let export = house.visitor().says("chess export --all", "Game 1 is left out");
    assert_eq!(json!([export["games"], export["missing"][0]["id"]]), json!([0, 1]));
}

#[test]
fn slow_a_duel_is_played_on_twelve_second_blocks() {
    let folder = tempfile::tempdir().unwrap();
    let config = Config { port: 0, state: Some(folder.path().into()), ..Config::default() };
    let mut house = House::prepare(Node::start(&config).unwrap());
    house.start("--key-file house.key");
    house.await_duty("referee", "on");
    house.operator.ok("admin block-allowance chess 15s -s //Alice");
    (house.serve, house.node) = (None, inkade_e2e::own_node());
    let slow =
        Config { block_time: Some(Duration::from_secs(12)), prune: 4.try_into().ok(), ..config };
    house.node = crate::node::user::eventually(|| Node::start(&slow));
    house.operator.url = house.node.url();
    house.start("--key-file house.key");
    house.await_duty("referee", "on");

    let players = [(house.visitor(), "Bob"), (house.visitor(), "Dave")];
    let run = |seat: usize, command: &str| {
        players[seat].0.ok(&format!("chess {command} -s //{}", players[seat].1))
    };
    run(0, "create --live --stake 10 --clock 3m --increment 2s");
    run(1, "join 1 --live --stake 10");
    for (ply, action) in ["f3", "e5", "g4", "Qh4"].iter().enumerate() {
        run(ply % 2, &format!("move 1 {action}"));
    }
    crate::node::user::eventually(|| {
        let shown = house.operator.ok("chess show 1");
        (shown["ending"] == "checkmate").then_some(()).ok_or(shown)
    });
    assert_eq!(run(0, "export 1")["moves"].as_array().unwrap().len(), 4);
    players[0]
        .0
        .says("chess create --clock 3m --increment 2s -s //Bob", "A move can take 36 seconds");
}
