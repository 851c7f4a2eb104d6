//! Requests to a node, each with a time limit.

use inkade_core::error::ChainError;
use jsonrpsee::{core::ClientError, types::ErrorObjectOwned};
use std::{
    future::Future,
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};
use subxt::error::RpcError;
use tokio::runtime::{Builder, Runtime};
use url::Url;

pub(super) struct Link {
    pub runtime: Runtime,
    /// The URL without its path or credentials, which may hold an API key.
    pub name: String,
    pub timeout: Duration,
    /// Whether a request has gone unanswered.
    has_stalled: AtomicBool,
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
            has_stalled: false.into(),
        })
    }

    /// The outer error is the time limit; the inner one is the node's answer.
    pub fn try_wait<T>(&self, raw: impl Future<Output = T>) -> Result<T, ChainError> {
        self.check()?;
        self.runtime.block_on(async { tokio::time::timeout(self.timeout, raw).await }).map_err(
            |_| {
                self.has_stalled.store(true, Ordering::Relaxed);
                self.stall()
            },
        )
    }

    /// Fails at once after any request has gone unanswered, so that a stall costs one time limit.
    pub fn check(&self) -> Result<(), ChainError> {
        if self.has_stalled.load(Ordering::Relaxed) {
            Err(self.stall())
        } else {
            Ok(())
        }
    }

    fn stall(&self) -> ChainError {
        let limit = humantime::format_duration(self.timeout);
        ChainError::Node(format!("the node at {} did not answer within {limit}", self.name))
    }

    /// Like [`wait`](Self::wait), but it gives nothing if the node has pruned the block's state.
    pub fn wait_if_kept<T>(
        &self,
        raw: impl Future<Output = Result<T, subxt::Error>>,
    ) -> Result<Option<T>, ChainError> {
        match self.try_wait(raw)? {
            Err(error) if refusal(&error).is_some_and(is_pruned) => Ok(None),
            answer => answer.map(Some).map_err(|error| self.failure(words(&error))),
        }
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

/// Newer nodes have a code for that. Older ones use the same for every failure.
fn is_pruned(refusal: &ErrorObjectOwned) -> bool {
    const CLIENT_ERROR: i32 = 4003;
    let words = [refusal.message(), &detail(refusal).unwrap_or_default()].concat();
    refusal.code() == CLIENT_ERROR || words.contains("State already discarded")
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
