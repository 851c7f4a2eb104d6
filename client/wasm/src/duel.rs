//! Chess and checkers. A square is its file plus eight times its rank, from a1.

use crate::{bridge::read, game_ref::GameRef};
use crate::{
    bridge::{decode, forms, give, moment, plainly, take, Answer, Trouble},
    chain::{self, time_of, BEST},
    game::Seen,
    game_ref::{duel_kind, kind_named},
};
use anyhow::{Context, Result};
use inkade_core::{
    contracts::duel,
    engine::{history::Past, Reader},
    games::{duel::record::Details, Kind},
    index::Award,
};
use inkade_core::{
    engine::history::History,
    games::duel::{
        picker::{Draw, Picker},
        side_of, time_left, DuelKind, Level, Numbering, Position as Rules,
    },
    live::{moves_of, LiveLog},
    notation::words,
    wording::Explain,
};
use inkade_rules::{
    board::{Square, DARK},
    checkers, chess,
};
use inkade_table::duel::Duel as _;
use inkade_table::duel::{events::Played, DuelView};
use inkade_traits::Text;
use serde::Deserialize;
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    #[derive(Clone, Copy, Deserialize)]
    pub enum Side {
        White,
        Black,
    }

    /// What a seat that wants a draw can do about it.
    #[derive(Clone, Copy, Deserialize)]
    pub enum DrawWay {
        Claim,
        Accept,
        Offer,
    }

    pub struct Duellist {
        side: Side,
        /// Milliseconds.
        time_left: f64,
        draw: DrawWay,
    }

    pub struct Duel {
        fen: String,
        /// Both seats, taken or not.
        seats: Vec<Duellist>,
        /// The seat to move.
        mover: u8,
        /// Whether the clocks have started.
        is_timed: bool,
        /// The seat whose offer of a draw stands.
        draw_offer: Option<u8>,
        /// Why a draw can be claimed.
        claim: Option<String>,
    }

    pub struct Position {
        /// What stands on each square, as a letter or a dot.
        letters: String,
        /// What each square is called. The light ones of checkers have no name.
        names: Vec<String>,
        /// The side of the piece on each square.
        owners: Vec<Option<Side>>,
        /// The square of a king in check.
        check: Option<u8>,
        /// The pieces of which one must capture.
        forced: Vec<u8>,
    }

    /// What comes of choosing squares, one after another.
    #[derive(Default)]
    pub struct Picked {
        /// Those that stay chosen.
        path: Vec<u8>,
        /// Where the piece can go next.
        targets: Vec<u8>,
        is_promoting: bool,
        /// The move, once it is whole.
        action: Option<String>,
        objection: Option<String>,
    }

    pub struct Ply {
        /// `12.` or `12...`.
        label: String,
        written: String,
        squares: Vec<u8>,
        /// The position after it.
        fen: String,
    }

    pub struct Line {
        start: String,
        plies: Vec<Ply>,
    }
}

impl From<Side> for inkade_rules::Side {
    fn from(side: Side) -> Self {
        match side {
            Side::White => Self::White,
            Side::Black => Self::Black,
        }
    }
}

impl From<inkade_rules::Side> for Side {
    fn from(side: inkade_rules::Side) -> Self {
        match side {
            inkade_rules::Side::White => Self::White,
            inkade_rules::Side::Black => Self::Black,
        }
    }
}

impl From<DrawWay> for Draw {
    fn from(way: DrawWay) -> Self {
        match way {
            DrawWay::Claim => Self::Claim,
            DrawWay::Accept => Self::Accept,
            DrawWay::Offer => Self::Offer,
        }
    }
}

fn index(square: Square) -> u8 {
    square.file() + 8 * square.rank()
}

fn indices(squares: impl IntoIterator<Item = Square>) -> Vec<u8> {
    squares.into_iter().map(index).collect()
}

fn square(index: u8) -> Square {
    Square::new(index % 8, index / 8 % 8)
}

fn rules(kind: DuelKind, fen: &[u8]) -> Result<Box<dyn Rules>> {
    Ok(kind.position(fen).map_err(|error| error.refusal())?)
}

/// A duel, with its clocks as they stand now.
#[wasm_bindgen(js_name = duelOf)]
pub fn duel_of(game: Ts<Seen>) -> Answer<Duel> {
    let view: DuelView = take(game)?.view()?;
    let duellist = |seat| Duellist {
        side: side_of(&view, seat).into(),
        time_left: moment(time_left(&view, side_of(&view, seat), chain::now())),
        draw: match Draw::of(&view, seat) {
            Draw::Claim => DrawWay::Claim,
            Draw::Accept => DrawWay::Accept,
            Draw::Offer => DrawWay::Offer,
        },
    };
    give(Duel {
        fen: view.fen.to_string(),
        seats: (0..2).map(duellist).collect(),
        mover: view.progress.seat(view.turn),
        is_timed: view.progress.is_timed(),
        draw_offer: view.progress.draw_offer,
        claim: view.claims.first().map(words),
    })
}

#[wasm_bindgen(js_name = startOf)]
pub fn start_of(
    #[wasm_bindgen(unchecked_param_type = "Kind")] kind: &str,
) -> Result<String, Trouble> {
    Ok(Text(duel_kind(kind_named(kind)?)?.start().fen()).to_string())
}

#[wasm_bindgen(js_name = positionOf)]
pub fn position_of(
    #[wasm_bindgen(unchecked_param_type = "Kind")] kind: &str,
    fen: &str,
) -> Answer<Position> {
    let (kind, fen) = (duel_kind(kind_named(kind)?)?, fen.as_bytes());
    let letter = kind.letters(fen).map_err(|error| error.refusal())?;
    let squares = || (0..64).map(square);
    let owner = |square| match (kind, letter(square)) {
        (_, b'.') => None,
        (DuelKind::Chess, b'A'..=b'Z') | (DuelKind::Checkers, b'w' | b'W') => Some(Side::White),
        _ => Some(Side::Black),
    };
    let name = |square: Square| match kind {
        DuelKind::Chess => square.name().escape_ascii().to_string(),
        DuelKind::Checkers if square.is_in(DARK) => checkers::number_of(square).to_string(),
        DuelKind::Checkers => String::new(),
    };
    let checked = || {
        let position = chess::Setup::from_fen(fen).ok()?.position().ok()?;
        let king = position.pieces(position.turn(), chess::Piece::King);
        Square::each(king).next().filter(|_| position.is_check())
    };
    let captors = || {
        let routes = checkers::Setup::from_fen(fen).ok()?.position().ok()?.legal_moves();
        Some(indices(routes.iter().filter(|route| route.is_capture()).map(|route| route.0[0])))
    };
    give(Position {
        letters: squares().map(|square| char::from(letter(square))).collect(),
        names: squares().map(name).collect(),
        owners: squares().map(owner).collect(),
        check: checked().map(index),
        forced: captors().unwrap_or_default(),
    })
}

/// Chooses squares in turn, and then the piece to promote to if one is given.
#[wasm_bindgen]
pub fn pick(
    #[wasm_bindgen(unchecked_param_type = "Kind")] kind: &str,
    fen: &str,
    squares: &[u8],
    piece: Option<char>,
) -> Answer<Picked> {
    let mut picker = Picker::new(duel_kind(kind_named(kind)?)?, fen.as_bytes())?;
    let mut picked = Picked::default();
    for chosen in squares {
        match picker.choose(square(*chosen)) {
            Ok(action) => picked.action = action,
            Err(error) => picked.objection = Some(plainly(&error)),
        }
    }
    if let Some(piece) = piece.filter(|_| picker.is_promoting()) {
        picked.action = Some(picker.promote(piece)?);
    }
    give(Picked {
        targets: indices(picker.targets()),
        is_promoting: picker.is_promoting(),
        path: indices(picker.path),
        ..picked
    })
}

/// The action for a move as people write it.
#[wasm_bindgen(js_name = readMove)]
pub fn read_move(
    #[wasm_bindgen(unchecked_param_type = "Kind")] kind: &str,
    fen: &str,
    typed: &str,
) -> Result<String, Trouble> {
    Ok(Picker::new(duel_kind(kind_named(kind)?)?, fen.as_bytes())?.read(typed)?)
}

fn play(kind: DuelKind, position: &mut dyn Rules, action: &str, label: String) -> Result<Ply> {
    let written = position.write(action);
    position.play(action.as_bytes()).map_err(|error| error.refusal())?;
    let squares = indices(kind.squares(action.as_bytes()));
    Ok(Ply { label, written, squares, fen: Text(position.fen()).to_string() })
}

/// A move that is yet to be sent.
#[wasm_bindgen(js_name = plyOf)]
pub fn ply_of(
    #[wasm_bindgen(unchecked_param_type = "Kind")] kind: &str,
    fen: &str,
    action: &str,
) -> Answer<Ply> {
    let kind = duel_kind(kind_named(kind)?)?;
    give(play(kind, &mut *rules(kind, fen.as_bytes())?, action, String::new())?)
}

async fn past(game: &Seen) -> Result<History> {
    let view: DuelView = game.view()?;
    History::read(
        &BEST,
        duel_kind(game.game_ref.kind)?,
        Past::of(game.game_ref.into(), &view.table),
        view,
    )
    .await
}

/// A history's record, with the date that the node has if no index had one.
async fn record(
    mut history: History,
    kind: Kind,
    people: JsValue,
    details: Option<Details<'_>>,
) -> Result<String> {
    if history.began.is_none() {
        history.began = time_of(history.first_block()).await.ok();
    }
    history.record(duel_kind(kind)?, &read::<Vec<_>>(people)?, details)
}

pub fn line_of(kind: DuelKind, start: &Text, moves: &[Played]) -> Result<Line> {
    let mut position = rules(kind, &start.0)?;
    let numbering = Numbering::new(kind, &*position);
    let ply = |(ply, played): (usize, &Played)| {
        play(kind, &mut *position, &played.action.to_string(), numbering.label(ply))
    };
    let plies = moves.iter().enumerate().map(ply).collect::<Result<_>>()?;
    Ok(Line { start: start.to_string(), plies })
}

#[wasm_bindgen(js_name = readLine)]
pub async fn read_line(game: Ts<Seen>) -> Answer<Line> {
    let game = take(game)?;
    let History { start, moves, .. } = past(&game).await?;
    give(line_of(duel_kind(game.game_ref.kind)?, &start, &moves)?)
}

/// The game as PGN or PDN. While it is off the chain, its moves are those of a log. `people`
/// are those of its players who have names.
#[wasm_bindgen(js_name = readRecord)]
pub async fn read_record(
    game: Ts<Seen>,
    #[wasm_bindgen(unchecked_param_type = "unknown[]")] people: JsValue,
    log: Option<String>,
) -> Result<String, Trouble> {
    let seen = take(game)?;
    let mut history = past(&seen).await?;
    if let Some(log) = log {
        history.moves = moves_of(seen.game_ref.id, &decode::<LiveLog>(&log)?.turns());
    }
    Ok(record(history, seen.game_ref.kind, people, None).await?)
}

/// A game as it stands in a collection, given any `events` and `awards` that an index has.
#[wasm_bindgen(js_name = readFullRecord)]
pub async fn read_full_record(
    game_ref: Ts<GameRef>,
    link: String,
    #[wasm_bindgen(unchecked_param_type = "unknown[]")] events: JsValue,
    #[wasm_bindgen(unchecked_param_type = "unknown[]")] awards: JsValue,
    #[wasm_bindgen(unchecked_param_type = "unknown[]")] people: JsValue,
) -> Result<String, Trouble> {
    let (game_ref, awards): (GameRef, Vec<Award>) = (take(game_ref)?, read(awards)?);
    let view = BEST.ask(duel(game_ref.contract.0).game(game_ref.id)).await?;
    let past = Past::of(game_ref.into(), &view.table).knowing(read(events)?);
    let history = History::read(&BEST, duel_kind(game_ref.kind)?, past, view).await?;
    Ok(record(history, game_ref.kind, people, Some(Details { link: Some(&link), awards: &awards }))
        .await?)
}

/// The names of the bots' levels, from the weakest.
#[wasm_bindgen]
pub fn levels() -> Vec<String> {
    Level::ALL.map(|level| level.to_string()).into()
}

/// A bot's move in the last of a game's positions.
#[wasm_bindgen(js_name = chooseMove)]
pub fn choose_move(
    #[wasm_bindgen(unchecked_param_type = "Kind")] kind: &str,
    level: &str,
    fens: Vec<String>,
    seed: u32,
) -> Result<String, Trouble> {
    let level = Level::ALL.into_iter().find(|known| known.to_string() == level);
    let fens = Vec::from_iter(fens.into_iter().map(String::into_bytes));
    let rng = &mut fastrand::Rng::with_seed(seed.into());
    Ok(level.context("there is no such bot")?.choose(duel_kind(kind_named(kind)?)?, &fens, rng)?)
}
