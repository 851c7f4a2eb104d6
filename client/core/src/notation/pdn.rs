//! The moves of Portable Draughts Notation.

use super::is_dash;
use crate::wording::Explain;
use anyhow::{bail, Context, Result};
use inkade_rules::{
    checkers::{number_of, Position, Route},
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

/// Whether a move or a position names a square that only a larger board has.
pub(crate) fn has_square_past_32(text: &str) -> bool {
    let mut numbers =
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    numbers.any(|number: u8| (33..=144).contains(&number))
}

/// Finds the one legal move that fits. A capture may leave out squares on its way.
pub fn read(position: &Position, written: &str) -> Result<Route> {
    let given = squares(written).with_context(|| match has_square_past_32(written) {
        true => "the squares are 1 to 32, as this is English draughts",
        false => "this is not a move such as 11-15 or 22x15x8",
    })?;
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

/// Writes a legal move as PDN 3.0 has it: a capture by its ends alone, unless another has the same.
pub fn write_short(position: &Position, route: &Route) -> String {
    let ends = |route: &Route| [route.0.first(), route.0.last()].map(|square| square.copied());
    let alike = position.legal_moves().iter().filter(|legal| ends(legal) == ends(route)).count();
    match ends(route) {
        [Some(from), Some(to)] if route.is_capture() && alike == 1 => {
            format!("{}x{}", number_of(from), number_of(to))
        }
        _ => write(route),
    }
}
