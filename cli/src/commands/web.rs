//! `inkade web`: a chain, the suite, the house and the app, all at once.

use super::{node::Realism, output::Reply};
use anyhow::{anyhow, ensure, Context, Result};
use fs4::fs_std::FileExt;
use inkade_core::{call::AnyCall, contracts::halts, games::Kind};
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
use inkade_node::Node;
use inkade_server::{self, reachable, Limits, Plan, Server};
use inkade_table::Halts;
use inkade_traits::Balance;
use serde_json::json;
use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::mpsc,
    thread,
    time::Duration,
};
use url::Url;

/// The keys of a chain of play money. Only the first is one that people use themselves, and it
/// alone has money at first.
const FOUNDER: &str = "//Alice";
const HOUSE: &str = "//Alice//house";
const FAUCET: &str = "//Alice//faucet";

#[derive(clap::Args)]
pub struct Args {
    /// The app's port, or 0 for any that is free.
    #[arg(long, value_name = "N", default_value_t = 8080)]
    port: u16,
    /// The node's port [default: the next after --port]
    #[arg(long, value_name = "N")]
    node_port: Option<u16>,
    /// The address to listen on. Anyone who can reach it controls the chain.
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    #[command(flatten)]
    realism: Realism,
    /// Do not open a browser.
    #[arg(long)]
    no_open: bool,
    /// Begin a new chain, and forget the games and the play money of the last.
    #[arg(long)]
    reset: bool,
    /// Start nothing, and write the app for the chain of --url or --site into this folder.
    #[arg(long, value_name = "DIR", conflicts_with_all = ["port", "node_port", "host", "reset", "block_time", "prune", "latency"])]
    export: Option<PathBuf>,
    /// With --export: the node's URL as players reach it [default: --url]
    #[arg(long, value_name = "URL", requires = "export")]
    public_node: Option<Url>,
}

/// Runs until it is stopped.
pub fn run(args: Args, options: Options, json: bool) -> Result<ExitCode> {
    if let Some(folder) = &args.export {
        return super::serve::export(folder, args.public_node, options, json);
    }
    if options.url.is_some() || options.site.is_some() {
        let why = "this starts a chain of its own; for the app on another, run `inkade serve`";
        return Err(Code::Usage.of(anyhow!(why)));
    }
    let folder = options.home()?.join("web");
    let _only_one = claim(&folder).code(Code::File)?;
    let listener = inkade_server::listen(&args.host, args.port)?;
    let next = if args.port == 0 { 0 } else { args.port.saturating_add(1) };
    let config =
        args.realism.config(args.host, args.node_port.unwrap_or(next), Some(folder.join("chain")));
    if args.reset {
        let cannot = || format!("cannot remove {}", folder.display());
        fs::remove_dir_all(&folder).with_context(cannot).code(Code::File)?;
    }
    let node = Node::start(&config)?;
    let node_url = format!("ws://{}", reachable(node.address));
    let url = format!("http://{}", reachable(listener.local_addr()?));

    let mut session = Session::open(options.of_playground(&node_url, &folder, HOUSE))?;
    let [owner, faucet] = [Signer::from_suri(FOUNDER)?, Signer::from_suri(FAUCET)?];
    set_up(&mut session, &owner, &faucet, &url)?;
    allow_for_halts(&mut session, &owner, args.realism.block_time)?;
    let plan = Plan {
        listener,
        public_node: node_url.clone(),
        public_url: None,
        is_behind_proxy: false,
        owner: Some(owner),
        roster: Roster::sample(),
        team_size: 3,
        limits: Limits { keeper: Balance::MAX, bots: Balance::MAX, battles: 1_000, warn_below: 0 },
        playground: Some((faucet, node.address.port())),
    };
    let house = Server::open(session, plan)?;
    house.await_referee();
    let text = format!(
        "Inkade is at {url}, with play money. A terminal gives that as --site.\n\
         The chain is kept in {}. Ctrl-C stops it, and loses nothing.",
        folder.display()
    );
    // It goes on although nobody reads this.
    let _ = Reply::new(text, json!({ "url": url, "node": node_url })).print(json);
    if !args.no_open && open::that_detached(&url).is_err() {
        stderr::say("No browser could be opened, so open that address yourself.");
    }

    let (ended, end) = mpsc::channel();
    let chain_ended = ended.clone();
    thread::spawn(move || chain_ended.send(Err(node.run())));
    thread::spawn(move || ended.send(house.run()));
    end.recv()?.map(|()| ExitCode::SUCCESS)
}

/// Keeps a second run from a folder until the file is dropped.
fn claim(folder: &Path) -> Result<File> {
    let path = folder.with_extension("lock");
    let file = fs::create_dir_all(folder).and_then(|()| File::create(&path));
    let file = file.with_context(|| format!("cannot write {}", path.display()))?;
    ensure!(
        FileExt::try_lock_exclusive(&file)?,
        "another `inkade web` uses {}; stop it, or give this one another --home",
        folder.display()
    );
    Ok(file)
}

/// Deploys, upgrades, appoints and funds whatever an earlier run has not.
fn set_up(session: &mut Session, owner: &Signer, faucet: &Signer, url: &str) -> Result<()> {
    let house = session.key()?;
    let Session { node, deployment, .. } = session;
    let mut suite = deployment.read()?.unwrap_or_default();
    let plan = deploy::Plan::new(node);
    deploy::complete(node, owner, &plan, &mut suite, &mut |suite, _| deployment.write(suite))?;
    let upgrade = Upgrade::plan(node, owner, suite.manager()?, &plan.salt, false)?;
    upgrade.apply(node, &mut |step| stderr::say(step))?;
    let suite = Suite::find(node, suite.manager()?)?;
    deployment.write(&suite)?;
    let staff = Staff {
        dealer: Some(house.account()),
        attestor: Some(attestor(&house)?.account()),
        base_uri: Some(format!("{url}/badges/")),
    };
    staff.appoint(node, owner, &suite, &mut drop)?;
    for account in [house.account(), faucet.account()] {
        let share = node.balance(owner.account())? / 4;
        if node.balance(account)? < share / 100 {
            node.transfer(owner, account, share)?;
        }
    }
    Ok(())
}

/// Gives new games the allowance for this run's block time, so that stopping it runs no clock.
fn allow_for_halts(
    session: &mut Session,
    owner: &Signer,
    block_time: Option<Duration>,
) -> Result<()> {
    let wanted = block_time.map(|time| allowance_for(time.as_millis() as u32));
    let mut calls = Vec::new();
    for kind in Kind::ALL {
        let contract = session.game(kind)?;
        if allowance_of(&mut session.node, contract)?.is_some_and(|known| known != wanted) {
            calls.push(AnyCall::new(halts(contract).set_block_allowance(wanted)).raw);
        }
    }
    Ok(session.node.submit_all(owner, &calls)?.into_iter().try_for_each(|set| set.map(drop))?)
}
