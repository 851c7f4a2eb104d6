//! `inkade web` as a club runs it.

use crate::node::{
    house::request,
    user::{eventually, Running, User},
};
use serde_json::Value;
use std::path::PathBuf;

pub const PUBLIC: &str = "--public https://club.example";
/// Two players whose keys are not the dev accounts'.
pub const PLAYERS: [&str; 2] = ["Ann", "Ben"];

pub struct Club {
    /// Who runs it.
    pub host: User,
    /// The players, who keep their files when the site moves.
    pub players: User,
    pub running: Option<Running>,
    /// What it has printed.
    pub facts: Value,
}

impl Club {
    pub fn new() -> Self {
        let [host, players] = [(); 2].map(|()| User::on(String::new()));
        Self { host, players, running: None, facts: Value::Null }
    }

    /// One at which both players have money.
    pub fn open(options: &str) -> Self {
        let mut club = Self::new();
        club.start(options).unwrap();
        if options.contains("--members") {
            club.players.url = club.invite("Players");
        }
        for name in PLAYERS {
            assert_eq!(club.players.ok(&format!("faucet -s //{name}"))["sent"], "1000");
        }
        club
    }

    /// Stops any earlier run and starts one, or else tells what that has said.
    pub fn start(&mut self, options: &str) -> Result<(), String> {
        self.start_with(options, &[])
    }

    /// The same, with more arguments, which may have spaces.
    pub fn start_with(&mut self, options: &str, more: &[&str]) -> Result<(), String> {
        (self.running, self.host.url) = (None, String::new());
        let mut command = self.host.command(&format!("web --no-open --port 0 --json {options}"));
        let mut running = self.host.spawn("web", command.args(more).env_remove("INKADE_URL"));
        let is_heard = |host: &User| host.read("web.out").contains('\n');
        eventually(|| (running.has_ended() || is_heard(&self.host)).then_some(()).ok_or("silence"));
        self.facts = serde_json::from_str(&self.host.read("web.out")).unwrap_or_default();
        let url = self.facts["url"].as_str().ok_or_else(|| self.host.read("web.err"))?;
        let query = self.players.url.split_once("/?").map(|(_, query)| format!("/?{query}"));
        (self.host.url, self.players.url) =
            (url.into(), url.to_owned() + &query.unwrap_or_default());
        self.running = Some(running);
        Ok(())
    }

    /// A file of the site's.
    pub fn file(&self, name: &str) -> PathBuf {
        self.host.folder.path().join("home/web").join(name)
    }

    pub fn address(&self) -> &str {
        self.host.url.trim_start_matches("http://")
    }

    pub fn get(&self, path: &str) -> (u16, String) {
        request(self.address(), &format!("GET {path} HTTP/1.1"), "")
    }

    /// Posts JSON as the visitor of some address.
    pub fn post(&self, visitor: u8, path: &str, body: Value) -> (u16, String) {
        let headers =
            format!("Content-Type: application/json\r\nX-Forwarded-For: 192.0.2.{visitor}");
        request(self.address(), &format!("POST {path} HTTP/1.1\r\n{headers}"), &body.to_string())
    }

    pub fn await_health(&self) {
        eventually(|| {
            Some(self.get("/health")).filter(|it| it.0 == 200).ok_or(self.host.read("web.err"))
        });
    }

    pub fn as_owner(&self, command: &str) -> Value {
        self.host.ok(&format!("{command} --key-file home/web/owner.key"))
    }

    /// Makes an invitation, and gives its link.
    pub fn invite(&self, name: &str) -> String {
        self.as_owner(&format!("invitation add {name}"))["invitations"][0]["link"]
            .as_str()
            .unwrap()
            .into()
    }

    /// Has the players begin a staked game of chess, and make some moves.
    pub fn begin(&self, id: u32, terms: &str, moves: &str) {
        self.players.ok(&format!("chess create --stake 10 --clock 10m {terms} -s //Ann"));
        self.players.ok(&format!("chess join {id} --stake 10 {terms} -s //Ben"));
        for (action, name) in moves.split(' ').zip(PLAYERS.iter().cycle()) {
            self.players.ok(&format!("chess move {id} {action} -s //{name}"));
        }
    }

    /// What the players have.
    pub fn belongings(&self) -> Vec<Value> {
        let views = PLAYERS.iter().flat_map(|name| {
            ["account", "rank"].map(|view| self.players.ok(&format!("{view} -s //{name}")))
        });
        views.chain([self.players.ok("chess export --all")["games"].take()]).collect()
    }
}
