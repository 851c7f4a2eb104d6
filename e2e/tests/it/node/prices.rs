//! Whole games through burners, at the deposits of other chains.

use crate::node::{
    forks::stage,
    user::{address, units, User},
};
use inkade_e2e::own_node;
use serde_json::{json, Value};

const PEOPLE: [&str; 6] = ["Bob", "Charlie", "Dave", "Eve", "Ferdie", "Bob//stash"];

/// The deposits for an item, a byte and an account, and the float that follows from them.
fn play_at(deposits: [&str; 3], float: &str) {
    let node = own_node();
    let user = User::on(node.url());
    stage(&user, "dev_upgradeRuntime", json!([deposits.map(|it| units(&json!(it)).to_string())]));
    let costs = user.ok("doctor")["costs"].take();
    let spent = units(&user.ok(&user.deployment())["spent"]);
    let fees = spent.checked_sub(units(&costs["deploy"])).unwrap();
    assert!(fees < units(&json!("0.5")), "the doctor was {fees} short");

    let burners = PEOPLE.map(|name| {
        let channel = user.ok(&format!("channel open 5000 -s //{name}"))["channel"].take();
        assert_eq!([&channel["burner_balance"], &costs["float"]], [float; 2]);
        format!("--wallet {}", address(name))
    });
    // With no wallet's key at hand, only the burners can sign.
    let by = |seat: usize, command: &str| user.ok(&format!("{command} {}", burners[seat]));
    let ending = |game: Value| json!([game["status"], game["reported"]]);
    let reported = json!(["ended", true]);

    by(0, "chess create --stake 100");
    by(1, "chess join 1 --stake 100");
    let moves = "e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#".split(' ').enumerate();
    let last = moves.map(|(ply, written)| by(ply % 2, &format!("chess move 1 {written}"))).last();
    assert_eq!(ending(last.unwrap()), reported);

    by(0, "rhascau create --stake 10");
    (1..4).for_each(|seat| drop(by(seat, "rhascau join 1 --stake 10")));
    let [.., mut race] = [0, 1, 2].map(|seat| by(seat, "rhascau reveal 1"));
    while let Some(seat) = race["turn"].as_str() {
        race = by(usize::from(seat.as_bytes()[0] - b'A'), "rhascau move 1 --bot");
    }
    assert_eq!(ending(race), reported);

    user.ok("admin attestor -s //Alice");
    user.ok("gangwars create --team-size 3 --crates-for-playing 2 -s //Alice");
    for (seat, name) in PEOPLE.iter().enumerate() {
        let ticket =
            user.text(&format!("gangwars attest 1 {} {} -s //Alice", address(name), 101 + seat));
        user.write("ticket", &ticket, 0o600);
        by(seat, "gangwars join 1 --ticket ticket");
    }
    (0..6).for_each(|seat| drop(by(seat, "gangwars reveal 1")));
    by(5, "gangwars run 1");
    assert_eq!(ending(user.ok("gangwars show 1")), reported);
    assert!(by(5, "gangwars claim 1")["crates"].as_array().unwrap().len() >= 2);
}

#[test]
fn at_the_deposits_of_cere() {
    play_at(["0.15", "0.06", "1"], "200");
}

#[test]
fn at_the_deposits_of_pendulum() {
    play_at(["0.1", "0.000005", "0.001"], "8");
}
