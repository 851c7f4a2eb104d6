//! The house's bots. They sit only at casual tables, so they risk no stake and give no points.

use super::{index::Index, keys::Keys, roll_call::RollCall, shares::Shares, treasury::low_water};
use anyhow::Result;
use inkade_core::{
    due::GameRef,
    engine::seating::Fighter,
    error::ChainError,
    games::{GameView, Kind},
};
use inkade_native::{
    bots::{Common, Crew, Member, Mind},
    chain::{block_on, Chain, Host, Node},
    duty::{Duty, State},
    games::ReadGame,
    live::LiveSetup,
    player::Player,
    scout::Scout,
    secrets::random,
    session::Session,
};
use inkade_table::{duel::Clock, Table};
use inkade_traits::AccountId;
use std::{
    sync::{mpsc::Receiver, Arc},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

/// The most tables that wait for bots.
pub const MAX_REQUESTS: usize = 200;
/// The most unfinished games with bots: of one wallet, and in all.
const MAX_GAMES_OF_ONE: usize = 5;
const MAX_GAMES: usize = 200;
/// How long a table waits after no bot could take a seat at it.
const RETRY_AFTER: Duration = Duration::from_secs(3);

/// Whether a duel could hold one of the bots' places for more than days.
fn is_too_long(clock: Clock) -> bool {
    clock.base_seconds > 86_400 || clock.increment_seconds > 3_600
}

/// A table that may want a bot.
struct Offer {
    kind: Kind,
    game_ref: GameRef,
    /// As it was last read, unless it has changed since.
    table: Option<Table>,
    /// Whether one of its players has asked for it to be filled.
    is_asked: bool,
    /// Whether its game could hold a place for hours.
    is_slow: bool,
    wake: Instant,
    /// A bot on its way to it, and the players whom that counts against.
    joining: Option<(JoinHandle<Result<()>>, Vec<AccountId>)>,
}

pub struct HouseBots {
    manager: AccountId,
    crew: Crew,
    scout: Scout,
    roll_call: RollCall,
    asked: Receiver<(Kind, GameRef)>,
    offers: Vec<Offer>,
    shares: Shares,
}

/// Seats the first of some bots that has the money. What a bot has left is for the games that it has begun.
fn join(
    node: &mut Node,
    common: &Common,
    bots: &[Player],
    kind: Kind,
    game_ref: GameRef,
) -> Result<()> {
    let least = low_water(&node.prices()?);
    let Some(bot) =
        bots.iter().find(|bot| node.balance(bot.wallet).is_ok_and(|held| held >= least))
    else {
        return Ok(());
    };
    if common.admits(node, bot, kind, game_ref)? {
        let seating = common.seating(node, bot, kind, game_ref, 0, Fighter::Free(0))?;
        let call = block_on(seating.task(&Host::new(node), bot, &mut random))?.call;
        call.check(node.submit_each(&[(&bot.prover()?, &call.raw)])?.remove(0)?)?;
    }
    Ok(())
}

impl HouseBots {
    pub fn new(
        keys: &Keys,
        manager: AccountId,
        asked: Receiver<(Kind, GameRef)>,
        post: LiveSetup,
        index: Arc<Index>,
        shares: Shares,
    ) -> Result<Self> {
        let mut rng = fastrand::Rng::with_seed(u64::from_le_bytes(random()?));
        let member = |(level, key): &(_, _)| Member {
            player: Player::of_wallet(key, manager),
            mind: Mind { level: *level, engine: None, rng: rng.fork() },
        };
        let crew = Crew::new(keys.bots.iter().map(member).collect(), false, post);
        Ok(Self {
            manager,
            crew,
            scout: Scout::default(),
            roll_call: RollCall::new(index),
            asked,
            offers: Vec::new(),
            shares,
        })
    }

    fn consider(&mut self, kind: Kind, game_ref: GameRef, is_asked: bool) {
        let wake = Instant::now();
        match self.offers.iter_mut().find(|offer| offer.game_ref == game_ref) {
            Some(offer) => {
                (offer.table, offer.is_asked, offer.wake) = (None, offer.is_asked | is_asked, wake)
            }
            None => self.offers.push(Offer {
                kind,
                game_ref,
                table: None,
                is_asked,
                is_slow: false,
                wake,
                joining: None,
            }),
        }
    }

    fn guests(&self, table: &Table) -> Vec<AccountId> {
        let is_bot =
            |wallet: &AccountId| self.crew.members.iter().any(|bot| bot.player.wallet == *wallet);
        table.seats.iter().map(|seat| seat.player.wallet).filter(|wallet| !is_bot(wallet)).collect()
    }

    /// The bots that a table wants. One that has a bot already was asked for, if before a restart.
    fn wanted(&self, table: &Table, is_asked: bool) -> Vec<&Player> {
        let is_filling = table.invited.is_empty() && (is_asked || self.crew.sits_at(table));
        let is_casual = !table.ranked && table.min_stake == 0 && !self.guests(table).is_empty();
        let bots = self.crew.members.iter().map(|bot| &bot.player);
        bots.filter(|bot| {
            is_casual
                && bot.seat(table).is_none()
                && (is_filling || table.invited.contains(&bot.wallet))
        })
        .collect()
    }

    /// The guests at each table that has a bot, or to which one is on its way.
    fn parties(&self) -> Vec<Vec<AccountId>> {
        let joining = self.offers.iter().filter(|offer| !self.crew.has(offer.game_ref));
        let joining = joining.filter_map(|offer| Some(offer.joining.as_ref()?.1.clone()));
        let seated = self.crew.games.iter().map(|game| self.guests(&game.table));
        // A lobby that its guests have left keeps nobody out.
        seated.chain(joining).filter(|guests| !guests.is_empty()).collect()
    }

    /// Hears how the bots that were on their way have fared.
    fn collect(&mut self) -> Result<()> {
        for offer in &mut self.offers {
            let Some((thread, _)) = offer.joining.take_if(|(thread, _)| thread.is_finished())
            else {
                continue;
            };
            offer.table = None;
            let Err(error) = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            else {
                continue;
            };
            match error.downcast_ref() {
                Some(cause) if ChainError::is_connection(cause) => return Err(error),
                // Someone else has just taken the last seat.
                Some(ChainError::Refused { .. }) => {}
                _ => tracing::warn!("bots: a seat was not taken: {error:#}"),
            }
        }
        Ok(())
    }

    /// Reads the tables that have changed, all at once, and forgets those that want no bot.
    fn read_offers(&mut self, node: &mut Node) -> Result<()> {
        let is_unread = |offer: &&mut Offer| offer.table.is_none() && offer.joining.is_none();
        let mut unread = Vec::from_iter(self.offers.iter_mut().filter(is_unread));
        let games = Vec::from_iter(unread.iter().map(|offer| (offer.kind, offer.game_ref)));
        for (offer, view) in
            unread.iter_mut().zip(node.each(&games, |node, it| it.0.view(node, it.1)))
        {
            let view = match view {
                Err(error) if error.is_connection() => return Err(error.into()),
                // A fork has undone it.
                Err(_) => continue,
                Ok(view) => view,
            };
            self.crew.engage(offer.kind, offer.game_ref, view.table().clone());
            let is_unfit =
                matches!(&view, GameView::Duel(duel) if is_too_long(duel.progress.clock));
            offer.is_slow =
                matches!(&view, GameView::Duel(duel) if duel.progress.clock.base_seconds > 3_600);
            offer.table = (!is_unfit).then(|| view.table().clone());
        }
        let (now, mut offers) = (node.now()?, std::mem::take(&mut self.offers));
        let mut places = 0..MAX_REQUESTS;
        offers.retain(|Offer { table, is_asked, joining, .. }| {
            let wants_one =
                |table: &Table| table.is_open(now) && !self.wanted(table, *is_asked).is_empty();
            joining.is_some() || table.as_ref().is_some_and(wants_one) && places.next().is_some()
        });
        self.offers = offers;
        Ok(())
    }

    /// Sends a bot to each table that wants one and has room. One that must wait costs no request.
    fn take_seats(&mut self, node: &mut Node) -> Result<()> {
        let mut parties = self.parties();
        for place in 0..self.offers.len() {
            let Offer {
                kind,
                game_ref,
                table: Some(ref table),
                is_asked,
                is_slow,
                wake,
                joining: None,
            } = self.offers[place]
            else {
                continue;
            };
            let (guests, is_begun) = (self.guests(table), self.crew.has(game_ref));
            let games_of = |guest| parties.iter().filter(|party| party.contains(guest)).count();
            let has_room = parties.len() < if is_slow { MAX_GAMES / 2 } else { MAX_GAMES }
                && guests.iter().all(|guest| games_of(guest) < MAX_GAMES_OF_ONE);
            if wake > Instant::now() || !is_begun && !has_room {
                continue;
            }
            if !is_begun && !self.shares.admit(&guests, game_ref, node.now()?)? {
                self.offers[place].wake = Instant::now() + RETRY_AFTER;
                continue;
            }
            parties.extend((!is_begun).then(|| guests.clone()));
            let bots = Vec::from_iter(self.wanted(table, is_asked).into_iter().cloned());
            let (mut node, common) = (node.clone(), self.crew.common.clone());
            let thread = thread::spawn(move || join(&mut node, &common, &bots, kind, game_ref));
            let offer = &mut self.offers[place];
            (offer.joining, offer.wake) = (Some((thread, guests)), Instant::now() + RETRY_AFTER);
        }
        Ok(())
    }
}

impl Duty for HouseBots {
    fn begin(&mut self, Session { node, .. }: &mut Session) -> Result<()> {
        self.scout = Scout::new(node, self.manager)?;
        self.scout.contracts.retain(|(kind, _)| !kind.describe().is_solo);
        self.offers.iter_mut().for_each(|offer| offer.table = None);
        self.roll_call.begin(node)?;
        self.crew.resume(node)
    }

    fn round(&mut self, Session { node, .. }: &mut Session) -> Result<Option<State>> {
        let touched = self.scout.touched(node)?;
        self.crew.play(node, &touched)?;
        for (kind, game_ref, table) in self.roll_call.poll(node, &self.scout.contracts)? {
            if table.require_lobby().is_ok() && !table.ranked && !kind.describe().is_solo {
                self.consider(kind, game_ref, false);
            }
            self.crew.engage(kind, game_ref, table);
        }
        for &(kind, game_ref) in &touched {
            // A game under way has no seat to take.
            let mut games = self.crew.games.iter();
            if games.all(|game| game.game_ref != game_ref || game.table.require_lobby().is_ok()) {
                self.consider(kind, game_ref, false);
            }
        }
        while let Ok((kind, game_ref)) = self.asked.try_recv() {
            self.consider(kind, game_ref, true);
        }
        self.collect()?;
        self.read_offers(node)?;
        // Until then the number of their games is not known.
        if self.roll_call.is_answered() {
            self.take_seats(node)?;
        }
        Ok(Some(match self.parties().len() >= MAX_GAMES {
            true => State::Warning(format!("they have {MAX_GAMES} games, and take no more")),
            false => State::On,
        }))
    }
}
