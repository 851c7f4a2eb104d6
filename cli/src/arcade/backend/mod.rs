//! Where the arcade plays, and for whom: the embedded chain with its bots, or a node.

mod sending;
mod words;

use crate::local::Local;
use anyhow::{Context, Result};
use inkade_core::{
    due::GameRef,
    finality::Unsettled,
    games::{duel::Level, Kind},
    token::Token,
};
use inkade_native::{
    chain::Chain,
    contracts::list_games,
    editions::{Edition, Editions},
    games::ReadGame,
    live::LiveSetup,
    player::Player,
    secrets::random,
    session::Session,
    site::Site,
};
use inkade_table::Table;
use inkade_traits::{AccountId, Balance, GameId, Timestamp};
use rank_registry::events::Awarded;
use std::{path::PathBuf, time::Duration};

/// How many of the embedded chain's players are for people. The rest are bots.
pub const HUMANS: usize = 4;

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
    pub fn live_setup(&self) -> Result<Option<LiveSetup>> {
        match &self.place {
            Place::Node(session) => LiveSetup::of(session).map(Some),
            Place::Embedded { .. } => Ok(None),
        }
    }

    pub fn is_embedded(&self) -> bool {
        matches!(self.place, Place::Embedded { .. })
    }

    /// Finds the contracts, which an upgrade of the deployment changes.
    pub fn read_editions(&mut self) -> Result<()> {
        self.editions = Editions::read_all(self.place.chain(), self.manager)?;
        Ok(())
    }

    pub fn editions(&self, kind: Kind) -> Editions {
        self.editions[kind as usize].clone()
    }

    /// Refuses a kind that the suite does not have.
    pub fn offered(&self, kind: Kind) -> Result<Kind> {
        self.editions[kind as usize].current().map(|_| kind)
    }

    /// The contract for new games of a kind that the suite has.
    pub fn contract(&self, kind: Kind) -> AccountId {
        self.editions[kind as usize].all[0].contract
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
        Ok(self
            .session()
            .map_or(Ok(None), |session| kind.unsettled(&mut session.node, game_ref))?)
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
        let version = match &self.place {
            Place::Embedded { sent, .. } => *sent,
            Place::Node(session) => {
                u64::from(session.node.best_block()?) << 32 | u64::from(session.node.final_block()?)
            }
        };
        // These come second, so that a block which arrives meanwhile makes the next number differ.
        self.now = self.chain().now()?;
        if let Some(user) = self.players.first().cloned() {
            self.balance = user.funds(self.chain())?;
        }
        Ok(version)
    }

    pub fn reconnect(&mut self) {
        if let Place::Node(session) = &mut self.place {
            session.reconnect();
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

    /// What there is to tell of earlier runs and damaged files.
    pub fn news(&mut self) -> Vec<String> {
        match &mut self.place {
            Place::Node(session) => session.news.replace(Vec::new()).unwrap_or_default(),
            Place::Embedded { .. } => Vec::new(),
        }
    }
}
