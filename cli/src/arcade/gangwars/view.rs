//! Draws a battle.

use super::GangwarsBoard;
use crate::arcade::{
    backend::Backend,
    canvas::{centre, part, Canvas, BAD, FAINT, GOOD, SEATS},
};
use inkade_core::games::ending;
use inkade_core::{games::gangwars::text, notation::words, text::clock};
use inkade_rules::gangwars::Fighter;
use inkade_table::{End, Status};
use ratatui::{
    layout::Rect,
    style::Stylize,
    text::{Line, Span},
};

impl GangwarsBoard {
    pub(super) fn draw_all(&self, canvas: &mut Canvas, area: Rect, backend: &Backend) {
        let area = centre(area, 100, 36);
        let size = usize::from(self.view.terms.format.team_size());
        let battle =
            self.replay.as_ref().map_or(&self.view.battle, |replay| replay.after(self.picker.told));
        let height = 2 * size as u16 + 2;
        for (team, title) in (0..).zip(text::TEAMS) {
            let frame = part(area, (u16::from(team) * area.width / 2, 0), (area.width / 2, height));
            let inner = canvas.panel(frame, if self.view.started { title } else { "Seats" });
            if self.view.started {
                canvas.put(
                    part(frame, (1, 0), (frame.width, 1)),
                    format!(" {title} ").bold().reversed().fg(SEATS[usize::from(team)]),
                );
            }
            // Until the teams are made, the seats fill the two frames in order.
            let side = |seat: u8, fighter: &Fighter| {
                if self.view.started {
                    fighter.team
                } else {
                    seat / size as u8
                }
            };
            let gang =
                (0..).zip(&battle.fighters).filter(|(seat, fighter)| side(*seat, fighter) == team);
            canvas.put(
                inner,
                Vec::from_iter(
                    gang.flat_map(|(seat, fighter)| self.fighter(seat, fighter, backend)),
                ),
            );
        }
        let story =
            canvas.panel(part(area, (0, height), (area.width, area.height)), &self.status(backend));
        let rounds =
            self.replay.iter().flat_map(|replay| replay.rounds.iter().take(self.picker.told).rev());
        let tell = |(age, (round, after)): (usize, &(_, _))| {
            let (title, lines) = text::narrate(round, after, &|seat| self.name(seat, backend));
            let line =
                Line::from(vec![format!("{title}: ").bold(), (lines.join("; ") + ".").into()]);
            if age == 0 {
                line
            } else {
                line.fg(FAINT)
            }
        };
        canvas.wrap(story, Vec::from_iter(rounds.take(story.height.into()).enumerate().map(tell)));
    }

    fn name(&self, seat: u8, backend: &Backend) -> String {
        backend.name(*self.view.table.wallet(seat))
    }

    fn fighter(&self, seat: u8, fighter: &Fighter, backend: &Backend) -> [Line<'static>; 2] {
        let (health, full) = (fighter.health, fighter.full_health());
        let mark = if backend.holder(&self.view.table, seat) == Some(0) { "▸" } else { " " };
        let name = format!("{mark}{:<10}", self.name(seat, backend));
        let colour = if health > full / 3 { GOOD } else { BAD };
        let bar = vec![
            if health == 0 { name.fg(FAINT) } else { name.bold() },
            text::bar(fighter, 15).fg(colour),
            Span::raw(format!("{health:>5}/{full}")),
        ];
        [Line::from(bar), Line::styled(format!("{:11}{}", "", text::gear(fighter)), FAINT)]
    }

    fn status(&self, backend: &Backend) -> String {
        let table = &self.view.table;
        let seats = 2 * self.view.terms.format.team_size();
        let left = clock(table.deadline.saturating_sub(backend.now));
        match table.status {
            _ if self.picker.told < self.fought() => {
                format!(
                    "Round {}{}",
                    self.picker.told,
                    if self.picker.is_paused { ", paused" } else { "" }
                )
            }
            Status::Ended(End { winner: Some(team), reason, .. }) => {
                let loot: Vec<_> = backend
                    .humans(table)
                    .first()
                    .map_or(Vec::new(), |(seat, _)| self.view.loot(*seat))
                    .into_iter()
                    .map(words)
                    .collect();
                let loot = if loot.is_empty() {
                    String::new()
                } else {
                    format!(". Your crates: {}", loot.join(", "))
                };
                format!("{} wins {}{loot}", text::TEAMS[usize::from(team & 1)], ending::how(reason))
            }
            Status::Ended(_) => "Cancelled".into(),
            Status::Open => format!("{} of {seats} seats taken, {left} left", table.seats.len()),
            Status::Playing if self.view.started => "Fighting".into(),
            Status::Playing => format!("Waiting for all to reveal, {left} left"),
        }
    }
}
