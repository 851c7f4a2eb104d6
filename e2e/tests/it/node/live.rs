//! Live games with no referee, from the terminal: commands, the guard, bots and the relay.

use crate::node::{
    house::House,
    user::{address, eventually, User},
};
use ink::scale::Encode;
use inkade_core::{
    address::parse_address, contracts::live_duel, games::duel::DuelKind, live::Letter,
};
use inkade_e2e::{long_game, own_node, rpc, LiveMatch};
use inkade_native::chain::{Client, Node, Signer};
use inkade_table::duel::live::LiveDuel;
use serde_json::{json, Value};
use std::time::Duration;
use tokio_tungstenite::tungstenite::{connect, Message};

const NAMES: [&str; 2] = ["Bob", "Dave"];

/// A site with no key, and two players with homes of their own at game 1.
struct Table {
    house: House,
    users: [User; 2],
    kind: &'static str,
}

impl Table {
    fn new(kind: &'static str) -> Self {
        let mut house = House::prepare(own_node());
        house.start("");
        let table = Self { users: [house.visitor(), house.visitor()], house, kind };
        table.run(0, "create --live --stake 10 --clock 10m");
        assert_eq!(table.run(1, "join 1 --live --stake 10")["live"], "off_chain");
        table
    }

    fn run(&self, seat: usize, command: &str) -> Value {
        self.users[seat].ok(&format!("{} {command} -s //{}", self.kind, NAMES[seat]))
    }

    fn play(&self, actions: &[String], plies: std::ops::Range<usize>) {
        for ply in plies {
            assert_eq!(self.run(ply % 2, &format!("move 1 {}", actions[ply]))["plies"], ply + 1);
        }
    }

    fn comes(&self, field: &str, value: impl Into<Value>) -> Value {
        let value = value.into();
        eventually(|| {
            let shown = self.house.operator.ok(&format!("{} show 1", self.kind));
            if shown[field] == value {
                Ok(shown)
            } else {
                Err(shown)
            }
        })
    }

    fn transactions(&self) -> u64 {
        NAMES.iter().map(|name| self.house.operator.nonce(name)).sum()
    }
}

#[test]
fn an_honest_game_takes_four_transactions() {
    for (name, kind) in [("chess", DuelKind::Chess), ("checkers", DuelKind::Checkers)] {
        let (table, actions) = (Table::new(name), long_game(kind));
        table.users[1]
            .fails(&format!("{name} move 1 {} -s //Dave", actions[0]), "other side's move");
        table.users[0].fails(&format!("{name} draw 1 -s //Bob"), "an offer goes with a move");
        table
            .house
            .operator
            .fails(&format!("{name} move 1 {} -s //Bob", actions[0]), "give --site");
        table.play(&actions, 0..11);
        let spectator = table.house.visitor();
        assert_eq!(spectator.ok(&format!("{name} show 1"))["last_move"], actions[10]);
        assert_eq!(spectator.ok(&format!("{name} export 1"))["moves"], json!(actions[..11]));

        let resigned = table.run(1, "resign 1");
        assert_eq!(
            json!([resigned["status"], resigned["unsettled"]]),
            json!(["playing", "resignation"])
        );
        let end = table.run(0, "settle 1");
        assert_eq!(json!([end["prize"], end["reported"]]), json!(["9.8", true]));
        assert_eq!(table.transactions(), 4);
        assert_eq!(
            table.house.operator.ok(&format!("{name} export 1"))["moves"],
            json!(actions[..11])
        );
    }
}

#[test]
fn a_guard_settles_a_draw_that_was_offered_with_a_move() {
    let table = Table::new("chess");
    let _guard = table.users[0].start("guard", "guard -s //Bob");
    assert_eq!(table.run(0, "move 1 e4 --draw")["draw_offer"], "white");
    table.run(1, "draw 1");
    table.comes("ending", "agreement");
    table.users[0].await_text("guard.out", "It is settled.");
}

#[test]
fn a_guard_answers_an_old_transcript_and_plays_the_turn_that_was_signed() {
    let (table, actions) = (Table::new("chess"), long_game(DuelKind::Chess));
    table.play(&actions, 0..7);
    let mut node = Node::connect(&table.house.operator.url, Duration::from_secs(60)).unwrap();
    let chess = parse_address(&table.house.operator.contract("chess")).unwrap();
    node.send(
        &Signer::from_suri("//Dave").unwrap(),
        live_duel(chess).settle(1, vec![], 0, [0; 65]),
    )
    .unwrap();
    assert_eq!(table.comes("live", "contested")["plies"], 0);

    table.house.visitor().fails("chess move 1 e4 -s //Bob", "played elsewhere");
    let _guard = table.users[0].start("guard", "guard -s //Bob");
    assert_eq!(table.comes("plies", 7)["live"], "on_chain");
    table.play(&actions, 7..9);
}

#[test]
fn the_relay_keeps_its_letters_over_a_kill_and_without_it_the_game_goes_on_on_the_chain() {
    let (mut table, actions) = (Table::new("chess"), long_game(DuelKind::Chess));
    for ply in 0..4 {
        table.play(&actions, ply..ply + 1);
        table.house.start("");
    }
    table.house.serve = None;
    // Without the site, a player names the node and the manager.
    let [node, manager] =
        [table.house.operator.url.clone(), table.house.operator.contract("manager")];
    table.users.iter_mut().for_each(|user| user.url = node.clone());
    let run = |seat, command: &str| table.run(seat, &format!("{command} --manager {manager}"));
    assert_eq!(run(1, "settle 1")["live"], "contested");
    for (ply, action) in (4..).zip(&actions[4..6]) {
        assert_eq!(run(ply % 2, &format!("move 1 {action}"))["plies"], ply + 1);
    }
    assert_eq!(table.house.operator.ok("chess export 1")["moves"], json!(actions[..6]));
}

#[test]
fn a_move_that_the_relay_cannot_store_goes_to_the_chain() {
    let table = Table::new("chess");
    // A file stands where the relay's folder would be.
    table.house.operator.write("home/relay", "", 0o644);
    table.run(0, "move 1 e4");
    let seen = table.run(1, "show 1");
    assert_eq!(json!([seen["plies"], seen["live"]]), json!([1, "contested"]));
}

#[test]
fn a_seat_that_lacks_its_transcript_opens_no_contest_unasked_and_a_guard_ends_an_overdue_game() {
    let table = Table::new("chess");
    table.play(&long_game(DuelKind::Chess), 0..3);
    let operator = &table.house.operator;
    operator.fails("chess settle 1 -s //Dave", "played elsewhere");
    assert_eq!(operator.ok("chess settle 1 --yes -s //Dave")["live"], "contested");
    let _guard = table.users[0].start("guard", "guard -s //Bob");
    table.comes("plies", 3);
    rpc(&operator.url, "dev_advanceTime", json!([3_600_000])).unwrap();
    assert_eq!(table.comes("ending", "timeout")["winner"], "white");
}

#[test]
fn a_seat_that_has_lost_its_files_goes_on_from_what_the_relay_has() {
    let (mut table, actions) = (Table::new("checkers"), long_game(DuelKind::Checkers));
    table.play(&actions, 0..6);
    table.users[0] = table.house.visitor();
    table.play(&actions, 6..9);
    table.comes("live", "on_chain");
}

#[test]
fn the_relay_takes_only_what_a_seat_has_signed() {
    let table = Table::new("chess");
    let chess = table.house.operator.contract("chess");
    let url = |game: &str| format!("ws://{}/relay/{game}", table.house.address);
    for game in [format!("{chess}/2"), format!("{}/1", address("Bob")), "a/b".into()] {
        assert!(connect(url(&game)).unwrap_err().to_string().contains("404"), "{game}");
    }
    assert_eq!(table.house.get(&format!("/relay/{chess}/1")).0, 426);
    let letter =
        |seat| Letter { seat, turns: LiveMatch::turns("e2e4"), signature: [1; 65] }.encode();
    for message in [
        Message::binary(letter(0)),
        Message::binary(letter(2)),
        Message::binary(vec![0; 20_000]),
        Message::text("e4"),
    ] {
        let (mut socket, _) = connect(url(&format!("{chess}/1"))).unwrap();
        socket.send(message).unwrap();
        // It is cut off, having heard only that there is nothing.
        let heard = std::iter::from_fn(|| socket.read().ok()).take(3).map(Message::into_data);
        assert!(heard.collect::<Vec<_>>().concat().len() < 3);
    }
    assert_eq!(table.run(0, "show 1")["plies"], 0);
}

#[test]
fn bots_play_live_and_lose_nothing_when_they_or_the_relay_are_killed() {
    let mut house = House::prepare(own_node());
    house.start("");
    let users = [house.visitor(), house.visitor()];
    let start = |seat: usize| {
        let open = if seat == 0 { "--open 10" } else { "" };
        let name = NAMES[seat];
        users[seat].start(
            "bot",
            &format!("bot checkers --level beginner --max-stake 10 --games 1 {open} -s //{name}"),
        )
    };
    let mut bots = [0, 1].map(|seat| Some(start(seat)));
    let show =
        |house: &House| house.visitor().command("checkers show 1 --json").output().unwrap().stdout;
    let show = |house: &House| serde_json::from_slice::<Value>(&show(house)).unwrap();
    for (victim, ply) in [(0, 2), (1, 7), (2, 12), (0, 16)] {
        eventually(|| {
            Some(show(&house)).filter(|game| game["plies"].as_u64() >= Some(ply)).ok_or("too early")
        });
        match bots.get_mut(victim).filter(|_| show(&house)["status"] == "playing") {
            Some(bot) => {
                *bot = None;
                *bot = Some(start(victim));
            }
            None => house.start(""),
        }
    }
    let end = eventually(|| {
        Some(show(&house)).filter(|game| game["reported"] == true).ok_or_else(|| show(&house))
    });
    assert!(end["live"].is_string());
    assert!(
        !["timeout", "aborted", "resignation"].contains(&end["ending"].as_str().unwrap()),
        "{end}"
    );
}

#[test]
fn a_house_bot_plays_live() {
    let house = House::open();
    let user = house.visitor();
    house.await_duty("referee", "on");
    let game = user.ok("chess create --bot beginner --live -s //Bob");
    assert!(game["live"] == "off_chain" && game["referee"].is_string(), "{game}");
    user.ok("chess move 1 e4 -s //Bob");
    eventually(|| {
        Some(user.ok("chess show 1")).filter(|game| game["plies"] == 2).ok_or("no reply")
    });
    user.ok("chess resign 1 -s //Bob");
    eventually(|| {
        Some(user.ok("chess show 1")).filter(|game| game["winner"] == "black").ok_or("not settled")
    });
}
