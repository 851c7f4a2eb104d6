//! `inkade doctor`, and what `deploy` refuses on its word.

use crate::node::{
    proxy::{self, Verdict},
    user::{stderr, User},
};
use inkade_e2e::rpc;
use serde_json::{json, Value};
use std::{convert::identity, fs, path::Path};

/// The names of the checks that fail, which must be some, with the words of their reasons.
fn faults(user: &User, arguments: &str) -> (Vec<String>, String) {
    let output = user.command(&format!("doctor {arguments} --json")).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &report["ok"]),
        (Some(1), &json!(false)),
        "{}",
        stderr(&output)
    );
    let failed = report["checks"].as_array().unwrap().iter().filter(|check| check["ok"] == false);
    (
        failed.map(|check| check["name"].as_str().unwrap().into()).collect(),
        report["problems"].to_string(),
    )
}

/// Replaces a name in the metadata by another of the same length.
fn renamed(text: &str, old: &str, new: &str) -> String {
    let [old, new] = [old, new].map(|name| hex::encode(ink::scale::Encode::encode(name)));
    text.replace(&old, &new)
}

#[test]
fn a_fit_node_is_told_from_its_deployment() {
    let user = User::new();
    let bare = user.ok("doctor");
    assert_eq!(json!([bare["ok"], bare["problems"]]), json!([true, []]));
    assert_eq!(faults(&user, "-s //Nobody").0, ["funds"]);

    let user = user.deployed();
    let newcomer = User::on(user.url.clone());
    assert_eq!(faults(&newcomer, "-s //Nobody").0, ["funds"], "although the code is there");
    assert!(user.text("doctor").contains("every game has today's code"));
    user.ok("admin set-listing rhascau revoked -s //Alice");
    let (names, reasons) = faults(&user, "");
    assert!(names == ["wiring"] && reasons.contains("the results of rhascau"), "{reasons}");
    let stranger = format!("--manager {}", user.contract("chess"));
    assert_eq!(faults(&user, &stranger).0, ["wiring"]);
}

#[test]
fn nothing_is_paid_on_a_chain_that_is_unfit_or_too_dear() {
    let user = User::on(inkade_e2e::url());
    let unknown =
        proxy::start(|_| Verdict::Pass, |text| renamed(&text, "CheckNonce", "CheckOther"));
    let bare = proxy::start(|_| Verdict::Pass, |text| renamed(&text, "Contracts", "Contractz"));
    // The error `BadOrigin`.
    let judge = |request: &Value| match request["params"][0].as_str() {
        Some("ContractsApi_upload_code") => Verdict::Answer(json!({ "result": "0x0102" })),
        _ => Verdict::Pass,
    };
    let closed = proxy::start(judge, identity);
    let before = user.nonce("Alice");
    for (url, check, cause) in [
        (unknown, "signing", "need CheckOther, which inkade cannot fill"),
        (bare, "contracts", "no contracts pallet"),
        (closed, "code", "refuses the code of rank-registry (BadOrigin)"),
    ] {
        let (names, reasons) = faults(&user, &format!("--url {url}"));
        assert!(names == [check] && reasons.contains(cause), "{reasons}");
        user.fails(&format!("{} --url {url}", user.deployment()), cause);
    }
    assert_eq!(user.nonce("Alice"), before);
}

#[test]
fn a_deployer_who_could_pay_for_only_some_contracts_pays_for_none() {
    let node = inkade_e2e::own_node();
    let user = User::on(node.url());
    user.ok(&format!("send {} 8 -s //Alice", crate::node::user::address("Poor")));
    assert_eq!(user.fails("deploy -s //Poor", "nothing was paid")["code"], "cannot_afford");
    assert_eq!(user.nonce("Poor"), 0);
}

#[test]
fn saved_metadata_is_read_in_each_usual_form_and_refused_when_cut() {
    let user = User::new();
    let digits = rpc(&user.url, "state_getMetadata", json!([])).unwrap();
    let digits = digits.as_str().unwrap();
    let bytes = hex::decode(&digits[2..]).unwrap();
    let file = user.folder.path().join("saved");
    let deploying = user.ok("doctor")["costs"]["deploy"].take();
    let answer = json!({ "jsonrpc": "2.0", "result": digits, "id": 1 }).to_string();
    for saved in [bytes.clone(), format!("{digits}\r\n").into(), answer.into()] {
        fs::write(&file, saved).unwrap();
        let costs = user.ok("doctor --metadata saved")["costs"].take();
        assert_eq!(json!([costs["deploy"], costs["game_fees"]]), json!([deploying, null]));
    }
    for (saved, cause) in [
        (&bytes[..bytes.len() / 2], "cut short or damaged"),
        (b"meta\x0d", "it has version 13"),
        (b"", "not a runtime's metadata"),
    ] {
        fs::write(&file, saved).unwrap();
        assert_eq!(user.fails("doctor --metadata saved", cause)["code"], "file");
    }
}

#[test]
#[ignore = "needs scripts/test --data"]
fn reference_chains_are_judged_by_their_metadata() {
    let user = User::on(String::new());
    let data = std::env::var("INKADE_REFERENCE_DATA").unwrap();
    let of = |name: &str| {
        format!("--metadata {}.scale", Path::new(&data).join("chains").join(name).display())
    };
    for (name, float) in [("aleph-zero", "0.2"), ("pendulum", "7")] {
        assert_eq!(user.ok(&format!("doctor {}", of(name)))["costs"]["float"], float);
    }
    let (names, reasons) = faults(&user, &of("bittensor"));
    assert!(names == ["types"] && reasons.contains("its balance type is u64"), "{reasons}");
    let (names, reasons) = faults(&user, &of("no-contracts"));
    assert!(names[0] == "contracts" && reasons.contains("no contracts pallet"), "{reasons}");
}
