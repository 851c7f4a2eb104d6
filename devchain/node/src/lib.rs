//! A development chain for ink! 5 contracts, behind Substrate's legacy JSON-RPC.
//!
//! ```
//! let node = inkade_node::Node::start(&inkade_node::Config { port: 0, ..Default::default() })?;
//! assert!(node.url().starts_with("ws://127.0.0.1:"));
//! # anyhow::Ok(())
//! ```

#![deny(missing_docs)]

mod author;
mod chain;
mod controls;
mod latency;
mod panics;
mod pool;
mod reachable;
mod rpc;
mod state;
mod store;

pub use controls::{inspect, Controls, Edit, Inspected};
pub use inkade_node_runtime::dev::{ACCOUNTS, ENDOWMENT};
pub use panics::catch_panic;
pub use store::{is_damage, Damaged, FILE};

use anyhow::{Context, Result};
use author::Author;
use jsonrpsee::server::{BatchRequestConfig, RandomStringIdProvider, Server, ServerHandle};
use std::{net::SocketAddr, num::NonZeroU32, path::PathBuf, sync::Arc, time::Duration};
use tokio::{net::TcpListener, runtime::Runtime, time::MissedTickBehavior};

/// The most bytes in a request. The largest contract takes an eighth of that, as hex.
pub const MAX_REQUEST_BYTES: u32 = 4 << 20;
/// The most connections at once.
pub const MAX_CONNECTIONS: u32 = 256;
/// The most calls in a batch.
pub const MAX_BATCH: u32 = 100;
/// The most subscriptions on one connection.
pub const MAX_SUBSCRIPTIONS: u32 = 1_024;

/// The most requests that run the runtime at once. Each has a Wasm memory of its own.
const WORKERS: usize = 8;
/// Room for contracts that call each other as deep as they may, in an unoptimised build.
const STACK_BYTES: usize = 16 << 20;

/// How to run a node.
#[derive(Clone, Debug)]
pub struct Config {
    /// The name or address to listen on.
    pub host: String,
    /// The port, or 0 for any that is free.
    pub port: u16,
    /// The folder that keeps the chain. With none, it lasts until the node stops.
    pub state: Option<PathBuf>,
    /// The time between blocks. With none, each transaction gets a block at once.
    pub block_time: Option<Duration>,
    /// How many final blocks keep their state. With none, all do.
    pub prune: Option<NonZeroU32>,
    /// How much later each answer comes.
    pub latency: Option<Duration>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            host: "127.0.0.1".into(),
            port: 9944,
            state: None,
            block_time: None,
            prune: None,
            latency: None,
        }
    }
}

/// A running node. Dropping it stops it.
pub struct Node {
    /// Where it listens.
    pub address: SocketAddr,
    /// The hash of its first block, which names the chain.
    pub genesis: String,
    /// The number of its newest block when it started.
    pub started_at: u32,
    /// What only this program can do to it.
    pub controls: Controls,
    _server: ServerHandle,
    runtime: Runtime,
}

impl Node {
    /// Opens or makes the chain, and listens. It must not be called from async code.
    pub fn start(config: &Config) -> Result<Self> {
        let Config { host, port, state, block_time, prune, latency } = config;
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .max_blocking_threads(WORKERS)
            .thread_stack_size(STACK_BYTES)
            .enable_all()
            .build()?;
        let chain = chain::Chain::open(state.as_deref(), prune.map(NonZeroU32::get))?;
        let genesis =
            format!("{:?}", chain.store.hash(0)?.context("the chain has no first block")?);
        let started_at = chain.best().number;
        let author = Arc::new(Author::new(chain, block_time.is_none()));

        let (door, cannot) =
            ((host.as_str(), *port), || format!("cannot listen on {host}, port {port}"));
        let server = Server::builder()
            .max_request_body_size(MAX_REQUEST_BYTES)
            .max_connections(MAX_CONNECTIONS)
            .max_subscriptions_per_connection(MAX_SUBSCRIPTIONS)
            .set_batch_request_config(BatchRequestConfig::Limit(MAX_BATCH))
            .set_id_provider(RandomStringIdProvider::new(16))
            .custom_tokio_runtime(runtime.handle().clone())
            .build(if latency.is_some() { ("127.0.0.1", 0) } else { door });
        let server = runtime.block_on(server).with_context(cannot)?;
        let mut address = server.local_addr()?;
        if let Some(latency) = *latency {
            let door = runtime.block_on(TcpListener::bind(door)).with_context(cannot)?;
            let inner = std::mem::replace(&mut address, door.local_addr()?);
            runtime.spawn(latency::serve(door, inner, latency));
        }
        let methods = rpc::methods(author.clone())?;
        let server = server.start(methods.clone());
        if let Some(interval) = *block_time {
            runtime.spawn(make_blocks(author.clone(), interval));
        }
        let (folder, handle) = (state.clone(), runtime.handle().clone());
        let controls = Controls { author, methods, folder, runtime: handle };
        Ok(Self { address, genesis, started_at, controls, _server: server, runtime })
    }

    /// Its WebSocket URL. The same port takes HTTP.
    pub fn url(&self) -> String {
        format!("ws://{}", self.address)
    }

    /// Serves until a block cannot be stored, and tells why.
    pub fn run(self) -> anyhow::Error {
        anyhow::Error::msg(self.runtime.block_on(self.controls.author.chain.failure()))
    }
}

async fn make_blocks(author: Arc<Author>, interval: Duration) {
    let mut ticks = tokio::time::interval_at(tokio::time::Instant::now() + interval, interval);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        ticks.tick().await;
        let author = author.clone();
        // A failure to store the block is told by `Node::run`.
        let _ = tokio::task::spawn_blocking(move || author.seal(|| ())).await;
    }
}
