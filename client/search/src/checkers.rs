//! Checkers for the search: its captures, and what a position is worth.

use crate::{centrality, code_of, count, distance, mix, Node, Score};
use inkade_rules::{
    board::Square,
    checkers::{Position, Route},
    Side,
};

const MAN: Score = 100;
const KING: Score = 135;

fn material(position: &Position, side: Side) -> Score {
    let pieces = position.pieces(side);
    MAN * count(pieces) + (KING - MAN) * count(pieces & position.kings())
}

/// What a side's pieces are worth for where they stand.
fn placing(position: &Position, side: Side, is_ahead: bool) -> Score {
    let pieces = position.pieces(side);
    let enemies = position.pieces(!side);
    let men = pieces & !position.kings();
    let is_late = count(pieces | enemies) <= 12;
    let ranks = (0..7).map(|rank| count(men & side.rank(rank)) * Score::from(rank));
    let mut score = ranks.sum::<Score>() * if is_late { 4 } else { 1 };
    // Men at home keep the enemy's from being crowned.
    if enemies & !position.kings() != 0 {
        score += 11 * count(men & side.rank(0)).min(3);
    }
    for piece in Square::each(pieces) {
        score += 2 * centrality(piece);
        // A side that is ahead wins only by going after the other.
        if is_ahead && piece.is_in(position.kings()) {
            score -=
                4 * Square::each(enemies).map(|enemy| distance(piece, enemy)).min().unwrap_or(0);
        }
    }
    score
}

impl Node for Position {
    type Move = Route;

    const STALEMATE_LOSES: bool = true;

    /// A capture is never a choice, so a position that is not forced has no gains.
    fn candidates(&self, only_gains: bool) -> Vec<(Route, Score)> {
        let gain =
            |route: &Route| if route.is_capture() { MAN * (route.0.len() as Score - 1) } else { 0 };
        let routes = if only_gains { Vec::new() } else { self.legal_moves() };
        routes
            .into_iter()
            .map(|route| (gain(&route), route))
            .map(|(gain, route)| (route, gain))
            .collect()
    }

    fn after(&self, route: &Route) -> Option<Self> {
        let mut after = *self;
        after.play(route).ok().map(|()| after)
    }

    fn code(route: &Route) -> usize {
        code_of(route.0[0], route.0[route.0.len() - 1])
    }

    fn is_forced(&self) -> bool {
        self.must_capture() || !self.has_legal_move()
    }

    fn is_dead(&self) -> bool {
        false
    }

    fn worth(&self) -> Score {
        let side = self.turn();
        let ours = material(self, side);
        let theirs = material(self, !side);
        let lead = ours - theirs;
        // The same lead counts for more among fewer pieces, so the leader trades.
        lead + 400 * lead / (ours + theirs) + placing(self, side, lead > 50)
            - placing(self, !side, lead < -50)
    }

    fn key(&self) -> u64 {
        [self.pieces(Side::White), self.pieces(Side::Black), self.kings()]
            .into_iter()
            .fold(self.turn() as u64 + 1, mix)
    }
}
