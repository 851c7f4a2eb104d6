//! The moves of Portable Draughts Notation.

use super::is_dash;
use crate::wording::Explain;
use anyhow::{bail, Context, Result};
use inkade_rules::{
    checkers::{Position, Route},
    MoveError,
};

/// The squares that a word names. A remark can be stuck to its end.
pub(super) fn squares(written: &str) -> Option<Route> {
    let is_sign = |c| is_dash(c) || matches!(c, 'x' | 'X' | ':' | '×');
    let end = written.find(|c: char| !c.is_ascii_digit() && !is_sign(c) && c != ' ');
    let (word, remark) = written.split_at(end.unwrap_or(written.len()));
    let route = Route::from_text(word.replace(' ', "").replace(is_sign, "-").as_bytes());
    // With digits in it, the remark could be another move.
    route.filter(|_| !remark.contains(|c: char| c.is_ascii_digit()))
}

/// Finds the one legal move that fits. A capture may leave out squares on its way.
pub fn read(position: &Position, written: &str) -> Result<Route> {
    let given = squares(written).context("this is not a move such as 11-15 or 22x15x8")?;
    let Err(error) = { *position }.play(&given) else {
        return Ok(given);
    };
    let legal = position.legal_moves();
    let fits = |route: &&Route| {
        let mut squares = route.0.iter();
        (route.0.first(), route.0.last()) == (given.0.first(), given.0.last())
            && given.0.iter().all(|square| squares.any(|on_route| on_route == square))
    };
    let names =
        |routes: &[&Route]| routes.iter().copied().map(write).collect::<Vec<_>>().join(" or ");
    match &legal.iter().filter(fits).collect::<Vec<_>>()[..] {
        [route] => Ok((*route).clone()),
        [] if matches!(error, MoveError::CaptureRequired | MoveError::CaptureUnfinished) => {
            Err(error.refusal())
                .context(format!("it must be {}", names(&legal.iter().collect::<Vec<_>>())))
        }
        [] => Err(error.refusal().into()),
        several => bail!("it is ambiguous, and could be {}", names(several)),
    }
}

/// Writes a move with every square of its route.
pub fn write(route: &Route) -> String {
    route.text().escape_ascii().to_string()
}
