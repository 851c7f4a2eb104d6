//! The track of Rhascau.

use super::{
    canvas::{centre, clock, part, Canvas, ACCENT, BAD, FAINT, GOOD, INK, PAPER, SEATS},
    screen::{cycle, Input, Key, Step},
    table::{verdict, Board, Spot},
    venue::{Venue, HUMANS},
};
use crate::{
    chain::{events_of, Client, Named},
    contracts::rhascau,
    games::rhascau::{mover, opening, text, Turn},
    notation::words,
};
use ::rhascau::{events::Played, Heat, Phase, Presence};
use anyhow::{anyhow, ensure, Context, Result};
use inkade_rules::rhascau::{tile, Action, Race, Skill, Target, LAP};
use inkade_table::{Status, Table};
use ratatui::{
    crossterm::event::KeyCode,
    layout::Rect,
    style::{Color, Style, Stylize},
    text::{Line, Span},
};
use std::time::Duration;

/// The pips of each face of the die, as a bit for each of nine places.
const PIPS: [u16; 6] = [0o020, 0o104, 0o124, 0o505, 0o525, 0o555];

/// A skill that has been chosen for the next move.
enum Casting {
    None,
    /// It needs a target: one of these, of which the first is marked.
    Aiming(Vec<Skill>),
    Ready(Skill),
}

pub struct RaceBoard {
    spot: Spot,
    heat: Heat,
    /// The turn that someone at this keyboard is putting together, and who.
    turn: Option<(usize, Turn)>,
    casting: Casting,
    /// The turns seen from this screen, each with its block.
    log: Vec<(u32, Played)>,
}

fn target_of(skill: Skill, mover: u8) -> Option<Target> {
    match skill {
        Skill::Dash(vehicle) => Some(Target { seat: mover, vehicle }),
        Skill::Root(target) | Skill::Destroy(target) => Some(target),
        Skill::Bonus => None,
    }
}

impl RaceBoard {
    pub fn load(venue: &mut Venue, spot: Spot) -> Result<Self> {
        let heat = venue.chain().ask(rhascau(spot.contract).game(spot.id))?;
        Ok(Self { spot, heat, turn: None, casting: Casting::None, log: Vec::new() })
    }

    fn race(&self) -> &Race {
        self.turn.as_ref().map_or(&self.heat.race, |(_, turn)| &turn.race)
    }

    fn begin_turn(&mut self, venue: &Venue) -> Result<()> {
        let who = mover(&self.heat)
            .and_then(|seat| venue.holder(&self.heat.table, seat))
            .filter(|who| *who < HUMANS);
        let turn = who
            .map(|who| Turn::begin(&venue.players[who], self.spot.contract, &self.heat))
            .transpose()?;
        (self.turn, self.casting) = (who.zip(turn), Casting::None);
        Ok(())
    }

    /// Changes the turn, and sends it once it is over.
    fn change(&mut self, change: impl FnOnce(&mut Turn) -> Result<()>) -> Result<Step> {
        let (who, turn) = self.turn.as_mut().context("It is not your turn.")?;
        change(turn)?;
        turn.pass_if_stuck();
        self.casting = Casting::None;
        if turn.roll().is_some() {
            return Ok(Step::Stay);
        }
        let (who, call, table) =
            (*who, turn.call(self.spot.contract, self.spot.id), self.heat.table.clone());
        Ok(Step::Send(Box::new(move |venue| {
            venue.send(who, Some(&table), call).map(|_| Step::Stay)
        })))
    }

    fn play(&mut self, action: Action) -> Result<Step> {
        self.change(|turn| turn.play(action).map_err(|error| anyhow!(error.meaning())))
    }

    /// The legal actions for the roll that waits.
    fn legal(&self) -> Vec<Action> {
        self.turn
            .as_ref()
            .and_then(|(_, turn)| Some(turn.race.legal_actions(turn.roll()?)))
            .unwrap_or_default()
    }

    fn cast(&mut self, like: Skill) -> Result<Step> {
        let same = |action| match action {
            Action::Move { skill: Some(skill), .. }
                if std::mem::discriminant(&skill) == std::mem::discriminant(&like) =>
            {
                Some(skill)
            }
            _ => None,
        };
        let mut skills: Vec<_> = self.legal().into_iter().filter_map(same).collect();
        skills.dedup();
        if skills.is_empty() {
            // Trying it shows why not.
            self.play(Action::Move { vehicle: 0, skill: Some(like) })?;
        }
        self.casting =
            if let [only] = skills[..] { Casting::Ready(only) } else { Casting::Aiming(skills) };
        Ok(Step::Stay)
    }

    /// A vehicle is chosen: as a skill's target, or to move.
    fn choose(&mut self, chosen: Target) -> Result<Step> {
        let mover = self.race().mover;
        let skill = match &self.casting {
            Casting::Aiming(skills) => {
                let skill = skills.iter().find(|skill| target_of(**skill, mover) == Some(chosen));
                self.casting =
                    Casting::Ready(*skill.context("The skill cannot be cast on that vehicle.")?);
                return Ok(Step::Stay);
            }
            Casting::Ready(skill) => Some(*skill),
            Casting::None => None,
        };
        ensure!(chosen.seat == mover, "That vehicle is not yours.");
        self.play(Action::Move { vehicle: chosen.vehicle, skill })
    }

    /// The tile on which each of the mover's vehicles would land.
    fn landings(&self) -> Vec<(u8, u8)> {
        let Some((_, turn)) =
            self.turn.as_ref().filter(|_| !matches!(self.casting, Casting::Aiming(_)))
        else {
            return Vec::new();
        };
        let (seat, skill) = (
            turn.race.mover,
            if let Casting::Ready(skill) = self.casting { Some(skill) } else { None },
        );
        let landing = |vehicle: u8| {
            let mut after = turn.clone();
            after.play(Action::Move { vehicle, skill }).ok()?;
            Some((
                tile(
                    seat,
                    after.race.racers[usize::from(seat)].vehicles[usize::from(vehicle)].progress?,
                ),
                vehicle,
            ))
        };
        (0..4).filter_map(landing).collect()
    }

    fn draw_track(&self, canvas: &mut Canvas, area: Rect) {
        let (race, landings) = (self.race(), self.landings());
        let aimed = match &self.casting {
            Casting::Aiming(skills) => skills.first().copied(),
            Casting::Ready(skill) => Some(*skill),
            Casting::None => None,
        };
        for number in 0..LAP {
            let (column, row) = text::spot(number);
            let place = part(area, (4 * u16::from(column), 2 * u16::from(row)), (4, 2));
            let ground = Style::new()
                .fg(SEATS[usize::from(number / 10)])
                .bg(Color::Indexed(236 + 2 * (number % 2)));
            let (there, top) = (race.occupant(number), Rect { height: 1, ..place });
            canvas.buffer.set_style(place, ground);
            let style = match there {
                Some(there) => Style::new().fg(INK).bg(SEATS[usize::from(there.seat)]).bold(),
                None if number % 10 == 0 => ground,
                None => ground.fg(FAINT),
            };
            canvas.tile(top, &format!("{:^4}", text::cell(race, number).trim()), style);
            let landing =
                landings.iter().find(|(tile, _)| *tile == number).map(|(_, vehicle)| *vehicle);
            let mark = match landing {
                _ if there.is_some()
                    && there == aimed.and_then(|skill| target_of(skill, race.mover)) =>
                {
                    "^^^^".into()
                }
                Some(vehicle) => format!(" ▴{} ", vehicle + 1),
                None => String::new(),
            };
            canvas.tile(part(place, (0, 1), (4, 1)), &mark, ground.fg(ACCENT).bold());
            // A click on where a vehicle would land moves it.
            let chosen = landing
                .map(|vehicle| Target { seat: race.mover, vehicle })
                .filter(|_| there.is_none_or(|there| there.seat != race.mover));
            if let Some(Target { seat, vehicle }) = chosen.or(there) {
                canvas.clickable(place, usize::from(4 * seat + vehicle));
            }
        }
    }

    fn draw_infield(&self, canvas: &mut Canvas, area: Rect, venue: &Venue) {
        let turn = self.turn.as_ref().map(|(_, turn)| turn);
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
        let rapid =
            if self.race().is_rapid() { " RAPID x2 ".bold().reversed().fg(BAD) } else { "".into() };
        let mut lines = vec![
            Line::from(vec![format!("Round {}  ", self.heat.race.round).into(), rapid]),
            Line::raw(self.status(venue)).bold(),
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
        let line = |(_, played): &(u32, Played)| {
            let steps: Vec<_> =
                played.steps.iter().map(|step| text::describe(played.seat, step)).collect();
            Line::from(vec![
                format!("{} ", text::letter(played.seat)).fg(SEATS[usize::from(played.seat)]),
                steps.join("; ").fg(FAINT),
            ])
        };
        canvas.wrap(list, Vec::from_iter(self.log.iter().rev().take(4).map(line)));
    }

    fn status(&self, venue: &Venue) -> String {
        let (table, mover) = (&self.heat.table, self.heat.race.mover);
        verdict(table, venue).unwrap_or_else(|| {
            let doing = match (&self.casting, self.heat.phase) {
                (_, Phase::Opening) => "Waiting for all to reveal".into(),
                (_, Phase::Deserted) => "Every seat is absent".into(),
                (Casting::Aiming(_), _) => "Choose the skill's target".into(),
                (Casting::Ready(skill), _) => format!("{}. Now move", text::skill(mover, *skill)),
                _ => format!("{} to play", venue.name(*table.wallet(mover))),
            };
            format!("{doing}  {}", clock(table.deadline - venue.now))
        })
    }

    fn draw_seats(&self, canvas: &mut Canvas, area: Rect, venue: &Venue) {
        let (table, race) = (&self.heat.table, self.race());
        for (seat, racer) in (0..).zip(&race.racers) {
            let name = table
                .seats
                .get(usize::from(seat))
                .map_or("free".into(), |seat| venue.name(seat.player.wallet));
            let note = match self.heat.presence[usize::from(seat)] {
                presence if presence != Presence::Present && table.status != Status::Open => {
                    words(presence)
                }
                _ if venue.holder(table, seat).is_some_and(|who| who >= HUMANS) => "bot".into(),
                _ => String::new(),
            };
            let pointer = if mover(&self.heat) == Some(seat) { '▸' } else { ' ' };
            let skill = |word: &str| {
                Span::styled(format!("{word} "), if word.contains('+') { FAINT } else { GOOD })
            };
            let skills: Vec<_> = text::skills(racer, race.round).split(' ').map(skill).collect();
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

    fn absentee(&self, venue: &Venue) -> Option<usize> {
        let is_absent = |seat: u8| {
            self.heat.table.end().is_none()
                && self.heat.presence[usize::from(seat)] == Presence::Absent
        };
        venue
            .humans(&self.heat.table)
            .into_iter()
            .find(|(seat, _)| is_absent(*seat))
            .map(|(_, who)| who)
    }
}

impl Board for RaceBoard {
    fn table(&self) -> &Table {
        &self.heat.table
    }

    fn mover(&self) -> Option<u8> {
        mover(&self.heat)
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(if self.heat.phase == Phase::Opening { 100 } else { 700 })
    }

    fn refresh(&mut self, venue: &mut Venue) -> Result<()> {
        let Spot { contract, id, .. } = self.spot;
        let heat = venue.chain().ask(rhascau(contract).game(id))?;
        let block = heat.table.last_block;
        if self.log.last().is_none_or(|(seen, _)| *seen != block) {
            let events = venue.chain().events_in(block).unwrap_or_default();
            let turns = events_of::<Played>(&events, contract)
                .into_iter()
                .filter(|played| played.id == id && !played.steps.is_empty());
            self.log.extend(turns.map(|played| (block, played)));
        }
        // A turn that is half put together outlives blocks that change nothing here.
        let is_unsent = self.turn.as_ref().is_some_and(|(_, turn)| turn.roll().is_some());
        if std::mem::replace(&mut self.heat, heat) != self.heat || !is_unsent {
            self.begin_turn(venue)?;
        }
        Ok(())
    }

    fn chore(&mut self, venue: &mut Venue) -> Result<bool> {
        let (Spot { contract, id, .. }, heat) = (self.spot, &self.heat);
        for who in (0..4).filter_map(|seat| venue.holder(&heat.table, seat)).collect::<Vec<_>>() {
            let player = &venue.players[who];
            let is_mover = mover(heat).is_some() && player.seat(&heat.table) == mover(heat);
            let call = match opening(player, contract, id, heat)? {
                Some(call) => call,
                None if is_mover
                    && (who >= HUMANS
                        || self.turn.as_ref().is_some_and(|(_, turn)| turn.steps.is_empty())
                            && self.legal() == [Action::Pass]) =>
                {
                    Turn::begin(player, contract, heat)?.by_bot().call(contract, id)
                }
                None => continue,
            };
            return venue.send(who, Some(&heat.table), call).map(|_| true);
        }
        Ok(false)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, venue: &Venue) {
        let (area, ring) =
            (centre(area, 80, 19), (4 * u16::from(text::RING.0), 2 * u16::from(text::RING.1)));
        self.draw_track(canvas, part(area, (1, 0), ring));
        self.draw_infield(canvas, part(area, (6, 3), (ring.0 - 10, ring.1 - 6)), venue);
        self.draw_seats(canvas, part(area, (ring.0 + 2, 0), (22, 19)), venue);
        let stake = self.heat.table.min_stake;
        let pot = if stake == 0 {
            String::new()
        } else {
            format!("Each stakes {}. ", venue.amount(stake))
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

    fn keys(&self, venue: &Venue) -> Vec<Key> {
        let Some((_, turn)) = &self.turn else {
            return Vec::from_iter(self.absentee(venue).map(|_| Key::letter('o', "come back")));
        };
        let legal = self.legal();
        let has = |test: fn(&Action) -> bool| legal.iter().any(test);
        let keys = match self.casting {
            Casting::Aiming(_) => {
                return vec![
                    Key::group("←→", "aim"),
                    Key::ENTER.does("cast"),
                    Key::letter('u', "undo"),
                ]
            }
            Casting::Ready(_) => return vec![Key::group("1-4", "move"), Key::letter('u', "undo")],
            Casting::None => [
                (
                    Key::group("1-4", "move"),
                    has(|action| matches!(action, Action::Move { skill: None, .. })),
                ),
                (Key::letter('e', "deploy"), has(|action| *action == Action::Deploy)),
                (Key::letter('p', "pass"), has(|action| *action == Action::Pass)),
                (Key::letter('u', "undo"), !turn.steps.is_empty()),
                (Key::letter('a', "auto"), true),
            ],
        };
        keys.into_iter().filter(|(_, works)| *works).map(|(key, _)| key).collect()
    }

    fn input(&mut self, input: &Input, venue: &mut Venue) -> Result<Option<Step>> {
        if let (Some('o'), Some(who)) = (input.letter(), self.absentee(venue)) {
            let (Spot { contract, id, .. }, table) = (self.spot, self.heat.table.clone());
            return Ok(Some(Step::Send(Box::new(move |venue| {
                venue.send(who, Some(&table), rhascau(contract).come_back(id)).map(|_| Step::Stay)
            }))));
        }
        if self.turn.is_none() {
            return Ok(None);
        }
        let mover = self.race().mover;
        let enemy = (0..LAP)
            .filter_map(|tile| self.race().occupant(tile))
            .find(|there| there.seat != mover);
        let enemy = enemy.unwrap_or(Target { seat: (mover + 1) % 4, vehicle: 0 });
        match (&mut self.casting, input, input.arrow()) {
            (Casting::Aiming(skills), _, Some((across, down))) => {
                let first = cycle(0, across + down, skills.len());
                skills.rotate_left(first);
                Ok(Step::Stay)
            }
            (Casting::Aiming(skills), Input::Key(KeyCode::Enter), _) => {
                self.casting = Casting::Ready(skills[0]);
                Ok(Step::Stay)
            }
            (
                Casting::Aiming(_) | Casting::Ready(_),
                Input::Key(KeyCode::Esc | KeyCode::Char('u')),
                _,
            ) => {
                self.casting = Casting::None;
                Ok(Step::Stay)
            }
            (_, Input::Click(number), _) => {
                self.choose(Target { seat: *number as u8 / 4, vehicle: *number as u8 % 4 })
            }
            _ => match (input.digit(4), input.letter()) {
                (Some(vehicle), _) => self.choose(Target { seat: mover, vehicle }),
                (_, Some('e')) => self.play(Action::Deploy),
                (_, Some('p')) => self.play(Action::Pass),
                (_, Some('d')) => self.cast(Skill::Dash(0)),
                (_, Some('r')) => self.cast(Skill::Root(enemy)),
                (_, Some('b')) => self.cast(Skill::Bonus),
                (_, Some('k')) => self.cast(Skill::Destroy(enemy)),
                (_, Some('u')) => self.begin_turn(venue).map(|()| Step::Stay),
                (_, Some('a')) => self.change(|turn| {
                    *turn = turn.clone().by_bot();
                    Ok(())
                }),
                _ => return Ok(None),
            },
        }
        .map(Some)
    }
}
