//! The tokens of PGN and PDN, in one pass and without recursion.

/// A piece of a game record. Comments are dropped.
#[derive(Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Tag(Tag<'a>),
    Word(&'a str),
    OpenVariation,
    CloseVariation,
    /// A `}` that closes no comment.
    StrayBrace,
    Fault(&'static str),
}

/// Anything in square brackets. Whether it is a tag or a remark depends on where it stands.
#[derive(Debug, PartialEq, Eq)]
pub struct Tag<'a> {
    pub name: &'a str,
    pub value: String,
    pub is_quoted: bool,
    /// How many line ends lie between it and the token before.
    pub lines_before: usize,
}

/// Over how many more lines an editor may have wrapped a tag.
const MAX_WRAPS: usize = 8;
/// How far to look for the end of a comment that has another inside it.
const MAX_NESTED_COMMENT: usize = 4_096;

#[derive(Clone)]
pub struct Lexer<'a> {
    rest: &'a str,
    at_line_start: bool,
    /// Whether a comment in braces came just before the latest token.
    pub follows_comment: bool,
}

fn is_line_end(c: char) -> bool {
    c == '\n' || c == '\r'
}

/// Byte order marks turn up inside files that were joined, and DOS ends a file with Ctrl-Z.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”')
}

fn line_ends(blanks: &str) -> usize {
    blanks.matches('\n').count().max(blanks.matches('\r').count())
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, at_line_start: true, follows_comment: false }
    }

    fn take_until(&mut self, stop: impl FnMut(char) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.find(stop).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }

    fn eat(&mut self, expected: char) -> bool {
        self.rest.strip_prefix(expected).map(|rest| self.rest = rest).is_some()
    }

    /// Reads up to the next blank or bracket. Spaces around the sign between two
    /// numbers do not count, as in `6- 9` or `1 - 0`.
    fn word(&mut self) -> &'a str {
        let is_digit = |c: char| c.is_ascii_digit();
        let start = self.rest;
        loop {
            let part = self.take_until(|c| is_blank(c) || "{}[();$".contains(c));
            // The piece of `e8(Q)` is no variation.
            if let [b'(', b'Q' | b'R' | b'B' | b'N' | b'q' | b'r' | b'b' | b'n', b')', ..] =
                self.rest.as_bytes()
            {
                if part.ends_with(['1', '8', '=']) {
                    self.rest = &self.rest[3..];
                    continue;
                }
            }
            let next = self.rest.trim_start_matches(' ');
            let goes_on = if part.ends_with(['-', 'x']) {
                next.starts_with(is_digit)
                    && (part.len() == 1 && start.len() > self.rest.len() + 1
                        || part.starts_with(is_digit))
            } else {
                let after_sign =
                    next.strip_prefix(['-', 'x']).map(|rest| rest.trim_start_matches(' '));
                part.ends_with(is_digit)
                    && after_sign.is_some_and(|rest| rest.starts_with(is_digit))
            };
            if !goes_on || part.contains(|c: char| !is_digit(c) && !".-x/".contains(c)) {
                return &start[..start.len() - self.rest.len()];
            }
            self.rest = next;
        }
    }

    /// Passes the blanks at a line's end, and tells whether a game or the file ends there.
    fn is_at_next_game(&mut self) -> bool {
        self.take_until(|c| !is_blank(c));
        self.rest.is_empty() || self.rest.starts_with("[Event \"")
    }

    /// Skips a comment. One left open ends where the next game begins, so that it cannot
    /// swallow the rest of the file.
    fn skip_comment(&mut self) -> Result<(), &'static str> {
        let mut inner = 0;
        loop {
            inner += self.take_until(|c| c == '}' || is_line_end(c)).matches('{').count();
            if self.eat('}') {
                return self.skip_outer_comments(inner);
            }
            if self.is_at_next_game() {
                return Err("a comment is not closed");
            }
        }
    }

    /// The standard ends a comment at its first `}`. Its writer may have meant a later one.
    fn skip_outer_comments(&mut self, mut open: usize) -> Result<(), &'static str> {
        if open == 0 {
            return Ok(());
        }
        let closing = self.rest.bytes().take(MAX_NESTED_COMMENT).position(|byte| {
            open = open + usize::from(byte == b'{') - usize::from(byte == b'}');
            open == 0
        });
        let between = closing.map(|end| &self.rest[..end]);
        let Some(between) = between.filter(|text| !text.contains("[Event \"")) else {
            return Ok(());
        };
        self.rest = &self.rest[between.len() + 1..];
        let first = between.split_whitespace().next().unwrap_or_default();
        match first.contains(|c: char| c.is_ascii_digit()) || first.starts_with("O-O") {
            true => Err("a comment has a brace inside it, and what follows that could be moves or more comment"),
            false => Ok(()),
        }
    }

    /// Reads what follows `[`.
    fn tag(&mut self, lines_before: usize) -> Token<'a> {
        let is_space = |c| is_blank(c) && !is_line_end(c);
        self.take_until(|c| !is_space(c));
        let name = self.take_until(|c| !c.is_alphanumeric() && c != '_' && c != '-');
        let after_name = self.rest;
        self.take_until(|c| !is_blank(c));
        let is_quoted = !name.is_empty() && self.rest.starts_with(is_quote);
        if !is_quoted {
            self.rest = after_name;
        }
        match if is_quoted { self.quoted_value() } else { self.bare_value() } {
            Some(value) => Token::Tag(Tag { name, value, is_quoted, lines_before }),
            None if is_quoted => Token::Fault("a tag is not closed"),
            None => Token::Fault("a square bracket is not closed"),
        }
    }

    /// Reads to the `]` that matches.
    fn bare_value(&mut self) -> Option<String> {
        let start = self.rest;
        let mut open = 1;
        while open > 0 {
            self.take_until(|c| "[]".contains(c) || is_line_end(c));
            if self.eat('[') {
                open += 1;
            } else if self.eat(']') {
                open -= 1;
            } else if self.is_at_next_game() {
                return None;
            }
        }
        Some(start[..start.len() - self.rest.len() - 1].trim().into())
    }

    /// Quotes inside a value are often left unescaped, so the value runs to the first
    /// bare quote that a `]` follows.
    fn quoted_value(&mut self) -> Option<String> {
        self.rest = self.rest.strip_prefix(is_quote)?;
        let mut value = String::new();
        let mut first_line_end = None;
        let mut closed = false;
        for _ in 0..=MAX_WRAPS {
            let mut escaped = false;
            let line = self.take_until(|c| {
                let stop = is_line_end(c) || c == ']' && closed;
                closed = is_quote(c) && !escaped || closed && is_blank(c);
                escaped = c == '\\' && !escaped;
                stop
            });
            value += line.trim_end();
            // A value that ends in a lone backslash has hidden its `]` until the end of the line.
            let is_whole = self.eat(']')
                || first_line_end.is_none() && value.ends_with(']') && value.pop().is_some();
            if is_whole {
                let value = value.trim_end();
                let value = value.strip_suffix(is_quote).unwrap_or(value);
                return Some(value.replace("\\\"", "\"").replace("\\\\", "\\"));
            }
            first_line_end.get_or_insert(self.rest);
            if line_ends(self.take_until(|c| !is_blank(c))) > 1 || self.rest.starts_with('[') {
                break;
            }
            value.push(' ');
        }
        self.rest = first_line_end?;
        None
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.follows_comment = false;
        loop {
            let blanks = self.take_until(|c| !is_blank(c));
            let lines_before =
                line_ends(blanks) + usize::from(std::mem::take(&mut self.at_line_start));
            let at_line_start = blanks.ends_with(is_line_end) || lines_before > line_ends(blanks);
            if self.eat(';') || at_line_start && self.eat('%') {
                self.take_until(is_line_end);
            } else if self.eat('{') {
                self.follows_comment = true;
                if let Err(fault) = self.skip_comment() {
                    return Some(Token::Fault(fault));
                }
            } else if self.eat('}') {
                return Some(Token::StrayBrace);
            } else if self.rest.starts_with("[%") {
                // A clock or an evaluation that has lost its braces.
                self.take_until(|c| c == ']' || is_line_end(c));
                self.eat(']');
            } else if self.eat('$') {
                self.take_until(|c| !c.is_ascii_digit());
            } else if self.eat('[') {
                return Some(self.tag(lines_before));
            } else if self.eat('(') {
                return Some(Token::OpenVariation);
            } else if self.eat(')') {
                return Some(Token::CloseVariation);
            } else {
                let word = self.word();
                return (!word.is_empty()).then_some(Token::Word(word));
            }
        }
    }
}
