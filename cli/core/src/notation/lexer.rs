//! The tokens of PGN and PDN, in one pass and without recursion.

/// A piece of a game record. Comments are dropped.
#[derive(Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Tag { name: &'a str, value: String },
    Word(&'a str),
    OpenVariation,
    CloseVariation,
    Fault(&'static str),
}

pub struct Lexer<'a> {
    rest: &'a str,
    at_line_start: bool,
}

fn is_line_end(c: char) -> bool {
    c == '\n' || c == '\r'
}

/// Byte order marks turn up inside files that were joined, and DOS ends a file with Ctrl-Z.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, at_line_start: true }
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
            let part = self.take_until(|c| is_blank(c) || "{[();$".contains(c));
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

    /// Skips a comment, and tells whether it was closed. One left open ends where
    /// the next game begins, so that it cannot swallow the rest of the file.
    fn skip_comment(&mut self) -> bool {
        loop {
            self.take_until(|c| c == '}' || is_line_end(c));
            if self.eat('}') {
                return true;
            }
            self.take_until(|c| !is_blank(c));
            if self.rest.is_empty() || self.rest.starts_with("[Event \"") {
                return false;
            }
        }
    }

    /// Reads what follows `[`. Quotes inside a value are often left unescaped, so
    /// the value runs to the first bare quote that a `]` follows.
    fn tag(&mut self) -> Token<'a> {
        let is_space = |c| is_blank(c) && !is_line_end(c);
        self.take_until(|c| !is_space(c));
        let name = self.take_until(|c| !c.is_alphanumeric() && c != '_' && c != '-');
        self.take_until(|c| !is_space(c));
        let is_quote = |c| matches!(c, '"' | '“' | '”');
        let mut closed = false;
        let mut escaped = false;
        let mut quoted = None;
        let inside = self.take_until(|c| {
            let stop = is_line_end(c) || c == ']' && (closed || quoted != Some(true));
            closed = quoted.is_some() && (is_quote(c) && !escaped || closed && is_blank(c));
            escaped = c == '\\' && !escaped;
            quoted.get_or_insert(is_quote(c));
            stop
        });
        // A value that ends in a lone backslash has hidden its `]` until the end of the line.
        let value = if self.eat(']') { Some(inside) } else { inside.trim_end().strip_suffix(']') };
        let Some(value) = value.map(str::trim_end) else {
            return Token::Fault("a tag is not closed");
        };
        let value =
            value.strip_prefix(is_quote).and_then(|v| v.strip_suffix(is_quote)).unwrap_or(value);
        Token::Tag { name, value: value.replace("\\\"", "\"").replace("\\\\", "\\") }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        loop {
            let blanks = self.take_until(|c| !is_blank(c));
            let at_line_start =
                std::mem::take(&mut self.at_line_start) || blanks.ends_with(is_line_end);
            if self.eat(';') || at_line_start && self.eat('%') {
                self.take_until(is_line_end);
            } else if self.eat('{') {
                if !self.skip_comment() {
                    return Some(Token::Fault("a comment is not closed"));
                }
            } else if self.rest.starts_with("[%") {
                // A clock or an evaluation that has lost its braces.
                self.take_until(|c| c == ']' || is_line_end(c));
                self.eat(']');
            } else if self.eat('$') {
                self.take_until(|c| !c.is_ascii_digit());
            } else if self.eat('[') {
                return Some(self.tag());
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
