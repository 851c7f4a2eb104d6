//! A chess engine that speaks UCI, and is trusted with nothing.

use anyhow::{anyhow, bail, ensure, Context, Result};
use inkade_core::{games::duel::Position, notation::excerpt};
use std::{
    io::{BufRead, BufReader, Read, Write},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::{Duration, Instant},
};

/// How long an engine may take to start, when no clock is running.
const START: Duration = Duration::from_secs(20);
/// How much longer than it was told an engine may think, at most.
const LENIENCE: Duration = Duration::from_secs(5);
/// A longer line is read as several.
const MAX_LINE_BYTES: u64 = 64 << 10;

/// An engine in a process of its own.
pub struct Engine {
    path: PathBuf,
    /// Each a name and a value.
    options: Vec<(String, String)>,
    move_time: Duration,
    /// It is started anew after a failure.
    process: Option<Process>,
}

impl Engine {
    /// Starts it, and sets its options. It is told to think for `move_time` at most.
    pub fn start(
        path: PathBuf,
        options: Vec<(String, String)>,
        move_time: Duration,
    ) -> Result<Self> {
        let mut engine = Self { path, options, move_time, process: None };
        engine.process = Some(engine.launch(Instant::now() + START)?);
        Ok(engine)
    }

    /// A legal action. It thinks for a 30th of the time `left` at most, and gives up after a 10th.
    pub fn choose(&mut self, position: &dyn Position, left: Duration) -> Result<String> {
        let time = self.move_time.min(left / 30);
        let deadline = Instant::now() + (time + LENIENCE).min(left / 10);
        let mut process = self.process.take().map_or_else(|| self.launch(deadline), Ok)?;
        process.tell(&format!("position fen {}", position.fen().escape_ascii()))?;
        process.tell(&format!("go movetime {}", time.as_millis().max(1)))?;
        let line = process.hear("bestmove", deadline)?;
        let action = line.split_whitespace().nth(1).unwrap_or_default().to_owned();
        ensure!(
            position.actions().contains(&action),
            "the engine answered `{}`, which is not legal",
            excerpt(&line)
        );
        self.process = Some(process);
        Ok(action)
    }

    fn launch(&self, deadline: Instant) -> Result<Process> {
        let launch = || {
            let mut process = Process::spawn(Command::new(&self.path))?;
            process.tell("uci")?;
            process.hear("uciok", deadline)?;
            for (name, value) in &self.options {
                process.tell(&format!("setoption name {name} value {value}"))?;
            }
            process.tell("isready")?;
            process.hear("readyok", deadline).map(|_| process)
        };
        launch().with_context(|| format!("cannot start the engine {}", self.path.display()))
    }
}

/// It is killed when this is dropped.
struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    fn spawn(mut command: Command) -> Result<Self> {
        // An engine has no business with the wallet's secret.
        for secret in ["SURI", "KEY_FILE", "PASSWORD", "PASSWORD_FILE"] {
            command.env_remove(format!("INKADE_{secret}"));
        }
        let mut child =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut output = BufReader::new(child.stdout.take().context("it has no output")?);
        let (sender, lines) = mpsc::sync_channel(64);
        std::thread::spawn(move || loop {
            let mut line = Vec::new();
            let read = (&mut output).take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
            if read.unwrap_or(0) == 0
                || sender.send(String::from_utf8_lossy(&line).trim().into()).is_err()
            {
                return;
            }
        });
        Ok(Self { child, lines })
    }

    fn tell(&mut self, line: &str) -> Result<()> {
        let input = self.child.stdin.as_mut().context("it has no input")?;
        writeln!(input, "{line}").map_err(|_| anyhow!("the engine has crashed"))
    }

    /// The next line that begins with a word.
    fn hear(&mut self, word: &str, deadline: Instant) -> Result<String> {
        loop {
            let left =
                deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout);
            match left.and_then(|left| self.lines.recv_timeout(left)) {
                Ok(line) if line.split_whitespace().next() == Some(word) => return Ok(line),
                Ok(_) => {}
                Err(RecvTimeoutError::Timeout) => bail!("the engine did not say `{word}` in time"),
                Err(RecvTimeoutError::Disconnected) => bail!("the engine has crashed"),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
