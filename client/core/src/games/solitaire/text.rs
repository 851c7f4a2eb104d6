//! Solitaire as people read and type it. Columns are 1 to 7, `w` is the deck's top
//! card, `p` whichever pile fits, and `c`, `s`, `h` and `d` the pile of that suit.

use crate::{notation::excerpt, wording::Explain};
use anyhow::{Context, Result};
use inkade_rules::klondike::{Card, Klondike, Move, Place, Stack, COLUMNS};

const SUITS: &str = "cshd";

/// A card's name, such as `10♥`.
pub fn name(card: Card) -> String {
    let suit = ['♣', '♠', '♥', '♦'][usize::from(card.suit())];
    match card.letters()[0] {
        b'T' => format!("10{suit}"),
        rank => format!("{}{suit}", char::from(rank)),
    }
}

/// The deck and the piles, and under them the columns.
pub fn picture(game: &Klondike) -> String {
    let top = |stack: &Stack| {
        format!("[{:>3}]", stack.cards.last().map_or(String::new(), |card| name(*card)))
    };
    let piles: Vec<_> = game.piles().iter().map(top).collect();
    let mut lines = vec![
        format!("[{:>3}] {}       {}", game.deck().hidden, top(game.deck()), piles.join(" ")),
        String::new(),
    ];
    lines.push((1..=COLUMNS).map(|number| format!("  {number}   ")).collect());
    let depth =
        game.columns().iter().map(|column| usize::from(column.hidden) + column.cards.len()).max();
    for row in 0..depth.unwrap_or(0) {
        let cell = |column: &Stack| match row
            .checked_sub(column.hidden.into())
            .map(|index| column.cards.get(index))
        {
            None => "[###] ".into(),
            Some(Some(card)) => format!("[{:>3}] ", name(*card)),
            Some(None) => " ".repeat(6),
        };
        lines.push(game.columns().iter().map(cell).collect());
    }
    let mut text: String =
        lines.iter().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect();
    if game.deck().cards.len() > 1 {
        let open: Vec<_> = game.deck().cards.iter().map(|card| name(*card)).collect();
        text += &format!("\nOpen in the deck, oldest first: {}\n", open.join(" "));
    }
    text
}

/// The move that draws: it opens a card, or once all are open rotates the deck.
pub fn draw(game: &Klondike) -> Move {
    if game.deck().hidden > 0 {
        Move::Open
    } else {
        Move::Rotate
    }
}

/// The pile on which the top card of a place belongs: its suit's, or else an empty one.
pub fn pile_for(game: &Klondike, from: Place) -> Place {
    let card = game.stack(from).ok().and_then(|stack| stack.cards.last());
    let own = card.and_then(|card| pile_of(game, card.suit()));
    let empty = || game.piles().iter().position(|pile| pile.cards.is_empty());
    Place::Pile(own.or_else(empty).unwrap_or(0) as u8)
}

fn pile_of(game: &Klondike, suit: u8) -> Option<usize> {
    game.piles().iter().position(|pile| pile.cards.first().is_some_and(|ace| ace.suit() == suit))
}

/// The move from one place to another. Between columns, it takes the run whose rank fits.
pub fn between(game: &Klondike, from: Place, to: Place) -> Option<Move> {
    Some(match (from, to) {
        (Place::Deck, Place::Column(to)) => Move::DeckToColumn { to },
        (Place::Deck, Place::Pile(to)) => Move::DeckToPile { to },
        (Place::Column(from), Place::Pile(to)) => Move::ColumnToPile { from, to },
        (Place::Pile(from), Place::Column(to)) => Move::PileToColumn { from, to },
        (Place::Column(source), Place::Column(target)) => {
            let above = game.stack(to).ok()?.cards.last().map_or(Card::KING + 1, |top| top.rank());
            let run = &game.stack(from).ok()?.cards;
            let cards = run
                .iter()
                .rev()
                .position(|card| card.rank() + 1 == above)
                .map_or(run.len(), |index| index + 1);
            Move::ColumnToColumn { from: source, to: target, cards: cards as u8 }
        }
        _ => return None,
    })
}

/// Reads moves such as `d`, `w3`, `wp`, `3p`, `35` and `h5`, and checks each in turn.
pub fn read(game: &Klondike, typed: &[String]) -> Result<Vec<Move>> {
    let mut game = game.clone();
    let mut read_one = |word: &str| -> Result<Move> {
        let place = |letter: char| match letter {
            'w' => Some(Place::Deck),
            '1'..='7' => Some(Place::Column(letter as u8 - b'1')),
            _ => {
                let empty = || game.piles().iter().position(|pile| pile.cards.is_empty());
                Some(Place::Pile(pile_of(&game, SUITS.find(letter)? as u8).or_else(empty)? as u8))
            }
        };
        let action = match word.to_ascii_lowercase().chars().collect::<Vec<_>>()[..] {
            ['d'] => Some(draw(&game)),
            [from, 'p'] => place(from).and_then(|from| between(&game, from, pile_for(&game, from))),
            [from, to] => {
                place(from).zip(place(to)).and_then(|(from, to)| between(&game, from, to))
            }
            _ => None,
        };
        let action = action.with_context(|| {
            format!("{} is not a move; write d, w3, wp, 3p, 35 or h5", excerpt(word))
        })?;
        game.play(action)
            .map_err(|error| error.refusal())
            .with_context(|| format!("cannot play {word}"))?;
        Ok(action)
    };
    typed.iter().flat_map(|words| words.split_whitespace()).map(&mut read_one).collect()
}

/// Legal moves, as they are typed.
pub fn write(game: &Klondike, actions: &[Move]) -> String {
    let mut game = game.clone();
    let words = actions.iter().map(|action| {
        let letter = |place: Place, is_source: bool| match place {
            Place::Deck => 'w',
            Place::Column(number) => char::from(b'1' + number),
            Place::Pile(_) if !is_source => 'p',
            Place::Pile(number) => {
                let suit =
                    game.piles()[usize::from(number)].cards.first().map_or(0, |ace| ace.suit());
                char::from(SUITS.as_bytes()[usize::from(suit)])
            }
        };
        let word = action.route().map_or("d".into(), |(from, to, _)| {
            format!("{}{}", letter(from, true), letter(to, false))
        });
        // Only the names of later moves depend on this.
        let _ = game.play(*action);
        word
    });
    words.collect::<Vec<_>>().join(" ")
}

/// Legal moves in words, such as `draw 3 times, then 7♥ to column 2`.
pub fn describe(game: &Klondike, actions: &[Move]) -> String {
    let mut game = game.clone();
    let mut parts = Vec::new();
    for same in actions.chunk_by(|a, b| a == b && a.route().is_none()) {
        parts.push(match (same[0].route(), same.len()) {
            (None, 1) => "draw".into(),
            (None, times) => format!("draw {times} times"),
            (Some((from, to, count)), _) => {
                let cards = game.stack(from).map_or(&[][..], |stack| &stack.cards);
                let card = cards
                    .iter()
                    .rev()
                    .nth(usize::from(count) - 1)
                    .map_or("?".into(), |card| name(*card));
                format!(
                    "{card} to {}",
                    if let Place::Column(to) = to {
                        format!("column {}", to + 1)
                    } else {
                        "a pile".into()
                    }
                )
            }
        });
        // Only the names of later cards depend on this.
        same.iter().for_each(|action| _ = game.play(*action));
    }
    parts.join(", then ")
}
