//! The full-screen arcade. It takes events and time, and draws into a buffer, so it runs
//! the same in a terminal, in tests and for pictures. The rules are all elsewhere.

mod backend;
mod badge;
mod board;
mod canvas;
mod channel;
mod duel;
mod ending;
mod gangwars;
mod help;
mod input;
mod lobby;
mod overlay;
mod rhascau;
mod screen;
mod seating;
mod setup;
mod solitaire;
mod table;
pub(crate) mod terminal;

use anyhow::Result;
use backend::Backend;
use canvas::{Canvas, ACCENT, BAD, FAINT, GOOD};
use clap::{Args, FromArgMatches};
use inkade_core::{error::ChainError, games::Kind, text::one_line};
use inkade_native::session::{Options, Session};
use inkade_traits::GameId;
use input::Input;
use overlay::{Answer, Overlay};
use ratatui::{
    buffer::Buffer,
    crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind},
    layout::{Position, Rect},
    style::{Color, Style, Stylize},
    text::{Line, Span},
    widgets::{Clear, Paragraph, Widget, Wrap},
};
use screen::{Job, Screen, Step};
use std::{path::PathBuf, time::Duration};

/// The least columns and rows of a terminal.
pub const SIZE: (u16, u16) = (80, 24);

/// How long to leave a chain alone after it has failed.
const BACK_OFF: Duration = Duration::from_secs(3);

/// The whole interface.
pub struct Arcade {
    /// Whether to use colours. Nothing is told by colour alone.
    pub colour: bool,
    backend: Backend,
    /// The lobby, and what is open on top of it.
    screens: Vec<Box<dyn Screen>>,
    overlay: Option<Overlay>,
    /// What to do once "Sending" has been drawn.
    pending: Option<Job>,
    notice: Line<'static>,
    /// What a click on each place does, as last drawn.
    zones: Vec<(Rect, Input)>,
    /// The state of the chain that the top screen has read.
    seen: Option<u64>,
    /// How long until the next look at the chain.
    rest: Duration,
    is_failing: bool,
}

impl Arcade {
    /// An arcade on a new embedded chain, with bots.
    pub fn embedded(seed: u64) -> Result<Self> {
        let mut backend = Backend::embedded(seed)?;
        seating::open_bot_tables(&mut backend)?;
        Self::new(backend)
    }

    /// An arcade on a node, for the options of a command line such as `["play", "--url", URL]`.
    pub fn on_node<'a>(arguments: impl IntoIterator<Item = &'a str>) -> Result<Self> {
        let options =
            Options::augment_args(clap::Command::new("play")).try_get_matches_from(arguments)?;
        Self::with_options(Options::from_arg_matches(&options)?)
    }

    fn with_options(options: Options) -> Result<Self> {
        Self::new(Backend::on_node(Session::open(options)?)?)
    }

    /// Has records saved in this folder, and not in the current one.
    pub fn save_in(&mut self, folder: PathBuf) {
        self.backend.folder = folder;
    }

    fn new(mut backend: Backend) -> Result<Self> {
        let mut lobby = lobby::Lobby::default();
        lobby.refresh(&mut backend)?;
        let screens = vec![Box::new(lobby) as Box<dyn Screen>];
        let notice = Line::default();
        let zones = Vec::new();
        Ok(Self {
            colour: true,
            backend,
            screens,
            overlay: None,
            pending: None,
            notice,
            zones,
            seen: None,
            rest: Duration::ZERO,
            is_failing: false,
        })
    }

    /// Opens a game: the one with this id, or one's own running one, or a new one.
    pub fn go_to(&mut self, kind: Kind, id: Option<GameId>) -> Result<()> {
        let kind = self.backend.offered(kind)?;
        let game_ref = match id {
            Some(id) => Some(self.backend.find(kind, id)?),
            None => self.backend.running(kind)?,
        };
        let step = match game_ref {
            Some(game_ref) => table::open_at(&mut self.backend, kind, game_ref)?,
            None if self.backend.is_embedded() => {
                setup::Setup::new(kind, &self.backend).start(&mut self.backend)?
            }
            None => Step::Open(Box::new(setup::Setup::new(kind, &self.backend))),
        };
        self.follow(Ok(step));
        Ok(())
    }

    /// Whether the user has quit.
    pub fn is_closed(&self) -> bool {
        self.screens.is_empty()
    }

    /// Whether the next [`tick`](Self::tick) has something to send.
    pub fn is_busy(&self) -> bool {
        self.pending.is_some()
    }

    /// Takes a key or a click.
    pub fn handle(&mut self, event: &Event) {
        let input = match event {
            Event::Key(key) if key.kind == KeyEventKind::Release => return,
            Event::Key(key) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                return self.screens.retain(|_| key.code != KeyCode::Char('c'));
            }
            Event::Key(key) => Input::Key(key.code),
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::ScrollUp => Input::Key(KeyCode::Up),
                MouseEventKind::ScrollDown => Input::Key(KeyCode::Down),
                MouseEventKind::Down(MouseButton::Left) => {
                    let hit = self
                        .zones
                        .iter()
                        .rfind(|(area, _)| area.contains(Position::new(mouse.column, mouse.row)));
                    let Some((_, input)) = hit else { return };
                    input.clone()
                }
                _ => return,
            },
            _ => return,
        };
        self.notice = Line::default();
        let step = match (self.overlay.take(), input) {
            (None, input) => self.pass_on(input),
            (Some(overlay), input) => match overlay.take(input) {
                Answer::Pending(overlay) => {
                    self.overlay = Some(overlay);
                    Ok(Step::Stay)
                }
                Answer::Yes(job) => Ok(Step::Send(job)),
                Answer::Text(typed) => self.pass_on(Input::Text(typed)),
                Answer::Closed => Ok(Step::Stay),
            },
        };
        self.follow(step);
    }

    /// Lets time pass: sends what is pending, reads new blocks, and lets bots play.
    pub fn tick(&mut self, elapsed: Duration) {
        self.backend.advance(elapsed);
        self.rest = self.rest.saturating_sub(elapsed);
        if let Some(job) = self.pending.take() {
            self.notice = Line::default();
            let step = job(&mut self.backend);
            self.follow(step);
            (self.seen, self.rest) = (None, Duration::ZERO);
        }
        let news = self.backend.news();
        if !news.is_empty() {
            let news = format!("{} {}", news.join(" "), self.notice).replace(char::is_control, " ");
            self.notice = Line::styled(news, ACCENT);
        }
        if !self.rest.is_zero() {
            return;
        }
        match self.look() {
            Ok(rest) => {
                if std::mem::take(&mut self.is_failing) {
                    self.notice = Line::default();
                }
                self.rest = rest;
            }
            Err(mut error) => {
                if error.downcast_ref().is_some_and(ChainError::is_connection) {
                    self.backend.reconnect();
                    error = error.context("Reconnecting");
                }
                (self.seen, self.rest, self.is_failing) = (None, BACK_OFF, true);
                self.follow(Err(error));
            }
        }
    }

    /// Brings the top screen up to date, lets it do one chore, and tells how long to rest.
    fn look(&mut self) -> Result<Duration> {
        let (Some(screen), backend) = (self.screens.last_mut(), &mut self.backend) else {
            return Ok(BACK_OFF);
        };
        let version = backend.version()?;
        if self.seen.replace(version) != Some(version) {
            screen.refresh(backend)?;
            // A bot's answer comes after a pause in which to see the move before it.
            return Ok(screen.pace());
        }
        Ok(if screen.chore(backend)? { Duration::ZERO } else { screen.pace() })
    }

    fn pass_on(&mut self, input: Input) -> Result<Step> {
        self.screens
            .last_mut()
            .map_or(Ok(Step::Stay), |screen| screen.input(input, &mut self.backend))
    }

    fn follow(&mut self, step: Result<Step>) {
        match step {
            Err(error) => self.notice = Line::styled(one_line(&error), BAD),
            Ok(Step::Stay) => {}
            Ok(Step::Say(text)) => self.notice = Line::styled(text, ACCENT),
            Ok(Step::Ask(question, job)) => self.overlay = Some(Overlay::Question(question, job)),
            Ok(Step::Prompt(label)) => {
                self.overlay = Some(Overlay::Prompt { label, typed: String::new() })
            }
            Ok(Step::Page(title, text)) => self.overlay = Some(Overlay::Page(title, text)),
            Ok(Step::Send(job)) => {
                (self.pending, self.notice) = (Some(job), Line::styled("Sending…", FAINT))
            }
            Ok(Step::Open(screen)) => {
                self.screens.truncate(1);
                self.screens.push(screen);
                self.seen = None;
            }
            Ok(Step::Back) => {
                self.screens.pop();
                (self.seen, self.rest) = (None, Duration::ZERO);
            }
        }
    }

    /// Draws it all.
    pub fn draw(&mut self, buffer: &mut Buffer) {
        let area = buffer.area;
        let mut canvas = Canvas { buffer, zones: Vec::new(), colour: self.colour };
        if area.width < SIZE.0 || area.height < SIZE.1 {
            let text =
                format!("Inkade needs {} columns and {} rows. Ctrl-C quits.", SIZE.0, SIZE.1);
            Paragraph::new(text).wrap(Wrap { trim: true }).render(area, canvas.buffer);
        } else if let Some(screen) = self.screens.last() {
            self.draw_screen(&**screen, &mut canvas, area);
        }
        self.zones = canvas.zones;
        if !self.colour {
            buffer.set_style(area, Style::new().fg(Color::Reset).bg(Color::Reset));
        }
    }

    fn draw_screen(&self, screen: &dyn Screen, canvas: &mut Canvas, area: Rect) {
        let row = |y| Rect { y, height: 1, ..area };
        canvas.buffer.set_style(row(0), canvas::BAR);
        canvas
            .put(row(0), Line::from(vec![" INKADE ".bold().fg(ACCENT), Span::raw(screen.title())]));
        canvas.put(row(0), Line::raw(self.backend.banner() + " ").right_aligned());
        screen.draw(canvas, Rect { y: 1, height: area.height - 3, ..area }, &self.backend);

        let status = Rect { x: 1, width: area.width - 1, ..row(area.height - 2) };
        let mut keys = screen.keys(&self.backend);
        match &self.overlay {
            Some(overlay) => keys = overlay.draw(canvas, area, status),
            None if self.notice.width() == 0 => canvas.put(
                status,
                screen
                    .footer()
                    .map_or(Line::styled(self.backend.last_cost.clone(), FAINT), |text| {
                        Line::styled(text, GOOD)
                    }),
            ),
            None => {
                // A long error takes rows from the screen above it.
                let rows = (self.notice.width() as u16).div_ceil(area.width - 12).clamp(1, 4);
                let rows = if self.notice.width() <= status.width.into() { 1 } else { rows };
                let place = Rect { y: status.y + 1 - rows, height: rows, ..status };
                Clear.render(place, canvas.buffer);
                canvas.wrap(place, self.notice.clone());
            }
        }
        canvas.keys(row(area.height - 1), &keys);
    }
}
