//! `inkade deploy --upgrade`.

use crate::node::{
    arcade::{comes, sit},
    chance, commands,
    once::meddler,
    proxy::Verdict,
    released::with_suite_of,
    user::{address, units, User},
};
use inkade_core::games::Kind;
use inkade_native::chain::TOKEN;
use serde_json::{json, Value};

const UPGRADE: &str = "deploy --upgrade -s //Alice";

/// A contract's owners and settings, for the newest of its name.
fn settings(user: &User, name: &str) -> Value {
    let all = user.ok("admin show")["contracts"].take();
    let mut found = all.as_array().unwrap().iter().find(|it| it["name"] == name).unwrap().clone();
    (found["address"], found["settings"]["games"]) = Default::default();
    found
}

/// Runs the upgrade again and again, cut off after each transaction, and tells how many there were.
fn upgrade_in_pieces(user: &User, command: &str) -> u64 {
    let (url, _sent) = meddler(user, || Verdict::PassAndDrop);
    let before = user.nonce("Alice");
    let mut sent = 0;
    while !user.command(&format!("{command} --url {url}")).output().unwrap().status.success() {
        sent += 1;
        user.await_nonce("Alice", before + sent);
    }
    sent
}

#[test]
fn version_1_is_upgraded_with_games_under_way_and_nothing_is_lost() {
    let user = with_suite_of(|_, bundle| bundle);
    commands::play_chess(&user);
    chance::play_gangwars(&user);
    user.ok("admin game chess --fee 3.5 --lobby 2h -s //Alice");
    let [bob, charlie] = ["Bob", "Charlie"].map(|name| format!("--wallet {}", address(name)));
    for command in [
        format!("chess create --stake 20 {bob}"),
        format!("chess join 2 --stake 20 {charlie}"),
        format!("chess move 2 f3 {bob}"),
        format!("checkers create --stake 5 {bob}"),
        format!("checkers join 1 --stake 5 {charlie}"),
        "checkers create --stake 7 -s //Dave".into(),
    ] {
        user.ok(&command);
    }
    let owned = || {
        let views = ["rank", "badge", "gangwars crates", "channel show", "account"];
        let mut all = Vec::from_iter(views.map(|view| user.ok(&format!("{view} {bob}"))));
        all.extend([user.ok("leaderboard"), user.ok("chess show 2"), settings(&user, "chess")]);
        all
    };
    let (before, old_chess, nonce) = (owned(), user.contract("chess"), user.nonce("Alice"));
    assert!(user.text("doctor").contains("checkers is version 1, chess is version 1"));
    user.fails("deploy --upgrade -s //Bob", &format!("needs the key of {}", address("Alice")));
    let plan = user.ok(&format!("{UPGRADE} --dry-run"))["plan"].take();
    let games = plan.as_array().unwrap().iter().map(|change| change["game"].as_str().unwrap());
    assert_eq!(Vec::from_iter(games), [&Kind::ALL.map(Kind::name)[..], &["tournament"]].concat());
    assert_eq!((user.nonce("Alice"), user.contract("chess")), (nonce, old_chess.clone()));

    // Each is deployed, listed and retires the old, chess gets its settings, and Gangwars
    // its attestor and two listings in the crates. Tournaments are deployed, set up and listed.
    assert_eq!(upgrade_in_pieces(&user, UPGRADE), 22);
    assert_eq!(user.contract("chess"), plan[0]["contract"]);
    assert_eq!(owned(), before);
    assert!(user.text("doctor").contains("every game has today's code"));
    assert_eq!(user.ok(UPGRADE)["plan"], json!([]));

    // New games are the new contract's, and an id means the game that one has under way.
    let new = user.ok(&format!("checkers create --stake 1 {bob}"));
    assert_eq!(json!([new["id"], new["contract"]]), json!([1, user.contract("checkers")]));
    user.fails(&format!("checkers resign 1 {bob}"), "give --edition 2 or --edition 1");
    let mine = user.ok(&format!("checkers list --mine {bob}"))["games"].take();
    assert_eq!(json!([mine[0]["stakes"], mine[1]["stakes"]]), json!([["1"], ["5", "5"]]));
    assert_eq!(user.ok(&format!("checkers move 1 11-15 --edition 1 {bob}"))["plies"], 1);
    assert_eq!(user.ok(&format!("checkers resign 1 {charlie}"))["prize"], "4.9");
    assert_eq!(user.ok(&format!("checkers show 1 {charlie}"))["status"], "open", "the one to join");
    assert_eq!(user.ok("checkers leave 2 -s //Dave")["ending"], "cancelled");

    let mut arcade = sit(&user, "Charlie");
    comes(&mut arcade, "chess #2 (old) your turn");
    comes(arcade.click("chess #2 (old)").press("te5\n"), "White to move");
    user.ok(&format!("chess move 2 g4 {bob}"));
    let balance = user.balance("Charlie");
    let end = user.ok(&format!("chess move 2 Qh4# {charlie}"));
    assert_eq!(json!([end["contract"], end["prize"]]), json!([old_chess, "19.3"]));
    assert_eq!(user.balance("Charlie") - balance, 393 * TOKEN / 10);
    assert_eq!(units(&user.ok("withdraw -s //Alice")["withdrawn"]), 8 * TOKEN / 10);
}

#[test]
fn code_that_is_no_release_is_replaced_only_by_force_and_keeps_its_staff() {
    // A section that only names itself makes other code that does the same.
    let user = with_suite_of(|name, bundle| {
        let mut bundle: Value = serde_json::from_str(&bundle).unwrap();
        if let (Some(Kind::Solitaire | Kind::Gangwars), Value::String(code)) =
            (Kind::named(name), &mut bundle["source"]["wasm"])
        {
            *code += "00020178";
        }
        bundle.to_string()
    });
    let [dave, eve] = ["Dave", "Eve"].map(address);
    for change in [
        format!("dealer {dave}"),
        format!("dealer {eve}"),
        "dealer-price 0.25".into(),
        format!("attestor {eve}"),
        format!("propose-owner gangwars {dave}"),
    ] {
        user.ok(&format!("admin {change} -s //Alice"));
    }
    user.ok("admin accept-owner gangwars -s //Dave");
    let output = user.command("doctor").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("no release of Inkade's: gangwars at"));
    assert_eq!(
        (output.status.code(), user.ok(UPGRADE)["kept"].as_array().unwrap().len()),
        (Some(1), 3)
    );

    let staff = || {
        let [mut cards, battles] = ["solitaire", "gangwars"].map(|name| settings(&user, name));
        cards["settings"]["dealer_accounts"].as_array_mut().unwrap().sort_by_key(Value::to_string);
        [cards, battles]
    };
    let (before, old) = (staff(), user.contract("gangwars"));
    assert_eq!(upgrade_in_pieces(&user, &format!("{UPGRADE} --force")), 13);
    user.ok("admin accept-owner gangwars -s //Dave");
    assert_eq!(staff(), before);
    assert_ne!(user.contract("gangwars"), old);
}
