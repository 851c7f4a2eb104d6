//! `inkade play`: the arcade in a real terminal, which is restored however it ends.

use super::Arcade;
use anyhow::{ensure, Result};
use inkade_core::games::Kind;
use inkade_native::{secrets::random, session::Options};
use inkade_traits::GameId;
use ratatui::crossterm::{
    cursor::Show,
    event::{self, DisableMouseCapture, EnableMouseCapture},
    execute,
};
use signal_hook::consts::TERM_SIGNALS;
use std::{
    io::{stdin, stdout, IsTerminal},
    process::ExitCode,
    sync::{
        atomic::{AtomicBool, Ordering},
        Arc,
    },
    time::{Duration, Instant},
};

/// How long to wait for a key before the clocks and the bots move on.
const FRAME: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Args {
    /// Go straight into this game [default: the lobby]
    game: Option<Kind>,
    /// On a node: the game to resume, join or watch.
    id: Option<GameId>,
    /// On the embedded chain: the same seed gives the same bots, dice and cards.
    #[arg(long, conflicts_with_all = ["url", "site"])]
    seed: Option<u64>,
}

fn release_mouse() {
    // The terminal may be gone.
    let _ = execute!(stdout(), DisableMouseCapture, Show);
}

pub fn run(args: &Args, options: Options) -> Result<ExitCode> {
    ensure!(
        stdin().is_terminal() && stdout().is_terminal(),
        "inkade play needs a terminal; scripts use commands such as `inkade chess`"
    );
    let is_on_node = options.url.is_some() || options.site.is_some();
    ensure!(is_on_node || args.id.is_none(), "a game's number needs --url or --site");
    let mut arcade = match is_on_node {
        true => Arcade::with_options(options)?,
        false => Arcade::embedded(args.seed.map_or_else(|| random().map(u64::from_le_bytes), Ok)?)?,
    };
    arcade.colour = std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    if let Some(kind) = args.game {
        arcade.go_to(kind, args.id)?;
    }

    let stop = Arc::new(AtomicBool::new(false));
    for signal in TERM_SIGNALS {
        signal_hook::flag::register(*signal, stop.clone())?;
    }
    // This sets a panic hook that restores the screen, and ours adds the mouse and the cursor.
    let mut terminal = ratatui::try_init()?;
    let restore_screen = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        release_mouse();
        restore_screen(panic);
    }));
    let mut play = || {
        execute!(stdout(), EnableMouseCapture)?;
        let mut last = Instant::now();
        while !arcade.is_closed() && !stop.load(Ordering::Relaxed) {
            terminal.draw(|frame| arcade.draw(frame.buffer_mut()))?;
            // Keys that are typed ahead wait for the transaction that is under way.
            if !arcade.is_busy() && event::poll(FRAME)? {
                arcade.handle(&event::read()?);
                if arcade.is_busy() {
                    continue;
                }
            }
            arcade.tick(std::mem::replace(&mut last, Instant::now()).elapsed());
        }
        anyhow::Ok(ExitCode::SUCCESS)
    };
    let result = play();
    release_mouse();
    ratatui::restore();
    result
}
