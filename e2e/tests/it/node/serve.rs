//! `inkade serve`.

use crate::node::{
    house::{House, KEYS},
    pruning::pruning_node,
    user::{address, eventually, units, User},
};
use inkade_core::{
    address::{parse_address, Address},
    due::GameRef,
    site::{Favour, Plea},
};
use inkade_e2e::{own_node, reserve_port, rpc};
use inkade_native::chain::{Signer, TOKEN};
use inkade_node::{Config, Node};
use serde_json::{json, Value};
use std::time::Duration;
use subxt::{OnlineClient, PolkadotConfig};

const OTHERS: [&str; 5] = ["Bob", "Charlie", "Dave", "Eve", "Ferdie"];

fn await_game(user: &User, game: &str, field: &str, value: Value) -> Value {
    eventually(|| {
        let shown = user.ok(&format!(
            "{} show {}",
            game.split(' ').next().unwrap(),
            game.split(' ').nth(1).unwrap()
        ));
        if shown[field] == value {
            Ok(shown)
        } else {
            Err(shown)
        }
    })
}

#[test]
fn a_new_wallet_with_only_the_sites_url_finishes_all_five_games_on_a_node_that_prunes() {
    let house = House::open_on(pruning_node());
    let user = house.visitor();
    let wallet = user.ok("key new my.key")["address"].take();
    house.operator.ok(&format!("send {} 20 -s //Alice", wallet.as_str().unwrap()));
    let me = |command: &str| user.ok(&format!("{command} --key-file my.key"));
    let play_out = |game| {
        user.lines(&format!("bot {game} --level club --games 1 --key-file my.key")).remove(0)
    };

    for (game, terms) in
        [("chess", "--bot beginner"), ("checkers", "--bot beginner"), ("rhascau", "--bots")]
    {
        assert_eq!(me(&format!("{game} create {terms}"))["status"], "playing");
        assert_eq!(play_out(game)["id"], 1);
        let end = me(&format!("{game} show 1"));
        assert_eq!(json!([end["status"], end["ranked"]]), json!(["ended", false]));
    }
    assert_eq!(me("rank")["points"], 0, "the house's bots are no tap for points");

    assert_eq!(me("solitaire create")["phase"], "move");
    play_out("solitaire");
    assert_eq!(me("solitaire records")["normal"]["played"], 1);

    // The burner proves the wallet as well as its own key does.
    me("channel open 5");
    user.ok(&format!("gangwars join --wallet {}", wallet.as_str().unwrap()));
    OTHERS.iter().for_each(|name| drop(user.ok(&format!("gangwars join 1 -s //{name}"))));
    OTHERS.iter().for_each(|name| drop(user.ok(&format!("gangwars reveal 1 -s //{name}"))));
    me("gangwars reveal 1");
    await_game(&user, "gangwars 1", "reported", true.into());
    assert!(me("rank")["points"].as_u64().unwrap() >= 100);
    assert!(!me("gangwars claim 1")["crates"].as_array().unwrap().is_empty());
    assert_eq!(user.ok("gangwars list")["games"][0]["id"], 2, "the next battle is open");

    me("gangwars create --casual --classic");
    me("gangwars join 3");
    me("gangwars fill 3");
    await_game(&user, "gangwars 3", "status", "ended".into());

    let image = me("badge mint")["badge"]["image"].take();
    let path = image.as_str().unwrap().strip_prefix(&user.url).unwrap();
    assert!(matches!(house.get(path), (200, png) if png.contains("PNG")));
    assert_eq!(house.json(&path.replace(".png", ".json"))["image"], image);

    house.outlast_pruning();
    for game in ["chess", "checkers"] {
        let moves = me(&format!("{game} export 1"))["moves"].as_array().unwrap().len();
        assert_eq!(me(&format!("{game} show 1"))["plies"], moves);
    }
    me("gangwars verify 1");
    house.operator.fails("gangwars verify 1", "a site that saw the game");
}

/// How many transactions have failed in the chain's blocks.
fn failed_transactions(url: &str) -> usize {
    tokio::runtime::Runtime::new().unwrap().block_on(async {
        let client = OnlineClient::<PolkadotConfig>::from_insecure_url(url).await.unwrap();
        let mut block = client.blocks().at_latest().await.unwrap();
        let mut failed = 0;
        while block.number() > 0 {
            let events = block.events().await.unwrap();
            failed += events
                .iter()
                .filter(|event| event.as_ref().unwrap().variant_name() == "ExtrinsicFailed")
                .count();
            block = client.blocks().at(block.header().parent_hash).await.unwrap();
        }
        failed
    })
}

#[test]
fn killed_at_random_during_twenty_games_it_ends_them_all_and_does_nothing_twice() {
    // With a time between blocks, a kill can leave transactions waiting.
    let config =
        Config { port: 0, block_time: Some(Duration::from_millis(150)), ..Config::default() };
    let mut house = House::prepare(Node::start(&config).unwrap());
    house.start(KEYS);
    let bots = house.json("/site.json")["bots"].take();
    let bot = |number: usize| bots[number]["wallet"].as_str().unwrap().to_owned();
    house.serve = None;

    let user = User::on(house.node.url());
    user.write("inkade.json", &house.operator.read("inkade.json"), 0o644);
    let mut players = Vec::new();
    for name in &OTHERS[..4] {
        for (game, fen) in
            [("chess", "6k1/5ppp/8/8/8/8/8/RQ4K1+w+-+-"), ("checkers", "B:W21,30:BK14,K15,K18,K19")]
                .repeat(2)
        {
            let mut create =
                user.command(&format!("{game} create --opponent {} -s //{name} --fen", bot(0)));
            assert!(create.arg(fen.replace('+', " ")).output().unwrap().status.success());
        }
        for game in ["chess", "checkers"] {
            players.push(user.start(
                &format!("{name}-{game}"),
                &format!("bot {game} --games 2 -s //{name} --home {name}-{game}"),
            ));
        }
    }
    for name in ["//Ferdie", "//Alice//stash", "//Bob//stash"] {
        players.push(
            user.start(&name.replace('/', ""), &format!("bot solitaire --games 1 -s {name}")),
        );
    }
    let racer = user.ok("key new racer.key")["address"].take();
    user.ok(&format!("send {} 10 -s //Alice", racer.as_str().unwrap()));
    user.ok(&format!(
        "rhascau create --casual --invite {} {} {} --key-file racer.key",
        bot(1),
        bot(2),
        bot(3)
    ));
    players.push(user.start("racer", "bot rhascau --games 1 --key-file racer.key"));

    let events = |name: &str| {
        let lines = user.lines(&format!("watch --from 1 --to {}", user.height()));
        Vec::from_iter(lines.into_iter().filter(|line| line["event"] == name))
    };
    let mut rng = fastrand::Rng::with_seed(15);
    for kills in 0..12 {
        house.start(KEYS);
        assert!(
            kills != 3 || events("Ended").len() < 20,
            "the kills come while games are under way"
        );
        std::thread::sleep(Duration::from_millis(rng.u64(100..2_500)));
    }
    players.into_iter().for_each(|player| player.finish());

    let endings = events("Ended");
    assert_eq!(endings.len(), 20);
    assert!(endings.iter().all(|end| !["timeout", "aborted", "voided"]
        .map(Value::from)
        .contains(&end["fields"]["end"]["reason"])));
    assert_eq!(user.ok("solitaire show 3")["casual"], false);
    assert_eq!(
        user.ok("gangwars list")["games"].as_array().unwrap().len(),
        1,
        "one ranked battle was opened"
    );
    let balances =
        (0..4).map(|number| units(&user.ok(&format!("account {}", bot(number)))["balance"]));
    assert!(balances.max().unwrap() <= 3 * TOKEN / 2, "no bot was paid twice");
    assert_eq!(failed_transactions(&user.url), 0);
}

#[test]
fn it_says_which_duties_are_off_and_what_would_turn_them_on() {
    let mut house = House::prepare(own_node());
    house.start("");
    assert!(house.await_duty("dealer", "off").contains("--key-file"));
    assert_eq!(
        house.json("/site.json")["duties"],
        json!(["node", "index", "history", "relay", "matchmaker"])
    );
    assert!(house.get("/status").1.contains("inkade key new"));
    assert_eq!(
        house.visitor().fails("chess create --bot club -s //Bob", "no club bot")["code"],
        "site"
    );

    let stranger = house.operator.ok("key new stranger.key");
    let named = |field: &str| stranger[field].as_str().unwrap();
    house.start("--key-file stranger.key --bot-budget 2");
    assert!(house.await_duty("dealer", "failing").contains("no money"));
    assert!(house.await_duty("treasury", "warning").contains(named("address")));
    assert!(house
        .await_duty("host", "off")
        .contains(&format!("admin attestor {}", named("attestor"))));
    assert_eq!(house.get("/health").0, 503);
    assert_eq!(house.operator.read("serve.err").matches("no money").count(), 1);

    house.operator.ok(&format!("send {} 50 -s //Alice", named("address")));
    assert!(house.await_duty("dealer", "off").contains("admin dealer"));
    house.operator.ok(&format!(
        "deploy --dealer {} --attestor {} -s //Alice",
        named("address"),
        named("attestor")
    ));
    house.await_duty("dealer", "on");
    assert!(house.await_duty("host", "warning").contains("--owner-key-file"));

    // Starting again grants nothing more: the keeper has had a float, and two bots one each.
    let kept = 50 * TOKEN - 3 * units(&house.operator.ok("doctor")["costs"]["float"]);
    for _ in 0..2 {
        eventually(|| {
            Some(house.await_duty("treasury", "warning"))
                .filter(|note| note.contains("--bot-budget is used up"))
                .ok_or(())
        });
        let left = units(&house.operator.ok("account --key-file stranger.key")["balance"]);
        assert!((kept - TOKEN / 10..kept).contains(&left), "{left}");
        house.start("--key-file stranger.key --bot-budget 2");
    }
}

#[test]
fn it_finds_a_node_that_has_come_back() {
    let state = tempfile::tempdir().unwrap();
    let config =
        Config { port: reserve_port(), state: Some(state.path().into()), ..Config::default() };
    let mut house = House::prepare(Node::start(&config).unwrap());
    house.start("--key-file house.key");
    house.await_duty("dealer", "on");
    house.node = own_node();
    house.await_duty("dealer", "failing");
    house.node = eventually(|| Node::start(&config));
    assert_eq!(house.visitor().ok("solitaire create --timeout 2m -s //Bob")["phase"], "move");
    house.visitor().ok("rhascau create --casual -s //Bob");
    assert_eq!(house.visitor().ok("rhascau fill 1 --timeout 2m -s //Bob")["status"], "playing");
}

fn plea(favour: Favour, contract: &str, id: u32, wallet: &str, signer: &str) -> String {
    let game_ref = GameRef { contract: parse_address(contract).unwrap(), id };
    let wallet = parse_address(&address(wallet)).unwrap();
    let key = Signer::from_suri(&format!("//{signer}")).unwrap();
    let proof = key.prove(wallet, &favour.message(game_ref, wallet));
    let plea = Plea { contract: Address(game_ref.contract), id, proof };
    serde_json::to_string(&plea).unwrap()
}

#[test]
fn a_bad_request_is_refused_with_its_cause() {
    let house = House::open();
    let user = house.visitor();
    let [battles, races] = ["gangwars", "rhascau"].map(|name| house.operator.contract(name));
    user.ok("rhascau create -s //Bob");
    let own = plea(Favour::Character, &battles, 1, "Bob", "Bob");
    let ticket = house.post("/character", &own);
    assert_eq!(
        (ticket.0, &house.post("/character", &own)),
        (200, &ticket),
        "a wallet has one character in a battle"
    );

    for (answer, status, cause) in [
        (house.post("/character", &" ".repeat(3_000)), 413, "2048 bytes"),
        (house.post("/character", "{"), 400, "JSON"),
        (house.post("/character", "{}"), 422, "missing field"),
        (house.post("/fill", &own), 403, "signature"),
        (
            house.post("/character", &plea(Favour::Character, &battles, 1, "Bob", "Dave")),
            403,
            "neither the wallet's",
        ),
        (
            house.post("/character", &plea(Favour::Character, &battles, 9, "Bob", "Bob")),
            404,
            "NoSuchGame",
        ),
        (
            house.post("/character", &plea(Favour::Character, &address("Bob"), 1, "Bob", "Bob")),
            404,
            "no such contract",
        ),
        (
            house.post("/character", &plea(Favour::Character, &races, 1, "Bob", "Bob")),
            409,
            "not a ranked battle",
        ),
        (house.post("/fill", &plea(Favour::Fill, &races, 1, "Dave", "Dave")), 403, "only a player"),
        (
            house.post("/fill", &plea(Favour::Fill, &races, 1, "Bob", "Bob")),
            409,
            "only at casual tables",
        ),
        (house.get("/character"), 405, "another method"),
        (house.get("/badges/..%2Fhouse.key"), 404, "no such badge"),
        (house.get("/../house.key"), 404, "no such page"),
        (house.get("/house.key"), 404, "no such page"),
    ] {
        assert!(answer.0 == status && answer.1.contains(cause), "{answer:?}");
    }
    for rank in ["ser", "degen", "analyst", "trader", "minter", "hodler", "og"] {
        assert_eq!(house.get(&format!("/badges/{rank}.png")).0, 200);
    }
    // Without --behind-proxy a client cannot name itself another.
    let post = |number| {
        house.request(&format!("POST /fill HTTP/1.1\r\nX-Forwarded-For: 10.0.0.{number}"), "")
    };
    assert!((0..200)
        .map(post)
        .any(|(status, body)| status == 429 && body.contains("too many requests")));

    // The bots pass over a table that gives points, has a stake or could take months, and take the casual one after it.
    let bot = house.json("/site.json")["bots"][0]["wallet"].take();
    for stake in [0, 1] {
        user.ok(&format!(
            "chess create --stake {stake} --min-stake 0 --opponent {} -s //Bob",
            bot.as_str().unwrap()
        ));
    }
    user.fails("chess create --bot beginner --clock 30d -s //Bob", "no clock above a day");
    user.ok("checkers create --opponent Blot --fen B:W21:B9 --clock 30d -s //Bob");
    assert_eq!(user.ok("chess create --bot beginner -s //Bob")["status"], "playing");
    assert_eq!(user.ok("chess list")["games"].as_array().unwrap().len(), 2);
    assert_eq!(user.ok("checkers show 1")["status"], "open");
}

#[test]
fn the_keeper_closes_lobbies_and_leaves_timeouts_to_the_players() {
    let house = House::open();
    let user = house.visitor();
    user.ok("chess create --stake 1 -s //Bob");
    user.ok("chess join 1 --stake 1 -s //Dave");
    user.ok("chess create --stake 1 -s //Bob");
    user.ok("solitaire create -s //Bob");
    rpc(&house.node.url(), "dev_advanceTime", json!([31 * 86_400_000u64])).unwrap();
    await_game(&user, "solitaire 1", "ending", "timeout".into());
    await_game(&user, "chess 2", "ending", "cancelled".into());
    await_game(&user, "gangwars 1", "ending", "cancelled".into());
    assert_eq!(user.ok("chess show 1")["status"], "playing");
}

#[test]
fn a_site_is_checked_and_keeps_its_secrets() {
    let house = House::open();
    let other = own_node();
    house.visitor().fails(&format!("leaderboard --url {}", other.url()), "for another chain");
    let node = other.url().replace("ws:", "http:");
    assert_eq!(User::on(node).fails("leaderboard", "an Inkade site")["code"], "site");
    house
        .operator
        .fails(&format!("serve --port 0 --url {}/secret", house.node.url()), "--public-node");
    house.operator.fails(
        &format!("serve --port {}", house.address.rsplit(':').next().unwrap()),
        "cannot listen",
    );
}
