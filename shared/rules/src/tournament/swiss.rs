//! A round of a Swiss. This is not FIDE's Dutch system.

use super::{matching::Matching, Board, Entrant};
use crate::Side;
use alloc::vec::Vec;

/// Pairs down the order of score and then rating: each player in turn gets the next one whom they
/// have not met, unless the rest could then not be paired. The bye goes likewise to the last who
/// has had none. It gives nothing if there is no way at all.
pub fn swiss(entrants: &[Entrant]) -> Option<Vec<Board>> {
    // Players are numbered by rating, so this needs no sorting, whose code is large.
    let mut order = Vec::new();
    for half_points in (0..=entrants.iter().map(|it| it.half_points).max()?).rev() {
        let has_them = |(_, it): &(u8, &Entrant)| it.half_points == half_points && !it.withdrawn;
        order.extend((0..).zip(entrants).filter(has_them));
    }
    let count = order.len();
    // With an odd number, whoever is paired with one more has the bye.
    let places = count + count % 2;
    let mut neighbours = [0u64; 64];
    for (place, (_, entrant)) in order.iter().enumerate() {
        for other in (0..places).filter(|other| *other != place) {
            if order.get(other).map_or(!entrant.had_bye, |it| entrant.met >> it.0 & 1 == 0) {
                neighbours[place] |= 1 << other;
                neighbours[other] |= 1 << place;
            }
        }
    }
    let mut matching = Matching::perfect(&neighbours, places).filter(|_| count >= 2)?;
    let resting = (count < places).then(|| matching.fix(count, &mut (0..count).rev()));
    let mut boards = Vec::new();
    while let Some(place) = matching.first_unfixed() {
        let (upper, lower) = (order[place], order[matching.fix(place, &mut (0..count))]);
        let (white, black) = match has_white(upper.1, lower.1, boards.len()) {
            true => (upper.0, lower.0),
            false => (lower.0, upper.0),
        };
        boards.push(Board { white, black: Some(black) });
    }
    boards.extend(resting.map(|place| Board { white: order[place].0, black: None }));
    Some(boards)
}

/// White goes to whoever has had it less, and then to whoever had Black last. Between equals the
/// upper player changes sides, and in the first round every other board's has White.
fn has_white(upper: &Entrant, lower: &Entrant, board: usize) -> bool {
    match (upper.last_side, lower.last_side) {
        _ if upper.whites != lower.whites => upper.whites < lower.whites,
        (Some(side), _) => side == Side::Black,
        (None, Some(side)) => side == Side::White,
        (None, None) => board % 2 == 0,
    }
}
