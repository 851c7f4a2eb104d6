//! A mailbox for each live game. It holds no key, and takes only what a seat's move key has signed.

use super::favours::Refusal;
use anyhow::{ensure, Context, Result};
use axum::{
    extract::ws::{Message, WebSocket},
    http::StatusCode,
};
use governor::{Quota, RateLimiter};
use ink::scale::{DecodeAll, Encode};
use inkade_core::{
    address::{parse_address, Address},
    due::GameRef,
    error::ChainError,
    games::Kind,
    live::{Delivery, Letter, LiveGame},
};
use inkade_native::{
    clock,
    contracts::directory,
    files,
    live::{self, Pen},
    session::Session,
};
use inkade_table::Status;
use inkade_traits::{AccountId, Timestamp};
use std::{
    collections::HashMap,
    fs,
    num::NonZeroU32,
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError, Weak},
    time::Duration,
};
use tokio::{sync::watch, time::timeout};

/// What one connection may send in a second, and at once.
const LETTERS: NonZeroU32 = NonZeroU32::new(20).expect("it is not 0");
/// How often a connection is told that the relay is still there, and how long it may take to hear that.
const HEARTBEAT: Duration = Duration::from_secs(5);

/// Each seat's newest letter, and when it came.
type Letters = [Option<(Letter, Timestamp)>; 2];

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Relay {
    session: Mutex<Session>,
    manager: AccountId,
    folder: PathBuf,
    /// Those to which someone is connected.
    open: Mutex<HashMap<(AccountId, u32), Weak<Mailbox>>>,
}

pub struct Mailbox {
    game: LiveGame,
    path: PathBuf,
    letters: watch::Sender<Letters>,
}

impl Relay {
    pub fn new(session: Session, manager: AccountId) -> Result<Self> {
        let folder = session.home()?.join("relay").join(session.node.genesis());
        Ok(Self { session: session.into(), manager, folder, open: Mutex::default() })
    }

    /// A mailbox that someone is connected to.
    pub fn find(&self, GameRef { contract, id }: GameRef) -> Option<Arc<Mailbox>> {
        lock(&self.open).get(&(contract, id))?.upgrade()
    }

    /// A game of this site's, if it is live and under way. It waits for the node.
    fn read(&self, game_ref: GameRef) -> Result<Option<LiveGame>> {
        let mut session = lock(&self.session);
        let mut read = || {
            let listed = directory(&mut session.node, self.manager)?
                .into_iter()
                .find(|it| it.contract == game_ref.contract);
            let kind = listed.and_then(|game| Kind::named(&game.kind)?.duel());
            anyhow::Ok(
                kind.map(|kind| live::read(&mut session.node, kind, game_ref))
                    .transpose()?
                    .flatten(),
            )
        };
        let game = read();
        if game
            .as_ref()
            .is_err_and(|error| error.downcast_ref().is_some_and(ChainError::is_connection))
        {
            session.reconnect();
        }
        Ok(game?.filter(|game| game.view.table.status == Status::Playing))
    }

    /// A game's mailbox, with what it held before a restart. It waits for the node.
    pub fn open(&self, game_ref: GameRef) -> Result<Arc<Mailbox>, Refusal> {
        let game = self
            .read(game_ref)
            .map_err(|error| Refusal(StatusCode::SERVICE_UNAVAILABLE, format!("{error:#}")))?;
        let game =
            game.ok_or(Refusal(StatusCode::NOT_FOUND, "no such live game is under way".into()))?;
        let mut open = lock(&self.open);
        let place = open.entry((game_ref.contract, game_ref.id)).or_default();
        Ok(place.upgrade().unwrap_or_else(|| {
            let path = self.folder.join(format!("{}-{}", Address(game_ref.contract), game_ref.id));
            // Each client posts its newest letter again, so a file that is lost costs nothing.
            let stored =
                fs::read(&path).ok().and_then(|bytes| Letters::decode_all(&mut &bytes[..]).ok());
            let letters = stored
                .unwrap_or_default()
                .map(|it| it.filter(|(letter, _)| letter.is_signed(&game, &Pen(None))));
            let mailbox = Arc::new(Mailbox { game, path, letters: watch::Sender::new(letters) });
            *place = Arc::downgrade(&mailbox);
            mailbox
        }))
    }

    /// Forgets the games that have ended.
    pub fn sweep(&self) -> Result<()> {
        lock(&self.open).retain(|_, mailbox| mailbox.strong_count() > 0);
        for entry in fs::read_dir(&self.folder).into_iter().flatten() {
            let path = entry?.path();
            let game_ref = path.file_name().and_then(|name| {
                let (contract, id) = name.to_str()?.split_once('-')?;
                Some(GameRef { contract: parse_address(contract).ok()?, id: id.parse().ok()? })
            });
            if let Some(game_ref) = game_ref.filter(|game_ref| self.find(*game_ref).is_none()) {
                if self.read(game_ref)?.is_none() {
                    files::remove(&path)?;
                }
            }
        }
        Ok(())
    }
}

impl Mailbox {
    /// Keeps a letter that is longer than its seat's last.
    fn take(&self, mut bytes: &[u8]) -> Result<()> {
        let letter = Letter::decode_all(&mut bytes)?;
        ensure!(letter.is_signed(&self.game, &Pen(None)), "no seat has signed this");
        self.letters.send_if_modified(|letters| {
            let place = &mut letters[usize::from(letter.seat)];
            let is_new = place.as_ref().is_none_or(|(old, _)| old.turns.len() < letter.turns.len());
            if is_new {
                *place = Some((letter, clock::now()));
                if let Err(error) = self.store(letters) {
                    tracing::warn!("relay: cannot write {}: {error}", self.path.display());
                }
            }
            is_new
        });
        Ok(())
    }

    /// It is not synced, which would hold up every move.
    fn store(&self, letters: &Letters) -> std::io::Result<()> {
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let draft = self.path.with_extension("new");
        fs::write(&draft, letters.encode())?;
        fs::rename(draft, &self.path)
    }

    /// Serves one connection, until it ends or breaks a rule.
    pub async fn serve(&self, mut socket: WebSocket) -> Result<()> {
        let limiter = RateLimiter::direct(Quota::per_second(LETTERS));
        let mut letters = self.letters.subscribe();
        let mut heartbeat = tokio::time::interval(HEARTBEAT);
        let mut told = [0; 2];
        letters.mark_changed();
        loop {
            let mut deliveries = Vec::new();
            tokio::select! {
                // What is waiting comes before the first word that there is no more.
                biased;
                changed = letters.changed() => {
                    changed?;
                    let mut waiting = Vec::from_iter(letters.borrow_and_update().iter().flatten().cloned());
                    waiting.sort_by_key(|(letter, _)| letter.turns.len());
                    for (letter, at) in waiting {
                        let length = letter.turns.len();
                        if std::mem::replace(&mut told[usize::from(letter.seat)], length) < length {
                            deliveries.push(Delivery::Letter(letter, clock::now().saturating_sub(at)));
                        }
                    }
                }
                _ = heartbeat.tick() => deliveries.push(Delivery::Idle),
                message = socket.recv() => {
                    ensure!(limiter.check().is_ok(), "too many messages");
                    match message.context("the client has hung up")?? {
                        Message::Binary(bytes) => self.take(&bytes)?,
                        Message::Ping(_) | Message::Pong(_) | Message::Close(_) => {}
                        Message::Text(_) => anyhow::bail!("a letter is binary"),
                    }
                }
            }
            for delivery in deliveries {
                timeout(HEARTBEAT, socket.send(Message::binary(delivery.encode()))).await??;
            }
        }
    }
}
