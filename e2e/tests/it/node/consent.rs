//! Money and ownership go only where their holder has agreed.

use crate::node::{
    once::meddler,
    proxy::{self, is_submission, Verdict},
    user::{address, eventually, stderr, units, User},
};
use inkade_core::address::{bytes, parse_address};
use inkade_native::chain::TOKEN;
use serde_json::{json, Value};
use std::{
    convert::identity,
    fs,
    sync::{
        atomic::{AtomicUsize, Ordering},
        Mutex,
    },
};

/// A node at which another command lands just before the transaction with this number.
fn overtaken(user: &User, number: usize, command: &str) -> String {
    let mut other = user.command(command);
    other.env("INKADE_HOME", user.folder.path().join("elsewhere"));
    let (other, count) = (Mutex::new(other), AtomicUsize::new(0));
    let judge = move |request: &Value| {
        if is_submission(request) && count.fetch_add(1, Ordering::Relaxed) + 1 == number {
            let output = other.lock().unwrap().output().unwrap();
            assert!(output.status.success(), "{}", stderr(&output));
        }
        Verdict::Pass
    };
    proxy::to(user.url.clone(), judge, identity)
}

/// What Bob's channel and its burner hold.
fn purse(user: &User) -> [u128; 2] {
    let account = user.ok("account -s //Bob");
    [units(&account["channel"]), units(&account["burner"])]
}

#[test]
fn no_stake_is_drawn_for_a_seat_that_is_refused_and_none_stays_with_the_burner() {
    let user = User::with_suite();
    user.ok("channel open 2000 --allowance 2000 -s //Bob");
    let id = user.ok("chess create --stake 500 -s //Charlie")["id"].take();
    let (join, before) = (format!("chess join {id} --stake 500 -s //Bob"), purse(&user));
    user.ok("admin game chess --paused true -s //Alice");
    user.fails("chess create --stake 500 -s //Bob", "Paused");
    user.fails(&format!("chess join {id} --stake 499 -s //Bob"), "StakeTooLow");
    assert_eq!(purse(&user), before);

    // The first transaction draws the stake, and the second is for the seat.
    let url = overtaken(&user, 2, &format!("chess join {id} --stake 500 -s //Dave"));
    let wallet = user.balance("Bob");
    user.fails(&format!("{join} --url {url}"), "went back to the wallet");
    assert!(purse(&user)[1] <= before[1]);
    assert!(user.balance("Bob") > wallet + 499 * TOKEN);
}

#[test]
fn a_stake_that_a_cut_off_run_has_drawn_comes_back_with_its_retry() {
    let user = User::with_suite();
    user.ok("channel open 2000 --allowance 2000 -s //Bob");
    let id = user.ok("chess create --stake 500 -s //Charlie")["id"].take();
    let join = format!("chess join {id} --stake 500");
    let (url, _sent) = meddler(&user, || Verdict::PassAndDrop);
    assert!(!user
        .command(&format!("{join} -s //Bob --url {url}"))
        .output()
        .unwrap()
        .status
        .success());
    eventually(|| (purse(&user)[1] > 500 * TOKEN).then_some(()).ok_or("it is not drawn"));
    user.ok(&format!("{join} -s //Dave"));
    user.fails(&format!("{join} -s //Bob"), "went back to the wallet");
    assert!(purse(&user)[1] < 10 * TOKEN);
}

#[test]
fn closing_tells_what_it_cannot_reach() {
    let user = User::with_suite();
    user.ok("channel open 20 -s //Bob");
    let [channel, burner] = purse(&user);
    fs::remove_dir_all(user.folder.path().join("home/burners")).unwrap();
    let closed = user.ok("channel close -s //Bob");
    assert_eq!(
        ["refund", "swept", "stranded"].map(|name| units(&closed[name])),
        [channel, 0, burner]
    );
}

#[test]
fn two_changes_of_settings_at_once_both_hold() {
    let user = User::with_suite();
    for (one, other, name, wanted) in [
        (
            "game chess --fee 3",
            "game chess --paused true",
            "chess",
            json!({ "fee_percent": "3", "paused": true }),
        ),
        (
            "manager --daily-cap 77",
            "manager --min-deposit 9",
            "manager",
            json!({ "daily_cap": 77, "min_deposit": "9" }),
        ),
    ] {
        let url = overtaken(&user, 1, &format!("admin {other} -s //Alice"));
        user.ok(&format!("admin {one} -s //Alice --url {url}"));
        let contracts = user.ok("admin show")["contracts"].take();
        let shown = contracts.as_array().unwrap().iter().find(|it| it["name"] == name).unwrap();
        for (setting, value) in wanted.as_object().unwrap() {
            assert_eq!(&shown["settings"][setting], value, "{setting}");
        }
    }
}

#[test]
fn an_address_in_hex_needs_a_yes() {
    let user = User::with_suite();
    let digits = format!("0x{}", hex::encode(bytes(parse_address(&address("Ferdie")).unwrap())));
    let nonce = user.nonce("Alice");
    let commands = [
        format!("send {digits} 5"),
        format!("admin game chess --fee-account {digits}"),
        format!("admin propose-owner chess {digits}"),
        format!("gangwars give 1 {digits}"),
    ];
    for command in &commands {
        let output = user.command(&format!("{command} -s //Alice")).output().unwrap();
        assert!(!output.status.success());
        assert!(stderr(&output).contains(&format!("stand for {}", address("Ferdie"))), "{command}");
    }
    assert_eq!(user.nonce("Alice"), nonce);
    let before = user.balance("Ferdie");
    for command in &commands[..3] {
        user.ok(&format!("{command} --yes -s //Alice"));
    }
    assert_eq!(user.balance("Ferdie"), before + 5 * TOKEN);
}
