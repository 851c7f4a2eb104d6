//! The first screen: the games, the tables, one's rank and the leaderboard.

use super::{
    backend::Backend,
    badge::BadgeScreen,
    canvas::{centre, part, Canvas, ACCENT, FAINT, GOOD},
    channel::ChannelScreen,
    input::{cycle, Input, Key},
    screen::{Screen, Step},
    setup::Setup,
    table,
};
use anyhow::Result;
use inkade_core::games::ending;
use inkade_core::{
    contracts::{game, registry},
    due::GameRef,
    games::Kind,
    points::threshold,
};
use inkade_native::{chain::Client, contracts::list_games, games::ReadGame};
use inkade_table::{Game, Status, Summary};
use inkade_traits::AccountId;
use rank_registry::{Rank, Standing};
use ratatui::{
    crossterm::event::KeyCode,
    layout::Rect,
    style::{Style, Stylize},
    text::{Line, Span},
};
use std::time::Duration;

const BLURBS: [&str; 5] =
    ["FIDE rules", "English draughts", "dice race for 4", "Klondike", "team battle"];
const SECTIONS: [&str; 4] = ["Your games", "Open tables", "To watch", "Your last games"];

/// How many games of each kind the lobby reads for a section.
const DEPTH: usize = 10;

struct Row {
    section: usize,
    kind: Kind,
    game_ref: GameRef,
    label: String,
    state: Span<'static>,
    about: String,
}

#[derive(Default)]
pub struct Lobby {
    rows: Vec<Row>,
    points: u64,
    leaders: Vec<Standing>,
    /// One of the five games, or after them one of the rows.
    selected: usize,
}

fn rows_of(backend: &mut Backend, kind: Kind, contract: AccountId) -> Result<Vec<Row>> {
    let has_seats = contract == backend.contract(kind) && kind != Kind::Solitaire;
    let user = backend.user().ok();
    let mut games = list_games(backend.chain(), contract, None, DEPTH)?;
    if let Some(user) = &user {
        games.extend(list_games(backend.chain(), contract, Some(user.wallet), DEPTH)?);
    }
    for id in (1..=backend.chain().view(game(contract).config())?.games).rev().take(3) {
        games.push(Summary { id, table: kind.table(backend.chain(), contract, id)? });
    }
    games.sort_by_key(|game| std::cmp::Reverse(game.id));
    games.dedup_by_key(|game| game.id);

    let mut rows = Vec::new();
    for Summary { id, table } in games {
        let seat = user.as_ref().and_then(|user| user.seat(&table));
        let is_welcome = table.invited.is_empty()
            || user.as_ref().is_some_and(|user| table.invited.contains(&user.wallet));
        let (section, state) = match (table.status, seat) {
            (Status::Playing | Status::Open, Some(_)) if backend.now >= table.deadline => {
                (0, "time is up".bold().fg(ACCENT))
            }
            (Status::Playing, Some(seat))
                if kind.awaited(backend.chain(), contract, id)?.contains(&seat) =>
            {
                (0, "your turn".bold().fg(GOOD))
            }
            (Status::Playing, Some(_)) => (0, "their turn".into()),
            (Status::Open, Some(_)) => (0, "waiting".into()),
            (Status::Open, None) if table.is_open(backend.now) && is_welcome && has_seats => (
                1,
                if table.min_stake == 0 {
                    "no stake".into()
                } else {
                    backend.amount(table.min_stake).fg(ACCENT)
                },
            ),
            (Status::Playing, None) => (2, "playing".into()),
            (Status::Ended(end), Some(_)) => (3, ending::name(end.reason).fg(FAINT)),
            _ => continue,
        };
        let others = table
            .seats
            .iter()
            .map(|seat| seat.player.wallet)
            .filter(|wallet| backend.index_of(*wallet) != Some(0));
        let names: Vec<_> = others.map(|wallet| backend.name(wallet)).collect();
        let about = if names.len() > 2 {
            format!("{} players", table.seats.len())
        } else {
            names.join(", ")
        };
        let about = match section {
            1 if !table.invited.is_empty() => format!("for you: {about}"),
            1 if kind == Kind::Gangwars => format!(
                "{}, {} in",
                if table.ranked { "ranked" } else { "casual" },
                table.seats.len()
            ),
            _ => about,
        };
        let game_ref = GameRef { contract, id };
        rows.push(Row {
            section,
            kind,
            game_ref,
            label: backend.label(kind, game_ref),
            state,
            about,
        });
    }
    Ok(rows)
}

impl Lobby {
    /// Draws one of the things that can be chosen.
    fn choice(&self, canvas: &mut Canvas, area: Rect, number: usize, mut spans: Vec<Span>) {
        let is_selected = number == self.selected;
        spans.insert(0, if is_selected { "▸ ".fg(ACCENT) } else { "  ".into() });
        canvas.put(
            area,
            Line::from(spans).style(if is_selected { Style::new().bold() } else { Style::new() }),
        );
        canvas.clickable(area, number);
    }

    fn draw_rank(&self, canvas: &mut Canvas, area: Rect) {
        let rank = Rank::of(self.points);
        let points = self.points;
        let mut lines =
            vec![Line::from(vec![rank.name().bold(), format!("  {points} points").into()])];
        if let Some((next, goal)) = rank.next() {
            let from = threshold(rank);
            let width = usize::from(area.width);
            let full = ((points - from) * width as u64 / (goal - from)) as usize;
            lines.push(Line::from(vec![
                "█".repeat(full).fg(GOOD),
                "░".repeat(width - full).fg(FAINT),
            ]));
            lines
                .push(Line::styled(format!("{} more reach {}", goal - points, next.name()), FAINT));
        }
        canvas.put(area, lines);
    }

    fn draw_tables(&self, canvas: &mut Canvas, area: Rect) {
        let mut lines = Vec::new();
        for (section, title) in SECTIONS.iter().enumerate() {
            let rows: Vec<_> = (Kind::ALL.len()..)
                .zip(&self.rows)
                .filter(|(_, row)| row.section == section)
                .collect();
            if section < 2 || !rows.is_empty() {
                lines.push(Err(title.bold()));
                lines.extend(rows.is_empty().then(|| Err("  none".fg(FAINT))));
                lines.extend(rows.into_iter().map(Ok).chain([Err("".into())]));
            }
        }
        let selected = lines
            .iter()
            .position(|line| line.as_ref().is_ok_and(|(number, _)| *number == self.selected));
        let hidden = (selected.unwrap_or(0) + 2).saturating_sub(area.height.into());
        for (place, line) in area.rows().zip(lines.into_iter().skip(hidden)) {
            match line {
                Err(heading) => canvas.put(place, heading),
                Ok((number, Row { label, state, about, .. })) => {
                    let name = format!("{label:<13} ");
                    let state = Span::styled(format!("{:<12} ", state.content), state.style);
                    self.choice(
                        canvas,
                        place,
                        number,
                        vec![name.into(), state, about.clone().fg(FAINT)],
                    );
                }
            }
        }
    }
}

impl Screen for Lobby {
    fn title(&self) -> String {
        "lobby".into()
    }

    fn refresh(&mut self, backend: &mut Backend) -> Result<()> {
        let chosen = self
            .selected
            .checked_sub(Kind::ALL.len())
            .and_then(|row| self.rows.get(row))
            .map(|row| row.game_ref);
        backend.read_editions()?;
        let mut rows = Vec::new();
        for kind in Kind::ALL {
            for edition in backend.editions(kind).all {
                rows.extend(rows_of(backend, kind, edition.contract)?);
            }
        }
        self.rows = rows;
        self.rows.sort_by_key(|row| row.section);
        // The cursor stays with its game as the list changes.
        if chosen.is_some() {
            self.selected = self
                .rows
                .iter()
                .position(|row| Some(row.game_ref) == chosen)
                .map_or(0, |row| Kind::ALL.len() + row);
        }
        let ranks = registry(backend.registry);
        self.leaders = backend.chain().view(ranks.leaderboard())?;
        if let Ok(user) = backend.user() {
            self.points = backend.chain().view(ranks.profile(user.wallet))?.points;
        }
        Ok(())
    }

    fn pace(&self) -> Duration {
        Duration::from_secs(2)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, backend: &Backend) {
        let area = centre(area, 110, 36);
        let left = 35;
        let games = canvas.panel(part(area, (0, 0), (left, 7)), "New game");
        for ((number, kind), place) in Kind::ALL.iter().enumerate().zip(games.rows()) {
            self.choice(
                canvas,
                place,
                number,
                vec![
                    format!("{} ", number + 1).fg(ACCENT),
                    format!("{kind:<10}").into(),
                    BLURBS[number].fg(FAINT),
                ],
            );
        }
        let rank = canvas.panel(part(area, (0, 7), (left, 5)), "Your rank");
        self.draw_rank(canvas, rank);
        let board = canvas.panel(part(area, (0, 12), (left, area.height)), "Leaderboard");
        let leader = |(place, Standing { wallet, points }): (usize, &Standing)| {
            Line::raw(format!(
                "{place:>2} {:<10}{points:>8}  {}",
                backend.name(*wallet),
                Rank::of(*points).name()
            ))
        };
        let leaders: Vec<_> = (1..).zip(&self.leaders).map(leader).collect();
        canvas.put(
            board,
            if leaders.is_empty() {
                vec![Line::styled("Nobody has points yet.", FAINT)]
            } else {
                leaders
            },
        );
        let tables = canvas.panel(part(area, (left, 0), (area.width, area.height)), "Tables");
        self.draw_tables(canvas, tables);
    }

    fn keys(&self, _venue: &Backend) -> Vec<Key> {
        vec![
            Key::group("1-5", "new game"),
            Key::group("↑↓", "choose"),
            Key::ENTER.does("open"),
            Key::letter('b', "badge"),
            Key::letter('c', "channel"),
            Key::letter('q', "quit"),
        ]
    }

    fn input(&mut self, input: Input, backend: &mut Backend) -> Result<Step> {
        let games = Kind::ALL.len();
        match (&input, input.digit(games as u8), input.arrow()) {
            (Input::Click(number), ..) => self.selected = *number,
            (_, Some(number), _) => self.selected = number.into(),
            (_, _, Some((across, down))) => {
                let other_side =
                    if self.selected < games && !self.rows.is_empty() { games } else { 0 };
                self.selected = if across == 0 {
                    cycle(self.selected, down, games + self.rows.len())
                } else {
                    other_side
                };
                return Ok(Step::Stay);
            }
            (Input::Key(KeyCode::Enter), ..) => {}
            _ => {
                return match input.letter() {
                    Some('b') => BadgeScreen::open(backend),
                    Some('c') => ChannelScreen::open(backend),
                    Some('q') => Ok(Step::Back),
                    _ => Ok(Step::Stay),
                }
            }
        }
        match self.selected.checked_sub(games).and_then(|row| self.rows.get(row)) {
            Some(row) => table::open_at(backend, row.kind, row.game_ref),
            None => Ok(Step::Open(Box::new(Setup::new(
                backend.offered(Kind::ALL[self.selected % games])?,
                backend,
            )))),
        }
    }
}
