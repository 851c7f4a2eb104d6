//! The keys that wallets export, and seeds as people copy them.

use crate::node::user::{address, User};
use serde_json::{json, Value};
use std::{fs, path::Path};

/// That of the files in `e2e/keys`.
const PASSWORD: &str = "correct hörse ";

fn export(name: &str) -> Value {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("keys").join(name).with_extension("json");
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// Saves an export as a browser would, and gives the options that open it.
fn download(user: &User, export: &Value) -> &'static str {
    user.write("password", &format!("{PASSWORD}\r\n"), 0o600);
    user.write("wallet.json", &export.to_string(), 0o644);
    "--key-file wallet.json --password-file password"
}

#[test]
fn an_export_is_the_same_wallet_as_its_phrase_and_plays_a_committed_race() {
    let user = User::with_suite();
    let bob = download(&user, &export("sr25519"));
    assert_eq!(user.ok(&format!("key show {bob}")), user.ok("key show -s //Bob"));
    user.ok(&format!("rhascau create --stake 1 {bob}"));
    let others = ["Dave", "Eve", "Ferdie"];
    others.iter().for_each(|name| drop(user.ok(&format!("rhascau join 1 --stake 1 -s //{name}"))));
    others.iter().for_each(|name| drop(user.ok(&format!("rhascau reveal 1 -s //{name}"))));
    // What one has committed to, the other reveals.
    user.ok("rhascau reveal 1 -s //Bob");
    let race = user.ok(&format!("rhascau move 1 --bot {bob}"));
    assert_eq!(json!([race["ranked"], race["status"]]), json!([true, "playing"]));
}

#[test]
fn each_kind_of_export_is_opened_or_refused_with_its_cause() {
    let user = User::on(String::new());
    let show = |export: &Value| format!("key show {}", download(&user, export));
    let ecdsa = "5DVskgSC9ncWQpxFMeUn45NU43RUq93ByEge6ApbnLk6BR9N";
    assert_eq!(user.ok(&show(&export("ecdsa")))["address"], ecdsa);
    user.fails(&show(&export("ed25519")), "its key is ed25519");
    user.fails(&show(&export("open")), "chmod 600");
    user.write("wallet.json", &export("open").to_string(), 0o600);
    assert_eq!(user.ok("key show --key-file wallet.json")["address"], address("Bob"));

    let batch = show(&export("batch"));
    user.fails(&batch, &format!("--wallet: {}, {}", address("Bob"), address("Dave")));
    assert_eq!(user.ok(&format!("{batch} --wallet {}", address("Bob")))["address"], address("Bob"));
    assert_eq!(user.ok(&format!("{batch} --wallet {ecdsa}"))["address"], ecdsa);
    user.fails(&format!("{batch} --wallet {}", address("Dave")), "a password of its own");

    let edited = |field: &str, value: Value| {
        let mut export = export("sr25519");
        export[field] = value;
        show(&export)
    };
    user.fails(&edited("address", json!(address("Dave"))), "not that of the address");
    user.fails(&edited("encoded", json!("AAAA")), "cut short or damaged");
    user.fails(&edited("encoded", json!(format!("0x{}", "80".repeat(200)))), "more scrypt");
    user.fails(&edited("encoding", json!(null)), "not an account that a wallet has exported");

    download(&user, &export("sr25519"));
    let plain = "key show --key-file wallet.json";
    assert_eq!(user.fails(plain, "set INKADE_PASSWORD")["code"], "key");
    let with = |password| user.command(plain).env("INKADE_PASSWORD", password).output().unwrap();
    assert!(String::from_utf8_lossy(&with(PASSWORD).stdout).contains(&address("Bob")));
    let refusal = crate::node::user::stderr(&with("hunter2"));
    assert!(refusal.contains("the password is wrong") && !refusal.contains("hunter2"), "{refusal}");
}

#[test]
fn a_hex_seed_is_read_with_or_without_its_prefix() {
    const ALICE: &str = "e5be9a5092b81bca64be81d212e7f2f9eba183bb7a90954f7b76361f6edb5c0a";
    let user = User::on(String::new());
    let of = |secret: String| user.ok(&format!("key show -s {secret}"))["address"].take();
    for secret in [format!("0x{ALICE}"), ALICE.into(), format!("0X{}", ALICE.to_uppercase())] {
        assert_eq!(of(secret), address("Alice"));
    }
    assert_eq!(of(format!("{ALICE}//stash")), address("Alice//stash"));
    user.fails(&format!("key show -s {}", &ALICE[1..]), "64 digits, and this has 63");
}
