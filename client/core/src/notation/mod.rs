//! Games and moves as people write them.

mod lexer;
mod numbers;
pub mod pdn;
pub mod records;
pub mod san;

use anyhow::{ensure, Result};
use chardetng::EncodingDetector;
use encoding_rs::Encoding;
use heck::ToSnakeCase;
use std::fmt::Debug;

/// Bytes that no encoding makes text of.
#[derive(Debug, thiserror::Error)]
#[error("it is not text; if it is compressed, unpack it first")]
pub struct NotText;

/// Decodes UTF-8, UTF-16 with a byte order mark, or else Latin-1.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let mut detector = EncodingDetector::new();
    detector.feed(bytes, true);
    // The domain only says which legacy encoding to expect: PGN's own is Latin-1.
    let (text, ..) = Encoding::decode(detector.guess(Some(b"uk"), true), bytes);
    ensure!(!text.contains('\0'), NotText);
    Ok(text.into_owned())
}

/// Text from a file or a chain, cut to a length and safe to print.
pub fn excerpt(text: &str) -> String {
    excerpt_of(text, 100)
}

/// The same, with so many characters at most.
pub fn excerpt_of(text: &str, most: usize) -> String {
    let shown = text.chars().take(most).flat_map(|c| match c {
        '\'' | '"' | '\\' => vec![c],
        _ => c.escape_debug().collect(),
    });
    shown.chain((text.chars().count() > most).then_some('…')).collect()
}

/// A variant's name in snake case, as JSON has it.
pub fn snake(variant: impl Debug) -> String {
    format!("{variant:?}").to_snake_case()
}

/// A variant's name as words.
pub fn words(variant: impl Debug) -> String {
    snake(variant).replace('_', " ")
}

/// Takes the assessments off the end of a move, as in `Nf3!?` or `Qxf7#+-`.
fn without_glyphs(word: &str) -> &str {
    word.trim_end_matches(|c: char| !c.is_alphanumeric())
}

fn is_dash(c: char) -> bool {
    matches!(c, '-' | '‐'..='―' | '−')
}
