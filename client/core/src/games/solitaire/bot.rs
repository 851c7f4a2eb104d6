//! A player that sees only the face-up cards, as there are no others to see.

use inkade_rules::klondike::{Card, Klondike, Move};

/// The most promising moves to send next, or `None` if nothing helps.
///
/// Each plan turns a card, takes one from the deck, adds one to the piles or empties a
/// column, so following the plans always comes to an end.
pub fn plan(game: &Klondike) -> Option<Vec<Move>> {
    let mut plans: Vec<(u32, Vec<Move>)> = Vec::new();
    for action in game.legal_moves() {
        plans.extend(worth(game, action).map(|worth| (worth, vec![action])));
    }
    if plans.is_empty() {
        return from_the_deck(game).or_else(|| with_preparation(game));
    }
    plans.into_iter().rev().max_by_key(|(worth, _)| *worth).map(|(_, plan)| plan)
}

fn after(game: &Klondike, action: Move) -> Klondike {
    let mut game = game.clone();
    game.play(action).expect("the move is legal");
    game
}

/// How many hidden cards lie under the card that a move uncovers, counting that one.
fn uncovers(game: &Klondike, action: Move) -> Option<u8> {
    after(game, action).columns().iter().find(|column| column.due).map(|column| column.hidden)
}

/// How good a move is, if it is progress in itself.
fn worth(game: &Klondike, action: Move) -> Option<u32> {
    let is_king = |card: &Card| card.rank() == Card::KING;
    match (action, uncovers(game, action)) {
        (_, Some(hidden)) => Some(100 + u32::from(hidden)),
        (Move::DeckToPile { .. } | Move::ColumnToPile { .. }, _) => Some(50),
        (Move::ColumnToColumn { from, cards, .. }, _) => {
            let run = &game.columns()[usize::from(from)].cards;
            (run.len() == usize::from(cards) && !is_king(&run[0])).then_some(40)
        }
        (Move::DeckToColumn { .. }, _) => Some(30),
        (Move::Open, _) => Some(10),
        _ => None,
    }
}

/// Rotates the deck to the first card that can be played, and plays it.
fn from_the_deck(game: &Klondike) -> Option<Vec<Move>> {
    let mut game = game.clone();
    let mut plan = Vec::new();
    for _ in 1..game.deck().cards.len() {
        game.play(Move::Rotate).ok()?;
        plan.push(Move::Rotate);
        let mut plays = game.legal_moves().into_iter();
        if let Some(play) = plays
            .find(|action| matches!(action, Move::DeckToPile { .. } | Move::DeckToColumn { .. }))
        {
            plan.push(play);
            return Some(plan);
        }
    }
    None
}

/// A move that is no progress, and the progress that it makes possible.
fn with_preparation(game: &Klondike) -> Option<Vec<Move>> {
    game.legal_moves().into_iter().filter(|first| *first != Move::Rotate).find_map(|first| {
        let prepared = after(game, first);
        let helps = |second: &Move| match first {
            // Only a hidden card is worth taking a card off a pile for.
            Move::PileToColumn { .. } => uncovers(&prepared, *second).is_some(),
            _ => worth(&prepared, *second).is_some_and(|worth| worth >= 50),
        };
        let rest = prepared.legal_moves().into_iter().find(helps).map(|second| vec![second]);
        Some([vec![first], rest.or_else(|| from_the_deck(&prepared))?].concat())
    })
}
