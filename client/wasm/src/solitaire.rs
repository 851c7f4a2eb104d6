//! Solitaire. A place is a number: the seven columns, then the four piles, then the deck.

use crate::{
    bridge::{forms, give, moment, take, Answer, Trouble},
    chain::BEST,
    game::Seen,
};
use ::solitaire::{Phase, Record, SolitaireView, MAX_MOVES};
use anyhow::{Context, Result};
use ink::scale::{DecodeAll, Encode};
use inkade_core::{
    address::parse_address,
    contracts::solitaire,
    engine::Reader,
    games::solitaire::{bot, text},
    wording::Explain,
};
use inkade_rules::klondike::{self, Difficulty, Klondike, Move, Place, COLUMNS, PILES};
use tsify::Ts;
use wasm_bindgen::prelude::*;

forms! {
    pub struct Card {
        /// From 0 for an Ace.
        rank: u8,
        /// Clubs, spades, hearts, diamonds.
        suit: u8,
        is_red: bool,
        name: String,
    }

    pub struct Stack {
        hidden: u8,
        /// The face-up cards, with the top one last.
        cards: Vec<Card>,
        /// Whether a hidden card is about to be turned.
        is_due: bool,
    }

    pub struct Shift {
        code: String,
        from: u8,
        to: u8,
        count: u8,
    }

    pub struct Advice {
        words: String,
        codes: Vec<String>,
    }

    /// The cards, after some moves that are not sent yet.
    pub struct Layout {
        stacks: Vec<Stack>,
        /// The moves that can be made now.
        shifts: Vec<Shift>,
        /// The code of drawing, if that can be done now.
        draw: Option<String>,
        advice: Option<Advice>,
        /// Whether the moves must go to the chain before another can be made.
        must_send: bool,
        /// How many more moves can go with them.
        room: u32,
        is_easy: bool,
        is_casual: bool,
        /// Whether it is live, and none of its cards is known here.
        is_off_chain: bool,
        awaits_dealer: bool,
        moves: u32,
        played_millis: f64,
    }

    pub struct Best {
        is_easy: bool,
        played: u32,
        won: u32,
        fewest_moves: u32,
        best_millis: f64,
    }

    pub struct Bests(Vec<Best>);
}

fn code(action: Move) -> String {
    hex::encode(action.encode())
}

pub fn read_moves(codes: &[String]) -> Result<Vec<Move>> {
    let read = |code: &String| Move::decode_all(&mut &hex::decode(code).ok()?[..]).ok();
    codes.iter().map(|code| read(code).context("that is not a move")).collect()
}

fn number(place: Place) -> u8 {
    match place {
        Place::Column(column) => column,
        Place::Pile(pile) => COLUMNS + pile,
        Place::Deck => COLUMNS + PILES,
    }
}

fn places() -> impl Iterator<Item = Place> {
    (0..COLUMNS).map(Place::Column).chain((0..PILES).map(Place::Pile)).chain([Place::Deck])
}

fn after(view: &SolitaireView, codes: &[String]) -> Result<Klondike> {
    let mut game = view.klondike.clone();
    for action in read_moves(codes)? {
        game.play(action).map_err(|error| error.refusal())?;
    }
    Ok(game)
}

fn card(card: &klondike::Card) -> Card {
    Card { rank: card.rank(), suit: card.suit(), is_red: card.is_red(), name: text::name(*card) }
}

#[wasm_bindgen(js_name = layoutOf)]
pub fn layout_of(game: Ts<Seen>, codes: Vec<String>) -> Answer<Layout> {
    let view: SolitaireView = take(game)?.view()?;
    let game = after(&view, &codes)?;
    let must_send = game.is_card_due() || game.is_solved() || codes.len() >= MAX_MOVES;
    let may_move = view.phase == Phase::Move && view.table.end().is_none() && !must_send;
    let legal = if may_move { game.legal_moves() } else { Vec::new() };
    let shift = |action: &Move| {
        let (from, to, count) = action.route()?;
        Some(Shift { code: code(*action), from: number(from), to: number(to), count })
    };
    let stack = |stack: &klondike::Stack| Stack {
        hidden: stack.hidden,
        cards: stack.cards.iter().map(card).collect(),
        is_due: stack.due,
    };
    let advice = |plan: Vec<Move>| Advice {
        words: text::describe(&game, &plan),
        codes: plan.into_iter().map(code).collect(),
    };
    give(Layout {
        stacks: places().filter_map(|place| game.stack(place).ok()).map(stack).collect(),
        shifts: legal.iter().filter_map(shift).collect(),
        draw: Some(text::draw(&game)).filter(|draw| legal.contains(draw)).map(code),
        advice: may_move.then(|| bot::plan(&game)).flatten().map(advice),
        must_send: must_send && !codes.is_empty(),
        room: MAX_MOVES.saturating_sub(codes.len()) as u32,
        is_easy: view.difficulty == Difficulty::Easy,
        is_casual: view.casual,
        is_off_chain: view.is_off_chain(),
        awaits_dealer: view.awaits_dealer(),
        moves: view.moves + codes.len() as u32,
        played_millis: moment(view.played_millis),
    })
}

/// Why cards cannot go from one place to another: so many of them, if that is said.
#[wasm_bindgen(js_name = cardObjection)]
pub fn card_objection(
    game: Ts<Seen>,
    codes: Vec<String>,
    from: usize,
    to: usize,
    count: Option<u8>,
) -> Result<String, Trouble> {
    let mut game = after(&take(game)?.view()?, &codes)?;
    let route = places().nth(from).zip(places().nth(to));
    let action = route.and_then(|(from, to)| text::between(&game, from, to));
    let action = match (action, count) {
        (Some(Move::ColumnToColumn { from, to, .. }), Some(cards)) => {
            Some(Move::ColumnToColumn { from, to, cards })
        }
        (Some(_), Some(2..)) => return Ok("Only one card at a time can go there.".into()),
        _ => action,
    };
    let error = action.and_then(|action| game.play(action).err());
    Ok(error.map_or("Cards cannot go there.".into(), |error| error.meaning()))
}

#[wasm_bindgen(js_name = readBests)]
pub async fn read_bests(contract: String, wallet: String) -> Answer<Bests> {
    let records =
        BEST.view(solitaire(parse_address(&contract)?).records(parse_address(&wallet)?)).await?;
    let best = |(is_easy, Record { played, won, fewest_moves, best_millis })| Best {
        is_easy,
        played,
        won,
        fewest_moves,
        best_millis: moment(best_millis),
    };
    give(Bests([(false, records.normal), (true, records.easy)].map(best).into()))
}
