//! `inkade node`: a development chain.

use super::output::Reply;
use anyhow::{ensure, Result};
use inkade_node::{Config, Node};
use serde_json::json;
use std::{num::NonZeroU32, path::PathBuf, process::ExitCode, time::Duration};

#[derive(clap::Args)]
pub struct Args {
    /// The port for WebSocket and HTTP, or 0 for any that is free.
    #[arg(long, value_name = "N", default_value_t = Config::default().port)]
    port: u16,
    /// The address to listen on. Anyone who can reach it controls the chain.
    #[arg(long, default_value_t = Config::default().host)]
    host: String,
    /// Keep the chain in this folder [default: it lasts until the node stops]
    #[arg(long, value_name = "DIR")]
    state: Option<PathBuf>,
    #[command(flatten)]
    realism: Realism,
}

/// The ways in which a chain of ours can be like a real one.
#[derive(Clone, Copy, clap::Args)]
pub struct Realism {
    /// Make a block this often [default: one for each transaction, at once]
    #[arg(long, value_name = "TIME", value_parser = parse_block_time)]
    pub block_time: Option<Duration>,
    /// Keep the state of only so many final blocks. A real node keeps 256 [default: all]
    #[arg(long, value_name = "N")]
    prune: Option<NonZeroU32>,
    /// Answer so much later, as a node does that is far away.
    #[arg(long, value_name = "TIME", value_parser = parse_latency)]
    latency: Option<Duration>,
}

impl Realism {
    pub fn config(self, host: String, port: u16, state: Option<PathBuf>) -> Config {
        let Self { block_time, prune, latency } = self;
        Config { host, port, state, block_time, prune, latency }
    }
}

fn parse_latency(text: &str) -> Result<Duration> {
    let time = humantime::parse_duration(text)?;
    ensure!(time <= Duration::from_secs(10), "give 10s at most");
    Ok(time)
}

fn parse_block_time(text: &str) -> Result<Duration> {
    let time = humantime::parse_duration(text)?;
    ensure!(
        (Duration::from_millis(10)..=Duration::from_secs(3_600)).contains(&time),
        "give 10ms to 1h"
    );
    Ok(time)
}

/// Runs until it is stopped.
pub fn run(Args { port, host, state, realism }: Args, json: bool) -> Result<ExitCode> {
    let kept = state.as_ref().map_or("It lasts until the node stops.".into(), |folder| {
        format!("It is kept in {folder:?}.")
    });
    let node = Node::start(&realism.config(host, port, state))?;
    let text = format!(
        "A development chain is at {}, at block {}. {kept}\n\
         //Alice, //Bob, //Charlie, //Dave, //Eve and //Ferdie have play money. Ctrl-C stops it.",
        node.url(),
        node.started_at
    );
    let facts = json!({ "url": node.url(), "genesis": node.genesis, "block": node.started_at });
    // The node goes on although nobody reads this.
    let _ = Reply::new(text, facts).print(json);
    Err(node.run())
}
