//! The connection to one game's mailbox, which heals itself.

use crate::socket::{connect, RUNTIME};
use anyhow::{Context, Result};
use futures_util::{SinkExt, StreamExt};
use ink::scale::{DecodeAll, Encode};
use inkade_core::live::{Delivery, Letter, MAX_LETTER_BYTES};
use std::{
    sync::Arc,
    thread::{self, Thread},
    time::Duration,
};
use tokio::{
    sync::{mpsc, watch, Notify},
    task::JoinHandle,
    time::{sleep, timeout},
};
use tokio_tungstenite::tungstenite::Message;
use url::Url;

const RETRY_AFTER: Duration = Duration::from_secs(1);
/// A relay says that it is idle several times in this.
const DEAD_AFTER: Duration = Duration::from_secs(12);
/// How much a relay can make a client hold.
const MAX_WAITING: usize = 32;

pub struct Line {
    outgoing: watch::Sender<Vec<Letter>>,
    hang_up: Arc<Notify>,
    incoming: mpsc::Receiver<Option<Delivery>>,
    task: JoinHandle<()>,
}

impl Line {
    /// Whatever comes unparks this thread.
    pub fn open(url: Url) -> Self {
        let (outgoing, mut letters) = watch::channel(Vec::new());
        let hang_up = Arc::new(Notify::new());
        let hung_up = hang_up.clone();
        let (news, incoming) = mpsc::channel(MAX_WAITING);
        let reader = thread::current();
        let task = RUNTIME.spawn(async move {
            loop {
                // Why it was lost changes nothing: after a while the game goes to the chain.
                let is_wanted = tokio::select! {
                    _ = converse(&url, &mut letters, &news, &reader) => false,
                    () = hung_up.notified() => true,
                };
                let _ = news.send(None).await;
                sleep(if is_wanted { Duration::ZERO } else { RETRY_AFTER }).await;
            }
        });
        Self { outgoing, hang_up, incoming, task }
    }

    /// Sends those of some letters that are new, and all after each new connection.
    pub fn post(&self, letters: Vec<Letter>) {
        self.outgoing.send_if_modified(|old| std::mem::replace(old, letters) != *old);
    }

    /// Drops the connection, and makes another.
    pub fn reconnect(&self) {
        self.hang_up.notify_one();
    }

    /// What has come since the last call. `None` is the loss of the connection.
    pub fn news(&mut self) -> Vec<Option<Delivery>> {
        std::iter::from_fn(|| self.incoming.try_recv().ok()).take(MAX_WAITING).collect()
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.task.abort();
    }
}

async fn converse(
    url: &Url,
    letters: &mut watch::Receiver<Vec<Letter>>,
    news: &mpsc::Sender<Option<Delivery>>,
    reader: &Thread,
) -> Result<()> {
    let mut socket = timeout(DEAD_AFTER, connect(url, 2 * MAX_LETTER_BYTES)).await??;
    letters.mark_changed();
    let mut sent = Vec::new();
    loop {
        tokio::select! {
            changed = letters.changed() => {
                changed?;
                let wanted = letters.borrow_and_update().clone();
                for letter in wanted.iter().filter(|letter| !sent.contains(*letter)) {
                    socket.send(Message::binary(letter.encode())).await?;
                }
                sent = wanted;
            }
            message = timeout(DEAD_AFTER, socket.next()) => {
                if let Message::Binary(bytes) = message?.context("the relay has hung up")?? {
                    news.send(Some(Delivery::decode_all(&mut &bytes[..])?)).await?;
                    reader.unpark();
                }
            }
        }
    }
}
