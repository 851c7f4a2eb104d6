//! `inkade serve`.

use super::output::Reply;
use anyhow::{ensure, Context, Result};
use inkade_native::{
    chain::Chain,
    failure::{Code, WithCode},
    games::gangwars::roster::Roster,
    session::{Options, Session},
    site,
};
use inkade_server::{self, Limits, Plan, Proxy, Server};
use serde_json::json;
use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};
use url::Url;

#[derive(clap::Args)]
pub struct Args {
    /// The port for HTTP, or 0 for any that is free.
    #[arg(long, value_name = "N", default_value_t = 8080)]
    port: u16,
    /// The address to listen on.
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The node's URL as players reach it [default: --url]
    #[arg(long, value_name = "URL")]
    public_node: Option<Url>,
    /// The site's own URL as players reach it, so that it can check that the node lets them in.
    #[arg(long, value_name = "URL", value_parser = site::parse_url)]
    public: Option<Url>,
    /// Take each client's address from X-Forwarded-For, which a reverse proxy must set.
    #[arg(long)]
    behind_proxy: bool,
    /// The key of the owner of Gangwars, who alone can open ranked battles.
    #[arg(long, value_name = "FILE")]
    owner_key_file: Option<PathBuf>,
    /// The characters of ranked battles [default: the sample]
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// The size of their teams.
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(3..=5))]
    team_size: u8,
    /// The most ranked battles that it opens in a day.
    #[arg(long, value_name = "N", default_value_t = 100)]
    daily_battles: u32,
    /// The most that the keeper is given in a day [default: 5 floats, each enough for a game]
    #[arg(long, value_name = "AMOUNT")]
    keeper_budget: Option<String>,
    /// The most that the nine bots are given in a day [default: 20 floats]
    #[arg(long, value_name = "AMOUNT")]
    bot_budget: Option<String>,
    /// Warn when the house's key has less [default: 30 floats]
    #[arg(long, value_name = "AMOUNT")]
    warn_below: Option<String>,
    #[command(flatten)]
    fixtures: super::tournament::Fixtures,
    /// Serve nothing, and write the web app into this folder, for any host of static files.
    #[arg(long, value_name = "DIR")]
    export: Option<PathBuf>,
}

/// Runs until it is stopped. Only a mistake in how it was started is an error.
pub fn run(args: Args, options: Options, json: bool) -> Result<ExitCode> {
    if let Some(folder) = &args.export {
        return export(folder, args.public_node, options, json);
    }
    let owner = args.owner_key_file.as_deref().map(|path| options.key_in(path)).transpose()?;
    let roster = args
        .roster
        .map_or(Ok(Roster::sample()), |path| Roster::read(&path))
        .and_then(sound)
        .code(Code::File)?;
    let mut session = Session::open(options)?;
    let float = session.node.prices()?.float();
    let amount = |typed: Option<String>, floats| {
        typed.map_or(Ok(float.saturating_mul(floats)), |text| session.amount(&text))
    };
    let limits = Limits {
        keeper: amount(args.keeper_budget, 5)?,
        bots: amount(args.bot_budget, 20)?,
        battles: args.daily_battles,
        warn_below: amount(args.warn_below, 30)?,
    };
    let plan = Plan {
        public_node: public(args.public_node, &session)?,
        listener: inkade_server::listen(&args.host, args.port)?,
        public_url: args.public,
        proxy: if args.behind_proxy { Proxy::Any } else { Proxy::None },
        owner,
        roster,
        team_size: args.team_size,
        limits,
        fixtures: args.fixtures.read(&session.node.token())?,
        own: None,
    };
    let house = Server::open(session, plan)?;
    let url = format!("http://{}", house.address()?);
    let text = format!(
        "The site is at {url}. Players open it in a browser, or give it as --site. Ctrl-C stops it, and loses nothing."
    );
    // The house goes on although nobody reads this.
    let _ = Reply::new(text, json!({ "url": url })).print(json);
    house.run().map(|()| ExitCode::SUCCESS)
}

pub fn export(folder: &Path, node: Option<Url>, options: Options, json: bool) -> Result<ExitCode> {
    let mut session = Session::open(options)?;
    let node = public(node, &session)?;
    inkade_server::export(&mut session, node.clone(), folder)?;
    let text = format!("The app is in {}. It will use the node at {node}.", folder.display());
    Reply::new(text, json!({ "folder": folder, "node": node })).print(json)?;
    Ok(ExitCode::SUCCESS)
}

/// The node's URL, as players reach it.
fn public(named: Option<Url>, session: &Session) -> Result<String> {
    let node = named.map(String::from).or_else(|| bare(session.url()));
    node.context("--url may hold a secret, so name the node for players with --public-node")
        .code(Code::Usage)
}

/// A roster, if the contract would take each of its characters.
fn sound(roster: Roster) -> Result<Roster> {
    ensure!(!roster.characters.is_empty(), "the roster has no characters");
    roster.characters.iter().try_for_each(|sheet| roster.find(sheet.0.nft_id).map(drop))?;
    Ok(roster)
}

/// A URL, if it is no more than a host and a port.
fn bare(url: &str) -> Option<String> {
    let url = Url::parse(url).ok()?;
    let origin = url.origin().ascii_serialization();
    (url.as_str() == format!("{origin}/")).then_some(origin)
}
