//! The house: all that an operator runs, beside the node.

mod app;
mod attestor;
mod bookings;
mod database;
pub mod dealer;
mod director;
mod favours;
mod fixture;
mod host;
mod house_bots;
mod http;
mod index;
mod keeper;
mod keys;
mod ledger;
mod limits;
mod line;
mod matchmaker;
mod names;
pub mod own;
mod page;
mod probe;
mod proofs;
mod referee;
mod refusal;
mod relay;
mod roll_call;
mod shares;
mod store;
mod treasury;

pub use fixture::Fixture;
pub use http::Proxy;

use anyhow::{Context, Result};
use attestor::Attestor;
use bookings::Bookings;
use dealer::{Dealing, LiveDealer};
use favours::Favours;
use host::Host;
use house_bots::HouseBots;
use index::{Backfill, Index, Scribe};
use inkade_core::{address::Address, site::About};
use inkade_native::{
    chain::{Chain, Signer},
    duty::{keep_up, Desk, Duty, State},
    failure::{Code, WithCode},
    games::gangwars::roster::Roster,
    live::LiveSetup,
    session::Session,
    threads::lock,
};
use inkade_traits::Balance;
use keeper::Keeper;
use keys::Keys;
use ledger::Ledger;
use names::Names;
use own::{OwnChain, Steward};
use probe::Probe;
use proofs::Prover;
use referee::{Clerk, Lookout, Referee};
use shares::Shares;
use std::{
    net::{Ipv4Addr, SocketAddr, TcpListener},
    path::Path,
    sync::{mpsc, Arc, Mutex},
    time::{Duration, Instant},
};
use treasury::Treasury;
use url::Url;

/// How to run the house.
pub struct Plan {
    pub listener: TcpListener,
    /// The node's URL, as players reach it.
    pub public_node: String,
    /// The site's own, if the operator has named it.
    pub public_url: Option<Url>,
    pub proxy: Proxy,
    /// The key of the owner of Gangwars.
    pub owner: Option<Signer>,
    pub roster: Roster,
    pub team_size: u8,
    pub limits: Limits,
    /// The tournaments that the site holds.
    pub fixtures: Vec<Fixture>,
    /// The chain, if it is the site's own.
    pub own: Option<Arc<OwnChain>>,
}

/// What the house may spend in a UTC day, and when it warns.
#[derive(Clone, Copy)]
pub struct Limits {
    pub keeper: Balance,
    pub bots: Balance,
    pub battles: u32,
    pub warn_below: Balance,
}

/// A duty's name, how many milliseconds it rests unless a block comes, and the duty unless it is off.
type Post = (&'static str, u64, Option<Box<dyn Duty + Send>>);

fn post(name: &'static str, rest: u64, duty: Option<impl Duty + Send + 'static>) -> Post {
    (name, rest, duty.map(|duty| Box::new(duty) as _))
}

const NO_KEY: &str = "give the house a key with --key-file; `inkade key new` makes one";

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

/// What a site says of itself, but for its duties, its referee and its dealer.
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
        dealer: None,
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
    proxy: Proxy,
    referee: Arc<Referee>,
    clerk: Clerk,
}

impl Server {
    pub fn open(mut session: Session, plan: Plan) -> Result<Self> {
        let Plan {
            listener,
            public_node,
            public_url,
            proxy,
            owner,
            roster,
            team_size,
            limits,
            fixtures,
            own,
        } = plan;
        let manager = session.manager()?;
        let keys = session.key().ok().map(Keys::new).transpose()?;
        let (home, genesis, token) =
            (session.home()?, session.node.genesis(), session.node.token());
        let own_url: Url = format!("http://{}/", reachable(listener.local_addr()?)).parse()?;
        let is_local = proxy == Proxy::None && listener.local_addr()?.ip().is_loopback();
        // A site with a chain of its own names the node to each visitor by the name that they use.
        let site = public_url.or((is_local || own.is_some()).then(|| own_url.clone()));
        let probe = Probe::new(public_node.parse()?, site);
        let relay_url = own.as_ref().map_or(own_url.clone(), |own| own.owners_way_into(&own_url));
        let live = LiveSetup::new(&home, Some(relay_url));
        let (asker, asked) = mpsc::sync_channel(house_bots::MAX_REQUESTS);
        let file = home.join("referee").join(&genesis).join(format!("{}.redb", Address(manager)));
        let (referee, clerk) = Referee::open(file).code(Code::File)?;
        let mut staff = keys.as_ref().map(Keys::staff).unwrap_or_default();
        staff.extend(owner.as_ref().map(|owner| ("host", owner.account())));
        let file = Index::path(&home, &genesis, manager);
        let index = Arc::new(Index::open(&file, manager, token.clone(), staff).code(Code::File)?);

        let file = Names::path(&home, &genesis, manager);
        let house_bots = keys.as_ref().map(Keys::house_bots).unwrap_or_default();
        let names = Names::open(&file, &house_bots).code(Code::File)?;

        let purse = Arc::new(Mutex::new(()));
        let house =
            keys.as_ref().map(|keys| (keys, Ledger::new(&home, &genesis, keys.house.account())));
        let house = || house.clone();
        // With no key the referee takes no new games, and still sees through those that it has.
        let payer = keys.as_ref().map(|keys| keys.keeper.account()).ok_or(NO_KEY);
        let file = home.join("dealer").join(&genesis).join(format!(
            "{}.{}",
            Address(manager),
            dealer::EXTENSION
        ));
        let live_dealer =
            keys.as_ref().map(|keys| LiveDealer::open(&keys.house, file).map(Arc::new));
        let live_dealer = live_dealer.transpose().code(Code::File)?;
        let dealer = house().zip(live_dealer.clone()).map(|((keys, _), live)| {
            Dealing::new(keys.house.clone(), manager, None, purse.clone(), Box::new(dealer::log))
                .with(live)
        });
        let keeper = house()
            .map(|(keys, _)| Keeper::new(keys, manager, referee.clone(), index.clone(), fixtures));
        let host = house().map(|(keys, ledger)| Host::new(keys, owner, team_size, limits, ledger));
        let attestor = keys.as_ref().map(|keys| Arc::new(Attestor::new(keys, roster, team_size)));
        let shares = house().map(|(_, ledger)| Shares::new(ledger, limits.bots));
        let bookings = Arc::new(Bookings::new(&house_bots, shares));
        let bots = keys.as_ref().zip(attestor.clone()).map(|(keys, attestor)| {
            HouseBots::new(keys, manager, asked, live, index.clone(), attestor, bookings.clone())
        });
        let treasury = house().map(|(keys, ledger)| {
            Treasury::new(keys, limits, ledger, purse, token, bookings.clone())
        });
        let mut posts = vec![
            post("node", 1_000, Some(probe)),
            post("index", 1_000, Some(Scribe::new(index.clone()))),
            post("history", 250, Some(Backfill(index.clone()))),
            post("referee", 100, Some(Lookout::new(referee.clone(), manager, payer))),
            post("dealer", 100, dealer),
            post("keeper", 250, keeper),
            post("host", 1_000, host),
            post("bots", 100, bots.transpose()?),
            post("treasury", 2_000, treasury),
        ];
        let steward = own.clone().map(|own| Steward::new(own, index.clone(), referee.clone()));
        posts.extend(steward.map(|steward| post("chain", 500, Some(steward))));
        let mut desks = Vec::new();
        for (name, rest, duty) in posts {
            let desk = Desk::new(name);
            desks.push(desk.clone());
            let Some(mut duty) = duty else {
                desk.set(State::Off(NO_KEY.into()));
                continue;
            };
            desk.set(duty.first_state());
            let (pace, mut session) = (Duration::from_millis(rest), session.twin()?);
            std::thread::spawn(move || keep_up(&mut *duty, &mut session, &desk, pace));
        }
        let about = about(&mut session, public_node)?;
        let relay = relay::Relay::new(session.twin()?, manager, referee.clone())?;
        let prover = Arc::new(Prover::new(session, manager));
        let favours = Favours { prover, attestor, bookings, index, bots: asker };
        let front = http::Front::new(about, desks, favours, relay, live_dealer, names, own);
        Ok(Self { listener, front, proxy, referee, clerk })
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
        http::serve(self.listener, self.front, self.proxy)
    }
}
