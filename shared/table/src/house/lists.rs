//! Paged lists, each kept and read at a cost that does not grow.
//!
//! Open games form a ring, linked both ways through the unused id 0. A game that
//! leaves the ring keeps its links: a cursor that points at it still leads on,
//! and a stranger who closes a lobby frees no deposit.

#![allow(clippy::cast_possible_truncation, reason = "the codec derives cast variant indices")]

use super::{Hosted, House};
use crate::Table;
use ink::prelude::vec::Vec;
use inkade_traits::{now, AccountId, GameId};

/// The most games in a page. Ten of the largest tables fit a 16 KiB answer.
pub const PAGE_SIZE: usize = 10;

/// A game in a list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Summary {
    /// The game.
    pub id: GameId,
    /// Its players, stakes and status.
    pub table: Table,
}

/// Part of a list of games, newest first.
#[derive(Clone, Debug, PartialEq, Eq)]
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub struct Page {
    /// The games. A page can be short, or empty, without being the last.
    pub games: Vec<Summary>,
    /// The cursor of the next page, or `None` after the last.
    pub next: Option<u32>,
}

/// A key of the index. A missing value reads as 0.
#[ink::scale_derive(Encode, Decode, TypeInfo)]
pub enum Slot {
    /// The open game before this one.
    Older(GameId),
    /// The open game after this one.
    Newer(GameId),
    /// A wallet's nth game, from 1. Number 0 holds how many it has.
    GameOf(u32, AccountId),
    /// 1 if the wallet has left this game, which is therefore in its list already.
    Left(GameId, AccountId),
    /// The milliseconds that a block accounts for. It is here because only `create` needs it.
    BlockAllowance,
}

impl<G: Hosted> House<G> {
    /// See [`Game::open_games`](crate::Game::open_games).
    pub fn open_games(&self, cursor: Option<u32>) -> Page {
        self.page(None, cursor.unwrap_or_else(|| self.read(&Slot::Older(0))))
    }

    /// See [`Game::games_of`](crate::Game::games_of).
    pub fn games_of(&self, wallet: &AccountId, cursor: Option<u32>) -> Page {
        let count = self.read(&Slot::GameOf(0, *wallet));
        self.page(Some(wallet), cursor.unwrap_or(count).min(count))
    }

    /// A page of a wallet's games, or with no wallet of the open ones.
    fn page(&self, wallet: Option<&AccountId>, mut cursor: u32) -> Page {
        let mut games = Vec::new();
        for _ in 0..PAGE_SIZE {
            if cursor == 0 {
                break;
            }
            let (id, next) = match wallet {
                Some(wallet) => (self.read(&Slot::GameOf(cursor, *wallet)), cursor.wrapping_sub(1)),
                None => (cursor, self.read(&Slot::Older(cursor))),
            };
            cursor = next;
            if let Ok(cell) = self.cell(id) {
                let game = &cell.0.game;
                if wallet.is_some() || game.is_on_offer(now()) {
                    games.push(Summary { id, table: cell.0.game.into_table() });
                }
            }
        }
        Page { games, next: (cursor != 0).then_some(cursor) }
    }

    pub(super) fn list_open(&mut self, id: GameId) {
        self.link(self.read(&Slot::Older(0)), id);
        self.link(id, 0);
    }

    pub(super) fn unlist_open(&mut self, id: GameId) {
        self.link(self.read(&Slot::Older(id)), self.read(&Slot::Newer(id)));
    }

    pub(super) fn list_for(&mut self, wallet: &AccountId, id: GameId) {
        if self.read(&Slot::Left(id, *wallet)) == 0 {
            let count = self.read(&Slot::GameOf(0, *wallet)).saturating_add(1);
            self.write(&Slot::GameOf(0, *wallet), count);
            self.write(&Slot::GameOf(count, *wallet), id);
        }
    }

    pub(super) fn note_leaver(&mut self, wallet: &AccountId, id: GameId) {
        self.write(&Slot::Left(id, *wallet), 1);
    }

    fn link(&mut self, older: GameId, newer: GameId) {
        self.write(&Slot::Newer(older), newer);
        self.write(&Slot::Older(newer), older);
    }

    pub(super) fn read(&self, slot: &Slot) -> u32 {
        self.index.get(slot).unwrap_or(0)
    }

    pub(super) fn write(&mut self, slot: &Slot, value: u32) {
        self.index.insert(slot, &value);
    }
}
