//! How a method or a subscription is added, and how it fails.

use crate::{
    author::Author,
    chain::{Discarded, Head},
};
use anyhow::Result;
use inkade_node_runtime::Header;
use jsonrpsee::{
    core::SubscriptionResult,
    types::{
        error::{ErrorCode, INVALID_PARAMS_CODE},
        ErrorObjectOwned, ParamsSequence,
    },
    PendingSubscriptionSink, RpcModule, SubscriptionMessage,
};
use serde_json::Value;
use sp_core::H256;
use std::sync::Arc;
use tokio::sync::broadcast::error::RecvError;

pub type Methods = RpcModule<Arc<Author>>;

/// Substrate's code for a block that it does not have, and for a call that the runtime failed.
const CLIENT_ERROR: i32 = 4003;

/// The code for a state that is pruned, as the nodes of Aleph Zero and Pendulum have it.
const CALL_FAILED: i32 = -32_000;

/// Why a method failed.
pub struct Failure(pub ErrorObjectOwned);

impl Failure {
    pub fn new(code: i32, message: impl Into<String>) -> Self {
        Self(ErrorObjectOwned::owned(code, message, None::<()>))
    }

    pub fn bad_argument(why: impl ToString) -> Self {
        Self(ErrorObjectOwned::owned(INVALID_PARAMS_CODE, "Invalid params", Some(why.to_string())))
    }

    pub fn client(why: impl std::fmt::Display) -> Self {
        Self::new(CLIENT_ERROR, format!("Client error: {why:#}"))
    }
}

impl From<ErrorObjectOwned> for Failure {
    fn from(error: ErrorObjectOwned) -> Self {
        Self(error)
    }
}

impl From<anyhow::Error> for Failure {
    fn from(error: anyhow::Error) -> Self {
        let code =
            if error.is::<Discarded>() { CALL_FAILED } else { ErrorCode::InternalError.code() };
        Self::new(code, format!("{error:#}"))
    }
}

pub type Answer = Result<Value, Failure>;

pub type Method = fn(&Author, &mut ParamsSequence) -> Answer;

/// Adds a method that answers at once.
pub fn quick(methods: &mut Methods, name: &'static str, method: Method) -> Result<()> {
    methods.register_method(name, move |params, author| {
        method(author, &mut params.sequence()).map_err(|failure| failure.0)
    })?;
    Ok(())
}

/// Adds a method that runs the runtime or waits for the author.
pub fn slow(methods: &mut Methods, name: &'static str, method: Method) -> Result<()> {
    methods.register_blocking_method(name, move |params, author| {
        method(&author, &mut params.sequence()).map_err(|failure| failure.0)
    })?;
    Ok(())
}

/// The header of the block that the next argument names, or else of the best block.
pub fn block(author: &Author, arguments: &mut ParamsSequence) -> Result<Header, Failure> {
    let hash: Option<H256> = arguments.optional_next()?;
    let unknown = || Failure::client(format!("UnknownBlock: {:?}", hash.unwrap_or_default()));
    author.chain.header(hash)?.ok_or_else(unknown)
}

/// Sends whatever `news` has to say of the present head and of each later one.
pub async fn follow(
    subscriber: PendingSubscriptionSink,
    head: &Head,
    mut news: impl FnMut(&Header) -> Result<Option<Value>>,
) -> SubscriptionResult {
    let (mut header, mut headers) = head.follow();
    let sink = subscriber.accept().await?;
    loop {
        if let Some(news) = news(&header)? {
            sink.send(SubscriptionMessage::from_json(&news)?).await?;
        }
        header = loop {
            tokio::select! {
                () = sink.closed() => return Ok(()),
                next = headers.recv() => match next {
                    Err(RecvError::Lagged(_)) => {}
                    next => break next?,
                },
            }
        };
    }
}
