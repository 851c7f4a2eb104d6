//! A chess engine that speaks UCI, and is trusted with nothing.

use crate::failure::Code;
use anyhow::{anyhow, bail, ensure, Context, Result};
use inkade_core::{
    games::duel::{DuelKind, Position},
    notation::excerpt,
};
use inkade_rules::Side;
use std::{
    io::{BufRead, BufReader, Read, Write},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    time::{Duration, Instant},
};

/// How long an engine may take to start and to make its first search, when no clock is running.
const START: Duration = Duration::from_secs(180);
/// How much longer than a fixed time an engine may think, if the clock allows that.
const LENIENCE: Duration = Duration::from_secs(30);
/// How long an engine has to answer `stop`.
const STOPPING: Duration = Duration::from_secs(1);
/// What an engine is not told of its clock, for the way of its move to the opponent.
const RESERVE: Duration = Duration::from_secs(1);
/// A longer line is read as several.
const MAX_LINE_BYTES: u64 = 64 << 10;

/// How an engine is started, and how long it thinks.
#[derive(Clone, Default)]
pub struct EngineSetup {
    pub path: PathBuf,
    pub arguments: Vec<String>,
    /// Each a name and a value.
    pub options: Vec<(String, String)>,
    /// With none, it manages its clock itself.
    pub move_time: Option<Duration>,
}

/// A game in which an engine is to move.
pub struct Query<'a> {
    /// What tells it from the engine's other games.
    pub game: u64,
    /// The FEN from which `moves` lead to `position`.
    pub start: &'a [u8],
    pub moves: &'a [String],
    pub position: &'a dyn Position,
    /// The opponent's time, and what each side gains with a move.
    pub other_clock: Duration,
    pub increment: Duration,
}

/// An engine in a process of its own.
pub struct Engine {
    setup: EngineSetup,
    /// The process once it is warm. After a failure a new one is started at once.
    process: Receiver<Result<Process>>,
    /// The game that it was last asked about.
    game: Option<u64>,
}

fn ready(process: Process) -> Receiver<Result<Process>> {
    let (sender, receiver) = mpsc::channel();
    let _ = sender.send(Ok(process));
    receiver
}

impl EngineSetup {
    /// Starts it, sets its options and has it search once, as some load their networks only then.
    fn launch(&self) -> Result<Process> {
        let launch = || {
            let (mut command, deadline) = (Command::new(&self.path), Instant::now() + START);
            command.args(&self.arguments);
            let (mut process, mut declared) = (Process::spawn(command)?, Vec::new());
            process.tell("uci")?;
            process.listen("uciok", deadline, &mut |line| declared.extend(option_name(line)))?;
            for (name, value) in &self.options {
                let Some(name) = declared.iter().find(|it| it.eq_ignore_ascii_case(name.trim()))
                else {
                    let known =
                        if declared.is_empty() { "none".into() } else { declared.join(", ") };
                    return Err(
                        Code::Usage.of(anyhow!("it has no option `{name}`; it has {known}"))
                    );
                };
                process.tell(&format!("setoption name {name} value {value}"))?;
            }
            process.begin_game(deadline)?;
            process.tell("position startpos\ngo movetime 50")?;
            process.hear("bestmove", deadline).map(|_| process)
        };
        launch().with_context(|| format!("cannot start the engine {}", self.path.display()))
    }
}

/// The name in a line such as `option name Skill Level type spin`.
fn option_name(line: &str) -> Option<String> {
    let mut words = line.split_whitespace();
    let is_option = words.next() == Some("option") && words.next() == Some("name");
    is_option.then(|| excerpt(&Vec::from_iter(words.take_while(|word| *word != "type")).join(" ")))
}

impl Engine {
    /// It returns once the engine is warm.
    pub fn start(setup: EngineSetup) -> Result<Self> {
        Ok(Self { process: ready(setup.launch()?), setup, game: None })
    }

    /// A legal action, unless it is still starting after a failure. It is stopped after a third of
    /// the time `left`.
    pub fn choose(&mut self, query: &Query, left: Duration) -> Result<Option<String>> {
        let asked_at = Instant::now();
        let Ok(process) = self.process.recv_timeout(left / 100) else { return Ok(None) };
        let answer = process
            .and_then(|mut process| Ok((self.ask(&mut process, query, left, asked_at)?, process)));
        match answer {
            Ok((action, process)) => {
                self.process = ready(process);
                Ok(Some(action))
            }
            Err(error) => {
                let ((sender, receiver), setup) = (mpsc::channel(), self.setup.clone());
                std::thread::spawn(move || drop(sender.send(setup.launch())));
                (self.process, self.game) = (receiver, None);
                Err(error)
            }
        }
    }

    fn ask(
        &mut self,
        process: &mut Process,
        query: &Query,
        left: Duration,
        asked_at: Instant,
    ) -> Result<String> {
        let Query { game, start, moves, position, other_clock, increment } = *query;
        let fixed = self.setup.move_time.map(|time| time.min(left / 30));
        let deadline = asked_at + fixed.map_or(left, |time| time + LENIENCE).min(left / 3);
        if self.game.replace(game) != Some(game) {
            process.begin_game(deadline)?;
        }
        let start = match start == DuelKind::Chess.start().fen() {
            true => "startpos".into(),
            false => format!("fen {}", start.escape_ascii()),
        };
        let moves =
            if moves.is_empty() { String::new() } else { format!(" moves {}", moves.join(" ")) };
        let mut clocks = [left.saturating_sub(RESERVE + asked_at.elapsed()), other_clock]
            .map(|it| it.as_millis().max(1));
        clocks.rotate_left(usize::from(position.turn() == Side::Black));
        let ([white, black], gain) = (clocks, increment.as_millis());
        let limits = fixed
            .map_or(format!("wtime {white} btime {black} winc {gain} binc {gain}"), |time| {
                format!("movetime {}", time.as_millis().max(1))
            });
        process.tell(&format!("position {start}{moves}\ngo {limits}"))?;
        let line = process.hear("bestmove", deadline).or_else(|_| {
            process.tell("stop")?;
            process.hear("bestmove", Instant::now() + STOPPING.min(left / 10))
        })?;
        let action = line.split_whitespace().nth(1).unwrap_or_default().to_owned();
        ensure!(
            position.actions().contains(&action),
            "the engine answered `{}`, which is not legal",
            excerpt(&line)
        );
        Ok(action)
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

    fn begin_game(&mut self, deadline: Instant) -> Result<()> {
        self.tell("ucinewgame\nisready")?;
        self.hear("readyok", deadline).map(drop)
    }

    /// The next line that begins with a word.
    fn hear(&mut self, word: &str, deadline: Instant) -> Result<String> {
        self.listen(word, deadline, &mut |_| ())
    }

    /// The same, where `note` gets each line before that.
    fn listen(
        &mut self,
        word: &str,
        deadline: Instant,
        note: &mut dyn FnMut(&str),
    ) -> Result<String> {
        loop {
            let left =
                deadline.checked_duration_since(Instant::now()).ok_or(RecvTimeoutError::Timeout);
            match left.and_then(|left| self.lines.recv_timeout(left)) {
                Ok(line) if line.split_whitespace().next() == Some(word) => return Ok(line),
                Ok(line) => note(&line),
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
