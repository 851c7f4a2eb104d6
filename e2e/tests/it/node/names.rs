//! Names at a site, and how players stand there.

use crate::node::{
    house::{House, KEYS},
    user::{address, eventually, stderr},
};
use inkade_core::{
    address::parse_address,
    names::{Change, Name, Naming},
};
use inkade_native::{chain::Signer, clock};
use serde_json::{json, Value};

/// A request in Bob's name.
fn naming(house: &House, name: &str, time_ms: u64, signer: &str) -> String {
    let change = Change::Take { name: Name::parse(name).unwrap(), bot: false };
    let [manager, bob] =
        [house.operator.contract("manager"), address("Bob")].map(|it| parse_address(&it).unwrap());
    let proof =
        Signer::from_suri(signer).unwrap().prove(bob, &change.message(manager, bob, time_ms));
    serde_json::to_string(&Naming { change, time_ms, proof }).unwrap()
}

#[test]
fn a_name_is_one_wallets_alone_and_imitates_nobody() {
    let mut house = House::open();
    let user = house.visitor();
    assert_eq!(user.ok("name -s //Bob")["name"], Value::Null);
    let (first, now) = (naming(&house, "Wilma", clock::now(), "//Bob"), clock::now());
    assert_eq!(house.post("/name", &first).0, 200);
    user.ok("name Bully -s //Bob");
    user.ok("name Bobby -s //Bob");
    user.ok("name Billy -s //Bob");
    for taken in ["billy", "BILLY", "B1lly", "Bil_ly", "BiIIy", "Wilma"] {
        user.fails(&format!("name {taken} -s //Dave"), "one that looks like it");
    }
    for reserved in ["Quill", "B1ot", "Master_bot", "Operator"] {
        user.fails(&format!("name {reserved} -s //Dave"), "could pass for");
    }
    user.fails("name Pauper -s //Nobody", "no money");

    for (request, status, cause) in [
        (first.clone(), 409, "overtaken"),
        (first.replace("Wilma", "Betty"), 403, "signature"),
        (naming(&house, "Betty", now, "//Dave"), 403, "neither the wallet's"),
        (naming(&house, "Betty", now + 3_600_000, "//Bob"), 403, "10 minutes"),
    ] {
        let answer = house.post("/name", &request);
        assert!(answer.0 == status && answer.1.contains(cause), "{answer:?}");
    }
    for hostile in
        ["<b>Ann</b>", "Ann\"]\n[Result \"1-0", "\u{1b}[2JAnn", "\u{202e}ylliB", "\u{412}illy"]
    {
        let answer = house.post("/name", &first.replace("\"Wilma\"", &json!(hostile).to_string()));
        assert!(answer.0 == 422 && answer.1.contains("only the letters"), "{answer:?}");
        let output = user.command("name -s //Dave").arg(hostile).output().unwrap();
        assert!(output.status.code() == Some(2) && !stderr(&output).contains('\u{1b}'));
    }

    user.fails("name Billy --remove -s //Dave", "only the site's owner");
    let friendly = user.ok("name billy --remove -s //Alice");
    assert_eq!(friendly["wallet"], address("Bob"));
    user.fails("name Bi11y -s //Bob", "the operator has taken");
    user.ok("name Billy --bot -s //Dave");
    house.start(KEYS);
    assert_eq!(user.ok("name -s //Bob")["name"], friendly["name"]);
    assert_eq!(user.text("players illy"), format!("{:<26}  {}\n", "Billy (bot)", address("Dave")));
    let bots = house.json("/site.json")["bots"].take();
    assert_eq!(json!([bots[0]["name"], bots[8]["name"]]), json!(["Blot", "Umber"]));
}

#[test]
fn names_are_shown_and_taken_wherever_players_are_and_each_board_has_ones_own_row() {
    let house = House::open();
    let user = house.visitor();
    user.ok("name Billy -s //Bob");
    user.ok("name DeepInk --bot -s //Dave");
    user.play_out("chess", 1, "");
    user.ok("chess create --opponent deepink -s //Bob");
    user.ok("chess leave 2 -s //Bob");
    user.fails("chess create --opponent Bi11y -s //Dave", "nobody at this site is called Bi11y");
    house.operator.fails("rank Billy", "only a site has names");

    assert!(user.text("chess show 1").contains(&format!("White  Billy {}", address("Bob"))));
    assert_eq!(user.ok("rank DeepInk")["names"], json!({ address("Dave"): "DeepInk" }));
    let results = |name| {
        let games = user.ok(&format!("chess list --of {name}"))["games"].take();
        Value::from_iter(games.as_array().unwrap().iter().map(|game| game["result"].clone()))
    };
    assert_eq!(
        [results("Billy"), results("DeepInk")],
        [json!(["called_off", "lost"]), json!(["won"])]
    );
    let record = user.text("chess export --player Billy");
    let tags = [
        "[White \"Billy\"]",
        "[BlackType \"program\"]",
        &format!("[WhiteWallet \"{}\"]", address("Bob")),
    ];
    assert!(tags.iter().all(|tag| record.contains(tag)), "{record}");
    let rivals = format!("score?player={}&opponent={}", address("Bob"), address("Dave"));
    assert_eq!(
        house.api(&rivals)["scores"],
        json!([{ "game": "chess", "won": 0, "drawn": 0, "lost": 1 }])
    );

    let column = |board: &str, field: &str| {
        let rows = user.ok(&format!("leaderboard {board}"))["leaderboard"].take();
        Value::from_iter(rows.as_array().unwrap().iter().map(|row| row[field].clone()))
    };
    assert_eq!(
        [column("chess", "rating"), column("checkers", "rating")],
        [json!([1216, 1184]), json!([])]
    );
    assert_eq!(
        [column("week", "points"), column("points", "name")],
        [json!([300, 100]), json!(["DeepInk", "Billy"])]
    );

    // Sixty others overtake them.
    let index = house
        .operator
        .files("index")
        .remove(0)
        .join(format!("{}.sqlite", house.operator.contract("manager")));
    let crowd = "WITH RECURSIVE crowd (n) AS (SELECT 1 UNION SELECT n + 1 FROM crowd WHERE n < 60)
        INSERT INTO standings SELECT randomblob(32), 'chess', 1300 + n FROM crowd";
    eventually(|| rusqlite::Connection::open(&index)?.execute(crowd, ()));
    let board = user.ok("leaderboard chess -s //Bob");
    assert_eq!(board["leaderboard"].as_array().unwrap().len(), 50);
    assert_eq!(json!([board["own"]["place"], board["own"]["rating"]]), json!([62, 1184]));
}
