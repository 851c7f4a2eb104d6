use super::method::{slow, Failure, Methods};
use crate::pool::{Refusal, Status};
use anyhow::Result;
use jsonrpsee::{core::SubscriptionResult, types::ErrorObjectOwned, SubscriptionMessage};
use serde_json::json;
use sp_core::Bytes;
use sp_runtime::transaction_validity::TransactionValidityError;
use std::time::Duration;
use tokio::sync::mpsc::unbounded_channel;

/// `@polkadot/api` drops the news of a block if more comes before it has read that block's events.
const AFTER_IN_BLOCK: Duration = Duration::from_secs(1);

/// The codes and the words are Substrate's, as clients match on them.
impl From<Refusal> for Failure {
    fn from(refusal: Refusal) -> Self {
        let with = |code, message: &str, data: &str| {
            Self(ErrorObjectOwned::owned(code, message, Some(data)))
        };
        match refusal {
            Refusal::Unreadable(error) => {
                Self::new(1001, format!("Extrinsic has invalid format: {error}"))
            }
            Refusal::Invalid(TransactionValidityError::Invalid(why)) => {
                with(1010, "Invalid Transaction", why.into())
            }
            Refusal::Invalid(TransactionValidityError::Unknown(why)) => {
                with(1011, "Unknown Transaction Validity", why.into())
            }
            Refusal::AlreadyImported => Self::new(1013, "Transaction Already Imported"),
            Refusal::PriorityTooLow(old, new) => with(
                1014,
                &format!("Priority is too low: ({old} vs {new})"),
                "Another transaction with this nonce waits for a block.",
            ),
            Refusal::Full => {
                with(1016, "Immediately Dropped", "Too many transactions wait for a block.")
            }
            Refusal::Failure(error) => error.into(),
        }
    }
}

pub fn add(methods: &mut Methods) -> Result<()> {
    slow(methods, "author_submitExtrinsic", |author, arguments| {
        Ok(json!(author.submit(arguments.next::<Bytes>()?.0, None)?))
    })?;
    slow(methods, "author_pendingExtrinsics", |author, _| {
        Ok(json!(Vec::from_iter(author.waiting().into_iter().map(Bytes))))
    })?;
    methods.register_subscription(
        "author_submitAndWatchExtrinsic",
        "author_extrinsicUpdate",
        "author_unwatchExtrinsic",
        |params, subscriber, author| async move {
            let (watcher, mut news) = unbounded_channel();
            let submit = move || Ok(author.submit(params.one::<Bytes>()?.0, Some(watcher))?);
            if let Err(Failure(error)) = tokio::task::spawn_blocking(submit).await? {
                subscriber.reject(error).await;
                return Ok(());
            }
            let sink = subscriber.accept().await?;
            loop {
                let status = tokio::select! {
                    () = sink.closed() => None,
                    status = news.recv() => status,
                };
                let Some(status) = status else { return SubscriptionResult::Ok(()) };
                sink.send(SubscriptionMessage::from_json(&status)?).await?;
                if matches!(status, Status::InBlock(_)) {
                    tokio::time::sleep(AFTER_IN_BLOCK).await;
                }
            }
        },
    )?;
    Ok(())
}
