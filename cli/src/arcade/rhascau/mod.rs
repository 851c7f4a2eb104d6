//! The track of Rhascau.

mod view;

use super::{
    backend::{Backend, HUMANS},
    board::Board,
    canvas::Canvas,
    input::{cycle, Input, Key},
    screen::{sending, Step},
};
use ::rhascau::{events::Played, Phase, Presence, RhascauView};
use anyhow::Result;
use inkade_core::{
    call::{events_of, AnyCall},
    contracts::rhascau,
    due::{GameRef, View},
    engine::history::Past,
    games::{
        order::Order,
        rhascau::{
            mover,
            picker::{Casting, Picker, Power},
            text, Turn,
        },
    },
};
use inkade_native::chain::{block_on, Client, Host};
use inkade_rules::rhascau::{Action, Target};
use ratatui::{crossterm::event::KeyCode, layout::Rect};
use std::time::Duration;

pub struct RhascauBoard {
    game_ref: GameRef,
    view: RhascauView,
    /// The turn that someone at this keyboard is putting together, and who.
    turn: Option<(usize, Picker)>,
    /// The turns seen from this screen, each with its words.
    log: Vec<(String, Played)>,
}

impl RhascauBoard {
    pub fn load(backend: &mut Backend, game_ref: GameRef) -> Result<Self> {
        let view = backend.chain().ask(rhascau(game_ref.contract).game(game_ref.id))?;
        Ok(Self { game_ref, view, turn: None, log: Vec::new() })
    }

    fn picker(&self) -> Option<&Picker> {
        self.turn.as_ref().map(|(_, picker)| picker)
    }

    fn begin_turn(&mut self, backend: &Backend) -> Result<()> {
        let who = mover(&self.view)
            .and_then(|seat| backend.holder(&self.view.table, seat))
            .filter(|who| *who < HUMANS);
        let turn = who
            .map(|who| Turn::begin(&backend.players[who], self.game_ref.contract, &self.view))
            .transpose()?;
        self.turn = who.zip(turn.map(Picker::new));
        Ok(())
    }

    fn call(&self, turn: &Turn) -> AnyCall {
        AnyCall::new(turn.call(self.game_ref.contract, self.game_ref.id))
    }

    fn absentee(&self, backend: &Backend) -> Option<usize> {
        let is_absent = |seat: u8| {
            self.view.table.end().is_none()
                && self.view.presence[usize::from(seat)] == Presence::Absent
        };
        backend
            .humans(&self.view.table)
            .into_iter()
            .find(|(seat, _)| is_absent(*seat))
            .map(|(_, who)| who)
    }
}

impl Board for RhascauBoard {
    fn view(&self) -> &dyn View {
        &self.view
    }

    fn again(&self, _seat: u8, _venue: &Backend) -> Order {
        Order::Rhascau { turn_seconds: self.view.turn_seconds, casual: self.view.casual }
    }

    fn mover(&self) -> Option<u8> {
        mover(&self.view)
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(if self.view.phase == Phase::Opening { 100 } else { 700 })
    }

    fn refresh(&mut self, backend: &mut Backend) -> Result<()> {
        let GameRef { contract, id } = self.game_ref;
        let view = backend.chain().ask(rhascau(contract).game(id))?;
        let known = self.view.table.last_block;
        let is_first = self.log.is_empty() && known == view.table.last_block;
        if is_first || known != view.table.last_block {
            // A node that has pruned the blocks only costs the log.
            let (host, mut past) =
                (Host::new(backend.chain()), Past::of(GameRef { contract, id }, &view.table));
            let mut turns = Vec::new();
            while let Ok(Some(events)) = block_on(past.earlier(&host)) {
                turns.splice(..0, events_of::<Played>(&events, contract));
                if turns.first().is_some_and(|played| played.previous_block <= known) {
                    break;
                }
            }
            let mut race = self.view.race;
            for played in turns.into_iter().filter(|played| !played.steps.is_empty()) {
                let words = match is_first {
                    true => Vec::from_iter(
                        played.steps.iter().map(|step| text::describe(played.seat, step)),
                    )
                    .join("; "),
                    false => text::narrate(&mut race, played.seat, &played.steps),
                };
                self.log.push((words, played));
            }
        }
        // A turn that is half put together outlives blocks that change nothing here.
        let is_unsent = self.picker().is_some_and(|picker| picker.turn.roll().is_some());
        if std::mem::replace(&mut self.view, view) != self.view || !is_unsent {
            self.begin_turn(backend)?;
        }
        Ok(())
    }

    fn chore(&mut self, backend: &mut Backend) -> Result<bool> {
        let who = mover(&self.view).and_then(|seat| backend.holder(&self.view.table, seat));
        let is_forced = self.picker().is_some_and(Picker::is_forced);
        let Some(who) = who.filter(|who| *who >= HUMANS || is_forced) else {
            return Ok(false);
        };
        let turn = Turn::begin(&backend.players[who], self.game_ref.contract, &self.view)?.by_bot();
        backend.act(who, self.game_ref, &self.view.table, &self.call(&turn)).map(|()| true)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, backend: &Backend) {
        self.draw_all(canvas, area, backend);
    }

    fn keys(&self, backend: &Backend) -> Vec<Key> {
        let Some(picker) = self.picker() else {
            return Vec::from_iter(self.absentee(backend).map(|_| Key::letter('o', "come back")));
        };
        let legal = picker.legal();
        let has = |test: fn(&Action) -> bool| legal.iter().any(test);
        let keys = match picker.casting {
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
                (Key::letter('u', "undo"), !picker.turn.steps.is_empty()),
                (Key::letter('a', "auto"), true),
            ],
        };
        keys.into_iter().filter(|(_, works)| *works).map(|(key, _)| key).collect()
    }

    fn input(&mut self, input: &Input, backend: &mut Backend) -> Result<Option<Step>> {
        if let (Some('o'), Some(who)) = (input.letter(), self.absentee(backend)) {
            let call = AnyCall::new(rhascau(self.game_ref.contract).come_back(self.game_ref.id));
            return Ok(Some(Step::Send(sending(who, self.game_ref, &self.view.table, call))));
        }
        let Some((who, picker)) = &mut self.turn else {
            return Ok(None);
        };
        let seat = picker.turn.race.mover;
        match (&mut picker.casting, input, input.arrow()) {
            (Casting::Aiming(skills), _, Some((across, down))) => {
                let first = cycle(0, across + down, skills.len());
                skills.rotate_left(first);
            }
            (Casting::Aiming(skills), Input::Key(KeyCode::Enter), _) => {
                picker.casting = Casting::Ready(skills[0])
            }
            (
                Casting::Aiming(_) | Casting::Ready(_),
                Input::Key(KeyCode::Esc | KeyCode::Char('u')),
                _,
            ) => picker.casting = Casting::None,
            (_, Input::Click(number), _) => {
                picker.choose(Target { seat: *number as u8 / 4, vehicle: *number as u8 % 4 })?
            }
            _ => match (input.digit(4), input.letter()) {
                (Some(vehicle), _) => picker.choose(Target { seat, vehicle })?,
                (_, Some('e')) => picker.play(Action::Deploy)?,
                (_, Some('p')) => picker.play(Action::Pass)?,
                (_, Some('d')) => picker.cast(Power::Dash)?,
                (_, Some('r')) => picker.cast(Power::Root)?,
                (_, Some('b')) => picker.cast(Power::Bonus)?,
                (_, Some('k')) => picker.cast(Power::Destroy)?,
                (_, Some('a')) => picker.by_bot(),
                (_, Some('u')) => return self.begin_turn(backend).map(|()| Some(Step::Stay)),
                _ => return Ok(None),
            },
        }
        if picker.turn.roll().is_some() {
            return Ok(Some(Step::Stay));
        }
        let who = *who;
        let turn = picker.turn.clone();
        Ok(Some(Step::Send(sending(who, self.game_ref, &self.view.table, self.call(&turn)))))
    }
}
