//! Sends what is due that anyone may send: rulings, chores, the banking of halts, and the steps of tournaments.

use super::{
    director::Director, fixture::Fixture, index::Index, keys::Keys, referee::Referee,
    roll_call::RollCall,
};
use anyhow::Result;
use inkade_core::{
    call::AnyCall,
    contracts::{halts, solitaire},
    due::{Awaited, Chore, Due, Exit, GameRef, Role},
    engine::{Right, Task, ON_DEMAND},
    error::ChainError,
    games::Kind,
};
use inkade_native::{
    chain::{Chain, Client, Node},
    deploy::halts::allowance_of,
    duty::{Duty, State},
    games::ReadGame,
    live::read_any,
    player::Player,
    scout::{Scout, Trigger},
    secrets::random,
    session::Session,
    threads::{self, lock},
};
use inkade_table::{Halts, Status, Table};
use inkade_traits::{AccountId, BlockNumber, Timestamp};
use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex},
    thread::{self, JoinHandle},
};

/// How many games it looks at in a round, so that no ruling waits for long.
const BATCH: usize = 50;
/// The most calls that it has under way. On a chain with a block for each, more would expire in line.
const AT_ONCE: usize = 24;
/// How long after a game's end its players have to report it themselves, in milliseconds.
const COURTESY: Timestamp = 15_000;
/// How long a game is left alone after a call in it has failed, and after its ruling has.
const RETRY_AFTER: Timestamp = 60_000;
const RULE_AGAIN_AFTER: Timestamp = 3_000;
/// The least time between two bankings of a game with no stake, and of one with a stake.
const BANK_AFTER: [Timestamp; 2] = [3 * 60_000, 20_000];
/// The shortest halt after which every game is banked.
const HALT: Timestamp = 10_000;

/// A game that may yet need the keeper.
struct Ward {
    kind: Kind,
    /// When to look at it again.
    wake: Timestamp,
}

enum Step {
    Send(Task),
    /// Until then, if anything can become due with no event.
    Wait(Option<Timestamp>),
}

/// Some tasks on their way, in a thread of their own, so that no ruling waits for their block.
struct Errand {
    games: Vec<(Kind, GameRef)>,
    are_rulings: bool,
    /// It tells of each whether it is done.
    thread: JoinHandle<Result<Vec<bool>>>,
}

pub struct Keeper {
    player: Player,
    /// The house's dealer, which is paid for an abandoned game only once that is ended.
    dealer: AccountId,
    referee: Arc<Referee>,
    roll_call: RollCall,
    scout: Scout,
    trigger: Trigger,
    /// How many calls its money is sure to pay for.
    means: usize,
    errands: Vec<Errand>,
    /// The games for which an errand is under way.
    busy: HashSet<GameRef>,
    wards: HashMap<GameRef, Ward>,
    /// When each game's counts of time and blocks last began, if that is known.
    counted_at: HashMap<GameRef, Timestamp>,
    /// The number and the time of the newest block.
    head: Option<(BlockNumber, Timestamp)>,
    /// When rulings that failed may be sent again.
    rule_at: HashMap<GameRef, Timestamp>,
    director: Arc<Mutex<Director>>,
    /// The director's round, while one is under way.
    directing: Option<JoinHandle<Result<()>>>,
}

/// Keeps a failure of the connection, and only logs another.
fn contain<T>(kind: Kind, game_ref: GameRef, result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.downcast_ref().is_some_and(ChainError::is_connection) => Err(error),
        Err(error) => {
            tracing::warn!("keeper: game {} of {kind}: {error:#}", game_ref.id);
            Ok(None)
        }
        Ok(value) => Ok(Some(value)),
    }
}

/// Sends tasks all at once, and tells of each whether it is done. Someone else may have been first.
fn send(player: &Player, node: &mut Node, tasks: &[(Kind, GameRef, Task)]) -> Result<Vec<bool>> {
    let signers = tasks.iter().map(|(.., task)| player.signer_for(node, task));
    let signers = signers.collect::<Result<Vec<_>>>()?;
    let calls = Vec::from_iter(signers.iter().zip(tasks.iter().map(|(.., it)| &it.call.raw)));
    let outcomes = tasks.iter().zip(node.submit_each(&calls)?);
    let check =
        |((kind, game_ref, task), outcome): (&(Kind, GameRef, Task), Result<_, _>)| match outcome
            .and_then(|outcome| task.call.check(outcome))
        {
            Err(ChainError::Refused { name, .. }) if name.contains("GameOver") => Ok(true),
            done => Ok(contain(*kind, *game_ref, done.map_err(Into::into))?.is_some()),
        };
    outcomes.map(check).collect()
}

impl Keeper {
    pub fn new(
        keys: &Keys,
        manager: AccountId,
        referee: Arc<Referee>,
        index: Arc<Index>,
        fixtures: Vec<Fixture>,
    ) -> Self {
        let player = Player::of_wallet(&keys.keeper, manager);
        Self {
            director: Arc::new(Director::new(player.clone(), referee.clone(), fixtures).into()),
            directing: None,
            player,
            dealer: keys.house.account(),
            referee,
            roll_call: RollCall::new(index),
            scout: Scout::default(),
            trigger: Trigger::default(),
            means: 0,
            errands: Vec::new(),
            busy: HashSet::new(),
            wards: HashMap::new(),
            counted_at: HashMap::new(),
            head: None,
            rule_at: HashMap::new(),
        }
    }

    fn dispatch(&mut self, node: &Node, tasks: Vec<(Kind, GameRef, Task)>, are_rulings: bool) {
        if !tasks.is_empty() {
            let games = Vec::from_iter(tasks.iter().map(|(kind, game_ref, _)| (*kind, *game_ref)));
            self.busy.extend(games.iter().map(|(_, game_ref)| *game_ref));
            let (player, mut node) = (self.player.clone(), node.clone());
            let thread = thread::spawn(move || send(&player, &mut node, &tasks));
            self.errands.push(Errand { games, are_rulings, thread });
        }
    }

    /// Has the games of the errands that are over looked at again.
    fn collect(&mut self, now: Timestamp) -> Result<()> {
        while let Some(place) = self.errands.iter().position(|errand| errand.thread.is_finished()) {
            let Errand { games, are_rulings, thread } = self.errands.remove(place);
            games.iter().for_each(|(_, game_ref)| _ = self.busy.remove(game_ref));
            let outcomes = threads::outcome(thread.join())?;
            for ((kind, game_ref), is_done) in games.into_iter().zip(outcomes) {
                match are_rulings {
                    true => _ = self.rule_at.insert(game_ref, now + RULE_AGAIN_AFTER),
                    false => {
                        self.watch(kind, game_ref, if is_done { 0 } else { now + RETRY_AFTER })
                    }
                }
            }
        }
        Ok(())
    }

    /// Starts a round of the director's if one is due, and none is under way.
    fn direct(&mut self, node: &Node, now: Timestamp) -> Result<()> {
        if let Some(round) = self.directing.take_if(|round| round.is_finished()) {
            threads::outcome(round.join()).inspect_err(|_| lock(&self.director).begin())?;
        }
        if self.directing.is_none() && lock(&self.director).is_due(node, now)? {
            let (director, mut node) = (self.director.clone(), node.clone());
            self.directing = Some(thread::spawn(move || lock(&director).round(&mut node)));
        }
        Ok(())
    }

    /// How many more calls it may send.
    fn room(&self) -> usize {
        self.means.saturating_sub(self.busy.len())
    }

    fn watch(&mut self, kind: Kind, game_ref: GameRef, wake: Timestamp) {
        self.wards.insert(game_ref, Ward { kind, wake });
    }

    /// Sends each ruling that the chain lacks. After a fork the referee has it again.
    fn send_rulings(&mut self, node: &mut Node, now: Timestamp) -> Result<()> {
        self.rule_at.retain(|_, time| *time > now);
        let mut tasks = Vec::new();
        for (game, ruling) in self.referee.rulings() {
            let (kind, game_ref, table) = (game.kind.into(), game.game_ref, &game.view.table);
            let is_free = !self.rule_at.contains_key(&game_ref)
                && !self.busy.contains(&game_ref)
                && tasks.len() < self.room();
            if let Some(due) = game.sending(ruling).filter(|_| is_free) {
                tasks.push((
                    kind,
                    game_ref,
                    Task::due(due, game_ref, table, &self.player, &mut random)?,
                ));
            }
        }
        self.dispatch(node, tasks, true);
        Ok(())
    }

    /// What to do in a game.
    fn tend(&mut self, node: &mut Node, kind: Kind, game_ref: GameRef) -> Result<Step> {
        let view = match kind.view(node, game_ref) {
            // A fork has undone it.
            Err(ChainError::Refused { .. }) => return Ok(Step::Wait(None)),
            view => view?,
        };
        let (table, now) = (view.table(), node.now()?);
        Ok(match view.due(Role::Anyone, now) {
            Due::Send(due) => match (due.chore, table.end().map(|end| end.at + COURTESY)) {
                (Chore::Report, Some(time)) if now < time => Step::Wait(Some(time)),
                // A cheat's contest may have run out while the site was down.
                (Chore::Timeout, _) if self.referee.decides(game_ref) => {
                    Step::Wait(Some(now + RETRY_AFTER))
                }
                // The winner of an ordinary duel has a client that claims it, and pays for that.
                (Chore::Timeout, _) if read_any(node, kind, game_ref)?.is_none() => {
                    Step::Wait(None)
                }
                _ => Step::Send(Task::due(due, game_ref, table, &self.player, &mut random)?),
            },
            Due::Wait { on: Awaited::Seats(_), until }
                if kind == Kind::Solitaire && until <= now =>
            {
                let dealer = node.ask(solitaire(game_ref.contract).game(game_ref.id))?.dealer;
                match dealer.is_some_and(|dealer| dealer.account == self.dealer) {
                    true => Step::Send(view.exit(kind, game_ref, Exit::ClaimTimeout)),
                    false => Step::Wait(None),
                }
            }
            Due::Wait { until, .. } if until > now => self.bank(node, game_ref, table, now)?,
            Due::Wait { .. } | Due::Nothing => Step::Wait(None),
        })
    }

    /// Banks a game's halts if it is time. Blocks account for a quarter more than they take, and
    /// that slack would hide a halt. So each wait is a quarter of the time that is left.
    fn bank(
        &mut self,
        node: &mut Node,
        game_ref @ GameRef { contract, id }: GameRef,
        table: &Table,
        now: Timestamp,
    ) -> Result<Step> {
        let is_clocked = table.status == Status::Playing && table.deadline != Timestamp::MAX;
        if !is_clocked || allowance_of(node, contract)?.flatten().is_none_or(|it| it == ON_DEMAND) {
            return Ok(Step::Wait(Some(table.deadline)));
        }
        let least = BANK_AFTER[usize::from(table.seats.iter().any(|seat| seat.stake > 0))];
        let since = self.counted_at.get(&game_ref);
        let time = since.map_or(0, |at| at + least.max(table.deadline.saturating_sub(*at) / 4));
        if now < time {
            return Ok(Step::Wait(Some(time.min(table.deadline))));
        }
        self.counted_at.insert(game_ref, now);
        Ok(Step::Send(Task::new(AnyCall::new(halts(contract).bank_halts(id)), Right::Anyone)))
    }

    /// Has every game banked after a halt, as the slack of later blocks would eat up what it gained.
    fn watch_for_halt(&mut self, node: &mut Node) -> Result<()> {
        let number = node.best_block()?;
        if self.head.is_some_and(|(last, _)| last == number) {
            return Ok(());
        }
        let time = node.time_of(number)?.unwrap_or(0);
        let Some((last, then)) = self.head.replace((number, time)) else { return Ok(()) };
        let (blocks, passed) = (u64::from(number.saturating_sub(last)), time.saturating_sub(then));
        for &(_, contract) in self.scout.contracts.iter().filter(|_| passed >= HALT) {
            let allowance = allowance_of(node, contract)?.flatten();
            if allowance.is_some_and(|it| passed >= blocks * u64::from(it) + HALT) {
                self.counted_at.retain(|game_ref, _| game_ref.contract != contract);
                let wards =
                    self.wards.iter_mut().filter(|(game_ref, _)| game_ref.contract == contract);
                wards.for_each(|(_, ward)| ward.wake = 0);
            }
        }
        Ok(())
    }
}

impl Duty for Keeper {
    fn begin(&mut self, Session { node, .. }: &mut Session) -> Result<()> {
        if self.directing.is_none() {
            lock(&self.director).begin();
        }
        if self.errands.is_empty() && self.directing.is_none() {
            node.await_idle(self.player.wallet)?;
        }
        (self.scout, self.trigger) = (Scout::new(node, self.player.manager)?, Trigger::default());
        self.wards.values_mut().for_each(|ward| ward.wake = 1);
        self.roll_call.begin(node)
    }

    fn round(&mut self, Session { node, .. }: &mut Session) -> Result<Option<State>> {
        let now = node.now()?;
        self.watch_for_halt(node)?;
        self.collect(now)?;
        for (kind, game_ref, _) in self.roll_call.poll(node, &self.scout.contracts)? {
            self.watch(kind, game_ref, 1);
        }
        for (kind, game_ref) in self.scout.touched(node)? {
            self.watch(kind, game_ref, 0);
            self.counted_at.insert(game_ref, now);
        }
        if self.trigger.fires(node, &[self.player.wallet])? {
            let means = node.balance(self.player.wallet)? / node.prices()?.least().max(1);
            self.means = means.min(AT_ONCE as u128) as usize;
        }
        if self.means == 0 {
            return Ok(Some(State::Warning("it waits for the treasury to pay its fees".into())));
        }
        self.send_rulings(node, now)?;
        self.direct(node, now)?;

        let is_due = |(game_ref, ward): &(&GameRef, &Ward)| {
            ward.wake <= now && !self.busy.contains(game_ref)
        };
        // Half of the room is left for rulings.
        let room = self.room().div_ceil(2);
        let mut due = Vec::from_iter(self.wards.iter().filter(is_due));
        due.sort_by_key(|(_, ward)| ward.wake);
        let due = Vec::from_iter(
            due.into_iter()
                .take(if room == 0 { 0 } else { BATCH })
                .map(|(game_ref, ward)| (ward.kind, *game_ref)),
        );
        let mut tasks = Vec::new();
        node.with_games(&due, |node| {
            for &(kind, game_ref) in &due {
                if tasks.len() >= room {
                    break;
                }
                self.wards.remove(&game_ref);
                match contain(kind, game_ref, self.tend(node, kind, game_ref))? {
                    Some(Step::Send(task)) => tasks.push((kind, game_ref, task)),
                    Some(Step::Wait(Some(wake))) => self.watch(kind, game_ref, wake),
                    Some(Step::Wait(None)) => _ = self.counted_at.remove(&game_ref),
                    None => self.watch(kind, game_ref, now + RETRY_AFTER),
                }
            }
            anyhow::Ok(())
        })??;
        self.dispatch(node, tasks, false);
        Ok(Some(State::On))
    }
}
