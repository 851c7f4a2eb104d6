//! A duel as people type and read it.

use super::DuelKind;
use crate::{due::seat_of, notation::excerpt, token::Token, wording::Explain};
use anyhow::{ensure, Context, Result};
use inkade_rules::Ending;
use inkade_table::{
    duel::{DuelError, DuelView},
    Status, Table, TableError,
};
use inkade_traits::{AccountId, Balance, Text};

/// The action for a typed move in a running game.
pub fn read(kind: DuelKind, view: &DuelView, written: &str) -> Result<Text> {
    let position = kind.position(&view.fen.0).map_err(|_| TableError::GameOver.refusal())?;
    let refused = || format!("{:?} cannot play {}", view.turn, excerpt(written));
    Ok((*position.read(written).with_context(refused)?).into())
}

/// Like [`read`], for a wallet that may not be the one to move.
pub fn read_as(kind: DuelKind, view: &DuelView, wallet: AccountId, written: &str) -> Result<Text> {
    if view.table.status == Status::Playing {
        let seat = seat_of(wallet, &view.table)
            .ok_or(DuelError::Table(TableError::NotSeated).refusal())?;
        ensure!(seat == view.progress.seat(view.turn), DuelError::NotYourTurn.refusal());
    }
    read(kind, view, written)
}

/// What a bet risks and can win against another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Odds {
    /// The bet.
    pub risk: Balance,
    /// The other bet, less the fee.
    pub prize: Balance,
    /// Whether the bet is more than twice the other, so that a player should be asked.
    pub is_lopsided: bool,
}

impl Odds {
    /// For the free seat of a table.
    pub fn of_joining(table: &Table, stake: Balance) -> Self {
        // The prize is what the table would pay if none of those seated won.
        let mut won = table.clone();
        won.finish(Some(u8::MAX), Ending::Resignation, 0);
        let other = table.seats.first().map_or(0, |seat| seat.stake);
        Self {
            risk: stake,
            prize: won.prize_and_fee().0,
            is_lopsided: stake > other.saturating_mul(2),
        }
    }

    /// As a sentence.
    pub fn show(self, token: &Token) -> String {
        format!("You risk {} to win {}.", token.show(self.risk), token.show(self.prize))
    }
}
