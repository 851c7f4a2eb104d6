//! The client's commands.

use crate::node::user::{address, stderr, units, User};
use inkade_native::chain::TOKEN;
use serde_json::{json, Value};
use std::{fs, os::unix::fs::PermissionsExt};

/// Bob and Charlie make these moves in turn, as their options say who they are.
fn play(user: &User, game: &str, id: u32, moves: &str, who: [&str; 2]) -> Value {
    let turns = moves.split(' ').zip(who.iter().cycle());
    turns
        .map(|(written, who)| user.ok(&format!("{game} move {id} {written} {who}")))
        .last()
        .unwrap()
}

const WALLETS: [&str; 2] = ["-s //Bob", "-s //Charlie"];

#[test]
fn burners_play_chess_for_a_stake_while_the_wallets_sign_nothing() {
    play_chess(&User::with_suite());
}

pub fn play_chess(user: &User) {
    let burners = ["Bob", "Charlie"].map(|name| {
        user.ok(&format!("channel open 200 --allowance 150 --float 0.5 -s //{name}"));
        format!("--wallet {}", address(name))
    });
    let [bob, charlie] = burners.each_ref().map(String::as_str);
    let before = ["Bob", "Charlie"].map(|name| user.balance(name));

    assert_eq!(user.ok(&format!("chess create --stake 100 --min-stake 50.5 {bob}"))["id"], 1);
    assert_eq!(user.ok("chess list")["games"][0]["min_stake"], "50.5");
    user.fails(&format!("chess join 1 {charlie}"), "add --stake 50.5");
    user.fails(&format!("chess join 1 --stake 160 {charlie}"), "cannot draw enough");
    user.ok(&format!("chess join 1 --stake 50.5 {charlie}"));
    assert_eq!(
        user.fails(&format!("chess move 1 e4 {charlie}"), "other side's move")["name"],
        "NotYourTurn"
    );
    user.fails(&format!("chess move 1 e5 {bob}"), "White cannot play e5");
    let end = play(
        user,
        "chess",
        1,
        "e4 e7e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#",
        [bob, charlie],
    );
    assert_eq!(
        json!([end["ending"], end["winner"], end["prize"], end["reported"]]),
        json!(["checkmate", "white", "49.49", true])
    );
    assert_eq!(
        ["Bob", "Charlie"].map(|name| user.balance(name)),
        [before[0] + 14_949 * TOKEN / 100, before[1]]
    );
    assert!(user.text("chess show 1").contains("White won by checkmate. White gains 49.49 UNIT"));

    let pgn = user.text("chess export 1");
    assert!(
        pgn.contains("[Result \"1-0\"]") && pgn.contains("5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5#"),
        "{pgn}"
    );
    fs::write(user.folder.path().join("game.pgn"), pgn).unwrap();
    assert_eq!(user.ok("replay game.pgn")["fen"], end["fen"]);

    let rank = user.ok(&format!("rank {bob}"));
    assert_eq!(
        json!([rank["points"], rank["rank"], rank["games"]["chess"]["rating"]]),
        json!([2279, "DEGEN", 1216])
    );
    assert_eq!(user.ok("leaderboard")["leaderboard"][1]["wallet"], address("Charlie"));
    assert_eq!(user.ok("badge -s //Bob")["badge"], Value::Null);
    assert_eq!(user.ok("badge mint -s //Bob")["badge"]["rank"], "DEGEN");
    user.fails("badge upgrade -s //Bob", "NothingToUpgrade");
    assert_eq!(user.ok("account -s //Alice")["credit"], "1.01");
    assert_eq!(
        [(); 2].map(|()| user.ok("withdraw -s //Alice")["withdrawn"].clone()),
        ["1.01", "0"]
    );
}

#[test]
fn checkers_is_played_drawn_resigned_and_exported() {
    play_checkers(&User::with_suite());
}

pub fn play_checkers(user: &User) {
    user.ok("checkers create --stake 1 -s //Bob");
    user.ok("checkers join 1 --stake 2 -s //Charlie");
    play(user, "checkers", 1, "11-15 23-18 9-14 18x9 5x14 22-17 12-16 24-19 16x23", WALLETS);
    user.fails("checkers move 1 21-17 -s //Charlie", "cannot get there");
    user.fails("checkers move 1 28-24 -s //Charlie", "it must be");
    user.ok("checkers move 1 27x9 -s //Charlie");
    assert_eq!(user.ok("checkers draw 1 -s //Bob")["draw_offer"], "black");
    let end = user.ok("checkers draw 1 -s //Charlie");
    assert_eq!(json!([end["ending"], end["reported"]]), json!(["agreement", true]));
    assert_eq!(user.ok("checkers report 1 -s //Bob")["reported"], true);

    let pdn = user.text("checkers export 1");
    assert!(pdn.contains("5. 16x23 27x9\n{agreement} *") && !pdn.contains("Round"), "{pdn}");
    fs::write(user.folder.path().join("game.txt"), pdn).unwrap();
    assert_eq!(user.ok("replay game.txt")["fen"], end["fen"]);

    user.ok("checkers create --fen W:WK32:BK1 --side white -s //Bob");
    user.ok("checkers join 2 -s //Charlie");
    play(user, "checkers", 2, "32-28 1-5 28-32 5-1 32-28 1-5 28-32", WALLETS);
    user.fails("checkers claim 2 -s //Charlie", "no draw to claim");
    assert_eq!(user.ok("checkers claim 2 --move 5-1 -s //Charlie")["ending"], "threefold");

    user.ok(&format!("checkers create --opponent {} -s //Bob", address("Charlie")));
    user.fails("checkers join 3 -s //Dave", "NotInvited");
    user.ok("checkers join 3 -s //Charlie");
    assert_eq!(user.ok("checkers resign 3 -s //Bob")["winner"], "white");
    assert_eq!(user.ok("checkers list --mine -s //Charlie")["games"].as_array().unwrap().len(), 3);
}

#[test]
fn a_channel_is_topped_up_limited_and_closed_with_its_seats_and_its_burner() {
    let user = User::with_suite();
    user.ok("channel open 10 --float 2 -s //Bob");
    let keys = || {
        fs::read_dir(user.folder.path().join("home/burners"))
            .unwrap()
            .map(Result::unwrap)
            .collect::<Vec<_>>()
    };
    assert_eq!(keys()[0].metadata().unwrap().permissions().mode() & 0o777, 0o600);
    user.fails("channel open 10 -s //Bob", "AlreadyOpen");
    assert_eq!(user.ok("channel top-up 10 -s //Bob")["channel"]["balance"], "18");
    assert_eq!(user.ok("channel refill 1 -s //Bob")["channel"]["burner_balance"], "3");
    let channel = user.ok("channel limit --allowance 4 -s //Bob")["channel"].clone();
    assert_eq!(channel["allowance_left"], "4");

    // The wallet pays a stake that is over the allowance, and the burner gets the seat only if asked.
    assert_eq!(user.ok("chess create --stake 50 -s //Bob")["white"]["key"], Value::Null);
    assert_eq!(user.ok("chess key 1 -s //Bob")["white"]["key"], channel["burner"]);
    assert_eq!(user.ok("chess key 1 --remove -s //Bob")["white"]["key"], Value::Null);
    user.ok("chess key 1 -s //Bob");
    let before = user.balance("Bob");
    assert_eq!(
        user.ok("channel close --finalized -s //Bob"),
        json!({ "refund": "17", "swept": "3", "stranded": "0", "seats_cleared": 1, "final": true })
    );
    assert!(
        user.balance("Bob").abs_diff(before + 20 * TOKEN) < TOKEN / 4,
        "apart from fees and deposits"
    );
    assert_eq!(
        units(&user.ok(&format!("account {}", channel["burner"].as_str().unwrap()))["balance"]),
        0
    );
    assert!(keys().is_empty());
    assert_eq!(user.ok("chess leave 1 -s //Bob")["ending"], "cancelled");
    assert_eq!(user.ok("channel show -s //Bob")["channel"], Value::Null);
}

#[test]
fn an_owner_changes_settings_listings_and_ownership() {
    let user = User::with_suite();
    let chess = |shown: Value| {
        shown["contracts"]
            .as_array()
            .unwrap()
            .iter()
            .find(|c| c["name"] == "chess")
            .unwrap()
            .clone()
    };
    user.fails("admin game chess --fee 1 -s //Bob", "not the owner");
    user.fails("admin game chess --fee 5.01 -s //Alice", "above 5%");
    let settings =
        chess(user.ok("admin game chess --fee 2.5 --paused true -s //Alice"))["settings"].clone();
    assert_eq!(json!([settings["fee_percent"], settings["paused"]]), json!(["2.5", true]));
    user.fails("chess create -s //Bob", "paused");
    user.ok("admin set-listing checkers retired -s //Alice");
    user.fails("checkers create -s //Bob", "retired");
    assert_eq!(
        user.ok("admin manager --daily-cap 7 -s //Alice")["contracts"][1]["settings"]["daily_cap"],
        7
    );

    user.ok("admin base-uri \u{1b}[2J -s //Alice");
    user.ok("badge mint -s //Bob");
    assert!(!(user.text("admin show") + &user.text("badge -s //Bob")).contains('\u{1b}'));

    user.ok(&format!("admin propose-owner chess {} -s //Alice", address("Bob")));
    assert_eq!(chess(user.ok("admin accept-owner chess -s //Bob"))["owner"], address("Bob"));

    let other = User::with_suite().ok("admin show");
    user.fails(
        &format!(
            "admin list-game {} chess -s //Alice",
            chess(other.clone())["address"].as_str().unwrap()
        ),
        "another manager",
    );
    let manager = other["contracts"][1]["address"].as_str().unwrap();
    user.ok(&format!("admin list-manager {manager} -s //Alice"));
    assert_eq!(User::new().ok(&format!("admin show --manager {manager}")), other);
}

#[test]
fn a_secret_comes_from_a_private_file_or_the_environment_and_is_never_printed() {
    let user = User::with_suite();
    let file = user.folder.path().join("key");
    fs::write(&file, "\u{feff}//Bob\r\n").unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o644)).unwrap();
    user.fails("rank --key-file key", "chmod 600");
    fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
    assert_eq!(user.ok("rank --key-file key")["wallet"], address("Bob"));

    let with_secret =
        |arguments, secret| user.command(arguments).env("INKADE_SURI", secret).output().unwrap();
    assert!(
        String::from_utf8_lossy(&with_secret("rank", "//Dave").stdout).contains(&address("Dave"))
    );
    for arguments in ["rank", "rank --json", "rank --help"] {
        let output = with_secret(arguments, "hunter2 is not a phrase");
        assert!(!(stderr(&output) + &String::from_utf8_lossy(&output.stdout)).contains("hunter2"));
    }
    user.fails("chess create -s //Nobody", "cannot afford");
    user.fails("chess create --stake 1,5 -s //Bob", "not an amount");
}

#[test]
fn a_deployment_file_that_cannot_be_used_is_left_alone() {
    let user = User::new();
    user.fails("leaderboard", "run `inkade deploy`");
    let table = [
        ("{\"version\": 1, \"genesis\": \"0x00\", \"contracts\": {}}", "another chain"),
        ("{\"version\": 2}", "format version 2"),
        ("{\"version\": 1", "damaged"),
        ("{}", "no version"),
    ];
    for (text, cause) in table {
        let path = user.folder.path().join("inkade.json");
        fs::write(&path, text).unwrap();
        user.fails(&user.deployment(), cause);
        assert_eq!(fs::read_to_string(path).unwrap(), text);
    }
}

#[test]
fn a_key_file_with_a_second_line_is_refused_and_its_old_account_can_be_reached() {
    let user = User::with_suite();
    let write = |text: &str| user.write("key", text, 0o600);
    write("\r\n//Bob\r\n\r\n");
    assert_eq!(user.ok("account --key-file key")["wallet"], address("Bob"));

    let text = "//Bob\n\nmy dealer";
    write(text);
    let error = user.fails("account --key-file key", "but line 3 has more")["error"].to_string();
    let output = user.command("account --json").env("INKADE_SURI", text).output().unwrap();
    let old: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(
        error.contains(old["wallet"].as_str().unwrap()) && error.contains("INKADE_SURI"),
        "{error}"
    );
    assert!(!error.contains("dealer"), "{error}");
}
