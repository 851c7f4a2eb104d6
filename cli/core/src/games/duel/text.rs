//! A duel as people type and read it.

use super::{side_of, DuelKind};
use crate::{
    notation::{excerpt, words},
    token::Token,
    wording::Explain,
};
use anyhow::{Context, Result};
use inkade_rules::Ending;
use inkade_table::{duel::DuelView, TableError};
use inkade_traits::Text;

/// The action for a typed move in a running game.
pub fn read(kind: DuelKind, view: &DuelView, written: &str) -> Result<Text> {
    let position = kind.position(&view.fen.0).map_err(|_| TableError::GameOver.refusal())?;
    let refused = || format!("{:?} cannot play {}", view.turn, excerpt(written));
    Ok((*position.read(written).with_context(refused)?).into())
}

/// Who won a game and what became of the bets, once it has ended.
pub fn result(view: &DuelView, token: &Token) -> Option<String> {
    let end = view.table.end()?;
    let reason = words(end.reason);
    let (prize, fee) = view.table.prize_and_fee();
    Some(match (end.winner.map(|seat| side_of(view, seat)), end.reason) {
        (Some(side), _) => format!(
            "{side:?} won by {reason}. The prize was {}, after a fee of {}.",
            token.show(prize),
            token.show(fee)
        ),
        (None, Ending::Aborted | Ending::Cancelled) => {
            format!("The game was {reason}, and the bets refunded.")
        }
        (None, _) => format!("Drawn by {reason}, and the bets refunded."),
    })
}
