//! Iterative deepening over alpha-beta, with quiescence at the leaves.

use crate::{
    table::{Entry, Table},
    Effort, Node, Score,
};
use fastrand::Rng;

/// A win at once. Each ply until the win takes one off.
const WIN: Score = 30_000;
const MAX_PLIES: Score = 100;
/// Scores beyond this are wins and losses.
const DECIDED: Score = WIN - 2 * MAX_PLIES;
/// What one ply is unlikely to change a score by.
const MARGIN: Score = 110;

struct Search {
    effort: Effort,
    nodes: u32,
    table: Table,
    /// For each move's code, how often it has refuted something.
    history: Vec<Score>,
    /// The keys of the game's positions, and then of the line that is being searched.
    line: Vec<u64>,
}

/// The move to play, if there is any. A return to an `earlier` position counts as a draw.
pub fn best<N: Node>(root: &N, earlier: &[N], effort: Effort, rng: &mut Rng) -> Option<N::Move> {
    deepen(root, earlier, effort, rng, 2).1
}

/// What a position is worth, and its best move. Unlike [`best`], it looks at an only move too.
pub fn assess<N: Node>(root: &N, earlier: &[N], effort: Effort) -> (Score, Option<N::Move>) {
    deepen(root, earlier, effort, &mut Rng::with_seed(0), 1)
}

/// In how many plies the game is won or lost, if a score says that it is.
pub fn plies_to_end(score: Score) -> Option<u32> {
    (score.abs() > DECIDED).then(|| WIN.abs_diff(score.abs()))
}

/// Searches ever deeper, if there are so many moves to choose from.
fn deepen<N: Node>(
    root: &N,
    earlier: &[N],
    effort: Effort,
    rng: &mut Rng,
    fewest: usize,
) -> (Score, Option<N::Move>) {
    let legal = root
        .candidates(false)
        .into_iter()
        .filter_map(|(mv, _)| Some((root.after(&mv)?, mv, rng.i32(-effort.blur..=effort.blur))));
    let mut moves = Vec::from_iter(legal);
    rng.shuffle(&mut moves);
    let mut search = Search {
        effort,
        nodes: 0,
        table: Table::new(effort.nodes),
        history: vec![0; 4_096],
        line: earlier.iter().chain([root]).map(N::key).collect(),
    };
    let deepest = if moves.len() >= fewest { effort.depth } else { 0 };
    let is_lost = moves.is_empty() && (root.is_forced() || N::STALEMATE_LOSES);
    let mut worth = if is_lost { -WIN } else { 0 };
    for depth in 1..=deepest {
        let mut best = -2 * WIN;
        for index in 0..moves.len() {
            let (after, _, error) = &moves[index];
            let score =
                search.score_of(after, depth, 1, best - error, 2 * WIN, (index > 0).then_some(0))
                    + error;
            // The moves that were searched in full still count.
            if search.is_spent() {
                break;
            }
            if score > best {
                (best, worth) = (score, score);
                moves[..=index].rotate_right(1);
            }
        }
        if search.is_spent() || best.abs() > DECIDED {
            break;
        }
    }
    (worth, moves.into_iter().next().map(|(_, mv, _)| mv))
}

impl Search {
    fn is_spent(&self) -> bool {
        self.nodes >= self.effort.nodes
    }

    /// What a move that leads to `after` is worth to its mover. All but the first move of a
    /// position are first tried with a null window, `cut` plies less deep.
    fn score_of<N: Node>(
        &mut self,
        after: &N,
        depth: i32,
        ply: Score,
        floor: Score,
        ceiling: Score,
        cut: Option<i32>,
    ) -> Score {
        if let Some(cut) = cut {
            let score = -self.search(after, depth - 1 - cut, ply, -floor - 1, -floor);
            if score <= floor || cut == 0 && ceiling == floor + 1 {
                return score;
            }
        }
        -self.search(after, depth - 1, ply, -ceiling, -floor)
    }

    /// A position's score, exact only between `floor` and `ceiling`.
    fn search<N: Node>(
        &mut self,
        node: &N,
        depth: i32,
        ply: Score,
        floor: Score,
        ceiling: Score,
    ) -> Score {
        let key = node.key();
        if self.line.contains(&key) || node.is_dead() {
            return 0;
        }
        if depth <= 0 || ply >= MAX_PLIES {
            return self.settle(node, ply, floor, ceiling);
        }
        self.nodes += 1;
        let known = self.table.get(key);
        match known.filter(|known| known.depth >= depth) {
            Some(known) if known.least >= ceiling => return known.least,
            Some(known) if known.most <= floor => return known.most,
            _ => {}
        }
        let is_forced = node.is_forced();
        let may_prune = !is_forced && ceiling == floor + 1 && floor.abs() < DECIDED && depth <= 4;
        let worth = may_prune.then(|| node.worth());
        if let Some(worth) = worth.filter(|worth| worth - MARGIN * depth >= ceiling) {
            return worth;
        }
        let is_hopeless =
            depth <= 2 && worth.is_some_and(|worth| worth + MARGIN * (depth + 1) <= floor);

        let mut moves = node.candidates(false);
        moves.sort_by_key(|(mv, gain)| match N::code(mv) {
            code if known.is_some_and(|known| known.best == code) => Score::MIN,
            _ if *gain > 0 => -(1 << 24) - gain,
            code => -self.history[code],
        });
        let depth = depth + i32::from(is_forced);
        let mut best = (-2 * WIN, 0);
        let mut tried = 0;
        self.line.push(key);
        for (mv, gain) in &moves {
            let Some(after) = node.after(mv) else { continue };
            let is_quiet = tried > 0 && *gain <= 0 && !is_forced && !after.is_forced();
            if is_quiet && is_hopeless {
                continue;
            }
            let cut = match tried {
                0 => None,
                3.. if is_quiet && depth >= 3 => Some(1 + i32::from(tried >= 8 && depth >= 5)),
                _ => Some(0),
            };
            tried += 1;
            let score = self.score_of(&after, depth, ply + 1, floor.max(best.0), ceiling, cut);
            if score > best.0 {
                best = (score, N::code(mv));
            }
            if score >= ceiling || self.is_spent() {
                self.history[best.1] += depth * depth * i32::from(*gain <= 0);
                break;
            }
        }
        self.line.pop();

        let (score, best) = best;
        if tried == 0 {
            return if is_forced || N::STALEMATE_LOSES { ply - WIN } else { 0 };
        }
        // A win's score depends on the ply, so only its move is kept.
        let depth = if score.abs() > DECIDED { 0 } else { depth - i32::from(is_forced) };
        let least = if score > floor { score } else { -2 * WIN };
        let most = if score < ceiling { score } else { 2 * WIN };
        self.table.put(Entry { key, depth, least, most, best });
        score
    }

    /// Follows captures and threats until the position is quiet.
    fn settle<N: Node>(&mut self, node: &N, ply: Score, floor: Score, ceiling: Score) -> Score {
        self.nodes += 1;
        let is_forced = node.is_forced();
        let standing = node.worth();
        let mut best = if is_forced { ply - WIN } else { standing };
        if best >= ceiling || ply >= MAX_PLIES {
            return standing;
        }
        let mut moves = node.candidates(!is_forced);
        moves.sort_by_key(|(_, gain)| -gain);
        for (mv, gain) in &moves {
            if !is_forced && standing + gain + 2 * MARGIN <= floor.max(best) {
                break;
            }
            let Some(after) = node.after(mv) else { continue };
            if !self.effort.is_careful {
                return standing;
            }
            best = best.max(-self.settle(&after, ply + 1, -ceiling, -floor.max(best)));
            if best >= ceiling || self.is_spent() {
                break;
            }
        }
        best
    }
}
