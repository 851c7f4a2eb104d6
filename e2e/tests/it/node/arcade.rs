//! The arcade on a node, and at a site.

use crate::node::{
    forks::stage,
    house::House,
    user::{address, eventually, User},
};
use inkade::arcade::{Arcade, SIZE};
use inkade_e2e::{own_node, rpc, Sitting};
use serde_json::json;

pub fn sit(user: &User, name: &str) -> Sitting {
    let place = if user.url.starts_with("http") { "--site" } else { "--url" };
    let folder = user.folder.path().display();
    let line = format!(
        "play {place} {} --deployment {folder}/inkade.json --home {folder}/home -s //{name}",
        user.url
    );
    Sitting { arcade: Arcade::on_node(line.split(' ')).unwrap(), size: SIZE }
}

#[track_caller]
pub fn comes(sitting: &mut Sitting, text: &str) {
    eventually(|| {
        Some(sitting.text())
            .filter(|screen| screen.contains(text))
            .ok_or_else(|| sitting.press("~").text())
    });
}

#[test]
fn friends_meet_at_a_reserved_table_and_play_again() {
    let node = own_node();
    let user = User::on(node.url()).deployed();
    let [mut bob, mut dave] = ["Bob", "Dave"].map(|name| sit(&user, name));
    comes(bob.press("1s2.5\nfnobody\n"), "not an address");
    comes(bob.press(&format!("f{}\n", address("Dave"))), "This table is reserved for");
    comes(bob.press("\n"), "Stake 2.5 UNIT on a new game of chess?");
    comes(bob.press("y"), "Your last fee");
    comes(&mut dave, "for you: ");
    comes(dave.click("chess #1").press("j"), "You risk 2.5 UNIT");
    comes(dave.press("y"), "Your last fee");

    comes(&mut bob, "d offer draw");
    comes(bob.press("dy"), "offers a draw");
    comes(&mut dave, "d accept draw");
    comes(dave.press("dy"), "m rematch");
    comes(dave.press("my"), "chess #2");
    comes(&mut bob, "m rematch");
    comes(bob.press("m"), "chess #2");
    bob.press("jy");
    let game = user.ok("chess show 2");
    assert_eq!(
        json!([game["white"]["wallet"], game["black"]["stake"]]),
        json!([address("Dave"), "2.5"])
    );

    rpc(&user.url, "dev_advanceTime", json!([3_600_000])).unwrap();
    comes(bob.press("\x1b"), "time is up");
    comes(bob.press(&format!("2f{}\n\n", address("Dave"))), "l leave");
    comes(bob.press("l"), "m rematch");
    comes(bob.press("m"), "checkers #2");
    assert_eq!(user.ok("checkers show 2")["invited"], json!([address("Dave")]));
    bob.press("\x1b");
    comes(bob.press("c"), "You have no channel");
    comes(bob.press("\n20\ny"), "Channel    19.1 UNIT");
    comes(bob.press("\n5\ny"), "Channel    24.1 UNIT");
    comes(bob.press("xy"), "You have no channel");
    drop(node);
    comes(&mut bob, "Reconnecting");
    assert!(!bob.text().contains("restart"));
}

#[test]
fn at_a_site_there_are_bots_and_ranked_battles() {
    let house = House::open();
    let user = house.visitor();
    let mut bob = sit(&user, "Bob");
    comes(&mut bob, "ranked, 0 in");
    comes(bob.click("gangwars #1").press("j"), "l leave");
    comes(bob.press("\x1b2↑→↑↑→\n"), "casual bot");
    comes(bob.press("t11-15\n"), "1. 11-15");
    eventually(|| Some(user.ok("checkers show 1")).filter(|game| game["plies"] == 2).ok_or(()));
    comes(bob.press("\x1b5→→\n"), "b call bots");
    comes(bob.press("b"), "m again");
}

#[test]
fn a_game_goes_on_through_forks_and_an_upgrade() {
    let node = own_node();
    let user = User::on(node.url()).deployed();
    stage(&user, "dev_setFinalityLag", json!([20]));
    let mut bob = sit(&user, "Bob");
    let book = format!("1s2.5\nf{}\n\ny", address("Dave"));
    comes(bob.press(&book), "chess #1 · not final yet");
    stage(&user, "dev_fork", json!([1, false]));
    comes(&mut bob, "NoSuchGame");
    comes(bob.press("\x1b").press(&book), "l leave");
    assert_eq!(user.nonce("Bob"), 1, "the same transaction has landed again");

    user.ok("chess join 1 --stake 2.5 -s //Dave");
    stage(&user, "dev_fork", json!([2, true]));
    comes(&mut bob, "d offer draw");
    comes(bob.press("te4\n"), "1. e4");
    stage(&user, "dev_upgradeRuntime", json!([]));
    user.ok("chess move 1 e5 -s //Dave");
    comes(&mut bob, "e5");
    comes(bob.press("tNf3\n"), "2. Nf3");
    stage(&user, "dev_newBlocks", json!([20]));
    eventually(|| Some(bob.press("~").text()).filter(|text| !text.contains("not final")).ok_or(()));
}

#[test]
fn a_fast_duel_at_a_site_is_played_live_and_settled() {
    let house = House::open();
    let user = house.visitor();
    user.ok("chess create --live --clock 5m --increment 3s -s //Dave");
    let _guard = user.start("guard", "guard -s //Dave");
    let mut bob = sit(&user, "Bob");
    comes(bob.click("chess #1").press("j"), "x resign");
    user.ok("chess move 1 f3 -s //Dave");
    comes(&mut bob, "1. f3");
    comes(bob.press("te5\n"), "e5");
    eventually(|| Some(user.ok("chess show 1")).filter(|game| game["plies"] == 2).ok_or(()));
    user.ok("chess move 1 g4 -s //Dave");
    comes(&mut bob, "2. g4");
    assert_eq!(["Bob", "Dave"].map(|name| house.operator.nonce(name)), [1, 1]);
    comes(bob.press("tQh4\n"), "m rematch");
    assert_eq!(user.ok("chess show 1")["ending"], "checkmate");
}
