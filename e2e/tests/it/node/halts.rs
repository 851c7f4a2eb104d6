//! A chain with a block time that halts: `deploy`, `doctor` and the keeper.

use crate::node::{
    house::House,
    user::{eventually, User},
};
use inkade_e2e::rpc;
use inkade_node::{Config, Node};
use serde_json::{json, Value};
use std::time::Duration;

fn allowance(operator: &User) -> Value {
    let contracts = operator.ok("admin show")["contracts"].take();
    let chess = contracts.as_array().unwrap().iter().find(|it| it["name"] == "chess").unwrap();
    chess["settings"]["block_allowance_ms"].clone()
}

#[test]
fn deploy_sets_the_allowance_and_the_keeper_banks_a_halt() {
    let block_time = Some(Duration::from_secs(1));
    let node = Node::start(&Config { port: 0, block_time, ..Default::default() }).unwrap();
    let mut house = House::prepare(node);
    house.start("--key-file house.key");
    house.await_duty("keeper", "on");
    let operator = &house.operator;
    assert!((1_100..1_400).contains(&allowance(operator).as_u64().unwrap()));
    assert!(operator.text("doctor").contains("no deadline runs while none come"));

    operator.ok("chess create --stake 1 -s //Bob");
    let deadline = || operator.ok("chess show 1")["deadline_ms"].as_u64().unwrap();
    operator.ok("chess join 1 --stake 1 -s //Dave");
    let before = deadline();
    rpc(&operator.url, "dev_advanceTime", json!([3_600_000])).unwrap();
    assert!(deadline() > before + 3_500_000);
    // Until it is banked, each block's slack takes some of the halt back.
    eventually(|| {
        let banked = deadline();
        std::thread::sleep(Duration::from_secs(5));
        (deadline() == banked).then_some(()).ok_or("it still shrinks")
    });
    assert_eq!(operator.ok("chess move 1 e4 -s //Bob")["plies"], 1);
}

#[test]
fn a_chain_that_makes_blocks_on_demand_has_no_allowance_and_doctor_objects_to_one() {
    let operator = User::with_suite();
    assert_eq!(allowance(&operator), Value::Null);
    operator.fails("admin block-allowance chess 0s -s //Alice", "BadTimeLimit");
    operator.ok("admin block-allowance chess 1250ms -s //Alice");
    let output = operator.command("doctor").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("block-allowance GAME off"));
    assert_eq!(output.status.code(), Some(1));
    operator.ok("admin block-allowance chess off -s //Alice");
    assert_eq!(operator.ok("doctor")["ok"], true);
}
