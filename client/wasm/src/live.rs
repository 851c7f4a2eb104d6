//! Live duels. The app keeps a seat's log and passes letters, both in hex, and reads neither.

use crate::{
    bridge::{awaited, decode, forms, give, take, Trouble},
    chain::{self, BEST},
    duel::{line_of, Line},
    game::{Clock, Game, Seen},
    game_ref::GameRef,
    wallet::Me,
};
use anyhow::Result;
use ink::scale::Encode;
use inkade_core::{
    address::parse_address,
    engine::live::{obstacle, LiveHost, LiveSession},
    games::GameView,
    live::{self, moves_of, Cause, Letter, LiveLog, Notary},
    wording::Explain,
};
use inkade_table::duel::live::Intent;
use inkade_traits::{AccountId, Timestamp};
use js_sys::{Date, Promise};
use serde::Deserialize;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const SEAT: &str = "export interface LiveSeat {
  hasRelay: boolean;
  /** The seat's log, if its move key is here. */
  load(): Promise<string | undefined>;
  /** Stores a log in the place of `old`, and tells whether that was still the stored one. */
  replace(old: string, log: string): Promise<boolean>;
  post(letter: string): void;
  /** The move key's signature, if that key is here. */
  sign(message: Uint8Array): Uint8Array | undefined;
  /** The account that made a signature. */
  signerOf(message: Uint8Array, signature: Uint8Array): Uint8Array | undefined;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "LiveSeat")]
    pub type LiveSeat;
    #[wasm_bindgen(method, getter, js_name = hasRelay)]
    fn has_relay(this: &LiveSeat) -> bool;
    #[wasm_bindgen(method, js_name = load)]
    fn stored(this: &LiveSeat) -> Promise;
    #[wasm_bindgen(method, js_name = replace)]
    fn swap(this: &LiveSeat, old: String, log: String) -> Promise;
    #[wasm_bindgen(method, js_name = post)]
    fn send(this: &LiveSeat, letter: String);
    #[wasm_bindgen(method, js_name = sign)]
    fn signature(this: &LiveSeat, message: Vec<u8>) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, js_name = signerOf)]
    fn signer(this: &LiveSeat, message: Vec<u8>, signature: Vec<u8>) -> Option<Vec<u8>>;
}

impl Notary for LiveSeat {
    fn sign(&self, message: &[u8]) -> Option<[u8; 65]> {
        self.signature(message.into())?.try_into().ok()
    }

    fn signer_of(&self, message: &[u8], signature: &[u8; 65]) -> Option<AccountId> {
        <[u8; 32]>::try_from(self.signer(message.into(), signature.into())?).ok().map(Into::into)
    }
}

impl LiveHost for LiveSeat {
    async fn load(&self) -> Result<Option<LiveLog>> {
        awaited::<Option<String>>(self.stored()).await?.as_deref().map(decode).transpose()
    }

    async fn replace(&self, old: &LiveLog, new: &LiveLog) -> Result<bool> {
        Ok(awaited(self.swap(hex::encode(old.encode()), hex::encode(new.encode()))).await?)
    }

    fn post(&self, letter: &Letter) {
        self.send(hex::encode(letter.encode()));
    }

    fn now(&self) -> Timestamp {
        Date::now() as Timestamp
    }

    fn elapsed(&self) -> u64 {
        chain::elapsed()
    }
}

forms! {
    /// What moves a live game on.
    #[derive(Deserialize)]
    pub enum LiveEvent {
        /// The chain has been read again.
        Update(Seen),
        /// A message of the relay's.
        Receive(String),
        Disconnect,
        /// Time passes.
        Tick,
        /// Another tab may know more.
        Reload,
        Play(String),
        /// With a move, or with none.
        Draw(String),
        Resign,
        Close,
    }

    pub struct LiveState {
        /// As if every turn were on the chain.
        game: Game,
        /// The moves in the log.
        line: Line,
        log: String,
        /// Whether the seat's move key is in this browser.
        has_key: bool,
        is_off_chain: bool,
        /// Whether it has ended, and the chain is yet to pay.
        is_over: bool,
        /// Whether something must go to the chain, before any ordinary action.
        is_due: bool,
        is_closed: bool,
        /// Why the player should be asked before a contest is answered from here.
        doubt: Option<String>,
        words: Option<String>,
    }
}

/// The engine's session of one live game. It takes one event at a time.
#[wasm_bindgen]
pub struct LiveDriver {
    session: LiveSession<LiveSeat>,
    game_ref: GameRef,
    /// The log that was last shown, and whether something was due.
    shown: Option<(LiveLog, bool)>,
}

#[wasm_bindgen]
impl LiveDriver {
    /// Takes up a game, for the holder of a seat or with none for a spectator.
    pub async fn open(
        game: Ts<Seen>,
        seat: Option<u8>,
        host: LiveSeat,
    ) -> Result<LiveDriver, Trouble> {
        let game = take(game)?;
        let session = LiveSession::open(host, game.live_game()?, seat).await?;
        Ok(Self { session, game_ref: game.game_ref, shown: None })
    }

    /// Takes an event, and gives the game if there is something new to show.
    pub async fn take(&mut self, event: Ts<LiveEvent>) -> Result<Option<Ts<LiveState>>, Trouble> {
        let session = &mut self.session;
        let (intent, action) = match take(event)? {
            LiveEvent::Play(action) => (Intent::Play, action),
            LiveEvent::Draw(action) => (Intent::Draw, action),
            LiveEvent::Resign => (Intent::Resign, String::new()),
            LiveEvent::Update(game) => {
                (session.game, self.shown) = (game.live_game()?, None);
                return session.reload().await.map(|()| self.news())?;
            }
            LiveEvent::Receive(message) => {
                return session
                    .receive(Some(decode(&message)?), true)
                    .await
                    .map(|()| self.news())?
            }
            LiveEvent::Disconnect => {
                return session.receive(None, true).await.map(|()| self.news())?
            }
            LiveEvent::Tick => return session.tick().await.map(|()| self.news())?,
            LiveEvent::Reload => return session.reload().await.map(|()| self.news())?,
            LiveEvent::Close => return session.close(Cause::Asked).await.map(|()| self.news())?,
        };
        session.act(intent, &action).await?;
        self.news()
    }

    fn news(&mut self) -> Result<Option<Ts<LiveState>>, Trouble> {
        let (session @ LiveSession { game, log, host, .. }, now) = (&self.session, chain::now());
        let is_known = session.has_key() || !host.has_relay() || session.has_heard_enough();
        let is_due = session.due(now).is_some();
        let state = Some((log.clone(), is_due));
        if self.shown == state || self.shown.is_none() && !is_known {
            return Ok(None);
        }
        self.shown = state;
        let (shown, start) =
            (session.shown(now), game.replay(&[]).map_err(|error| error.refusal())?.fen);
        give(LiveState {
            line: line_of(game.kind, &start, &moves_of(self.game_ref.id, &log.turns()))?,
            log: hex::encode(log.encode()),
            has_key: session.has_key(),
            is_off_chain: game.is_off_chain(),
            is_over: shown.end.is_some(),
            is_due,
            is_closed: log.cause.is_some(),
            doubt: session.is_blind(now).then(|| live::BLIND.into()),
            words: session.words(now),
            game: Game::of(self.game_ref, &GameView::Duel(shown.view), Some(&game.live)),
        })
        .map(Some)
    }
}

/// Whether a wallet could see a live game at a contract through.
#[wasm_bindgen(js_name = canPlayLive)]
pub async fn can_play_live(
    manager: String,
    me: Ts<Me>,
    contract: String,
    clock: Ts<Clock>,
) -> Result<bool, Trouble> {
    let keys = take(me)?.keys(parse_address(&manager)?).await?;
    Ok(obstacle(&BEST, &keys, parse_address(&contract)?, take(clock)?.into()).await?.is_none())
}

/// Whether a clock is fast enough for live play to be the better way.
#[wasm_bindgen(js_name = suitsLive)]
pub fn suits_live(clock: Ts<Clock>) -> Result<bool, Trouble> {
    Ok(live::suits(take(clock)?.into()))
}

#[wasm_bindgen(js_name = newLog)]
pub fn new_log(seat: u8) -> String {
    hex::encode(LiveLog::new(seat).encode())
}
