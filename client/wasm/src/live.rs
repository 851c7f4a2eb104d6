//! Live duels. The app keeps a seat's log and passes letters, both in hex, and reads neither.

use crate::{
    board::Line,
    bridge::{awaited, decode, forms, give, moment, take, Answer, Trouble},
    chain::{self, BEST},
    duel::line_of,
    game::{Clock, Game, Seen},
    game_ref::GameRef,
    wallet::Me,
};
use anyhow::Result;
use ink::scale::Encode;
use inkade_core::{
    address::{parse_address, Address},
    engine::live::{has_live_games, takes_rulings, LiveHost, LiveSession},
    games::GameView,
    live::{self, moves_of, Briefing, Cause, Letter, LiveLog, MoveKey, Notary, Word, GIVING_UP},
    secrets::Secrets,
    wording::Explain,
};
use inkade_table::duel::live::{Intent, Pledge};
use inkade_traits::{AccountId, Timestamp};
use js_sys::Promise;
use serde::Deserialize;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const SEAT: &str = "export interface Pen {
  /** The move key's signature, if that key is here. */
  sign(message: Uint8Array): Uint8Array | undefined;
  /** The account that made a signature. */
  signerOf(message: Uint8Array, signature: Uint8Array): Uint8Array | undefined;
}

export interface LiveSeat extends Pen {
  hasRelay: boolean;
  /** The seat's log, if its move key is here. */
  load(): Promise<string | undefined>;
  /** Stores a log in the place of `old`, and tells whether that was still the stored one. */
  replace(old: string, log: string): Promise<boolean>;
  /** Sends those that are new, and all after each new connection. */
  post(letters: string[]): void;
  reconnect(): void;
  /** Milliseconds by a clock that all tabs share, and that is not the device's. */
  now(): number;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Pen")]
    pub type Pen;
    #[wasm_bindgen(extends = Pen, typescript_type = "LiveSeat")]
    pub type LiveSeat;
    #[wasm_bindgen(method, getter, js_name = hasRelay)]
    fn has_relay(this: &LiveSeat) -> bool;
    #[wasm_bindgen(method, js_name = load)]
    fn stored(this: &LiveSeat) -> Promise;
    #[wasm_bindgen(method, js_name = replace)]
    fn swap(this: &LiveSeat, old: String, log: String) -> Promise;
    #[wasm_bindgen(method, js_name = post)]
    fn send(this: &LiveSeat, letters: Vec<String>);
    #[wasm_bindgen(method, js_name = reconnect)]
    fn redial(this: &LiveSeat);
    #[wasm_bindgen(method, js_name = now)]
    fn time(this: &LiveSeat) -> f64;
    #[wasm_bindgen(method, js_name = sign)]
    fn signature(this: &Pen, message: Vec<u8>) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, js_name = signerOf)]
    fn signer(this: &Pen, message: Vec<u8>, signature: Vec<u8>) -> Option<Vec<u8>>;
}

impl Notary for Pen {
    fn sign(&self, message: &[u8]) -> Option<[u8; 65]> {
        self.signature(message.into())?.try_into().ok()
    }

    fn signer_of(&self, message: &[u8], signature: &[u8; 65]) -> Option<AccountId> {
        <[u8; 32]>::try_from(self.signer(message.into(), signature.into())?).ok().map(Into::into)
    }
}

impl Notary for LiveSeat {
    fn sign(&self, message: &[u8]) -> Option<[u8; 65]> {
        Pen::sign(self, message)
    }

    fn signer_of(&self, message: &[u8], signature: &[u8; 65]) -> Option<AccountId> {
        Pen::signer_of(self, message, signature)
    }
}

impl LiveHost for LiveSeat {
    async fn load(&self) -> Result<Option<LiveLog>> {
        awaited::<Option<String>>(self.stored()).await?.as_deref().map(decode).transpose()
    }

    async fn replace(&self, old: &LiveLog, new: &LiveLog) -> Result<bool> {
        Ok(awaited(self.swap(hex::encode(old.encode()), hex::encode(new.encode()))).await?)
    }

    fn post(&self, letters: Vec<Letter>) {
        self.send(letters.iter().map(|letter| hex::encode(letter.encode())).collect());
    }

    fn reconnect(&self) {
        self.redial();
    }

    fn now(&self) -> Timestamp {
        self.time() as Timestamp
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
        /// Time passes, and the node is out of reach.
        Offline,
        /// Another tab may know more.
        Reload,
        Play(String),
        /// With a move, or with none.
        Draw(String),
        Resign,
        CallOff,
        /// Take the game to the chain.
        Close,
        /// Go on in spite of the doubt.
        Insist,
    }

    /// What a player brings to a live game.
    #[derive(Clone, Deserialize)]
    pub struct LiveKey {
        address: Address,
        #[tsify(optional)]
        pledge: Option<Pledged>,
    }

    #[derive(Clone, Deserialize)]
    pub struct Pledged {
        referee: Address,
        salt: String,
    }

    pub struct Derived {
        salt: String,
        /// The move key's secret.
        seed: String,
    }

    pub struct LiveState {
        /// As if every turn were on the chain.
        game: Game,
        /// The moves in the log.
        line: Line,
        log: String,
        ruling: Option<String>,
        /// Whether the seat's move key is in this browser.
        has_key: bool,
        is_off_chain: bool,
        /// Whether it has ended, and the chain is yet to pay.
        is_over: bool,
        /// Whether something must go to the chain, before any ordinary action.
        is_due: bool,
        is_closed: bool,
        /// Why the player should be asked before the game goes on from here.
        doubt: Option<String>,
        /// What to warn of before going to the chain, if the referee cannot be had from here.
        exit: Option<String>,
        words: Option<String>,
        /// When the wait that those tell of ends, by the chain's clock.
        until: Option<f64>,
    }
}

impl LiveKey {
    pub fn move_key(&self) -> Result<MoveKey> {
        let move_key = self.address.0;
        let Some(Pledged { referee, salt }) = &self.pledge else {
            return Ok(MoveKey::Plain(move_key));
        };
        let salt = hex::FromHex::from_hex(salt)?;
        Ok(MoveKey::Refereed(Pledge { move_key, referee: referee.0, salt }))
    }
}

/// All that tells whether there is something new to show.
type Showing = (LiveLog, Briefing, bool, bool, Option<&'static str>);

/// The engine's session of one live game. It takes one event at a time.
#[wasm_bindgen]
pub struct LiveDriver {
    session: LiveSession<LiveSeat>,
    game_ref: GameRef,
    shown: Option<Showing>,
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
        match take(event)? {
            LiveEvent::Play(action) => session.act(Intent::Play, &action).await,
            LiveEvent::Draw(action) => session.act(Intent::Draw, &action).await,
            LiveEvent::Resign => session.act(Intent::Resign, "").await,
            LiveEvent::CallOff => session.act(Intent::Flag, "").await,
            LiveEvent::Update(game) => {
                (session.game, self.shown) = (game.live_game()?, None);
                session.reload().await
            }
            LiveEvent::Receive(message) => session.receive(Some(decode(&message)?)).await,
            LiveEvent::Disconnect => session.receive(None).await,
            LiveEvent::Tick => session.tick().await,
            LiveEvent::Offline => {
                session.be_offline();
                session.tick().await
            }
            LiveEvent::Reload => session.reload().await,
            LiveEvent::Close => session.close(Cause::Asked).await,
            LiveEvent::Insist => {
                session.insist();
                Ok(())
            }
        }?;
        self.news()
    }

    fn news(&mut self) -> Result<Option<Ts<LiveState>>, Trouble> {
        let session @ LiveSession { game, log, briefing, host, .. } = &self.session;
        let now = chain::now();
        let is_known = !log.is_partial() || !host.has_relay() || session.has_heard_enough();
        let (is_due, doubt) = (session.due(now).is_some(), session.doubt(now));
        let state = Some((log.clone(), briefing.clone(), is_due, session.is_cut_off(), doubt));
        if self.shown == state || self.shown.is_none() && !is_known {
            return Ok(None);
        }
        self.shown = state;
        let (shown, start) =
            (session.shown(now), game.replay(&[]).map_err(|error| error.refusal())?.fen);
        let is_beyond_reach =
            !host.has_relay() || briefing.word == Some(Word::Foreign) || log.is_partial();
        let news = session.news(now);
        give(LiveState {
            line: line_of(game.kind, &start, &moves_of(self.game_ref.id, &session.turns()))?,
            log: hex::encode(log.encode()),
            ruling: briefing.ruling().map(|ruling| hex::encode(ruling.encode())),
            has_key: session.has_key(),
            is_off_chain: game.is_off_chain(),
            is_over: shown.end.is_some(),
            is_due,
            is_closed: log.cause.is_some(),
            doubt: doubt.map(Into::into),
            exit: game.referee().filter(|_| is_beyond_reach).map(|_| GIVING_UP.into()),
            until: news.as_ref().and_then(|news| news.until).map(moment),
            words: news.map(|news| news.words),
            game: Game::of(self.game_ref, &GameView::Duel(shown.view), Some(game)),
        })
        .map(Some)
    }
}

/// Whether a contract has refereed games.
#[wasm_bindgen(js_name = takesRulings)]
pub async fn has_rulings(contract: String) -> Result<bool, Trouble> {
    Ok(takes_rulings(&BEST, parse_address(&contract)?).await?)
}

/// A new salt, and its move key. `fresh` is 16 bytes that have never been used.
#[wasm_bindgen(js_name = newMoveSeed)]
pub async fn new_move_seed(
    manager: String,
    me: Ts<Me>,
    contract: String,
    fresh: String,
) -> Answer<Derived> {
    let mut me = take(me)?;
    // That puts the channel's burner first, whose backup is the one to have.
    me.keys(parse_address(&manager)?).await?;
    let salt = me.root(None)?.salt(hex::FromHex::from_hex(fresh)?);
    let seed = me.move_seed(parse_address(&contract)?, &salt)?;
    give(Derived { salt: hex::encode(salt), seed: hex::encode(seed) })
}

/// The secret of a seat's move key in a refereed game, if the burner that made it is here.
#[wasm_bindgen(js_name = moveSeedOf)]
pub fn move_seed_of(game: Ts<Seen>, seat: usize, me: Ts<Me>) -> Result<Option<String>, Trouble> {
    let (game, me) = (take(game)?.live_game()?, take(me)?);
    let seed = game.pledges.get(seat).map(|it| me.move_seed(game.game_ref.contract, &it.salt));
    Ok(seed.and_then(Result::ok).map(hex::encode))
}

/// Whether a contract has live games.
#[wasm_bindgen(js_name = hasLiveGames)]
pub async fn offers_live_games(contract: String) -> Result<bool, Trouble> {
    Ok(has_live_games(&BEST, parse_address(&contract)?).await?)
}

/// Whether a clock is fast enough for live play to be the better way.
#[wasm_bindgen(js_name = suitsLive)]
pub fn suits_live(clock: Ts<Clock>) -> Result<bool, Trouble> {
    Ok(live::suits(take(clock)?.into()))
}

/// The first log of a seat that is taken here, or of one that was taken elsewhere.
#[wasm_bindgen(js_name = newLog)]
pub fn new_log(seat: u8, is_from_elsewhere: bool) -> String {
    hex::encode(
        if is_from_elsewhere { LiveLog::partial(seat) } else { LiveLog::new(seat) }.encode(),
    )
}
