//! The user's part in a live duel, shared between the board and its jobs.

use crate::arcade::{
    backend::Backend,
    screen::{Job, Step},
};
use anyhow::Result;
use inkade_core::{
    due::GameRef,
    games::duel::DuelKind,
    live::{moves_of, Cause},
};
use inkade_native::live::LiveSession;
use inkade_table::duel::{
    events::Played,
    live::{Intent, Phase},
    DuelView,
};
use inkade_traits::Timestamp;
use std::{
    cell::{Cell, RefCell},
    rc::Rc,
};

#[derive(Clone)]
pub struct Seat {
    live_session: Rc<RefCell<LiveSession>>,
    /// Whether the next move offers a draw.
    is_offering: Rc<Cell<bool>>,
}

impl Seat {
    pub fn open(backend: &mut Backend, kind: DuelKind, game_ref: GameRef) -> Result<Option<Self>> {
        let Some(post) = backend.live_setup()? else { return Ok(None) };
        let user = backend.players.first().cloned();
        let live_session =
            LiveSession::open(backend.chain(), &post, kind, game_ref, user.as_ref())?;
        Ok(live_session.map(|live_session| Self {
            live_session: Rc::new(live_session.into()),
            is_offering: Rc::default(),
        }))
    }

    pub fn refresh(&self, backend: &mut Backend) -> Result<()> {
        self.live_session.borrow_mut().refresh(backend.chain())
    }

    pub fn is_off_chain(&self) -> bool {
        self.live_session.borrow().game.is_off_chain()
    }

    pub fn needs_watching(&self) -> bool {
        let live_session = self.live_session.borrow();
        let game = &live_session.game;
        live_session.has_key() && game.live.phase != Phase::OnChain && game.referee().is_none()
    }

    /// The game and its last move, while the chain has neither.
    pub fn off_chain(&self, now: Timestamp) -> Option<(DuelView, Option<Played>)> {
        let live_session = self.live_session.borrow();
        let last = moves_of(live_session.game.game_ref.id, &live_session.turns()).pop();
        live_session.game.is_off_chain().then(|| (live_session.shown(now).view, last))
    }

    pub fn words(&self, now: Timestamp) -> Option<String> {
        let live_session = self.live_session.borrow();
        let news =
            live_session.news(now).filter(|_| live_session.game.live.phase != Phase::OnChain);
        news.map(|news| news.words)
    }

    /// What must come before any action of the user's on the chain.
    pub fn first(&self, now: Timestamp) -> Option<Step> {
        let (live_session, seat) = (self.live_session.borrow(), self.clone());
        let answer: Job = Box::new(move |backend| {
            seat.live_session.borrow_mut().insist();
            seat.send(backend).map(|_| Step::Stay)
        });
        match live_session.doubt(now) {
            Some(doubt) => Some(Step::Ask(format!("{doubt} Go on from here?"), answer)),
            None => live_session.due(now).map(|_| Step::Send(answer)),
        }
    }

    /// Listens, and sends what is due. What rests on the relay's word alone waits for the user.
    pub fn tend(&self, backend: &mut Backend) -> Result<bool> {
        self.live_session.borrow_mut().listen()?;
        let has_key = self.live_session.borrow().has_key();
        Ok(has_key && self.send(backend)?)
    }

    fn send(&self, backend: &mut Backend) -> Result<bool> {
        let mut live_session = self.live_session.borrow_mut();
        let Some(due_call) = live_session.due(backend.now) else { return Ok(false) };
        live_session.close(Cause::Seen)?;
        let sent =
            backend.run(0, live_session.game.game_ref, &live_session.game.view.table, due_call);
        live_session.refresh(backend.chain())?;
        sent.map(|()| true)
    }

    /// The job of taking a turn, if the game is off the chain.
    pub fn taking(&self, intent: Intent, action: &str) -> Option<Job> {
        let (seat, action) = (self.clone(), action.to_owned());
        let job: Job = Box::new(move |backend| {
            seat.live_session.borrow_mut().act(intent, &action)?;
            seat.is_offering.set(false);
            seat.send(backend).map(|_| Step::Stay)
        });
        self.is_off_chain().then_some(job)
    }

    pub fn moving(&self, action: &str) -> Option<Job> {
        self.taking(if self.is_offering.get() { Intent::Draw } else { Intent::Play }, action)
    }

    /// Has the next move offer a draw, or no longer.
    pub fn offer(&self) -> Step {
        Step::Say(match self.is_offering.replace(!self.is_offering.get()) {
            false => "Your next move will offer a draw.".into(),
            true => "Your next move will offer no draw.".into(),
        })
    }
}
