//! Games and moves as people write them.

mod lexer;
pub mod pdn;
pub mod records;
pub mod san;

use anyhow::{ensure, Result};
use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use std::fmt::Debug;

/// Decodes UTF-8, UTF-16 with a byte order mark, or else Latin-1.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let guess = if std::str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((guess, 0));
    let text = encoding.decode_without_bom_handling(&bytes[mark..]).0;
    ensure!(!text.contains('\0'), "it is not text; if it is compressed, unpack it first");
    Ok(text.into_owned())
}

/// Text from a file or a chain, cut to a length and safe to print.
pub fn excerpt(text: &str) -> String {
    const MOST: usize = 100;
    let shown = text.chars().take(MOST).flat_map(|c| match c {
        '\'' | '"' | '\\' => vec![c],
        _ => c.escape_debug().collect(),
    });
    shown.chain((text.chars().count() > MOST).then_some('…')).collect()
}

/// A variant's name in snake case, as JSON has it.
pub fn snake(variant: impl Debug) -> String {
    let mut name = String::new();
    for c in format!("{variant:?}").chars() {
        if c.is_uppercase() && !name.is_empty() {
            name.push('_');
        }
        name.push(c.to_ascii_lowercase());
    }
    name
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
