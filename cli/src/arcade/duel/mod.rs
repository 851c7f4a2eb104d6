//! The board of chess and checkers.

mod live;
mod view;

use super::{
    backend::{Backend, HUMANS},
    board::Board,
    canvas::Canvas,
    input::{Input, Key},
    screen::{sending, Job, Step},
};
use anyhow::{Context, Result};
use inkade_core::{
    call::AnyCall,
    contracts::duel,
    due::{GameRef, View},
    games::{
        duel::{
            bot,
            picker::{Draw, Picker},
            side_of, DuelKind,
        },
        order::Order,
    },
    live::moves_in,
};
use inkade_native::chain::Client;
use inkade_rules::{board::Square, Side};
use inkade_table::{
    duel::{events::Played, live::Intent, Duel, DuelView},
    Status,
};
use ratatui::{crossterm::event::KeyCode, layout::Rect};
use std::time::Duration;

pub struct DuelBoard {
    game_ref: GameRef,
    kind: DuelKind,
    view: DuelView,
    picker: Picker,
    last: Vec<Square>,
    /// The moves seen from this screen, each with its ply.
    moves: Vec<(u32, String)>,
    /// The FENs seen from this screen, for a bot.
    positions: Vec<Vec<u8>>,
    cursor: Square,
    /// The user's part in the game, if it is a live one under way.
    live: Option<live::Seat>,
}

impl DuelBoard {
    pub fn load(backend: &mut Backend, game_ref: GameRef, kind: DuelKind) -> Result<Self> {
        let view = backend.chain().ask(duel(game_ref.contract).game(game_ref.id))?;
        let picker = Picker::new(kind, &view.fen.0)?;
        let cursor = Square::new(0, 0);
        let positions = vec![view.fen.0.clone()];
        let mut board = Self {
            game_ref,
            kind,
            view,
            picker,
            last: Vec::new(),
            moves: Vec::new(),
            positions,
            cursor,
            live: None,
        };
        board.cursor = board.square_at(4, if kind == DuelKind::Chess { 6 } else { 5 }, backend);
        Ok(board)
    }

    /// The side at the bottom: the user's, or the one that the user would get.
    fn near_side(&self, backend: &Backend) -> Side {
        let free = (self.view.table.status == Status::Open).then_some(1);
        backend
            .humans(&self.view.table)
            .first()
            .map(|(seat, _)| *seat)
            .or(free)
            .map_or(Side::White, |seat| side_of(&self.view, seat))
    }

    /// The square that is drawn in a column and a row.
    fn square_at(&self, column: u8, row: u8, backend: &Backend) -> Square {
        match self.near_side(backend) {
            Side::White => Square::new(column, 7 - row),
            Side::Black => Square::new(7 - column, row),
        }
    }

    /// Who of the keys here is to move, if the clock allows.
    fn to_move(&self, backend: &Backend) -> Option<usize> {
        backend
            .holder(&self.view.table, self.mover()?)
            .filter(|_| backend.now < self.view.table.deadline || !self.is_on_chain())
    }

    /// The seat and the person here who would ask for a draw: the mover, or else the first.
    fn drawer(&self, backend: &Backend) -> Option<(u8, usize)> {
        let humans = backend.humans(&self.view.table);
        humans
            .iter()
            .find(|(_, who)| Some(*who) == self.to_move(backend))
            .or(humans.first())
            .copied()
    }

    fn call(&self, action: &str) -> AnyCall {
        AnyCall::new(duel(self.game_ref.contract).play(self.game_ref.id, action.into()))
    }

    fn play(&self, who: usize, action: &str) -> Step {
        let live = self.live.as_ref().and_then(|live| live.moving(action));
        Step::Send(
            live.unwrap_or_else(|| {
                sending(who, self.game_ref, &self.view.table, self.call(action))
            }),
        )
    }

    /// Shows the game as it stands after a move.
    fn show(&mut self, view: DuelView, last: Option<Played>) -> Result<()> {
        let plies = view.progress.plies;
        if let Some(Played { action, .. }) =
            last.filter(|_| self.moves.last().is_none_or(|(ply, _)| *ply != plies))
        {
            let before =
                self.picker.position().ok().filter(|_| self.view.progress.plies + 1 == plies);
            let written =
                before.map_or(action.to_string(), |position| position.write(&action.to_string()));
            self.moves.retain(|(ply, _)| *ply < plies);
            self.moves.push((plies, written));
            self.last = self.kind.squares(&action.0);
        }
        if view.fen != self.view.fen {
            self.picker = Picker::new(self.kind, &view.fen.0)?;
            self.positions.push(view.fen.0.clone());
        }
        self.view = view;
        Ok(())
    }

    fn choose(&mut self, who: usize, square: Square) -> Result<Step> {
        self.cursor = square;
        Ok(self.picker.choose(square)?.map_or(Step::Stay, |action| self.play(who, &action)))
    }
}

impl Board for DuelBoard {
    fn view(&self) -> &dyn View {
        &self.view
    }

    fn again(&self, seat: u8, backend: &Backend) -> Order {
        let DuelView { table, progress, .. } = &self.view;
        let is_bot = |wallet| {
            backend
                .site()
                .is_some_and(|site| site.about.bots.iter().any(|bot| bot.wallet.0 == wallet))
        };
        let casual = table
            .seats
            .iter()
            .map(|seat| seat.player.wallet)
            .chain(table.invited.clone())
            .any(is_bot);
        Order::duel(self.kind, !side_of(&self.view, seat), progress.clock, casual)
    }

    fn mover(&self) -> Option<u8> {
        (self.view.table.status == Status::Playing).then(|| self.view.progress.seat(self.view.turn))
    }

    fn refresh(&mut self, backend: &mut Backend) -> Result<()> {
        let GameRef { contract, id } = self.game_ref;
        let view = backend.chain().ask(duel(contract).game(id))?;
        match self.live.as_ref().filter(|_| view.table.end().is_none()) {
            // Where every look finds a new block, no chore would ever come.
            Some(live) => live.refresh(backend).and_then(|()| live.tend(backend)).map(drop)?,
            None => self.live = live::Seat::open(backend, self.kind, self.game_ref)?,
        }
        if let Some((view, last)) = self.live.as_ref().and_then(|live| live.off_chain(backend.now))
        {
            return self.show(view, last);
        }
        let is_new = self.moves.last().map_or(0, |(ply, _)| *ply) != view.progress.plies;
        // A node that has pruned the block only costs the mark of the last move.
        let events =
            is_new.then(|| backend.chain().events_in(view.table.last_block).ok()).flatten();
        self.show(view, moves_in(&events.unwrap_or_default(), self.game_ref).pop())
    }

    fn resignation(&self) -> Option<Job> {
        self.live.as_ref()?.taking(Intent::Resign, "")
    }

    fn needs_watching(&self) -> bool {
        self.live.as_ref().is_some_and(live::Seat::needs_watching)
    }

    fn is_on_chain(&self) -> bool {
        !self.live.as_ref().is_some_and(live::Seat::is_off_chain)
    }

    fn pace(&self) -> Duration {
        Duration::from_millis(if self.is_on_chain() { 400 } else { 50 })
    }

    fn chore(&mut self, backend: &mut Backend) -> Result<bool> {
        if let Some(live) = &self.live {
            let has_sent = live.tend(backend)?;
            if let Some((view, last)) = live.off_chain(backend.now) {
                self.show(view, last)?;
            }
            return Ok(has_sent);
        }
        let Some(who) = self.to_move(backend).filter(|who| *who >= HUMANS) else {
            return Ok(false);
        };
        let position = self.picker.position()?;
        let call = if self.view.progress.draw_offer.is_some() && bot::accepts_draw(position) {
            Draw::Accept.call(self.game_ref)
        } else {
            self.call(&backend.level.choose(self.kind, &self.positions, &mut backend.rng)?)
        };
        backend.act(who, self.game_ref, &self.view.table, &call).map(|()| true)
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, backend: &Backend) {
        self.draw_all(canvas, area, backend);
    }

    fn keys(&self, backend: &Backend) -> Vec<Key> {
        if self.picker.is_promoting() {
            return [('q', "queen"), ('r', "rook"), ('b', "bishop"), ('n', "knight")]
                .map(|(key, piece)| Key::letter(key, piece))
                .into();
        }
        if self.mover().is_none()
            || backend.humans(&self.view.table).is_empty()
            || backend.now >= self.view.table.deadline && self.is_on_chain()
        {
            return Vec::new();
        }
        vec![
            Key::group("←↑↓→", "point"),
            Key::ENTER.does("pick"),
            Key::letter('t', "type"),
            Key::letter(
                'd',
                match self.drawer(backend).map(|(seat, _)| Draw::of(&self.view, seat)) {
                    Some(Draw::Claim) => "claim draw",
                    Some(Draw::Accept) => "accept draw",
                    _ => "offer draw",
                },
            ),
        ]
    }

    fn input(&mut self, input: &Input, backend: &mut Backend) -> Result<Option<Step>> {
        let Some(drawer) = self.drawer(backend).filter(|_| self.mover().is_some()) else {
            return Ok(None);
        };
        let mover = self.to_move(backend).filter(|who| *who < HUMANS);
        let live = self.live.as_ref().filter(|_| !input.is(KeyCode::Esc));
        if let Some(step) = live.and_then(|live| live.first(backend.now)) {
            return Ok(Some(step));
        }
        let who = || mover.context("It is not your move.");
        Ok(Some(match (input, input.arrow()) {
            (Input::Key(KeyCode::Esc), _) if !self.picker.path.is_empty() => {
                self.picker.path.clear();
                Step::Stay
            }
            (Input::Key(KeyCode::Char(piece)), _) if self.picker.is_promoting() => {
                let action = self.picker.promote(*piece)?;
                self.play(who()?, &action)
            }
            (_, Some((across, down))) => {
                let way = if self.near_side(backend) == Side::White { 1 } else { -1 };
                let step = |from: u8, by: i8| from.saturating_add_signed(by * way).min(7);
                self.cursor =
                    Square::new(step(self.cursor.file(), across), step(self.cursor.rank(), -down));
                Step::Stay
            }
            (Input::Click(square), _) => {
                self.choose(who()?, Square::new(*square as u8 % 8, *square as u8 / 8))?
            }
            (Input::Key(KeyCode::Enter | KeyCode::Char(' ')), _) => {
                self.choose(who()?, self.cursor)?
            }
            (Input::Key(KeyCode::Char('t')), _) => Step::Prompt("Your move"),
            (Input::Text(typed), _) => {
                let who = who()?;
                let action = self.picker.read(typed)?;
                self.play(who, &action)
            }
            (Input::Key(KeyCode::Char('d')), _) => {
                let (seat, who) = drawer;
                let draw = Draw::of(&self.view, seat);
                let question = match draw {
                    Draw::Claim => "Claim the draw?",
                    Draw::Accept => "Accept the draw?",
                    Draw::Offer => "Offer a draw?",
                };
                match self.live.as_ref().filter(|live| live.is_off_chain()) {
                    Some(live) if draw == Draw::Offer => live.offer(),
                    live => {
                        let job = live.and_then(|live| live.taking(Intent::Draw, ""));
                        let on_chain = || {
                            sending(who, self.game_ref, &self.view.table, draw.call(self.game_ref))
                        };
                        Step::Ask(question.into(), job.unwrap_or_else(on_chain))
                    }
                }
            }
            _ => return Ok(None),
        }))
    }
}
