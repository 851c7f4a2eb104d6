//! Bots at one table. Each table has a thread, so that none waits for another's block or thought.

use super::{
    crew::{Common, Member},
    line::Line,
    mind::Memory,
};
use crate::{
    chain::{block_on, Chain, Client, Host, Node, Signer},
    games::ReadGame,
    history,
    live::LiveSession,
    player::Player,
    scout::Outdated,
    secrets::random,
    threads::lock,
};
use anyhow::Result;
use inkade_core::{
    due::{Chore, Due, Exit, GameRef},
    engine::{history::History, Right, Task},
    error::ChainError,
    games::{duel::DuelKind, GameView, Kind},
    live::Cause,
};
use inkade_table::Table;
use inkade_traits::Timestamp;
use std::{
    sync::{
        atomic::{AtomicBool, AtomicU64, Ordering},
        Arc, Mutex,
    },
    thread,
    time::{Duration, Instant},
};

/// How long a game is left alone after a call in it has failed, in milliseconds.
const RETRY_AFTER: Timestamp = 2_000;
/// How often a live game's clocks are looked at.
const TICK: Duration = Duration::from_millis(250);

/// What a table's thread and its crew tell each other.
pub struct Notice {
    /// As it was last read.
    pub table: Mutex<Table>,
    /// When to read it again, unless it changes before.
    pub wake: AtomicU64,
    /// Whether it is to be read again now.
    pub is_stale: AtomicBool,
    pub is_dismissed: AtomicBool,
}

pub struct Sitting {
    kind: Kind,
    game_ref: GameRef,
    members: Vec<Member>,
    common: Arc<Common>,
    notice: Arc<Notice>,
    memory: Memory,
    /// The game and the chain's time, as they were last read, and when that was.
    known: Option<(GameView, Timestamp, Instant)>,
    /// Its part in the game, if that is a live one under way.
    live_session: Option<LiveSession>,
}

enum Turn {
    Send(Box<(Player, Task)>),
    Wait(Timestamp),
    Over,
}

fn is_unknown_game(error: &ChainError) -> bool {
    matches!(error, ChainError::Refused { name, .. } if name.contains("NoSuchGame"))
}

fn is_reported(error: &ChainError) -> bool {
    matches!(error, ChainError::Refused { name, .. } if name.contains("AlreadyReported"))
}

impl Sitting {
    pub fn new(
        kind: Kind,
        game_ref: GameRef,
        members: Vec<Member>,
        common: Arc<Common>,
        notice: Arc<Notice>,
    ) -> Self {
        Self {
            kind,
            game_ref,
            members,
            common,
            notice,
            memory: Memory::default(),
            known: None,
            live_session: None,
        }
    }

    /// Plays until nothing is left to do, and tells whether the chain still has the game.
    pub fn run(mut self) -> bool {
        while !self.notice.is_dismissed.load(Ordering::Relaxed) {
            let heard = self.live_session.as_mut().map(LiveSession::listen).transpose();
            let has_news = heard.unwrap_or_else(|error| {
                self.complain(&error);
                None
            });
            let is_stale = self.notice.is_stale.swap(false, Ordering::Relaxed);
            if !is_stale && has_news != Some(true) {
                thread::park_timeout(if self.live_session.is_some() {
                    TICK
                } else {
                    Duration::MAX
                });
                continue;
            }
            let wake = match self.step(is_stale) {
                Ok(Some(wake)) => wake,
                Ok(None) => return true,
                // A fork can undo a game's creation before any scout has seen that block.
                Err(error) if error.downcast_ref().is_some_and(is_unknown_game) => {
                    self.common.report(Outdated.into());
                    return false;
                }
                Err(error) if error.downcast_ref().is_some_and(ChainError::is_connection) => {
                    self.common.report(error);
                    self.now() + RETRY_AFTER
                }
                // Both players' clients report a game, and one of them is first.
                Err(error) if error.downcast_ref().is_some_and(is_reported) => return true,
                // What is refused once a game has ended would be refused for good.
                Err(error)
                    if self
                        .known
                        .as_ref()
                        .is_some_and(|(view, ..)| view.table().end().is_some()) =>
                {
                    self.complain(&error);
                    return true;
                }
                Err(error) => {
                    self.complain(&error);
                    self.now() + RETRY_AFTER
                }
            };
            self.notice.wake.store(wake, Ordering::Relaxed);
        }
        false
    }

    /// The chain's time, without asking it.
    fn now(&self) -> Timestamp {
        let own =
            self.known.as_ref().map_or(0, |(_, time, at)| time + at.elapsed().as_millis() as u64);
        own.max(self.common.now.load(Ordering::Relaxed))
    }

    /// Does what is due, and tells when to look again, unless the game is over.
    fn step(&mut self, is_stale: bool) -> Result<Option<Timestamp>> {
        let node = &mut self.common.node()?;
        if is_stale {
            node.with_games(&[(self.kind, self.game_ref)], |node| self.read(node))??;
        }
        Ok(match self.turn()? {
            Turn::Send(order) => {
                self.send(node, &order.0, &order.1)?;
                self.notice.is_stale.store(true, Ordering::Relaxed);
                Some(Timestamp::MAX)
            }
            Turn::Wait(until) => Some(until),
            Turn::Over => None,
        })
    }

    fn read(&mut self, node: &mut Node) -> Result<()> {
        let view = self.kind.view(node, self.game_ref)?;
        let table = view.table();
        *lock(&self.notice.table) = table.clone();
        let player =
            self.members.iter().map(|member| &member.player).find(|it| it.seat(table).is_some());
        if let Some(((duel, setup), player)) =
            self.kind.duel().zip(self.common.live.as_ref()).zip(player)
        {
            match self.live_session.as_mut().filter(|_| table.end().is_none()) {
                Some(live_session) => live_session.refresh(node)?,
                None => {
                    self.live_session =
                        LiveSession::open(node, setup, duel, self.game_ref, Some(player))?
                }
            }
        }
        let is_off_chain = self.live_session.as_ref().is_some_and(|it| it.game.is_off_chain());
        let has_engine = self.members.iter().any(|member| member.mind.engine.is_some());
        if let (GameView::Duel(duel), true) =
            (&view, has_engine && self.kind == Kind::Chess && !is_off_chain)
        {
            // Where the node has lost the game's past, the engine goes on from its position.
            let GameRef { contract, id } = self.game_ref;
            let past = (!self.memory.line.reach(&duel.fen.0))
                .then(|| history::duel(node, DuelKind::Chess, contract, id).ok());
            if let Some(History { start, moves, .. }) = past.flatten() {
                let moves = moves.iter().map(|it| it.action.to_string()).collect();
                self.memory.line = Line { start: start.0, moves };
            }
        }
        self.known = Some((view, node.now()?, Instant::now()));
        Ok(())
    }

    fn send(&self, node: &mut Node, player: &Player, task: &Task) -> Result<()> {
        // Only one at a time refuels a burner.
        let refuelling = || player.burner.as_ref().map(|_| self.common.refuelling.lock());
        let signer = {
            let _alone = refuelling();
            player.signer_for(node, task)?
        };
        let outcome = node.submit_each(&[(&signer, &task.call.raw)])?.remove(0);
        match outcome.and_then(|outcome| task.call.check(outcome)) {
            Err(ChainError::CannotAfford(_)) if player.is_burner(&signer) => {
                let (_alone, host) = (refuelling(), Host::new(node));
                let send = async |signer: &Signer| host.chain().send_any(signer, &task.call);
                block_on(player.keys().paying(&host, &signer, send)).map(drop)
            }
            outcome => Ok(outcome.map(drop)?),
        }
    }

    /// What to do in the game as it is known. A live turn is taken at once.
    fn turn(&mut self) -> Result<Turn> {
        let now = self.now();
        let Self { kind, game_ref, members, common, memory, known, live_session, .. } = self;
        let Some((view, ..)) = known else { return Ok(Turn::Wait(now + RETRY_AFTER)) };
        let (table, mut waiter) = (view.table(), None);
        let send = |player: &Player, task| Turn::Send(Box::new((player.clone(), task)));
        for Member { player, mind } in
            members.iter_mut().filter(|it| it.player.seat(table).is_some())
        {
            let due = |due_call| Task::due(due_call, *game_ref, table, player, &mut random);
            if let Some(live_session) = live_session {
                // Without its log it waits to hear what the relay has.
                let is_off_chain = live_session.game.is_off_chain();
                if !live_session.has_key() && !live_session.has_heard_enough()
                    || is_off_chain && live_session.doubt(now).is_some()
                {
                    return Ok(Turn::Wait(now + RETRY_AFTER));
                }
                if is_off_chain {
                    mind.play_live(live_session, now, memory)?;
                }
                if let Some(due_call) = live_session.due(now) {
                    live_session.close(Cause::Seen)?;
                    return Ok(send(player, due(due_call)?));
                }
                // Off the chain there is no deadline, and an ending that was sent needs no move.
                if is_off_chain || live_session.shown(now).end.is_some() {
                    return Ok(Turn::Wait(live_session.game.view.table.deadline));
                }
            }
            match player.due(&**view, now) {
                Due::Send(due_call)
                    if due_call.needs_seat
                        || common.does_chores
                        || due_call.chore == Chore::Timeout =>
                {
                    return Ok(send(player, due(due_call)?));
                }
                Due::Wait { until, .. } => {
                    if let Some(call) = mind.decide(view, *kind, *game_ref, player, now, memory)? {
                        return Ok(send(player, Task::new(call, Right::seat(table))));
                    }
                    waiter = Some((player.clone(), until));
                }
                Due::Send(_) | Due::Nothing => {}
            }
        }
        Ok(match waiter {
            Some((player, until)) if now >= until => {
                send(&player, view.exit(*kind, *game_ref, Exit::ClaimTimeout))
            }
            Some((_, until)) => Turn::Wait(until),
            None => Turn::Over,
        })
    }

    /// Logs a failure, unless it is the same as the last.
    fn complain(&mut self, error: &anyhow::Error) {
        let complaint = format!("{error:#}");
        if self.memory.complaint != complaint {
            tracing::warn!("Game {} of {}: {complaint}", self.game_ref.id, self.kind);
            self.memory.complaint = complaint;
        }
    }
}
