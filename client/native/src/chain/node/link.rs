//! Requests to a node, each with a time limit.

use inkade_core::error::ChainError;
use jsonrpsee::{core::ClientError, types::ErrorObjectOwned};
use std::{future::Future, time::Duration};
use subxt::error::RpcError;
use tokio::runtime::{Builder, Runtime};
use url::Url;

pub(super) struct Link {
    runtime: Runtime,
    /// The URL without its path or credentials, which may hold an API key.
    pub name: String,
    pub timeout: Duration,
}

impl Link {
    pub fn new(url: &str, timeout: Duration) -> Result<Self, ChainError> {
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "ws" | "wss"));
        let bad = || {
            ChainError::Node("a node's URL begins with ws:// or wss://, and names a host".into())
        };
        let name = url.ok_or_else(bad)?.origin().ascii_serialization();
        let runtime = Builder::new_multi_thread().worker_threads(1).enable_all().build();
        Ok(Self {
            runtime: runtime.map_err(|error| ChainError::Node(error.to_string()))?,
            name,
            timeout,
        })
    }

    /// The outer error is the time limit; the inner one is the node's answer.
    pub fn try_wait<T>(&self, raw: impl Future<Output = T>) -> Result<T, ChainError> {
        let Self { runtime, name, timeout } = self;
        runtime.block_on(async { tokio::time::timeout(*timeout, raw).await }).map_err(|_| {
            let limit = humantime::format_duration(*timeout);
            ChainError::Node(format!("the node at {name} did not answer within {limit}"))
        })
    }

    pub fn wait<T>(
        &self,
        raw: impl Future<Output = Result<T, subxt::Error>>,
    ) -> Result<T, ChainError> {
        self.try_wait(raw)?.map_err(|error| self.failure(words(&error)))
    }

    pub fn failure(&self, error: impl ToString) -> ChainError {
        ChainError::Node(format!(
            "the request to the node at {} failed: {}",
            self.name,
            error.to_string()
        ))
    }
}

/// The node's own answer, if that is what an error is.
pub(super) fn refusal(error: &subxt::Error) -> Option<&ErrorObjectOwned> {
    match client_error(error)? {
        ClientError::Call(refusal) => Some(refusal),
        _ => None,
    }
}

/// The text that a node adds to its refusal.
pub(super) fn detail(refusal: &ErrorObjectOwned) -> Option<String> {
    serde_json::from_str(refusal.data()?.get()).ok()
}

/// An error without the libraries' own terms.
pub(super) fn words(error: &subxt::Error) -> String {
    match client_error(error) {
        Some(ClientError::Call(refusal)) => match detail(refusal) {
            Some(detail) => format!("{}: {detail}", refusal.message()),
            None => refusal.message().into(),
        },
        Some(ClientError::RestartNeeded(_)) => "the connection was lost".into(),
        _ => error.to_string(),
    }
}

fn client_error(error: &subxt::Error) -> Option<&ClientError> {
    let subxt::Error::Rpc(RpcError::ClientError(error)) = error else { return None };
    error.downcast_ref()
}
