//! Dealing solitaire, in the games that each block touches. The dealer does not wait for its
//! answers' block: it learns of them from their events, as it does of everything else.

mod live;

pub use live::LiveDealer;

use super::treasury::Purse;
use anyhow::{anyhow, Result};
use inkade_core::{
    address::Address, contracts::solitaire, due::GameRef, error::ChainError, games::Kind,
};
use inkade_native::{
    chain::{Chain, Client, Node, Signer},
    duty::{Duty, State},
    games::solitaire::dealer::{is_answer, Dealer, Served},
    scout::{Scout, Trigger},
    secrets::random,
    session::Session,
};
use inkade_traits::AccountId;
use std::{
    collections::HashSet,
    sync::Arc,
    time::{Duration, Instant},
};

/// That of the file of live games. No backup has it, as a restored one could not be trusted.
pub(crate) const EXTENSION: &str = "deals";
/// How soon a game is tried again after a failure.
const RETRY: Duration = Duration::from_secs(3);
/// The least time between two checks of the dealer's listing and money.
const CHECK: Duration = Duration::from_secs(2);
/// How soon a contest that is not final is looked at again.
const FINALITY: Duration = Duration::from_millis(500);
/// How often the live games that have ended are forgotten.
const TIDY: Duration = Duration::from_secs(60);

/// Hears of what was done for a game.
pub type Log = Box<dyn FnMut(Served) + Send>;

/// Logs only what failed.
pub fn log(Served { id, result, .. }: Served) {
    if let Err(error) = result {
        tracing::warn!("dealer: game {id}: {error:#}");
    }
}

/// Whether a game has a contest that a fork could undo, after which its player would know a link
/// that was given for other moves or another cut.
fn is_contest_unsettled(node: &mut Node, game_ref: GameRef) -> Result<bool> {
    let is_contested = node.ask(solitaire(game_ref.contract).game(game_ref.id))?.is_contested();
    Ok(is_contested
        && live::read_final(node, game_ref)?.is_none_or(|game| !game.view.is_contested()))
}

pub struct Dealing {
    key: Signer,
    manager: AccountId,
    /// The one contract to deal for. With none, all that the manager lists.
    only: Option<AccountId>,
    purse: Purse,
    log: Log,
    scout: Scout,
    state: State,
    next_check: Instant,
    trigger: Trigger,
    /// Whether a block has given cause for a check.
    is_unchecked: bool,
    /// The games to look at, each with the time for that.
    due: Vec<(GameRef, Instant)>,
    /// The answers that no block has shown yet, each with the time that it was sent.
    sent: Vec<(GameRef, Served, Instant)>,
    /// Its part off the chain, at a site.
    live: Option<Arc<LiveDealer>>,
    /// The live games that may have left that since `tidied_at`.
    stirred: HashSet<GameRef>,
    tidied_at: Instant,
}

impl Dealing {
    pub fn new(
        key: Signer,
        manager: AccountId,
        only: Option<AccountId>,
        purse: Purse,
        log: Log,
    ) -> Self {
        let now = Instant::now();
        Self {
            key,
            manager,
            only,
            purse,
            log,
            scout: Scout::default(),
            state: State::Starting,
            next_check: now,
            trigger: Trigger::default(),
            is_unchecked: true,
            due: Vec::new(),
            sent: Vec::new(),
            live: None,
            stirred: HashSet::new(),
            tidied_at: now,
        }
    }

    /// The same, which also settles the games that it deals off the chain.
    pub(crate) fn with(self, live: Arc<LiveDealer>) -> Self {
        Self { live: Some(live), ..self }
    }

    /// Has the live games settled that are over, and forgets those that have been.
    fn tend(&mut self, node: &mut Node) -> Result<()> {
        let Some(live) = self.live.clone() else { return Ok(()) };
        live.unsettled().into_iter().for_each(|game_ref| self.look_again(game_ref, Instant::now()));
        if self.tidied_at.elapsed() >= TIDY {
            self.tidied_at = Instant::now();
            for game_ref in self.stirred.clone() {
                let is_live = node.ask(solitaire(game_ref.contract).game(game_ref.id))?.is_live();
                if is_live || !live.knows(game_ref) || live.forget(node, game_ref)? {
                    self.stirred.remove(&game_ref);
                }
            }
        }
        Ok(())
    }

    /// Takes in the new blocks.
    fn listen(&mut self, node: &Node) -> Result<()> {
        for (_, game_ref, event) in self.scout.events(node)? {
            self.due.retain(|(due, _)| *due != game_ref);
            self.stirred.extend(self.live.iter().filter(|it| it.knows(game_ref)).map(|_| game_ref));
            if !is_answer(&event, game_ref.contract) {
                self.due.push((game_ref, Instant::now()));
            } else if let Some(index) = self.sent.iter().position(|(sent, ..)| *sent == game_ref) {
                (self.log)(self.sent.remove(index).1);
            }
        }
        Ok(())
    }

    /// Lets all that it has sent land or fail, and gives up the answers that no block then shows.
    fn settle(&mut self, node: &Node) -> Result<()> {
        let purse = self.purse.clone();
        let _purse = purse.lock();
        node.await_idle(self.key.account())?;
        self.listen(node)?;
        for (game_ref, ..) in std::mem::take(&mut self.sent) {
            self.look_again(game_ref, Instant::now());
        }
        Ok(())
    }

    fn look_again(&mut self, game_ref: GameRef, time: Instant) {
        self.due.retain(|(due, _)| *due != game_ref);
        self.due.push((game_ref, time));
    }

    /// Has every game looked at that waits on any dealer.
    fn sweep(&mut self, node: &mut Node) -> Result<()> {
        for (_, contract) in self.scout.contracts.clone() {
            for id in Dealer::new(self.key.clone(), contract).waiting(node)? {
                self.look_again(GameRef { contract, id }, Instant::now());
            }
        }
        Ok(())
    }

    /// Answers the games of one contract whose time has come.
    fn answer(&mut self, node: &mut Node, contract: AccountId) -> Result<()> {
        let now = Instant::now();
        let is_ready = |(game_ref, time): &(GameRef, Instant)| {
            game_ref.contract == contract
                && *time <= now
                && self.sent.iter().all(|(sent, ..)| sent != game_ref)
        };
        let (ready, later): (Vec<_>, _) = self.due.iter().copied().partition(is_ready);
        self.due = later;
        if ready.is_empty() {
            return Ok(());
        }
        let reads = Vec::from_iter(ready.iter().map(|(game_ref, _)| (Kind::Solitaire, *game_ref)));
        let dealer = Dealer::new(self.key.clone(), contract);
        let live = self.live.as_deref();
        let fresh = || random().map(|bytes| live.map_or(bytes, |live| live.marked(bytes)));
        let recall = |game: &_| live.map_or(Ok(None), |live| live.recall(game));
        let mut early = Vec::new();
        let (answers, failed) = node.with_games(&reads, |node| {
            let mut games = Vec::new();
            for (game_ref, _) in &ready {
                match is_contest_unsettled(node, *game_ref)? {
                    true => early.push(*game_ref),
                    false => games.push(game_ref.id),
                }
            }
            dealer.answers(node, &games, fresh, &recall)
        })??;
        early.into_iter().for_each(|game_ref| self.look_again(game_ref, now + FINALITY));
        let outcomes = {
            let _purse = self.purse.lock();
            node.post_each(&Vec::from_iter(
                answers.iter().map(|answer| (&self.key, &answer.call.raw)),
            ))?
        };
        for game in answers
            .into_iter()
            .zip(outcomes)
            .map(|(answer, outcome)| answer.served(outcome))
            .chain(failed)
        {
            let game_ref = GameRef { contract, id: game.id };
            match &game.result {
                Ok(()) => self.sent.push((game_ref, game, now)),
                Err(error) if matches!(error.downcast_ref(), Some(ChainError::CannotAfford(_))) => {
                    return Err(self.penniless())
                }
                Err(_) => {
                    self.look_again(game_ref, now + RETRY);
                    (self.log)(game);
                }
            }
        }
        Ok(())
    }

    fn penniless(&self) -> anyhow::Error {
        anyhow!("the dealer has no money for fees; send some to {}", Address(self.key.account()))
    }

    fn check(&self, session: &mut Session) -> Result<State> {
        let address = Address(self.key.account());
        if self.scout.contracts.is_empty() {
            return Ok(State::Off("this suite has no solitaire".into()));
        }
        let contract = self.only.map_or_else(|| session.game(Kind::Solitaire), Ok)?;
        let balance = session.node.balance(address.0)?;
        if balance == 0 {
            return Err(self.penniless());
        }
        Ok(if !session.node.view(solitaire(contract).is_dealer(address.0))? {
            State::Off(format!(
                "it only finishes its games until the owner runs `inkade admin dealer {address}`"
            ))
        } else if balance < session.node.prices()?.float() {
            State::Warning(format!("the dealer is short of money; send some to {address}"))
        } else {
            State::On
        })
    }
}

impl Duty for Dealing {
    fn begin(&mut self, session: &mut Session) -> Result<()> {
        self.scout = Scout::new(&mut session.node, self.manager)?;
        self.scout.contracts.retain(|(kind, _)| *kind == Kind::Solitaire);
        if let Some(only) = self.only {
            self.scout.contracts = vec![(Kind::Solitaire, only)];
        }
        (self.next_check, self.trigger) = (Instant::now(), Trigger::default());
        self.state = State::Starting;
        for game_ref in self.live.as_ref().map(|live| live.games()).unwrap_or_default() {
            self.look_again(game_ref, Instant::now());
            self.stirred.insert(game_ref);
        }
        self.settle(&session.node)
    }

    fn round(&mut self, session: &mut Session) -> Result<Option<State>> {
        let contracts = self.scout.contracts.iter().map(|(_, contract)| *contract);
        let concerns = Vec::from_iter(contracts.chain([self.key.account()]));
        self.is_unchecked |= self.trigger.fires(&session.node, &concerns)?;
        if Instant::now() >= self.next_check && std::mem::take(&mut self.is_unchecked) {
            let state = self.check(session)?;
            // It has just begun, or may have been listed.
            if std::mem::replace(&mut self.state, state) != self.state {
                self.sweep(&mut session.node)?;
            }
            self.next_check = Instant::now() + CHECK;
        }
        self.listen(&session.node)?;
        self.tend(&mut session.node)?;
        if self.sent.first().is_some_and(|(.., time)| time.elapsed() > session.timeout() * 2 / 3) {
            self.settle(&session.node)?;
        }
        for (_, contract) in self.scout.contracts.clone() {
            self.answer(&mut session.node, contract)?;
        }
        Ok(Some(self.state.clone()))
    }
}
