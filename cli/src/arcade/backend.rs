//! Where the arcade plays, and for whom: the embedded chain with its bots, or a node.

use inkade_core::{call::{events_of, Outcome, AnyCall}, address::Address, token::Token, games::duel::Level, notation::excerpt, due::{DueCall, GameRef}, finality::Unsettled, once::{effect, game_of, released, Subject, Verb, Request}};
use inkade_native::{chain::{Chain, Client, Signer}, contracts::list_games, editions::{Edition, Editions}, games::Kind, live::LiveSetup, player::Player, secrets::random, session::{Done, Session, NO_KEY}, site::Site};
use crate::local::{Local, NAMES};
use anyhow::{Context, Result};
use inkade_table::Table;
use inkade_traits::{AccountId, Balance, GameId, Timestamp};
use rank_registry::events::Awarded;
use std::{path::PathBuf, time::Duration};

/// How many of the embedded chain's players are for people. The rest are bots.
pub const HUMANS: usize = 4;

/// What Aleph Zero charges for a picosecond of `ref_time`, in tokens.
const TOKENS_PER_PICOSECOND: f64 = 1e-13;

enum Place {
    Embedded { local: Box<Local>, sent: u64 },
    Node(Box<Session>),
}

impl Place {
    fn chain(&mut self) -> &mut dyn Chain {
        match self {
            Self::Embedded { local, .. } => &mut local.chain,
            Self::Node(session) => &mut session.node,
        }
    }
}

/// Bytes for a salt or a cut. Only with play money do they follow from the seed.
fn fresh(rng: &mut fastrand::Rng, is_play_money: bool) -> Result<[u8; 16]> {
    if is_play_money {
        Ok(rng.u128(..).to_le_bytes())
    } else {
        random()
    }
}

/// A seat to take.
#[derive(Clone, Copy)]
pub struct Seat {
    pub kind: Kind,
    /// The game, or `None` for a new one.
    pub id: Option<GameId>,
    pub stake: Balance,
}

pub struct Backend {
    place: Place,
    manager: AccountId,
    /// For each kind.
    editions: Vec<Editions>,
    pub registry: AccountId,
    pub token: Token,
    /// Those whose keys are here, the user first. Someone who only watches has none.
    pub players: Vec<Player>,
    /// For bots, and on the embedded chain for secrets too.
    pub rng: fastrand::Rng,
    pub now: Timestamp,
    balance: Balance,
    /// What the latest transaction of a person's cost, in words.
    pub last_cost: String,
    /// The awards that the latest report brought.
    pub awards: Vec<Awarded>,
    /// How well the embedded chain's bots play.
    pub level: Level,
    /// Where records are saved.
    pub folder: PathBuf,
}

impl Backend {
    pub fn embedded(seed: u64) -> Result<Self> {
        let local = Box::new(Local::new()?);
        let manager = local.suite.manager()?;
        let registry = local.suite.registry()?;
        let players = local.players.clone();
        Self::new(Place::Embedded { local, sent: 0 }, manager, registry, players, seed)
    }

    pub fn on_node(mut session: Session) -> Result<Self> {
        session.news = Some(Vec::new());
        let manager = session.manager()?;
        let registry = session.registry()?;
        let players =
            Vec::from_iter(session.wallet().is_ok().then(|| session.player(manager)).transpose()?);
        Self::new(
            Place::Node(Box::new(session)),
            manager,
            registry,
            players,
            u64::from_le_bytes(random()?),
        )
    }

    fn new(
        place: Place,
        manager: AccountId,
        registry: AccountId,
        players: Vec<Player>,
        seed: u64,
    ) -> Result<Self> {
        let token = Token::default();
        let rng = fastrand::Rng::with_seed(seed);
        let mut backend = Self {
            place,
            manager,
            editions: Vec::new(),
            registry,
            token,
            players,
            rng,
            now: 0,
            balance: 0,
            last_cost: String::new(),
            awards: Vec::new(),
            level: Level::Casual,
            folder: PathBuf::new(),
        };
        backend.token = backend.chain().token();
        backend.read_editions()?;
        backend.version()?;
        Ok(backend)
    }

    pub fn chain(&mut self) -> &mut dyn Chain {
        self.place.chain()
    }

    /// The embedded chain's owner, dealer and attestor. Using them counts as a change.
    pub fn house(&mut self) -> Option<(&mut Local, &mut fastrand::Rng)> {
        let Place::Embedded { local, sent } = &mut self.place else { return None };
        *sent += 1;
        Some((local, &mut self.rng))
    }

    /// The connection, on a node.
    pub fn session(&mut self) -> Option<&mut Session> {
        match &mut self.place {
            Place::Node(session) => Some(session),
            Place::Embedded { .. } => None,
        }
    }

    pub fn site(&self) -> Option<Site> {
        match &self.place {
            Place::Node(session) => session.site.clone(),
            Place::Embedded { .. } => None,
        }
    }

    /// Where live games are kept and relayed, on a node.
    pub fn post(&self) -> Result<Option<LiveSetup>> {
        match &self.place {
            Place::Node(session) => LiveSetup::of(session).map(Some),
            Place::Embedded { .. } => Ok(None),
        }
    }

    /// Sends, with the user's own key, a call that does no harm when sent twice.
    pub fn send_as_wallet(&mut self, call: &AnyCall) -> Result<()> {
        let key = self.user()?.key.context(NO_KEY)?;
        let outcome = self.chain().send_any(&key, call)?;
        self.count(0, Some(outcome));
        Ok(())
    }

    pub fn is_embedded(&self) -> bool {
        matches!(self.place, Place::Embedded { .. })
    }

    /// Finds the contracts, which an upgrade of the deployment changes.
    pub fn read_editions(&mut self) -> Result<()> {
        let all = Editions::read_all(self.place.chain(), self.manager)?;
        all.iter().try_for_each(|editions| editions.current().map(drop))?;
        self.editions = all;
        Ok(())
    }

    pub fn editions(&self, kind: Kind) -> Editions {
        self.editions[kind as usize].clone()
    }

    /// The contract for new games of a kind.
    pub fn contract(&self, kind: Kind) -> AccountId {
        self.editions[kind as usize].all[0].contract
    }

    /// What a game is called, such as `chess #1`, or in a retired contract `chess #1 (old)`.
    pub fn label(&self, kind: Kind, GameRef { contract, id }: GameRef) -> String {
        format!("{kind} #{id}{}", if contract == self.contract(kind) { "" } else { " (old)" })
    }

    /// The game that the user most likely means by an id.
    pub fn find(&mut self, kind: Kind, id: GameId) -> Result<GameRef> {
        let wallet = self.user().ok().map(|user| user.wallet);
        Ok(GameRef {
            contract: self.editions(kind).meant(self.chain(), id, wallet, true)?[0].contract,
            id,
        })
    }

    /// What a fork could still undo of a game's money.
    pub fn unsettled(&mut self, kind: Kind, game_ref: GameRef) -> Result<Option<Unsettled>> {
        Ok(self.session().map_or(Ok(None), |session| kind.unsettled(&mut session.node, game_ref))?)
    }

    /// Lets the clocks run between looks at the chain.
    pub fn advance(&mut self, elapsed: Duration) {
        self.now += elapsed.as_millis() as u64;
        if let Place::Embedded { local, .. } = &mut self.place {
            local.chain.set_time(self.now);
        }
    }

    /// A number that changes when the chain does. Asking also reads the time and the balance.
    pub fn version(&mut self) -> Result<u64> {
        self.now = self.chain().now()?;
        if let Some(user) = self.players.first().cloned() {
            self.balance = user.funds(self.chain())?;
        }
        Ok(match &self.place {
            Place::Embedded { sent, .. } => *sent,
            Place::Node(session) => {
                u64::from(session.node.best_block()?) << 32 | u64::from(session.node.final_block()?)
            }
        })
    }

    pub fn reconnect(&mut self) {
        if let Place::Node(session) = &mut self.place {
            session.reconnect();
        }
    }

    /// Who the user is and has how much, for the top row.
    pub fn banner(&self) -> String {
        let place = if self.is_embedded() { "play money" } else { "on a node" };
        match self.players.first() {
            Some(user) => {
                format!("{} · {} · {place}", self.name(user.wallet), self.amount(self.balance))
            }
            None => format!("watching {place}"),
        }
    }

    /// An amount, rounded down to hundredths if it is more than a token.
    pub fn amount(&self, amount: Balance) -> String {
        let step = if amount > self.token.one() { (self.token.one() / 100).max(1) } else { 1 };
        self.token.show(amount / step * step)
    }

    pub fn name(&self, wallet: AccountId) -> String {
        let address = Address(wallet).to_string();
        let bots = self.site().map_or(Vec::new(), |site| site.about.bots);
        let bot = bots.iter().find(|bot| bot.wallet.0 == wallet);
        match (self.index_of(wallet).filter(|_| self.is_embedded()), bot) {
            (Some(index), _) => NAMES[index].into(),
            (_, Some(bot)) => format!("{} bot", excerpt(&bot.level)),
            _ => format!("{}…{}", &address[..5], &address[address.len() - 3..]),
        }
    }

    /// Which of [`players`](Self::players) a wallet is.
    pub fn index_of(&self, wallet: AccountId) -> Option<usize> {
        self.players.iter().position(|player| player.wallet == wallet)
    }

    /// Which of them holds a seat.
    pub fn holder(&self, table: &Table, seat: u8) -> Option<usize> {
        self.index_of(table.seats.get(usize::from(seat))?.player.wallet)
    }

    /// The seats that people at this keyboard hold, and which player each is.
    pub fn humans(&self, table: &Table) -> Vec<(u8, usize)> {
        let held =
            (0..table.seats.len() as u8).filter_map(|seat| Some((seat, self.holder(table, seat)?)));
        held.filter(|(_, who)| *who < HUMANS).collect()
    }

    pub fn user(&self) -> Result<Player> {
        self.players.first().cloned().context("to play, start with --suri, --key-file or --wallet")
    }

    /// The user's newest game of a kind that has not ended.
    pub fn running(&mut self, kind: Kind) -> Result<Option<GameRef>> {
        let Ok(user) = self.user() else { return Ok(None) };
        for Edition { contract, .. } in self.editions(kind).all {
            let games = list_games(self.chain(), contract, Some(user.wallet), 50)?;
            let is_running = |table: &Table| table.end().is_none() && user.seat(table).is_some();
            if let Some(game) = games.iter().find(|game| is_running(&game.table)) {
                return Ok(Some(GameRef { contract, id: game.id }));
            }
        }
        Ok(None)
    }

    /// Bytes for a salt.
    pub fn fresh(&mut self) -> Result<[u8; 16]> {
        let is_embedded = self.is_embedded();
        fresh(&mut self.rng, is_embedded)
    }

    /// Sends what a player has decided to do in a game: for its seat, or with none as anyone may.
    pub fn act(&mut self, who: usize, game_ref: GameRef, table: &Table, call: &AnyCall) -> Result<()> {
        let player = self.players[who].clone();
        let kind = self.kind_at(game_ref.contract)?;
        let effect = |_: &[u8]| Some(effect(&call.raw));
        let request =
            Request { seen: Some(table.last_block), ..Request::act(kind, game_ref, "an action", &effect) };
        let signer = |chain: &mut dyn Chain| match player.seat(table) {
            Some(_) => player.signer_at(chain, table),
            None => player.any_signer(chain),
        };
        let Done { cost, .. } = self.once(kind, request, call, &signer)?;
        self.count(who, cost);
        Ok(())
    }

    /// Opens a casual battle, which takes no seat, and tells its id.
    pub fn open_battle(&mut self, who: usize, call: &AnyCall) -> Result<GameId> {
        let player = self.players[who].clone();
        let effect = |_: &[u8]| Some(effect(&call.raw));
        let subject = Subject::new(self.contract(Kind::Gangwars), Verb::Create);
        let request = Request::new(subject, "a new battle".into(), &effect);
        let Done { game, cost } =
            self.once(Kind::Gangwars, request, call, &|chain| player.any_signer(chain))?;
        self.count(who, cost);
        game.context("no battle was created")
    }

    /// What there is to tell of earlier runs and damaged files.
    pub fn news(&mut self) -> Vec<String> {
        match &mut self.place {
            Place::Node(session) => session.news.replace(Vec::new()).unwrap_or_default(),
            Place::Embedded { .. } => Vec::new(),
        }
    }

    fn kind_at(&self, contract: AccountId) -> Result<Kind> {
        let has_it = |editions: &&Editions| editions.all.iter().any(|it| it.contract == contract);
        Ok(self.editions.iter().find(has_it).context("no game is there")?.kind)
    }

    /// Sends a call. On a node it is noted first, so that trying again does nothing twice.
    fn once(
        &mut self,
        kind: Kind,
        request: Request,
        call: &AnyCall,
        signer: &dyn Fn(&mut dyn Chain) -> Result<Signer>,
    ) -> Result<Done> {
        match &mut self.place {
            Place::Embedded { local, .. } => {
                let signer = signer(&mut local.chain)?;
                let outcome = local.chain.send_any(&signer, call)?;
                Ok(Done {
                    game: game_of(&outcome.events, request.subject.contract.0),
                    cost: Some(outcome),
                })
            }
            Place::Node(session) => {
                let done = session
                    .once(Some(kind), request, &mut |node| Ok((signer(node)?, call.clone())))?;
                session.finish()?;
                Ok(done)
            }
        }
    }

    /// Sends what is due from a player.
    pub fn run(&mut self, who: usize, game_ref: GameRef, table: &Table, due_call: DueCall) -> Result<()> {
        let is_embedded = self.is_embedded();
        let mut fresh = || fresh(&mut self.rng, is_embedded);
        let outcome = self.players[who].run(self.place.chain(), game_ref, table, due_call, &mut fresh)?;
        let awards = events_of::<Awarded>(&outcome.events, self.registry);
        if !awards.is_empty() {
            self.awards = awards;
        }
        self.count(who, Some(outcome));
        Ok(())
    }

    /// Notes that the chain has changed, and what that cost a person.
    fn count(&mut self, who: usize, cost: Option<Outcome>) {
        self.house();
        if let Some(outcome) = cost.filter(|_| who < HUMANS) {
            self.last_cost = self.cost(&outcome);
        }
    }

    /// Sends a call that takes a seat, in a game or in a new one, and tells the game. `plain`
    /// is the call without anything that another try would draw anew.
    pub fn sit(
        &mut self,
        who: usize,
        seat: Seat,
        call: AnyCall,
        plain: &AnyCall,
    ) -> Result<GameId> {
        let Seat { kind, id, stake } = seat;
        let player = self.players[who].clone();
        let contract = self.contract(kind);
        let effect = |_: &[u8]| Some(effect(&plain.clone().paying(stake).raw));
        let words = id
            .map(released::arcade_join)
            .or((kind == Kind::Rhascau).then(|| released::ARCADE_RHASCAU.into()));
        let released_as = words.map(|words| released::with_stake(&words, stake));
        let request =
            Request { released_as, ..Request::seat(kind, contract, id, &self.token.show(stake), &effect) };
        let done = self
            .once(kind, request, &call.paying(stake), &|chain| player.signer_to_sit(chain, stake))?;
        self.count(who, done.cost);
        let id = done.game.context("no seat was taken")?;
        // The seat is taken either way. If the burner does not get it, the wallet signs.
        if let Ok(table) = kind.table(self.chain(), contract, id) {
            let _ = player.lend_new_seat(self.chain(), contract, id, &table);
        }
        Ok(id)
    }

    fn cost(&self, outcome: &Outcome) -> String {
        let fee = match outcome.fee {
            Some(fee) => self.token.show(fee),
            None => format!(
                "{:.6} {} at Aleph Zero's price",
                outcome.ref_time as f64 * TOKENS_PER_PICOSECOND,
                self.token.symbol
            ),
        };
        format!("Your last fee: {fee}, for {:.2} ms of ref_time", outcome.ref_time as f64 / 1e9)
    }
}
