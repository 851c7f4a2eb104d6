//! The page of each game's rules and keys.

use super::screen::Step;
use inkade_core::games::{rules, Kind};

const DUEL_KEYS: &str = "\
arrows, Enter   point at a square, and pick it; or click it
t               type a move
d               offer, accept or claim a draw
s               save the record of a game that has ended";

const RHASCAU_KEYS: &str = "\
1 to 4          move that vehicle; or click it
e, p            deploy, or pass
d, r, b, k      cast Dash, Root, Bonus or Destroy, and then move
u, a            undo the turn so far, or let the bot finish it";

const SOLITAIRE_KEYS: &str = "\
1 to 7, w       pick a column's card, or the deck's; or click it
1 to 7, p       put it on a column, or on a pile
Space           draw
h, a            show a hint, or play it";

const GANGWARS_KEYS: &str = "\
Space           pause the story
arrows          step through its rounds
e               skip to its end";

const TABLE_KEYS: &str = "\
j, l            join a table, or leave it before it starts
x, c            resign, or claim a timeout
m               play again, once the game has ended";

pub fn page(kind: Kind) -> Step {
    let (rules, keys) = match kind {
        Kind::Chess => (rules::CHESS, DUEL_KEYS),
        Kind::Checkers | Kind::Other => (rules::CHECKERS, DUEL_KEYS),
        Kind::Rhascau => (rules::RHASCAU, RHASCAU_KEYS),
        Kind::Solitaire => (rules::SOLITAIRE, SOLITAIRE_KEYS),
        Kind::Gangwars => (rules::GANGWARS, GANGWARS_KEYS),
    };
    Step::Page(format!("How to play {kind}"), format!("{rules}\n\n{keys}\n{TABLE_KEYS}"))
}
