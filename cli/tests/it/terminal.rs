//! `inkade play` in a real pseudo-terminal.

#![cfg(unix)]

use std::{
    fs::File,
    io::{Read, Write},
    os::{
        fd::{AsRawFd, FromRawFd},
        unix::process::CommandExt,
    },
    process::{Child, Command},
    ptr::null_mut,
    sync::mpsc::{self, Receiver},
    time::Duration,
};
use vt100::{Color, MouseProtocolMode, Parser};

struct Terminal {
    keyboard: File,
    /// The program's end, kept to read its modes.
    line: File,
    output: Receiver<Vec<u8>>,
    parser: Parser,
    program: Child,
}

impl Terminal {
    fn run(arguments: &[&str], no_color: &str) -> Self {
        let mut master = 0;
        let mut slave = 0;
        let mut size = libc::winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 };
        // SAFETY: the pointers are valid, and the two new descriptors have no other owner.
        let (keyboard, line) = unsafe {
            assert_eq!(
                libc::openpty(&mut master, &mut slave, null_mut(), null_mut(), &raw mut size),
                0
            );
            (File::from_raw_fd(master), File::from_raw_fd(slave))
        };
        let mut command = Command::new(env!("CARGO_BIN_EXE_inkade"));
        let end = || line.try_clone().unwrap();
        command
            .args(arguments)
            .env_clear()
            .env("NO_COLOR", no_color)
            .stdin(end())
            .stdout(end())
            .stderr(end());
        // SAFETY: both calls are safe after a fork. They make this the program's controlling terminal.
        unsafe {
            command.pre_exec(|| {
                libc::setsid();
                libc::ioctl(0, libc::TIOCSCTTY as _, 0);
                Ok(())
            });
        }
        let (sender, output) = mpsc::channel();
        let mut screen = keyboard.try_clone().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while screen
                .read(&mut bytes)
                .is_ok_and(|count| count > 0 && sender.send(bytes[..count].to_vec()).is_ok())
            {
            }
        });
        Self {
            program: command.spawn().unwrap(),
            keyboard,
            line,
            output,
            parser: Parser::new(24, 80, 0),
        }
    }

    fn until(&mut self, is_ready: impl Fn(&vt100::Screen) -> bool) {
        let started = std::time::Instant::now();
        while !is_ready(self.parser.screen()) {
            assert!(
                started.elapsed() < Duration::from_secs(120),
                "stuck at\n{}",
                self.parser.screen().contents()
            );
            self.parser
                .process(&self.output.recv_timeout(Duration::from_secs(1)).unwrap_or_default());
        }
    }

    /// Types, and waits for some text.
    fn press(&mut self, keys: &str, text: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self.until(|screen| screen.contents().contains(text));
    }

    fn resize(&mut self, columns: u16, rows: u16) {
        let size = libc::winsize { ws_row: rows, ws_col: columns, ws_xpixel: 0, ws_ypixel: 0 };
        self.parser.set_size(rows, columns);
        // SAFETY: the descriptor is open, and the pointer is valid.
        assert_eq!(unsafe { libc::ioctl(self.keyboard.as_raw_fd(), libc::TIOCSWINSZ, &size) }, 0);
    }

    fn is_raw(&self) -> bool {
        // SAFETY: zeros are a valid `termios`, and the descriptor is open.
        unsafe {
            let mut modes: libc::termios = std::mem::zeroed();
            assert_eq!(libc::tcgetattr(self.line.as_raw_fd(), &mut modes), 0);
            modes.c_lflag & (libc::ECHO | libc::ICANON) == 0
        }
    }

    fn has_colour(&self) -> bool {
        let mut cells = (0..24).flat_map(|row| {
            (0..80).filter_map(move |column| self.parser.screen().cell(row, column))
        });
        cells.any(|cell| (cell.fgcolor(), cell.bgcolor()) != (Color::Default, Color::Default))
    }

    fn assert_ends_restored(mut self) {
        self.until(|screen| {
            !screen.alternate_screen()
                && !screen.hide_cursor()
                && screen.mouse_protocol_mode() == MouseProtocolMode::None
        });
        assert!(self.program.wait().unwrap().success() && !self.is_raw());
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        // It has usually ended.
        let _ = self.program.kill();
    }
}

#[test]
fn a_staked_game_is_played_to_its_end_by_keys() {
    let [up, down, right, left] = ["\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"];
    let mut terminal = Terminal::run(&["play"], "");
    terminal.press("", "Leaderboard");
    assert!(terminal.is_raw() && terminal.has_colour());
    terminal.press(&format!("1{right}{up}{up}{right}\r"), "Stake 1 UNIT on a new game of chess?");
    terminal.press("y", "White to move");
    terminal.press(&format!("{right}\r{up}\r"), "1. f3");
    terminal.press(&format!("{left}{}\r{down}{down}\r", up.repeat(4)), "e5");
    terminal.press("tg4\r", "2. g4");
    terminal.press("tQh4\r", "Bob wins 0.98 UNIT by");

    terminal.resize(60, 20);
    terminal.press("", "needs 80 columns");
    terminal.resize(120, 40);
    terminal.press("", "Qh4#");
    terminal.press("q", "Your last games");
    terminal.press("q", "");
    terminal.assert_ends_restored();
}

#[test]
fn ctrl_c_and_a_signal_restore_the_terminal_and_no_color_is_honoured() {
    for by_key in [true, false] {
        let mut terminal = Terminal::run(&["play", "solitaire"], "1");
        terminal.press("", "Pick a card");
        assert!(!terminal.has_colour());
        if by_key {
            terminal.press("\x03", "");
        } else {
            // SAFETY: the process is this test's child.
            unsafe { libc::kill(terminal.program.id() as i32, libc::SIGTERM) };
        }
        terminal.assert_ends_restored();
    }
}

#[test]
fn without_a_terminal_it_says_so_and_completions_name_the_commands() {
    let run = |arguments: &[&str]| {
        Command::new(env!("CARGO_BIN_EXE_inkade")).args(arguments).output().unwrap()
    };
    assert!(String::from_utf8_lossy(&run(&["play"]).stderr).contains("needs a terminal"));
    for shell in ["bash", "zsh", "fish"] {
        assert!(String::from_utf8_lossy(&run(&["completions", shell]).stdout).contains("carry-on"));
    }
}
