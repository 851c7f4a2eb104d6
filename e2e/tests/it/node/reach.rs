//! Whether visitors can reach a site's node, and whether its own duties still hear from it.

use crate::node::{
    house::{House, KEYS},
    proxy::{self, Verdict},
};
use inkade_e2e::own_node;
use serde_json::{json, Value};
use std::{
    convert::identity,
    io::{Read, Write},
    net::TcpListener,
    sync::atomic::{AtomicUsize, Ordering},
    thread,
};

/// The URL of a node that turns every browser away with a status.
fn refusing(status: &'static str) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("ws://{}", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let _ = stream.read(&mut [0; 2_048]);
            let _ = write!(stream, "HTTP/1.1 {status}\r\nContent-Length: 0\r\n\r\n");
        }
    });
    url
}

#[test]
fn health_is_not_green_while_no_visitor_can_connect() {
    let mut house = House::prepare(own_node());
    for (options, remedy) in [
        ("--public https://club.example".into(), "--public-node"),
        (format!("--public-node {}", refusing("403 Forbidden")), "--rpc-cors http://127.0.0.1"),
        (format!("--public-node {}", refusing("429 Too Many Requests")), "--rpc-max-connections"),
        (format!("--public-node {}", refusing("502 Bad Gateway")), "cannot reach"),
    ] {
        house.start(&options);
        assert!(house.await_duty("node", "failing").contains(remedy), "{options}");
        assert_eq!(house.get("/health").0, 503);
    }
}

#[test]
fn a_subscription_that_the_node_has_dropped_in_silence_is_made_anew() {
    static MADE: AtomicUsize = AtomicUsize::new(0);
    let mut house = House::prepare(own_node());
    let judge = |request: &Value| {
        let is_subscription = request["method"].as_str().unwrap().starts_with("chain_subscribe");
        match is_subscription && MADE.fetch_add(1, Ordering::Relaxed) < 2 {
            true => Verdict::Answer(json!({ "result": request["method"] })),
            false => Verdict::Pass,
        }
    };
    let silent = proxy::to(house.node.url(), judge, identity);
    house.start(&format!("{KEYS} --url {silent} --public-node {}", house.node.url()));
    assert_eq!(house.visitor().ok("solitaire create --timeout 3m -s //Bob")["phase"], "move");
    assert!(MADE.load(Ordering::Relaxed) >= 4);
}
