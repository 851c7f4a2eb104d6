//! Splits PGN or PDN into games, each with its tags and the moves of its main line.

use super::{
    is_dash,
    lexer::{Lexer, Token},
    pdn, without_glyphs,
};
use crate::duel_kind::DuelKind;
use std::{collections::BTreeMap, iter::Peekable};

/// One game of a file.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Record<'a> {
    /// The tags, by their names in lower case.
    tags: BTreeMap<String, String>,
    /// The moves as written, without numbers. They are not checked.
    pub moves: Vec<&'a str>,
    /// What is wrong with the text after those moves, if anything.
    pub fault: Option<&'static str>,
    has_numbered_move: bool,
}

impl Record<'_> {
    /// The value of a tag, named in lower case. `?` and the empty value count as none.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name).map(|value| value.trim()).filter(|value| !matches!(*value, "" | "?"))
    }
}

/// Which game a file is about, going by the first tag or move that tells.
pub fn sniff(text: &str) -> Option<DuelKind> {
    Lexer::new(text).find_map(|token| match token {
        Token::Tag { name, .. } if name.eq_ignore_ascii_case("gametype") => {
            Some(DuelKind::Checkers)
        }
        Token::Tag { name, value } if name.eq_ignore_ascii_case("fen") => {
            Some(if value.contains(':') { DuelKind::Checkers } else { DuelKind::Chess })
        }
        Token::Word(word) if is_result(word, DuelKind::Checkers) => None,
        Token::Word(word) => match without_number(word).as_bytes() {
            [b'a'..=b'h', b'1'..=b'8', ..] | [b'N', b'a'..=b'h', b'1'..=b'8', ..] => {
                Some(DuelKind::Chess)
            }
            _ => pdn::squares(without_number(word)).map(|_| DuelKind::Checkers),
        },
        _ => None,
    })
}

/// The games of a file, in order.
pub fn records(text: &str, kind: DuelKind) -> impl Iterator<Item = Record<'_>> {
    let mut tokens = Lexer::new(text).peekable();
    // Among tagged games, text with no tags and no numbered move is a title or a remark.
    let has_tags = Lexer::new(text).any(|token| matches!(token, Token::Tag { .. }));
    std::iter::from_fn(move || tokens.peek().is_some().then(|| record(&mut tokens, kind))).filter(
        move |record| {
            !record.tags.is_empty()
                || record.has_numbered_move
                || record.fault.is_some()
                || !has_tags && !record.moves.is_empty()
        },
    )
}

/// How deep variations may nest.
const MAX_NESTING: usize = 1_000;

fn record<'a>(tokens: &mut Peekable<Lexer<'a>>, kind: DuelKind) -> Record<'a> {
    let mut record = Record::default();
    let mut depth = 0usize;
    let mut in_moves = false;
    let mut numbered = false;
    loop {
        // A game that lacks its result ends where the next one's tags begin.
        let is_ours = |token: &Token| match token {
            Token::Tag { name, .. } => !in_moves && !record.tags.contains_key(&name.to_lowercase()),
            _ => true,
        };
        match tokens.next_if(is_ours) {
            None => break,
            Some(Token::Tag { name, value }) => {
                drop(record.tags.insert(name.to_lowercase(), value))
            }
            Some(Token::Fault(fault)) => record.fault = record.fault.or(Some(fault)),
            Some(Token::OpenVariation) if depth == MAX_NESTING => {
                record.fault = record.fault.or(Some("variations nest more than 1,000 deep"))
            }
            Some(Token::OpenVariation) => (depth, in_moves) = (depth + 1, true),
            Some(Token::CloseVariation) => depth = depth.saturating_sub(1),
            Some(Token::Word(_)) if depth > 0 => {}
            Some(Token::Word(word)) if is_result(word, kind) => return record,
            Some(Token::Word(word)) => {
                in_moves = true;
                let written = without_number(word);
                numbered |= written.len() < word.len();
                if is_move(written) && record.fault.is_none() {
                    record.has_numbered_move |=
                        numbered && written.contains(|c: char| c.is_ascii_digit());
                    record.moves.push(written);
                    numbered = false;
                }
            }
        }
    }
    if depth > 0 {
        record.fault = record.fault.or(Some("a variation is not closed"));
    }
    record
}

fn is_result(word: &str, kind: DuelKind) -> bool {
    let plain = without_glyphs(word).replace(is_dash, "-").replace(':', "-").replace(' ', "");
    word == "*" || matches!(&*plain, "1-0" | "0-1" | "1/2-1/2" | "½-½" | "1/2" | "0.5-0.5")
// Draughts may score two points a game. In chess, `0-0` is castling.
|| kind == DuelKind::Checkers && matches!(&*plain, "2-0" | "0-2" | "1-1" | "0-0")
}

/// Takes `12.`, `12...` or `…` off the front of a word. A bare number is all number.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    let after_dots = rest.trim_start_matches(['.', '…']);
    if rest.is_empty() || after_dots.len() < rest.len() {
        after_dots
    } else {
        word
    }
}

/// Whether a word is meant as a move, and not as an assessment such as `+-`, `!?` or `N`.
fn is_move(word: &str) -> bool {
    word == "--" || !matches!(without_glyphs(word), "" | "e.p" | "ep" | "N" | "TN" | "mate")
}
