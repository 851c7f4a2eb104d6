//! What a bot does when a game waits for its decision.

use super::{line::Line, shared_engine::SharedEngine, Query};
use crate::{live::LiveSession, player::Player};
use ::rhascau::Presence;
use anyhow::{Context, Result};
use inkade_core::{
    call::AnyCall,
    contracts::{duel, rhascau, solitaire},
    due::{Exit, GameRef},
    games::{
        duel::{bot::accepts_draw, picker::Draw, DuelKind, Level},
        rhascau::{mover, Turn},
        solitaire::bot::plan,
        GameView, Kind,
    },
    live::{moves_of, LiveView},
    wording::Explain,
};
use inkade_table::{
    duel::{live::Intent, Duel, DuelView},
    Status,
};
use inkade_traits::{GameId, Timestamp};
use std::{
    sync::{
        atomic::{AtomicU64, Ordering},
        Arc,
    },
    time::Duration,
};

pub struct Mind {
    pub level: Level,
    /// It plays chess in the level's place.
    pub engine: Option<Arc<SharedEngine>>,
    pub rng: fastrand::Rng,
}

/// What a bot remembers of one game. It plays on as well without.
#[derive(Default)]
pub struct Memory {
    /// The FENs that it has seen.
    positions: Vec<Vec<u8>>,
    /// The moves that it knows, for an engine.
    pub line: Line,
    /// Whether the engine has failed here. It gets no second try at this clock.
    has_lost_engine: bool,
    /// The latest failure.
    pub complaint: String,
    /// Its own milliseconds in a running duel, for the engine to see.
    clock: Arc<AtomicU64>,
}

/// Where and when it is asked for a move in a duel.
struct Place {
    kind: DuelKind,
    id: GameId,
    seat: Option<u8>,
    now: Timestamp,
}

enum Choice {
    Draw(Draw),
    Move(String),
}

impl Mind {
    /// Another like it, for one game.
    pub fn fork(&mut self) -> Self {
        Self { level: self.level, engine: self.engine.clone(), rng: self.rng.fork() }
    }

    /// The player's move, if it is to make one.
    pub fn decide(
        &mut self,
        view: &GameView,
        kind: Kind,
        game_ref: GameRef,
        player: &Player,
        now: Timestamp,
        memory: &mut Memory,
    ) -> Result<Option<AnyCall>> {
        let (GameRef { contract, id }, seat) = (game_ref, player.seat(view.table()));
        Ok(match view {
            GameView::Duel(view) => {
                let place =
                    Place { kind: kind.duel().context("this game is not for two")?, id, seat, now };
                self.choose(place, view, memory)?.map(|choice| match choice {
                    Choice::Draw(draw) => draw.call(game_ref),
                    Choice::Move(action) => {
                        AnyCall::new(duel(contract).play(id, action.as_str().into()))
                    }
                })
            }
            GameView::Rhascau(view) => {
                match seat.filter(|_| view.table.status == Status::Playing) {
                    Some(seat) if view.presence[usize::from(seat)] == Presence::Absent => {
                        Some(AnyCall::new(rhascau(contract).come_back(id)))
                    }
                    Some(_) if mover(view) == seat => Some(AnyCall::new(
                        Turn::begin(player, contract, view)?.by_bot().call(contract, id),
                    )),
                    _ => None,
                }
            }
            GameView::Solitaire(view) => (view.phase == ::solitaire::Phase::Move
                && !view.is_live())
            .then(|| match plan(&view.klondike) {
                Some(moves) => AnyCall::new(solitaire(contract).play(id, moves)),
                None => kind.exit(game_ref, Exit::Resign),
            }),
            GameView::Gangwars(_) => None,
        })
    }

    /// Takes its turn in a game that is off the chain, if it has one.
    pub fn play_live(
        &mut self,
        live_session: &mut LiveSession,
        now: Timestamp,
        memory: &mut Memory,
    ) -> Result<()> {
        let LiveView { mut view, end: None } = live_session.shown(now) else { return Ok(()) };
        if self.engine.is_some() {
            let moves =
                moves_of(0, &live_session.turns()).into_iter().map(|it| it.action.to_string());
            memory.line =
                Line { start: live_session.game.view.fen.0.clone(), moves: moves.collect() };
        }
        // A turn that is late goes to the chain, which is better than none.
        view.table.deadline = view.table.deadline.max(now + 1);
        let place = Place {
            kind: live_session.game.kind,
            id: live_session.game.game_ref.id,
            seat: Some(live_session.log.seat),
            now,
        };
        match self.choose(place, &view, memory)? {
            Some(Choice::Draw(_)) => live_session.act(Intent::Draw, ""),
            Some(Choice::Move(action)) => live_session.act(Intent::Play, &action),
            None => Ok(()),
        }
    }

    fn choose(
        &mut self,
        place: Place,
        view: &DuelView,
        memory: &mut Memory,
    ) -> Result<Option<Choice>> {
        let Place { kind, id, seat: own, now } = place;
        if memory.positions.last() != Some(&view.fen.0) {
            memory.positions.push(view.fen.0.clone());
        }
        let own = own.filter(|_| view.table.status == Status::Playing);
        let clock = own.map_or(0, |own| view.progress.time_left[usize::from(own)]);
        memory.clock.store(clock, Ordering::Relaxed);
        let seat = view.progress.seat(view.turn);
        let left = view.table.deadline.saturating_sub(now);
        if own != Some(seat) || left == 0 {
            return Ok(None);
        }
        let position = kind.position(&view.fen.0).map_err(|error| error.refusal())?;
        let draw = Draw::of(view, seat);
        if draw != Draw::Offer && accepts_draw(&*position) {
            return Ok(Some(Choice::Draw(draw)));
        }
        let engine =
            self.engine.as_ref().filter(|_| kind == DuelKind::Chess && !memory.has_lost_engine);
        let answer = engine.map_or(Ok(None), |engine| {
            if !memory.line.reach(&view.fen.0) {
                memory.line = Line { start: view.fen.0.clone(), moves: Vec::new() };
            }
            let query = Query {
                game: id.into(),
                start: &memory.line.start,
                moves: &memory.line.moves,
                position: &*position,
                other_clock: Duration::from_millis(view.progress.time_left[usize::from(seat ^ 1)]),
                increment: Duration::from_secs(view.progress.clock.increment_seconds.into()),
            };
            // A first move has more time than the clock.
            engine.choose(&query, Duration::from_millis(left.min(clock)), &memory.clock)
        });
        let answer = answer.unwrap_or_else(|error| {
            tracing::warn!(
                "Game {}: {error:#}. The {} bot plays the rest of this game.",
                id,
                self.level
            );
            memory.has_lost_engine = true;
            None
        });
        let action =
            answer.map_or_else(|| self.level.choose(kind, &memory.positions, &mut self.rng), Ok)?;
        Ok(Some(Choice::Move(action)))
    }
}
