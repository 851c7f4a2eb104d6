//! A node of ours, a suite, and `inkade serve` for it, set up as the operator's page has it.

use crate::node::user::{eventually, Running, User};
use inkade_e2e::{own_node, reserve_port};
use serde_json::Value;
use std::{
    io::{Read, Write},
    net::TcpStream,
};

/// The options that turn every duty on.
pub const KEYS: &str = "--key-file house.key --owner-key-file owner.key";

/// Sends a request as it is to a host and port, and gives the status and the body.
pub fn request(address: &str, head: &str, body: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(address).unwrap();
    let request = format!(
        "{head}\r\nHost: test\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    );
    stream.write_all(request.as_bytes()).unwrap();
    let mut answer = Vec::new();
    // A refusal may close the connection before all of the request is read.
    let _ = stream.read_to_end(&mut answer);
    let answer = String::from_utf8_lossy(&answer);
    (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
}

pub struct House {
    pub operator: User,
    /// The site's host and port.
    pub address: String,
    pub serve: Option<Running>,
    pub node: inkade_node::Node,
}

impl House {
    pub fn prepare(node: inkade_node::Node) -> Self {
        Self::prepare_with(node, "")
    }

    /// The same, with more options for `deploy`.
    pub fn prepare_with(node: inkade_node::Node, options: &str) -> Self {
        let operator = User::on(node.url());
        let address = format!("127.0.0.1:{}", reserve_port());
        let house = operator.ok("key new house.key")["address"].take();
        operator.write("owner.key", "//Alice", 0o600);
        operator.ok(&format!(
            "deploy --house house.key --badges http://{address} --key-file owner.key {options}"
        ));
        operator.ok(&format!("send {} 100 --key-file owner.key", house.as_str().unwrap()));
        Self { operator, address, serve: None, node }
    }

    /// One whose every duty is on.
    pub fn open() -> Self {
        Self::open_on(own_node())
    }

    pub fn open_on(node: inkade_node::Node) -> Self {
        let mut house = Self::prepare(node);
        house.start(KEYS);
        house.await_health();
        house.await_duty("referee", "on");
        house
    }

    pub fn await_health(&self) {
        eventually(|| {
            Some(self.get("/health"))
                .filter(|(status, _)| *status == 200)
                .ok_or(self.operator.read("serve.err"))
        });
    }

    pub fn start(&mut self, options: &str) {
        self.serve = None;
        let port = self.address.rsplit(':').next().unwrap();
        let mut serve = self.operator.start("serve", &format!("serve --port {port} {options}"));
        eventually(|| {
            assert!(!serve.has_ended(), "the site has ended: {}", self.operator.read("serve.err"));
            let is_up = self.operator.read("serve.out").contains("The site is at");
            is_up.then_some(()).ok_or_else(|| self.operator.read("serve.err"))
        });
        self.serve = Some(serve);
    }

    /// Someone who knows only the site's URL.
    pub fn visitor(&self) -> User {
        User::on(format!("http://{}", self.address))
    }

    pub fn request(&self, head: &str, body: &str) -> (u16, String) {
        request(&self.address, head, body)
    }

    pub fn get(&self, path: &str) -> (u16, String) {
        self.request(&format!("GET {path} HTTP/1.1"), "")
    }

    pub fn post(&self, path: &str, body: &str) -> (u16, String) {
        self.request(&format!("POST {path} HTTP/1.1\r\nContent-Type: application/json"), body)
    }

    pub fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.get(path).1).unwrap()
    }

    /// Asks the index about the node's best block. The route must have a `?`.
    pub fn api(&self, route: &str) -> Value {
        eventually(|| {
            let answer = self.get(&format!("/api/{route}&at={}", self.operator.height()));
            (answer.0 == 200).then(|| serde_json::from_str(&answer.1).unwrap()).ok_or(answer)
        })
    }

    /// Waits until a duty's note has some words, and gives it.
    pub fn await_note(&self, duty: &str, words: &str) -> String {
        eventually(|| {
            let note = self.json("/health")["duties"][duty]["note"].to_string();
            note.contains(words).then(|| note.clone()).ok_or(note)
        })
    }

    /// Waits until a duty is in a state, and gives its note.
    pub fn await_duty(&self, duty: &str, state: &str) -> String {
        eventually(|| {
            let standing = self.json("/health")["duties"][duty].take();
            (standing["state"] == state).then(|| standing["note"].to_string()).ok_or(standing)
        })
    }
}
