//! Splits PGN or PDN into games, each with its tags and the moves of its main line.

use super::{
    is_dash,
    lexer::{Lexer, Tag, Token},
    numbers::{Count, Number},
    pdn, san, without_glyphs,
};
use crate::duel_kind::DuelKind;
use inkade_rules::{checkers::Checkers, chess::Chess, Rules, Side};
use std::collections::BTreeMap;

/// One game of a file.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Record<'a> {
    /// The tags, by their names in lower case.
    tags: BTreeMap<String, String>,
    /// The moves as written, without numbers. They are not checked.
    pub moves: Vec<&'a str>,
    /// What is wrong with the text after those moves, if anything.
    pub fault: Option<&'static str>,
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
        Token::Tag(tag) if tag.name.eq_ignore_ascii_case("gametype") => Some(DuelKind::Checkers),
        Token::Tag(tag) if tag.name.eq_ignore_ascii_case("fen") => {
            Some(if tag.value.contains(':') { DuelKind::Checkers } else { DuelKind::Chess })
        }
        Token::Word(word) if is_result(word, DuelKind::Checkers) => None,
        Token::Word(word) => match Number::split(word).1.as_bytes() {
            [b'a'..=b'h', b'1'..=b'8', ..] | [b'N', b'a'..=b'h', b'1'..=b'8', ..] => {
                Some(DuelKind::Chess)
            }
            _ => pdn::squares(Number::split(word).1).map(|_| DuelKind::Checkers),
        },
        _ => None,
    })
}

/// The games of a file, in order.
pub fn records(text: &str, kind: DuelKind) -> impl Iterator<Item = Record<'_>> {
    let mut tokens = Lexer::new(text);
    let has_tags = tokens.clone().any(|token| matches!(token, Token::Tag(tag) if tag.is_quoted));
    let readings = std::iter::from_fn(move || {
        tokens.clone().next().map(|_| Reading::new(kind).read(&mut tokens))
    });
    // Among tagged games, text with no tags and no numbered move is a title or a remark.
    readings.filter_map(move |Reading { record, is_game, .. }| {
        let is_plain = (!has_tags || !record.tags.is_empty()) && !record.moves.is_empty();
        (is_game || is_plain).then_some(record)
    })
}

/// How deep variations may nest.
const MAX_NESTING: usize = 1_000;

/// One game, as far as it has been read.
struct Reading<'a> {
    kind: DuelKind,
    record: Record<'a>,
    first_tag: Option<&'a str>,
    /// It begins with the first word or variation.
    count: Option<Count>,
    /// The number that waits for its move.
    number: Option<Number>,
    /// Whether that comes straight after a comment, and whether after a variation.
    resumes: [bool; 2],
    /// How many moves there were before the first number that is still in doubt.
    sure_moves: Option<usize>,
    has_move: bool,
    /// Whether it has what a title or a remark does not.
    is_game: bool,
}

impl<'a> Reading<'a> {
    fn new(kind: DuelKind) -> Self {
        let record = Record::default();
        Self {
            kind,
            record,
            first_tag: None,
            count: None,
            number: None,
            resumes: [false; 2],
            sure_moves: None,
            has_move: false,
            is_game: false,
        }
    }

    /// Reads to the game's result, or to where the next game begins.
    fn read(mut self, tokens: &mut Lexer<'a>) -> Self {
        let (mut depth, mut follows_variation) = (0usize, false);
        loop {
            let mut rest = tokens.clone();
            let token = rest.next();
            // A second move that is misnumbered as a first begins no game.
            let resumes = (follows_variation || rest.follows_comment)
                && self.record.moves.len() == 2
                && matches!(token, Some(Token::Word(_)));
            let Some(token) =
                token.filter(|token| resumes || !self.begins_next(token, depth, &rest))
            else {
                break;
            };
            *tokens = rest;
            match token {
                Token::Tag(tag) => self.add_tag(tag),
                Token::StrayBrace if depth > 0 => {}
                Token::StrayBrace => self.spoil("a brace closes a comment that was never opened"),
                Token::Fault(fault) => self.spoil(fault),
                Token::OpenVariation if depth == MAX_NESTING => {
                    self.spoil("variations nest more than 1,000 deep")
                }
                Token::OpenVariation => {
                    self.count();
                    depth += 1;
                }
                Token::CloseVariation => {
                    (depth, follows_variation) = (depth.saturating_sub(1), depth > 0)
                }
                Token::Word(_) if depth > 0 => {}
                Token::Word(word)
                    if is_result(word, self.kind) || self.is_forfeit(word, tokens) =>
                {
                    break
                }
                Token::Word(word) => {
                    let before_result = before_glued_result(word, self.kind);
                    self.add_word(
                        before_result.unwrap_or(word),
                        [tokens.follows_comment, std::mem::take(&mut follows_variation)],
                    );
                    if before_result.is_some() {
                        break;
                    }
                }
            }
        }
        if depth > 0 {
            self.spoil("a variation is not closed");
        }
        self.check_number();
        let doubt = self.count.as_ref().and_then(Count::doubt);
        self.refuse(doubt);
        self
    }

    fn begins_next(&self, token: &Token, depth: usize, rest: &Lexer) -> bool {
        match token {
            Token::Tag(Tag { name, is_quoted, lines_before, .. }) if self.count.is_some() => {
                *is_quoted && *lines_before > 0
                    || ["event", "fen"].iter().any(|first| name.eq_ignore_ascii_case(first))
            }
            // A game with neither moves nor a result ends at a blank line and the same first tag.
            Token::Tag(tag) => tag.lines_before > 1 && self.first_tag == Some(tag.name),
            Token::Word(word) if depth == 0 && self.has_move => match Number::split(word) {
                (Some(Number { value: 1, is_second: false, .. }), "") => {
                    matches!(rest.clone().next(), Some(Token::Word(next)) if opens_game(next, self.kind))
                }
                (Some(Number { value: 1, is_second: false, .. }), written) => {
                    opens_game(written, self.kind)
                }
                _ => false,
            },
            _ => false,
        }
    }

    fn add_tag(&mut self, Tag { name, value, is_quoted, .. }: Tag<'a>) {
        // Among the moves it is a comment.
        if self.count.is_some() || name.is_empty() {
            return;
        }
        self.first_tag = self.first_tag.filter(|_| self.is_game || !is_quoted).or(Some(name));
        let name = name.to_lowercase();
        self.is_game |= is_quoted || name == "fen";
        if name == "fen" && self.record.tag("fen").is_some_and(|fen| fen != value.trim()) {
            self.spoil("the game has two different FEN tags");
        }
        self.record.tags.insert(name, value);
    }

    /// In chess `0-0` is castling, but for where no move can be or the tag gives it as the result.
    fn is_forfeit(&self, word: &str, rest: &Lexer) -> bool {
        let is_last = || matches!(rest.clone().next(), None | Some(Token::Tag(_)));
        word.replace(is_dash, "-") == "0-0"
            && self.number.is_none()
            && (!self.has_move && self.record.tag("fen").is_none()
                || self.record.tag("result") == Some("0-0") && is_last())
    }

    fn add_word(&mut self, mut word: &'a str, mut follows: [bool; 2]) {
        self.count();
        while !word.is_empty() {
            let (number, rest) = Number::split(word);
            let is_digits = |number: Number| {
                number.is_bare
                    && (self.number.is_some()
                        || self.count.as_ref().is_some_and(|count| count.is_foreign(number)))
            };
            let written = match number {
                // A move such as `1115` is no number, and is left for the rules to refuse.
                Some(number) if is_digits(number) => word,
                Some(number) => {
                    self.check_number();
                    self.resumes = std::mem::take(&mut follows).map(|it| it && self.has_move);
                    self.number = Some(number);
                    rest
                }
                None => {
                    if let Some(number) = self.number.as_mut().filter(|_| rest.len() < word.len()) {
                        number.is_second = true;
                    }
                    rest
                }
            };
            if !is_move(written) {
                return;
            }
            self.is_game |= self.number.is_some() && written.contains(|c: char| c.is_ascii_digit());
            self.check_number();
            let (written, glued) =
                written.split_at(self.glued_number(written).unwrap_or(written.len()));
            self.has_move = true;
            self.count().add_move();
            if self.record.fault.is_none() {
                self.record.moves.push(written);
            }
            word = glued;
        }
    }

    /// Where the next number begins in a word such as `Nc63.Bb5`.
    fn glued_number(&mut self, written: &str) -> Option<usize> {
        let (before, _) = written.split_once('.')?;
        let written = before.strip_suffix(&self.count().following()?.to_string())?;
        is_whole_move(written, self.kind).then_some(written.len())
    }

    fn check_number(&mut self) {
        let (Some(number), [follows_comment, follows_variation]) =
            (self.number.take(), self.resumes)
        else {
            return;
        };
        if follows_comment || follows_variation {
            self.count().check_resuming(number, follows_comment);
            let is_doubted = self.count().doubt().is_some();
            self.sure_moves =
                self.sure_moves.or(Some(self.record.moves.len())).filter(|_| is_doubted);
        } else {
            let fault = self.count().check(number).err();
            self.refuse(fault);
        }
    }

    /// Takes a fault of the numbers, if there is one, as being where they first showed it.
    fn refuse(&mut self, fault: Option<&'static str>) {
        let sure_moves = self.sure_moves.take();
        if fault.is_some() && self.record.fault.is_none() {
            self.record.moves.truncate(sure_moves.unwrap_or(usize::MAX));
            self.record.fault = fault;
        }
    }

    fn count(&mut self) -> &mut Count {
        self.count.get_or_insert_with(|| {
            match (self.record.tag("fen").map(str::as_bytes), self.kind) {
                (None, _) => Count::from_start(),
                (Some(fen), DuelKind::Chess) => Count::from_position(
                    Chess::from_fen(fen).is_ok_and(|game| game.turn() == Side::Black),
                ),
                (Some(fen), DuelKind::Checkers) => Count::from_position(
                    Checkers::from_fen(fen).is_ok_and(|game| game.turn() == Side::White),
                ),
            }
        })
    }

    fn spoil(&mut self, fault: &'static str) {
        self.record.fault.get_or_insert(fault);
        self.is_game = true;
    }
}

/// Whether a word is a first move from the usual start. No such move can be the second side's.
fn opens_game(word: &str, kind: DuelKind) -> bool {
    let written = before_glued_result(word, kind).unwrap_or(word);
    match kind {
        DuelKind::Chess => Chess::from_fen(Chess::start_fen().as_bytes())
            .is_ok_and(|game| san::read(game.position(), written).is_ok()),
        DuelKind::Checkers => Checkers::from_fen(Checkers::start_fen().as_bytes())
            .is_ok_and(|game| pdn::read(game.position(), written).is_ok()),
    }
}

/// Whether text ends as a move does, so that what is glued to it can be taken off.
fn is_whole_move(written: &str, kind: DuelKind) -> bool {
    match kind {
        DuelKind::Chess => matches!(
            without_glyphs(written).as_bytes(),
            [.., b'a'..=b'h', b'1'..=b'8']
                | [.., b'O' | b'0', b'-', b'O' | b'0']
                | [_, _, .., b'Q' | b'R' | b'B' | b'N']
        ),
        DuelKind::Checkers => pdn::squares(written).is_some(),
    }
}

/// The move in a word such as `Qh4#0-1`.
fn before_glued_result(word: &str, kind: DuelKind) -> Option<&str> {
    let is_whole = |word| is_whole_move(Number::split(word).1, kind);
    let results = ["1-0", "0-1", "1/2-1/2", "½-½", "1–0", "0–1", "½–½", "2-0", "0-2", "1-1"];
    let mut stems = results
        .iter()
        .filter_map(|result| word.strip_suffix(result).filter(|_| is_result(result, kind)));
    stems.find(|stem| is_whole(stem)).filter(|_| !is_whole(word))
}

fn is_result(word: &str, kind: DuelKind) -> bool {
    let plain = without_glyphs(word).replace(is_dash, "-").replace(':', "-").replace(' ', "");
    // Draughts may score two points a game. In chess, `0-0` is castling.
    let is_of_draughts = matches!(&*plain, "2-0" | "0-2" | "1-1" | "0-0");
    word == "*"
        || matches!(&*plain, "1-0" | "0-1" | "1/2-1/2" | "½-½" | "1/2" | "0.5-0.5")
        || kind == DuelKind::Checkers && is_of_draughts
}

/// Whether a word is meant as a move, and not as an assessment such as `+-`, `!?` or `N`.
fn is_move(word: &str) -> bool {
    word == "--" || !matches!(without_glyphs(word), "" | "e.p" | "ep" | "N" | "TN" | "mate")
}
