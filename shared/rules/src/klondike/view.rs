//! A game as its player sees it: its picture, and what can be done.

use super::{Klondike, Move, Place, COLUMNS, DECK, PILES};
use crate::{ascii::write_number, Text};
use alloc::vec::Vec;

impl Klondike {
    /// A row for each column, each pile and the deck: its number of hidden cards in
    /// brackets, and then its face-up cards with the top one last.
    pub fn rows(&self) -> Vec<Text> {
        let mut rows = Vec::new();
        for (index, stack) in (0..).zip(&self.stacks) {
            let mut row = Vec::new();
            if usize::from(index) == DECK {
                row.extend_from_slice(b"deck");
            } else {
                row.extend_from_slice(if index < COLUMNS { b"column " } else { b"pile " });
                row.push(b'0' | (index % COLUMNS));
            }
            row.extend_from_slice(b" (");
            write_number(&mut row, stack.hidden.into());
            row.push(b')');
            for card in &stack.cards {
                row.push(b' ');
                row.extend_from_slice(&card.letters());
            }
            rows.push(Text(row));
        }
        rows
    }

    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::from([Move::Open, Move::Rotate]);
        moves.extend((0..PILES).map(|to| Move::DeckToPile { to }));
        for (column, stack) in (0..).zip(self.columns()) {
            moves.push(Move::DeckToColumn { to: column });
            for pile in 0..PILES {
                moves.push(Move::ColumnToPile { from: column, to: pile });
                moves.push(Move::PileToColumn { from: pile, to: column });
            }
            for (cards, _) in (1..).zip(&stack.cards) {
                moves.extend((0..COLUMNS).map(|to| Move::ColumnToColumn {
                    from: column,
                    to,
                    cards,
                }));
            }
        }
        let mut trial = self.clone();
        moves.retain(|action| {
            let legal = trial.play(*action).is_ok();
            if legal {
                trial.clone_from(self);
            }
            legal
        });
        moves
    }
}

impl Place {
    /// Every place, in the order of [`Klondike::stacks`].
    pub fn all() -> impl Iterator<Item = Self> {
        (0..COLUMNS).map(Self::Column).chain((0..PILES).map(Self::Pile)).chain([Self::Deck])
    }
}
