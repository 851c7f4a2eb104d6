//! A node or a site in a process of its own.

use anyhow::{ensure, Result};
use inkade_native::site::{parse_url, Site};
use std::{
    net::{TcpListener, TcpStream},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

pub enum Kind {
    Ours(PathBuf),
    Stock(PathBuf),
    /// `inkade serve`, whose state is its home.
    House(PathBuf),
    /// `inkade web`, likewise.
    Club(PathBuf),
}

/// It is killed as by `kill -9` when this is dropped.
pub struct Running {
    process: Child,
    pub url: String,
    /// How long it took to listen.
    pub start: Duration,
}

impl Running {
    pub fn start(kind: &Kind, state: Option<&Path>) -> Result<Self> {
        Self::start_with(kind, state, &[])
    }

    /// Like [`start`](Self::start), with more arguments.
    pub fn start_with(kind: &Kind, state: Option<&Path>, more: &[&str]) -> Result<Self> {
        let address = TcpListener::bind("127.0.0.1:0")?.local_addr()?;
        let (program, arguments, state_flag) = match kind {
            Kind::Ours(program) => (program, "node --port", "--state"),
            Kind::House(program) => (program, "serve --port", "--home"),
            Kind::Club(program) => (program, "web --no-open --port", "--home"),
            Kind::Stock(program) => (
                program,
                "--dev --no-mdns --no-telemetry --no-prometheus --state-pruning archive \
                 --listen-addr /ip4/127.0.0.1/tcp/0 --rpc-port",
                "--base-path",
            ),
        };
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).arg(address.port().to_string()).args(more);
        if let Some(state) = state {
            command.arg(state_flag).arg(state);
        }
        let started = Instant::now();
        let process = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
        let mut node = Self { process, url: format!("ws://{address}"), start: Duration::ZERO };
        while TcpStream::connect(address).is_err() {
            ensure!(
                node.process.try_wait()?.is_none() && started.elapsed().as_secs() < 180,
                "{} did not start",
                program.display()
            );
            sleep(Duration::from_millis(1));
        }
        node.start = started.elapsed();
        Ok(node)
    }

    /// The site that it is, once that says something of itself.
    pub fn site_once(&self, is_ready: impl Fn(&Site) -> bool) -> Result<Site> {
        let (url, started) = (parse_url(&self.url.replace("ws:", "http:"))?, Instant::now());
        loop {
            let site = Site::reach(&url, Duration::from_secs(60))?;
            if is_ready(&site) {
                return Ok(site);
            }
            ensure!(started.elapsed().as_secs() < 180, "the site does not get ready");
            sleep(Duration::from_millis(25));
        }
    }

    /// Its resident memory, after two idle seconds.
    pub fn idle_megabytes(&self) -> Result<f64> {
        sleep(Duration::from_secs(2));
        self.megabytes()
    }

    pub fn megabytes(&self) -> Result<f64> {
        let output = Command::new("ps")
            .args(["-o", "rss=", "-p", &self.process.id().to_string()])
            .output()?;
        Ok(String::from_utf8(output.stdout)?.trim().parse::<f64>()? * 1024.0 / 1e6)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
