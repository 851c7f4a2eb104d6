//! Where the arcade plays, and for whom: the embedded chain with its bots, or a node.

use crate::{
    chain::{events_of, Address, Chain, Client, Emitted, Outcome, Token},
    contracts::list_games,
    games::Kind,
    local::{Local, NAMES},
    player::Player,
    secrets::random,
    session::Session,
};
use anyhow::{Context, Result};
use inkade_core::{
    call::AnyCall,
    due::{Errand, Spot},
};
use inkade_table::{events::Joined, Table};
use inkade_traits::{AccountId, Balance, GameId, Timestamp};
use std::time::Duration;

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

pub struct Venue {
    place: Place,
    contracts: Vec<AccountId>,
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
}

impl Venue {
    pub fn embedded(seed: u64) -> Result<Self> {
        let local = Box::new(Local::new()?);
        let contracts =
            Kind::ALL.iter().map(|kind| local.suite.game(*kind)).collect::<Result<_>>()?;
        let registry = local.suite.registry()?;
        let players = local.players.clone();
        Self::new(Place::Embedded { local, sent: 0 }, contracts, registry, players, seed)
    }

    pub fn on_node(mut session: Session) -> Result<Self> {
        let contracts = Kind::ALL.iter().map(|kind| session.game(*kind)).collect::<Result<_>>()?;
        let hub = session.manager()?;
        let registry = session.registry()?;
        let players =
            Vec::from_iter(session.wallet().is_ok().then(|| session.player(hub)).transpose()?);
        Self::new(
            Place::Node(Box::new(session)),
            contracts,
            registry,
            players,
            u64::from_le_bytes(random()?),
        )
    }

    fn new(
        place: Place,
        contracts: Vec<AccountId>,
        registry: AccountId,
        players: Vec<Player>,
        seed: u64,
    ) -> Result<Self> {
        let token = Token::default();
        let rng = fastrand::Rng::with_seed(seed);
        let mut venue = Self {
            place,
            contracts,
            registry,
            token,
            players,
            rng,
            now: 0,
            balance: 0,
            last_cost: String::new(),
        };
        venue.token = venue.chain().token();
        venue.version()?;
        Ok(venue)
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

    pub fn is_embedded(&self) -> bool {
        matches!(self.place, Place::Embedded { .. })
    }

    pub fn contract(&self, kind: Kind) -> AccountId {
        self.contracts[kind as usize]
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
            Place::Node(session) => session.node.best_block()?.into(),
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
        match self.index_of(wallet).filter(|_| self.is_embedded()) {
            Some(index) => NAMES[index].into(),
            None => format!("{}…{}", &address[..5], &address[address.len() - 3..]),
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
    pub fn running(&mut self, kind: Kind) -> Result<Option<GameId>> {
        let (Ok(user), contract) = (self.user(), self.contract(kind)) else { return Ok(None) };
        let games = list_games(self.chain(), contract, Some(user.wallet), 50)?;
        Ok(games
            .iter()
            .find(|game| game.table.end().is_none() && user.seat(&game.table).is_some())
            .map(|game| game.id))
    }

    /// Bytes for a salt.
    pub fn fresh(&mut self) -> Result<[u8; 16]> {
        let is_embedded = self.is_embedded();
        fresh(&mut self.rng, is_embedded)
    }

    /// Sends a call for a player: for its seat at a table, or with none as anyone may.
    pub fn send(
        &mut self,
        who: usize,
        table: Option<&Table>,
        call: &AnyCall,
    ) -> Result<Vec<Emitted>> {
        let player = self.players[who].clone();
        let signer = match table {
            Some(table) => player.signer_at(self.chain(), table),
            None => player.any_signer(self.chain()),
        }?;
        let outcome = self.chain().send_any(&signer, call)?;
        Ok(self.count(who, outcome))
    }

    /// Sends what is due from a player.
    pub fn run(&mut self, who: usize, spot: Spot, table: &Table, errand: Errand) -> Result<()> {
        let is_embedded = self.is_embedded();
        let mut fresh = || fresh(&mut self.rng, is_embedded);
        let outcome = self.players[who].run(self.place.chain(), spot, table, errand, &mut fresh)?;
        self.count(who, outcome);
        Ok(())
    }

    /// Notes that the chain has changed, and what that cost a person.
    fn count(&mut self, who: usize, outcome: Outcome) -> Vec<Emitted> {
        self.house();
        if who < HUMANS {
            self.last_cost = self.cost(&outcome);
        }
        outcome.events
    }

    /// Sends a call that takes a seat, and tells the game. On a node, `what` names the
    /// attempt, so that trying it again after a lost connection stakes nothing twice.
    pub fn sit(
        &mut self,
        who: usize,
        kind: Kind,
        what: &str,
        stake: Balance,
        call: AnyCall,
    ) -> Result<GameId> {
        let call = call.paying(stake);
        let player = self.players[who].clone();
        let contract = self.contract(kind);
        let events = match &mut self.place {
            Place::Embedded { local, .. } => {
                let signer = player.signer_to_sit(&mut local.chain, stake)?;
                local.chain.send_any(&signer, &call)?.events
            }
            Place::Node(session) => {
                let subject = format!("{} {what} for {stake}", Address(contract));
                let events = session
                    .once(&subject, what, |node| Ok((player.signer_to_sit(node, stake)?, call)))?;
                session.finish()?;
                events
            }
        };
        self.house();
        let id = events_of::<Joined>(&events, contract).first().context("no seat was taken")?.id;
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
