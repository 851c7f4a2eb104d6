//! `--prune` and `--latency`.

use super::*;
use inkade_node::{Config, Node, ACCOUNTS};
use std::time::{Duration, Instant};

#[test]
fn a_node_that_prunes_forgets_as_real_ones_do_and_stops_growing() {
    let folder = tempfile::tempdir().unwrap();
    let state = Some(folder.path().into());
    let config = Config { port: 0, state, prune: 8.try_into().ok(), ..Config::default() };
    let node = Node::start(&config).unwrap();
    let url = &node.url();
    ok(url, "author_submitExtrinsic", signed(url, 0));
    let hash = |number: u32| ok(url, "chain_getBlockHash", json!([number]));
    let read = |number| rpc(url, "state_getStorage", json!(["0x00", hash(number)]));
    ok(url, "dev_newBlocks", json!([8]));
    let refusal = read(1).unwrap_err();
    assert!(refusal.code() == -32_000 && refusal.message().contains("State already discarded"));
    assert!(read(2).is_ok());
    assert_eq!(transactions(url, 1).as_array().unwrap().len(), 1, "a block outlasts its state");

    let sizes = [(); 3].map(|()| {
        (0..4).for_each(|_| drop(ok(url, "dev_newBlocks", json!([384]))));
        std::fs::metadata(folder.path().join("chain.redb")).unwrap().len()
    });
    assert!(sizes[2] <= sizes[1].max(sizes[0]), "{sizes:?}");
    assert!(hash(1).is_null() && hash(0).is_string());

    drop(node);
    let node = Node::start(&Config { prune: None, ..config }).unwrap();
    assert_eq!(ok(&node.url(), "system_accountNextIndex", json!([ACCOUNTS[0].1])), 1);
    ok(&node.url(), "author_submitExtrinsic", signed(&node.url(), 1));
}

#[test]
fn a_far_node_answers_no_sooner_than_its_latency() {
    let latency = Duration::from_millis(400);
    let node = Node::start(&Config { port: 0, latency: Some(latency), ..Config::default() });
    let (node, asked) = (node.unwrap(), Instant::now());
    assert_eq!(height(&node.url()), 0);
    assert!(asked.elapsed() >= 2 * latency, "one trip connects, and one asks");
}
