//! Suites with fewer games than ours, and with others.

use crate::node::{
    arcade::{comes, sit},
    house::{House, KEYS},
    user::{eventually, User},
};
use inkade_core::{address::parse_address, contracts::manager};
use inkade_e2e::{own_node, rpc};
use inkade_native::{
    bundle,
    chain::{Client, Node, Signer},
};
use serde_json::{json, Value};
use std::time::Duration;

fn names(deployed: &Value) -> Vec<&str> {
    deployed["contracts"].as_object().unwrap().keys().map(String::as_str).collect()
}

#[test]
fn a_suite_of_chess_alone_is_sound_and_gains_games_only_when_asked() {
    let mut house = House::prepare_with(own_node(), "--only chess");
    house.start(KEYS);
    house.await_health();
    let user = &house.operator;
    assert_eq!(
        names(&user.ok("deploy -s //Alice")),
        ["chess", "manager", "rank-registry", "tournament"]
    );
    assert!(user.text("doctor").contains("every game has today's code"));
    assert_eq!(user.ok("deploy --upgrade -s //Alice")["plan"], json!([]));
    user.fails("checkers create -s //Bob", "deploy --only checkers");
    comes(sit(user, "Bob").press("4"), "lists no solitaire");
    house.visitor().ok("chess create --bot beginner -s //Bob");

    assert_eq!(names(&user.ok("deploy --only solitaire --house house.key -s //Alice")).len(), 5);
    house.await_duty("dealer", "on");
}

#[test]
fn a_listed_duel_is_played_by_its_name_and_in_a_tournament() {
    let user = User::with_suite();
    user.write("game.contract", bundle::CHECKERS.0, 0o644);
    user.write("crates.contract", bundle::CRATES.0, 0o644);
    let nonce = user.nonce("Alice");
    for (arguments, cause) in [
        ("--game inkade.json", "it has no code"),
        ("--game crates.contract", "no constructor that takes only the manager"),
        ("--game game.contract", "one of Inkade's own"),
        ("--game game.contract --name Draughts!", "1 to 24 of a-z"),
    ] {
        user.fails(&format!("deploy {arguments} -s //Alice"), cause);
    }
    user.fails("deploy --game game.contract --name draughts -s //Bob", "nothing was paid");
    assert_eq!(user.nonce("Alice"), nonce);
    let added = [(); 2]
        .map(|()| user.ok("deploy --game game.contract --name draughts -s //Alice")["game"].take());
    assert_eq!((&added[0], &added[0]["rated"]), (&added[1], &json!(true)));

    user.fails("nim create -s //Bob", "no game called nim");
    user.fails("draughts create --live -s //Bob", "only its contract knows the rules");
    user.ok("draughts create --stake 10 --side black -s //Bob");
    assert_eq!(user.ok("duel draughts list")["games"][0]["min_stake"], "10");
    user.ok("draughts join 1 --stake 10 -s //Dave");
    user.fails("draughts move 1 11-20 -s //Bob", "Move(");
    assert_eq!(user.ok("draughts move 1 11-15 -s //Bob")["game"], "draughts");
    assert_eq!(user.ok("draughts resign 1 -s //Dave")["prize"], "9.8");

    user.ok("tournament create draughts --round-robin --starts-in 1h -s //Eve");
    let _ushers = ["Bob", "Dave"].map(|name| {
        user.ok(&format!("tournament join 1 -s //{name}"));
        user.start(name, &format!("tournament attend 1 -s //{name}"))
    });
    rpc(&user.url, "dev_advanceTime", json!([3_610_000])).unwrap();
    user.await_text("Dave.out", "inkade draughts move 2");
    user.ok("draughts resign 2 -s //Bob");
    eventually(|| {
        (user.ok("tournament advance 1 -s //Eve")["status"] == "ended")
            .then_some(())
            .ok_or("it goes on")
    });
}

#[test]
fn a_listed_contract_that_is_no_game_spoils_no_other_command() {
    let user = User::with_suite();
    let [lists, junk] =
        ["manager", "lootcrate"].map(|name| parse_address(&user.contract(name)).unwrap());
    let mut node = Node::connect(&user.url, Duration::from_secs(60)).unwrap();
    node.send(
        &Signer::from_suri("//Alice").unwrap(),
        manager(lists).list_game(junk, "junk".into(), true),
    )
    .unwrap();
    user.fails("junk list", "does not answer as a duel does");
    user.fails("tournament create junk --swiss 3 -s //Bob", "NotADuel");
    for command in [
        "account -s //Bob",
        "doctor",
        "channel open 5 -s //Bob",
        "channel close -s //Bob",
        "chess list",
    ] {
        user.ok(command);
    }
    assert!(user.text("admin show").contains("does not answer as a game does"));
}
