//! A game of any kind, and what it waits for.

use crate::{
    bridge::{decode, forms, give, take, Answer, Trouble},
    chain::{self, Chain, BEST},
    game_ref::{duel_kind, GameRef},
    table::Table,
};
use anyhow::{Context, Result};
use futures_util::future::join_all;
use ink::scale::{DecodeAll, Encode};
use inkade_core::{
    address::{parse_address, Address},
    call::Emitted,
    due::{Awaited, Chore, Due, Role},
    engine::{history::Past, live},
    finality::Unsettled,
    games::{lobby, rhascau::warnings, summary, GameView},
    live::LiveGame,
};
use inkade_table::duel::{self as duels, live::Phase};
use serde::Deserialize;
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    /// In seconds.
    #[derive(Clone, Copy, Deserialize)]
    pub struct Clock {
        pub base: u32,
        pub increment: u32,
    }

    /// What the chain has of a live game, or of a table that offers one.
    pub struct Live {
        bytes: String,
        keys: Vec<Address>,
        referee: Option<Address>,
        /// Whether it has gone on by ordinary moves, so that nothing signed counts any more.
        is_on_chain: bool,
    }

    pub struct Game {
        game_ref: GameRef,
        /// All of it, for the core to read again.
        bytes: String,
        table: Table,
        /// It changes with each move.
        step: u32,
        /// How many seats it has.
        capacity: u8,
        clock: Option<Clock>,
        live: Option<Live>,
        /// How it went for each seat, once it has ended.
        fates: Vec<Fate>,
    }

    pub enum Fate {
        Won,
        Lost,
        Drawn,
        CalledOff,
    }

    #[derive(Deserialize)]
    pub struct Encoded {
        pub bytes: String,
    }

    /// As much of a `Game` as the core needs back.
    #[derive(Deserialize)]
    pub struct Seen {
        pub game_ref: GameRef,
        bytes: String,
        pub live: Option<Encoded>,
    }

    pub enum Awaiting {
        Players,
        Seats,
        Dealer,
        /// Something that takes no decision.
        Chore,
        Nothing,
    }

    pub struct Outlook {
        on: Awaiting,
        seats: Vec<u8>,
        /// What the chore is, as in "… is due".
        chore: Option<String>,
        /// What claiming the timeout would do, if that is to end a race.
        warning: Option<String>,
    }

    /// An ended game in words, for one reader.
    pub struct Summary {
        headline: String,
        how: String,
        money: Option<String>,
        /// Why there are no points.
        no_points: Option<String>,
    }
}

impl From<Clock> for duels::Clock {
    fn from(Clock { base, increment }: Clock) -> Self {
        Self { base_seconds: base, increment_seconds: increment }
    }
}

impl Seen {
    pub fn view<V: DecodeAll>(&self) -> Result<V> {
        decode(&self.bytes)
    }

    pub fn any(&self) -> Result<GameView> {
        GameView::decode(self.game_ref.kind, &hex::decode(&self.bytes)?)
            .ok()
            .context("this game's record is damaged")
    }

    pub fn live_game(&self) -> Result<LiveGame> {
        let (live, pledges) = decode(&self.live.as_ref().context("this game is not live")?.bytes)?;
        Ok(LiveGame {
            kind: duel_kind(self.game_ref.kind)?,
            game_ref: self.game_ref.into(),
            view: self.view()?,
            live,
            pledges,
        })
    }

    /// Its events from its creation to its latest move.
    pub async fn events(&self) -> Result<Vec<Emitted>> {
        Past::of(self.game_ref.into(), self.any()?.table()).events(&BEST).await
    }
}

impl Game {
    pub fn of(game_ref: GameRef, view: &GameView, live: Option<&LiveGame>) -> Self {
        let clock = if let GameView::Duel(view) = view { Some(view.progress.clock) } else { None };
        let fate = |seat| {
            Some(match view.fate(game_ref.kind, seat)? {
                lobby::Fate::Won => Fate::Won,
                lobby::Fate::Lost => Fate::Lost,
                lobby::Fate::Drawn => Fate::Drawn,
                lobby::Fate::CalledOff => Fate::CalledOff,
            })
        };
        Self {
            fates: (0..view.table().seats.len() as u8).filter_map(fate).collect(),
            game_ref,
            bytes: hex::encode(view.encoded()),
            table: Table::of(game_ref.kind, view.table()),
            step: view.step(),
            capacity: view.capacity(),
            clock: clock.map(|clock| Clock {
                base: clock.base_seconds,
                increment: clock.increment_seconds,
            }),
            live: live.map(|game @ LiveGame { live, pledges, .. }| Live {
                bytes: hex::encode((live, pledges).encode()),
                referee: game.referee().map(Address),
                keys: live.keys.iter().copied().map(Address).collect(),
                is_on_chain: live.phase == Phase::OnChain,
            }),
        }
    }
}

/// A game, if it is live or its table offers that.
pub async fn read_live(game_ref: GameRef) -> Result<Option<LiveGame>> {
    let Some(kind) = game_ref.kind.duel() else { return Ok(None) };
    live::read(&BEST, kind, game_ref.into()).await
}

pub async fn read(game_ref: GameRef) -> Result<Game> {
    // The app keeps each answer for its block, so what follows waits for none.
    let reads = GameView::reads(game_ref.kind, game_ref.into());
    join_all(reads.iter().map(|read| BEST.measure([0; 32].into(), read))).await;
    Ok(match read_live(game_ref).await? {
        Some(game) => Game::of(game_ref, &GameView::Duel(game.view.clone()), Some(&game)),
        None => Game::of(game_ref, &game_ref.view(&BEST).await?, None),
    })
}

#[wasm_bindgen(js_name = readGame)]
pub async fn read_game(game_ref: Ts<GameRef>) -> Answer<Game> {
    give(read(take(game_ref)?).await?)
}

/// A game from an index: its state, and what is live of it.
#[wasm_bindgen(js_name = gameFrom)]
pub fn game_from(game_ref: Ts<GameRef>, bytes: String, live: Option<String>) -> Answer<Game> {
    let seen = Seen { game_ref: take(game_ref)?, bytes, live: live.map(|bytes| Encoded { bytes }) };
    let live = seen.live.as_ref().map(|_| seen.live_game()).transpose()?;
    give(Game::of(seen.game_ref, &seen.any()?, live.as_ref()))
}

/// What a fork could still undo of a game's money, in words, given the newest final block.
#[wasm_bindgen(js_name = readUnsettled)]
pub async fn read_unsettled(game: Ts<Seen>, settled: u32) -> Result<Option<String>, Trouble> {
    let game = take(game)?;
    // The game, or its contract, may be newer than that block.
    let settled = game.game_ref.view(&Chain(Some(settled))).await.ok();
    let settled = settled.as_ref().map(|view| view.table());
    Ok(Unsettled::of(game.any()?.table(), settled).map(|it| it.words().into()))
}

/// What a game waits for now, as a wallet sees it.
#[wasm_bindgen]
pub fn outlook(game: Ts<Seen>, wallet: Option<String>) -> Answer<Outlook> {
    let view = take(game)?.any()?;
    let wallet = wallet.as_deref().map(parse_address).transpose()?;
    let role = wallet.map_or(Role::Anyone, |wallet| Role::of(wallet, view.table()));
    let due = view.due(role, chain::now());
    let (on, chore) = match &due {
        Due::Send(due_call) => (Awaiting::Chore, Some(due_call.chore)),
        Due::Wait { on: Awaited::Players, .. } => (Awaiting::Players, None),
        Due::Wait { on: Awaited::Seats(_), .. } => (Awaiting::Seats, None),
        Due::Wait { on: Awaited::Dealer, .. } => (Awaiting::Dealer, None),
        Due::Nothing => (Awaiting::Nothing, None),
    };
    let warning =
        if let GameView::Rhascau(race) = &view { warnings::claim_ends(race) } else { None };
    give(Outlook {
        on,
        seats: due.seats().into(),
        chore: chore.map(|chore| name(chore).into()),
        warning: warning.map(Into::into),
    })
}

/// An ended game for the reader in a seat, or for a spectator, given the names of its seats.
#[wasm_bindgen(js_name = summaryOf)]
pub fn summary_of(game: Ts<Seen>, names: Vec<String>, seat: Option<u8>) -> Answer<Summary> {
    let name = |seat| names.get(usize::from(seat)).cloned().unwrap_or_default();
    let told = summary::Summary::of(&take(game)?.any()?, seat, &name, &chain::token());
    let summary::Summary { headline, how, money, no_points } = told.context("it has not ended")?;
    give(Summary { headline, how, money, no_points })
}

/// A chore in the words of a player, who need not know of secrets.
fn name(chore: Chore) -> &'static str {
    match chore {
        Chore::CloseLobby => "Closing the table",
        Chore::Cut => "Shuffling",
        Chore::Reveal => "Getting ready",
        Chore::Run => "Fighting",
        Chore::Finish => "Finishing",
        Chore::Report => "Counting the points",
        Chore::Timeout => "Time is up. Ending the game",
        Chore::Claim => "Collecting crates",
        _ => "Going on",
    }
}
