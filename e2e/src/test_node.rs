//! The node on which a test runs, and the program that it tests.

use inkade_node::{Config, Node};
use jsonrpsee::{core::ClientError, types::ErrorObjectOwned};
use serde_json::{value::to_raw_value, Value};
use std::{
    cell::OnceCell,
    env,
    net::TcpListener,
    path::{Path, PathBuf},
    process,
    sync::atomic::{AtomicU32, Ordering},
};
use subxt::{backend::rpc::RpcClient, error::RpcError};
use tempfile::TempDir;

/// A new chain on `inkade node`, in this process.
pub fn own_node() -> Node {
    Node::start(&Config { port: 0, ..Default::default() }).unwrap()
}

/// A port that stays free until a test listens on it, and between a stop and a restart.
///
/// It is below those that the system gives out for port 0, and that other tests could be given
/// meanwhile. Each process counts from a place of its own.
pub fn reserve_port() -> u16 {
    static TRIED: AtomicU32 = AtomicU32::new(0);
    const FIRST: u32 = 24_000;
    const COUNT: u32 = 5_000;
    let next = |_| {
        let place = process::id() * 211 + TRIED.fetch_add(1, Ordering::Relaxed);
        (FIRST + place % COUNT) as u16
    };
    let is_free = |port: &u16| TcpListener::bind(("127.0.0.1", *port)).is_ok();
    (0..COUNT).map(next).find(is_free).expect("no port is free")
}

thread_local! {
    /// This test's node, and any folder that holds its chain.
    static OWN: OnceCell<(Node, Option<TempDir>)> = const { OnceCell::new() };
}

fn shared_url() -> Option<String> {
    env::var("INKADE_TEST_URL").ok()
}

/// The node of `scripts/test --node`, which all tests share, or else this test's own.
pub fn url() -> String {
    shared_url().unwrap_or_else(|| OWN.with(|own| own.get_or_init(|| (own_node(), None)).0.url()))
}

/// A node on the chain that a folder holds.
pub fn node_in(folder: &Path) -> Node {
    Node::start(&Config { port: 0, state: Some(folder.into()), ..Default::default() }).unwrap()
}

/// Has this test's node begin with the chain that `fill` puts into a folder. It tells whether that
/// could be done, which it cannot once the test has a node.
pub fn begin_with(fill: impl FnOnce(&Path)) -> bool {
    OWN.with(|own| {
        if shared_url().is_some() || own.get().is_some() {
            return false;
        }
        let folder = TempDir::new().unwrap();
        fill(folder.path());
        own.set((node_in(folder.path()), Some(folder))).is_ok()
    })
}

/// A program of the workspace, which Cargo puts beside the folder of the tests.
pub fn program(name: &str) -> PathBuf {
    let path = env::current_exe().unwrap().parent().unwrap().with_file_name(name);
    assert!(path.exists(), "{name} is not built; run this through scripts/test");
    path
}

/// Calls a JSON-RPC method over a new connection, and gives the result or the node's error.
pub fn rpc(url: &str, method: &str, arguments: Value) -> Result<Value, ErrorObjectOwned> {
    let call = async {
        let client = RpcClient::from_insecure_url(url).await.unwrap();
        client.request_raw(method, Some(to_raw_value(&arguments).unwrap())).await
    };
    match tokio::runtime::Runtime::new().unwrap().block_on(call) {
        Ok(result) => Ok(serde_json::from_str(result.get()).unwrap()),
        Err(RpcError::ClientError(error)) => match *error.downcast().unwrap() {
            ClientError::Call(refusal) => Err(refusal),
            other => panic!("{method}: {other}"),
        },
        Err(other) => panic!("{method}: {other}"),
    }
}
