//! One WebSocket connection to a live game, which a mailbox or the referee is at the end of.

use anyhow::{bail, ensure, Context, Result};
use axum::extract::ws::{Message, WebSocket};
use governor::{Quota, RateLimiter};
use ink::scale::{DecodeAll, Encode};
use inkade_core::live::{Delivery, Letter, Word, HEARTBEAT};
use std::{num::NonZeroU32, time::Duration};
use tokio::{
    sync::watch,
    time::{timeout, Instant},
};

/// What one connection may send in a second, and at once.
const LETTERS: NonZeroU32 = NonZeroU32::new(20).expect("it is not 0");
/// It is also how long a connection may take to hear anything.
const PULSE: Duration = Duration::from_millis(HEARTBEAT);

/// A client that answers no ping for so long has gone.
pub const DEAD_AFTER: Duration = Duration::from_secs(60);

/// Each seat's newest letter with its age, and in a refereed game the word that follows them.
pub type Mail = (Vec<(Letter, u64)>, Option<Word>);

/// What a connection talks to. An error ends the connection.
pub trait Correspondent: Send {
    /// It rings whenever the mail changes.
    fn bell(&self) -> Result<watch::Receiver<()>>;

    /// All that there is to tell.
    fn mail(&self) -> Result<Mail>;

    /// Takes a letter, and gives any answer that is for this connection alone.
    fn take(&mut self, letter: Letter) -> Result<Option<Word>>;

    /// Hears that the client is still there.
    fn touch(&mut self) {}
}

/// Serves one connection, until it ends or breaks a rule.
pub async fn converse(
    mut socket: WebSocket,
    mut end: Box<dyn Correspondent>,
    is_welcome: impl Fn() -> bool,
) -> Result<()> {
    let limiter = RateLimiter::direct(Quota::per_second(LETTERS));
    let (mut bell, mut heartbeat) = (end.bell()?, tokio::time::interval(PULSE));
    let (mut told, mut heard_at) = ([0; 2], Instant::now());
    loop {
        let is_heartbeat = tokio::select! {
            biased;
            _ = heartbeat.tick() => true,
            rung = bell.changed() => rung.map(|()| false)?,
            message = socket.recv() => {
                ensure!(limiter.check().is_ok(), "too many messages");
                let answer = match message.context("the client has hung up")?? {
                    Message::Binary(bytes) => end.take(Letter::decode_all(&mut &bytes[..])?)?,
                    Message::Ping(_) | Message::Pong(_) | Message::Close(_) => None,
                    Message::Text(_) => bail!("a letter is binary"),
                };
                end.touch();
                heard_at = Instant::now();
                if let Some(word) = answer {
                    send(&mut socket, Message::binary(Delivery::Word(word).encode())).await?;
                }
                continue;
            }
        };
        let (mut letters, word) = end.mail()?;
        letters.sort_by_key(|(letter, _)| letter.turns.len());
        letters.retain(|(Letter { seat, turns, .. }, _)| {
            std::mem::replace(&mut told[usize::from(*seat)], turns.len()) < turns.len()
        });
        let letters = letters.into_iter().map(|(letter, age)| Delivery::Letter(letter, age));
        let idle = is_heartbeat.then_some(Delivery::Idle);
        for delivery in letters.chain(word.map(Delivery::Word)).chain(idle) {
            send(&mut socket, Message::binary(delivery.encode())).await?;
        }
        if is_heartbeat {
            ensure!(heard_at.elapsed() < DEAD_AFTER && is_welcome(), "the client has gone");
            send(&mut socket, Message::Ping(Default::default())).await?;
        }
    }
}

async fn send(socket: &mut WebSocket, message: Message) -> Result<()> {
    Ok(timeout(PULSE, socket.send(message)).await??)
}
