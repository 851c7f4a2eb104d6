//! Drives a live duel: one seat's part in it, or a spectator's.

use super::{Key, Keys, Reader};
use crate::{
    contracts::{duel, live_duel},
    due::{DueCall, GameRef},
    error::ChainError,
    games::duel::DuelKind,
    live::{lasts, Cause, Delivery, Letter, LiveGame, LiveLog, LiveView, Notary, PATIENCE},
    wording::Explain,
};
use anyhow::{ensure, Result};
use inkade_table::{
    duel::{
        live::{Intent, Live, LiveDuel},
        Clock, Duel,
    },
    TableError,
};
use inkade_traits::{AccountId, Timestamp};

/// A game's move keys and phase, if it is live. Version 1's contracts have no such games.
pub async fn live_of(
    chain: &impl Reader,
    GameRef { contract, id }: GameRef,
) -> Result<Option<Live>> {
    match chain.view(live_duel(contract).live(id)).await {
        Err(ChainError::Unreadable) => Ok(None),
        live => Ok(live?),
    }
}

/// A game, if it is live or its table offers that.
pub async fn read(
    chain: &impl Reader,
    kind: DuelKind,
    game_ref: GameRef,
) -> Result<Option<LiveGame>> {
    let mut known = live_of(chain, game_ref).await?;
    // A block between two reads must not pair one phase with another's position.
    while let Some(live) = known {
        let view = chain.ask(duel(game_ref.contract).game(game_ref.id)).await?;
        known = live_of(chain, game_ref).await?;
        if known.as_ref() == Some(&live) {
            return Ok(Some(LiveGame { kind, game_ref, view, live }));
        }
    }
    Ok(None)
}

/// Why a wallet could not see a live game at a contract through, if so. A contest cannot wait for
/// a prompt, so the seat needs a key that signs by itself for as long as the game can last.
pub async fn obstacle(
    chain: &impl Reader,
    keys: &Keys<impl Key>,
    contract: AccountId,
    clock: Clock,
) -> Result<Option<&'static str>> {
    match chain.view(live_duel(contract).live(0)).await {
        Err(ChainError::Unreadable) => return Ok(Some("this contract is older than live games")),
        answer => answer?,
    };
    let horizon = chain.now().await? + lasts(clock);
    let can_act = keys.key.as_ref().is_some_and(|key| !key.is_prompted())
        || keys.channel(chain).await?.is_some_and(|channel| channel.expires_at > horizon);
    let advice = "the channel could expire before a live game is settled; renew it with `inkade channel limit`";
    Ok((!can_act).then_some(advice))
}

/// What a live game needs of its host: a move key with its stored log, a relay and a clock.
pub trait LiveHost: Notary {
    /// The seat's log as it is stored, unless its move key is not here.
    async fn load(&self) -> Result<Option<LiveLog>>;

    /// Stores a log in the place of `old`, and tells whether that was still the stored one.
    async fn replace(&self, old: &LiveLog, new: &LiveLog) -> Result<bool>;

    /// Gives the relay a letter, now and after each new connection.
    fn post(&self, letter: &Letter);

    /// The device's time, which every program on it shares.
    fn now(&self) -> Timestamp;

    /// Milliseconds since some moment, by a clock that is never set back.
    fn elapsed(&self) -> u64;
}

/// One seat's part in one live game, or a spectator's.
pub struct LiveSession<H> {
    /// The game as the chain last had it.
    pub game: LiveGame,
    /// What the seat knows. With no move key, that is only what the relay tells.
    pub log: LiveLog,
    /// The host.
    pub host: H,
    is_seated: bool,
    has_key: bool,
    /// Each seat's newest letter, as the relay has given it.
    heard: [Option<Letter>; 2],
    /// Whether the relay has told all that it has, and is still there.
    is_connected: bool,
    /// When it was last there, with the seat's newest letter.
    heard_at: u64,
}

impl<H: LiveHost> LiveSession<H> {
    /// Takes up a game, for the holder of a seat or with none for a spectator.
    pub async fn open(host: H, game: LiveGame, seat: Option<u8>) -> Result<Self> {
        let stored = host.load().await?;
        let session = Self {
            game,
            is_seated: seat.is_some(),
            has_key: stored.is_some(),
            log: stored.unwrap_or(LiveLog::partial(seat.unwrap_or(0))),
            heard: [None, None],
            is_connected: false,
            heard_at: host.elapsed(),
            host,
        };
        session.log.letter.iter().for_each(|letter| session.host.post(letter));
        Ok(session)
    }

    /// Whether the seat's move key and its log are here.
    pub fn has_key(&self) -> bool {
        self.has_key
    }

    /// Whether the relay has told what it has, or there is no use in waiting for it.
    pub fn has_heard_enough(&self) -> bool {
        self.is_connected || self.unheard() >= PATIENCE
    }

    /// Whether the relay has the seat's newest letter.
    pub fn is_heard(&self) -> bool {
        let heard = &self.heard[usize::from(self.log.seat)];
        self.is_connected && (self.log.letter.is_none() || self.log.letter == *heard)
    }

    fn unheard(&self) -> u64 {
        self.host.elapsed().saturating_sub(self.heard_at)
    }

    /// Changes the log as it is stored, and only once it is stored again posts any new letter. So
    /// no two programs can let out two turns for one ply.
    async fn change(&mut self, change: &dyn Fn(&mut LiveLog, &Self) -> Result<()>) -> Result<()> {
        self.log = loop {
            let stored = if self.has_key { self.host.load().await? } else { None };
            ensure!(stored.is_some() == self.has_key, "this game's move key is no longer here");
            let mut log = stored.as_ref().unwrap_or(&self.log).clone();
            change(&mut log, self)?;
            match stored {
                Some(old) if old != log && !self.host.replace(&old, &log).await? => {}
                _ => break log,
            }
        };
        self.log.letter.iter().for_each(|letter| self.host.post(letter));
        Ok(())
    }

    /// Reads the log again, as another program may know more.
    pub async fn reload(&mut self) -> Result<()> {
        self.change(&|_, _| Ok(())).await
    }

    /// Takes a message of the relay's, or with none the loss of the connection. A program that was
    /// not listening when a letter came has only the relay's word for the time.
    pub async fn receive(&mut self, delivery: Option<Delivery>, was_listening: bool) -> Result<()> {
        let Some(Delivery::Letter(letter, age)) = delivery else {
            self.is_connected = delivery.is_some();
            return Ok(());
        };
        let Some(heard) = self.heard.get_mut(usize::from(letter.seat)) else { return Ok(()) };
        *heard = Some(letter.clone());
        let now = self.host.now();
        self.change(&|log, Self { game, host, heard, has_key, .. }| {
            match has_key {
                true => log.receive(game, host, &letter, (!was_listening).then_some(age), now),
                false => log.overhear(game, host, heard, now.saturating_sub(age)),
            }
            Ok(())
        })
        .await
    }

    /// Lets time pass, for a program that listens to the relay.
    pub async fn tick(&mut self) -> Result<()> {
        if self.is_heard() {
            self.heard_at = self.host.elapsed();
        }
        self.change(&|log, session @ Self { game, host, .. }| {
            if session.has_key {
                log.tick(game, host, session.unheard(), host.now());
            }
            Ok(())
        })
        .await
    }

    /// Takes a turn in the position that was last shown, which another program may have left since.
    pub async fn act(&mut self, intent: Intent, action: &str) -> Result<()> {
        ensure!(self.is_seated, TableError::NotSeated.refusal());
        self.change(&|log, Self { game, host, log: seen, .. }| {
            ensure!(
                intent.concedes() || log.turns() == seen.turns(),
                "the game has moved on, so this was not sent"
            );
            log.act(game, host, intent, action, host.now())
        })
        .await?;
        self.heard_at = self.host.elapsed();
        Ok(())
    }

    /// Signs no more, so that the game goes to the chain.
    pub async fn close(&mut self, cause: Cause) -> Result<()> {
        ensure!(self.is_seated, TableError::NotSeated.refusal());
        self.change(&|log, _| {
            log.close(cause);
            Ok(())
        })
        .await
    }

    /// What the seat must send now.
    pub fn due(&self, chain_now: Timestamp) -> Option<DueCall> {
        self.log.due(&self.game, chain_now).filter(|_| self.is_seated)
    }

    /// See [`LiveLog::is_blind`].
    pub fn is_blind(&self, chain_now: Timestamp) -> bool {
        self.is_seated && self.log.is_blind(&self.game, chain_now)
    }

    /// The game as the player sees it.
    pub fn shown(&self, chain_now: Timestamp) -> LiveView {
        self.log.shown(&self.game, self.host.now(), chain_now)
    }

    /// What is happening, unless the game simply goes on.
    pub fn words(&self, chain_now: Timestamp) -> Option<String> {
        self.log.words(&self.game, &self.shown(chain_now))
    }
}
