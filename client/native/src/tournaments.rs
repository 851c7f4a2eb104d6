//! Tournaments on this computer: finding their contract, and taking a player to each board.

use crate::{
    chain::{block_on, Chain, Host, Node},
    contracts::{directory, list_games},
    failure::Code,
    live::LiveSetup,
    player::Player,
    scout::Trigger,
    session::Session,
};
use anyhow::{anyhow, ensure, Result};
use inkade_core::{
    address::Address,
    call::AnyCall,
    contracts::tournament,
    due::GameRef,
    engine::{
        seating::{Entrant, Seating},
        Right, Task,
    },
    error::ChainError,
    games::{order::Order, Kind},
    once::{effect, Request, Subject, Verb},
    tournament::{errand::Errand, Boards, Sheet, KIND},
};
use inkade_table::Summary;
use inkade_traits::{AccountId, Listing, Timestamp};
use std::time::{Duration, Instant};

/// How many of a contract's unfinished tournaments are looked at.
const DEPTH: usize = 200;
/// How often a player's client looks at the other boards, in case no keeper does.
const LOOK_AROUND: Duration = Duration::from_secs(20);
/// How long after a failure an errand is tried again, in milliseconds.
const RETRY_AFTER: Timestamp = 2_000;

/// A manager's contracts of tournaments: first the one for new ones, and then the others.
pub fn contracts(chain: &mut dyn Chain, manager: AccountId) -> Result<Vec<AccountId>, ChainError> {
    let mut listed = directory(chain, manager)?;
    listed.retain(|it| it.kind == KIND);
    listed.sort_by_key(|it| it.listing != Listing::Active);
    Ok(listed.into_iter().map(|it| it.contract).collect())
}

/// The contract at which tournaments are held.
pub fn contract(chain: &mut dyn Chain, manager: AccountId) -> Result<AccountId> {
    let missing = || {
        anyhow!("this suite has no tournaments; its owner adds them with `inkade deploy --upgrade`")
    };
    contracts(chain, manager)?.first().copied().ok_or_else(|| Code::Deployment.of(missing()))
}

/// The tournaments that have not ended, at each of a manager's contracts.
pub fn unfinished(chain: &mut dyn Chain, manager: AccountId) -> Result<Vec<GameRef>, ChainError> {
    let mut found = Vec::new();
    for contract in contracts(chain, manager)? {
        let listed = list_games(chain, contract, None, DEPTH)?;
        found.extend(listed.into_iter().map(|Summary { id, .. }| GameRef { contract, id }));
    }
    Ok(found)
}

/// See [`Sheet::read`].
pub fn read(chain: &mut dyn Chain, at: GameRef, boards: Boards) -> Result<Sheet, ChainError> {
    block_on(Sheet::read(&Host::new(chain), at, boards))
}

/// Refuses a tournament whose games this client could not play, or whose referee is not its site's.
pub fn check_playable(session: &mut Session, player: &Player, sheet: &Sheet) -> Result<()> {
    let terms = &sheet.event.terms;
    let Some(referee) = terms.referee else { return Ok(()) };
    ensure!(sheet.kind() != Kind::Other, "this client cannot play {} live", sheet.game);
    let live = LiveSetup::of(session)?;
    live.check(&mut session.node, player, terms.game, terms.clock)?;
    ensure!(
        live.referee(&mut session.node, terms.game)? == Some(referee),
        "this tournament's referee, {}, is not one that this site offers, and could pick the losers",
        Address(referee)
    );
    Ok(())
}

/// Enters a tournament for its fee, unless an earlier run has.
pub fn enter(session: &mut Session, player: &Player, sheet: &Sheet) -> Result<()> {
    let (GameRef { contract, id }, entry) = (sheet.at, sheet.event.terms.entry);
    let call = AnyCall::new(tournament(contract).join(id)).paying(entry);
    let what = format!("an entry for {} in tournament {id}", session.node.token().show(entry));
    let request = Request::new(Subject::new(contract, Verb::Join(id)), what, effect(&call.raw));
    session
        .stake(player, None, entry, request, &mut |_| {
            Ok(Task::new(call.clone(), Right::Sit(entry)))
        })
        .map(drop)
}

/// Does all the sending that a player's place in a tournament takes, but for the moves.
pub struct Usher {
    at: GameRef,
    player: Player,
    live: LiveSetup,
    /// The tournament's contract, and its game's once that is known.
    concerns: Vec<AccountId>,
    trigger: Trigger,
    /// When an errand is due, by the chain's clock.
    wake: Timestamp,
    looked_around: Instant,
}

impl Usher {
    pub fn new(at: GameRef, player: Player, live: LiveSetup) -> Self {
        let (concerns, trigger) = (vec![at.contract], Trigger::default());
        Self { at, player, live, concerns, trigger, wake: 0, looked_around: Instant::now() }
    }

    /// Has it read the tournament anew.
    pub fn begin(&mut self) {
        self.trigger = Trigger::default();
    }

    /// Whether the tournament that it last gave has ended, and nothing is left to send.
    pub fn is_done(&self, sheet: &Sheet) -> bool {
        sheet.event.table.end().is_some() && self.wake == Timestamp::MAX
    }

    /// Does what is due, and gives the tournament if there was cause to read it.
    pub fn round(&mut self, session: &mut Session) -> Result<Option<Sheet>> {
        let (node, wallet) = (&mut session.node, self.player.wallet);
        let (is_stirred, now) = (self.trigger.fires(node, &self.concerns)?, node.now()?);
        let looks_around = self.looked_around.elapsed() >= LOOK_AROUND;
        if !is_stirred && !looks_around && now < self.wake {
            return Ok(None);
        } else if looks_around {
            self.looked_around = Instant::now();
        }
        let sheet =
            read(node, self.at, if looks_around { Boards::All } else { Boards::Of(wallet) })?;
        self.concerns = vec![self.at.contract, sheet.event.terms.game];
        let due = block_on(sheet.errand(&Host::new(node), wallet))?;
        self.wake = due.as_ref().map_or(Timestamp::MAX, |due| due.at);
        let Some(due) = due.filter(|due| due.at <= now) else { return Ok(Some(sheet)) };
        let sent = match due.task(&sheet) {
            Some(task) => self.player.send(node, &task).map(drop),
            None => self.sit(session, &sheet, &due.errand),
        };
        if let Err(error) = sent {
            match error.downcast_ref() {
                Some(cause) if ChainError::is_connection(cause) => return Err(error),
                // Someone else was first.
                Some(ChainError::Refused { .. } | ChainError::Failed(_)) => {}
                _ => tracing::warn!("Tournament {}: {error:#}", self.at.id),
            }
            self.wake = now + RETRY_AFTER;
        }
        Ok(Some(sheet))
    }

    fn sit(&self, session: &mut Session, sheet: &Sheet, errand: &Errand) -> Result<()> {
        let (terms, node): (_, &mut Node) = (&sheet.event.terms, &mut session.node);
        let kind = sheet.kind();
        let key = |seat| {
            terms.referee.map(|it| self.live.new_key(&self.player, terms.game, seat, Some(it)))
        };
        let seating = match *errand {
            Errand::Open(side, opponent) => {
                let order = Order::any_duel(kind, side, terms.clock);
                Seating::open(terms.game, order, 0, &[opponent], key(0).transpose()?)
            }
            Errand::Join(id) => {
                let entrant = Entrant { move_key: key(1).transpose()?, ..Entrant::default() };
                let game_ref = GameRef { contract: terms.game, id };
                block_on(Seating::join(&Host::new(node), kind, game_ref, 0, entrant))?
            }
            _ => return Ok(()),
        };
        session.sit(&self.player, &seating)?;
        session.finish()
    }
}
