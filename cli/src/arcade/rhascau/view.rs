//! Draws the track.

use super::RhascauBoard;
use crate::arcade::{
    backend::{Backend, HUMANS},
    board::verdict,
    canvas::{centre, part, Canvas, ACCENT, BAD, FAINT, GOOD, INK, PAPER, SEATS},
    input::Key,
};
use ::rhascau::{events::Played, Phase, Presence};
use inkade_core::{
    games::rhascau::{
        mover,
        picker::{Casting, Picker},
        text, Turn,
    },
    notation::words,
    text::clock,
};
use inkade_rules::rhascau::{RhascauPosition, Target, LAP};
use inkade_table::Status;
use ratatui::{
    layout::Rect,
    style::{Color, Style, Stylize},
    text::{Line, Span},
};

/// The pips of each face of the die, as a bit for each of nine places.
const PIPS: [u16; 6] = [0o020, 0o104, 0o124, 0o505, 0o525, 0o555];

impl RhascauBoard {
    pub(super) fn draw_all(&self, canvas: &mut Canvas, area: Rect, backend: &Backend) {
        let area = centre(area, 80, 19);
        let ring = (4 * u16::from(text::RING.0), 2 * u16::from(text::RING.1));
        self.draw_track(canvas, part(area, (1, 0), ring));
        self.draw_infield(canvas, part(area, (6, 3), (ring.0 - 10, ring.1 - 6)), backend);
        self.draw_seats(canvas, part(area, (ring.0 + 2, 0), (22, 19)), backend);
        let stake = self.view.table.min_stake;
        let pot = if stake == 0 {
            String::new()
        } else {
            format!("Each stakes {}. ", backend.amount(stake))
        };
        let help = [
            &(pot + "The first exact lap wins."),
            "▴2 is where vehicle 2 would land, and * is rooted.",
        ]
        .map(|line| Line::styled(line.to_owned(), FAINT));
        canvas.put(part(area, (1, ring.1), (ring.0, 2)), Vec::from(help));
        if self.turn.is_some() {
            let skills = [('d', "Dash"), ('r', "Root"), ('b', "Bonus"), ('k', "Destroy")]
                .map(|(key, skill)| Key::letter(key, skill));
            canvas.keys(
                part(area, (1, ring.1 + 2), (ring.0, 1)),
                &[&[Key::group("Skills:", "")], &skills[..]].concat(),
            );
        }
    }

    /// The vehicles, with the turn so far.
    fn position(&self) -> &RhascauPosition {
        self.picker().map_or(&self.view.race, |picker| &picker.turn.race)
    }

    fn draw_track(&self, canvas: &mut Canvas, area: Rect) {
        let position = self.position();
        let landings = self.picker().map(Picker::landings).unwrap_or_default();
        let aimed = self.picker().and_then(Picker::aimed);
        for number in 0..LAP {
            let (column, row) = text::game_ref(number);
            let place = part(area, (4 * u16::from(column), 2 * u16::from(row)), (4, 2));
            let ground = Style::new()
                .fg(SEATS[usize::from(number / 10)])
                .bg(Color::Indexed(236 + 2 * (number % 2)));
            let there = position.occupant(number);
            let top = Rect { height: 1, ..place };
            canvas.buffer.set_style(place, ground);
            let style = match there {
                Some(there) => Style::new().fg(INK).bg(SEATS[usize::from(there.seat)]).bold(),
                None if number % 10 == 0 => ground,
                None => ground.fg(FAINT),
            };
            canvas.tile(top, &format!("{:^4}", text::cell(position, number).trim()), style);
            let landing =
                landings.iter().find(|(tile, _)| *tile == number).map(|(_, vehicle)| *vehicle);
            let mark = match landing {
                _ if there.is_some() && there == aimed => "^^^^".into(),
                Some(vehicle) => format!(" ▴{} ", vehicle + 1),
                None => String::new(),
            };
            canvas.tile(part(place, (0, 1), (4, 1)), &mark, ground.fg(ACCENT).bold());
            // A click on where a vehicle would land moves it.
            let chosen = landing
                .map(|vehicle| Target { seat: position.mover, vehicle })
                .filter(|_| there.is_none_or(|there| there.seat != position.mover));
            if let Some(Target { seat, vehicle }) = chosen.or(there) {
                canvas.clickable(place, usize::from(4 * seat + vehicle));
            }
        }
    }

    fn draw_infield(&self, canvas: &mut Canvas, area: Rect, backend: &Backend) {
        let turn = self.picker().map(|picker| &picker.turn);
        let last = self.log.last().and_then(|(_, played)| Some(played.steps.last()?.roll));
        if let Some(roll) = turn.and_then(Turn::roll).or(last) {
            let die = Style::new().fg(INK).bg(if turn.is_some() { PAPER } else { FAINT });
            for row in 0..3 {
                let pips = (0..3).map(|column| {
                    if PIPS[usize::from(roll - 1)] >> (3 * row + column) & 1 == 1 {
                        "●"
                    } else {
                        " "
                    }
                });
                canvas.tile(part(area, (1, row), (7, 1)), &pips.collect::<Vec<_>>().join(" "), die);
            }
        }
        let rapid = if self.position().is_rapid() {
            " RAPID x2 ".bold().reversed().fg(BAD)
        } else {
            "".into()
        };
        let mut lines = vec![
            Line::from(vec![format!("Round {}  ", self.view.race.round).into(), rapid]),
            Line::raw(self.status(backend)).bold(),
        ];
        if let Some(turn) = turn.filter(|turn| turn.roll().is_some()) {
            let list =
                |rolls: Vec<u8>| rolls.iter().map(|roll| format!(" {roll}")).collect::<String>();
            let bonus = Some(list(turn.bonus_rolls()))
                .filter(|rolls| !rolls.is_empty())
                .map(|rolls| format!(", with Bonus then{rolls}"));
            lines.push(Line::raw(format!(
                "Rolls:{}{}",
                list(turn.rolls()),
                bonus.unwrap_or_default()
            )));
        }
        canvas.wrap(part(area, (10, 0), (area.width, 4)), lines);

        let list = part(area, (1, 4), (area.width, area.height));
        let line = |(words, played): &(String, Played)| {
            Line::from(vec![
                format!("{} ", text::letter(played.seat)).fg(SEATS[usize::from(played.seat)]),
                words.clone().fg(FAINT),
            ])
        };
        canvas.wrap(list, Vec::from_iter(self.log.iter().rev().take(4).map(line)));
    }

    fn status(&self, backend: &Backend) -> String {
        let table = &self.view.table;
        let mover = self.view.race.mover;
        verdict(table, backend).unwrap_or_else(|| {
            let casting = self.picker().map_or(&Casting::None, |picker| &picker.casting);
            let doing = match (casting, self.view.phase) {
                (_, Phase::Opening) => "Waiting for all to reveal".into(),
                (_, Phase::Deserted) => "Every seat is absent".into(),
                (Casting::Aiming(_), _) => "Choose the skill's target".into(),
                (Casting::Ready(skill), _) => format!("{}. Now move", text::skill(mover, *skill)),
                _ => format!("{} to play", backend.name(*table.wallet(mover))),
            };
            format!("{doing}  {}", clock(table.deadline - backend.now))
        })
    }

    fn draw_seats(&self, canvas: &mut Canvas, area: Rect, backend: &Backend) {
        let table = &self.view.table;
        let position = self.position();
        for (seat, racer) in (0..).zip(&position.racers) {
            let name = table
                .seats
                .get(usize::from(seat))
                .map_or("free".into(), |seat| backend.name(seat.player.wallet));
            let note = match self.view.presence[usize::from(seat)] {
                presence if presence != Presence::Present && table.status != Status::Open => {
                    words(presence)
                }
                _ if backend.holder(table, seat).is_some_and(|who| who >= HUMANS) => "bot".into(),
                _ => String::new(),
            };
            let pointer = if mover(&self.view) == Some(seat) { '▸' } else { ' ' };
            let skill = |(label, rounds)| {
                Span::styled(format!("{label} "), if rounds > 0 { FAINT } else { GOOD })
            };
            let skills =
                Vec::from_iter(text::cooldowns(racer, position.round).into_iter().map(skill));
            let lines = vec![
                Line::from(vec![
                    format!("{pointer}{} {name} ", text::letter(seat))
                        .bold()
                        .fg(SEATS[usize::from(seat)]),
                    note.fg(FAINT),
                ]),
                Line::raw(format!("  {} of {LAP}", text::progress(racer))),
                Line::from([&[Span::raw("  ")], &skills[..2]].concat()),
                Line::from([&[Span::raw("  ")], &skills[2..]].concat()),
            ];
            canvas.put(part(area, (0, 5 * u16::from(seat)), (area.width, 4)), lines);
        }
    }
}
