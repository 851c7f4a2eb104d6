//! `inkade web`, apart from the app, which the tests in `web/tests` play.

use crate::node::user::{address, Running, User};
use serde_json::{json, Value};
use std::{
    io::{Read, Write},
    net::TcpStream,
};

/// Starts it, and gives someone who knows its site.
pub fn start(host: &User, options: &str) -> (Running, User) {
    let command = format!("web --no-open --port 0 --json {options}");
    let running = host.start_alone("web", &command);
    host.await_text("web.out", "\n");
    let said: Value = serde_json::from_str(&host.read("web.out")).unwrap();
    (running, User::on(said["url"].as_str().expect("it has started").into()))
}

fn request(site: &User, head: &str, body: &str) -> String {
    let mut stream = TcpStream::connect(site.url.trim_start_matches("http://")).unwrap();
    let rest = "Host: games.lan:1\r\nConnection: close\r\nContent-Type: application/json";
    write!(stream, "{head} HTTP/1.1\r\n{rest}\r\nContent-Length: {}\r\n\r\n{body}", body.len())
        .unwrap();
    let mut answer = String::new();
    stream.read_to_string(&mut answer).unwrap();
    answer
}

#[test]
fn it_keeps_its_chain_until_it_is_reset_and_its_faucet_gives_only_to_the_poor() {
    let host = User::on("ws://127.0.0.1:1".into());
    host.fails("web --no-open --port 0", "run `inkade serve`");
    let (running, site) = start(&host, "");
    let second = host.start_alone("second", "web --no-open --port 0");
    host.await_text("second.err", "another `inkade web`");
    drop(second);

    let body = json!({ "wallet": address("Newcomer") }).to_string();
    assert!(request(&site, "POST /faucet", &body).ends_with(r#"{"sent":"1000"}"#));
    assert!(request(&site, "POST /faucet", &body).ends_with(r#"{"sent":"0"}"#));
    assert!(request(&site, "POST /faucet", r#"{"wallet": "nobody"}"#).starts_with("HTTP/1.1 422"));
    // The node is named as the visitor knows the site.
    assert!(request(&site, "GET /", "").contains("connect-src 'self' ws://games.lan:"));
    assert!(request(&site, "GET /assets/..%2Findex.html", "").starts_with("HTTP/1.1 404"));

    drop(running);
    let (running, site) = start(&host, "");
    assert_eq!(site.ok("account -s //Newcomer")["balance"], "1000");
    drop(running);
    let (_running, site) = start(&host, "--reset");
    assert_eq!(site.ok("account -s //Newcomer")["balance"], "0");
}
