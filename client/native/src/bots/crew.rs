//! Bots at their tables.

use super::{
    mind::Mind,
    sitting::{Notice, Sitting},
};
use crate::{
    chain::{block_on, Chain, Host, Node},
    contracts::list_games,
    live::LiveSetup,
    player::Player,
    threads::{self, lock},
};
use anyhow::{Context, Result};
use inkade_core::{
    due::{Due, GameRef},
    engine::seating::{Entrant, Fighter, Seating},
    games::Kind,
};
use inkade_table::Table;
use inkade_traits::{AccountId, Balance, Timestamp};
use std::{
    sync::{
        atomic::{AtomicU64, Ordering},
        Arc, Mutex,
    },
    thread::{self, JoinHandle},
};

/// How many of a wallet's newest games in each contract are searched for unfinished ones.
const DEPTH: usize = 1_000;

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
    /// Whether it had ended before it was found, and only waits for its report.
    is_leftover: bool,
    notice: Arc<Notice>,
    thread: Option<JoinHandle<bool>>,
}

impl Engagement {
    fn wake(&self) {
        self.notice.wake.store(Timestamp::MAX, Ordering::Relaxed);
        self.notice.is_stale.store(true, Ordering::Relaxed);
        self.thread.iter().for_each(|thread| thread.thread().unpark());
    }
}

impl Drop for Engagement {
    fn drop(&mut self) {
        self.notice.is_dismissed.store(true, Ordering::Relaxed);
        self.wake();
    }
}

/// What all of a crew's tables share.
#[derive(Default)]
pub struct Common {
    /// Whether they also send what anyone may, such as a report.
    pub(super) does_chores: bool,
    /// Without one they play no live games.
    pub(super) live: Option<LiveSetup>,
    /// The chain's time, as the crew last read it.
    pub(super) now: AtomicU64,
    pub(super) refuelling: Mutex<()>,
    node: Mutex<Option<Node>>,
    /// A failure after which the chain has to be read anew.
    trouble: Mutex<Option<anyhow::Error>>,
}

impl Common {
    pub(super) fn node(&self) -> Result<Node> {
        lock(&self.node).clone().context("the crew has not begun")
    }

    pub(super) fn report(&self, trouble: anyhow::Error) {
        *lock(&self.trouble) = Some(trouble);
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
}

/// Bots that play side by side.
pub struct Crew {
    pub members: Vec<Member>,
    pub games: Vec<Engagement>,
    /// Those that are over, and have not been told of.
    over: Vec<Engagement>,
    pub common: Arc<Common>,
}

impl Crew {
    pub fn new(members: Vec<Member>, does_chores: bool, live: LiveSetup) -> Self {
        let common = Common { does_chores, live: Some(live), ..Common::default() };
        Self { members, games: Vec::new(), over: Vec::new(), common: common.into() }
    }

    /// Has every table read anew, over this connection. If that is new, it waits for whatever was
    /// sent over an earlier one.
    pub fn resume(&mut self, node: &Node) -> Result<()> {
        self.reap();
        let is_new = lock(&self.common.node).as_ref().is_none_or(|old| !old.is_alive());
        let players = self.members.iter().map(|member| &member.player).filter(|_| is_new);
        let payers =
            players.flat_map(|it| it.burner.iter().map(|key| key.account()).chain([it.wallet]));
        node.each(&Vec::from_iter(payers), |node, payer| node.await_idle(*payer))
            .into_iter()
            .try_for_each(|idle| idle)?;
        (*lock(&self.common.node), *lock(&self.common.trouble)) = (Some(node.clone()), None);
        self.games.iter().for_each(Engagement::wake);
        Ok(())
    }

    /// Finds the members' unfinished games in some contracts.
    pub fn find_games(&mut self, node: &mut Node, contracts: &[(Kind, AccountId)]) -> Result<()> {
        for wallet in Vec::from_iter(self.members.iter().map(|member| member.player.wallet)) {
            for &(kind, contract) in contracts {
                for game in list_games(node, contract, Some(wallet), DEPTH)? {
                    self.engage(kind, GameRef { contract, id: game.id }, game.table);
                }
            }
        }
        Ok(())
    }

    /// Takes a game on, if a member has a seat in it and something is left to do.
    pub fn engage(&mut self, kind: Kind, game_ref: GameRef, table: Table) {
        let is_leftover = self.common.does_chores && Due::once_ended(&table).call().is_some();
        if table.end().is_some() && !is_leftover || self.has(game_ref) || !self.sits_at(&table) {
            return;
        }
        let notice = Arc::new(Notice {
            table: table.clone().into(),
            wake: Timestamp::MAX.into(),
            is_stale: true.into(),
            is_dismissed: false.into(),
        });
        let fork = |it: &mut Member| Member { player: it.player.clone(), mind: it.mind.fork() };
        let members = self.members.iter_mut().map(fork).collect();
        let sitting = Sitting::new(kind, game_ref, members, self.common.clone(), notice.clone());
        let thread = Some(thread::spawn(|| sitting.run()));
        self.games.push(Engagement { kind, game_ref, table, is_leftover, notice, thread });
    }

    pub fn has(&self, game_ref: GameRef) -> bool {
        self.games.iter().any(|game| game.game_ref == game_ref)
    }

    pub fn sits_at(&self, table: &Table) -> bool {
        self.members.iter().any(|member| member.player.seat(table).is_some())
    }

    /// Wakes the tables that have been touched or whose time has come, and gives up those that are over.
    pub fn play(
        &mut self,
        node: &mut Node,
        touched: &[(Kind, GameRef)],
    ) -> Result<Vec<Engagement>> {
        lock(&self.common.trouble).take().map_or(Ok(()), Err)?;
        let now = node.now()?;
        self.common.now.store(now, Ordering::Relaxed);
        self.reap();
        for game in &self.games {
            if game.notice.wake.load(Ordering::Relaxed) <= now
                || touched.contains(&(game.kind, game.game_ref))
            {
                game.wake();
            }
        }
        Ok(std::mem::take(&mut self.over))
    }

    /// Gives up the tables whose threads have ended, so that one which a fork brings back is taken on anew.
    fn reap(&mut self) {
        for mut game in std::mem::take(&mut self.games) {
            let ended = game.thread.take_if(|thread| thread.is_finished());
            game.table = lock(&game.notice.table).clone();
            match ended.map(|it| threads::outcome(it.join())) {
                Some(is_real) => self.over.extend((is_real && !game.is_leftover).then_some(game)),
                None => self.games.push(game),
            }
        }
    }
}
