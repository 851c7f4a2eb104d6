//! What a bot does when a game waits for its decision.

use super::uci::Engine;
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
    live::LiveView,
    wording::Explain,
};
use inkade_table::{
    duel::{live::Intent, Duel, DuelView},
    Status,
};
use inkade_traits::{GameId, Timestamp};
use std::time::Duration;

pub struct Mind {
    pub level: Level,
    /// It plays chess in the level's place.
    pub engine: Option<Engine>,
    pub rng: fastrand::Rng,
}

/// What a bot remembers of one game. It plays on as well without.
#[derive(Default)]
pub struct Memory {
    /// The FENs that it has seen.
    positions: Vec<Vec<u8>>,
    /// Whether the engine has failed here. It gets no second try at this clock.
    has_lost_engine: bool,
    /// The latest failure.
    pub complaint: String,
    /// Whether a call has failed since the game ended.
    pub has_failed: bool,
    /// Its own milliseconds in a running duel.
    pub clock: Option<u64>,
}

/// The other games, whose clocks run while it thinks about one.
#[derive(Clone, Copy)]
pub struct Haste {
    /// The least time that it has in any, in milliseconds.
    pub shortest: Option<u64>,
    /// How many wait for it now.
    pub busy: usize,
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

/// With less time for a game, the engine is not asked.
const LEAST_FOR_ENGINE: Duration = Duration::from_secs(5);

impl Mind {
    /// The player's move, if it is to make one.
    #[allow(clippy::too_many_arguments, reason = "each is a different thing")]
    pub fn decide(
        &mut self,
        view: &GameView,
        kind: Kind,
        game_ref: GameRef,
        player: &Player,
        now: Timestamp,
        memory: &mut Memory,
        haste: Haste,
    ) -> Result<Option<AnyCall>> {
        let (GameRef { contract, id }, seat) = (game_ref, player.seat(view.table()));
        Ok(match view {
            GameView::Duel(view) => {
                let place =
                    Place { kind: kind.duel().context("this game is not for two")?, id, seat, now };
                self.choose(place, view, memory, haste)?.map(|choice| match choice {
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
            GameView::Solitaire(view) => {
                (view.phase == ::solitaire::Phase::Move).then(|| match plan(&view.klondike) {
                    Some(moves) => AnyCall::new(solitaire(contract).play(id, moves)),
                    None => kind.exit(game_ref, Exit::Resign),
                })
            }
            GameView::Gangwars(_) => None,
        })
    }

    /// Takes its turn in a game that is off the chain, if it has one.
    pub fn play_live(
        &mut self,
        live_session: &mut LiveSession,
        now: Timestamp,
        memory: &mut Memory,
        haste: Haste,
    ) -> Result<()> {
        let LiveView { mut view, end: None } = live_session.shown(now) else { return Ok(()) };
        // A turn that is late goes to the chain, which is better than none.
        view.table.deadline = view.table.deadline.max(now + 1);
        let place = Place {
            kind: live_session.game.kind,
            id: live_session.game.game_ref.id,
            seat: Some(live_session.log.seat),
            now,
        };
        match self.choose(place, &view, memory, haste)? {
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
        haste: Haste,
    ) -> Result<Option<Choice>> {
        let Place { kind, id, seat: own, now } = place;
        if memory.positions.last() != Some(&view.fen.0) {
            memory.positions.push(view.fen.0.clone());
        }
        let own = own.filter(|_| view.table.status == Status::Playing);
        memory.clock = own.map(|own| view.progress.time_left[usize::from(own)]);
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
        let share =
            Duration::from_millis(left.min(haste.shortest.unwrap_or(left))) / haste.busy as u32;
        let is_asked =
            kind == DuelKind::Chess && !memory.has_lost_engine && share >= LEAST_FOR_ENGINE;
        let engine = self.engine.as_mut().filter(|_| is_asked);
        let answer = engine.map(|engine| engine.choose(&*position, share)).transpose();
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
