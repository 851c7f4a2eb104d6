//! The JSON-RPC methods, a file for each prefix.

mod author;
mod chain;
mod dev;
mod method;
mod state;
mod system;

pub use method::Methods;

use crate::author::Author;
use anyhow::Result;
use serde_json::json;
use std::sync::Arc;

pub fn methods(author: Arc<Author>) -> Result<Methods> {
    let mut methods = Methods::new(author);
    for add in [author::add, chain::add, dev::add, state::add, system::add] {
        add(&mut methods)?;
    }
    let mut names = Vec::from_iter(methods.method_names().chain(["rpc_methods"]));
    names.sort_unstable();
    methods.register_method("rpc_methods", move |_, _| json!({ "methods": names }))?;
    Ok(methods)
}
