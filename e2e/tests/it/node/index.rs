//! A site's index, and the exports and accounts that come from it.

use crate::node::{
    forks::stage,
    house::{House, KEYS},
    pruning::pruning_node,
    user::{address, eventually, units},
};
use inkade_core::games::duel::DuelKind;
use inkade_e2e::{long_game, own_node, rpc};
use serde_json::{json, Value};
use std::{fs, path::PathBuf, thread::sleep, time::Duration};

fn index_file(house: &House) -> PathBuf {
    let folder = house.operator.files("index").remove(0);
    folder.join(format!("{}.sqlite", house.operator.contract("manager")))
}

fn ids(page: &Value) -> Value {
    page["games"].as_array().unwrap().iter().map(|game| game["id"].clone()).collect()
}

/// All that the routes tell, as of one block.
fn everything(house: &House) -> Vec<Value> {
    house.await_duty("history", "on");
    let lists = ["open", "playing", "ended", "due"].into_iter().flat_map(|status| {
        ["".into(), format!("&player={}", address("Bob"))]
            .map(|player| format!("games?status={status}&events=true&limit=100{player}"))
    });
    let routes = Vec::from_iter(lists.chain(["accounts?".into()]));
    eventually(|| {
        let answers = Vec::from_iter(routes.iter().map(|route| house.api(route)));
        let is_still = answers.iter().all(|answer| answer["block"] == house.operator.height());
        is_still.then_some(answers).ok_or("the chain has moved")
    })
}

#[test]
fn after_forks_and_kills_it_equals_one_that_is_built_anew() {
    let mut house = House::open();
    stage(&house.operator, "dev_setFinalityLag", json!([6]));
    let (mut rng, script) = (fastrand::Rng::with_seed(29), long_game(DuelKind::Chess));
    let mut forks = 0;
    for round in 0..40 {
        // A fork can undo what a command relies on, so any may be refused.
        let run = |command: String| {
            let home = format!("--home {round} --timeout 5s");
            drop(house.operator.command(&format!("chess {command} {home}")).output().unwrap())
        };
        let mine = house.operator.ok(&format!("chess list --of {}", address("Bob")));
        let id = mine["games"][0]["id"].as_u64();
        let game = id.map(|id| house.operator.ok(&format!("chess show {id}"))).unwrap_or_default();
        let (id, ply) = (&game["id"], game["plies"].as_u64().unwrap_or(0) as usize);
        match game["status"].as_str() {
            Some("open") => run(format!("join {id} --stake 1 -s //Dave")),
            Some("playing") if ply >= 10 => run(format!("resign {id} -s //Bob")),
            Some("playing") => (ply..ply + 3).for_each(|ply| {
                run(format!("move {id} {} -s //{}", script[ply], ["Bob", "Dave"][ply % 2]))
            }),
            _ => run("create --stake 1 -s //Bob".into()),
        }
        sleep(Duration::from_millis(rng.u64(..100)));
        let is_killed = rng.u8(..3) == 0;
        house.serve.take_if(|_| is_killed);
        if rng.u8(..3) == 0 {
            let fork = json!([rng.u8(1..4), rng.bool()]);
            forks += usize::from(rpc(&house.operator.url, "dev_fork", fork).is_ok());
        }
        if is_killed {
            house.start(KEYS);
        }
    }
    stage(&house.operator, "dev_setFinalityLag", json!([0]));

    // A duty may yet send something, and then the two are of different blocks.
    let (kept, anew) = eventually(|| {
        let kept = everything(&house);
        house.serve = None;
        fs::rename(
            house.operator.files("index").remove(0),
            house.operator.folder.path().join("old"),
        )
        .unwrap();
        house.start(KEYS);
        let anew = everything(&house);
        if kept[0]["block"] == anew[0]["block"] {
            return Ok((kept, anew));
        }
        house.serve = None;
        let folder = house.operator.files("index").remove(0);
        fs::remove_dir_all(&folder).unwrap();
        fs::rename(house.operator.folder.path().join("old"), folder).unwrap();
        house.start(KEYS);
        Err("the chain has moved")
    });
    assert_eq!(kept, anew);
    let awards =
        kept[4]["games"].as_array().unwrap().iter().filter(|it| it["awards"][1].is_object());
    assert!(forks >= 5 && awards.count() >= 2, "{forks} forks, and {}", kept[4]);
}

#[test]
fn a_history_that_was_tampered_with_is_noticed() {
    let house = House::open_on(pruning_node());
    let user = house.visitor();
    user.ok("chess create -s //Bob");
    user.ok("chess join 1 -s //Dave");
    user.ok("chess move 1 e4 -s //Bob");
    user.ok("chess move 1 e5 -s //Dave");
    house.outlast_pruning();
    assert_eq!(user.ok("chess export 1")["moves"], json!(["e2e4", "e7e5"]));

    let file = rusqlite::Connection::open(index_file(&house)).unwrap();
    let [old, new] = ["e7e5", "e7e6"].map(hex::encode_upper);
    let change =
        "UPDATE events SET data = unhex(replace(hex(data), ?1, ?2)) WHERE instr(hex(data), ?1)";
    assert_eq!(file.execute(change, [old, new]), Ok(1));
    user.fails("chess export 1", "does not lead to the position");
}

#[test]
fn the_keeper_and_the_bots_go_on_while_the_index_fails() {
    let mut house = House::open();
    let user = &house.operator;
    house.visitor().ok("chess create --bot beginner -s //Bob");
    user.ok("checkers create -s //Bob");
    house.serve = None;
    user.ok("chess move 1 e4 -s //Bob");
    let file = rusqlite::Connection::open(index_file(&house)).unwrap();
    file.execute("INSERT INTO blocks VALUES (1000000, zeroblob(32))", ()).unwrap();
    house.start(KEYS);
    house.await_duty("index", "failing");
    let shows = |game: &str, field: &str, value: Value| {
        eventually(|| Some(house.operator.ok(game)).filter(|it| it[field] == value).ok_or(game))
    };
    shows("chess show 1", "plies", 2.into());
    stage(&house.operator, "dev_advanceTime", json!([2 * 86_400_000]));
    shows("checkers show 1", "ending", "cancelled".into());
}

#[test]
fn games_are_exported_together_with_their_times_clocks_ratings_and_links() {
    let mut house = House::prepare(own_node());
    house.operator.play_out("chess", 1, "");
    house.operator.ok("chess report 1 -s //Bob");
    house.operator.play_out("checkers", 1, "");
    stage(&house.operator, "dev_advanceTime", json!([3 * 86_400_000]));
    house.operator.play_out("chess", 2, "");
    house.operator.ok("chess create -s //Eve");
    house.operator.ok("chess leave 3 -s //Eve");
    house.start("");
    house.await_duty("history", "on");

    let user = house.visitor();
    let all = user.text("chess export --all");
    let link = format!("[Site \"{}/#/chess/1\"]", user.url);
    for part in [&link, "[WhiteElo \"1200\"]", "[BlackRatingDiff \"+16\"]", "[UTCTime", "[%clk "] {
        assert!(all.contains(part), "{part} is not in {all}");
    }
    assert!(all.find("game 1") < all.find("game 2"));
    user.write("all.pgn", &all, 0o644);
    assert_eq!(user.lines("replay all.pgn").len(), 2);

    let days = all.split("[EndDate \"").skip(1).map(|rest| rest[..10].replace('.', "-"));
    let days = Vec::from_iter(days);
    for user in [&user, &house.operator] {
        let count = |which: String| user.ok(&format!("chess export {which}"))["games"].take();
        let counts = [
            count("--all".into()),
            count(format!("--player {}", address("Dave"))),
            count(format!("--player {}", address("Eve"))),
            count(format!("--from {}", days[1])),
            count(format!("--from {0} --to {0}", days[0])),
        ];
        assert_eq!(counts, [2, 2, 0, 1, 1]);
        assert!(user.text("checkers export --all").contains("[GameType \"21\"]"));
    }
}

#[test]
fn the_accounts_tell_the_fees_and_what_each_duty_has_spent() {
    let house = House::open();
    let user = house.visitor();
    user.play_out("chess", 1, "--stake 10");
    let of = |list: &Value, field: &str, name: &str| {
        list.as_array().unwrap().iter().find(|it| it[field] == name).unwrap().clone()
    };
    let spent = |duty| units(&of(&user.ok("admin accounts")["duties"], "duty", duty)["spent"]);
    let held = || units(&house.operator.ok("account --key-file house.key")["balance"]);
    let before = (held(), spent("dealer"));
    user.ok("solitaire create -s //Bob");
    assert_eq!((before.0 - held(), spent("keeper")), (spent("dealer") - before.1, 0));
    assert!(spent("dealer") > before.1);
    let chess = || {
        let fees = of(&user.ok("admin accounts")["fees"], "game", "chess");
        json!([fees["earned"], fees["waiting"]])
    };
    assert_eq!(chess(), json!(["0.2", "0.2"]));
    user.ok("withdraw -s //Alice");
    assert_eq!(chess(), json!(["0.2", "0"]));
    assert!(house.operator.text("admin accounts").contains("give --site"));
}

#[test]
fn a_list_is_paged_and_a_bad_question_is_refused_with_its_cause() {
    let mut house = House::prepare(own_node());
    for terms in ["".into(), format!("--opponent {}", address("Dave")), "--stake 1".into()] {
        house.operator.ok(&format!("chess create {terms} -s //Bob"));
    }
    house.start("");
    let first = house.api("games?status=open&game=chess&limit=2");
    let next = first["next"].as_str().unwrap();
    let last = house.api(&format!("games?status=open&limit=2&before={next}"));
    assert_eq!(json!([ids(&first), ids(&last), last["next"]]), json!([[3, 2], [1], null]));
    assert_eq!(ids(&house.api("games?status=open&reserved=false")), json!([3, 1]));
    let invited = format!("games?status=invited&player={}", address("Dave"));
    assert_eq!(ids(&house.api(&invited)), json!([2]));

    let chess = house.operator.contract("chess");
    for (route, status, cause) in [
        ("games", 400, "status"),
        ("games?status=open&limit=101", 400, "1 to 100"),
        ("games?status=open&player=1'--", 400, "player"),
        ("games?status=open&before=zz", 400, "`next`"),
        ("games?status=open&from=1", 400, "status=ended"),
        ("games?status=open&colour=red", 400, "colour"),
        (&format!("games/{chess}/4"), 404, "no such game"),
        ("accounts?at=1000000", 503, "behind the chain"),
    ] {
        let answer = house.get(&format!("/api/{route}"));
        assert!(answer.0 == status && answer.1.contains(cause), "{route}: {answer:?}");
    }
}

#[test]
fn the_keeper_closes_more_tables_at_once_than_a_transaction_lasts_blocks() {
    let house = House::open();
    (0..80).for_each(|_| drop(house.operator.ok("checkers create -s //Bob")));
    stage(&house.operator, "dev_advanceTime", json!([2 * 86_400_000]));
    let due = || ids(&house.api("games?status=due&game=checkers"));
    eventually(|| Some(due()).filter(|ids| *ids == json!([])).ok_or(()));
    let log = house.operator.read("serve.err");
    assert!(!log.contains("keeper: game"), "{log}");
}

#[test]
fn sixty_tables_that_wait_for_a_bot_keep_nobody_else_waiting() {
    let house = House::open();
    let user = house.visitor();
    let bot = house.json("/site.json")["bots"][0]["wallet"].take();
    let terms = format!("--opponent {} --fen B:W32:B1", bot.as_str().unwrap());
    for _ in 0..65 {
        user.ok(&format!("checkers create {terms} -s //Bob"));
    }
    assert_eq!(user.ok("checkers create --bot beginner -s //Dave")["status"], "playing");
    let playing = format!("games?status=playing&player={}", address("Bob"));
    assert_eq!(ids(&house.api(&playing)).as_array().unwrap().len(), 5);
}
