//! A mailbox for each live game that the referee does not keep. It holds no key, and takes only what a seat's move key has signed.

use super::{
    line::{Correspondent, Mail},
    lock,
    referee::Referee,
    refusal::Refusal,
};
use anyhow::{ensure, Result};
use axum::http::StatusCode;
use ink::scale::{DecodeAll, Encode};
use inkade_core::{
    address::{parse_address, Address},
    due::GameRef,
    error::ChainError,
    games::Kind,
    live::{Letter, LiveGame, Word},
};
use inkade_native::{
    chain::Chain,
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
    path::PathBuf,
    sync::{Arc, Mutex, Weak},
};
use tokio::sync::watch;

/// Each seat's newest letter, and when it came.
type Letters = [Option<(Letter, Timestamp)>; 2];

pub struct Relay {
    session: Mutex<Session>,
    manager: AccountId,
    folder: PathBuf,
    pub referee: Arc<Referee>,
    /// Those to which someone is connected.
    open: Mutex<HashMap<GameRef, Weak<Mailbox>>>,
}

pub struct Mailbox {
    game: LiveGame,
    path: PathBuf,
    letters: Mutex<Letters>,
    bell: watch::Sender<()>,
}

impl Relay {
    pub fn new(session: Session, manager: AccountId, referee: Arc<Referee>) -> Result<Self> {
        let folder = session.home()?.join("relay").join(session.node.genesis());
        Ok(Self { session: session.into(), manager, folder, referee, open: Mutex::default() })
    }

    /// A game of the referee's, or a mailbox that someone is connected to.
    pub fn find(&self, game_ref: GameRef) -> Option<Box<dyn Correspondent>> {
        self.referee
            .attend(game_ref)
            .or_else(|| Some(Box::new(lock(&self.open).get(&game_ref)?.upgrade()?)))
    }

    /// A game of this site's, if it is live and under way. It waits for the node.
    fn read(&self, game_ref: GameRef) -> Result<Option<LiveGame>> {
        let mut session = lock(&self.session);
        let mut read = || {
            session.node.sync()?;
            let listed = directory(&mut session.node, self.manager)?
                .into_iter()
                .find(|it| it.contract == game_ref.contract);
            let kind = listed.and_then(|game| Kind::named(&game.kind)?.duel());
            let game = kind.map(|kind| live::read(&mut session.node, kind, game_ref));
            let game = game.transpose()?.flatten();
            if let Some(game) = &game {
                self.referee.adopt(game, session.node.now()?);
            }
            anyhow::Ok(game)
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

    /// Like [`find`](Self::find), for any game. A mailbox has what it held before a restart. It waits for the node.
    pub fn open(&self, game_ref: GameRef) -> Result<Box<dyn Correspondent>, Refusal> {
        let game = self
            .read(game_ref)
            .map_err(|error| Refusal(StatusCode::SERVICE_UNAVAILABLE, format!("{error:#}")))?;
        let game =
            game.ok_or(Refusal(StatusCode::NOT_FOUND, "no such live game is under way".into()))?;
        if let Some(attendant) = self.referee.attend(game_ref) {
            return Ok(attendant);
        }
        let mut open = lock(&self.open);
        let place = open.entry(game_ref).or_default();
        Ok(Box::new(place.upgrade().unwrap_or_else(|| {
            let path = self.folder.join(format!("{}-{}", Address(game_ref.contract), game_ref.id));
            // Each client posts its newest letter again, so a file that is lost costs nothing.
            let stored =
                fs::read(&path).ok().and_then(|bytes| Letters::decode_all(&mut &bytes[..]).ok());
            let letters = stored
                .unwrap_or_default()
                .map(|it| it.filter(|(letter, _)| letter.is_signed(&game, &Pen(None))));
            let bell = watch::Sender::new(());
            let mailbox = Arc::new(Mailbox { game, path, letters: letters.into(), bell });
            *place = Arc::downgrade(&mailbox);
            mailbox
        })))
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

impl Correspondent for Arc<Mailbox> {
    fn bell(&self) -> Result<watch::Receiver<()>> {
        Ok(self.bell.subscribe())
    }

    fn mail(&self) -> Result<Mail> {
        let aged = |(letter, at): (Letter, Timestamp)| (letter, clock::now().saturating_sub(at));
        let letters = lock(&self.letters).clone().into_iter().flatten().map(aged);
        Ok((letters.collect(), self.game.referee().map(|_| Word::Foreign)))
    }

    /// Keeps a letter that is longer than its seat's last. Nobody hears of it before it is on the disk.
    fn take(&mut self, letter: Letter) -> Result<Option<Word>> {
        ensure!(letter.is_signed(&self.game, &Pen(None)), "no seat has signed this");
        let mut letters = lock(&self.letters);
        let seat = usize::from(letter.seat);
        let length = letters[seat].as_ref().map_or(0, |(old, _)| old.turns.len());
        if letter.turns.len() > length && self.game.referee().is_none() {
            let mut new = letters.clone();
            new[seat] = Some((letter, clock::now()));
            let stored =
                tokio::task::block_in_place(|| files::write_bytes(&self.path, &new.encode()));
            stored.inspect_err(|error| tracing::warn!("relay: {error:#}"))?;
            *letters = new;
            self.bell.send_replace(());
        }
        Ok(None)
    }
}
