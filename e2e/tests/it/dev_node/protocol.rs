use super::*;
use inkade_core::address::Address;
use inkade_e2e::own_node;
use inkade_native::chain::{Chain, Signer};
use inkade_node::{
    Config, Node, ACCOUNTS, ENDOWMENT, MAX_BATCH, MAX_CONNECTIONS, MAX_REQUEST_BYTES,
};
use std::{
    io::{Read, Write},
    net::TcpStream,
    time::Duration,
};

const SUBMIT: &str = "author_submitExtrinsic";

fn refusal(url: &str, method: &str, arguments: Value) -> (i32, String) {
    let error = rpc(url, method, arguments).unwrap_err();
    (error.code(), format!("{} {}", error.message(), error.data().map_or("", |data| data.get())))
}

/// The whole answer to a POST that claims a length.
fn post(node: &Node, length: usize, body: &str) -> String {
    let mut stream = TcpStream::connect(node.address).unwrap();
    let head =
        "POST / HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Type: application/json";
    write!(stream, "{head}\r\nContent-Length: {length}\r\n\r\n{body}").unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

fn http(node: &Node, body: &str) -> String {
    post(node, body.len(), body)
}

const NAME: &str = r#"{"jsonrpc":"2.0","id":1,"method":"system_chainType"}"#;

#[test]
fn the_dev_accounts_are_funded_and_pay_fees() {
    let node = own_node();
    let mut client =
        inkade_native::chain::Node::connect(&node.url(), Duration::from_secs(60)).unwrap();
    for (secret, address) in ACCOUNTS {
        let account = Signer::from_suri(secret).unwrap().account();
        assert_eq!(
            (Address(account).to_string(), client.balance(account).unwrap()),
            (address.into(), ENDOWMENT)
        );
    }
    ok(&node.url(), SUBMIT, signed(&node.url(), 0));
    let fee = ENDOWMENT - client.balance(Signer::from_suri("//Alice").unwrap().account()).unwrap();
    assert!((1..inkade_native::chain::TOKEN / 1_000).contains(&fee), "{fee}");
}

#[test]
fn a_transaction_waits_for_its_nonce_and_then_gets_a_block_of_its_own() {
    let node = own_node();
    let url = &node.url();
    let [first, second, third] = [0, 1, 2].map(|nonce| signed(url, nonce));
    for early in [&third, &second] {
        ok(url, SUBMIT, early.clone());
    }
    assert_eq!(refusal(url, SUBMIT, third.clone()), (1013, "Transaction Already Imported ".into()));
    assert_eq!(refusal(url, SUBMIT, signed(url, 2)).0, 1014);
    let tipped = signed_by(url, &dev::alice(), 2, 1_000_000);
    ok(url, SUBMIT, tipped.clone());
    assert_eq!(
        (height(url), ok(url, "author_pendingExtrinsics", json!([]))),
        (0, json!([second[0], tipped[0]]))
    );

    ok(url, SUBMIT, first.clone());
    assert_eq!([1, 2, 3].map(|number| transactions(url, number)), [first, second, tipped]);
}

#[test]
fn with_a_block_time_transactions_share_a_block_and_idle_blocks_come() {
    let start = |block_time| {
        Node::start(&Config { port: 0, block_time: Some(block_time), ..Default::default() })
            .unwrap()
    };
    let slow = start(Duration::from_secs(3_600));
    let url = &slow.url();
    let [first, second] = [0, 1].map(|nonce| signed(url, nonce));
    for transaction in [&second, &first] {
        ok(url, SUBMIT, transaction.clone());
    }
    assert_eq!(
        (height(url), ok(url, "system_accountNextIndex", json!([ACCOUNTS[0].1]))),
        (0, json!(2))
    );
    ok(url, "dev_newBlocks", json!([1]));
    assert_eq!(transactions(url, 1), json!([first[0], second[0]]));

    let fast = start(Duration::from_millis(20));
    block_on(async {
        let mut blocks = connect(&fast.url()).await.blocks().subscribe_finalized().await.unwrap();
        let first = blocks.next().await.unwrap().unwrap().number();
        assert_eq!(blocks.next().await.unwrap().unwrap().number(), first + 1);
    });
}

#[test]
fn a_bad_transaction_gets_its_error_and_changes_nothing() {
    let node = own_node();
    let url = &node.url();
    let used = signed(url, 0);
    ok(url, SUBMIT, used.clone());
    let pauper = Keypair::from_uri(&"//Nobody".parse().unwrap()).unwrap();
    let whole = signed(url, 1)[0].as_str().unwrap().to_owned();
    for (transaction, code, words) in [
        (used, 1010, "outdated"),
        (signed_by(url, &pauper, 0, 0), 1010, "Inability to pay"),
        (signed(&own_node().url(), 1), 1010, "bad signature"),
        (json!(["0x280401000b0000c0ffee01"]), 1010, "Invalid Transaction"),
        (json!([&whole[..whole.len() - 2]]), 1001, "invalid format"),
        (json!([format!("{whole}00")]), 1001, "invalid format"),
        (json!(["0x"]), 1001, "invalid format"),
        (json!(["0xzz"]), -32602, "Invalid params"),
        (json!([]), -32602, "Invalid params"),
    ] {
        for method in [SUBMIT, "author_submitAndWatchExtrinsic"] {
            let refusal = refusal(url, method, transaction.clone());
            assert!(refusal.0 == code && refusal.1.contains(words), "{transaction}: {refusal:?}");
        }
    }
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..100 {
        let mut bytes = hex::decode(&whole[2..]).unwrap();
        let place = rng.usize(..bytes.len());
        bytes[place] ^= rng.u8(1..);
        assert!([1001, 1010]
            .contains(&refusal(url, SUBMIT, json!([format!("0x{}", hex::encode(bytes))])).0));
    }
    assert_eq!(height(url), 1);
    ok(url, SUBMIT, json!([whole]));
    assert_eq!(height(url), 2);
}

#[test]
fn a_bad_request_gets_its_error_and_the_node_goes_on() {
    let node = own_node();
    let url = &node.url();
    let unknown = format!("0x{}", "11".repeat(32));
    for (method, arguments, code) in [
        ("no_such_method", json!([]), -32601),
        ("state_call", json!(["No_such_api", "0x"]), 4003),
        ("state_call", json!(["ContractsApi_call", "0x00"]), 4003),
        ("state_call", json!(["Core_execute_block", "0x00"]), 4003),
        ("state_getStorage", json!(["0x00", unknown]), 4003),
        ("state_getKeysPaged", json!(["0x", 1_001]), -32602),
        ("state_subscribeStorage", json!([]), -32602),
        ("childstate_getStorage", json!(["0x00", "0x00"]), -32602),
        ("chain_getBlockHash", json!([-1]), -32602),
        ("dev_newBlocks", json!([1_001]), -32602),
        ("dev_advanceTime", json!([u64::MAX]), -32602),
        ("dev_setBalance", json!([ACCOUNTS[0].1, u128::MAX.to_string()]), -32602),
        ("dev_fork", json!([1]), -32602),
    ] {
        assert_eq!(refusal(url, method, arguments.clone()).0, code, "{method} {arguments}");
    }
    let junk =
        [json!([]), json!([null]), json!([{}, [], 1e99]), json!(["0x", -1]), json!({ "a": 1 })];
    let methods = ok(url, "rpc_methods", json!([]))["methods"].take();
    for method in methods
        .as_array()
        .unwrap()
        .iter()
        .filter(|method| !method.as_str().unwrap().starts_with("dev_"))
    {
        for arguments in &junk {
            let body = json!({ "jsonrpc": "2.0", "id": 7, "method": method, "params": arguments });
            assert!(http(&node, &body.to_string()).contains(r#""id":7"#), "{body}");
        }
    }
    assert!(http(&node, "{ not JSON").contains("-32700"));
    assert_eq!((ok(url, "chain_getHeader", json!([unknown])), height(url)), (Value::Null, 0));
}

#[test]
fn too_large_a_request_or_batch_and_too_many_connections_are_refused() {
    let node = own_node();
    assert!(http(&node, NAME).contains(r#""result":"Development""#));
    assert!(post(&node, MAX_REQUEST_BYTES as usize + 1, "").starts_with("HTTP/1.1 413"));
    let batch = |calls| http(&node, &format!("[{}]", vec![NAME; calls as usize].join(",")));
    assert_eq!(batch(MAX_BATCH).matches("Development").count(), MAX_BATCH as usize);
    assert!(batch(MAX_BATCH + 1).contains("too large"));

    let node = own_node();
    let open = || {
        let mut stream = TcpStream::connect(node.address).unwrap();
        let upgrade = "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13";
        write!(
            stream,
            "GET / HTTP/1.1\r\nHost: localhost\r\n{upgrade}\r\nSec-WebSocket-Key: {}==\r\n\r\n",
            "A".repeat(22)
        )
        .unwrap();
        let mut status = [0; 12];
        stream.read_exact(&mut status).unwrap();
        (status, stream)
    };
    let held = Vec::from_iter((0..MAX_CONNECTIONS).map(|_| open()));
    assert!(held.iter().all(|(status, _)| status == b"HTTP/1.1 101"));
    assert_eq!(&open().0, b"HTTP/1.1 429");
}

#[test]
fn old_state_and_pages_of_keys_are_read() {
    let node = own_node();
    let url = &node.url();
    let accounts = "0x26aa394eea5630e07c48ae0c9558cef7b99d880ec681799c0cf30e8886371da9";
    let all = ok(url, "state_getKeysPaged", json!([accounts, 100]));
    assert_eq!(all.as_array().unwrap().len(), ACCOUNTS.len());
    assert_eq!(
        ok(url, "state_getKeysPaged", json!([accounts, 2, all[0]])),
        json!([all[1], all[2]])
    );

    let before = ok(url, "state_queryStorageAt", json!([all]));
    ok(url, SUBMIT, signed(url, 0));
    assert_ne!(ok(url, "state_queryStorageAt", json!([all]))[0]["changes"], before[0]["changes"]);
    assert_eq!(ok(url, "state_queryStorageAt", json!([all, node.genesis])), before);
}

#[test]
fn a_transaction_waits_for_a_missing_nonce_for_256_blocks() {
    let node = own_node();
    let url = &node.url();
    ok(url, "author_submitExtrinsic", signed(url, 5));
    let waiting = |blocks: u32| {
        ok(url, "dev_newBlocks", json!([blocks]));
        ok(url, "author_pendingExtrinsics", json!([])).as_array().unwrap().len()
    };
    assert_eq!([waiting(256), waiting(1)], [1, 0]);
}
