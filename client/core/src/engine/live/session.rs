//! Drives a live duel: one seat's part in it, or a spectator's.

use crate::live::may_call_off;
use crate::{
    due::DueCall,
    live::{
        Briefing, Cause, Delivery, Letter, LiveGame, LiveLog, LiveView, News, Notary, Voice, Word,
        BLIND, HEARTBEAT, PATIENCE, UNHEARD,
    },
    wording::Explain,
};
use anyhow::{ensure, Result};
use inkade_table::{
    duel::live::{Intent, Phase, Turn},
    TableError,
};
use inkade_traits::Timestamp;
use std::cell::RefCell;

/// A client to which nothing has happened for so many milliseconds has slept.
const NAP: u64 = HEARTBEAT + 2_000;
/// For how long a lost connection is no news, as the next may be a moment away.
const BLINK: u64 = 2_000;

/// What a live game needs of its host: a move key with its stored log, a relay and a clock.
pub trait LiveHost: Notary {
    /// The seat's log as it is stored, unless its move key is not here.
    async fn load(&self) -> Result<Option<LiveLog>>;

    /// Stores a log in the place of `old`, and tells whether that was still the stored one.
    async fn replace(&self, old: &LiveLog, new: &LiveLog) -> Result<bool>;

    /// Gives the relay those of some letters that are new, and all after each new connection.
    fn post(&self, letters: Vec<Letter>);

    /// Drops the connection to the relay, tells of its loss, and makes another.
    fn reconnect(&self);

    /// Milliseconds by a clock that every program on the device shares, and that nobody sets.
    fn now(&self) -> Timestamp;
}

/// How the line to the relay stands.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Link {
    Down,
    /// The relay has told all that it has, and is still there.
    Up,
    /// The client has slept, so whatever comes before the next connection is of unknown age.
    Stale,
}

/// One seat's part in one live game, or a spectator's.
pub struct LiveSession<H> {
    /// The game as the chain last had it.
    pub game: LiveGame,
    /// What the seat knows. With no move key, that is only what the relay tells.
    pub log: LiveLog,
    /// What the referee has said.
    pub briefing: Briefing,
    /// The host.
    pub host: H,
    is_seated: bool,
    has_key: bool,
    /// Whether the player goes on although [in doubt](Self::doubt).
    is_sure: bool,
    /// The letter that tells a referee that the seat is there.
    greeting: Option<Letter>,
    /// A letter of the opponent's that the referee has lost.
    reminder: RefCell<Option<Letter>>,
    /// Each seat's newest letter, as the relay has given it.
    heard: [Option<Letter>; 2],
    link: Link,
    /// Whether the relay has ever told all that it has.
    is_informed: bool,
    /// When it was last there. Without a referee, it must also have had the seat's newest letter.
    heard_at: u64,
    /// When the client last woke, and when something last happened to it.
    awake: [u64; 2],
}

impl<H: LiveHost> LiveSession<H> {
    /// Takes up a game, for the holder of a seat or with none for a spectator.
    pub async fn open(host: H, game: LiveGame, seat: Option<u8>) -> Result<Self> {
        let (stored, now) = (host.load().await?, host.now());
        let greeting = game.referee().and(seat).and_then(|seat| {
            Some(Letter { seat, turns: Vec::new(), signature: host.sign(&game.message(&[]))? })
        });
        let mut session = Self {
            game,
            is_seated: seat.is_some(),
            has_key: stored.is_some(),
            is_sure: false,
            log: stored.unwrap_or(LiveLog::partial(seat.unwrap_or(0))),
            briefing: Briefing::default(),
            greeting,
            reminder: RefCell::default(),
            heard: [None, None],
            link: Link::Down,
            is_informed: false,
            heard_at: now,
            awake: [now; 2],
            host,
        };
        session.reload().await?;
        Ok(session)
    }

    /// Whether the seat's move key and its log are here.
    pub fn has_key(&self) -> bool {
        self.has_key
    }

    /// Whether the relay has told what it has, or there is no use in waiting for it.
    pub fn has_heard_enough(&self) -> bool {
        self.link == Link::Up || self.tried() >= PATIENCE
    }

    /// Whether the relay has the seat's newest letter, or the referee wants no more.
    pub fn is_heard(&self) -> bool {
        let heard = &self.heard[usize::from(self.log.seat)];
        let is_decided = self.briefing.word.is_some() && self.briefing.reading().is_none();
        self.link == Link::Up
            && (is_decided || self.log.letter.is_none() || self.log.letter == *heard)
    }

    /// For how long the client has been awake, and has not been heard.
    fn tried(&self) -> u64 {
        self.host.now().saturating_sub(self.heard_at.max(self.awake[0]))
    }

    /// Notes that the client is awake. One that has slept reconnects before it blames anyone.
    fn stir(&mut self) {
        let now = self.host.now();
        if now.saturating_sub(std::mem::replace(&mut self.awake[1], now)) > NAP {
            (self.link, self.awake[0]) = (Link::Stale, now);
            self.host.reconnect();
        }
    }

    /// Changes the log as it is stored, and only once it is stored again posts any new letter. So
    /// no two programs can let out two turns for one ply.
    async fn change(&mut self, change: &dyn Fn(&mut LiveLog, &Self) -> Result<()>) -> Result<()> {
        let log = loop {
            let stored = if self.has_key { self.host.load().await? } else { None };
            ensure!(stored.is_some() == self.has_key, "this game's move key is no longer here");
            let mut log = stored.as_ref().unwrap_or(&self.log).clone();
            log.mend_time(self.host.now());
            change(&mut log, self)?;
            match stored {
                Some(old) if old != log && !self.host.replace(&old, &log).await? => {}
                _ => break log,
            }
        };
        // If the game has gone on, another program on this device has reached the site.
        if self.game.referee().is_some() && log.agreed_count() > self.log.agreed_count() {
            self.heard_at = self.host.now();
        }
        self.log = log;
        let letters =
            [self.greeting.clone(), self.reminder.borrow().clone(), self.log.letter.clone()];
        self.host.post(letters.into_iter().flatten().collect());
        Ok(())
    }

    /// Reads the log again, as another program may know more.
    pub async fn reload(&mut self) -> Result<()> {
        self.change(&|_, _| Ok(())).await
    }

    /// Takes a message of the relay's, or with none the loss of the connection.
    pub async fn receive(&mut self, delivery: Option<Delivery>) -> Result<()> {
        self.stir();
        match delivery {
            None => self.link = Link::Down,
            _ if self.link == Link::Stale => {}
            Some(Delivery::Idle) => (self.link, self.is_informed) = (Link::Up, true),
            Some(Delivery::Letter(letter, age)) => return self.take_letter(letter, age).await,
            Some(Delivery::Word(word)) => return self.take_word(word).await,
        }
        Ok(())
    }

    async fn take_letter(&mut self, letter: Letter, age: u64) -> Result<()> {
        let Some(heard) = self.heard.get_mut(usize::from(letter.seat)) else { return Ok(()) };
        *heard = Some(letter.clone());
        if self.game.referee().is_some() {
            return Ok(());
        }
        // A client that was not listening when a letter came has only the relay's word for the time.
        let (now, hearsay) = (self.host.now(), (self.link != Link::Up).then_some(age));
        self.change(&|log, Self { game, host, heard, has_key, .. }| {
            match has_key {
                true => log.receive(game, host, &letter, hearsay, now),
                false => log.overhear(game, host, heard, now.saturating_sub(age).max(1)),
            }
            Ok(())
        })
        .await
    }

    async fn take_word(&mut self, word: Word) -> Result<()> {
        if self.game.referee().is_none() {
            return Ok(());
        }
        let now = self.host.now();
        self.briefing.hear(&self.game, &self.host, word, now);
        self.change(&|log, Self { game, host, heard, briefing, reminder, .. }| {
            match &briefing.word {
                Some(Word::Overstated(reading)) => {
                    let turns = reading.turns as usize;
                    let left = briefing.left_to_state(turns, true, now).unwrap_or(0);
                    log.restate(game, host, turns, left);
                }
                None | Some(Word::Foreign) => {}
                Some(word) => {
                    reminder.replace(log.follow(game, host, heard, matches!(word, Word::Clock(_))));
                }
            }
            Ok(())
        })
        .await
    }

    /// Notes that the chain is out of reach too, so the relay's silence says nothing of the relay.
    pub fn be_offline(&mut self) {
        self.stir();
        self.awake[0] = self.host.now();
    }

    /// Lets time pass, for a program that listens to the relay.
    pub async fn tick(&mut self) -> Result<()> {
        self.stir();
        let (now, is_refereed) = (self.host.now(), self.game.referee().is_some());
        let is_heard = if is_refereed { self.link == Link::Up } else { self.is_heard() };
        if is_heard {
            self.heard_at = now;
        }
        let (unheard, tried) =
            (now.saturating_sub(self.heard_at), if is_heard { 0 } else { self.tried().max(1) });
        self.change(&|log, Self { game, host, briefing, has_key, .. }| {
            match (has_key, is_refereed) {
                (true, true) => log.wait(game, briefing.word.as_ref(), unheard, tried),
                (true, false) => log.tick(game, host, tried, now),
                (false, _) => {}
            }
            Ok(())
        })
        .await
    }

    /// Why the player is to be asked first, if this device could send less than was played.
    pub fn doubt(&self, chain_now: Timestamp) -> Option<&'static str> {
        match self.game.is_off_chain() {
            _ if !self.is_seated || self.is_sure || self.briefing.ruling().is_some() => None,
            true => {
                let is_told = self.is_informed && self.game.referee().is_none();
                (self.log.is_partial() && !is_told).then_some(UNHEARD)
            }
            false => self.log.is_blind(&self.game, chain_now).then_some(BLIND),
        }
    }

    /// Goes on in spite of any doubt.
    pub fn insist(&mut self) {
        self.is_sure = true;
    }

    fn require_right(&self) -> Result<()> {
        ensure!(self.is_seated, TableError::NotSeated.refusal());
        ensure!(self.doubt(0) != Some(UNHEARD), UNHEARD);
        Ok(())
    }

    /// Takes a turn in the position that was last shown, which another program may have left since.
    /// A `Flag` calls the game off.
    pub async fn act(&mut self, intent: Intent, action: &str) -> Result<()> {
        self.require_right()?;
        ensure!(self.briefing.ruling().is_none(), TableError::GameOver.refusal());
        let (now, is_refereed) = (self.host.now(), self.game.referee().is_some());
        if self.briefing.word == Some(Word::Abstained) {
            self.close(Cause::Abstained).await?;
        } else if is_refereed && self.log.cause.is_none() {
            ensure!(
                self.briefing.word != Some(Word::Foreign),
                "this game is played at another site"
            );
            // Without the key a move would go to the chain, and so give the game up.
            ensure!(
                self.has_key || intent.concedes(),
                "this game was begun elsewhere. To play it here, restore that place's backup"
            );
        }
        self.change(&|log, Self { game, host, log: seen, briefing, link, .. }| {
            let turns = log.turns();
            ensure!(
                intent.concedes() || turns == seen.turns(),
                "the game has moved on, so this was not sent"
            );
            let is_too_late = intent == Intent::Flag && !may_call_off(&turns, log.seat);
            ensure!(!is_too_late, "a game can be called off only before your first move");
            let left = briefing.left_to_state(turns.len(), *link == Link::Up, now);
            log.act(game, host, intent, action, left, now)
        })
        .await?;
        if !is_refereed {
            self.heard_at = now;
        }
        Ok(())
    }

    /// Signs no more, so that the game goes to the chain.
    pub async fn close(&mut self, cause: Cause) -> Result<()> {
        self.require_right().or_else(|error| (cause == Cause::Seen).then_some(()).ok_or(error))?;
        self.change(&|log, _| {
            log.close(cause);
            Ok(())
        })
        .await
    }

    /// Every turn so far.
    pub fn turns(&self) -> Vec<Turn> {
        self.briefing.ruling().map_or_else(|| self.log.turns(), |ruling| ruling.turns.clone())
    }

    /// When the seat sends the ruling itself. The keeper has the first try, unless a contest runs.
    fn sending_time(&self) -> Timestamp {
        let winner = self.shown(0).end.and_then(|end| end.winner);
        let time = self.briefing.sending_time(winner.unwrap_or(0) == self.log.seat);
        if self.game.live.phase == Phase::OffChain {
            time
        } else {
            0
        }
    }

    /// What the seat must send now.
    pub fn due(&self, chain_now: Timestamp) -> Option<DueCall> {
        match self.briefing.ruling() {
            _ if !self.is_seated => None,
            Some(_) if self.host.now() < self.sending_time() => None,
            Some(ruling) => self.game.sending(ruling.clone()),
            None => self.log.due(&self.game, chain_now),
        }
    }

    /// The game as the player sees it.
    pub fn shown(&self, chain_now: Timestamp) -> LiveView {
        self.log.shown(&self.game, &self.briefing, self.host.now(), chain_now)
    }

    /// Whether the relay has been out of reach for more than a moment.
    pub fn is_cut_off(&self) -> bool {
        self.link != Link::Up && self.host.now().saturating_sub(self.heard_at) >= BLINK
    }

    /// What is happening, unless the game simply goes on.
    pub fn news(&self, chain_now: Timestamp) -> Option<News> {
        let (Self { game, log, briefing, .. }, shown) = (self, &self.shown(chain_now));
        let patience = match (game.referee(), shown.end) {
            _ if briefing.ruling().is_some() => Some(self.sending_time()),
            (Some(_), _) => self.is_cut_off().then(|| self.heard_at + log.longest_outage(game)),
            (None, Some(_)) => Some(log.settling_time()),
            (None, None) => Some(self.heard_at.max(self.awake[0]) + PATIENCE),
        };
        let patience = patience.and_then(|time| time.checked_sub(self.host.now()));
        Voice {
            game,
            shown,
            reader: self.is_seated.then_some(log.seat),
            cause: log.cause,
            word: briefing.word.as_ref(),
            is_cut_off: self.is_cut_off(),
            patience: patience.filter(|_| self.has_key).map(|wait| chain_now + wait),
        }
        .news()
    }
}
