//! Today's client on the contracts of earlier versions, and on the files that their clients wrote.

use crate::node::{
    chance,
    club::{Club, PUBLIC},
    commands,
    user::{address, eventually, User, RECOVERED},
    web,
};
use inkade_core::{address::Address, call::encode, games::Kind};
use inkade_e2e::rpc;
use inkade_native::{
    bundle::{Bundle, Origin},
    chain::{blake2, Node, Signer, TOKEN},
    deploy::{instantiate, Suite},
};

use serde_json::{json, Value};
use std::{
    fs,
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("released").join(name)
}

fn unpack(archive: &str, user: &User) {
    let mut tar = Command::new("tar");
    tar.arg("-xzf").arg(released(archive)).current_dir(&user.folder);
    assert!(tar.status().unwrap().success());
}

fn with_released_suite() -> User {
    with_suite_of(|_, bundle| bundle)
}

/// A suite of the released bundles, each put through `edit` with its name. `deploy` finds the
/// contracts in its file, and only wires them.
pub fn with_suite_of(edit: fn(&str, String) -> String) -> User {
    let user = User::new();
    let mut node = Node::connect(&user.url, Duration::from_secs(60)).unwrap();
    let genesis = node.genesis();
    let owner = Signer::from_suri("//Alice").unwrap();
    let mut suite = Suite::default();
    let mut deploy = |name: &str, constructor| {
        let text = fs::read_to_string(released(&format!("1/bundles/{name}.contract"))).unwrap();
        let bundle = Bundle(edit(name, text).leak());
        let salt = user.folder.path().to_str().unwrap();
        let (contract, _) = instantiate(&mut node, &owner, bundle, constructor, salt).unwrap();
        suite.0.insert(name.into(), Address(contract));
        contract
    };
    let ranks = deploy("rank-registry", encode(rank_registry::RankRegistryRef::new()));
    let manager =
        deploy("manager", encode(manager::GameManagerRef::new(ranks, 100 * TOKEN, TOKEN)));
    let loot = deploy("lootcrate", encode(lootcrate::LootCrateRef::new()));
    for kind in Kind::ALL {
        deploy(kind.name(), kind.constructor(manager, loot));
    }
    let file = json!({ "version": 1, "genesis": genesis, "contracts": suite });
    fs::write(user.folder.path().join("inkade.json"), file.to_string()).unwrap();
    assert_eq!(user.ok(&user.deployment())["contracts"], file["contracts"]);
    user
}

#[test]
fn the_duels_and_channels_of_version_1_are_played() {
    commands::play_chess(&with_released_suite());
    commands::play_checkers(&with_released_suite());
}

#[test]
fn the_games_of_chance_of_version_1_are_played() {
    let user = with_released_suite();
    chance::play_rhascau(&user);
    chance::play_solitaire(&user);
    chance::play_gangwars(&user);
}

/// The chain on which version 1's client wrote its files, and a user who has them.
fn with_released_files() -> (inkade_node::Node, User) {
    let mut user = User::on(String::new());
    unpack("1/files/chain.tar.gz", &user);
    let node = inkade_e2e::node_in(&user.folder.path().join("chain"));
    user.url = node.url();
    for name in ["inkade.json", "ticket.json", "roster.json"] {
        fs::copy(released("1/files").join(name), user.folder.path().join(name)).unwrap();
    }
    copy(&user, "burners", "burners");
    (node, user)
}

fn copy(user: &User, from: &str, to: &str) {
    let folder = user.folder.path().join("home").join(to);
    fs::create_dir_all(&folder).unwrap();
    for entry in fs::read_dir(released("1/files").join(from)).unwrap().map(Result::unwrap) {
        let copy = folder.join(entry.file_name());
        fs::copy(entry.path(), &copy).unwrap();
        fs::set_permissions(copy, fs::Permissions::from_mode(0o600)).unwrap();
    }
}

#[test]
fn each_note_of_version_1_is_found_by_the_command_that_wrote_it() {
    let (node, user) = with_released_files();
    copy(&user, "notes", "pending");
    let commands = fs::read_to_string(released("1/files/notes.tsv")).unwrap();
    let commands = Vec::from_iter(commands.lines().map(|line| line.split_once('\t').unwrap().1));
    assert_eq!(commands.len(), user.files("pending").len());
    for command in commands {
        user.says(command, RECOVERED);
    }
    let height = Node::connect(&user.url, Duration::from_secs(60)).unwrap().best_block().unwrap();
    assert_eq!((height, user.files("pending")), (node.started_at, Vec::new()));
}

#[test]
fn a_note_of_version_1_is_known_by_what_it_does() {
    let (_node, user) = with_released_files();
    copy(&user, "notes", "pending");
    user.fails("chess create --stake 20 -s //Bob", "went through as game 1");
    assert_eq!(user.says("chess create --stake 10.0 -s //Bob", RECOVERED)["id"], 1);

    // This one never reached a block.
    for (stake, news) in [("7", RECOVERED), ("1", "It is called off")] {
        let (_node, user) = with_released_files();
        copy(&user, "unsent", "pending");
        let game = user.says(&format!("checkers create --stake {stake} -s //Ferdie"), news);
        assert_eq!(json!([game["id"], game["black"]["stake"]]), json!([2, stake]));
    }
}

#[test]
fn the_burner_and_the_roster_of_version_1_are_read() {
    let (_node, user) = with_released_files();
    let channel = user.ok("channel show -s //Eve")["channel"].take();
    let game = user.ok(&format!("chess create --stake 1 --wallet {}", address("Eve")));
    assert_eq!(game["white"]["key"], channel["burner"]);

    let ticket = user
        .ok(&format!("gangwars attest 1 {} 104 --roster roster.json -s //Alice", address("Bob")));
    let theirs: serde_json::Value =
        serde_json::from_slice(&fs::read(released("1/files/ticket.json")).unwrap()).unwrap();
    assert_eq!(ticket["character"], theirs["character"]);
}

/// That chain has made no block since, and Black has never answered the first move.
#[test]
fn a_timeout_is_claimed_although_the_idle_node_has_a_stale_clock() {
    let (_node, user) = with_released_files();
    assert_eq!(user.ok("chess claim 1 -s //Dave")["ending"], "aborted");
}

/// The folder of version 2's `inkade web`, and the home of //Bob, who has Black in a live game there.
fn with_files_of_version_2() -> User {
    let user = User::on(String::new());
    unpack("2/files/home.tar.gz", &user);
    unpack("2/files/web.tar.gz", &user);
    let folder = user.folder.path();
    fs::rename(folder.join("web"), folder.join("home/web")).unwrap();
    user
}

#[test]
fn the_notes_and_the_live_game_of_version_2_are_taken_up() {
    let mut user = with_files_of_version_2();
    let folder = user.folder.path();
    fs::copy(folder.join("home/web/inkade.json"), folder.join("inkade.json")).unwrap();
    let node = inkade_e2e::node_in(&folder.join("home/web/chain"));
    user.url = node.url();
    let record = user.ok("chess export 1 -s //Bob")["record"].take();
    assert!(record.as_str().unwrap().contains("1. e4 e5 2. Nf3 Nc6"), "{record}");

    assert_eq!(user.says("rhascau create --stake 3 -s //Bob", RECOVERED)["id"], 1);
    let height = Node::connect(&user.url, Duration::from_secs(60)).unwrap().best_block().unwrap();
    assert_eq!((height, user.files("pending")), (node.started_at, Vec::new()));

    drop(node);
    let (_running, site) = web::start(&user, "");
    user.url = site.url;
    let join = "chess join 1 --live --stake 10 --edition 1 --request-id seat -s //Bob";
    assert_eq!(user.says(join, RECOVERED)["black"]["wallet"], address("Bob"));
}

#[test]
fn a_playground_of_version_2_is_made_public_and_is_pruned_only_once_it_is_indexed() {
    let mut club = Club { host: with_files_of_version_2(), ..Club::new() };
    let node = inkade_e2e::node_in(&club.file("chain"));
    let first = rpc(&node.url(), "chain_getBlockHash", json!([1])).unwrap();
    rpc(&node.url(), "dev_newBlocks", json!([600])).unwrap();
    drop(node);

    club.start(PUBLIC).unwrap();
    let node = club.facts["node"].as_str().unwrap();
    eventually(|| rpc(node, "state_getRuntimeVersion", json!([first])).err().ok_or("not pruned"));
    let index = |route: &str| serde_json::from_str::<Value>(&club.get(route).1).unwrap();
    eventually(|| Some(index("/api/accounts")).filter(|it| it["gaps"] == json!([])).ok_or(()));
    let game = index("/api/games?status=playing&game=chess&events=true")["games"][0].take();
    assert!(game["pot"] == "20" && game["events"].as_array().unwrap().len() >= 2, "{game}");

    assert!(!club.players.ok("admin show").to_string().contains(&address("Alice")));
    club.as_owner("admin game chess --fee 1");
    club.players.ok("faucet -s //Ann");
    assert_ne!(club.players.ok("chess create -s //Ann")["contract"], game["contract"]);
}

#[test]
fn the_code_of_each_released_bundle_is_known_as_a_release() {
    let bundles = |version: u32| {
        let folder = fs::read_dir(released(&format!("{version}/bundles"))).unwrap();
        folder.map(move |entry| (version, entry.unwrap().path()))
    };
    for (version, path) in [1, 2].into_iter().flat_map(bundles) {
        let hash = blake2(&Bundle(fs::read_to_string(&path).unwrap().leak()).code());
        let name = path.file_stem().unwrap().to_str().unwrap();
        let other = Bundle(r#"{"source": {"wasm": "0x00"}}"#);
        assert_eq!(
            [name, "nim"].map(|name| other.origin(name, hash)),
            [Origin::Released(version), Origin::Unknown]
        );
    }
}
