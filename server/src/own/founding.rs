//! Starts the chain, and deploys, upgrades, appoints and funds whatever an earlier run has not.

use super::{
    faucet, folder, gateway::Gateway, members::Members, provide, stops, takeover, OwnChain,
};
use crate::{limits::Ration, listen, reachable, Fixture, Limits, Plan, Proxy, Server};
use anyhow::{ensure, Context, Result};
use inkade_core::{call::AnyCall, contracts::halts, engine::ON_DEMAND};
use inkade_native::{
    chain::{Chain, Signer},
    deploy::{
        self,
        halts::{allowance_for, allowance_of},
        upgrade::Upgrade,
        Staff, Suite,
    },
    failure::{Code, WithCode},
    games::gangwars::roster::{attestor, Roster},
    session::{Options, Session},
    stderr,
};
use inkade_node::{Config, Node};
use inkade_table::Halts;
use inkade_traits::Balance;
use std::{
    fs::{self, File},
    path::PathBuf,
};
use url::Url;

/// The keys of a playground.
const PLAYGROUND_OWNER: &str = "//Alice";
pub(super) const PLAYGROUND_HOUSE: &str = "//Alice//house";

/// How the operator wants the site.
pub struct Wishes {
    pub host: String,
    pub port: u16,
    /// Where visitors reach it through a proxy.
    pub public: Option<Url>,
    pub is_for_members: bool,
    /// Whether to begin a new chain.
    pub is_reset: bool,
    pub fixtures: Vec<Fixture>,
    /// The node, but for its folder. Its address counts only on loopback.
    pub node: Config,
}

/// A site that is yet to answer requests.
pub struct Opened {
    pub node: Node,
    pub server: Server,
    pub folder: PathBuf,
    /// Where this computer reaches the site, and its node.
    pub url: Url,
    pub node_url: String,
    /// The link by which the owner of a locked chain signs in.
    pub sign_in: Option<Url>,
    /// It keeps a second run from the folder.
    pub claim: File,
}

pub fn open(options: Options, wishes: Wishes) -> Result<Opened> {
    let Wishes { host, port, public, is_for_members, is_reset, fixtures, node: mut config } =
        wishes;
    let folder = folder::folder_in(&options.home()?);
    let claim = folder::claim(&folder).and_then(|claim| {
        let advice = "stop it, or give this one another --home";
        claim.with_context(|| format!("another `inkade web` uses {}; {advice}", folder.display()))
    });
    let (claim, listener) = (claim.code(Code::File)?, listen(&host, port)?);
    let is_exposed = public.is_some() || !listener.local_addr()?.ip().is_loopback();
    if is_exposed {
        (config.host, config.port) = (Config::default().host, 0);
    }
    if is_reset && folder.exists() {
        let cannot = || format!("cannot remove {}", folder.display());
        fs::remove_dir_all(&folder).with_context(cannot).code(Code::File)?;
    }
    config.state = Some(folder.join(folder::CHAIN));
    let node = folder::start_node(&folder, &config)?;
    let (controls, was_locked) = (node.controls.clone(), node.controls.is_locked()?);
    let is_locked = is_exposed || was_locked;
    ensure!(
        is_locked || !is_for_members,
        "--members needs --public, or a --host that others reach"
    );
    let [owners_secret, houses_secret] = match is_locked {
        true => [folder::secret(&folder, "owner.key")?, folder::secret(&folder, "house.key")?],
        false => [PLAYGROUND_OWNER, PLAYGROUND_HOUSE].map(String::from),
    };
    let owner = Signer::from_suri(&owners_secret)?;
    let members = Members::open(&folder, &owner, is_for_members).code(Code::File)?;
    let node_url = format!("ws://{}", reachable(node.address));
    let url: Url = format!("http://{}", reachable(listener.local_addr()?)).parse()?;

    let session = &mut Session::open(options.of_playground(&node_url, &folder, &houses_secret))?;
    let suite = folder::suite(session, &controls).code(Code::Deployment)?;
    if is_locked {
        // Nothing is pruned before the index has read it.
        controls.prune_before(0);
    }
    if let Some(manager) = suite.manager().ok().filter(|_| was_locked) {
        stops::resume(&mut session.node, &controls, &folder, manager)?;
    }
    let payers = vec![owner.account(), session.key()?.account()];
    provide(&controls, &payers)?;
    let barred = is_locked.then(takeover::well_known).transpose()?;
    if let Some(barred) = &barred {
        takeover::take_over(&mut session.node, &controls, &suite, owner.account(), barred)?;
    }
    session.node.sync()?;
    set_up(session, suite, &owner, public.as_ref().unwrap_or(&url))?;
    let allowance = config.block_time.map(|time| allowance_for(time.as_millis() as u32));
    allow_for_halts(session, &owner, allowance.or(is_locked.then_some(ON_DEMAND)))?;

    let own = OwnChain {
        controls,
        folder: folder.clone(),
        payers,
        node_port: node.address.port(),
        public: public.clone(),
        is_on_demand: config.block_time.is_none(),
        gateway: barred.map(Gateway::new),
        members,
        grants: Ration::new(faucet::GIFTS),
    };
    let sign_in = is_locked.then(|| {
        let mut link = own.owners_way_into(public.as_ref().unwrap_or(&url));
        link.set_fragment(Some(&format!("/owner/{}", &owners_secret[2..])));
        link
    });
    let plan = Plan {
        listener,
        public_node: node_url.clone(),
        public_url: None,
        proxy: if public.is_some() { Proxy::Nearby } else { Proxy::None },
        owner: Some(owner),
        roster: Roster::sample(),
        team_size: 3,
        limits: Limits { keeper: Balance::MAX, bots: Balance::MAX, battles: 1_000, warn_below: 0 },
        fixtures,
        own: Some(own.into()),
    };
    let server = Server::open(session.twin()?, plan)?;
    Ok(Opened { node, server, folder, url, node_url, sign_in, claim })
}

fn set_up(session: &mut Session, mut suite: Suite, owner: &Signer, url: &Url) -> Result<()> {
    let house = session.key()?;
    let Session { node, deployment, .. } = session;
    let plan = deploy::Plan::new(node);
    deploy::complete(node, owner, &plan, &mut suite, &mut |suite, _| deployment.write(suite))?;
    let upgrade = Upgrade::plan(node, owner, suite.manager()?, &plan.salt, false)?;
    upgrade.apply(node, &mut |step| stderr::say(step))?;
    let suite = Suite::find(node, suite.manager()?)?;
    deployment.write(&suite)?;
    let staff = Staff {
        dealer: Some(house.account()),
        attestor: Some(attestor(&house)?.account()),
        base_uri: Some(url.join("badges/")?.into()),
    };
    staff.appoint(node, owner, &suite, &mut drop)
}

/// Gives new games the allowance for this run's blocks, so that stopping it runs no clock.
fn allow_for_halts(session: &mut Session, owner: &Signer, wanted: Option<u32>) -> Result<()> {
    let mut calls = Vec::new();
    let manager = session.manager()?;
    for (_, contract) in Suite::find(&mut session.node, manager)?.clocked() {
        if allowance_of(&mut session.node, contract)?.is_some_and(|known| known != wanted) {
            calls.push(AnyCall::new(halts(contract).set_block_allowance(wanted)).raw);
        }
    }
    Ok(session.node.submit_all(owner, &calls)?.into_iter().try_for_each(|set| set.map(drop))?)
}
