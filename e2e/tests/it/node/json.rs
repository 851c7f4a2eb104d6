//! `docs/json.md` against what the commands print.

use crate::node::user::{address, User};
use serde_json::Value;
use std::collections::BTreeMap;

const REFERENCE: &str = include_str!("../../../../docs/json.md");

/// The fields of a section, with their types, and those of any section that it says it also has.
fn fields(name: &str) -> BTreeMap<&'static str, &'static str> {
    let section = REFERENCE.split("\n## ").find(|section| section.lines().next() == Some(name));
    let mut fields = BTreeMap::new();
    for line in section.unwrap_or_else(|| panic!("there is no section {name}")).lines() {
        if let Some(base) = line.strip_prefix("It has the fields of [") {
            fields.extend(self::fields(base.split(']').next().unwrap()));
        } else if let ["", names, kind, ..] = Vec::from_iter(line.split('|').map(str::trim))[..] {
            fields.extend(names.split('`').skip(1).step_by(2).map(|name| (name, kind)));
        }
    }
    fields
}

#[track_caller]
pub fn check(value: &Value, kind: &str) {
    let fits = match (kind, value) {
        (_, Value::Array(items)) if kind.starts_with("list of ") => {
            return items.iter().for_each(|item| check(item, &kind[8..]))
        }
        _ if kind.starts_with("list of ") => false,
        (_, Value::Null) => kind.ends_with(" or null"),
        _ if kind.ends_with(" or null") => return check(value, kind.trim_end_matches(" or null")),
        (_, Value::Object(object)) if kind.starts_with('[') => {
            let fields = fields(kind[1..].split(']').next().unwrap());
            object.iter().for_each(|(name, value)| {
                check(value, fields.get(&**name).unwrap_or_else(|| panic!("{kind} lacks {name}")))
            });
            fields.keys().all(|name| object.contains_key(*name))
        }
        ("amount", Value::String(text)) => inkade_core::token::Token::default().parse(text).is_ok(),
        ("address", Value::String(text)) => inkade_core::address::parse_address(text).is_ok(),
        ("text", Value::String(_))
        | ("number", Value::Number(_))
        | ("boolean", Value::Bool(_))
        | ("object", Value::Object(_)) => true,
        _ => false,
    };
    assert!(fits, "{value} is not {kind}");
}

#[test]
fn each_games_json_is_as_documented() {
    let user = User::with_suite();
    let run = |section: &str, commands: &str| {
        commands.split("; ").for_each(|command| check(&user.ok(command), &format!("[{section}]")))
    };
    for (game, action) in [("chess", "e4"), ("checkers", "11-15")] {
        let script = format!("# create --stake 1 --opponent {} -s //Bob; # join 1 --stake 1 -s //Dave; # move 1 {action} -s //Bob; # draw 1 -s //Bob; # resign 1 -s //Bob", address("Dave"));
        run("Duel", &script.replace('#', game));
    }
    run("Race", "rhascau create --casual -s //Bob; rhascau join 1 -s //Dave; rhascau join 1 -s //Eve; rhascau join 1 -s //Ferdie; rhascau move 1 --bot -s //Bob");
    run("Solitaire", "solitaire create --casual -s //Bob; solitaire move 1 d -s //Bob; solitaire resign 1 -s //Bob");
    run("Battle", "gangwars create --casual --classic -s //Bob");
    ["Alice", "Bob", "Charlie", "Dave", "Eve", "Ferdie"]
        .iter()
        .for_each(|name| run("Battle", &format!("gangwars join 1 -s //{name}")));
    run("Battle", "gangwars run 1 -s //Bob");
    run("List", "chess list --mine -s //Bob; gangwars list --mine -s //Bob");
    run("Account", "account -s //Bob");
    run("Verdict", "doctor");
    let best = inkade_native::chain::Node::connect(&user.url, std::time::Duration::from_secs(60))
        .unwrap()
        .best_block()
        .unwrap();
    let events = user.lines(&format!("watch --from {} --to {best}", best - 30));
    assert!(events.len() > 30 && events.iter().all(|line| line["event"] != "Unknown"));
    events.iter().for_each(|line| check(line, "[Event]"));
    check(&user.fails("chess show 9", "NoSuchGame"), "[Failure]");
}

#[test]
fn every_failure_has_a_documented_code() {
    let user = User::with_suite();
    user.ok("chess create -s //Bob");
    user.ok("chess join 1 -s //Dave");
    user.ok("checkers create -s //Bob");
    user.ok("checkers join 1 -s //Dave");
    user.write("file", "", 0o600);
    for (command, status, code) in [
        ("chess move 1 d4 -s //Dave", 1, "not_your_turn"),
        ("checkers move 1 1-5 -s //Dave", 1, "not_your_turn"),
        ("chess move 1 e5 -s //Eve", 1, "not_seated"),
        ("chess move 1 Ke2 -s //Bob", 1, "unreachable"),
        ("chess move 1 hello -s //Bob", 1, "bad_move"),
        ("chess move", 2, "usage"),
        ("chess create --stake ten -s //Bob", 1, "usage"),
        ("chess create", 1, "key"),
        ("chess create -s nonsense", 1, "key"),
        ("chess create -s //Nobody", 1, "cannot_afford"),
        ("chess list --url ws://127.0.0.1:0", 1, "node"),
        ("chess list --site http://127.0.0.1:0", 1, "site"),
        ("chess list --deployment nowhere.json", 1, "deployment"),
        ("chess create --home file -s //Bob", 1, "file"),
        ("replay nowhere.pgn", 1, "file"),
        ("chess claim 1 -s //Bob", 1, "not_done"),
    ] {
        let output = user.command(&format!("{command} --json")).output().unwrap();
        let failure: Value = serde_json::from_slice(&output.stdout).unwrap();
        check(&failure, "[Failure]");
        assert_eq!(
            (output.status.code(), &failure["code"]),
            (Some(status), &code.into()),
            "{command}: {failure}"
        );
        assert!(!failure["name"].is_null() || REFERENCE.contains(&format!("- `{code}`")), "{code}");
    }
    assert_eq!(user.fails("chess move 1 d4 -s //Dave", "other side's move")["name"], "NotYourTurn");
    user.fails("chess create --home file -s //Bob", "the home file is a file");
}
