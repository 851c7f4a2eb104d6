//! Refereed games from the terminal, at a site that is killed, restored and cheated on.

use crate::node::{
    house::{House, KEYS},
    user::{eventually, User},
};
use ink::scale::{DecodeAll, Encode};
use inkade_core::{
    address::parse_address,
    contracts::{live_duel, refereed_duel},
    due::GameRef,
    games::duel::DuelKind,
    live::{Delivery, Letter, LiveGame, Word},
};
use inkade_e2e::{long_game, rpc, LiveMatch, CLOCK};
use inkade_native::{
    chain::{Client, Node, Signer},
    live::read,
};
use inkade_rules::Side;
use inkade_table::duel::live::{Intent, LiveDuel, Pledge, RefereedDuel, Turn};
use inkade_traits::AccountId;
use serde_json::{json, Value};
use std::{fs, net::TcpStream, process::Command, thread::sleep, time::Duration};
use tokio_tungstenite::tungstenite::{connect, stream::MaybeTlsStream, Message, WebSocket};

const NAMES: [&str; 2] = ["Bob", "Dave"];

/// A site with its referee, and two players with homes of their own.
struct Club {
    house: House,
    users: [User; 2],
}

impl Club {
    fn open() -> Self {
        let house = House::open();
        Self { users: [house.visitor(), house.visitor()], house }
    }

    /// With game 1 under way, after some moves.
    fn playing(moves: &str) -> Self {
        let club = Self::open();
        club.run(0, "create --live --stake 10 --clock 10m --increment 0");
        let game = club.run(1, "join 1 --live --stake 10");
        assert_eq!(game["referee"], club.house.json("/site.json")["referee"]);
        for (ply, action) in moves.split_whitespace().enumerate() {
            assert_eq!(club.run(ply % 2, &format!("move 1 {action}"))["plies"], ply + 1);
        }
        club
    }

    fn run(&self, seat: usize, command: &str) -> Value {
        self.users[seat].ok(&format!("chess {command} -s //{}", NAMES[seat]))
    }

    fn node(&self) -> (Node, AccountId) {
        let operator = &self.house.operator;
        let node = Node::connect(&operator.url, Duration::from_secs(60)).unwrap();
        (node, parse_address(&operator.contract("chess")).unwrap())
    }

    /// The winner and the ending of game 1, once the chain has them.
    fn result(&self) -> Value {
        let shown = eventually(|| {
            let shown = self.house.operator.ok("chess show 1");
            if shown["status"] == "ended" {
                Ok(shown)
            } else {
                Err(shown)
            }
        });
        json!([shown["winner"], shown["ending"]])
    }

    fn contest_with_nothing(&self, name: &str) {
        let (mut node, chess) = self.node();
        let key = Signer::from_suri(&format!("//{name}")).unwrap();
        node.send(&key, live_duel(chess).settle(1, vec![], 0, [0; 65])).unwrap();
    }
}

/// Both seats of game 1, played on the wire with whatever a test signs.
struct Wire {
    game: LiveGame,
    keys: [Signer; 2],
    socket: WebSocket<MaybeTlsStream<TcpStream>>,
}

impl Wire {
    fn sit(club: &Club) -> Self {
        let (mut node, chess) = club.node();
        let site = club.house.json("/site.json");
        let referee = parse_address(site["referee"].as_str().unwrap()).unwrap();
        let keys = ["white", "black"].map(Signer::named);
        let pledge =
            |seat: usize| Pledge { move_key: keys[seat].account(), referee, salt: [0; 32] };
        let [bob, dave] = NAMES.map(|name| Signer::from_suri(&format!("//{name}")).unwrap());
        let mut tables = refereed_duel(chess);
        let create = tables.create_refereed(Side::White, CLOCK, 0, None, None, pledge(0).into());
        node.send(&bob, create).unwrap();
        node.send(&dave, tables.join_refereed(1, pledge(1).into())).unwrap();
        let game = read(&mut node, DuelKind::Chess, GameRef { contract: chess, id: 1 });
        Self { game: game.unwrap().unwrap(), keys, socket: Self::dial(club) }
    }

    fn dial(club: &Club) -> WebSocket<MaybeTlsStream<TcpStream>> {
        let (site, chess) = (&club.house.address, club.house.operator.contract("chess"));
        connect(format!("ws://{site}/relay/{chess}/1")).unwrap().0
    }

    fn post(&mut self, seat: u8, turns: &[Turn]) {
        let key = &self.keys[usize::from(seat)];
        let signature = key.sign_for_contract(&self.game.message(turns)).unwrap();
        let letter = Letter { seat, turns: turns.into(), signature };
        self.socket.send(Message::binary(letter.encode())).unwrap();
    }

    /// Reads until a word of the referee's gives something.
    fn hear<T>(&mut self, wanted: impl Fn(Word) -> Option<T>) -> T {
        for _ in 0..200 {
            let bytes = self.socket.read().unwrap().into_data();
            if let Ok(Delivery::Word(word)) = Delivery::decode_all(&mut &bytes[..]) {
                let Some(found) = wanted(word) else { continue };
                return found;
            }
        }
        panic!("the referee does not say it");
    }

    fn play(&mut self, turns: &[Turn]) {
        for length in 1..=turns.len() {
            self.post(turns[length - 1].seat, &turns[..length]);
            self.hear(|word| {
                matches!(word, Word::Clock(it) if it.turns as usize == length).then_some(())
            });
        }
    }

    fn ruling(&mut self) -> Vec<Turn> {
        self.hear(|word| if let Word::Ruling(ruling) = word { Some(ruling.turns) } else { None })
    }
}

#[test]
fn an_honest_game_needs_no_guard_and_takes_four_transactions() {
    let club = Club::playing(&long_game(DuelKind::Chess)[..11].join(" "));
    let height = || club.node().0.best_block().unwrap();
    // Every transaction is a block, and the house sends its own when it starts.
    eventually(|| {
        let before = height();
        sleep(Duration::from_secs(3));
        (height() == before).then_some(()).ok_or("the house is still busy")
    });
    let before = height();
    let end = club.run(1, "resign 1");
    assert_eq!(
        json!([end["winner"], end["prize"], end["reported"]]),
        json!(["white", "9.8", true])
    );
    let sent = NAMES.map(|name| club.house.operator.nonce(name));
    assert_eq!((sent, height() - before), ([1, 2], 2), "create, join, the ruling and the report");
    assert_eq!(club.house.operator.ok("chess export 1")["moves"].as_array().unwrap().len(), 11);
}

#[test]
fn a_flag_stands_and_is_paid_with_nobody_there_and_again_after_a_fork() {
    let club = Club::open();
    let (mut wire, url) = (Wire::sit(&club), &club.house.operator.url);
    let mut turns = LiveMatch::turns("e2e4 e7e5 g1f3 b8c6 f1b5");
    (turns[2].time_left, turns[4].time_left) = (2_001, 2_001);
    rpc(url, "dev_setFinalityLag", json!([100])).unwrap();
    let start = club.node().0.best_block().unwrap();
    wire.play(&turns[..4]);
    let ruling = wire.ruling();
    assert_eq!(ruling, LiveMatch::and(&turns[..4], 0, Intent::Flag));
    wire.post(0, &turns);
    drop(wire);
    assert_eq!(club.result(), json!(["black", "timeout"]));
    let depth = club.node().0.best_block().unwrap() - start;
    rpc(url, "dev_fork", json!([depth])).unwrap();
    assert_eq!(club.result(), json!(["black", "timeout"]));
}

#[test]
fn the_referee_takes_the_first_turn_at_a_ply_and_only_with_its_true_time() {
    let club = Club::open();
    let mut wire = Wire::sit(&club);
    let mut turns = LiveMatch::turns("e2e4 e7e5 g1f3");
    wire.play(&turns[..2]);
    // Two heartbeats are more than the quota for lag.
    wire.hear(|word| matches!(word, Word::Clock(it) if it.left < 293_000).then_some(()));
    turns[2].time_left = 302_000;
    wire.post(0, &turns);
    let left = wire.hear(|word| if let Word::Overstated(it) = word { Some(it.left) } else { None });
    turns[2].time_left = left;
    wire.post(0, &turns);
    let mut second = turns.clone();
    second[2].action = "d2d4".into();
    wire.post(0, &second);
    wire.post(0, &LiveMatch::and(&turns, 1, Intent::Resign));
    wire.post(0, &LiveMatch::and(&turns, 0, Intent::Flag));
    let resigned = LiveMatch::and(&turns, 0, Intent::Resign);
    wire.post(0, &resigned);
    assert_eq!(wire.ruling(), resigned);
}

#[test]
fn a_game_with_no_first_move_is_called_off_after_a_minute() {
    assert_eq!(Club::playing("e4").result(), json!([null, "aborted"]));
}

#[test]
fn going_to_the_chain_gives_the_game_up_and_so_needs_a_yes() {
    let club = Club::playing("e4 e5 Nf3");
    club.users[0].fails("chess settle 1 -s //Bob", "gives it up");
    // A second device with no site sends nothing unasked.
    let manager = club.house.operator.contract("manager");
    let elsewhere = User::on(club.house.operator.url.clone());
    elsewhere.fails(&format!("chess settle 1 -s //Dave --manager {manager}"), "played elsewhere");
    assert_eq!(club.run(0, "show 1")["live"], "off_chain");
    club.run(0, "settle 1 --yes");
    assert_eq!(club.result(), json!(["black", "timeout"]));
}

#[test]
fn a_mate_stands_against_a_contest_that_ran_out_while_the_site_was_down() {
    let mut club = Club::open();
    let mut wire = Wire::sit(&club);
    // With no key there is no keeper, so the ruling is stored and not sent.
    club.house.start("");
    wire.socket = Wire::dial(&club);
    let turns = LiveMatch::turns("e2e4 f7f6 d2d4 g7g5 d1h5");
    wire.play(&turns[..4]);
    wire.post(0, &turns);
    assert_eq!(wire.ruling(), turns);
    club.house.serve = None;
    club.contest_with_nothing("Dave");
    rpc(&club.house.operator.url, "dev_advanceTime", json!([3_600_000])).unwrap();
    club.house.start(KEYS);
    assert_eq!(club.result(), json!(["white", "checkmate"]));
}

#[test]
fn a_killed_site_costs_nobody_time_and_a_second_device_plays_on() {
    let mut club = Club::playing("e4 e5 Nf3");
    let left = |club: &Club| club.run(1, "show 1")["black"]["time_left_ms"].as_u64().unwrap();
    let before = left(&club);
    club.house.serve = None;
    sleep(Duration::from_secs(30));
    club.house.start(KEYS);
    club.users[1] = club.house.visitor();
    let lost = before.abs_diff(left(&club));
    assert!(lost < 15_000, "the outage took {lost} ms");
    let game = club.run(1, "move 1 Nc6");
    assert_eq!(json!([game["plies"], game["live"]]), json!([4, "off_chain"]));
}

#[test]
fn a_restored_site_has_a_new_key_and_leaves_earlier_games_to_the_chain() {
    let mut club = Club::playing("e4 e5");
    let (folder, old) = (club.house.operator.folder.path().to_owned(), club.run(0, "show 1"));
    let copy = |from: &str, to: &str| {
        let mut command = Command::new("cp");
        assert!(command.args(["-a", from, to]).current_dir(&folder).status().unwrap().success());
    };
    club.house.serve = None;
    copy("home/referee", "backup");
    club.house.start(KEYS);
    club.run(0, "move 1 Nf3");
    club.house.serve = None;
    fs::rename(folder.join("home/referee"), folder.join("newest")).unwrap();
    fs::rename(folder.join("backup"), folder.join("home/referee")).unwrap();
    club.house.start(KEYS);
    club.house.await_duty("referee", "on");
    assert_ne!(club.house.json("/site.json")["referee"], old["referee"]);

    assert_eq!(club.run(0, "settle 1")["live"], "contested");
    let game = club.run(1, "move 1 Nc6");
    assert_eq!(json!([game["plies"], game["live"]]), json!([4, "on_chain"]));
    let new = club.house.json("/site.json")["referee"].take();

    // A backup that is written over the file keeps its inode.
    club.house.serve = None;
    copy("home/referee", "backup");
    sleep(Duration::from_secs(7));
    copy("backup/.", "home/referee");
    club.house.start(KEYS);
    club.house.await_duty("referee", "on");
    assert_ne!(club.house.json("/site.json")["referee"], new);
    // The keeper ends it once it is overdue.
    rpc(&club.house.operator.url, "dev_advanceTime", json!([3_600_000])).unwrap();
    assert_eq!(club.result(), json!(["black", "timeout"]));
}

#[test]
fn nobody_sits_down_under_a_strange_referee_or_opts_out_of_the_sites() {
    let club = Club::open();
    let (mut node, chess) = club.node();
    let create = refereed_duel(chess).create_refereed(
        Side::White,
        CLOCK,
        0,
        None,
        None,
        LiveMatch::pledge(0),
    );
    node.send(&Signer::from_suri("//Bob").unwrap(), create).unwrap();
    let dave = &club.users[1];
    dave.fails("chess join 1 --live -s //Dave", "could pick the loser");
    club.run(0, "create --live --clock 5m");
    dave.fails("chess join 2 -s //Dave", "add --live");
    dave.fails("chess join 2 --live --no-referee -s //Dave", "this table has a referee");
    assert_eq!(club.run(0, "create --live --no-referee")["referee"], Value::Null);

    // The bot looks at the oldest table first.
    let _bot = dave.start("bot", "bot chess --level beginner --games 1 -s //Dave");
    dave.await_text("bot.err", "Took a seat in game 2");
    club.run(0, "move 2 e4");
    eventually(|| Some(club.run(0, "show 2")).filter(|it| it["plies"] == 2).ok_or("no reply"));
    assert_eq!(club.run(0, "show 1")["status"], "open");
}

#[test]
fn the_referee_is_offered_only_while_the_keeper_can_pay() {
    let mut house = House::prepare(inkade_e2e::own_node());
    house.start("--key-file house.key --keeper-budget 0");
    assert!(house.await_duty("referee", "warning").contains("until the keeper can pay"));
    assert_eq!(house.json("/site.json")["referee"], Value::Null);
    let game = house.visitor().says("chess create --live -s //Bob", "has no referee");
    assert_eq!(game["referee"], Value::Null);
}

#[test]
fn leaving_calls_a_game_off_before_ones_first_move() {
    let club = Club::playing("e4");
    club.users[0].fails("chess leave 1 -s //Bob", "only before your first move");
    club.run(1, "leave 1");
    assert_eq!(club.result(), json!([null, "aborted"]));
}
