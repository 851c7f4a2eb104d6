//! Klondike, drawing one card at a time, with unlimited passes.
//!
//! Hidden cards are only counts over one pool of unseen cards. A card gets its
//! face when it is turned, so there is nothing in the state to peek at.

#![allow(clippy::arithmetic_side_effects, reason = "all counts are of 52 cards")]

mod card;
mod moves;
mod view;

pub use card::Card;
pub use moves::{CardError, Move, Place};

use crate::{require, Draws, Hasher, Seed};
use alloc::vec::Vec;
use scale::{Decode, Encode};

/// How many columns there are.
pub const COLUMNS: u8 = 7;
/// How many piles there are.
pub const PILES: u8 = 4;

/// How a game is dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub enum Difficulty {
    /// Empty piles, and a deck of 24.
    Normal,
    /// The Aces start on the piles, which leaves a deck of 20.
    Easy,
}

/// A column, a pile or the deck.
#[derive(Clone, Debug, Default, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Stack {
    /// How many of its cards are face down.
    pub hidden: u8,
    /// Its face-up cards, with the top one last.
    pub cards: Vec<Card>,
    /// Whether a face-down card is waiting to be turned.
    pub due: bool,
}

/// The state of a game.
#[derive(Clone, Debug, PartialEq, Eq, Encode, Decode)]
#[cfg_attr(feature = "std", derive(scale_info::TypeInfo))]
pub struct Klondike {
    /// The seven columns, then the four piles, then the deck.
    pub stacks: Vec<Stack>,
    /// The cards that have not been turned, as a bit for each.
    pub unseen: u64,
}

impl Place {
    fn index(self) -> Result<usize, CardError> {
        match self {
            Self::Column(number) if number < COLUMNS => Ok(number.into()),
            Self::Pile(number) if number < PILES => Ok((COLUMNS + number).into()),
            Self::Deck => Ok(DECK),
            _ => Err(CardError::NoSuchPlace),
        }
    }
}

const DECK: usize = (COLUMNS + PILES) as usize;

impl Klondike {
    /// A game in which the top card of each column is due.
    pub fn new(difficulty: Difficulty) -> Self {
        let mut game = Self { stacks: Vec::new(), unseen: (1 << 52) - 1 };
        for hidden in 1..=COLUMNS {
            game.stacks.push(Stack { hidden, cards: Vec::new(), due: true });
        }
        let mut deck = Stack { hidden: 24, ..Stack::default() };
        for suit in 0..PILES {
            let mut pile = Stack::default();
            if difficulty == Difficulty::Easy {
                pile.cards.push(Card(13 * suit));
                game.unseen ^= 1 << (13 * suit);
                deck.hidden -= 1;
            }
            game.stacks.push(pile);
        }
        game.stacks.push(deck);
        game
    }

    /// The seven columns.
    pub fn columns(&self) -> &[Stack] {
        &self.stacks[..COLUMNS.into()]
    }

    /// The four piles.
    pub fn piles(&self) -> &[Stack] {
        &self.stacks[COLUMNS.into()..DECK]
    }

    /// The deck.
    pub fn deck(&self) -> &Stack {
        &self.stacks[DECK]
    }

    /// The cards at a place.
    pub fn stack(&self, place: Place) -> Result<&Stack, CardError> {
        Ok(&self.stacks[place.index()?])
    }

    /// Whether a card is waiting to be turned. Until it is, the game takes no move.
    pub fn is_card_due(&self) -> bool {
        self.stacks.iter().any(|stack| stack.due)
    }

    /// Turns the cards that are due, from left to right, and tells which they are.
    pub fn deal(&mut self, hasher: Hasher, seed: &Seed) -> Vec<Card> {
        let mut draws = Draws::new(hasher, seed, *b"card", 0);
        self.deal_with(|unseen| Card(draws.pick(unseen)))
    }

    /// Like [`deal`](Self::deal), with each card chosen from the set of unseen ones.
    ///
    /// # Panics
    /// If a chosen card is not in that set.
    pub fn deal_with(&mut self, mut choose: impl FnMut(u64) -> Card) -> Vec<Card> {
        let mut turned = Vec::new();
        for stack in self.stacks.iter_mut().filter(|stack| stack.due) {
            let card = choose(self.unseen);
            assert!(self.unseen >> card.0 & 1 == 1);
            self.unseen ^= 1 << card.0;
            (stack.hidden, stack.due) = (stack.hidden - 1, false);
            stack.cards.push(card);
            turned.push(card);
        }
        turned
    }

    /// Makes a move. A refused move changes nothing.
    pub fn play(&mut self, action: Move) -> Result<(), CardError> {
        require(!self.is_card_due(), CardError::CardDue)?;
        if let Some((from, to, cards)) = action.route() {
            return self.carry(from, to, cards.into());
        }
        let deck = &mut self.stacks[DECK];
        if action == Move::Open {
            require(deck.hidden > 0, CardError::DeckAllOpen)?;
            deck.due = true;
        } else {
            require(deck.hidden == 0, CardError::DeckNotOpen)?;
            require(!deck.cards.is_empty(), CardError::EmptySource)?;
            let oldest = deck.cards.remove(0);
            deck.cards.push(oldest);
        }
        Ok(())
    }

    /// Whether every card is face up and the deck is empty, so that the game cannot be lost.
    pub fn is_solved(&self) -> bool {
        self.unseen == 0 && self.deck().cards.is_empty()
    }

    /// Puts the rest of a solved game on the piles, and tells how many moves that took.
    pub fn play_out(&mut self) -> Result<u32, CardError> {
        require(self.is_solved(), CardError::NotSolved)?;
        let mut moves = 0;
        // The lowest card left is on top of its column, as columns build down.
        for rank in Card::ACE..=Card::KING {
            for from in 0..COLUMNS {
                let top = self.columns()[usize::from(from)].cards.last();
                if top.is_some_and(|top| top.rank() == rank) {
                    let mut piles = 0..PILES;
                    moves += u32::from(
                        piles.any(|to| self.play(Move::ColumnToPile { from, to }).is_ok()),
                    );
                }
            }
        }
        Ok(moves)
    }

    fn carry(&mut self, from: Place, to: Place, count: usize) -> Result<(), CardError> {
        let (source, target) = (from.index()?, to.index()?);
        require(source != target, CardError::SameColumn)?;
        let cards = &self.stacks[source].cards;
        require(!cards.is_empty(), CardError::EmptySource)?;
        require((1..=cards.len()).contains(&count), CardError::WrongCount)?;
        let first = cards.len() - count;
        fits(cards[first], self.stacks[target].cards.last(), matches!(to, Place::Pile(_)))?;

        for index in first..cards.len() {
            let card = self.stacks[source].cards[index];
            self.stacks[target].cards.push(card);
        }
        let stack = &mut self.stacks[source];
        stack.cards.truncate(first);
        stack.due = source != DECK && first == 0 && stack.hidden > 0;
        Ok(())
    }
}

/// Whether a card goes on the top card of a pile or of a column.
fn fits(card: Card, top: Option<&Card>, on_pile: bool) -> Result<(), CardError> {
    match (top, on_pile) {
        (None, true) => require(card.rank() == Card::ACE, CardError::NotAnAce),
        (None, false) => require(card.rank() == Card::KING, CardError::NotAKing),
        (Some(top), true) => {
            require(card.suit() == top.suit(), CardError::WrongSuit)?;
            require(card.rank() == top.rank() + 1, CardError::WrongRank)
        }
        (Some(top), false) => {
            require(card.is_red() != top.is_red(), CardError::WrongColour)?;
            require(card.rank() + 1 == top.rank(), CardError::WrongRank)
        }
    }
}
