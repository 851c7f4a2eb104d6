//! Finding an opponent at a site.

use crate::node::{
    house::House,
    user::{address, eventually, Running, User},
};
use inkade_core::{
    address::{parse_address, Address},
    due::GameRef,
    engine::{read_with_way, seating::Seating},
    games::{duel::DuelKind, Kind},
    matching::{Match, Party, Play, Request, Standing, Terms, Way, Wish},
};
use inkade_e2e::rpc;
use inkade_native::{
    chain::{block_on, Chain, Host, Node, Signer, TOKEN},
    contracts::list_games,
    live::LiveSetup,
    matching::{Line, Meeting},
    player::Player,
    secrets::random,
    site::{parse_url, Site},
};
use inkade_node::Config;
use inkade_rules::Side;
use inkade_table::{duel::Clock, Status};
use serde_json::{json, Value};
use std::{collections::BTreeSet, sync::Barrier, thread, time::Duration};

const TIMEOUT: Duration = Duration::from_secs(300);

/// A site on a chain with a time between blocks.
fn house() -> House {
    let config =
        Config { port: 0, block_time: Some(Duration::from_millis(500)), ..Config::default() };
    House::open_on(inkade_node::Node::start(&config).unwrap())
}

fn site(house: &House) -> Site {
    Site::reach(&parse_url(&house.visitor().url).unwrap(), TIMEOUT).unwrap()
}

fn player(site: &Site, name: &str) -> Player {
    Player::of_wallet(&Signer::from_suri(&format!("//{name}")).unwrap(), site.about.manager.0)
}

/// Those of `chess seek --on-chain --stake 5`.
fn terms(side: Option<Side>) -> Terms {
    let clock = Clock { base_seconds: 600, increment_seconds: 5 };
    let play = Play::Duel { kind: DuelKind::Chess, clock, way: Way::Chain, side, position: None };
    Terms { play, stake: 5 * TOKEN, is_ranked: true }
}

/// The game that a command which was started under a name has ended with.
fn game_of(user: &User, name: &str, command: Running) -> Value {
    command.finish();
    serde_json::from_str(&user.read(&format!("{name}.out"))).unwrap()
}

#[test]
fn two_hundred_who_seek_at_one_instant_make_a_hundred_games_and_leave_no_stake_waiting() {
    let house = house();
    let (site, url) = (site(&house), house.node.url());
    let contract = parse_address(&house.operator.contract("chess")).unwrap();
    let players = Vec::from_iter((0..200).map(|number| player(&site, &format!("Seeker{number}"))));
    let fund = |player: &Player| {
        rpc(&url, "dev_setBalance", json!([Address(player.wallet), (100 * TOKEN).to_string()]))
            .unwrap()
    };
    thread::scope(|scope| players.iter().for_each(|player| drop(scope.spawn(|| fund(player)))));
    let (mut node, start) = (Node::connect(&url, TIMEOUT).unwrap(), Barrier::new(players.len()));
    let live = LiveSetup::new(house.operator.folder.path(), None);
    let seek = |player: &Player| {
        let (line, mut own) = (Line::open(&site, player).unwrap(), node.clone());
        let sit = &mut |seating: &Seating| {
            let task = block_on(seating.task(&Host::new(&mut own), player, &mut random))?;
            let events = player.send(&mut own, &task)?.events;
            Ok(events.iter().find_map(inkade_core::call::game_in).unwrap())
        };
        let wish = Wish::new(terms(None), Party::Anyone).unwrap();
        let (node, player, live) = (node.clone(), player.clone(), live.clone());
        start.wait();
        Meeting { wish, line, node, player, live, contract, sit, tell: &mut |_| () }
            .pursue()
            .unwrap()
    };
    let seats = thread::scope(|scope| {
        let seekers = Vec::from_iter(players.iter().map(|player| scope.spawn(|| seek(player))));
        Vec::from_iter(seekers.into_iter().map(|seeker| seeker.join().unwrap()))
    });

    assert_eq!(BTreeSet::from_iter(&seats).len(), 100);
    for (player, id) in players.iter().zip(seats) {
        let mut games = list_games(&mut node, contract, Some(player.wallet), 10).unwrap();
        games.retain(|game| game.table.end().is_none());
        assert_eq!(
            Vec::from_iter(games.iter().map(|it| (it.id, it.table.status))),
            [(id, Status::Playing)]
        );
    }
    assert_eq!(node.balance(contract).unwrap() / TOKEN, 1_000);
}

#[test]
fn a_player_who_vanishes_after_the_match_costs_the_other_no_stake_and_is_held_back() {
    let house = house();
    let (site, user) = (site(&house), house.visitor());
    let wish = Wish::new(terms(None), Party::Anyone).unwrap();
    let mut line = Line::open(&site, &player(&site, "Eve")).unwrap();
    let seeking = user.start("bob", "chess seek --on-chain --stake 5 --json -s //Bob");
    line.wait(|view| view.seeks.into_iter().find(|seek| seek.wish == wish)).unwrap();
    assert_eq!(user.ok("chess list")["games"], json!([]), "nothing is staked while he waits");

    line.want(Some(&wish));
    line.wait(|view| {
        matches!(view.standing, Standing::Matched(Match { id: Some(1), .. })).then_some(())
    })
    .unwrap();
    // Her word alone seats nobody.
    line.say(Request::Seated(1));
    thread::sleep(Duration::from_secs(1));
    drop(line);
    user.await_text("bob.err", "Did not come");
    let mut line = Line::open(&site, &player(&site, "Eve")).unwrap();
    line.want(Some(&wish));
    assert!(matches!(line.standing().unwrap(), Standing::Waiting { held_until: Some(_), .. }));
    drop(line);

    let game = user.ok("chess seek --on-chain --stake 5 -s //Dave");
    assert_eq!([&game["id"], &game_of(&user, "bob", seeking)["id"]], [2, 2]);
    assert_eq!(user.ok("chess show 1")["ending"], "cancelled");
}

#[test]
fn terminals_meet_by_name_by_link_and_again_and_stake_only_what_was_typed() {
    let house = house();
    let user = house.visitor();
    user.ok("name Bob -s //Bob");
    user.ok("name Dave -s //Dave");
    let asking = user.start("bob", "chess challenge dave --stake 5 --side black --json -s //Bob");
    user.fails("chess accept Bob -s //Dave", "add --stake 5");
    user.fails("chess accept Bob --stake 50 -s //Dave", "stake is 5");
    let game = user.ok("chess accept Bob --stake 5 -s //Dave");
    assert_eq!(game_of(&user, "bob", asking)["black"]["wallet"], address("Bob"));
    assert_eq!(json!([game["status"], game["live"]]), json!(["playing", "off_chain"]));

    let fen = "B:W21,22:B9,10";
    let asking = user.start(
        "bob",
        &format!("checkers challenge --casual --fen {fen} --on-chain --json -s //Bob"),
    );
    user.await_text("bob.err", "Waiting for");
    let log = user.read("bob.err");
    let link = log.split_whitespace().find(|word| word.contains("#/meet/")).unwrap();
    user.fails(&format!("chess accept {link} -s //Dave"), "for checkers");
    user.fails(
        &format!("checkers accept {} -s //Dave", &link[..link.len() - 9]),
        "not a whole link",
    );
    let first = user.ok(&format!("checkers accept {link} -s //Dave"));
    asking.finish();
    user.ok("checkers resign 1 -s //Bob");
    let asking = user.start("bob", "checkers rematch 1 --json -s //Bob");
    let second = user.ok("checkers rematch 1 -s //Dave");
    assert_eq!(game_of(&user, "bob", asking)["id"], 2);
    assert_eq!(
        json!([second["fen"], second["ranked"], second["white"]["wallet"]]),
        json!([first["fen"], false, first["black"]["wallet"]])
    );

    let racers = ["Bob", "Dave", "Eve"]
        .map(|name| user.start(name, &format!("rhascau seek --stake 1 -s //{name}")));
    assert_eq!(user.ok("rhascau seek --stake 1 -s //Ferdie")["status"], "playing");
    racers.into_iter().for_each(Running::finish);
    assert_eq!(user.ok("rhascau show 1")["phase"], "link", "each has revealed");

    // A seek also takes a table that was opened by hand, and leaves one with other terms.
    let seeking = user.start("eve", "chess seek --on-chain --stake 2 --json -s //Eve");
    for stake in [3, 2] {
        user.ok(&format!("chess create --stake {stake} --clock 10m --increment 5s -s //Ferdie"));
    }
    assert_eq!(game_of(&user, "eve", seeking)["id"], 3);
}

#[test]
fn a_slow_games_link_works_while_its_host_is_away_and_each_has_a_day_for_a_first_move() {
    let house = House::open();
    let user = house.visitor();
    let asking = user.start("bob", "chess challenge --clock 3d --side white --stake 1 -s //Bob");
    user.await_text("bob.err", "Waiting for");
    let log = user.read("bob.err");
    drop(asking);
    eventually(|| {
        Some(user.ok("players")).filter(|it| it["players"] == json!([])).ok_or("Bob is online")
    });
    let link = log.split_whitespace().find(|word| word.contains("#/meet/")).unwrap();
    let table = user.ok(&format!("chess accept {link} --stake 1 -s //Dave"));
    assert_eq!(
        json!([table["invited"], table["black"]["wallet"]]),
        json!([[address("Bob")], address("Dave")])
    );
    user.ok("chess join 1 --stake 1 -s //Bob");
    for (action, name) in [("e4", "Bob"), ("e5", "Dave")] {
        rpc(&house.node.url(), "dev_advanceTime", json!([23 * 3_600_000])).unwrap();
        user.ok(&format!("chess move 1 {action} -s //{name}"));
    }
}

#[test]
fn a_guest_refuses_any_table_but_the_one_that_was_agreed() {
    let user = User::with_suite();
    let [bob, dave, eve] =
        ["Bob", "Dave", "Eve"].map(|name| parse_address(&address(name)).unwrap());
    let wish =
        Wish::new(terms(Some(Side::White)), Party::Link { host: bob, secret: [1; 12] }).unwrap();
    let found =
        |players: [_; 2]| Match { players: players.map(Address).into(), white: false, id: None };
    assert!(wish.check_match(&found([eve, dave]), dave).is_err());
    assert!(wish.check_match(&found([bob, eve]), dave).is_err());

    let agreed = format!(
        "--stake 5 --clock 10m --increment 5s --side white --opponent {} -s //Bob",
        Address(dave)
    );
    let changes = [
        ("", ""),
        ("--stake 5", "--stake 200"),
        ("--stake 5", "--stake 5 --min-stake 1"),
        ("10m", "1m"),
        ("5s", "0s"),
        ("white", "black"),
        ("//Bob", "//Eve"),
        (&format!("--opponent {}", Address(dave)), ""),
    ];
    let (mut node, contract) = (Node::connect(&user.url, TIMEOUT).unwrap(), user.contract("chess"));
    for (id, (old, new)) in (1..).zip(changes) {
        user.ok(&format!("chess create {}", agreed.replacen(old, new, 1)));
        node.sync().unwrap();
        let game_ref = GameRef { contract: parse_address(&contract).unwrap(), id };
        let (view, way) =
            block_on(read_with_way(&Host::new(&mut node), Kind::Chess, game_ref)).unwrap();
        assert_eq!(wish.check_table(&found([bob, dave]), &view, way).is_ok(), id == 1, "{new}");
        assert!(wish.check_table(&found([bob, dave]), &view, Way::Unrefereed).is_err());
    }
}
