//! What commands tell a player or an operator, so that neither is left to guess.

use crate::node::{
    once::cut_after_sending,
    user::{address, stderr, User, RECOVERED},
};
use serde_json::json;
use std::{
    fs::File,
    io::Write,
    os::{fd::FromRawFd, unix::fs::PermissionsExt},
    ptr::null_mut,
};

/// Runs a command at a terminal at which this has been typed, and tells whether it succeeded.
fn at_a_terminal(user: &User, command: &str, typed: &str) -> bool {
    let mut ends = [0; 2];
    // SAFETY: the pointers are valid, and the two new descriptors have no other owner.
    let [mut keyboard, line] = unsafe {
        assert_eq!(
            libc::openpty(&mut ends[0], &mut ends[1], null_mut(), null_mut(), null_mut()),
            0
        );
        ends.map(|end| File::from_raw_fd(end))
    };
    keyboard.write_all(typed.as_bytes()).unwrap();
    user.command(command)
        .stdin(line.try_clone().unwrap())
        .stderr(line)
        .output()
        .unwrap()
        .status
        .success()
}

#[test]
fn a_bet_shows_its_odds_and_at_a_terminal_a_lopsided_one_is_asked_about() {
    let user = User::with_suite();
    (0..4).for_each(|_| drop(user.ok("chess create --stake 5 -s //Bob")));
    assert!(!at_a_terminal(&user, "chess join 1 --stake 500 -s //Dave", "\n"));
    assert_eq!(user.ok("chess show 1")["status"], "open");
    assert!(at_a_terminal(&user, "chess join 1 --stake 500 -s //Dave", "y\n"));
    assert!(at_a_terminal(&user, "chess join 2 --stake 10 -s //Dave", "n\n"));
    assert!(at_a_terminal(&user, "chess join 3 --stake 500 --yes -s //Dave", "n\n"));
    user.says("chess join 4 --stake 500 -s //Dave", "You risk 500 UNIT to win 4.9 UNIT.");
}

#[test]
fn a_key_is_made_shown_and_funded_once() {
    let user = User::with_suite();
    let made = user.ok("key new dealer.key");
    let file = user.folder.path().join("dealer.key");
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert_eq!(user.fails("key new dealer.key", "exists")["code"], "file");
    assert_eq!(user.ok("key show --key-file dealer.key"), made);
    let dealer = made["address"].as_str().unwrap();

    let running = user.start("dealer", "dealer --key-file dealer.key");
    user.await_text("dealer.err", &format!("no money for fees; send some to {dealer}"));
    cut_after_sending(&user, &format!("send {dealer} 5"), "Bob");
    assert_eq!(user.says(&format!("send {dealer} 5.0 -s //Bob"), RECOVERED)["balance"], "5");
    user.await_text("dealer.err", "admin dealer");
    drop(running);
    assert_eq!(user.read("dealer.err").matches("no money").count(), 1);

    user.fails(&format!("send {} 1 -s //Bob", user.contract("chess")), "is a contract");
    user.fails(&format!("send {} 6 --key-file dealer.key", address("Bob")), "cannot afford");
}

#[test]
fn admin_names_the_dealers_and_tells_only_what_changed() {
    let user = User::with_suite();
    user.ok("solitaire create --casual -s //Bob");
    user.ok(&format!("admin dealer {} -s //Alice", address("Eve")));
    let change = user.text(&format!("admin dealer {} --finalized -s //Alice", address("Dave")));
    assert!(change.lines().count() == 4 && change.contains(&address("Dave")), "{change}");
    let all = user.text("admin show");
    assert!(all.contains(&address("Dave")) && all.contains(&address("Eve")), "{all}");
    assert_eq!(
        user.text("admin game chess --fee 2 --finalized -s //Alice"),
        "Done. It was so already.\n"
    );
    user.says("gangwars create -s //Alice", "There is no attestor");
    user.ok("gangwars create --casual --classic -s //Bob");
    let list = user.text("gangwars list");
    assert!(
        list.contains("ranked, by ticket  0 of 10 seats") && list.contains("0 of 6 seats"),
        "{list}"
    );
    user.fails("gangwars join 1 -s //Bob", "needs --ticket, or a site");
    assert!(user.text("gangwars list --limit 1").contains("There are more"));
    assert_eq!(
        [1, 2].map(|limit| user.ok(&format!("gangwars list --limit {limit}"))["more"].take()),
        [true, false]
    );

    user.ok("channel open 10 --float 2 -s //Bob");
    let account = user.ok("account -s //Bob");
    assert_eq!(json!([account["channel"], account["burner"]]), json!(["8", "2"]));
    user.ok("channel close -s //Bob");
}

#[test]
fn a_path_cannot_steer_the_terminal() {
    let user = User::new();
    let path = "a\x1b]0;b\x07";
    for command in [
        format!("key new {path}"),
        format!("key new {path}"),
        format!("replay {path}x"),
        format!("chess show {path}"),
    ] {
        let output = user.command(&command).env("CLICOLOR_FORCE", "1").output().unwrap();
        let text = stderr(&output) + &String::from_utf8_lossy(&output.stdout);
        assert!(!text.is_empty() && !text.contains(['\x1b', '\x07']), "{text:?}");
    }
}
