//! The two gangs of a battle. The chain fights it in a call or two, and this tells it round by round.

mod view;

use super::{
    backend::Backend,
    board::Board,
    canvas::Canvas,
    input::{Input, Key},
    screen::Step,
};
use ::gangwars::GangwarsView;
use anyhow::Result;
use inkade_core::{
    contracts::gangwars,
    due::{GameRef, View},
    games::{
        gangwars::{picker::Picker, Replay},
        order::{battle_terms, Order},
    },
};
use inkade_native::chain::Client;
use ratatui::layout::Rect;
use std::time::Duration;

pub struct GangwarsBoard {
    game_ref: GameRef,
    view: GangwarsView,
    replay: Option<Replay>,
    picker: Picker,
}

impl GangwarsBoard {
    pub fn load(backend: &mut Backend, game_ref: GameRef) -> Result<Self> {
        let view = backend.chain().ask(gangwars(game_ref.contract).game(game_ref.id))?;
        Ok(Self { game_ref, view, replay: None, picker: Picker::default() })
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

    fn again(&self, _seat: u8, backend: &Backend) -> Order {
        Order::Gangwars(battle_terms(self.view.terms.format.team_size(), !backend.is_embedded()))
    }

    fn is_told(&self) -> bool {
        self.picker.told >= self.fought()
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(if self.picker.told < self.fought() { 1_200 } else { 100 })
    }

    fn refresh(&mut self, backend: &mut Backend) -> Result<()> {
        self.view = backend.chain().ask(gangwars(self.game_ref.contract).game(self.game_ref.id))?;
        if self.view.started && self.replay.is_none() {
            self.replay = Some(Replay::of(self.game_ref.id, &self.view)?);
        }
        Ok(())
    }

    fn chore(&mut self, _venue: &mut Backend) -> Result<bool> {
        self.picker.tick(self.fought());
        Ok(false)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, backend: &Backend) {
        self.draw_all(canvas, area, backend);
    }

    fn keys(&self, _venue: &Backend) -> Vec<Key> {
        if self.fought() == 0 {
            return Vec::new();
        }
        vec![
            Key::SPACE.does(if self.picker.is_paused { "go on" } else { "pause" }),
            Key::group("←→", "round by round"),
            Key::letter('e', "to the end"),
        ]
    }

    fn input(&mut self, input: &Input, _venue: &mut Backend) -> Result<Option<Step>> {
        match (input.letter(), input.arrow()) {
            (Some(' '), _) => self.picker.is_paused ^= true,
            (Some('e'), _) => self.picker.told = self.fought(),
            (_, Some((across, down))) => self.picker.scrub((across + down).into(), self.fought()),
            _ => return Ok(None),
        }
        Ok(Some(Step::Stay))
    }
}
