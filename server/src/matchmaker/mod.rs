//! The matchmaker, and one connection to it. It keeps nothing on the disk, as each client tells it
//! its wish again after a restart.

mod queue;

pub use queue::Claim;

use crate::lock;
use anyhow::{bail, ensure, Context, Result};
use axum::extract::ws::{Message, WebSocket};
use futures_util::{stream::FuturesUnordered, StreamExt};
use governor::{Quota, RateLimiter};
use inkade_core::{matching::Request, site::Proof};
use inkade_native::{clock, secrets::random};
use inkade_traits::{AccountId, GameId};
use queue::{Caller, Queue};
use std::{future::Future, num::NonZeroU32, sync::Mutex, time::Duration};
use tokio::time::{interval, sleep, timeout, Instant};

/// How often matches are made, and clients are told what has changed.
const PACE: Duration = Duration::from_millis(100);
/// A client hears from it at least this often, and is cut off once it has been silent for the second.
const HEARTBEAT: [Duration; 2] = [Duration::from_secs(5), Duration::from_secs(30)];
/// What one connection may send in a second, and at once. Each view is answered.
const REQUESTS: NonZeroU32 = NonZeroU32::new(50).expect("it is not 0");

/// What the matchmaker asks of the chain and of the site.
pub trait Usher {
    /// The wallet that has signed a connection's nonce.
    fn sign_in(
        &self,
        proof: Proof,
        nonce: String,
    ) -> impl Future<Output = Result<AccountId>> + Send;

    /// Whether a player has the seat that they say they have. Otherwise one could blame another.
    fn is_seated(&self, claim: &Claim, id: GameId) -> impl Future<Output = bool> + Send;

    /// Whether the connection's invitation still holds.
    fn is_welcome(&self) -> bool;
}

#[derive(Default)]
pub struct Matchmaker(Mutex<Queue>);

/// A connection's place in the queue, which it gives up however it ends.
struct Call<'a>(&'a Matchmaker, Caller);

impl Drop for Call<'_> {
    fn drop(&mut self) {
        lock(&self.0 .0).hang_up(self.1, clock::now());
    }
}

impl Matchmaker {
    /// Whether a wallet is at the site.
    pub fn has(&self, wallet: AccountId) -> bool {
        lock(&self.0).has(wallet)
    }

    /// So many of those that are.
    pub fn online(&self, count: usize) -> Vec<AccountId> {
        lock(&self.0).online().take(count).collect()
    }

    /// Makes matches for good. `names` gives a number that changes when a name does.
    pub async fn run(&self, names: impl Fn() -> u64) {
        loop {
            sleep(PACE).await;
            lock(&self.0).settle(clock::now(), names());
        }
    }

    /// Serves one connection, until it ends or breaks a rule.
    pub async fn converse(&self, mut socket: WebSocket, usher: &impl Usher) -> Result<()> {
        let nonce = hex::encode(random::<16>()?);
        let (caller, mut views) = lock(&self.0).connect(nonce.clone());
        let (_call, limiter) =
            (Call(self, caller), RateLimiter::direct(Quota::per_second(REQUESTS)));
        let (mut heartbeat, mut heard_at) = (interval(HEARTBEAT[0]), Instant::now());
        let mut checks = FuturesUnordered::new();
        loop {
            tokio::select! {
                biased;
                message = socket.recv() => {
                    ensure!(limiter.check().is_ok(), "too many messages");
                    match message.context("the client has hung up")?? {
                        Message::Text(text) => match serde_json::from_str(&text)? {
                            Request::SignIn(proof) => {
                                let wallet = usher.sign_in(proof, nonce.clone()).await;
                                lock(&self.0).sign_in(caller, wallet);
                            }
                            Request::Seated(id) => {
                                let claim = lock(&self.0).awaited(caller).filter(|_| checks.len() < 2);
                                checks.extend(claim.map(|claim| async move {
                                    usher.is_seated(&claim, id).await.then_some((claim, id))
                                }));
                            }
                            request => lock(&self.0).hear(caller, request, clock::now()),
                        },
                        Message::Binary(_) => bail!("a request is text"),
                        // A browser answers a ping even for a page that is asleep.
                        _ => continue,
                    }
                    heard_at = Instant::now();
                    continue;
                }
                Some(checked) = checks.next() => {
                    let mut queue = lock(&self.0);
                    if let Some((_, id)) = checked.filter(|(claim, _)| queue.awaited(caller).as_ref() == Some(claim)) {
                        queue.hear(caller, Request::Seated(id), clock::now());
                    }
                    continue;
                }
                _ = heartbeat.tick() => {
                    ensure!(heard_at.elapsed() < HEARTBEAT[1] && usher.is_welcome(), "the client has gone");
                }
                changed = views.changed() => changed?,
            }
            let view = serde_json::to_string(&*views.borrow_and_update())?;
            timeout(HEARTBEAT[0], socket.send(Message::text(view))).await??;
        }
    }
}
