//! The two gangs of a battle. The chain fights it in a call or two, and this tells it round by round.

mod view;

use super::{
    board::Board,
    canvas::Canvas,
    input::{Input, Key},
    screen::Step,
    venue::Venue,
};
use crate::{
    chain::Client,
    contracts::gangwars,
    games::gangwars::{picker::Picker, Replay},
    games::order::Order,
};
use ::gangwars::GangwarsView;
use anyhow::Result;
use inkade_core::due::{Spot, View};
use ratatui::layout::Rect;
use std::time::Duration;

pub struct GangwarsBoard {
    spot: Spot,
    view: GangwarsView,
    replay: Option<Replay>,
    picker: Picker,
}

impl GangwarsBoard {
    pub fn load(venue: &mut Venue, spot: Spot) -> Result<Self> {
        let view = venue.chain().ask(gangwars(spot.contract).game(spot.id))?;
        Ok(Self { spot, view, replay: None, picker: Picker::default() })
    }

    /// How many rounds the chain has fought.
    fn fought(&self) -> usize {
        self.view.battle.rounds.into()
    }
}

impl Board for GangwarsBoard {
    fn view(&self) -> &dyn View {
        &self.view
    }

    fn again(&self, _seat: u8, venue: &Venue) -> Order {
        Order::Gangwars {
            team_size: self.view.terms.format.team_size(),
            casual: !venue.is_embedded(),
        }
    }

    fn is_told(&self) -> bool {
        self.picker.told >= self.fought()
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(if self.picker.told < self.fought() { 1_200 } else { 100 })
    }

    fn refresh(&mut self, venue: &mut Venue) -> Result<()> {
        self.view = venue.chain().ask(gangwars(self.spot.contract).game(self.spot.id))?;
        if self.view.started && self.replay.is_none() {
            self.replay = Some(Replay::of(self.spot.id, &self.view)?);
        }
        Ok(())
    }

    fn chore(&mut self, _venue: &mut Venue) -> Result<bool> {
        self.picker.tick(self.fought());
        Ok(false)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, venue: &Venue) {
        self.draw_all(canvas, area, venue);
    }

    fn keys(&self, _venue: &Venue) -> Vec<Key> {
        if self.fought() == 0 {
            return Vec::new();
        }
        vec![
            Key::SPACE.does(if self.picker.is_paused { "go on" } else { "pause" }),
            Key::group("←→", "round by round"),
            Key::letter('e', "to the end"),
        ]
    }

    fn input(&mut self, input: &Input, _venue: &mut Venue) -> Result<Option<Step>> {
        match (input.letter(), input.arrow()) {
            (Some(' '), _) => self.picker.is_paused ^= true,
            (Some('e'), _) => self.picker.told = self.fought(),
            (_, Some((across, down))) => self.picker.scrub((across + down).into(), self.fought()),
            _ => return Ok(None),
        }
        Ok(Some(Step::Stay))
    }
}
