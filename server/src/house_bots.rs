//! The house's bots. They risk no stake: they sit at casual tables, and fill the ranked battle.

use super::{
    attestor::Attestor,
    bookings::{Booking, Bookings, MAX_GAMES},
    index::Index,
    keys::Keys,
    roll_call::RollCall,
    treasury::low_water,
};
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
    threads,
};
use inkade_table::Table;
use inkade_traits::{AccountId, Timestamp};
use std::{
    sync::{mpsc::Receiver, Arc},
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

/// The most tables that wait for bots.
pub const MAX_REQUESTS: usize = 200;
/// How long a table waits after no bot could take a seat at it.
const RETRY_AFTER: Duration = Duration::from_secs(3);

/// A table that may want a bot.
struct Offer {
    kind: Kind,
    game_ref: GameRef,
    /// As it was last read, unless it has changed since.
    view: Option<GameView>,
    /// Whether one of its players has asked for it to be filled.
    is_asked: bool,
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
    attestor: Arc<Attestor>,
    bookings: Arc<Bookings>,
}

/// Seats the first of some bots that has the money. What a bot has left is for the games that it has begun.
fn join(
    node: &mut Node,
    common: &Common,
    bots: &[Player],
    kind: Kind,
    game_ref: GameRef,
    attestor: Option<&Attestor>,
) -> Result<()> {
    let least = low_water(&node.prices()?);
    let Some(bot) =
        bots.iter().find(|bot| node.balance(bot.wallet).is_ok_and(|held| held >= least))
    else {
        return Ok(());
    };
    if common.admits(node, bot, kind, game_ref)? {
        let fighter =
            attestor.map_or(Ok(Fighter::Free(0)), |it| it.fighter(game_ref, bot.wallet))?;
        let seating = common.seating(node, bot, kind, game_ref, 0, fighter)?;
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
        attestor: Arc<Attestor>,
        bookings: Arc<Bookings>,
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
            attestor,
            bookings,
        })
    }

    fn consider(&mut self, kind: Kind, game_ref: GameRef, is_asked: bool) {
        let wake = Instant::now();
        match self.offers.iter_mut().find(|offer| offer.game_ref == game_ref) {
            Some(offer) => {
                (offer.view, offer.is_asked, offer.wake) = (None, offer.is_asked | is_asked, wake)
            }
            None => self.offers.push(Offer {
                kind,
                game_ref,
                view: None,
                is_asked,
                wake,
                joining: None,
            }),
        }
    }

    /// The bots that a table wants. One that has a bot already was asked for, if before a restart.
    fn wanted(&self, table: &Table, is_asked: bool) -> Vec<&Player> {
        let is_filling =
            table.invited.is_empty() && (is_asked || table.ranked || self.crew.sits_at(table));
        let is_fit = table.min_stake == 0 && !self.bookings.guests(table).is_empty();
        let is_wanted = |bot: &&Player| {
            is_fit
                && bot.seat(table).is_none()
                && (is_filling || table.invited.contains(&bot.wallet))
        };
        self.crew.members.iter().map(|bot| &bot.player).filter(is_wanted).collect()
    }

    /// The guests at each table that has a bot, or to which one is on its way.
    fn parties(&self) -> Vec<(GameRef, Vec<AccountId>)> {
        let joining = self.offers.iter().filter(|offer| !self.crew.has(offer.game_ref));
        let joining = joining.filter_map(|it| Some((it.game_ref, it.joining.as_ref()?.1.clone())));
        let games = self.crew.games.iter().filter(|game| game.table.end().is_none());
        let seated = games.map(|game| (game.game_ref, self.bookings.guests(&game.table)));
        // A lobby that its guests have left keeps nobody out.
        seated.chain(joining).filter(|(_, guests)| !guests.is_empty()).collect()
    }

    /// Hears how the bots that were on their way have fared.
    fn collect(&mut self) -> Result<()> {
        for offer in &mut self.offers {
            let Some((thread, _)) = offer.joining.take_if(|(thread, _)| thread.is_finished())
            else {
                continue;
            };
            offer.view = None;
            let Err(error) = threads::outcome(thread.join()) else {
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
    fn read_offers(&mut self, node: &mut Node, now: Timestamp) -> Result<()> {
        let is_unread = |offer: &&mut Offer| offer.view.is_none() && offer.joining.is_none();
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
            let is_ours = self.attestor.is_usual(&view)
                && self.attestor.attests(node, offer.game_ref.contract)?;
            if is_ours {
                self.bookings.muster(offer.game_ref, view.table(), now);
            }
            let is_fit = is_ours || !view.table().ranked && !Booking::is_too_long(&view);
            offer.view = is_fit.then_some(view);
        }
        let (mut offers, mut places) = (std::mem::take(&mut self.offers), 0..MAX_REQUESTS);
        offers.retain(|Offer { view, is_asked, joining, .. }| {
            let table = view.as_ref().map(|view| view.table()).filter(|table| table.is_open(now));
            let wanting = table.filter(|table| !self.wanted(table, *is_asked).is_empty());
            joining.is_some() || wanting.is_some_and(|it| it.ranked || places.next().is_some())
        });
        self.offers = offers;
        Ok(())
    }

    /// Sends a bot to each table that wants one and has room. One that must wait costs no request.
    fn take_seats(&mut self, node: &Node, now: Timestamp) -> Result<()> {
        for place in 0..self.offers.len() {
            let Offer { kind, game_ref, view: Some(ref view), is_asked, wake, joining: None } =
                self.offers[place]
            else {
                continue;
            };
            let (table, booking) = (view.table(), self.bookings.booking_of(game_ref, view));
            let is_due = wake <= Instant::now()
                && match table.ranked {
                    true => self.bookings.is_mustered(game_ref, table, now),
                    false => self.bookings.admit(&booking, now)?,
                };
            if !is_due {
                continue;
            }
            let bots = Vec::from_iter(self.wanted(table, is_asked).into_iter().cloned());
            let (mut node, common) = (node.clone(), self.crew.common.clone());
            let attestor = table.ranked.then(|| self.attestor.clone());
            let thread = thread::spawn(move || {
                join(&mut node, &common, &bots, kind, game_ref, attestor.as_deref())
            });
            let offer = &mut self.offers[place];
            (offer.joining, offer.wake) =
                (Some((thread, booking.guests)), Instant::now() + RETRY_AFTER);
        }
        Ok(())
    }
}

impl Duty for HouseBots {
    fn begin(&mut self, Session { node, .. }: &mut Session) -> Result<()> {
        self.scout = Scout::new(node, self.manager)?;
        self.scout.contracts.retain(|(kind, _)| !kind.describe().is_solo);
        self.offers.iter_mut().for_each(|offer| offer.view = None);
        self.roll_call.begin(node)?;
        self.crew.resume(node)
    }

    fn round(&mut self, Session { node, .. }: &mut Session) -> Result<Option<State>> {
        let touched = self.scout.touched(node)?;
        self.crew.play(node, &touched)?;
        for (kind, game_ref, table) in self.roll_call.poll(node, &self.scout.contracts)? {
            let may_want_one = !table.ranked || kind == Kind::Gangwars;
            if table.require_lobby().is_ok() && may_want_one && !kind.describe().is_solo {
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
        let now = node.now()?;
        self.read_offers(node, now)?;
        self.bookings.note_parties(self.parties());
        // Until then the number of their games is not known.
        if self.roll_call.is_answered() {
            self.take_seats(node, now)?;
        }
        Ok(Some(match self.parties().len() >= MAX_GAMES {
            true => State::Warning(format!("they have {MAX_GAMES} games, and take no more")),
            false => State::On,
        }))
    }
}
