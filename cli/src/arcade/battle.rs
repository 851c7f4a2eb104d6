//! The two gangs of a battle. The chain fights it in a call or two, and this tells it round by round.

use super::{
    canvas::{centre, clock, part, Canvas, BAD, FAINT, GOOD, SEATS},
    screen::{Input, Key, Step},
    table::{Board, Spot},
    venue::{Venue, HUMANS},
};
use crate::{
    chain::Client,
    contracts::gangwars,
    games::gangwars::{due, has_claim, opening, text, Replay},
    notation::words,
};
use ::gangwars::Fight;
use anyhow::Result;
use inkade_rules::gangwars::Fighter;
use inkade_table::{End, Status, Table};
use ratatui::{
    layout::Rect,
    style::Stylize,
    text::{Line, Span},
};
use std::time::Duration;

pub struct BattleBoard {
    spot: Spot,
    fight: Fight,
    replay: Option<Replay>,
    /// How many rounds have been told.
    told: usize,
    is_paused: bool,
}

impl BattleBoard {
    pub fn load(venue: &mut Venue, spot: Spot) -> Result<Self> {
        let fight = venue.chain().ask(gangwars(spot.contract).game(spot.id))?;
        Ok(Self { spot, fight, replay: None, told: 0, is_paused: false })
    }

    /// How many rounds the chain has fought.
    fn fought(&self) -> usize {
        self.fight.battle.rounds.into()
    }

    fn name(&self, seat: u8, venue: &Venue) -> String {
        venue.name(*self.fight.table.wallet(seat))
    }

    fn fighter(&self, seat: u8, fighter: &Fighter, venue: &Venue) -> [Line<'static>; 2] {
        let (health, full) = (fighter.health, fighter.full_health());
        let mark = if venue.holder(&self.fight.table, seat) == Some(0) { "▸" } else { " " };
        let (name, colour) = (
            format!("{mark}{:<10}", self.name(seat, venue)),
            if health > full / 3 { GOOD } else { BAD },
        );
        let bar = vec![
            if health == 0 { name.fg(FAINT) } else { name.bold() },
            text::bar(fighter, 15).fg(colour),
            Span::raw(format!("{health:>5}/{full}")),
        ];
        [Line::from(bar), Line::styled(format!("{:11}{}", "", text::gear(fighter)), FAINT)]
    }

    fn status(&self, venue: &Venue) -> String {
        let (table, seats) = (&self.fight.table, 2 * self.fight.terms.format.team_size());
        let left = clock(table.deadline.saturating_sub(venue.now));
        match table.status {
            _ if self.told < self.fought() => {
                format!("Round {}{}", self.told, if self.is_paused { ", paused" } else { "" })
            }
            Status::Ended(End { winner: Some(team), reason, .. }) => {
                let loot: Vec<_> = venue
                    .humans(table)
                    .first()
                    .map_or(Vec::new(), |(seat, _)| self.fight.loot(*seat))
                    .into_iter()
                    .map(words)
                    .collect();
                let loot = if loot.is_empty() {
                    String::new()
                } else {
                    format!(". Your crates: {}", loot.join(", "))
                };
                format!("{} wins by {}{loot}", text::TEAMS[usize::from(team & 1)], words(reason))
            }
            Status::Ended(_) => "Cancelled".into(),
            Status::Open => format!("{} of {seats} seats taken, {left} left", table.seats.len()),
            Status::Playing if self.fight.started => "Fighting".into(),
            Status::Playing => format!("Waiting for all to reveal, {left} left"),
        }
    }
}

impl Board for BattleBoard {
    fn table(&self) -> &Table {
        &self.fight.table
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(if self.told < self.fought() { 1_200 } else { 100 })
    }

    fn refresh(&mut self, venue: &mut Venue) -> Result<()> {
        self.fight = venue.chain().ask(gangwars(self.spot.contract).game(self.spot.id))?;
        if self.fight.started && self.replay.is_none() {
            self.replay = Some(Replay::of(self.spot.id, &self.fight)?);
        }
        Ok(())
    }

    fn chore(&mut self, venue: &mut Venue) -> Result<bool> {
        let (Spot { contract, id, .. }, fight) = (self.spot, &self.fight);
        let seats = (0..fight.table.seats.len() as u8)
            .filter_map(|seat| Some((seat, venue.holder(&fight.table, seat)?)));
        for (seat, who) in seats.collect::<Vec<_>>() {
            let (player, is_running) =
                (venue.players[who].clone(), fight.table.status == Status::Playing);
            let claim = (who < HUMANS && has_claim(fight, seat))
                .then(|| gangwars(contract).claim_crates(id).into());
            let anyones = due(contract, id, fight, venue.now).filter(|_| is_running);
            if let Some(call) =
                opening(&player, contract, id, fight, venue.now)?.or(claim).or(anyones)
            {
                player.catch_up(venue.chain(), fight.table.deadline)?;
                let sent = venue.send(who, Some(&fight.table), call);
                // Another player's client may have been first.
                let moved_on =
                    sent.is_err() && venue.chain().ask(gangwars(contract).game(id))? != *fight;
                return if moved_on { Ok(true) } else { sent.map(|_| true) };
            }
        }
        self.told = (self.told + usize::from(!self.is_paused)).min(self.fought());
        Ok(false)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, venue: &Venue) {
        let (area, size) =
            (centre(area, 100, 36), usize::from(self.fight.terms.format.team_size()));
        let (battle, height) = (
            self.replay.as_ref().map_or(&self.fight.battle, |replay| replay.after(self.told)),
            2 * size as u16 + 2,
        );
        for (team, title) in (0..).zip(text::TEAMS) {
            let frame = part(area, (u16::from(team) * area.width / 2, 0), (area.width / 2, height));
            let inner = canvas.panel(frame, if self.fight.started { title } else { "Seats" });
            if self.fight.started {
                canvas.put(
                    part(frame, (1, 0), (frame.width, 1)),
                    format!(" {title} ").bold().reversed().fg(SEATS[usize::from(team)]),
                );
            }
            // Until the teams are made, the seats fill the two frames in order.
            let side = |seat: u8, fighter: &Fighter| {
                if self.fight.started {
                    fighter.team
                } else {
                    seat / size as u8
                }
            };
            let gang =
                (0..).zip(&battle.fighters).filter(|(seat, fighter)| side(*seat, fighter) == team);
            canvas.put(
                inner,
                Vec::from_iter(gang.flat_map(|(seat, fighter)| self.fighter(seat, fighter, venue))),
            );
        }
        let story =
            canvas.panel(part(area, (0, height), (area.width, area.height)), &self.status(venue));
        let rounds =
            self.replay.iter().flat_map(|replay| replay.rounds.iter().take(self.told).rev());
        let tell = |(age, (round, after)): (usize, &(_, _))| {
            let (title, deeds) = text::narrate(round, after, &|seat| self.name(seat, venue));
            let line =
                Line::from(vec![format!("{title}: ").bold(), (deeds.join("; ") + ".").into()]);
            if age == 0 {
                line
            } else {
                line.fg(FAINT)
            }
        };
        canvas.wrap(story, Vec::from_iter(rounds.take(story.height.into()).enumerate().map(tell)));
    }

    fn keys(&self, _venue: &Venue) -> Vec<Key> {
        if self.fought() == 0 {
            return Vec::new();
        }
        vec![
            Key::SPACE.does(if self.is_paused { "go on" } else { "pause" }),
            Key::group("←→", "round by round"),
            Key::letter('e', "to the end"),
        ]
    }

    fn input(&mut self, input: &Input, _venue: &mut Venue) -> Result<Option<Step>> {
        match (input.letter(), input.arrow()) {
            (Some(' '), _) => self.is_paused ^= true,
            (Some('e'), _) => self.told = self.fought(),
            (_, Some((across, down))) => {
                (self.told, self.is_paused) = (
                    self.told.saturating_add_signed((across + down).into()).min(self.fought()),
                    true,
                )
            }
            _ => return Ok(None),
        }
        Ok(Some(Step::Stay))
    }
}
