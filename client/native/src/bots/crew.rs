//! Bots at their tables.

use super::mind::{Haste, Memory, Mind};
use crate::{
    chain::{block_on, Chain, Client, Host, Node, Signer},
    contracts::list_games,
    games::ReadGame,
    live::{LiveSession, LiveSetup},
    player::Player,
    scout::Outdated,
    secrets::random,
};
use anyhow::{bail, Result};
use inkade_core::{
    call::AnyCall,
    contracts::game,
    due::{Chore, Due, Exit, GameRef},
    engine::{
        seating::{Entrant, Fighter, Seating},
        Right, Task,
    },
    error::ChainError,
    games::Kind,
    live::Cause,
};
use inkade_table::{Game, Table};
use inkade_traits::{AccountId, Balance, Timestamp};

/// How many of a wallet's newest games in each contract are searched for unfinished ones.
const DEPTH: usize = 1_000;
/// How long a game is left alone after a call in it has failed, in milliseconds.
const RETRY_AFTER: Timestamp = 2_000;

/// A wallet, and how it decides.
pub struct Member {
    pub player: Player,
    pub mind: Mind,
}

/// A game in which a member has a seat.
pub struct Engagement {
    pub kind: Kind,
    pub game_ref: GameRef,
    /// As it was last read.
    pub table: Table,
    /// When to look again, unless it changes before.
    wake: Timestamp,
    memory: Memory,
    /// Its part in the game, if that is a live one under way.
    live_session: Option<LiveSession>,
    /// Whether it had ended before it was found, and only waits for its report.
    is_leftover: bool,
}

/// Bots that play side by side. Each round sends at most one call in each game, all at once.
pub struct Crew {
    pub members: Vec<Member>,
    pub games: Vec<Engagement>,
    /// Whether they also send what anyone may, such as a report.
    does_chores: bool,
    /// Without one they play no live games.
    pub(super) live: Option<LiveSetup>,
}

enum Turn {
    Send(Box<Signer>, AnyCall),
    Wait(Timestamp),
    Over,
}

impl Turn {
    fn send(node: &mut Node, player: &Player, task: Task) -> Result<Self> {
        Ok(Self::Send(player.signer_for(node, &task)?.into(), task.call))
    }
}

fn is_unknown_game(error: &ChainError) -> bool {
    matches!(error, ChainError::Refused { name, .. } if name.contains("NoSuchGame"))
}

impl Crew {
    pub fn new(members: Vec<Member>, does_chores: bool) -> Self {
        Self { members, games: Vec::new(), does_chores, live: None }
    }

    pub fn playing_live(self, live: LiveSetup) -> Self {
        Self { live: Some(live), ..self }
    }

    /// See [`LiveSetup::admits`].
    pub fn admits(
        &self,
        node: &mut Node,
        player: &Player,
        kind: Kind,
        game_ref: GameRef,
    ) -> Result<bool> {
        self.live.as_ref().map_or(Ok(true), |setup| setup.admits(node, player, kind, game_ref))
    }

    /// A bot's seat at a table, which is live where that is offered.
    pub fn seating(
        &self,
        node: &mut Node,
        player: &Player,
        kind: Kind,
        game_ref: GameRef,
        stake: Balance,
        fighter: Fighter,
    ) -> Result<Seating> {
        let key = self.live.as_ref().map(|setup| setup.key_to_join(node, player, kind, game_ref));
        let entrant =
            Entrant { move_key: key.transpose()?.flatten(), fighter, ..Entrant::default() };
        block_on(Seating::join(&Host::new(node), kind, game_ref, stake, entrant))
    }

    /// Finds the members' unfinished games in some contracts.
    pub fn resume(&mut self, node: &mut Node, contracts: &[(Kind, AccountId)]) -> Result<()> {
        self.games.iter_mut().for_each(|game| game.wake = 0);
        for &(_, contract) in contracts {
            // A fork may have undone the creation of a game.
            let newest = node.view(game(contract).config())?.games;
            self.games
                .retain(|known| known.game_ref.contract != contract || known.game_ref.id <= newest);
        }
        for player in Vec::from_iter(self.members.iter().map(|member| member.player.clone())) {
            node.await_idle(player.wallet)?;
            player.burner.iter().try_for_each(|burner| node.await_idle(burner.account()))?;
            for &(kind, contract) in contracts {
                for game in list_games(node, contract, Some(player.wallet), DEPTH)? {
                    self.engage(kind, GameRef { contract, id: game.id }, game.table);
                }
            }
        }
        Ok(())
    }

    /// Takes a game on, if a member has a seat in it and something is left to do.
    pub fn engage(&mut self, kind: Kind, game_ref: GameRef, table: Table) {
        let is_leftover = self.does_chores && Due::once_ended(&table).call().is_some();
        if (table.end().is_none() || is_leftover) && !self.has(game_ref) && self.sits_at(&table) {
            self.games.push(Engagement {
                kind,
                game_ref,
                table,
                wake: 0,
                memory: Memory::default(),
                live_session: None,
                is_leftover,
            });
        }
    }

    pub fn has(&self, game_ref: GameRef) -> bool {
        self.games.iter().any(|game| game.game_ref == game_ref)
    }

    pub fn sits_at(&self, table: &Table) -> bool {
        self.members.iter().any(|member| member.player.seat(table).is_some())
    }

    /// Acts in the games that have been touched or whose time has come, and gives up those that are over.
    pub fn play(
        &mut self,
        node: &mut Node,
        touched: &[(Kind, GameRef)],
    ) -> Result<Vec<Engagement>> {
        if self.games.is_empty() {
            return Ok(Vec::new());
        }
        for game in &mut self.games {
            match game.live_session.as_mut().map(LiveSession::listen) {
                Some(Ok(true)) => game.wake = 0,
                Some(Err(error)) => game.complain(format!("{error:#}")),
                _ => {}
            }
        }
        let now = node.now()?;
        let mut calls = Vec::new();
        let mut over = Vec::new();
        let is_due =
            |game: &Engagement| game.wake <= now || touched.contains(&(game.kind, game.game_ref));
        let due = Vec::from_iter((0..self.games.len()).filter(|index| is_due(&self.games[*index])));
        for &index in &due {
            self.games[index].wake = now + RETRY_AFTER;
            match self.turn(node, index, due.len()) {
                Ok(Turn::Send(signer, call)) => calls.push((index, signer, call)),
                Ok(Turn::Wait(until)) => self.games[index].wake = until,
                Ok(Turn::Over) => over.push(index),
                Err(error) if error.downcast_ref().is_some_and(ChainError::is_connection) => {
                    return Err(error)
                }
                // A fork can undo a game's creation before any scout has seen that block.
                Err(error) if error.downcast_ref().is_some_and(is_unknown_game) => bail!(Outdated),
                Err(error) => self.games[index].complain(format!("{error:#}")),
            }
        }
        let requests = Vec::from_iter(calls.iter().map(|(_, signer, call)| (&**signer, &call.raw)));
        for ((index, signer, call), outcome) in calls.iter().zip(node.submit_each(&requests)?) {
            let mut players = self.members.iter().map(|member| &member.player);
            let payer = players.find(|player| player.is_burner(signer));
            let outcome = match (outcome.and_then(|outcome| call.check(outcome)), payer) {
                (Err(ChainError::CannotAfford(_)), Some(payer)) => {
                    let host = Host::new(node);
                    let send = async |signer: &Signer| host.chain().send_any(signer, call);
                    block_on(payer.keys().paying(&host, signer, send))
                }
                (outcome, _) => outcome.map_err(Into::into),
            };
            match outcome {
                Ok(_) => self.games[*index].wake = 0,
                Err(error) => self.games[*index].complain(error.to_string()),
            }
        }
        let over = over.into_iter().rev().map(|index| self.games.remove(index));
        Ok(over.filter(|game| !game.is_leftover).collect())
    }

    /// What to do in one of `busy` games that are all to be answered now.
    fn turn(&mut self, node: &mut Node, index: usize, busy: usize) -> Result<Turn> {
        let shortest = self.games.iter().filter_map(|game| game.memory.clock).min();
        let haste = Haste { shortest, busy };
        let Engagement { kind, game_ref, table, memory, live_session, .. } = &mut self.games[index];
        // What is refused once a game has ended would be refused for good.
        if memory.has_failed {
            return Ok(Turn::Over);
        }
        let view = kind.view(node, *game_ref)?;
        *table = view.table().clone();
        let now = node.now()?;
        let mut seated = Vec::from_iter(
            self.members.iter_mut().filter(|member| member.player.seat(table).is_some()),
        );
        let mut waiter = None;
        for Member { player, mind } in &mut seated {
            if let Some((duel, setup)) = kind.duel().zip(self.live.as_ref()) {
                match live_session.as_mut().filter(|_| table.end().is_none()) {
                    Some(live_session) => live_session.refresh(node)?,
                    None => {
                        *live_session =
                            LiveSession::open(node, setup, duel, *game_ref, Some(player))?
                    }
                }
            }
            if let Some(live_session) = live_session {
                // Without its log it waits to hear what the relay has.
                let is_off_chain = live_session.game.is_off_chain();
                if !live_session.has_key() && !live_session.has_heard_enough()
                    || is_off_chain && live_session.doubt(now).is_some()
                {
                    return Ok(Turn::Wait(now + RETRY_AFTER));
                }
                if is_off_chain {
                    mind.play_live(live_session, now, memory, haste)?;
                }
                if let Some(due_call) = live_session.due(now) {
                    live_session.close(Cause::Seen)?;
                    return Turn::send(
                        node,
                        player,
                        Task::due(due_call, *game_ref, table, player, &mut random)?,
                    );
                }
                // Off the chain there is no deadline, and an ending that was sent needs no move.
                if is_off_chain || live_session.shown(now).end.is_some() {
                    return Ok(Turn::Wait(live_session.game.view.table.deadline));
                }
            }
            match player.due(&*view, now) {
                Due::Send(due_call)
                    if due_call.needs_seat
                        || self.does_chores
                        || due_call.chore == Chore::Timeout =>
                {
                    return Turn::send(
                        node,
                        player,
                        Task::due(due_call, *game_ref, table, player, &mut random)?,
                    );
                }
                Due::Wait { until, .. } => {
                    if let Some(call) =
                        mind.decide(&view, *kind, *game_ref, player, now, memory, haste)?
                    {
                        return Turn::send(node, player, Task::new(call, Right::seat(table)));
                    }
                    waiter = Some((player.clone(), until));
                }
                Due::Send(_) | Due::Nothing => {}
            }
        }
        Ok(match waiter {
            Some((player, until)) if now >= until => {
                Turn::send(node, &player, view.exit(*kind, *game_ref, Exit::ClaimTimeout))?
            }
            Some((_, until)) => Turn::Wait(until),
            None => Turn::Over,
        })
    }
}

impl Engagement {
    /// Logs a failure, unless it is the same as the last.
    fn complain(&mut self, complaint: String) {
        self.memory.has_failed = self.table.end().is_some();
        if self.memory.complaint != complaint {
            tracing::warn!("Game {} of {}: {complaint}", self.game_ref.id, self.kind);
            self.memory.complaint = complaint;
        }
    }
}
