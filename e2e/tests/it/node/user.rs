//! Someone at a terminal, with a folder and a suite of their own.

use inkade_core::{address::Address, token::Token};
use inkade_e2e::rpc;
use inkade_native::chain::Signer;
use serde_json::{json, Value};
use std::{
    ffi::OsString,
    fmt::Debug,
    fs::{self, File},
    os::unix::fs::PermissionsExt,
    path::{Path, PathBuf},
    process::{Child, Command, Output},
    sync::LazyLock,
    time::{Duration, Instant},
};
use tempfile::TempDir;

/// What the program says of an action that it did not send again.
pub const RECOVERED: &str = "An earlier run did this already";

pub struct User {
    pub folder: TempDir,
    /// A node, or a site.
    pub url: String,
}

pub fn address(name: &str) -> String {
    Address(Signer::from_suri(&format!("//{name}")).unwrap().account()).to_string()
}

/// An amount from the program's JSON, in the smallest unit.
pub fn units(amount: &Value) -> u128 {
    Token::default().parse(amount.as_str().unwrap()).unwrap()
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

/// A program that is killed, as by `kill -9`, when this is dropped.
pub struct Running(Child);

impl Running {
    /// Keeps it from running for a while, as a computer's sleep does.
    pub fn suspend(&self, time: Duration) {
        let signal = |name| {
            Command::new("sh").arg("-c").arg(format!("kill -{name} {}", self.0.id())).status()
        };
        assert!(signal("STOP").unwrap().success());
        std::thread::sleep(time);
        assert!(signal("CONT").unwrap().success());
    }

    pub fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }

    /// Waits for it to succeed.
    pub fn finish(mut self) {
        assert!(eventually(|| self.0.try_wait().unwrap().ok_or("it still runs")).success());
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.0.kill();
        self.0.wait().unwrap();
    }
}

/// Tries until something works, and after five minutes fails with its last excuse.
#[track_caller]
pub fn eventually<T, E: Debug>(mut attempt: impl FnMut() -> Result<T, E>) -> T {
    let started = Instant::now();
    loop {
        match attempt() {
            Ok(value) => return value,
            Err(excuse) => assert!(started.elapsed().as_secs() < 300, "{excuse:?}"),
        }
        std::thread::sleep(Duration::from_millis(200));
    }
}

/// The files of a chain that has a suite.
struct Prepared {
    chain: Vec<(OsString, Vec<u8>)>,
    deployment: String,
}

impl Prepared {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let node = inkade_e2e::node_in(folder.path());
        let deployment = User::on(node.url()).deployed().read("inkade.json");
        drop(node);
        let files = fs::read_dir(&folder).unwrap().map(Result::unwrap);
        Self {
            chain: files.map(|file| (file.file_name(), fs::read(file.path()).unwrap())).collect(),
            deployment,
        }
    }
}

impl User {
    pub fn new() -> Self {
        Self::on(crate::node::url())
    }

    pub fn on(url: String) -> Self {
        Self { folder: TempDir::new().unwrap(), url }
    }

    /// A test's first suite is a copy of one that is deployed once, which is quicker.
    pub fn with_suite() -> Self {
        static PREPARED: LazyLock<Prepared> = LazyLock::new(Prepared::new);
        let copy = |folder: &Path| {
            PREPARED
                .chain
                .iter()
                .for_each(|(name, bytes)| fs::write(folder.join(name), bytes).unwrap())
        };
        if !inkade_e2e::begin_with(copy) {
            return Self::new().deployed();
        }
        let user = Self::new();
        user.write("inkade.json", &PREPARED.deployment, 0o644);
        user
    }

    pub fn deployed(self) -> Self {
        self.ok(&self.deployment());
        self
    }

    /// The files of a folder in the client's home.
    pub fn files(&self, folder: &str) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.folder.path().join("home").join(folder));
        entries.into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
    }

    /// Waits until a block has so many of an account's transactions.
    pub fn await_nonce(&self, name: &str, nonce: u64) {
        let account = format!(
            "0x{}",
            hex::encode(inkade_core::address::parse_address(&address(name)).unwrap())
        );
        let expected = format!("0x{}", hex::encode((nonce as u32).to_le_bytes()));
        let has_come = |_| {
            std::thread::sleep(std::time::Duration::from_millis(20));
            rpc(&self.url, "state_call", json!(["AccountNonceApi_account_nonce", account])).unwrap()
                == expected
        };
        assert!((0..1_500).any(has_come), "{name} has sent {}, not {nonce}", self.nonce(name));
    }

    /// How many transactions an account has sent.
    pub fn nonce(&self, name: &str) -> u64 {
        rpc(&self.url, "system_accountNextIndex", json!([address(name)])).unwrap().as_u64().unwrap()
    }

    /// The number of the node's best block.
    pub fn height(&self) -> u32 {
        let header = rpc(&self.url, "chain_getHeader", json!([])).unwrap();
        u32::from_str_radix(&header["number"].as_str().unwrap()[2..], 16).unwrap()
    }

    /// Has Bob open a duel on some terms, and lose it to Dave late enough for it to be ranked.
    pub fn play_out(&self, game: &str, id: u32, terms: &str) {
        self.play_out_between(["Bob", "Dave"], game, id, terms);
    }

    pub fn play_out_between(&self, [loser, winner]: [&str; 2], game: &str, id: u32, terms: &str) {
        let kind = inkade_core::games::Kind::named(game).and_then(|kind| kind.duel()).unwrap();
        self.ok(&format!("{game} create {terms} -s //{loser}"));
        self.ok(&format!("{game} join {id} {terms} -s //{winner}"));
        for (action, name) in
            inkade_e2e::long_game(kind)[..10].iter().zip([loser, winner].repeat(5))
        {
            self.ok(&format!("{game} move {id} {action} -s //{name}"));
        }
        self.ok(&format!("{game} resign {id} -s //{loser}"));
    }

    pub fn deployment(&self) -> String {
        format!("deploy --salt {} -s //Alice", self.folder.path().display())
    }

    /// The address of one of the suite's contracts.
    pub fn contract(&self, name: &str) -> String {
        let file = fs::read(self.folder.path().join("inkade.json")).unwrap();
        serde_json::from_slice::<Value>(&file).unwrap()["contracts"][name].as_str().unwrap().into()
    }

    /// The program, with arguments that are separated by spaces.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(inkade_e2e::program("inkade"));
        command.args(arguments.split_whitespace()).current_dir(&self.folder).env_clear();
        let place = if self.url.starts_with("http") { "INKADE_SITE" } else { "INKADE_URL" };
        command.env(place, &self.url).env("INKADE_HOME", self.folder.path().join("home"));
        command
    }

    fn run(&self, arguments: &str, status: i32) -> Output {
        let output = self.command(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "inkade {arguments}: {}", stderr(&output));
        output
    }

    /// Runs a command that must succeed, and gives its JSON.
    pub fn ok(&self, arguments: &str) -> Value {
        serde_json::from_slice(&self.run(&format!("{arguments} --json"), 0).stdout).unwrap()
    }

    /// Runs a command that must succeed and say this on the side, and gives its JSON.
    pub fn says(&self, arguments: &str, news: &str) -> Value {
        let output = self.run(&format!("{arguments} --json"), 0);
        assert!(stderr(&output).contains(news), "inkade {arguments}: {}", stderr(&output));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Runs a command that must succeed, and gives its text.
    pub fn text(&self, arguments: &str) -> String {
        String::from_utf8(self.run(arguments, 0).stdout).unwrap()
    }

    /// Runs a command that must fail, with an error that says this.
    pub fn fails(&self, arguments: &str, cause: &str) -> Value {
        let output = self.run(&format!("{arguments} --json"), 1);
        assert!(stderr(&output).contains(cause), "inkade {arguments}: {}", stderr(&output));
        serde_json::from_slice(&output.stdout).unwrap()
    }

    /// Runs a command that must succeed, and gives each line of its JSON.
    pub fn lines(&self, arguments: &str) -> Vec<Value> {
        let text = self.text(&format!("{arguments} --json"));
        text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Starts a command that goes on. What it prints is kept in the files `NAME.out` and `NAME.err`.
    pub fn start(&self, name: &str, arguments: &str) -> Running {
        self.spawn(name, &mut self.command(arguments))
    }

    /// Like [`start`](Self::start), for a command that is told of no node.
    pub fn start_alone(&self, name: &str, arguments: &str) -> Running {
        self.spawn(name, self.command(arguments).env_remove("INKADE_URL"))
    }

    /// Like [`start`](Self::start), for a command that has been made ready.
    pub fn spawn(&self, name: &str, command: &mut Command) -> Running {
        let log =
            |stream| File::create(self.folder.path().join(name).with_extension(stream)).unwrap();
        Running(command.stdout(log("out")).stderr(log("err")).spawn().unwrap())
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    pub fn write(&self, name: &str, text: &str, mode: u32) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::write(&path, text).unwrap();
        fs::set_permissions(&path, PermissionsExt::from_mode(mode)).unwrap();
        path
    }

    /// Waits until a file has some text.
    pub fn await_text(&self, name: &str, text: &str) {
        eventually(|| self.read(name).contains(text).then_some(()).ok_or(self.read(name)));
    }

    pub fn balance(&self, name: &str) -> u128 {
        units(&self.ok(&format!("account {}", address(name)))["balance"])
    }
}
