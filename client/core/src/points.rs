//! Awards of points, and the way to the next rank.

use rank_registry::{Breakdown, Rank};

/// An award and its causes, such as `+200 (playing 50, winning 150)`.
pub fn award(points: &Breakdown) -> String {
    let causes = [
        ("playing", points.played),
        ("winning", points.won),
        ("destroying", points.destroyed),
        ("prize", points.prize),
        ("first game", points.first_game),
        ("first win", points.first_win),
    ];
    let earned = causes.iter().fold(0u64, |sum, (_, part)| sum.saturating_add(*part));
    let named = causes.iter().filter(|(_, part)| *part > 0);
    let named = Vec::from_iter(named.map(|(cause, part)| format!("{cause} {part}"))).join(", ");
    match points.granted {
        granted if granted == earned => format!("+{granted} ({named})"),
        granted => format!("+{granted} of {earned}, cut by the daily cap ({named})"),
    }
}

/// The points at which a rank begins.
pub fn threshold(rank: Rank) -> u64 {
    let thresholds = std::iter::successors(Some((Rank::Ser, 0)), |(rank, _)| rank.next());
    thresholds.take_while(|(lower, _)| *lower <= rank).last().map_or(0, |(_, from)| from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_award_that_the_cap_cut_says_so() {
        let points = |granted| Breakdown {
            played: 50,
            won: 150,
            destroyed: 0,
            prize: 0,
            first_game: 0,
            first_win: 0,
            granted,
        };
        assert_eq!(award(&points(200)), "+200 (playing 50, winning 150)");
        assert_eq!(award(&points(0)), "+0 of 200, cut by the daily cap (playing 50, winning 150)");
    }
}
