//! A chain that is locked for the public, and a site for members.

use crate::node::{
    club::{Club, PLAYERS, PUBLIC},
    user::{address, eventually, units, User},
};
use inkade_e2e::{own_node, rpc};
use inkade_native::chain::TOKEN;
use inkade_node::ACCOUNTS;
use serde_json::{json, Value};
use subxt::{
    config::DefaultExtrinsicParamsBuilder, dynamic::Value as Field, OnlineClient, PolkadotConfig,
};
use subxt_signer::sr25519::Keypair;
use tokio_tungstenite::tungstenite::connect;

/// Hands a node a call of a key's with no dry run, and gives the node's refusal.
fn refusal(url: &str, secret: &str, (pallet, call): (&str, &str), fields: Vec<Field>) -> String {
    let signing = async {
        let client = OnlineClient::<PolkadotConfig>::from_insecure_url(url).await.unwrap();
        let key = Keypair::from_uri(&secret.parse().unwrap()).unwrap();
        let terms = DefaultExtrinsicParamsBuilder::new().nonce(5).build();
        client.tx().create_signed_offline(&subxt::dynamic::tx(pallet, call, fields), &key, terms)
    };
    let signed = tokio::runtime::Runtime::new().unwrap().block_on(signing).unwrap();
    let digits = format!("0x{}", hex::encode(signed.encoded()));
    rpc(url, "author_submitExtrinsic", json!([digits])).unwrap_err().data().unwrap().get().into()
}

#[test]
fn a_playground_that_is_made_public_keeps_what_its_players_have_and_no_dev_key_has_anything() {
    let mut club = Club::open("");
    club.players.play_out_between(PLAYERS, "chess", 1, "--stake 10");
    club.begin(2, "", "e4 e5");
    club.players.ok("channel open 100 -s //Bob");
    let (before, old_bot) = (club.belongings(), club.get("/site.json").1);
    let old_bot = serde_json::from_str::<Value>(&old_bot).unwrap()["bots"][0]["wallet"].take();

    club.start(PUBLIC).unwrap();
    assert_eq!(club.belongings(), before);
    assert_eq!(club.players.ok("chess move 2 Nf3 -s //Ann")["plies"], 3);
    let secrets = ACCOUNTS.map(|(secret, _)| secret).into_iter().chain(["//Alice//house"]);
    let node = club.facts["node"].as_str().unwrap().to_owned();
    for secret in secrets {
        let account = club.players.ok(&format!("account -s {secret}"));
        assert!(units(&account["balance"]) < TOKEN / 1_000_000, "{account}");
        let words = refusal(&node, secret, ("System", "remark"), vec![Field::from_bytes([])]);
        assert!(words.contains("Everyone knows this key"), "{words}");
        club.players.fails(&format!("faucet -s {secret}"), "everyone knows");
    }
    assert_eq!(club.players.ok(&format!("account {}", old_bot.as_str().unwrap()))["balance"], "0");
    assert_eq!(club.players.ok("channel show -s //Bob")["channel"], Value::Null);
    let settings = club.players.ok("admin show").to_string();
    assert!(
        ["Alice", "Alice//house"].iter().all(|name| !settings.contains(&address(name))),
        "{settings}"
    );

    // It stays locked, and its house is at work under the new keys.
    club.start("").unwrap();
    club.await_health();
    assert!(club.facts["sign_in"].as_str().unwrap().contains("/#/owner/"));
    assert_eq!(club.players.ok("solitaire create -s //Ann")["phase"], "move");
    assert_eq!(club.players.ok("checkers create --bot beginner -s //Ann")["status"], "playing");
    club.running = None;
    let node = inkade_e2e::node_in(&club.file("chain"));
    assert!(rpc(&node.url(), "dev_newBlocks", json!([1]))
        .unwrap_err()
        .message()
        .contains("locked"));
}

#[test]
fn a_visitor_is_refused_every_dev_method_an_upload_and_each_call_of_the_owners() {
    let club = Club::open(PUBLIC);
    let node = club.facts["node"].as_str().unwrap();
    let methods = rpc(&own_node().url(), "rpc_methods", json!([])).unwrap()["methods"].take();
    let methods = methods.as_array().unwrap().iter().map(|name| name.as_str().unwrap());
    let methods = Vec::from_iter(methods.filter(|name| name.starts_with("dev_")));
    assert_eq!(methods.len(), 6);
    for method in
        methods.into_iter().chain(["author_submitAndWatchExtrinsic", "state_getKeysPaged"])
    {
        assert_eq!(rpc(node, method, json!([1])).unwrap_err().code(), -32_601, "{method}");
    }
    for api in ["ContractsApi_upload_code", "ContractsApi_instantiate", "Core_execute_block"] {
        assert_eq!(
            rpc(node, "state_call", json!([api, "0x"])).unwrap_err().code(),
            -32_601,
            "{api}"
        );
    }

    let (code, none) = (Field::from_bytes([0; 100]), Field::unnamed_variant("None", []));
    let weight =
        Field::named_composite([("ref_time", Field::u128(1)), ("proof_size", Field::u128(1))]);
    let [hash, empty] = [Field::from_bytes([0; 32]), Field::from_bytes([])];
    let new = |code| {
        vec![Field::u128(0), weight.clone(), none.clone(), code, empty.clone(), empty.clone()]
    };
    for (call, fields) in [
        (
            ("Contracts", "upload_code"),
            vec![code.clone(), none.clone(), Field::unnamed_variant("Enforced", [])],
        ),
        (("Contracts", "instantiate_with_code"), new(code.clone())),
        (("Contracts", "instantiate"), new(hash)),
        (("System", "remark"), vec![code.clone()]),
        (("System", "set_code"), vec![code]),
    ] {
        assert!(
            refusal(node, "//Ann", call, fields).contains("only payments and calls"),
            "{call:?}"
        );
    }
    assert!(refusal(node, "//Ann", ("System", "remark"), vec![empty]).contains("has not come"));
    assert_eq!(rpc(node, "chain_getBlockHash", json!([[0, 0]])).unwrap_err().code(), -32_601);
    club.players.fails("deploy --salt own -s //Ann", "the request to the node");

    let (ann, before) = (address("Ann"), club.players.ok("admin show"));
    let contract = |name| {
        let found = before["contracts"].as_array().unwrap().iter().find(|it| it["name"] == name);
        found.unwrap()["address"].as_str().unwrap().to_owned()
    };
    let [chess, manager, battles] = ["chess", "manager", "gangwars"].map(contract);
    let mut calls = vec![
        "admin game chess --fee 5".into(),
        "admin block-allowance chess 1s".into(),
        "admin dealer-price 1".into(),
        "admin base-uri https://other.example/".into(),
        "admin manager --daily-cap 5".into(),
        "admin manager --min-deposit 5".into(),
        "gangwars create".into(),
        format!("admin dealer {ann}"),
        format!("admin attestor {ann}"),
        format!("admin list-game {chess} other"),
        format!("admin set-listing {chess} revoked"),
        format!("admin list-manager {manager} revoked"),
        format!("admin crate-listing {battles} revoked"),
    ];
    let names =
        before["contracts"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap());
    calls.extend(names.map(|name| format!("admin propose-owner {name} {ann}")));
    for call in calls {
        assert_eq!(
            club.players.fails(&format!("{call} -s //Ann"), "owner")["code"],
            "not_owner",
            "{call}"
        );
    }
    club.as_owner("admin game chess --fee 5");
    club.begin(1, "", "e4 e5");
    assert_eq!(club.players.ok("chess resign 1 -s //Ann")["fee"], "0.5");
}

#[test]
fn a_host_that_is_not_loopback_is_locked_too_and_no_option_is_passed_over() {
    let mut club = Club::new();
    assert!(club
        .start("--public-node wss://node.example")
        .unwrap_err()
        .contains("is for --export"));
    assert!(club.start("--members").unwrap_err().contains("--members needs --public"));
    club.start("--host 0.0.0.0").unwrap();
    assert!(club.get("/site.json").1.contains(r#""node":"ws://test/node""#));
    let node = club.facts["node"].as_str().unwrap();
    assert_eq!(rpc(node, "dev_newBlocks", json!([1])).unwrap_err().code(), -32_601);
}

#[test]
fn only_members_come_in_and_only_until_their_invitation_is_revoked() {
    let mut club = Club::open(&format!("{PUBLIC} --members"));
    for path in [
        "/",
        "/site.json",
        "/status",
        "/node",
        "/api/games?status=open",
        "/relay/a/1",
        "/?invitation=00",
    ] {
        assert_eq!(club.get(path).0, 403, "{path}");
    }
    assert_eq!(club.post(1, "/faucet", json!({ "wallet": address("Cat") })).0, 403);
    club.await_health();
    User::on(club.host.url.clone()).fails("leaderboard", "for members");
    club.players.fails("invitation list -s //Ann", "owner.key");
    let code = club.players.url.split('=').nth(1).unwrap().to_owned();
    let own = club.post(1, &format!("/invitations?invitation={code}"), json!({ "add": "Me" }));
    assert!(own.0 == 403 && own.1.contains("owner"), "{own:?}");
    for (command, cause) in [
        ("add Players", "already"),
        ("revoke Nobody", "no invitation"),
        (&format!("add {}", "x".repeat(41)), "1 to 40"),
    ] {
        club.host.fails(&format!("invitation {command} --key-file home/web/owner.key"), cause);
    }

    club.start(PUBLIC).unwrap();
    assert_eq!(club.get("/").0, 403, "it stays for members");
    club.begin(1, "--live", "e4 e5");
    club.players.ok("checkers create --live --bot beginner --clock 5m -s //Ann");
    club.players.ok("checkers move 1 11-15 -s //Ann");
    eventually(|| {
        Some(club.players.ok("checkers show 1")).filter(|game| game["plies"] == 2).ok_or(())
    });
    club.players.ok("chess resign 1 -s //Ann");
    assert!(!club.players.text("chess export --all").contains(&code));

    let other = User::on(club.invite("Other"));
    let game = club.players.ok("checkers show 1")["contract"].take();
    let sockets = ["node".into(), format!("relay/{}/1", game.as_str().unwrap())].map(|route| {
        connect(format!("ws://{}/{route}?invitation={code}", club.address())).unwrap().0
    });
    club.as_owner("invitation revoke Players");
    club.players.fails("leaderboard", "revoked");
    for mut socket in sockets {
        assert!((0..12).any(|_| socket.read().is_err()), "an open connection is closed too");
    }
    other.ok("leaderboard");
}
