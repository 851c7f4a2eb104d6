//! The referee's eye on the chain: it finds games that begin, contests, and results that are final.

use super::Referee;
use crate::lock;
use anyhow::Result;
use inkade_core::{due::GameRef, games::Kind};
use inkade_native::{
    chain::{Chain, Node},
    clock,
    duty::{Duty, State},
    games::ReadGame,
    live::read_any,
    scout::{Scout, Trigger},
    session::Session,
};
use inkade_table::Status;
use inkade_traits::AccountId;
use std::sync::Arc;

/// The least time between its looks at the keeper's money and at finality, in milliseconds.
const TIDY_EVERY: u64 = 1_000;

pub struct Lookout {
    referee: Arc<Referee>,
    manager: AccountId,
    /// The keeper, or why there is none.
    keeper: Result<AccountId, &'static str>,
    scout: Scout,
    /// The games that are yet to be read again.
    touched: Vec<(Kind, GameRef)>,
    /// Whether the node has caught up with its chain.
    is_synced: bool,
    tidy_at: u64,
    trigger: Trigger,
    /// Whether a block has given cause for such a look.
    is_untidy: bool,
}

impl Lookout {
    pub fn new(
        referee: Arc<Referee>,
        manager: AccountId,
        keeper: Result<AccountId, &'static str>,
    ) -> Self {
        Self {
            referee,
            manager,
            keeper,
            scout: Scout::default(),
            touched: Vec::new(),
            is_synced: false,
            tidy_at: 0,
            trigger: Trigger::default(),
            is_untidy: true,
        }
    }

    /// The referee's games, or only those that the chain does not have under way.
    fn games(&self, is_done: bool) -> Vec<(Kind, GameRef)> {
        let docket = lock(&self.referee.docket);
        let games = docket.cases.values().map(|case| &case.sheet.game);
        let games = games.filter(|game| !is_done || game.view.table.status != Status::Playing);
        games.map(|game| (game.kind.into(), game.game_ref)).collect()
    }

    /// Shows the referee a game as it stands, and tells whether that could be done. A contest must
    /// not be judged before the length of an outage is known.
    fn notice(&self, node: &mut Node, kind: Kind, game_ref: GameRef) -> Result<bool> {
        let game = read_any(node, kind, game_ref)?;
        if let Some(game) = game.as_ref().filter(|game| game.referee().is_some()) {
            self.referee.adopt(game, node.now()?);
        }
        let docket = &mut *lock(&self.referee.docket);
        let Some(case) = docket.cases.get_mut(&game_ref) else { return Ok(true) };
        let Some((now, _)) = docket.stopwatch.read(clock::elapsed()) else { return Ok(false) };
        match game.filter(|game| game.live.keys == case.sheet.game.live.keys) {
            Some(game) => case.sheet.observe(&self.referee.pen, game, now),
            // A fork has undone its beginning, which may come again.
            None => case.sheet.game.view.table.status = Status::Open,
        }
        self.referee.note_change(docket, game_ref);
        Ok(true)
    }

    /// Forgets the games whose end no fork can undo, and looks at the node and the keeper's money.
    fn tidy(&mut self, node: &mut Node) -> Result<()> {
        self.is_synced = !node.is_syncing()?;
        let done = self.games(true);
        let tables = node.at(node.heads()?.settled.hash.into(), |node| {
            node.each(&done, |node, (kind, game_ref)| {
                kind.table(node, game_ref.contract, game_ref.id)
            })
        });
        for (&(_, game_ref), table) in done.iter().zip(tables) {
            if table.is_ok_and(|table| table.end().is_some()) {
                let docket = &mut *lock(&self.referee.docket);
                docket.cases.remove(&game_ref);
                self.referee.note_change(docket, game_ref);
            }
        }
        if let Ok(keeper) = self.keeper {
            let is_funded = node.balance(keeper)? >= node.prices()?.least();
            lock(&self.referee.docket).is_funded = is_funded;
        }
        Ok(())
    }
}

impl Duty for Lookout {
    fn first_state(&self) -> State {
        self.keeper.map_or_else(|why| State::Off(why.into()), |_| State::Starting)
    }

    fn begin(&mut self, Session { node, .. }: &mut Session) -> Result<()> {
        (self.scout, self.trigger) = (Scout::new(node, self.manager)?, Trigger::default());
        self.scout.contracts.retain(|(kind, _)| kind.duel().is_some());
        (self.touched, self.is_synced) = (self.games(false), !node.is_syncing()?);
        Ok(())
    }

    fn round(&mut self, Session { node, .. }: &mut Session) -> Result<Option<State>> {
        let time = lock(&self.referee.docket).stopwatch.read(clock::elapsed());
        let has_cases = !lock(&self.referee.docket).cases.is_empty();
        // No flag falls on the word of a node that has gone silent.
        if has_cases {
            node.sync()?;
        }
        self.touched.extend(self.scout.touched(node)?);
        let touched = std::mem::take(&mut self.touched);
        node.with_games(&touched, |node| {
            for &(kind, game_ref) in &touched {
                if !self.notice(node, kind, game_ref)? && !self.touched.contains(&(kind, game_ref))
                {
                    self.touched.push((kind, game_ref));
                }
            }
            anyhow::Ok(())
        })??;
        if let Some((then, _)) = time.filter(|_| self.touched.is_empty() && self.is_synced) {
            let docket = &mut *lock(&self.referee.docket);
            docket.looked_at = clock::elapsed();
            let mut fallen = Vec::new();
            for (game_ref, case) in &mut docket.cases {
                fallen.extend(case.sheet.tick(&self.referee.pen, then).then_some(*game_ref));
            }
            fallen.into_iter().for_each(|game_ref| self.referee.note_change(docket, game_ref));
        }
        let is_stirred =
            self.trigger.fires(node, self.keeper.as_ref().map_or(&[], std::slice::from_ref))?;
        self.is_untidy |= is_stirred || has_cases || !self.is_synced;
        if clock::elapsed() >= self.tidy_at && std::mem::take(&mut self.is_untidy) {
            self.tidy(node)?;
            self.tidy_at = clock::elapsed() + TIDY_EVERY;
        }
        let docket = lock(&self.referee.docket);
        Ok(Some(match (&docket.failure, self.keeper) {
            (Some(failure), _) => State::Failing(failure.clone()),
            (None, Err(why)) => State::Off(why.into()),
            _ if docket.is_funded => State::On,
            _ => {
                State::Warning("it takes no new games until the keeper can pay for rulings".into())
            }
        }))
    }
}
