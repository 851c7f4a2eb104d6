//! A player's device: the clients' own session, on a line that the test works by hand.

use anyhow::Result;
use inkade_core::{
    engine::live::{LiveHost, LiveSession},
    live::{Delivery, Fate, Letter, LiveGame, LiveLog, Notary, Scoresheet, Word},
};
use inkade_native::{
    chain::{block_on, Signer},
    live::Pen,
};
use inkade_traits::AccountId;
use std::cell::{Cell, RefCell};

pub struct Host {
    pub pen: Pen,
    pub now: Cell<u64>,
    log: RefCell<LiveLog>,
    outbox: RefCell<Vec<Letter>>,
    is_redialling: Cell<bool>,
}

impl Notary for Host {
    fn sign(&self, message: &[u8]) -> Option<[u8; 65]> {
        self.pen.sign(message)
    }

    fn signer_of(&self, message: &[u8], signature: &[u8; 65]) -> Option<AccountId> {
        self.pen.signer_of(message, signature)
    }
}

impl LiveHost for Host {
    async fn load(&self) -> Result<Option<LiveLog>> {
        Ok(Some(self.log.borrow().clone()))
    }

    async fn replace(&self, _old: &LiveLog, new: &LiveLog) -> Result<bool> {
        self.log.replace(new.clone());
        Ok(true)
    }

    fn post(&self, letters: Vec<Letter>) {
        self.outbox.replace(letters);
    }

    fn reconnect(&self) {
        self.is_redialling.set(true);
    }

    fn now(&self) -> u64 {
        self.now.get()
    }
}

pub struct Device {
    pub wallet: Signer,
    pub session: LiveSession<Host>,
    /// Until when its player is away.
    pub away_until: u64,
}

impl Device {
    pub fn new(
        wallet: Signer,
        key: Signer,
        game: LiveGame,
        log: LiveLog,
        now: u64,
    ) -> Result<Self> {
        let seat = Some(log.seat);
        let (outbox, is_redialling) = Default::default();
        let host =
            Host { pen: Pen(Some(key)), now: now.into(), log: log.into(), outbox, is_redialling };
        Ok(Self { wallet, session: block_on(LiveSession::open(host, game, seat))?, away_until: 0 })
    }

    /// Another device of the same player's, which has only the key.
    pub fn restored(&self) -> Result<Self> {
        let LiveSession { game, log, host, .. } = &self.session;
        let key = host.pen.0.clone().expect("it has a key");
        Self::new(self.wallet.clone(), key, game.clone(), LiveLog::partial(log.seat), host.now())
    }

    /// Posts its letters and hears the answers, if the referee is there with its pen and its time.
    pub fn exchange(&mut self, referee: Option<(&mut Scoresheet, &Pen, u64)>) -> Result<()> {
        let session = &mut self.session;
        block_on(session.tick())?;
        if session.host.is_redialling.take() || referee.is_none() {
            block_on(session.receive(None))?;
        }
        let Some((sheet, pen, time)) = referee else { return Ok(()) };
        // The second round is for a move whose time was corrected.
        for _ in 0..2 {
            let mut deliveries = Vec::new();
            for letter in session.host.outbox.borrow().clone() {
                if sheet.take(pen, letter, time) == Fate::Overstated {
                    deliveries
                        .push(Delivery::Word(Word::Overstated(sheet.reading(time, 0, [true; 2]))));
                }
            }
            deliveries
                .extend(sheet.letters.iter().flatten().map(|it| Delivery::Letter(it.clone(), 0)));
            deliveries.extend([Delivery::Word(sheet.word(time, 0, [true; 2])), Delivery::Idle]);
            deliveries.into_iter().try_for_each(|it| block_on(session.receive(Some(it))))?;
        }
        block_on(session.tick())
    }
}
