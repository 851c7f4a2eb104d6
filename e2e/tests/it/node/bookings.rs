//! When the house's bots come, and what a player is told when they will not.

use crate::node::{
    house::{House, KEYS},
    user::{eventually, User},
};
use inkade_e2e::rpc;
use serde_json::{json, Value};

fn await_battle(user: &User, id: u32, is_ready: impl Fn(&Value) -> bool) -> Value {
    eventually(|| {
        let output = user.command(&format!("gangwars show {id} --json")).output().unwrap();
        let battle = serde_json::from_slice(&output.stdout).unwrap();
        is_ready(&battle).then(|| battle.clone()).ok_or(battle)
    })
}

#[test]
fn one_person_fights_ranked_battles_beside_the_house_but_only_three_a_day() {
    let mut house = House::open();
    let user = house.visitor();
    // A test that ran over midnight would begin a second day.
    let to_morning = 86_400_000 - inkade_native::clock::now() % 86_400_000 + 3_600_000;
    let pass =
        |house: &House, millis| rpc(&house.node.url(), "dev_advanceTime", json!([millis])).unwrap();
    if to_morning < 2 * 3_600_000 {
        pass(&house, to_morning);
    }
    for id in 1..=3 {
        await_battle(&user, id, |battle| battle["status"] == "open");
        user.ok(&format!("gangwars join {id} -s //Bob"));
        if id == 1 {
            user.ok("gangwars join 1 -s //Dave");
            let waiting = user.ok("gangwars fill 1 -s //Bob");
            assert!(
                waiting["starts_ms"].is_u64() && waiting["seats"][2].is_null(),
                "Dave is not ready"
            );
            pass(&house, 5 * 60_000);
            await_battle(&user, 1, |battle| battle["status"] == "playing");
            ["Bob", "Dave"]
                .iter()
                .for_each(|name| drop(user.ok(&format!("gangwars reveal 1 -s //{name}"))));
        } else {
            user.ok(&format!("gangwars fill {id} -s //Bob"));
        }
        let battle = await_battle(&user, id, |battle| battle["status"] == "ended");
        user.ok(&format!("gangwars report {id} -s //Bob"));
        assert!(battle["seats"].as_array().unwrap().iter().all(|seat| seat["revealed"] == true));
    }
    assert!(!user.ok("gangwars claim 3 -s //Bob")["crates"].as_array().unwrap().is_empty());
    for board in ["points", "week"] {
        let leaders = user.ok(&format!("leaderboard {board}"))["leaderboard"].take();
        assert_eq!(leaders.as_array().unwrap().len(), 2, "the house's fighters are on no board");
    }

    house.start(KEYS);
    house.await_health();
    await_battle(&user, 4, |battle| battle["status"] == "open");
    user.fails("gangwars join 4 -s //Bob", "today's 3 ranked battles");
    user.ok("gangwars join 4 -s //Dave");
    pass(&house, 86_400_000);
    await_battle(&user, 5, |battle| battle["status"] == "open");
    user.ok("gangwars join 5 -s //Bob");
}

#[test]
fn a_sixth_game_is_refused_with_the_way_out_and_begins_once_that_is_taken() {
    let house = House::open();
    let user = house.visitor();
    for _ in 0..5 {
        assert_eq!(user.ok("chess create --bot beginner -s //Bob")["status"], "playing");
    }
    user.ok("rhascau create --casual -s //Bob");
    for command in ["chess create --bot club", "rhascau create --bots", "rhascau fill 1"] {
        user.fails(
            &format!("{command} -s //Bob"),
            "5 games with the bots at once; finish or resign one",
        );
    }
    assert_eq!(user.ok("chess list")["games"], json!([]));
    user.ok("chess resign 1 -s //Bob");
    let route = format!("/api/bots?player={}", crate::node::user::address("Bob"));
    eventually(|| {
        Some(house.json(&route)).filter(|it| it["obstacle"].is_null()).ok_or("five still")
    });
    assert_eq!(user.ok("rhascau fill 1 -s //Bob")["status"], "playing");
}

#[test]
fn bots_with_no_money_say_so() {
    let mut house = House::prepare(inkade_e2e::own_node());
    house.start(&format!("{KEYS} --bot-budget 0"));
    house.await_note("treasury", "--bot-budget is used up");
    let user = house.visitor();
    user.fails("chess create --bot beginner -s //Bob", "no money left");
    await_battle(&user, 1, |battle| battle["status"] == "open");
    user.ok("gangwars join 1 -s //Bob");
    user.fails("gangwars fill 1 -s //Bob", "no money left");
}
