//! The commands of Rhascau, solitaire and Gangwars.

use crate::node::{
    proxy::{self, Verdict},
    user::{address, User},
};
use inkade_core::{address::parse_address, contracts, contracts::solitaire};
use inkade_native::{
    chain::{Chain, Client, Node, Signer, TOKEN},
    channel::{self, Terms},
};
use inkade_rules::klondike::{Difficulty, Move};
use serde_json::{json, Value};
use std::{
    fs,
    process::{Child, Stdio},
    sync::atomic::{AtomicU32, Ordering},
    time::{Duration, Instant},
};

const PEOPLE: [&str; 6] = ["Bob", "Charlie", "Dave", "Eve", "Ferdie", "Alice"];

#[test]
fn a_staked_race_is_played_to_its_end_although_a_burner_is_lost() {
    play_rhascau(&User::with_suite());
}

pub fn play_rhascau(user: &User) {
    user.ok("channel open 20 -s //Bob");
    let mut who = PEOPLE.map(|name| format!("-s //{name}"));
    who[0] = format!("--wallet {}", address("Bob"));
    user.ok(&format!("rhascau create --stake 10 {}", who[0]));
    user.fails("rhascau join 1 -s //Charlie", "add --stake 10");
    user.ok("rhascau join 1 --stake 10 -s //Ferdie");
    user.ok("rhascau leave 1 -s //Ferdie");
    who[1..4].iter().for_each(|who| drop(user.ok(&format!("rhascau join 1 --stake 10 {who}"))));
    // The last to join has revealed unasked.
    user.ok("rhascau reveal 1 -s //Eve");
    user.fails("rhascau reveal 1 -s //Ferdie", "no opening link");
    who[..3].iter().for_each(|who| drop(user.ok(&format!("rhascau reveal 1 {who}"))));

    // Until its link is revealed, only the mover sees the rolls.
    let own = user.ok(&format!("rhascau show 1 {}", who[0]));
    assert_eq!(
        (&user.ok("rhascau show 1 -s //Dave")["rolls"], &own["turn"]),
        (&json!([]), &json!("A"))
    );
    user.fails(&format!("rhascau move 1 3 {}", who[0]), "in its base");
    user.fails("rhascau move 1 2 -s //Dave", "NotYourTurn");
    user.fails("rhascau claim 1 -s //Dave", "the deadline is");
    user.ok(&format!("rhascau move 1 {}", who[0]));
    assert_eq!(user.ok("rhascau show 1")["rolls"], own["rolls"]);
    let mut race = user.ok(&format!("rhascau move 1 2+dash --bot {}", who[0]));

    fs::remove_dir_all(user.folder.path().join("home")).unwrap();
    who[0] = "-s //Bob".into();
    while let Some(seat) = race["turn"].as_str() {
        race = user
            .ok(&format!("rhascau move 1 --bot {}", who[usize::from(seat.as_bytes()[0] - b'A')]));
    }
    assert_eq!(
        json!([race["ending"], race["prize"], race["reported"]]),
        json!(["full_lap", "29.4", true])
    );
}

/// A running `inkade dealer`, which is killed when this is dropped.
struct Dealer(Child);

impl Dealer {
    fn start(user: &User, url: &str) -> Self {
        let mut command = user.command(&format!("dealer -s //Ferdie --timeout 10s --url {url}"));
        Self(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap())
    }
}

impl Drop for Dealer {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

#[test]
fn solitaire_is_played_by_hints_with_a_running_dealer() {
    play_solitaire(&User::with_suite());
}

pub fn play_solitaire(user: &User) {
    user.fails("solitaire create -s //Bob", "NoDealer");
    user.ok(&format!("admin dealer {} -s //Alice", address("Ferdie")));
    user.ok("admin dealer-price 0.5 -s //Alice");
    user.fails("solitaire create -s //Bob", "add --price 0.5");
    assert_eq!(user.ok("solitaire create --price 0.5 --timeout 3s -s //Bob")["phase"], "accept");
    user.fails("solitaire carry-on 1 -s //Bob", "the deadline is");
    assert_eq!(user.ok("solitaire leave 1 -s //Bob")["ending"], "cancelled");

    let _dealer = Dealer::start(user, &crate::node::url());
    let mut game = user.ok("solitaire create --easy --price 0.5 -s //Bob");
    assert_eq!(
        json!([game["phase"], game["deck"]["hidden"], game["dealer"]]),
        json!(["move", 20, address("Ferdie")])
    );
    user.fails("solitaire move 2 w1 -s //Bob", "no face-up card");
    user.fails("solitaire move 2 d d -s //Bob", "must be the last");
    user.fails("solitaire move 2 d -s //Dave", "NotSeated");
    while game["status"] == "playing" {
        game = match user.ok("solitaire hint 2")["moves"].as_str() {
            Some(moves) => user.ok(&format!("solitaire move 2 {moves} -s //Bob")),
            None => user.ok("solitaire resign 2 -s //Bob"),
        };
    }
    let record = user.ok("solitaire records -s //Bob")["easy"].take();
    let won = game["ending"] == "solved";
    assert_eq!(
        json!([record["played"], record["won"], game["reported"]]),
        json!([1, u8::from(won), won])
    );
}

/// New accounts with ten tokens each. A channel's float is the suite's own way to send money.
fn fund(node: &mut Node, user: &User, count: usize) -> Vec<Signer> {
    let bank = Signer::from_suri("//Eve").unwrap();
    let manager = parse_address(&user.contract("manager")).unwrap();
    let mut fund = |number| {
        let purse = Signer::named(&format!("{:?} purse {number}", user.folder));
        let terms = Terms {
            deposit: 10 * TOKEN,
            float: 10 * TOKEN,
            daily_allowance: 0,
            expires_at: u64::MAX,
        };
        node.send(&bank, channel::open(manager, bank.account(), &purse, terms).unwrap()).unwrap();
        node.send(&bank, contracts::manager(manager).close_channel()).unwrap();
        let player = Signer::named(&format!("{:?} player {number}", user.folder));
        node.sweep(&purse, player.account()).unwrap();
        player
    };
    (0..count).map(&mut fund).collect()
}

#[test]
fn twenty_games_go_on_although_their_dealer_is_killed_and_cut_off() {
    let user = User::with_suite();
    user.ok(&format!("admin dealer {} -s //Alice", address("Ferdie")));
    let mut node = Node::connect(&crate::node::url(), Duration::from_secs(60)).unwrap();
    let players = fund(&mut node, &user, 20);
    let mut games = solitaire(parse_address(&user.contract("solitaire")).unwrap());
    players.iter().for_each(|player| {
        drop(node.send(player, games.create(Difficulty::Normal, false)).unwrap())
    });

    // Every 25th of the dealer's transactions takes its connection with it.
    let sent = AtomicU32::new(0);
    let judge = move |request: &Value| match request["method"] == "author_submitExtrinsic" {
        true if sent.fetch_add(1, Ordering::Relaxed) % 25 == 24 => Verdict::PassAndDrop,
        _ => Verdict::Pass,
    };
    let url = proxy::start(judge, std::convert::identity);
    let mut dealer = Dealer::start(&user, &url);
    let mut kills = 0;
    let mut steps = 0;
    let started = Instant::now();
    let mut unfinished: Vec<_> = (1..).zip(&players).collect();
    while !unfinished.is_empty() {
        assert!(started.elapsed() < Duration::from_secs(600), "games are stuck: {unfinished:?}");
        unfinished.retain(|(id, player)| {
            let deal = node.ask(games.game(*id)).unwrap();
            match deal.phase {
                ::solitaire::Phase::Move if deal.moves == 3 => return false,
                ::solitaire::Phase::Move => {
                    drop(node.send(player, games.play(*id, vec![Move::Open])).unwrap())
                }
                ::solitaire::Phase::Cut => {
                    drop(node.send(player, games.cut(*id, (*id).into())).unwrap())
                }
                _ => return true,
            }
            steps += 1;
            if steps % 27 == 0 {
                dealer.0.kill().unwrap();
                (dealer, kills) = (Dealer::start(&user, &url), kills + 1);
            }
            true
        });
        std::thread::sleep(Duration::from_millis(200));
    }
    assert_eq!((kills, steps), (2, 80));
}

#[test]
fn a_battle_is_attested_fought_verified_and_its_loot_spent() {
    play_gangwars(&User::with_suite());
}

pub fn play_gangwars(user: &User) {
    user.fails("gangwars create -s //Bob", "not the owner");
    user.fails(
        "gangwars attest 1 5GrwvaEF5zXb26Fz9rcQpDWS57CtERHpNehXCPcNoHGKutQY 101 -s //Alice",
        "admin attestor",
    );
    user.ok("admin attestor -s //Alice");
    let attest = |id: u32, name: &str, character: usize| {
        let ticket =
            user.text(&format!("gangwars attest {id} {} {character} -s //Alice", address(name)));
        fs::write(user.folder.path().join(name), ticket).unwrap();
    };
    user.ok(
        "gangwars create --team-size 3 --modes all-out,brawl --crates-for-playing 2 -s //Alice",
    );
    for (seat, name) in PEOPLE.iter().enumerate() {
        attest(1, name, 101 + seat);
        if seat == 1 {
            user.fails("gangwars join 1 --ticket Bob -s //Charlie", "the ticket is for");
        }
        user.ok(&format!("gangwars join 1 --ticket {name} -s //{name}"));
    }
    assert_eq!(user.ok("gangwars run -s //Alice")["battles"], json!([]));
    PEOPLE.iter().for_each(|name| drop(user.ok(&format!("gangwars reveal 1 -s //{name}"))));
    user.fails("gangwars verify 1", "has not ended");
    assert_eq!(user.ok("gangwars run -s //Dave")["battles"][0]["id"], 1);
    let battle = user.ok("gangwars show 1");
    assert_eq!(
        json!([battle["reported"], battle["rounds"]]),
        json!([true, user.ok("gangwars verify 1")["rounds"]])
    );

    assert!(user.text("gangwars show 1").contains("`inkade gangwars claim 1` collects yours"));
    assert!(user.text("gangwars crates -s //Bob").contains("`inkade gangwars claim 1`"));
    let waiting = user.ok("gangwars crates -s //Bob")["unclaimed"][0]["crates"].take();
    let loot = user.ok("gangwars claim 1 -s //Bob")["crates"].take();
    assert_eq!(waiting, loot.as_array().unwrap().len());
    assert_eq!(user.ok("gangwars claim 1 -s //Bob"), json!({ "crates": loot, "unclaimed": [] }));
    user.ok(&format!("gangwars give 1 {} -s //Bob", address("Dave")));
    // The boost is random, and a classic battle would refuse a medic kit.
    user.ok("gangwars create --team-size 3 -s //Alice");
    attest(2, "Dave", 110);
    assert_eq!(
        user.ok("gangwars join 2 --ticket Dave --crate 1 -s //Dave")["seats"][0]["boost"],
        loot[0]["boost"]
    );
    user.ok("gangwars leave 2 -s //Dave");
    assert_eq!(user.ok("gangwars crates -s //Dave")["crates"], json!([loot[0]]));
    assert_eq!(user.ok("gangwars create --classic -s //Alice")["id"], 3);
    assert_eq!(user.ok("gangwars roster")["characters"].as_array().unwrap().len(), 10);
}
