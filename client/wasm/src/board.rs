//! The board of chess and checkers, apart from any chain. A square is its file plus eight times
//! its rank, from a1.

use crate::{
    bridge::{forms, give, plainly, take, Answer, Trouble},
    game_ref::{duel_kind, kind_named},
};
use anyhow::Result;
use inkade_core::{
    games::{
        duel::{
            hand::{self, Hand},
            material,
            picker::Picker,
            DuelKind, Level, Numbering, Position as Rules,
        },
        ending,
    },
    wording::Explain,
};
use inkade_rules::{
    board::{Square, DARK},
    checkers, chess, Ending,
};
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
        white: Captures,
        black: Captures,
    }

    /// A board, and what a player has in hand at it.
    #[derive(Deserialize)]
    pub struct Grip {
        #[tsify(type = "Kind")]
        kind: String,
        fen: String,
        side: Side,
        is_my_move: bool,
        path: Vec<u8>,
        premove: Vec<u8>,
    }

    #[derive(Deserialize)]
    pub enum Contact {
        Tap(u8),
        Drop(u8, u8),
        Promote(char),
        Turn,
        /// Nothing happens, and the hand is only looked at.
        Look,
    }

    /// The hand after a touch.
    pub struct Picked {
        /// The chosen piece's square, and those that it has been taken to.
        path: Vec<u8>,
        /// The same, for a move that waits for the turn.
        premove: Vec<u8>,
        /// Whichever of the two the piece is shown at the end of.
        held: Vec<u8>,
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
        action: String,
        written: String,
        squares: Vec<u8>,
        /// The position after it.
        fen: String,
    }

    pub struct Line {
        start: String,
        plies: Vec<Ply>,
        /// The side to move after them.
        turn: Side,
        finish: Option<Finish>,
    }

    /// By what a side's captures exceed the other's.
    pub struct Captures {
        /// The other side's letters.
        pieces: String,
        lead: u32,
    }

    /// The end that the rules give a line, taking any draw that could be claimed.
    pub struct Finish {
        winner: Option<Side>,
        how: String,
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

fn index(square: Square) -> u8 {
    square.file() + 8 * square.rank()
}

fn indices(squares: impl IntoIterator<Item = Square>) -> Vec<u8> {
    squares.into_iter().map(index).collect()
}

fn square(index: u8) -> Square {
    Square::new(index % 8, index / 8 % 8)
}

fn squares(indices: &[u8]) -> Vec<Square> {
    indices.iter().copied().map(square).collect()
}

fn rules(kind: DuelKind, fen: &[u8]) -> Result<Box<dyn Rules>> {
    Ok(kind.position(fen).map_err(|error| error.refusal())?)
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
    let owner = |square| kind.owner(letter(square)).map(Side::from);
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
    let letters = String::from_iter(squares().map(|square| char::from(letter(square))));
    let captures = |side: Side| {
        let material::Captures { pieces, lead } =
            material::Captures::of(kind, &letters, side.into());
        Captures { pieces, lead }
    };
    give(Position {
        white: captures(Side::White),
        black: captures(Side::Black),
        letters,
        names: squares().map(name).collect(),
        owners: squares().map(owner).collect(),
        check: checked().map(index),
        forced: captors().unwrap_or_default(),
    })
}

#[wasm_bindgen]
pub fn pick(grip: Ts<Grip>, touch: Ts<Contact>) -> Answer<Picked> {
    let Grip { kind, fen, side, is_my_move, path, premove } = take(grip)?;
    let kind = duel_kind(kind_named(&kind)?)?;
    let mut hand = Hand::new(kind, fen.as_bytes(), side.into(), is_my_move)?;
    (hand.picker.path, hand.premove) = (squares(&path), squares(&premove));
    let outcome = match take(touch)? {
        Contact::Tap(at) => hand.take(hand::Touch::Tap(square(at))),
        Contact::Drop(from, to) => hand.take(hand::Touch::Drop(square(from), square(to))),
        Contact::Promote(piece) => hand.take(hand::Touch::Promote(piece)),
        Contact::Turn => hand.take(hand::Touch::Turn),
        Contact::Look => Ok(None),
    };
    give(Picked {
        held: indices(hand.held().iter().copied()),
        targets: if is_my_move { indices(hand.picker.targets()) } else { Vec::new() },
        is_promoting: is_my_move && hand.picker.is_promoting(),
        path: indices(hand.picker.path),
        premove: indices(hand.premove),
        objection: outcome.as_ref().err().map(plainly),
        action: outcome.ok().flatten(),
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

fn play(
    kind: DuelKind,
    position: &mut dyn Rules,
    action: &str,
    label: String,
) -> Result<(Ply, Option<Ending>)> {
    let written = position.write(action);
    let ending = position.play(action.as_bytes()).map_err(|error| error.refusal())?;
    let squares = indices(kind.squares(action.as_bytes()));
    let fen = Text(position.fen()).to_string();
    Ok((Ply { label, action: action.into(), written, squares, fen }, ending))
}

/// A move that is yet to be sent.
#[wasm_bindgen(js_name = plyOf)]
pub fn ply_of(
    #[wasm_bindgen(unchecked_param_type = "Kind")] kind: &str,
    fen: &str,
    action: &str,
) -> Answer<Ply> {
    let kind = duel_kind(kind_named(kind)?)?;
    give(play(kind, &mut *rules(kind, fen.as_bytes())?, action, String::new())?.0)
}

pub fn replay(kind: DuelKind, start: &str, actions: &[String]) -> Result<Line> {
    let mut position = rules(kind, start.as_bytes())?;
    let numbering = Numbering::new(kind, &*position);
    let (mut plies, mut ending) = (Vec::new(), None);
    for action in actions {
        let (ply, end) = play(kind, &mut *position, action, numbering.label(plies.len()))?;
        plies.push(ply);
        ending = end;
    }
    let finish = ending.or(position.claims().first().copied()).map(|reason| Finish {
        winner: reason.is_won_by_mover().then(|| (!position.turn()).into()),
        how: ending::how(reason),
    });
    Ok(Line { start: start.into(), plies, turn: position.turn().into(), finish })
}

/// Some moves from a position.
#[wasm_bindgen(js_name = lineOf)]
pub fn line_of(
    #[wasm_bindgen(unchecked_param_type = "Kind")] kind: &str,
    start: &str,
    actions: Vec<String>,
) -> Answer<Line> {
    give(replay(duel_kind(kind_named(kind)?)?, start, &actions)?)
}

/// The names of the bots' levels, from the weakest.
#[wasm_bindgen]
pub fn levels() -> Vec<String> {
    Level::ALL.map(|level| level.to_string()).into()
}
