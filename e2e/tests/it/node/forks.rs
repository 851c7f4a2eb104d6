//! Forks, late finality and runtime upgrades, as `inkade node` stages them.

use crate::node::{
    once::meddler,
    proxy::Verdict,
    user::{address, eventually, User, RECOVERED},
};
use inkade_e2e::{own_node, rpc};
use inkade_native::chain::TOKEN;
use inkade_node::{Config, Node};
use serde_json::{json, Value};
use std::{thread, time::Duration};

const STAKE: &str = "chess create --stake 10 -s //Bob";

pub fn stage(user: &User, method: &str, arguments: Value) -> Value {
    rpc(&user.url, method, arguments).unwrap()
}

/// A suite on a chain whose newest 20 blocks from now on are not final.
fn lagging() -> (Node, User) {
    let node = own_node();
    let user = User::on(node.url()).deployed();
    stage(&user, "dev_setFinalityLag", json!([20]));
    (node, user)
}

/// Does something while a block is made every so often.
fn with_blocks<T: Send>(user: &User, work: impl FnOnce() -> T + Send) -> T {
    thread::scope(|scope| {
        let work = scope.spawn(work);
        while !work.is_finished() {
            thread::sleep(Duration::from_millis(150));
            stage(user, "dev_newBlocks", json!([1]));
        }
        work.join().unwrap()
    })
}

/// The stakes of Bob's games of chess, and what the contract holds in whole tokens.
fn stakes(user: &User) -> (Value, u128) {
    let games = user.ok(&format!("chess list --of {}", address("Bob")))["games"].take();
    let held = user.ok(&format!("account {}", user.contract("chess")))["balance"].take();
    let stakes = games.as_array().unwrap().iter().map(|game| game["stakes"][0].clone());
    (stakes.collect(), crate::node::user::units(&held) / TOKEN)
}

fn newest_transaction(user: &User) -> Value {
    stage(user, "chain_getBlock", json!([]))["block"]["extrinsics"][1].take()
}

#[test]
fn a_stake_and_a_payout_are_shown_as_final_only_once_they_are() {
    let (_node, user) = lagging();
    let finalise = || stage(&user, "dev_newBlocks", json!([20]));
    assert_eq!(user.ok(STAKE)["final"], false);
    user.ok("chess join 1 --stake 10 -s //Dave");
    assert!(user.text("chess show 1").contains("The seats and stakes are not final yet."));
    finalise();
    assert_eq!(user.ok("chess move 1 e4 -s //Bob")["final"], true, "a move moves no money");
    assert!(user.text("chess resign 1 -s //Dave").contains("its payout are not final yet."));
    finalise();
    assert_eq!(user.ok("chess show 1")["final"], true);

    let send = format!("send {} 1 -s //Bob", address("Dave"));
    assert_eq!(user.ok(&send)["final"], false);
    let before = user.nonce("Bob") + 1;
    let error =
        user.fails(&format!("{send} --finalized --timeout 1s"), "not become final within 4s");
    assert_eq!(error["code"], "unconfirmed");
    let sent = with_blocks(&user, || user.says(&format!("{send} --finalized"), RECOVERED));
    assert_eq!((sent["final"].clone(), user.nonce("Bob")), (json!(true), before));
}

#[test]
fn a_dropped_stake_that_comes_back_is_not_placed_again() {
    // This node makes a block only when told to, so a transaction can wait in its pool.
    let block_time = Some(Duration::from_secs(3_600));
    let node = Node::start(&Config { port: 0, block_time, ..Default::default() }).unwrap();
    let user = User::on(node.url());
    with_blocks(&user, || user.ok(&user.deployment()));
    stage(&user, "dev_setFinalityLag", json!([20]));
    let pool = || stage(&user, "author_pendingExtrinsics", json!([]));
    let first = user.start("first", STAKE);
    let transaction = eventually(|| pool().get(0).cloned().ok_or("nothing was sent"));
    stage(&user, "dev_newBlocks", json!([1]));
    first.finish();

    stage(&user, "dev_fork", json!([1]));
    assert_eq!(stakes(&user), (json!([]), 0));
    stage(&user, "author_submitExtrinsic", json!([transaction]));
    let second = user.start("second", STAKE);
    user.await_text("second.err", "A fork has undone a seat for 10 UNIT");
    with_blocks(&user, || second.finish());
    assert_eq!((stakes(&user), pool()), ((json!(["10"]), 10), json!([])));
}

#[test]
fn a_burners_stake_is_placed_once_although_a_fork_drops_its_drawing_too() {
    let (_node, user) = lagging();
    user.ok("channel open 100 -s //Bob");
    stage(&user, "dev_newBlocks", json!([20]));
    let stake = format!("chess create --stake 10 --wallet {}", address("Bob"));
    user.ok(&stake);
    let dropped = newest_transaction(&user);
    stage(&user, "dev_fork", json!([2]));
    with_blocks(&user, || user.says(&stake, "A fork has undone"));
    assert_eq!(
        rpc(&user.url, "author_submitExtrinsic", json!([dropped])).unwrap_err().code(),
        1010
    );
    assert_eq!(stakes(&user), (json!(["10"]), 10));

    // Once it is final, nothing is kept of it.
    stage(&user, "dev_newBlocks", json!([20]));
    stage(&user, "dev_setFinalityLag", json!([0]));
    assert_eq!((user.ok(&stake)["id"].clone(), user.files("unfinal")), (json!(2), Vec::new()));
}

#[test]
fn a_script_that_waits_for_finality_outlasts_a_fork_that_drops_or_moves_its_block() {
    for keep in [false, true] {
        let (_node, user) = lagging();
        // The fork takes the block before the stake's too.
        stage(&user, "dev_newBlocks", json!([1]));
        let script = user.start("script", &format!("{STAKE} --finalized --json"));
        user.await_nonce("Bob", 1);
        thread::sleep(Duration::from_secs(2));
        stage(&user, "dev_fork", json!([2, keep]));
        user.await_nonce("Bob", 1);
        assert_eq!(user.read("script.out"), "");
        with_blocks(&user, || script.finish());
        let game: Value = serde_json::from_str(&user.read("script.out")).unwrap();
        assert_eq!(json!([game["id"], game["final"], user.nonce("Bob")]), json!([1, true, 1]));
        assert_eq!(stakes(&user), (json!(["10"]), 10));
    }
}

#[test]
fn a_stake_is_not_signed_anew_until_the_loss_of_its_nonce_is_final() {
    let (_node, user) = lagging();
    let (url, sent) = meddler(&user, || Verdict::Drop);
    user.fails(&format!("{STAKE} --url {url}"), "may still be included");
    user.ok("badge mint -s //Bob");
    user.fails(&format!("{STAKE} --timeout 3s"), "may still be included");
    assert_eq!(stakes(&user), (json!([]), 0));

    // On the other branch the first try has the nonce.
    stage(&user, "dev_fork", json!([1]));
    stage(&user, "author_submitExtrinsic", sent.recv().unwrap());
    user.says(STAKE, RECOVERED);
    assert_eq!(stakes(&user), (json!(["10"]), 10));
}

#[test]
fn a_move_replaces_an_abandoned_one_although_finality_has_stalled() {
    let (_node, user) = lagging();
    user.ok("chess create -s //Bob");
    user.ok("chess join 1 -s //Dave");
    let (url, _sent) = meddler(&user, || Verdict::Drop);
    user.fails(&format!("chess move 1 d4 -s //Bob --url {url}"), "may still be included");
    assert_eq!(user.says("chess move 1 e4 -s //Bob", "It is called off")["plies"], 1);
}

#[test]
fn a_payment_that_a_fork_has_dropped_for_good_is_told_of() {
    let (_node, user) = lagging();
    user.ok(&format!("send {} 5 -s //Bob", address("Dave")));
    stage(&user, "dev_fork", json!([1]));
    stage(&user, "dev_newBlocks", json!([100]));
    user.says(STAKE, &format!("A fork has undone 5 UNIT to {}, for good.", address("Dave")));
}

#[test]
fn a_stake_that_was_signed_before_an_upgrade_is_signed_anew() {
    let node = own_node();
    let user = User::on(node.url()).deployed();
    let (url, _sent) = meddler(&user, || Verdict::Drop);
    user.fails(&format!("{STAKE} --url {url}"), "may still be included");
    stage(&user, "dev_upgradeRuntime", json!([]));
    user.ok(STAKE);
    assert_eq!((stakes(&user), user.nonce("Bob")), ((json!(["10"]), 10), 1));
}

#[test]
fn the_dealer_carries_on_through_forks_and_an_upgrade() {
    let (_node, user) = lagging();
    user.ok(&format!("admin dealer {} -s //Alice", address("Ferdie")));
    let _dealer = user.start("dealer", "dealer -s //Ferdie");
    user.ok("solitaire create -s //Bob");
    let mishaps = [
        ("dev_fork", json!([1, false])),
        ("dev_fork", json!([2, true])),
        ("dev_upgradeRuntime", json!([])),
        ("dev_newBlocks", json!([1])),
    ];
    for (moves, (method, arguments)) in (1..).zip(mishaps) {
        // The command waits for the dealer's answer, so that is the newest block.
        let game = user.ok("solitaire move 1 d -s //Bob");
        assert_eq!(json!([game["phase"], game["moves"]]), json!(["move", moves]));
        stage(&user, method, arguments);
        let now = eventually(|| {
            Some(user.ok("solitaire show 1")).filter(|it| it["phase"] == "move").ok_or(())
        });
        assert_eq!(now["deck"], game["deck"], "the same card is turned");
    }
    let events = user.lines("watch solitaire 1 --from 0 --to 19");
    assert_eq!(events[0]["event"], "Created", "a block of the old runtime is still read");
}

#[test]
fn a_bot_opens_its_table_again_once_a_fork_has_undone_it() {
    let (_node, user) = lagging();
    let _bot = user.start("bot", "bot chess --max-stake 10 --total-stake 20 --open 10 -s //Bob");
    user.await_text("bot.err", "game 1 of chess");
    stage(&user, "dev_fork", json!([1]));
    let seats = || user.read("bot.err").matches("game 1 of chess").count();
    with_blocks(&user, || eventually(|| (seats() == 2).then_some(()).ok_or(user.read("bot.err"))));
    assert_eq!(stakes(&user), (json!(["10"]), 10));
}
