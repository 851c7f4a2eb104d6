//! Chess for the search: its captures, and what a position is worth.

use crate::{centrality, code_of, count, distance, mix, Node, Score};
use inkade_rules::{
    board::{Square, Squares},
    chess::{Move, Piece, Position},
    Side,
};

const FILE_A: Squares = 0x0101_0101_0101_0101;
/// The phase of a game with all its pieces. With only pawns it is 0.
const OPENING: Score = 24;

fn value(piece: Piece) -> Score {
    [100, 320, 335, 510, 960, 0][piece as usize - 1]
}

fn file_of(square: Square) -> Squares {
    FILE_A << square.file()
}

fn files_beside(square: Square) -> Squares {
    (file_of(square) & !FILE_A) >> 1 | (file_of(square) << 1) & !FILE_A
}

/// How far a square is from a side's home rank.
fn advance(side: Side, square: Square) -> u8 {
    if side == Side::White {
        square.rank()
    } else {
        7 - square.rank()
    }
}

/// The ranks that lie ahead of a square.
fn ahead(side: Side, square: Square) -> Squares {
    (advance(side, square) + 1..8).fold(0, |ranks, rank| ranks | side.rank(rank))
}

fn all_of(position: &Position, side: Side) -> Squares {
    Piece::ALL.iter().fold(0, |all, piece| all | position.pieces(side, *piece))
}

/// One side's part of a position's worth.
#[derive(Default)]
struct Tally {
    /// What counts with the pieces on the board.
    early: Score,
    /// What counts with them off.
    late: Score,
    /// The pieces' value, without the pawns.
    officers: Score,
    phase: Score,
}

struct Camp {
    side: Side,
    pawns: Squares,
    king: Square,
}

impl Camp {
    fn of(position: &Position, side: Side) -> Self {
        let king = Square::each(position.pieces(side, Piece::King)).next();
        Self {
            side,
            pawns: position.pieces(side, Piece::Pawn),
            king: king.expect("each side has a king"),
        }
    }

    fn tally(&self, enemy: &Self, position: &Position) -> Tally {
        let mut tally = Tally::default();
        self.add_pawns(enemy, &mut tally);
        self.add_officers(enemy, position, &mut tally);

        let shelter = (file_of(self.king) | files_beside(self.king))
            & (self.side.rank(1) | self.side.rank(2));
        tally.early += [20, 30, 15, -10, -5, -10, 30, 20][usize::from(self.king.file())]
            - 25 * Score::from(advance(self.side, self.king).min(4))
            + 12 * count(self.pawns & shelter).min(3);
        tally.late += 10 * centrality(self.king);
        tally
    }

    fn add_pawns(&self, enemy: &Self, tally: &mut Tally) {
        for pawn in Square::each(self.pawns) {
            let rank = usize::from(advance(self.side, pawn));
            let ahead = ahead(self.side, pawn);
            let mut both = value(Piece::Pawn);
            both -= 12 * Score::from(self.pawns & files_beside(pawn) == 0);
            both -= 14 * Score::from(self.pawns & file_of(pawn) & ahead != 0);
            let middle = [0, 0, 1, 3, 3, 1, 0, 0][usize::from(pawn.file())];
            tally.early += both - 15 + middle * [0, 0, 3, 8, 9, 10, 10, 0][rank];
            tally.late += both + 10 + 2 * rank as Score;
            if enemy.pawns & (file_of(pawn) | files_beside(pawn)) & ahead == 0 {
                let bonus = [0, 8, 12, 24, 44, 76, 120, 0][rank];
                tally.early += bonus / 2;
                tally.late +=
                    bonus + (distance(enemy.king, pawn) - distance(self.king, pawn)) * bonus / 12;
            }
        }
    }

    fn add_officers(&self, enemy: &Self, position: &Position, tally: &mut Tally) {
        let safe = !self.pawns & !position.attacks(enemy.side, Piece::Pawn, enemy.pawns);
        let around_king = position.attacks(enemy.side, Piece::King, enemy.king.bit());
        let mut pressure = 0;
        // Each kind's phase, and what its mobility and its nearness to the middle are worth.
        for (piece, phase, agility, central) in [
            (Piece::Knight, 1, 4, 6),
            (Piece::Bishop, 1, 4, 3),
            (Piece::Rook, 2, 3, 0),
            (Piece::Queen, 4, 1, 1),
        ] {
            for square in Square::each(position.pieces(self.side, piece)) {
                let attacks = position.attacks(self.side, piece, square.bit());
                let both = value(piece)
                    + agility * (count(attacks & safe) - 6)
                    + central * (centrality(square) - 3);
                tally.early +=
                    both - 12 * Score::from(phase == 1 && advance(self.side, square) == 0);
                tally.late += both;
                if piece == Piece::Rook && self.pawns & file_of(square) == 0 {
                    tally.early += if enemy.pawns & file_of(square) == 0 { 24 } else { 12 };
                }
                pressure += count(attacks & around_king);
                tally.officers += value(piece);
                tally.phase += phase;
            }
        }
        let pair = 35 * Score::from(count(position.pieces(self.side, Piece::Bishop)) >= 2);
        tally.early += pair + (2 * pressure * pressure + 4 * pressure).min(300);
        tally.late += pair;
    }
}

impl Node for Position {
    type Move = Move;

    const STALEMATE_LOSES: bool = false;

    fn candidates(&self, only_gains: bool) -> Vec<(Move, Score)> {
        let side = self.turn();
        let enemies = all_of(self, !side);
        let guarded = self.attacks(!side, Piece::Pawn, self.pieces(!side, Piece::Pawn));
        let mut moves = Vec::with_capacity(if only_gains { 8 } else { 48 });
        for piece in Piece::ALL {
            let promotions = if piece == Piece::Pawn { side.rank(7) } else { 0 };
            let wanted = if only_gains { enemies | promotions } else { !0 };
            for from in Square::each(self.pieces(side, piece)) {
                for to in Square::each(self.targets(from) & wanted) {
                    // The cheapest taker goes first. One that a pawn takes back gains only the difference.
                    let gain = self.piece_on(to).map_or(0, |taken| match to.is_in(guarded) {
                        true if value(piece) > value(taken) + 50 => 0,
                        _ => value(taken) - piece as Score,
                    });
                    if to.is_in(promotions) {
                        moves.push((Move { from, to, promotion: Some(Piece::Queen) }, gain + 860));
                        moves.extend(
                            (!only_gains)
                                .then_some((Move { from, to, promotion: Some(Piece::Knight) }, 0)),
                        );
                    } else if gain > 0 || !only_gains {
                        moves.push((Move { from, to, promotion: None }, gain));
                    }
                }
            }
        }
        moves
    }

    fn after(&self, mv: &Move) -> Option<Self> {
        let mut after = *self;
        after.play(*mv).ok().map(|()| after)
    }

    fn code(mv: &Move) -> usize {
        code_of(mv.from, mv.to)
    }

    fn is_forced(&self) -> bool {
        self.is_check()
    }

    fn is_dead(&self) -> bool {
        !self.can_mate(Side::White) && !self.can_mate(Side::Black)
    }

    fn worth(&self) -> Score {
        let camps = [self.turn(), !self.turn()].map(|side| Camp::of(self, side));
        let tallies = [camps[0].tally(&camps[1], self), camps[1].tally(&camps[0], self)];
        let [ours, theirs] = &tallies;
        let phase = (ours.phase + theirs.phase).min(OPENING);
        let score = ((ours.early - theirs.early) * phase
            + (ours.late - theirs.late) * (OPENING - phase))
            / OPENING;

        let (leader, other) = if score >= 0 { (0, 1) } else { (1, 0) };
        let lead = tallies[leader].officers - tallies[other].officers;
        let extra = match camps[leader].pawns {
            // With no pawn, a minor piece more does not win.
            0 if lead < 400 => -score.abs() * 7 / 8,
            // Mate needs the king driven to the edge, and one's own beside it.
            _ if lead >= 400 && tallies[other].officers < 400 => {
                12 * (6 - centrality(camps[other].king))
                    + 14 * (7 - distance(camps[0].king, camps[1].king))
            }
            _ => 0,
        };
        score + extra * score.signum() + 10
    }

    fn key(&self) -> u64 {
        let kinds = Piece::ALL
            .map(|piece| self.pieces(Side::White, piece) | self.pieces(Side::Black, piece));
        kinds.into_iter().chain([all_of(self, Side::White)]).fold(self.turn() as u64 + 1, mix)
    }
}
