//! Draws a duel.

use super::DuelBoard;
use crate::arcade::{
    backend::{Backend, HUMANS},
    board::{verdict, Board},
    canvas::{centre, part, Canvas, ACCENT, BAD, FAINT, INK, PAPER},
};
use inkade_core::{
    games::duel::{side_of, time_left, DuelKind},
    notation::words,
    text::clock,
};
use inkade_rules::{
    board::{Square, DARK},
    Side,
};
use inkade_table::duel::DuelView;
use ratatui::{
    layout::Rect,
    style::{Color, Style, Stylize},
    text::Line,
};

/// The colours of light and dark squares: plain, of the last move, chosen, and legal to go to.
const SQUARES: [[u8; 2]; 4] = [[180, 137], [186, 143], [110, 67], [108, 65]];

impl DuelBoard {
    pub(super) fn draw_all(&self, canvas: &mut Canvas, area: Rect, backend: &Backend) {
        let cell = if area.width >= 96 && area.height >= 26 { (7, 3) } else { (5, 2) };
        let area = centre(area, 8 * cell.0 + 38, 8 * cell.1 + 1);
        self.draw_board(canvas, area, cell, backend);
        let side = part(area, (8 * cell.0 + 4, 0), (34, 8 * cell.1));
        let near = self.near_side(backend);
        self.draw_side(canvas, part(side, (0, 0), (34, 4)), !near, backend);
        self.draw_side(canvas, part(side, (0, side.height - 4), (34, 4)), near, backend);
        canvas.wrap(part(side, (2, 4), (31, 3)), self.status(backend).bold());
        let mut lines = Vec::<String>::new();
        for (ply, written) in &self.moves {
            match lines.last_mut() {
                Some(line) if ply % 2 == 0 && line.len() < 20 => *line += written,
                _ if ply % 2 == 0 => {
                    lines.push(format!("{:>3}. {:<12}{written}   ", ply / 2, "..."))
                }
                _ => lines.push(format!("{:>3}. {written:<11} ", ply / 2 + 1)),
            }
        }
        let list = part(side, (2, 7), (31, side.height - 11));
        let hidden = lines.len().saturating_sub(list.height.into());
        canvas.put(list, Vec::from_iter(lines.drain(hidden..).map(Line::raw)));
    }

    /// A piece as it is drawn. Without colours, letters tell the sides apart.
    fn piece(&self, square: Square, colour: bool) -> (char, Color) {
        let letter = char::from(self.picker.letter(square));
        let (glyph, is_white) = match self.kind {
            _ if letter == '.' => {
                return (if !colour && square.is_in(DARK) { '·' } else { ' ' }, INK)
            }
            DuelKind::Chess => (
                "kqrbnp"
                    .find(letter.to_ascii_lowercase())
                    .and_then(|index| "♚♛♜♝♞♟".chars().nth(index)),
                letter.is_uppercase(),
            ),
            DuelKind::Checkers => (
                Some(if letter.is_uppercase() { '♛' } else { '○' }),
                letter.eq_ignore_ascii_case(&'w'),
            ),
        };
        (glyph.filter(|_| colour).unwrap_or(letter), if is_white { PAPER } else { INK })
    }

    fn draw_board(
        &self,
        canvas: &mut Canvas,
        area: Rect,
        (width, height): (u16, u16),
        backend: &Backend,
    ) {
        let is_mine = self.to_move(backend).is_some_and(|who| who < HUMANS);
        let targets = self.picker.targets();
        for (column, row) in (0..8).flat_map(|row| (0..8).map(move |column| (column, row))) {
            let square = self.square_at(column, row, backend);
            let is_target = targets.contains(&square);
            let marks =
                [true, self.last.contains(&square), self.picker.path.contains(&square), is_target];
            let mark = marks.iter().rposition(|mark| *mark).unwrap_or(0);
            let (glyph, ink) = self.piece(square, canvas.colour);
            let [open, close] = match mark {
                _ if is_mine && square == self.cursor => ['[', ']'],
                _ if canvas.colour => [' '; 2],
                _ => [[' '; 2], ['‹', '›'], ['(', ')'], ['+'; 2]][mark],
            };
            let glyph = if is_target && self.picker.letter(square) == b'.' { '•' } else { glyph };
            let place = part(
                area,
                (2 + width * u16::from(column), height * u16::from(row)),
                (width, height),
            );
            let style = Style::new()
                .fg(INK)
                .bg(Color::Indexed(SQUARES[mark][usize::from(square.is_in(DARK))]));
            canvas.tile(place, &format!("{open}   {close}"), style);
            if self.kind == DuelKind::Checkers
                && canvas.colour
                && self.picker.letter(square) != b'.'
            {
                canvas.tile(centre(place, 3, 1), "▐ ▌", style.fg(ink));
                canvas.tile(
                    centre(place, 1, 1),
                    &glyph.to_string(),
                    style.fg(if glyph == '○' { FAINT } else { ACCENT }).bg(ink),
                );
            } else {
                canvas.tile(centre(place, 1, 1), &glyph.to_string(), style.fg(ink).bold());
            }
            canvas.clickable(place, usize::from(8 * square.rank() + square.file()));

            let [file, rank] = square.name().map(|byte| char::from(byte).to_string());
            if self.kind == DuelKind::Chess {
                canvas.tile(Rect { x: area.x, width: 1, ..place }, &rank, FAINT.into());
                canvas.tile(
                    Rect { y: area.y + 8 * height, height: 1, ..place },
                    &file,
                    FAINT.into(),
                );
            } else if square.is_in(DARK) {
                let number = inkade_rules::checkers::number_of(square).to_string();
                canvas.put(
                    Rect { y: place.bottom() - 1, height: 1, ..place },
                    number.fg(Color::Indexed(SQUARES[mark][0])),
                );
            }
        }
    }

    fn draw_side(&self, canvas: &mut Canvas, area: Rect, side: Side, backend: &Backend) {
        let view = &self.view;
        let seat = self.view.progress.seat(side);
        let inner = canvas.panel(area, &format!("{side:?}"));
        let Some(sitter) = view.table.seats.get(usize::from(seat)) else {
            return canvas.put(
                inner,
                format!("free, for {}", backend.amount(view.table.min_stake)).fg(FAINT),
            );
        };
        let bot = if backend.holder(&view.table, seat).is_some_and(|who| who >= HUMANS) {
            " (bot)"
        } else {
            ""
        };
        let stake = if sitter.stake > 0 {
            format!("bets {}", backend.amount(sitter.stake))
        } else {
            "no bet".into()
        };
        canvas.put(
            inner,
            vec![
                Line::raw(backend.name(sitter.player.wallet) + bot).bold(),
                Line::styled(stake, FAINT),
            ],
        );
        let left = time_left(view, side, backend.now);
        let style = match self.mover() == Some(seat) {
            true => Style::new().reversed().fg(if left < 30_000 { BAD } else { ACCENT }),
            false => Style::new(),
        };
        canvas.put(
            inner,
            Line::from(ratatui::text::Span::styled(format!(" {} ", clock(left)), style))
                .right_aligned(),
        );
    }

    fn status(&self, backend: &Backend) -> String {
        let DuelView { table, progress, turn, claims, .. } = &self.view;
        if let Some(news) = self.live.as_ref().and_then(|live| live.words(backend.now)) {
            return news;
        }
        let mut status = verdict(table, backend).unwrap_or_else(|| {
            match progress.is_timed() || table.deadline == u64::MAX {
                true => format!("{turn:?} to move."),
                false => {
                    format!("{turn:?} to move, within {}.", clock(table.deadline - backend.now))
                }
            }
        });
        status.extend(
            progress
                .draw_offer
                .map(|seat| format!(" {:?} offers a draw.", side_of(&self.view, seat))),
        );
        status.extend(
            claims.first().map(|claim| format!(" A draw can be claimed: {}.", words(claim))),
        );
        status
    }
}
