//! Live duels. The app keeps a seat's book and passes letters, both in hex, and reads neither.

use crate::{
    bridge::{forms, give, moment, take, Answer, Trouble},
    duel::{line_of, Line},
    game::{Clock, Game, Seen, Shown},
    node::{self, ask, view},
    game_ref::GameRef,
};
use anyhow::{Context, Result};
use ink::scale::{DecodeAll, Encode};
use inkade_core::{
    address::{parse_address, Address},
    contracts::{duel, live_duel},
    error::ChainError,
    live::{self, moves_of, LiveLog, Cause, Delivery, LiveGame, Notary},
    wording::Explain,
};
use inkade_table::duel::{
    live::{self as judged, Intent, LiveDuel},
    Duel,
};
use inkade_traits::{AccountId, Text, Timestamp};
use serde::Deserialize;
use tsify::Ts;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const PEN: &str = "export interface Pen {
  /** The move key's signature, if that key is here. */
  sign(message: Uint8Array): Uint8Array | undefined;
  /** The account that made a signature. */
  signerOf(message: Uint8Array, signature: Uint8Array): Uint8Array | undefined;
}";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Pen")]
    pub type Pen;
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

forms! {
    /// What the chain has of a live game, or of a table that offers one.
    pub struct Live {
        bytes: String,
        keys: Vec<Address>,
        /// Whether it has gone on by ordinary moves, so that nothing signed counts any more.
        is_on_chain: bool,
    }

    /// What changes a book.
    #[derive(Deserialize)]
    pub enum Change {
        Receive(String),
        /// Each seat's newest letter, for a book that rests on the relay alone.
        Overhear(Vec<Option<String>>),
        /// Time passes. This is for how many milliseconds the relay has not been heard.
        Tick(u32),
        Play(String),
        /// With a move, or with none.
        Draw(String),
        Resign,
        Close,
    }

    pub struct Post {
        seat: u8,
        letter: String,
        age: f64,
    }

    pub struct Course {
        /// As if every turn were on the chain.
        game: Game,
        /// The moves in the book.
        line: Line,
        is_off_chain: bool,
        /// Whether it has ended, and the chain is yet to pay.
        is_over: bool,
        /// Whether something must go to the chain, before any ordinary action.
        is_due: bool,
        is_closed: bool,
        /// Why the player should be asked before a contest is answered from here.
        doubt: Option<String>,
        words: Option<String>,
        /// The seat's newest letter.
        letter: Option<String>,
    }
}

impl From<&judged::Live> for Live {
    fn from(live: &judged::Live) -> Self {
        Self {
            bytes: hex::encode(live.encode()),
            keys: live.keys.iter().copied().map(Address).collect(),
            is_on_chain: live.phase == judged::Phase::OnChain,
        }
    }
}

pub fn decode<T: DecodeAll>(digits: &str) -> Result<T> {
    T::decode_all(&mut &hex::decode(digits)?[..]).ok().context("this game's record is damaged")
}

/// What the chain has of a game, unless the contract is older than live games.
async fn live_of(contract: AccountId, id: u32) -> Result<Option<Option<judged::Live>>> {
    match view(live_duel(contract).live(id)).await {
        Err(error) if matches!(error.downcast_ref(), Some(ChainError::Unreadable)) => Ok(None),
        live => live.map(Some),
    }
}

/// A game, if it is live or its table offers that.
pub async fn read(game_ref: GameRef) -> Result<Option<LiveGame>> {
    let Ok(kind) = game_ref.kind.duel() else { return Ok(None) };
    let mut known = live_of(game_ref.contract.0, game_ref.id).await?.flatten();
    // A block between two reads must not pair one phase with another's position.
    while let Some(live) = known {
        let view = ask(None, duel(game_ref.contract.0).game(game_ref.id)).await?;
        known = live_of(game_ref.contract.0, game_ref.id).await?.flatten();
        if known.as_ref() == Some(&live) {
            return Ok(Some(LiveGame { kind, game_ref: game_ref.into(), view, live }));
        }
    }
    Ok(None)
}

impl Seen {
    fn live_game(&self) -> Result<LiveGame> {
        let live = decode(&self.live.as_ref().context("this game is not live")?.bytes)?;
        Ok(LiveGame {
            kind: self.game_ref.kind.duel()?,
            game_ref: self.game_ref.into(),
            view: self.view()?,
            live,
        })
    }
}

#[wasm_bindgen(js_name = hasLiveGames)]
pub async fn has_live_games(contract: String) -> Result<bool, Trouble> {
    Ok(live_of(parse_address(&contract)?, 0).await?.is_some())
}

/// Whether a clock is fast enough for live play to be the better way.
#[wasm_bindgen(js_name = suitsLive)]
pub fn suits_live(clock: Ts<Clock>) -> Result<bool, Trouble> {
    Ok(live::suits(take(clock)?.into()))
}

/// For how many milliseconds a seat's key must still work when a live game is taken on.
#[wasm_bindgen(js_name = liveLasts)]
pub fn live_lasts(clock: Ts<Clock>) -> Result<f64, Trouble> {
    Ok(moment(live::lasts(take(clock)?.into())))
}

#[wasm_bindgen(js_name = newBook)]
pub fn new_book(seat: u8, has_key: bool) -> String {
    hex::encode(if has_key { LiveLog::new(seat) } else { LiveLog::partial(seat) }.encode())
}

/// The letter in a relay's message. With none, the relay has told all that it has.
#[wasm_bindgen(js_name = openPost)]
pub fn open_post(message: &str) -> Result<Option<Ts<Post>>, Trouble> {
    let Delivery::Letter(letter, age) = decode(message)? else { return Ok(None) };
    give(Post { seat: letter.seat, letter: hex::encode(letter.encode()), age: moment(age) })
        .map(Some)
}

/// A book after a change, at a time by the device's clock.
#[wasm_bindgen(js_name = changeBook)]
pub fn change_book(
    game: Ts<Seen>,
    log: &str,
    change: Ts<Change>,
    pen: &Pen,
    now: f64,
) -> Result<String, Trouble> {
    let (game, now) = (&take(game)?.live_game()?, now as Timestamp);
    let mut log: LiveLog = decode(log)?;
    match take(change)? {
        Change::Receive(letter) => log.receive(game, pen, &decode(&letter)?, None, now),
        Change::Overhear(letters) => {
            let letter = |seat: usize| decode(letters.get(seat)?.as_ref()?).ok();
            log.overhear(game, pen, &[0, 1].map(letter), now);
        }
        Change::Tick(unheard) => log.tick(game, pen, unheard.into(), now),
        Change::Play(action) => log.act(game, pen, Intent::Play, &action, now)?,
        Change::Draw(action) => log.act(game, pen, Intent::Draw, &action, now)?,
        Change::Resign => log.act(game, pen, Intent::Resign, "", now)?,
        Change::Close => log.close(Cause::Asked),
    }
    Ok(hex::encode(log.encode()))
}

#[wasm_bindgen(js_name = courseOf)]
pub fn course_of(game: Ts<Seen>, log: &str, now: f64) -> Answer<Course> {
    let seen = take(game)?;
    let (game, log): (_, LiveLog) = (seen.live_game()?, decode(log)?);
    let shown = log.shown(&game, now as Timestamp, node::now());
    let start: Text = game.replay(&[]).map_err(|error| error.refusal())?.fen;
    give(Course {
        line: line_of(game.kind, &start, &moves_of(seen.game_ref.id, &log.turns()))?,
        is_off_chain: game.is_off_chain(),
        is_over: shown.end.is_some(),
        is_due: log.due(&game, node::now()).is_some(),
        doubt: log.is_blind(&game, node::now()).then(|| live::BLIND.into()),
        is_closed: log.cause.is_some(),
        words: log.words(&game, &shown),
        letter: log.letter.map(|letter| hex::encode(letter.encode())),
        game: Shown::Duel(shown.view).form(seen.game_ref, Some(&game.live)),
    })
}
