//! `inkade web`: a chain, the suite, the house and the app, all at once.

use super::{node::Realism, output::Reply};
use anyhow::{anyhow, Result};
use inkade_native::{failure::Code, session::Options, site, stderr};
use inkade_server::own::{self, Opened, Wishes};
use serde_json::json;
use std::{path::PathBuf, process::ExitCode, sync::mpsc, thread};
use url::Url;

#[derive(clap::Args)]
pub struct Args {
    /// The app's port, or 0 for any that is free.
    #[arg(long, value_name = "N", default_value_t = 8080)]
    port: u16,
    /// On loopback, the node's port [default: the next after --port]
    #[arg(long, value_name = "N", conflicts_with = "public")]
    node_port: Option<u16>,
    /// The address to listen on. Any but loopback locks the chain, as --public does.
    #[arg(long, default_value = "127.0.0.1")]
    host: String,
    /// The site's address behind a proxy. It locks the chain for good: the dev keys lose their
    /// money and powers, and players keep theirs.
    #[arg(long, value_name = "URL", value_parser = site::parse_url)]
    public: Option<Url>,
    /// From now on, let in only those whom the owner has invited.
    #[arg(long)]
    members: bool,
    #[command(flatten)]
    realism: Realism,
    #[command(flatten)]
    fixtures: super::tournament::Fixtures,
    /// Do not open a browser.
    #[arg(long)]
    no_open: bool,
    /// Begin a new chain, and forget the games and the play money of the last.
    #[arg(long)]
    reset: bool,
    /// Start nothing, and write the app for the chain of --url or --site into this folder.
    #[arg(long, value_name = "DIR", conflicts_with_all = ["port", "node_port", "host", "public", "members", "reset", "block_time", "prune", "latency"])]
    export: Option<PathBuf>,
    /// With --export: the node's URL as players reach it [default: --url]
    #[arg(long, value_name = "URL")]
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
    if args.public_node.is_some() {
        let why = "--public-node is for --export; to put this site behind a proxy, give --public";
        return Err(Code::Usage.of(anyhow!(why)));
    }
    let next = if args.port == 0 { 0 } else { args.port.saturating_add(1) };
    let wishes = Wishes {
        node: args.realism.config(args.host.clone(), args.node_port.unwrap_or(next), None),
        host: args.host,
        port: args.port,
        public: args.public.clone(),
        is_for_members: args.members,
        is_reset: args.reset,
        fixtures: args.fixtures.read(&Default::default())?,
    };
    let Opened { node, server, folder, url, node_url, sign_in, claim: _claim } =
        own::open(options, wishes)?;
    server.await_referee();

    let url = url.as_str().trim_end_matches('/');
    let mut text = match &args.public {
        Some(public) => format!("Inkade is at {public}, once a proxy passes that on to {url}."),
        None => format!("Inkade is at {url}, with play money. A terminal gives that as --site."),
    };
    text += &format!(
        "\nThe chain is kept in {}. Ctrl-C stops it, and loses nothing.",
        folder.display()
    );
    if let Some(link) = &sign_in {
        text += &format!("\nIts owner signs in with this link, which is a secret:\n{link}");
    }
    let node_url = if sign_in.is_some() { format!("ws{}/node", &url[4..]) } else { node_url };
    let facts =
        json!({ "url": url, "node": node_url, "sign_in": sign_in.as_ref().map(Url::as_str) });
    // It goes on although nobody reads this.
    let _ = Reply::new(text, facts).print(json);
    if !args.no_open && args.public.is_none() && open::that_detached(url).is_err() {
        stderr::say("No browser could be opened, so open that address yourself.");
    }

    let (ended, end) = mpsc::channel();
    let chain_ended = ended.clone();
    thread::spawn(move || chain_ended.send(Err(node.run())));
    thread::spawn(move || ended.send(server.run()));
    end.recv()?.map(|()| ExitCode::SUCCESS)
}
