//! Live solitaire from the terminal, at a site that is killed and restored.

use crate::node::{
    arcade::{comes, sit},
    club::Club,
    house::request,
    json::check,
    user::{eventually, User},
};
use serde_json::{json, Value};

fn cards(game: &Value) -> Value {
    json!([game["deck"], game["columns"], game["piles"], game["moves"]])
}

#[test]
fn a_game_goes_on_from_the_same_cards_on_a_second_computer_and_after_a_restart() {
    let mut club = Club::open("");
    let dealt = club.players.ok("solitaire create --live --easy -s //Ann");
    check(&dealt, "[Solitaire]");
    assert_eq!(json!([dealt["live"], dealt["phase"]]), json!([true, "move"]));
    let balance = club.players.ok("account -s //Ann")["balance"].take();
    club.players.fails("solitaire move 1 d d -s //Ann", "must be the last");
    let drawn = club.players.ok("solitaire move 1 d -s //Ann");
    assert_eq!(
        (&drawn["moves"], club.players.ok("account -s //Ann")["balance"].take()),
        (&json!(1), balance)
    );
    club.players.fails("solitaire move 1 d -s //Ben", "not here");
    let (route, json) = (
        format!("PUT /deal/{}/1 HTTP/1.1", dealt["contract"].as_str().unwrap()),
        "Content-Type: application/json",
    );
    for (transcript, status) in
        [("zz".into(), 422), ("00".into(), 400), (format!("08000000{}", "01".repeat(65)), 403)]
    {
        let body = json!({ "transcript": transcript }).to_string();
        assert_eq!(request(club.address(), &format!("{route}\r\n{json}"), &body).0, status);
    }

    club.start("").unwrap();
    let second = User::on(club.players.url.clone());
    assert_eq!(cards(&second.ok("solitaire show 1 -s //Ann")), cards(&drawn));
    let hint = second.ok("solitaire hint 1")["moves"].take();
    let moved = second.ok(&format!("solitaire move 1 {} -s //Ann", hint.as_str().unwrap()));
    let end = club.players.ok("solitaire resign 1 -s //Ann");
    assert_eq!((cards(&end), &end["ending"]), (cards(&moved), &json!("resignation")));
    assert_eq!(club.players.ok("solitaire records -s //Ann")["easy"]["played"], 1);

    // The arcade deals live unasked.
    let mut arcade = sit(&club.players, "Ben");
    comes(arcade.press("4\n"), "Pick a card");
    arcade.press(" ");
    let show =
        || Some(second.ok("solitaire show 2")).filter(|it| it["moves"] == 1).ok_or("no move");
    assert_eq!(eventually(show)["live"], true);
}

#[test]
fn a_site_that_was_restored_deals_an_earlier_game_only_on_the_chain() {
    let mut club = Club::open("");
    club.players.ok("solitaire create --live -s //Ann");
    let drawn = club.players.ok("solitaire move 1 d -s //Ann");
    club.running = None;
    // A copy is put in the file's place, as by any tool for backups.
    let folder = std::fs::read_dir(club.file("dealer")).unwrap().next().unwrap().unwrap().path();
    let file = std::fs::read_dir(folder).unwrap().next().unwrap().unwrap().path();
    std::fs::copy(&file, file.with_extension("copy")).unwrap();
    std::fs::rename(file.with_extension("copy"), &file).unwrap();
    club.start("").unwrap();

    let next = club.players.says("solitaire move 1 d -s //Ann", "goes on on the chain");
    assert_eq!(json!([next["live"], next["ranked"], next["moves"]]), json!([false, true, 2]));
    assert_eq!(
        json!([next["columns"], next["deck"]["cards"][0]]),
        json!([drawn["columns"], drawn["deck"]["cards"][0]])
    );
    assert_eq!(club.players.ok("solitaire create --live -s //Ben")["live"], true);
    assert_eq!(club.players.ok("solitaire contest 2 -s //Ben")["phase"], "move");
}
