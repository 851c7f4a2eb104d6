//! The house: all that an operator runs, beside the node.

mod app;
pub mod dealer;
mod faucet;
mod favours;
mod host;
mod house_bots;
mod http;
mod index;
mod keeper;
mod keys;
mod ledger;
mod line;
mod page;
mod probe;
mod referee;
mod relay;
mod treasury;

use anyhow::{Context, Result};
use dealer::Dealing;
use faucet::Faucet;
use favours::Favours;
use index::{Backfill, Index, Scribe};
use inkade_core::{address::Address, site::About};
use inkade_native::{
    chain::{Chain, Signer},
    duty::{keep_up, Desk, Duty, State},
    failure::{Code, WithCode},
    games::gangwars::roster::Roster,
    live::LiveSetup,
    session::Session,
};
use inkade_traits::Balance;
use keys::Keys;
use ledger::Ledger;
use probe::Probe;
use referee::{Clerk, Lookout, Referee};
use std::{
    net::{Ipv4Addr, SocketAddr, TcpListener},
    path::Path,
    sync::{mpsc, Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};
use url::Url;

/// How to run the house.
pub struct Plan {
    pub listener: TcpListener,
    /// The node's URL, as players reach it.
    pub public_node: String,
    /// The site's own, if the operator has named it.
    pub public_url: Option<Url>,
    /// Whether a client's address is the last of `X-Forwarded-For`.
    pub is_behind_proxy: bool,
    /// The key of the owner of Gangwars.
    pub owner: Option<Signer>,
    pub roster: Roster,
    pub team_size: u8,
    pub limits: Limits,
    /// If the chain is the site's own: the key of its play money, and the node's port.
    pub playground: Option<(Signer, u16)>,
}

/// What the house may spend in a UTC day, and when it warns.
#[derive(Clone, Copy)]
pub struct Limits {
    pub keeper: Balance,
    pub bots: Balance,
    pub battles: u32,
    pub warn_below: Balance,
}

/// Each duty, and how many milliseconds it rests unless a block comes. The first four need no key.
const DUTIES: [(&str, u64); 9] = [
    ("node", 1_000),
    ("index", 1_000),
    ("history", 250),
    ("referee", 100),
    ("dealer", 100),
    ("keeper", 250),
    ("host", 1_000),
    ("bots", 100),
    ("treasury", 2_000),
];

const NO_KEY: &str = "give the house a key with --key-file; `inkade key new` makes one";

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn listen(host: &str, port: u16) -> Result<TcpListener> {
    TcpListener::bind((host, port)).with_context(|| format!("cannot listen on {host}, port {port}"))
}

/// Where this computer reaches what listens at an address.
pub fn reachable(address: SocketAddr) -> SocketAddr {
    match address.ip().is_unspecified() {
        true => (Ipv4Addr::LOCALHOST, address.port()).into(),
        false => address,
    }
}

/// What a site says of itself, but for its duties and its referee.
fn about(session: &mut Session, public_node: String) -> Result<About> {
    let keys = session.key().ok().map(Keys::new).transpose()?;
    let of_site = session.site.as_ref().map(|site| site.about.bots.clone());
    Ok(About {
        node: public_node,
        genesis: session.node.genesis(),
        manager: Address(session.manager()?),
        duties: Vec::new(),
        bots: keys.as_ref().map(Keys::house_bots).or(of_site).unwrap_or_default(),
        referee: None,
        token: Some(session.node.token()),
    })
}

/// Writes the app as static files.
pub fn export(session: &mut Session, public_node: String, folder: &Path) -> Result<()> {
    let about = about(session, public_node)?;
    let suite = index::Suite::read(&mut session.node, about.manager.0)?;
    app::export(&about, &suite.base_uri, folder)
}

/// A house whose duties are at work, and which is yet to answer requests.
pub struct Server {
    listener: TcpListener,
    front: http::Front,
    referee: Arc<Referee>,
    clerk: Clerk,
}

impl Server {
    pub fn open(mut session: Session, plan: Plan) -> Result<Self> {
        let Plan {
            listener,
            public_node,
            public_url,
            is_behind_proxy,
            owner,
            roster,
            team_size,
            limits,
            playground,
        } = plan;
        let manager = session.manager()?;
        let keys = session.key().ok().map(Keys::new).transpose()?;
        let desks = DUTIES.map(|(name, _)| Desk::new(name));
        let (home, genesis) = (session.home()?, session.node.genesis());
        let own_url: Url = format!("http://{}/", reachable(listener.local_addr()?)).parse()?;
        // A site with a chain of its own names the node to each visitor by the name that they use.
        let is_local =
            playground.is_some() || !is_behind_proxy && listener.local_addr()?.ip().is_loopback();
        let probe =
            Probe::new(public_node.parse()?, public_url.or(is_local.then(|| own_url.clone())));
        let post = LiveSetup::new(&home, Some(own_url));
        let (asker, asked) = mpsc::sync_channel(house_bots::MAX_REQUESTS);
        let file = home.join("referee").join(&genesis).join(format!("{}.redb", Address(manager)));
        let (referee, clerk) = Referee::open(file).code(Code::File)?;
        // With no key it takes no new games, and still sees through those that it has.
        let keeper = keys.as_ref().map(|keys| keys.keeper.account()).ok_or(NO_KEY);
        let mut staff = keys.as_ref().map(Keys::staff).unwrap_or_default();
        staff.extend(owner.as_ref().map(|owner| ("host", owner.account())));
        let file = home.join("index").join(&genesis).join(format!("{}.sqlite", Address(manager)));
        let index =
            Arc::new(Index::open(&file, manager, session.node.token(), staff).code(Code::File)?);
        let mut duties: Vec<Box<dyn Duty + Send>> = vec![
            Box::new(probe),
            Box::new(Scribe::new(index.clone())),
            Box::new(Backfill(index.clone())),
            Box::new(Lookout::new(referee.clone(), manager, keeper)),
        ];
        if let Some(keys) = &keys {
            let ledger = Ledger::new(&home, &genesis, keys.house.account());
            let (purse, token) = (Arc::new(Mutex::new(())), session.node.token());
            let log = Box::new(dealer::log);
            duties.extend::<[Box<dyn Duty + Send>; 5]>([
                Box::new(Dealing::new(keys.house.clone(), manager, None, purse.clone(), log)),
                Box::new(keeper::Keeper::new(keys, manager, referee.clone(), index.clone())),
                Box::new(host::Host::new(keys, owner, team_size, limits, ledger.clone())),
                Box::new(house_bots::HouseBots::new(keys, manager, asked, post, index.clone())?),
                Box::new(treasury::Treasury::new(keys, limits, ledger, purse, token)),
            ]);
        }
        desks[duties.len()..].iter().for_each(|desk| desk.set(State::Off(NO_KEY.into())));
        for ((mut duty, desk), (_, rest)) in duties.into_iter().zip(desks.clone()).zip(DUTIES) {
            let pace = Duration::from_millis(rest);
            let mut session = session.twin()?;
            std::thread::spawn(move || keep_up(&mut *duty, &mut session, &desk, pace));
        }
        let about = about(&mut session, public_node)?;
        let playground = playground.map(|(key, node_port)| {
            let faucet = Faucet { session: session.twin()?, key }.into();
            anyhow::Ok(http::Playground { faucet, node_port })
        });
        let playground = playground.transpose()?;
        let relay = relay::Relay::new(session.twin()?, manager, referee.clone())?;
        let favours = Favours::new(session, manager, keys, roster, asker);
        Ok(Self {
            listener,
            front: http::Front::new(
                about,
                desks.into(),
                favours,
                relay,
                index,
                playground,
                is_behind_proxy,
            ),
            referee,
            clerk,
        })
    }

    pub fn address(&self) -> Result<SocketAddr> {
        Ok(self.listener.local_addr()?)
    }

    /// Waits a little for the keeper's first money, so that the first visitor is offered the referee.
    pub fn await_referee(&self) {
        let limit = Instant::now() + Duration::from_secs(10);
        while self.referee.offer().is_none() && Instant::now() < limit {
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// Answers requests until the program is stopped.
    pub fn run(self) -> Result<()> {
        self.clerk.start();
        http::serve(self.listener, self.front)
    }
}
